use crate::ui::browser;
use yew::prelude::*;

/// What has been typed into the dialogs. It outlasts a dialog, but is no part of any scene.
#[derive(Clone, Default, PartialEq)]
pub struct DialogFields {
    pub from_step: String,
    pub to_step: String,
    pub task: String,
    pub seed: String,
}

pub type Fields = UseStateHandle<DialogFields>;

/// For the `input` event of one of the fields.
pub fn set_field(fields: &Fields, field: fn(&mut DialogFields) -> &mut String) -> Callback<InputEvent> {
    let fields = fields.clone();
    Callback::from(move |event: InputEvent| {
        let mut changed = (*fields).clone();
        *field(&mut changed) = browser::value_of(&event);
        fields.set(changed);
    })
}

use crate::ui::browser::truth;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub onclick: Callback<MouseEvent>,
    #[prop_or_default]
    pub class: &'static str,
    /// The accessible name, if the label is not enough.
    #[prop_or_default]
    pub name: Option<AttrValue>,
    #[prop_or_default]
    pub pressed: Option<bool>,
    /// A button that is off does nothing, but keeps the focus, which a truly disabled button would drop.
    #[prop_or_default]
    pub is_off: bool,
}

#[component]
pub fn Button(Props { label, onclick, class, name, pressed, is_off }: &Props) -> Html {
    html! {
        <button
            type="button"
            class={*class}
            aria-label={name.clone()}
            aria-pressed={pressed.map(truth)}
            aria-disabled={is_off.then_some("true")}
            onclick={(!is_off).then(|| onclick.clone())}
        >
            { label }
        </button>
    }
}

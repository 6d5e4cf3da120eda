use super::operations::OperationList;
use super::text_view::typing;
use crate::page::action::Change;
use crate::page::workspace::Document;
use crate::ui::files::Opener;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{TextField, note, nothing};
use faultline_base::words::count;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub is_locked: bool,
    pub sender: Sender<Change>,
    pub opener: Opener,
}

/// A lab's simple editor: one line of values, and a list of operations.
#[component]
pub fn SimpleView(Props { document, is_locked, sender, opener }: &Props) -> Html {
    let (scene, is_locked) = (document.scene(), *is_locked);
    let Some(editor) = document.editor().simple() else { return nothing() };
    let table = scene.schema()[0].key;
    let is_invalid =
        document.input_problem().is_some_and(|problem| problem.place().is_none_or(|place| place.field == table));
    html! {
        <>
            <div class="part">
                <h2>{ editor.label() }</h2>
                if let Some(line) = &document.work.text {
                    <TextField
                        class="line"
                        name={editor.label()}
                        placeholder={editor.placeholder()}
                        value={line.to_string()}
                        {is_invalid}
                        {is_locked}
                        oninput={typing(sender.clone(), opener.clone())}
                    />
                } else {
                    { note(&format!("{} are too many for one line. The table has them all.", count(scene.input.get(table).items().len(), "key"))) }
                }
            </div>
            <OperationList document={document.clone()} {is_locked} sender={sender.clone()} />
        </>
    }
}

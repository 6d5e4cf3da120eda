use super::convention::conventions;
use super::examples::examples;
use super::forms::forms;
use super::messages::Messages;
use super::parts::{InputPart, has_a_file};
use super::text_view::TextView;
use crate::page::action::Change;
use crate::page::session::{Document, EditorMode};
use crate::ui::files::Opener;
use crate::ui::on_demand::DeferredView;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::Button;
use faultline_base::Error;
use faultline_scene::Task;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender,
    pub opener: Opener,
    /// Draws a view that is fetched only when it is needed.
    pub on_demand: Callback<DeferredView, Html>,
}

#[component]
pub fn InputTab(Props { document, sender, opener, on_demand }: &Props) -> Html {
    let task = document.scene().open_task();
    let is_locked = task == Some(Task::Predict);
    let editor = document.editor_mode();
    let part = |part| on_demand.emit(DeferredView::Input(part, document.scene().lab));
    let has_operations = document.shows_operations();
    html! {
        <section class={classes!("input", (editor == EditorMode::Script).then_some("of-a-script"))} aria-label="Input">
            <div class="scrolling" tabindex={is_locked.then_some("0")}>
                if task.is_none() { { forms(document, sender) } }
                if !is_locked { { examples(document, &sender.only()) } }
                if has_a_file(document) { { part(InputPart::File) } }
                if task == Some(Task::Tune) {
                    { part(InputPart::Sliders) }
                } else if editor == EditorMode::Script {
                    { on_demand.emit(DeferredView::Script) }
                } else if has_operations || (editor == EditorMode::Text && !is_locked) {
                    <TextView document={document.clone()} {is_locked} sender={sender.only()} opener={opener.clone()} />
                } else {
                    <fieldset disabled={is_locked}>{ part(InputPart::Fields) }</fieldset>
                }
                if task.is_none_or(Task::frees_the_input) && !has_operations && editor != EditorMode::Script {
                    { tools(document, sender.only()) }
                }
                if task.is_none() {
                    { conventions(document.scene(), sender.only()) }
                }
            </div>
            <Messages document={document.clone()} sender={sender.clone()} opener={opener.clone()} />
        </section>
    }
}

/// The other tools are in the menu at the foot of the panel. A tool that would mend the error is left out here,
/// because it stands beside the error.
fn tools(document: &Document, sender: Sender<Change>) -> Html {
    let (scene, remedy) = (document.scene(), document.runs.problem.as_ref().and_then(Error::remedy));
    let offered = document.editor().tools().iter().filter(|tool| tool.is_prominent && (tool.is_offered)(&scene.input));
    html! {
        <div class="tools">
            for tool in offered.map(|tool| tool.button()).filter(|tool| Some(tool) != remedy) {
                <Button label={tool.label} onclick={sender.click(tool.edit)} />
            }
        </div>
    }
}

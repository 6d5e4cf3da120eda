use crate::classroom::lesson::first_lesson_link;
use crate::labs::LabId;
use crate::page::action::Navigation;
use crate::page::state::State;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, chooser, note};
use std::sync::Arc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender<Navigation>,
}

#[component]
pub fn Lessons(Props { state, sender }: &Props) -> Html {
    let (scene, draft) = (state.workspace.scene_with_input(), state.workspace.lesson.markdown.as_ref());
    let write = |label: &'static str, markdown: Arc<str>| {
        html! { <Button {label} onclick={sender.click(Navigation::Visit(scene.for_writing(markdown).into()))} /> }
    };
    html! {
        <>
            { note("Each lesson has about ten pages. It starts from no knowledge of the topic, and ends with the bug found and fixed.") }
            for lab in LabId::all() {
                <a class="lesson-link" href={first_lesson_link(lab)}><strong>{ lab.about().title }</strong>{ lab.about().intro }</a>
            }
            <h3>{ "Your own lesson" }</h3>
            <div class="tools">
                { draft.map(|draft| write("Go on with your lesson", draft.clone())) }
                { write(if draft.is_some() { "Start another" } else { "Write a lesson" }, "# My lesson\n".into()) }
                { chooser("Open a lesson file") }
            </div>
        </>
    }
}

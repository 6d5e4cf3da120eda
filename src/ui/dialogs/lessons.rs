use crate::classroom::course::lessons_of;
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
            { note("Each lesson takes five to ten minutes. The first of each topic needs no knowledge of it.") }
            for lab in LabId::all() {
                <h3>{ lab.about().title }</h3>
                <div class="lesson-links">
                    for lesson in lessons_of(lab) {
                        <a href={lesson.link}>{ lesson.topic }<strong>{ lesson.title }</strong></a>
                    }
                </div>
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

use crate::page::action::{Navigation, StoreAction};
use crate::page::session::lessons::{lessons, new_lesson, title_of};
use crate::page::state::State;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::stored_work::storage_note;
use crate::ui::widgets::{Button, RemoveButton, chooser, note};
use faultline_scene::LabId;
use faultline_service::classroom::course::lessons_of;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn Lessons(Props { state, sender }: &Props) -> Html {
    html! {
        <>
            { note("Each lesson takes five to ten minutes. The first of each topic needs no knowledge of it.") }
            for lab in LabId::all() {
                <h3>{ lab.about().title }</h3>
                <div class="lesson-links">
                    for (index, lesson) in lessons_of(lab).enumerate() {
                        <a href={lesson.link}>{ index + 1 }<strong>{ lesson.title }</strong></a>
                    }
                </div>
            }
            <h3>{ "Your own lessons" }</h3>
            <OwnLessons state={state.clone()} sender={sender.clone()} />
        </>
    }
}

#[component]
pub fn OwnLessons(Props { state, sender }: &Props) -> Html {
    let (scene, store) = (state.session.scene_with_input(), &state.session.store);
    let write = |markdown: &str| sender.click(Navigation::Visit(scene.for_writing(markdown.into()).into()));
    let has_own = lessons(store).next().is_some();
    html! {
        <>
            { note("A lesson is a series of scenes, each with some text. You can also edit a copy of any built-in one.") }
            for (key, record) in lessons(store) {
                <div key={key.spelling()} class="tools own-lesson">
                    <Button
                        label={format!("Go on with “{}”", title_of(record.first()))}
                        onclick={write(record.first())}
                    />
                    <RemoveButton
                        class="link"
                        label="Remove"
                        onconfirm={sender.click(StoreAction::RemoveLesson(key))}
                        question={format!("“{}” will be removed from this browser.", title_of(record.first()))}
                    />
                </div>
            }
            if has_own { { storage_note(store, "your lessons") } }
            <div class="tools">
                <Button
                    label={if has_own { "Start another" } else { "Write a lesson" }}
                    onclick={write(&new_lesson(store))}
                />
                { chooser("Open a lesson file") }
            </div>
        </>
    }
}

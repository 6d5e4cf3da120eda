use crate::page::action::{Dialog, DialogAction, Move, Navigation};
use crate::page::lessons::is_finished;
use crate::page::narrator::for_the_lab;
use crate::page::session::Document;
use crate::page::state::State;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::Button;
use faultline_service::classroom::course::sequel;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub document: Shared<Document>,
    pub sender: Sender,
}

/// The one way through a lesson. `page::lessons` decides whether Next steps or turns the page.
#[component]
pub fn LessonButtons(Props { state, document, sender }: &Props) -> Html {
    let lesson = state.jobs.answers.lesson(document.scene()).and_then(Result::ok);
    let is_over = lesson.is_some_and(|lesson| is_finished(lesson, document, &state.player));
    let may_leave = !document.scene().embed.is_on && !state.display.is_presenting;
    html! {
        <div class="lesson-buttons step-buttons">
            <Button label="Previous" name="Previous step" onclick={sender.click(Move::Previous)} />
            <Button
                class={if is_over { "next spent" } else { "next primary" }}
                label="Next"
                name="Next step"
                is_off={is_over}
                onclick={sender.click(Move::Next)}
            />
            if may_leave {
                <div class="ways-on">
                    if let Some(next) = sequel(document.scene()).filter(|_| is_over) {
                        <a href={next.link} title={next.title}>{ "Next lesson" }</a>
                    }
                    if is_over {
                        <Button
                            class="link"
                            label="Try an exercise"
                            onclick={sender.click(DialogAction::Open(Dialog::Exercise))}
                        />
                    }
                    <Button
                        class="link"
                        label="Open in the lab"
                        onclick={sender.click(Navigation::Visit(for_the_lab(&document.shown_scene()).into()))}
                    />
                </div>
            }
        </div>
    }
}

//! One question of a homework sheet.

use crate::page::action::{HomeworkAction, Job};
use crate::page::homework::{AnswerVerdict, posed, verdict};
use crate::page::session::Document;
use crate::page::state::State;
use crate::ui::prose::ProseView;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Menu, note, nothing};
use faultline_base::number::number;
use faultline_scene::Task;
use faultline_service::classroom::setting::posing::Posed;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub document: Shared<Document>,
    pub sender: Sender,
}

pub fn points(points: f64) -> String {
    format!("{} point{}", number(points), if points == 1.0 { "" } else { "s" })
}

#[component]
pub fn QuestionPage(Props { state, document, sender }: &Props) -> Html {
    let (scene, answers) = (document.scene(), &state.jobs.answers);
    let (Some(Ok(sheet)), Some(open)) = (answers.sheet(scene), scene.homework().and_then(|homework| homework.question))
    else {
        return nothing();
    };
    let Some(Posed { title, body, task, points: worth, goals, callers, .. }) = posed(scene, answers) else {
        return nothing();
    };
    let kind = match task.title() {
        own if own == title => points(*worth),
        own if own.ends_with('?') => format!("{own} For {}", points(*worth)),
        own => format!("{own}, for {}", points(*worth)),
    };
    html! {
        <div class="guide">
            <div class="crumb">
                <span>{ &sheet.title }</span>
                <Menu label={format!("question {open} of {}", sheet.questions.len())}>
                    for (to, question) in (1..).zip(&sheet.questions) {
                        <Button
                            label={format!("{to}. {}", question.title)}
                            pressed={to == open}
                            onclick={sender.click(HomeworkAction::Turn(Some(to)))}
                        />
                    }
                    <Button class="apart" label="All questions" onclick={sender.click(HomeworkAction::Turn(None))} />
                </Menu>
            </div>
            <div class="turned" aria-live="polite">
                <div key={open} class="guide-body prose" tabindex="0">
                    <h1 class="title">{ title }</h1>
                    <ProseView body={body.clone()} opened={state.player.opened.clone()} sender={sender.only()} />
                    <div class="task">
                        <strong>{ kind }</strong>
                        <p>{ task.instructions() }</p>
                        if !goals.is_empty() { <ul>for goal in goals { <li>{ goal }</li> }</ul> }
                        if !callers.is_empty() { <pre>{ callers }</pre> }
                    </div>
                </div>
            </div>
        </div>
    }
}

/// The verdict stands with the buttons, since a phone hides the question's text while a tab is open.
#[component]
pub fn QuestionButtons(Props { state, document, sender }: &Props) -> Html {
    let (scene, answers) = (document.scene(), &state.jobs.answers);
    let (Some(Ok(sheet)), Some(homework)) = (answers.sheet(scene), scene.homework()) else { return nothing() };
    let open = homework.question.unwrap_or(1);
    let (verdict, task) = (verdict(scene, answers), scene.open_task());
    let is_checking = matches!(state.jobs.awaited.as_deref(), Some(Job::Check(_)));
    let is_finished = match (task, &verdict) {
        (Some(task), _) if task.is_in_parts() => {
            document.current_frame().is_some_and(|frame| !frame.has_questions_left)
        }
        (Some(task), _) if task.has_a_form() => !scene.predictions.typed.is_empty(),
        (_, Some(AnswerVerdict::Checked(grade))) => grade.is_right(),
        (task, _) => task.is_none(),
    };
    let (label, next) = match open < sheet.questions.len() {
        true => ("Next question", Some(open + 1)),
        false => (if homework.is_handed_in { "All questions" } else { "Review and hand in" }, None),
    };
    html! {
        <div class="lesson-buttons question-buttons">
            <div class="outcome" aria-live="polite" tabindex={verdict.is_some().then_some("0")}>
                { verdict.map(in_words) }
            </div>
            if task.is_some_and(Task::can_be_checked) {
                <Button
                    label="Check my answer"
                    is_off={is_checking || document.work.syntax_error().is_some()}
                    onclick={sender.click(HomeworkAction::Check)}
                />
            }
            <Button
                class={if is_finished { "primary" } else { "" }}
                {label}
                onclick={sender.single_click(HomeworkAction::Turn(next))}
            />
        </div>
    }
}

fn in_words(verdict: AnswerVerdict) -> Html {
    match verdict {
        AnswerVerdict::Checked(grade) if grade.is_right() => {
            html! { <p><strong class="holds">{ "✓ Right. " }</strong>{ &grade.remark }</p> }
        }
        AnswerVerdict::Checked(grade) => {
            html! { <p><strong class="broken">{ "✕ Not yet. " }</strong>{ &grade.remark }</p> }
        }
        AnswerVerdict::HandedIn(mark) => html! {
            <>
                <p><strong>{ format!("You got {}. ", points(mark.score)) }</strong>{ &mark.remark }</p>
                { note("Changes here do not alter your hand-in.") }
            </>
        },
    }
}

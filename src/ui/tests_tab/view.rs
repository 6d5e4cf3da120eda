use super::checks::{Checks, reason_to_wait};
use super::result::{ResultFields, agreement};
use super::verdict::VerdictPanel;
use crate::page::action::{Dialog, DialogAction, DisplayAction};
use crate::page::answers::Answers;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, SideTableView, note};
use faultline_scene::stage::test_table::{TestResult, Verdict};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub answers: Answers,
    pub shows_result_early: bool,
    pub sender: Sender,
}

#[component]
pub fn TestsTab(Props { document, answers, shows_result_early, sender }: &Props) -> Html {
    let frame = document.current_frame().filter(|frame| !frame.conceals);
    // In an exercise, the tests and the search would give the answer away.
    let may_judge = document.scene().open_task().is_none();
    let toggle = if *shows_result_early { "Wait for the last step" } else { "Show it now" };
    html! {
        <div class="tests scrolling" tabindex="0">
            <Checks document={document.clone()} />
            <section class="part result" aria-label="Result">
                <div class="part-head">
                    <h2>{ "Result" }</h2>
                    if frame.is_some_and(|frame| !frame.is_at_end()) {
                        <Button
                            class="link"
                            label={toggle}
                            onclick={sender.click(DisplayAction::ShowResultEarly(!shows_result_early))}
                        />
                    }
                </div>
                if let Some(frame) = frame {
                    if frame.is_at_end() || *shows_result_early {
                        <ResultFields document={document.clone()} />
                        { may_judge.then(|| agreement(document.scene(), &frame.summary, answers, sender)) }
                    } else {
                        { note("The result appears at the last step.") }
                    }
                    if may_judge {
                        <h2>{ "On other inputs" }</h2>
                        <VerdictPanel document={document.clone()} answers={answers.clone()} sender={sender.clone()} />
                        <Button
                            class="link"
                            label={score(&frame.summary.tests)}
                            onclick={sender.click(DialogAction::Open(Dialog::Tests))}
                        />
                    }
                } else {
                    { note(reason_to_wait(document)) }
                }
            </section>
            for table in frame.iter().flat_map(|frame| &frame.side_tables).filter(|table| !table.is_source).cloned() {
                <SideTableView {table} sender={sender.only()} />
            }
        </div>
    }
}

fn score(tests: &[TestResult]) -> String {
    if tests.is_empty() {
        return "None of the lab’s own tests suits this code".into();
    }
    format!("Passes {} of {} tests", tests.iter().filter(|test| test.verdict == Verdict::Passes).count(), tests.len())
}

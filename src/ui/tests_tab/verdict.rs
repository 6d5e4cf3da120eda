use super::python_findings::{costs, failing_lines};
use super::search::{load, searched, searching};
use crate::page::action::{Change, Job, JobAction};
use crate::page::answers::Answers;
use crate::page::findings::{Standing, search_request, standing};
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, note, nothing};
use faultline_base::Draft;
use faultline_core::code::Code;
use faultline_core::search::Coverage;
use faultline_scene::Scene;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub answers: Answers,
    pub sender: Sender,
}

/// What the tests and the search say about the code, whatever the input.
#[component]
pub fn VerdictPanel(Props { document, answers, sender }: &Props) -> Html {
    let (scene, Some(frame)) = (document.scene(), document.current_frame()) else { return nothing() };
    let Some(request) = search_request(scene, &Code::correct()) else { return correct_code(document) };
    let answer = answers.search(&request);
    let found = answer.and_then(Result::ok);
    let (breaks, differs) = found.map_or((None, None), |found| (found.breaks.as_ref(), found.differs.as_ref()));
    let coverage = found.and_then(|found| found.coverage.as_ref());
    // Only a script, and a lab's plainest form of input, can be shrunk.
    let is_plain = scene.schema() == scene.about().schema(Draft::NULL) || document.work.script().is_some();
    let can_shrink = frame.summary.outcome.fails() && is_plain;
    let progress = match answer {
        None => searching(request, sender.only()),
        Some(answer @ Err(_)) => {
            html! {
                <>
                    { note(&searched(answer, "")) }
                    <Button label="Search again" onclick={sender.click(JobAction::Retry)} />
                </>
            }
        }
        // Under the Python editor there is no room for it.
        Some(answer) if breaks.is_none() && scene.code.python().is_none() => note(&searched(answer, "")),
        Some(answer) => {
            html! { <details><summary>{ "How far it looked" }</summary>{ note(&searched(answer, "")) }</details> }
        }
    };
    let details = html! {
        <>
            for sentence in coverage.map(|coverage| coverage.reservations()).unwrap_or_default() { <p>{ sentence }</p> }
            { coverage.and_then(|coverage| switch_convention(scene, &coverage.right_under.as_ref()?.1, sender)) }
            { coverage.and_then(failing_lines) }
            { breaks.map(|input| failing_input(scene, input, coverage, sender)) }
            { differs.filter(|_| differs != breaks).map(|input| load(scene, "Smallest that differs", input, sender.only())) }
            if can_shrink && breaks != Some(&scene.input) {
                <Button label="Shrink this input" onclick={sender.click(Job::Shrink(scene.clone()))} />
            }
            { coverage.and_then(costs) }
            { progress }
        </>
    };
    verdict(words_for(standing(scene, &frame.summary, found), scene.code.python().is_some()), details)
}

/// If the input fails only once a job has gone to another function, its button also makes that choice.
fn failing_input(scene: &Scene, input: &Draft, coverage: Option<&Coverage>, sender: &Sender) -> Html {
    let change = match coverage.and_then(|coverage| coverage.failing_choice.clone()) {
        Some(choice) => Change::Choice(choice, Some(input.clone())),
        None => Change::Input(input.clone()),
    };
    html! {
        <Button
            label={format!("Smallest failing input: {}", scene.about().size_in_words(input))}
            onclick={sender.click(change)}
        />
    }
}

fn switch_convention(scene: &Scene, convention: &Draft, sender: &Sender) -> Option<Html> {
    let input = scene.about().inputs.conventions.map(|conventions| conventions.translate(&scene.input, convention))?;
    Some(html! { <Button label="Test it that way" onclick={sender.click(Change::Input(input))} /> })
}

/// Gives the verdict's class, its heading and its sentence.
fn words_for(standing: Standing, is_python: bool) -> [&'static str; 3] {
    match standing {
        Standing::Broken => ["verdict broken", "✕ Broken.", "On some input, this code goes wrong."],
        Standing::OtherConvention => {
            ["verdict", "Written for another convention.", "It fails under the convention that is chosen in Input."]
        }
        Standing::PartlyTested => {
            ["verdict", "Only partly tested.", "No input was found that breaks the tested functions."]
        }
        Standing::FailsHere => ["verdict", "", "A test fails."],
        Standing::Searching => ["verdict", "", "No test fails."],
        Standing::Bounded => ["verdict broken", "✕ Not fixed.", "This code works only up to a fixed size."],
        Standing::Slow => ["verdict", "Right, but slow.", "No input was found that breaks a check."],
        Standing::Valid => ["verdict", "Differs, but is valid.", "No input was found that breaks a check."],
        Standing::Fixed if is_python => {
            ["verdict holds", "✓ It works.", "All tests pass, and no input was found that breaks a check."]
        }
        Standing::Fixed => ["verdict holds", "✓ Fixed.", "All tests pass, and no input was found that breaks a check."],
    }
}

fn correct_code(document: &Document) -> Html {
    let words = match (&document.scene().code, document.work.is_code_own) {
        (Code::Preset(_), _) => return Html::default(),
        (_, false) => ["verdict", "", "You have not changed a condition yet, so this is the correct code."],
        (_, true) => ["verdict holds", "✓ Fixed.", "This is the correct code, and all tests pass."],
    };
    verdict(words, Html::default())
}

fn verdict([class, heading, text]: [&'static str; 3], details: Html) -> Html {
    html! { <div {class}><p><strong>{ heading }</strong>{ " " }{ text }</p>{ details }</div> }
}

//! The panel beside a program's borrows: whether it compiles, why not, what would go wrong, and how to fix it.

use super::fixes::fixes;
use super::tools::file_and_warnings;
use crate::page::program::verdict::Verdict;
use crate::page::program::views::{last_notes, switch};
use crate::page::session::Document;
use crate::page::state::State;
use crate::ui::files::Opener;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, emphasised, note, problem_box};
use faultline_base::words::count;
use faultline_core::run::borrow_report::{BorrowReport, ExplainedError};
use faultline_scene::Perspective;
use yew::prelude::*;

const ALL_IN_ORDER: &str =
    "No value is used after it has moved, and no borrow is in use when its owner is changed, moved or dropped.";
const HOW_TO_ASK: &str = "Point at a variable, or rest the caret in it, to see what may be done with it on that line.";

pub fn panel(state: &State, document: &Shared<Document>, sender: &Sender, opener: &Opener) -> Html {
    let report = last_notes(document).and_then(|notes| notes.borrows.as_ref());
    let verdict = report.map(Verdict::of).filter(|_| document.runs.problem.is_none());
    let first = report.and_then(|report| report.errors.first());
    html! {
        <section class="verdict-panel" aria-label="Result" tabindex="0">
            if let Some(problem) = &document.runs.problem {
                <h2 class="title">{ "This cannot be checked" }</h2>
                { problem_box(problem, None, sender) }
            }
            <div
                class="explanation"
                role="status"
            >
                if let Some(verdict) = verdict {
                    <h2 class={if verdict == Verdict::Compiles { "title holds" } else { "title broken" }}>
                        { verdict.title() }
                    </h2>
                    if let Some(error) = first {
                        { note(&heading(error)) }
                        { explanation(error) }
                    } else {
                        <p>{ ALL_IN_ORDER }</p>
                    }
                } else if document.runs.problem.is_none() {
                    { note("Checking the program…") }
                }
            </div>
            if let Some(report) = report.filter(|_| verdict.is_some()) {
                { consequence(report, document, sender) }
                { other_errors(report) }
                if let Some(error) = first { { fixes(state, document, &error.advice, sender) } }
                { note(HOW_TO_ASK) }
            }
            { file_and_warnings(document, sender, opener) }
        </section>
    }
}

fn heading(error: &ExplainedError) -> String {
    if error.is_missed { format!("The checker misses this: {}", error.heading) } else { error.heading.clone() }
}

fn explanation(error: &ExplainedError) -> Html {
    html! {
        <>
            <p>{ emphasised(&error.message) }</p>
            if !error.cause.is_empty() { <p>{ emphasised(&error.cause) }</p> }
            <p class="rule">{ &error.rule }</p>
        </>
    }
}

/// Says what a run has shown of the errors, and leads to that run.
fn consequence(report: &BorrowReport, document: &Document, sender: &Sender) -> Html {
    let Some((sentence, is_harm)) = report.errors.iter().find_map(|error| error.consequence.as_ref()) else {
        return Html::default();
    };
    html! {
        <div class={if *is_harm { "consequence harmful" } else { "consequence" }}>
            <p>{ emphasised(sentence) }</p>
            <Button
                class={if *is_harm { "primary" } else { "" }}
                label="Run it anyway"
                onclick={sender.click(switch(document, Perspective::Running))}
            />
        </div>
    }
}

fn other_errors(report: &BorrowReport) -> Html {
    let unlisted = report.error_count - report.errors.len();
    html! {
        if report.error_count > 1 {
            <div class="other-errors">
                <h2>{ count(report.error_count - 1, "more error") }</h2>
                for error in &report.errors[1..] {
                    <details>
                        <summary>{ heading(error) }</summary>
                        <div class="explanation">{ explanation(error) }<p>{ emphasised(&error.advice) }</p></div>
                    </details>
                }
                if unlisted > 0 { { note(&format!("The last {unlisted} are shown once others have been fixed.")) } }
            </div>
        }
    }
}

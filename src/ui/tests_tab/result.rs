//! The result, field by field beside that of the other code.

use super::search::{load, searched, searching};
use crate::page::answers::Answers;
use crate::page::findings::search_request;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{note, nothing, table_head};
use faultline_base::Name;
use faultline_core::picture::fitted;
use faultline_core::run::End;
use faultline_core::search::Counterexample;
use faultline_scene::Scene;
use faultline_scene::stage::{Outcome, Summary};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
}

#[component]
pub fn ResultFields(Props { document }: &Props) -> Html {
    let (scene, Some(frame)) = (document.scene(), document.current_frame()) else { return nothing() };
    let other = frame.summary.other_outcome.as_ref().filter(|_| scene.open_task().is_none());
    // In the order of two compared pictures.
    let outcomes: Vec<&Outcome> = other.into_iter().chain([&frame.summary.outcome]).collect();
    let label = |code| scene.code_template().label(code);
    let head = ["", scene.compare.as_ref().map_or("Correct", label), label(&scene.code)];
    let finished = outcomes.iter().find(|outcome| !outcome.halts());
    html! {
        <table class="fields">
            if other.is_some() { { table_head(&head) } }
            <tbody>
                if outcomes.iter().any(|outcome| outcome.halts()) {
                    { row("the run", outcomes[0].end != frame.summary.outcome.end, &mut outcomes.iter().map(|outcome| ending(outcome))) }
                }
                for (index, field) in finished.iter().flat_map(|outcome| outcome.rows.iter().enumerate()) {
                    { row(
                        &field.label,
                        outcomes.iter().any(|outcome| outcome.rows.get(index).is_some_and(|theirs| theirs != field)),
                        &mut outcomes.iter().map(|outcome| outcome.rows.get(index).map_or("", |row| &row.text)),
                    ) }
                }
            </tbody>
        </table>
    }
}

fn row(label: &str, differs: bool, texts: &mut dyn Iterator<Item = &str>) -> Html {
    html! {
        <tr class={if differs { "differs" } else { "" }} data-item={Name::Text(label.into()).token()}>
            <th>{ fitted(label, 1.0, 14.0) }{ differs.then_some(" ≠") }</th>
            for text in texts { <td>{ text }</td> }
        </tr>
    }
}

fn ending(outcome: &Outcome) -> &'static str {
    match outcome.end {
        End::Endless => "never ends",
        End::TooLarge => "goes past a limit",
        End::Finished => "finishes",
        _ => "crashes",
    }
}

/// If the two versions of the code agree on this input, says so, and offers an input on which they do not.
pub fn agreement(scene: &Scene, summary: &Summary, answers: &Answers, sender: &Sender) -> Html {
    if !summary.other_outcome.as_ref().is_some_and(|other| other.agrees_with(&summary.outcome)) {
        return Html::default();
    }
    let elsewhere = |compared| match search_request(scene, compared).map(|request| (answers.search(&request), request))
    {
        None => note("They are the same code."),
        Some((None, request)) => searching(request, sender.only()),
        Some((Some(Ok(Counterexample { differs: Some(input), .. })), _)) => {
            load(scene, "Open one on which they differ", input, sender.only())
        }
        Some((Some(answer), _)) => note(&searched(answer, "No input was found on which they differ.")),
    };
    html! {
        <div class="verdict"><p>{ "The two agree on this input." }</p>{ scene.compare.as_ref().map(elsewhere) }</div>
    }
}

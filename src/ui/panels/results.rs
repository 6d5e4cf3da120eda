//! The result, field by field beside the other rules', and what the search says about these rules.

use super::checks::{CONCEALED, not_run};
use crate::base::{Error, Name, Value};
use crate::engine::search::Counterexample;
use crate::page::action::{Change, DisplayAction, Job, JobAction};
use crate::page::findings::{Standing, search_request, standing};
use crate::page::workspace::Document;
use crate::picture::fitted;
use crate::rules::Rules;
use crate::run::End;
use crate::scene::Scene;
use crate::stage::{Frame, Outcome, Summary};
use crate::ui::props::Page;
use crate::ui::widgets::{button, panel, progress, row, table, tag, term, wrap};
use crate::worker::Request;
use yew::prelude::*;

pub fn results(page: &Page, document: &Document) -> Html {
    let scene = document.scene();
    // A lesson asks what will happen, so there it starts out hidden.
    let is_hidden = page.state.display.toggled_result != scene.stop().is_some();
    let hide = button(
        "link",
        if is_hidden { "Show always" } else { "Hide until the end" },
        page.sender.click(DisplayAction::ToggleHidingResult),
    );
    let body = match document.current_frame() {
        Some(frame) if frame.conceals => vec![tag("p", "muted", CONCEALED)],
        Some(frame) if is_hidden && frame.step < frame.last => vec![tag("p", "muted", "Shown at the last step.")],
        Some(Frame { summary, .. }) if scene.open_task().is_some() => vec![fields(scene, &summary.outcome, None)],
        Some(Frame { summary, .. }) => {
            vec![
                verdict(page, document, summary),
                agreement(page, scene, summary),
                fields(scene, &summary.outcome, summary.other_outcome.as_ref()),
            ]
        }
        None => vec![tag("p", "muted", not_run(document))],
    };
    panel("Result", "card result", vec![hide], body)
}

fn halt_in_words(outcome: &Outcome) -> &'static str {
    match outcome.end {
        End::Fault => "none: the run stops at a fault",
        End::Endless => "none: the run does not end",
        End::TooLarge => "none: the run is past a limit",
        End::Finished => "finished",
    }
}

fn fields(scene: &Scene, own: &Outcome, other: Option<&Outcome>) -> Html {
    let mut outcomes: Vec<&Outcome> = [own].into_iter().chain(other).collect();
    let label = |rules| scene.about().rulebook.label(rules);
    let mut head = ["", label(&scene.rules), scene.compare.as_ref().map_or("Correct", label)];
    if scene.compare.is_some() {
        // In the order of the two pictures.
        outcomes.reverse();
        head.swap(1, 2);
    }
    let line = |label: &str, differs: bool, texts: Vec<&str>| {
        let cells = [tag("th", "", &format!("{}{}", fitted(label, 1.0, 8.0), if differs { " ≠" } else { "" }))]
            .into_iter()
            .chain(texts.iter().map(|text| tag("td", "", text)));
        row(if differs { "differs" } else { "" }, Name::Text(label.into()).token(), cells.collect())
    };
    let mut rows = Vec::new();
    if outcomes.iter().any(|outcome| outcome.halts()) {
        rows.push(line(
            "result",
            other.is_some_and(|other| other.end != own.end),
            outcomes.iter().map(|outcome| halt_in_words(outcome)).collect(),
        ));
    }
    let finished = outcomes.iter().find(|outcome| !outcome.halts());
    for (index, field) in finished.iter().flat_map(|outcome| outcome.rows.iter().enumerate()) {
        let differs = outcomes.iter().any(|outcome| outcome.rows.get(index).is_some_and(|theirs| theirs != field));
        rows.push(line(
            &field.label,
            differs,
            outcomes.iter().map(|outcome| outcome.rows.get(index).map_or("", |row| &row.text)).collect(),
        ));
    }
    table(
        if scene.compare.is_some() { "fields own-last" } else { "fields" },
        if other.is_some() { &head } else { &[] },
        rows,
    )
}

fn load(page: &Page, scene: &Scene, what: &str, input: &Value) -> Html {
    button(
        "small",
        &format!("{what}: {}", scene.about().size_in_words(input)),
        page.sender.click(Change::Input(input.clone())),
    )
}

/// If two sets of rules agree on this input, says so, and offers an input on which they do not.
fn agreement(page: &Page, scene: &Scene, summary: &Summary) -> Html {
    if !summary.other_outcome.as_ref().is_some_and(|other| other.agrees_with(&summary.outcome)) {
        return Html::default();
    }
    let mut parts = vec![tag("p", "", "The two agree on this input.")];
    if let Some(compared) = &scene.compare {
        parts.push(
            match search_request(scene, compared).map(|request| (page.state.jobs.answers.search(&request), request)) {
                None => tag("p", "muted", "They are the same rules."),
                Some((None, request)) => searching(page, &request),
                Some((Some(Ok(Counterexample { differs: Some(input), .. })), _)) => {
                    load(page, scene, "Open one on which they differ", input)
                }
                Some((Some(answer), _)) => {
                    tag("p", "muted", &searched(answer, "No input was found on which they differ."))
                }
            },
        );
    }
    wrap("div", "verdict", parts)
}

fn searched(answer: std::result::Result<&Counterexample, &Error>, conclusion: &str) -> String {
    match answer {
        Ok(found) => format!("{conclusion} {}", found.searched),
        Err(cause) => format!("The search did not finish: {cause}."),
    }
}

/// For the user's own rules, while they are the correct ones.
fn correct_rules(document: &Document) -> Html {
    let hint = "Rewrite any boxed condition to try others.";
    if document.work.own_rules.is_none() {
        return wrap(
            "div",
            "verdict",
            vec![tag("p", "", &format!("You have not written any rules yet, so these are the correct ones. {hint}"))],
        );
    }
    let words =
        vec![tag("strong", "", "✓ Fixed."), format!(" These are the correct rules, and all cases pass. {hint}").into()];
    wrap("div", "verdict holds", vec![wrap("p", "", words)])
}

fn searching(page: &Page, request: &Request) -> Html {
    progress("searching", "Searching…", page.sender.click(JobAction::Stop(request.clone().into())))
}

fn verdict(page: &Page, document: &Document, summary: &Summary) -> Html {
    let scene = document.scene();
    let Some(request) = search_request(scene, &Rules::correct()) else {
        return if matches!(scene.rules, Rules::Custom(_)) { correct_rules(document) } else { Html::default() };
    };
    let answer = page.state.jobs.answers.search(&request);
    let found = answer.and_then(|answer| answer.ok());
    let (class, heading, text) = match standing(scene, summary, found) {
        Standing::Broken => ("verdict broken", "✕ Broken.", "These rules can break a check."),
        Standing::Searching => ("verdict", "", "No case fails."),
        Standing::Bounded => ("verdict broken", "✕ Not fixed.", "These rules work only up to a fixed size."),
        Standing::Valid => ("verdict", "Differs, but is valid.", "No input was found that breaks a check."),
        Standing::Fixed => ("verdict holds", "✓ Fixed.", "All cases pass, and no input was found that breaks a check."),
    };
    let mut parts = vec![wrap("p", "", vec![tag("strong", "", heading), format!(" {text}").into()])];
    let (breaks, differs) = found.map_or((None, None), |found| (found.breaks.as_ref(), found.differs.as_ref()));
    parts.extend(breaks.map(|input| load(page, scene, "Smallest failing input", input)));
    parts.extend(differs.filter(|_| differs != breaks).map(|input| load(page, scene, "Smallest that differs", input)));
    // Only a lab's plainest form of input can be shrunk.
    let can_shrink = scene.form() == scene.about().form(&Value::Null);
    if summary.outcome.fails() && can_shrink && breaks != Some(&scene.input) {
        parts.push(button("small", "Shrink this input", page.sender.click(Job::Shrink(scene.clone()))));
    }
    parts.push(match answer {
        None => searching(page, &request),
        Some(answer @ Err(_)) => [
            tag("p", "muted", &searched(answer, "")),
            button("small", "Search again", page.sender.click(JobAction::Retry)),
        ]
        .into_iter()
        .collect(),
        Some(answer) if breaks.is_none() => tag("p", "muted", &searched(answer, "")),
        Some(answer) => term("How far it looked", &searched(answer, "")),
    });
    wrap("div", class, parts)
}

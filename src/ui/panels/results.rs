//! The result, field by field beside the other rules', and what the search says about these rules.

use crate::engine::activity::STOP;
use crate::engine::drawing::fitted;
use crate::engine::rules::Rules;
use crate::engine::{Name, Scene, Value, list};
use crate::page::activity::open_task;
use crate::page::document::{Change, Document};
use crate::page::findings::{Standing, question, size_in_words, standing};
use crate::page::stage::{Frame, Outcome, Summary};
use crate::page::state::Action;
use crate::ui::widgets::{button, panel, row, table, tag, term, wrap};
use crate::ui::{Page, Sender, files};
use yew::prelude::*;

pub fn results(page: &Page, document: &Document) -> Html {
    let scene = document.scene();
    // A lesson asks what will happen, so there it starts out hidden.
    let is_hidden = page.state.hides_result != scene.is(&STOP);
    let hide = button(
        "link",
        if is_hidden { "Show always" } else { "Hide until the end" },
        page.sender.click(Action::ToggleHidingResult),
    );
    let body = match document.frame.as_deref() {
        Some(frame) if frame.conceals => vec![tag("p", "muted", super::CONCEALED)],
        Some(frame) if is_hidden && frame.step < frame.last => vec![tag("p", "muted", "Shown at the last step.")],
        Some(Frame { summary, .. }) if open_task(scene).is_some() => vec![fields(scene, &summary.outcome, None)],
        Some(Frame { summary, .. }) => {
            vec![
                verdict(page, scene, summary),
                agreement(page, scene, summary),
                fields(scene, &summary.outcome, summary.other_outcome.as_ref()),
            ]
        }
        None => Vec::new(),
    };
    panel("Result", "card result", vec![hide], body)
}

fn halt_in_words(outcome: &Outcome) -> &'static str {
    match outcome.halt {
        Some("fault") => "none: the run stops at a fault",
        Some("endless") => "none: the run does not end",
        Some(_) => "none: the run is past a limit",
        None => "finished",
    }
}

fn fields(scene: &Scene, own: &Outcome, other: Option<&Outcome>) -> Html {
    let mut outcomes: Vec<&Outcome> = [own].into_iter().chain(other).collect();
    let mut head = ["", scene.rules.label(), scene.compare.as_ref().map_or("Correct", Rules::label)];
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
    if outcomes.iter().any(|outcome| outcome.halt.is_some()) {
        rows.push(line(
            "result",
            other.is_some_and(|other| other.halt != own.halt),
            outcomes.iter().map(|outcome| halt_in_words(outcome)).collect(),
        ));
    }
    let finished = outcomes.iter().find(|outcome| outcome.halt.is_none());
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
        &format!("{what}: {}", size_in_words(scene, input)),
        page.sender.click(Action::Change(Change::Input(input.clone()))),
    )
}

/// If two sets of rules agree on this input, says so, and offers an input on which they do not.
fn agreement(page: &Page, scene: &Scene, summary: &Summary) -> Html {
    if !summary.other_outcome.as_ref().is_some_and(|other| other.agrees_with(&summary.outcome)) {
        return Html::default();
    }
    let mut parts = vec![tag("p", "", "The two agree on this input.")];
    if let Some(compared) = &scene.compare {
        parts.push(match question(scene, compared).map(|question| page.state.answer(&question)) {
            None => tag("p", "muted", "They are the same rules."),
            Some(None) => tag("p", "muted", "Looking for one on which they do not…"),
            Some(Some(found)) if found.has("differs") => {
                load(page, scene, "Open one on which they differ", found.get("differs"))
            }
            Some(Some(found)) => tag("p", "muted", &searched(found, "No input was found on which they differ.")),
        });
    }
    wrap("div", "verdict", parts)
}

fn searched(found: &Value, conclusion: &str) -> String {
    match found.get("failed").text() {
        Some(cause) => format!("The search did not run: {cause}."),
        None => format!("{conclusion} {}", found.get("searched").text().unwrap_or_default()),
    }
}

fn verdict(page: &Page, scene: &Scene, summary: &Summary) -> Html {
    let Some(question) = question(scene, &Rules::correct()) else {
        let is_mine = matches!(scene.rules, Rules::Own(_)) && scene.rules.compile(scene.about()).is_ok();
        let words = vec![
            tag("strong", "", "✓ Fixed."),
            " These are the correct rules, and all cases pass. Rewrite any boxed condition to try others.".into(),
        ];
        return if is_mine { wrap("div", "verdict holds", vec![wrap("p", "", words)]) } else { Html::default() };
    };
    let found = page.state.answer(&question);
    let (class, heading, text) = match standing(summary, found) {
        Standing::Broken => ("verdict broken", "✕ Broken.", "These rules can break a check."),
        Standing::Searching => ("verdict", "", "No case fails."),
        Standing::Valid => ("verdict", "Differs, but is valid.", "No input was found that breaks a check."),
        Standing::Fixed => ("verdict holds", "✓ Fixed.", "All cases pass, and no input was found that breaks a check."),
    };
    let mut parts = vec![wrap("p", "", vec![tag("strong", "", heading), format!(" {text}").into()])];
    match found {
        None => parts.push(tag("p", "muted", "Searching for the smallest failing input…")),
        Some(found) => {
            let (breaks, differs) = (found.get("breaks"), found.get("differs"));
            parts.extend((!breaks.is_null()).then(|| load(page, scene, "Smallest failing input", breaks)));
            parts.extend(
                (!differs.is_null() && differs != breaks).then(|| load(page, scene, "Smallest that differs", differs)),
            );
            parts.push(if breaks.is_null() {
                tag("p", "muted", &searched(found, ""))
            } else {
                term("How far it looked", &searched(found, ""))
            });
        }
    }
    let is_plain =
        scene.lab.form(&scene.input) == scene.lab.form(found.map_or(&Value::Null, |found| found.get("breaks")));
    if summary.outcome.fails() && is_plain && found.is_none_or(|found| *found.get("breaks") != scene.input) {
        parts.insert(parts.len() - 1, button("small", "Shrink this input", shrink(page, scene)));
    }
    wrap("div", class, parts)
}

fn shrink(page: &Page, scene: &Scene) -> Callback<MouseEvent> {
    let (sender, arguments) = (page.sender.clone(), list![scene.to_value()]);
    Callback::from(move |_| {
        let done = |sender: &Sender, input: Value| {
            sender.send(if input.is_null() { Action::Busy(None) } else { Action::Change(Change::Input(input)) })
        };
        files::wait_for(
            &sender,
            ["Shrinking…", "The input was not shrunk"],
            ("shrink", arguments.clone(), None),
            Box::new(done),
        );
    })
}

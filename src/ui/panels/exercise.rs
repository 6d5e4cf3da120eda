//! Doing an exercise, and handing it in.

use crate::classroom::exercise::{hand_in_link, shortfall};
use crate::classroom::marking::MarkRow;
use crate::page::action::ActivityChange;
use crate::page::workspace::Document;
use crate::scene::Attempt;
use crate::ui::browser;
use crate::ui::props::Page;
use crate::ui::widgets::{ButtonProps, TextField, copyable, tag, wrap};
use yew::prelude::*;

pub const CAVEAT: &str = "There is no server, so this is for practice: it cannot stop cheating.";

/// The field for the student's name, and a button that needs it.
fn signed(Page { sender, .. }: &Page, attempt: &Attempt, submit: ButtonProps, change: ActivityChange) -> Html {
    let name = attempt.student.clone().unwrap_or_default();
    let submit = ButtonProps { is_off: submit.is_off || name.trim().is_empty(), ..submit };
    let field =
        TextField { name: "Your name".into(), value: name, placeholder: Some("Your name"), ..TextField::default() };
    let type_name = sender.input(|name| Some(ActivityChange::StudentName(name)));
    wrap("div", "signature", vec![field.view(type_name), submit.view(sender.click(change))])
}

/// A link for a whole class has no seed: each student's name becomes theirs.
pub fn entry(page: &Page, attempt: &Attempt) -> Vec<Html> {
    let start = ButtonProps { class: "small primary", label: "Start", ..ButtonProps::default() };
    vec![
        tag("p", "", "Type your name to get an exercise of your own."),
        signed(page, attempt, start, ActivityChange::Start),
    ]
}

/// Handing in cannot be taken back, so unfinished work asks for it by another name, and invalid work is refused.
fn under_way(page: &Page, document: &Document, attempt: &Attempt) -> Vec<Html> {
    let is_off = document.runs.problem.is_some();
    let (class, label, remark) =
        match document.runs.frame.as_deref().and_then(|frame| shortfall(document.scene(), frame)) {
            _ if is_off => ("small", "Hand in", "Mend the marked field first."),
            Some(shortfall) => ("small", "Hand in unfinished", shortfall),
            None => ("small primary", "Hand in", "You can hand in once."),
        };
    vec![
        tag("p", "", attempt.task.instructions()),
        signed(page, attempt, ButtonProps { class, label, is_off, ..ButtonProps::default() }, ActivityChange::HandIn),
        tag("p", "muted", &format!("{remark} {CAVEAT}")),
    ]
}

fn verdict(row: &MarkRow) -> Html {
    let name = row.name.as_deref().unwrap_or_default();
    let score = row.score.zip(row.out_of).map(|(score, out_of)| format!("{name}: {score} of {out_of}. "));
    let class = if row.score == row.out_of { "holds" } else { "" };
    [tag("strong", class, &score.unwrap_or_default()), row.remark.clone().into()].into_iter().collect()
}

pub fn exercise(page: &Page, document: &Document, attempt: &Attempt) -> Vec<Html> {
    let Some(link) = hand_in_link(document.scene()) else { return under_way(page, document, attempt) };
    let verdict = match page.state.jobs.answers.marks(&link) {
        None => "Marking…".into(),
        Some(Err(cause)) => format!("It could not be marked here: {cause}.").into(),
        Some(Ok(marks)) => marks.rows.first().map(verdict).unwrap_or_default(),
    };
    vec![
        html! { <p aria-live="polite">{ verdict }</p> },
        tag("p", "", "This is the link for the lecturer. Changes from now on do not alter it."),
        copyable("Hand-in link", &browser::address_with(&link)),
    ]
}

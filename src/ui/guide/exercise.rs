//! Starting an exercise, doing it, and handing it in.

use crate::page::action::ActivityChange;
use crate::page::answers::Answers;
use crate::page::homework::own_marks_request;
use crate::page::workspace::Document;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Copyable, TextField, note, nothing};
use faultline_scene::Scene;
use faultline_service::classroom::exercise::{hand_in_link, shortfall};
use faultline_service::classroom::marking::MarkRow;
use yew::prelude::*;

pub const CAVEAT: &str = "There is no server, so this is for practice: it cannot stop cheating.";

#[derive(PartialEq, Properties)]
pub struct EntryProps {
    pub student: Option<String>,
    pub sender: Sender<ActivityChange>,
}

/// A link for a whole class has no seed: each student's name becomes theirs.
#[component]
pub fn Entry(EntryProps { student, sender }: &EntryProps) -> Html {
    let (is_off, starter) = (is_blank(student), sender.clone());
    // On a busy page the name may not have been drawn yet, so the reducer decides whether there is one.
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            event.prevent_default();
            starter.send(ActivityChange::Start);
        }
    };
    html! {
        <>
            <p>{ "Type your name to get an exercise of your own." }</p>
            <div class="signature" {onkeydown}>
                { name_field(student, sender) }
                <Button class="primary" label="Start" {is_off} onclick={sender.click(ActivityChange::Start)} />
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct BriefProps {
    pub document: Shared<Document>,
    pub answers: Answers,
    pub sender: Sender<ActivityChange>,
}

/// Handing in cannot be taken back, so unfinished work asks for it by another name, and invalid work is refused.
#[component]
pub fn ExerciseBrief(BriefProps { document, answers, sender }: &BriefProps) -> Html {
    let (scene, Some(attempt)) = (document.scene(), document.scene().attempt()) else { return nothing() };
    if let Some(link) = hand_in_link(scene) {
        return handed_in(&link, scene, answers);
    }
    let is_invalid = document.runs.problem.is_some();
    let (class, label, remark) = match document.runs.frame.as_deref().and_then(|frame| shortfall(scene, frame)) {
        _ if is_invalid => ("", "Hand in", "Mend the marked field first."),
        Some(shortfall) => ("", "Hand in unfinished", shortfall),
        None => ("primary", "Hand in", "You can hand in once."),
    };
    html! {
        <>
            <p>{ attempt.task.instructions() }</p>
            <div class="signature">
                { name_field(&attempt.student, sender) }
                <Button
                    {class}
                    {label}
                    is_off={is_invalid || is_blank(&attempt.student)}
                    onclick={sender.click(ActivityChange::HandIn)}
                />
            </div>
            { note(&format!("{remark} {CAVEAT}")) }
        </>
    }
}

fn is_blank(student: &Option<String>) -> bool {
    student.as_ref().is_none_or(|name| name.trim().is_empty())
}

fn name_field(student: &Option<String>, sender: &Sender<ActivityChange>) -> Html {
    let oninput = sender.input(|name| Some(ActivityChange::StudentName(name)));
    html! { <TextField name="Your name" placeholder="Your name" value={student.clone().unwrap_or_default()} {oninput} /> }
}

fn handed_in(link: &str, scene: &Scene, answers: &Answers) -> Html {
    let verdict = match own_marks_request(scene).and_then(|request| answers.marks(&request)) {
        None => "Marking…".into(),
        Some(Err(cause)) => format!("It could not be marked here: {cause}.").into(),
        Some(Ok(marks)) => marks.rows.first().map(mark).unwrap_or_default(),
    };
    html! {
        <>
            <p aria-live="polite">{ verdict }</p>
            <Copyable name="Hand-in link" text={browser::address_with(link)} />
            { note("Send this link to the lecturer. Changes from now on do not alter it.") }
        </>
    }
}

fn mark(row: &MarkRow) -> Html {
    let name = row.name.as_deref().unwrap_or_default();
    let score = row.score.zip(row.out_of).map(|(score, out_of)| format!("{name}: {score} of {out_of}. "));
    html! { <><strong class={if row.score == row.out_of { "holds" } else { "" }}>{ score }</strong>{ &row.remark }</> }
}

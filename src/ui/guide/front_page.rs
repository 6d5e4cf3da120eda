//! A homework sheet's front page: starting, the list of its questions, and handing in.

use super::prose::ProseView;
use super::question::points;
use crate::base::number::number;
use crate::base::words::count;
use crate::classroom::homework::links::hand_in_link;
use crate::classroom::homework::marks::StudentMarks;
use crate::classroom::homework::posing::{Posed, PosedSheet};
use crate::classroom::homework::sheet_file;
use crate::page::action::{HomeworkAction, Navigation, SheetAction};
use crate::page::homework::own_marks_request;
use crate::page::homework::progress;
use crate::page::state::State;
use crate::scene::{Homework, Scene};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Copyable, TextField, note, saving_warning, warning};
use crate::ui::{browser, scripts, storage};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn FrontPage(Props { state, sender }: &Props) -> Html {
    let Some((scene, homework)) = state.scene().and_then(|scene| Some((scene, scene.homework()?))) else {
        return Html::default();
    };
    let Some(Ok(sheet)) = state.jobs.answers.sheet(scene) else { return Html::default() };
    let marks = own_marks_request(scene).and_then(|request| state.jobs.answers.homework_marks(&request));
    let row = marks.and_then(|marks| marks.ok()?.rows.first());
    let item = |(index, posed)| question(index, posed, homework, row, sender);
    html! {
        <div class="guide front-page">
            <div class="guide-body">
                <h1 class="title">{ &sheet.title }</h1>
                <div class="prose"><ProseView body={sheet.intro.clone()} opened={state.player.opened.clone()} sender={sender.only()} /></div>
                if let Some(link) = hand_in_link(scene) {
                    <p aria-live="polite">
                        if let Some(Err(cause)) = marks {
                            { format!("It could not be marked here: {cause}.") }
                        } else {
                            { row.map_or("Marking…".into(), total) }
                        }
                    </p>
                    { handed_in(&link, homework) }
                }
                <ol class="questions">{ sheet.questions.iter().enumerate().map(item).collect::<Html>() }</ol>
                if homework.student.is_none() {
                    <Signature student={None::<String>} sender={sender.only()} />
                    { before_starting(scene, homework, sheet, sender) }
                } else if !homework.is_handed_in {
                    { handing_in(homework, sheet, sender) }
                }
            </div>
        </div>
    }
}

fn question(index: usize, posed: &Posed, homework: &Homework, row: Option<&StudentMarks>, sender: &Sender) -> Html {
    let (label, mark) = (format!("{}. {}", index + 1, posed.title), row.and_then(|row| row.marks.get(index)));
    let (status, is_good) = match mark {
        Some(mark) => (format!("{} of {}", number(mark.score), points(posed.points)), mark.score == posed.points),
        None if homework.student.is_none() || homework.is_handed_in => (points(posed.points), false),
        None => progress(homework, index + 1, posed),
    };
    html! {
        <li>
            if homework.student.is_some() {
                <Button class="link" {label} onclick={sender.click(HomeworkAction::Turn(Some(index + 1)))} />
            } else {
                <span>{ label }</span>
            }
            <span class={if is_good && mark.is_some() { "holds" } else { "muted" }}>{ status }</span>
            { mark.filter(|_| !is_good).map(|mark| note(&mark.remark)) }
        </li>
    }
}

fn before_starting(scene: &Scene, homework: &Homework, sheet: &PosedSheet, sender: &Sender) -> Html {
    let kept = storage::kept_homework(&homework.sheet);
    let resume = |kept: Scene| {
        let label = format!("Go on with the work of {}", kept.homework()?.student.as_ref()?);
        Some(
            html! { <Button class="link" {label} onclick={sender.click(Navigation::Visit(Scene { embed: scene.embed, ..kept }.into()))} /> },
        )
    };
    let by_name = if sheet.goes_by_name {
        "Your name decides which numbers you get, so it cannot be changed later. "
    } else {
        ""
    };
    html! {
        <>
            { kept.and_then(resume) }
            { note(&format!("{by_name}Your work stays in this browser until you hand it in.")) }
            if !scene.embed.is_on { { edit_button(homework, sender) } }
        </>
    }
}

pub fn edit_button(homework: &Homework, sender: &Sender) -> Html {
    let edit = |sheet| sender.click(SheetAction::Replace(Rc::new(sheet)));
    sheet_file::read(&homework.sheet).map_or_else(
        |_| Html::default(),
        |sheet| html! { <Button class="quiet aside" label="For lecturers: edit this sheet" onclick={edit(sheet)} /> },
    )
}

fn handing_in(homework: &Homework, sheet: &PosedSheet, sender: &Sender) -> Html {
    let left = (1..).zip(&sheet.questions).filter(|(number, posed)| !progress(homework, *number, posed).1).count();
    let (class, label) = if left == 0 { ("primary", "Hand in") } else { ("", "Hand in unfinished") };
    let unfinished = if left == 0 { String::new() } else { format!("You have {} left. ", count(left, "question")) };
    html! {
        <>
            if !sheet.goes_by_name {
                <Signature student={homework.student.clone()} sender={sender.only()} />
            }
            <div class="signature"><Button {class} {label} onclick={sender.single_click(HomeworkAction::HandIn)} /></div>
            { note(&format!("{unfinished}You can hand in once, as {}.", homework.student.as_deref().unwrap_or_default())) }
        </>
    }
}

fn total(row: &StudentMarks) -> Html {
    let name = row.name.as_deref().unwrap_or_default();
    row.score.map_or_else(
        || row.remark.as_str().into(),
        |score| html! { <strong>{ format!("{name}: {} of {}.", number(score), points(row.out_of)) }</strong> },
    )
}

fn handed_in(link: &str, homework: &Homework) -> Html {
    let address = browser::address_with(link);
    let name: String = homework
        .student
        .iter()
        .flat_map(|name| name.chars().take(60))
        .map(|c| if c.is_alphanumeric() { c } else { '-' })
        .collect();
    let (file, is_long) = (format!("{address}\n"), address.len() > browser::LONGEST_SAFE_LINK);
    html! {
        <>
            { warning("Nothing has been sent yet. Give your lecturer this link, or the file.") }
            <Copyable name="Hand-in link" text={address} />
            <div class="tools">
                <Button label="Save as a file" onclick={move |_| scripts::save_file(&format!("hand-in-{name}.txt"), &file)} />
                if is_long { { note("Chat and mail may cut a link this long, so the file is safer.") } }
            </div>
            { saving_warning() }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct SignatureProps {
    student: Option<String>,
    sender: Sender<HomeworkAction>,
}

/// A name counts once it is confirmed, since each one may give other questions.
#[component]
fn Signature(SignatureProps { student, sender }: &SignatureProps) -> Html {
    let typed = use_state(|| student.clone().unwrap_or_default());
    let (setter, confirmer) = (typed.setter(), sender.clone());
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() && browser::closest(&event, "input").is_some() {
            event.prevent_default();
            confirmer.send(HomeworkAction::Name(browser::value_of(&event)));
        }
    };
    let (class, label) = if student.is_none() { ("primary", "Start") } else { ("", "Change the name") };
    let is_off = typed.trim().is_empty() || student.as_deref() == Some(typed.trim());
    html! {
        <div class="signature" {onkeydown}>
            <TextField name="Your name" placeholder="Your name" value={(*typed).clone()} oninput={move |event: InputEvent| setter.set(browser::value_of(&event))} />
            <Button {class} {label} {is_off} onclick={sender.click(HomeworkAction::Name((*typed).clone()))} />
        </div>
    }
}

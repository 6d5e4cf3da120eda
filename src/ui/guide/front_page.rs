//! A homework sheet's front page: starting, the list of its questions, and handing in.

use super::question::points;
use super::signature::NameField;
use crate::page::action::{HomeworkAction, Navigation, SheetAction, StoreAction};
use crate::page::homework::own_marks_request;
use crate::page::homework::progress;
use crate::page::session::rescue::homework_file;
use crate::page::state::State;
use crate::store::students::last_student;
use crate::store::{Key, Store, Student};
use crate::ui::prose::ProseView;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::stored_work::storage_note;
use crate::ui::widgets::{Button, Copyable, RemoveButton, note, nothing, saving_warning, warning};
use crate::ui::{browser, scripts};
use faultline_base::number::number;
use faultline_base::words::count;
use faultline_scene::{Homework, Scene};
use faultline_service::classroom::marking::marks::MarkRow;
use faultline_service::classroom::setting::posing::{Posed, PosedSheet};
use faultline_service::classroom::sheet::links::hand_in_link;
use faultline_service::classroom::sheet::sheet_file;
use std::rc::Rc;
use yew::prelude::*;

const REMOVED: &str = "Your work has been removed from this browser. On a shared computer, also clear the browser’s \
                       history, because the addresses in it hold your answers.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn FrontPage(Props { state, sender }: &Props) -> Html {
    let Some((scene, homework)) = state.scene().and_then(|scene| Some((scene, scene.homework()?))) else {
        return nothing();
    };
    let Some(Ok(sheet)) = state.jobs.answers.sheet(scene) else { return nothing() };
    let marks = own_marks_request(scene).and_then(|request| state.jobs.answers.marks(&request));
    let row = marks.and_then(|marks| marks.ok()?.rows.first());
    let store = &state.session.store;
    let item = |(index, posed)| question(index, posed, homework, row, sender);
    html! {
        <div class="guide front-page">
            <div class="guide-body">
                <div class="part-head">
                    <h1 class="title">{ &sheet.title }</h1>
                    if !scene.embed.is_on {
                        <Button
                            class="link"
                            label="Leave"
                            onclick={sender.click(Navigation::Visit(state.session.scene_with_input().standalone().into()))}
                        />
                    }
                </div>
                <div class="prose">
                    <ProseView body={sheet.intro.clone()} opened={state.player.opened.clone()} sender={sender.only()} />
                </div>
                if let Some(link) = hand_in_link(scene) {
                    <p aria-live="polite">
                        if let Some(Err(cause)) = marks {
                            { format!("It could not be marked here: {cause}.") }
                        } else {
                            { row.map_or("Marking…".into(), total) }
                        }
                    </p>
                    { handed_in(&link, scene) }
                    <div class="tools">{ remove_button(homework, store, sender) }</div>
                }
                <ol
                    class="questions"
                >
                    { sheet.questions.iter().enumerate().map(item).collect::<Html>() }
                </ol>
                if homework.student.is_none() {
                    if state.session.has_removed_work_on(&homework.sheet.identity()) {
                        <div class="problem choice"><p role="alert">{ REMOVED }</p></div>
                    }
                    { before_starting(homework, sheet, store, scene.embed.is_on, sender) }
                } else if !homework.is_handed_in {
                    { handing_in(homework, sheet, sender) }
                    { storage_note(store, "your answers") }
                    <div class="tools">
                        { save_button("Save my answers as a file", scene) }
                        { remove_button(homework, store, sender) }
                    </div>
                }
            </div>
        </div>
    }
}

fn question(index: usize, posed: &Posed, homework: &Homework, row: Option<&MarkRow>, sender: &Sender) -> Html {
    let (label, mark) = (format!("{}. {}", index + 1, posed.title), row.and_then(|row| row.marks.get(index)));
    let (status, is_good) = match mark {
        Some(mark) => (format!("{} of {}", number(mark.score), points(posed.points)), mark.score == posed.points),
        // The points of an exercise may depend on its seed, which is not known before the name.
        None if !homework.may_open_questions() && homework.sheet.exercise().is_some() => (String::new(), false),
        None if !homework.may_open_questions() || homework.is_handed_in => (points(posed.points), false),
        None => progress(homework, index + 1, posed),
    };
    html! {
        <li>
            if homework.may_open_questions() {
                <Button class="link" {label} onclick={sender.click(HomeworkAction::Turn(Some(index + 1)))} />
            } else {
                <span>{ label }</span>
            }
            <span class={if is_good && mark.is_some() { "holds" } else { "muted" }}>{ status }</span>
            { mark.filter(|_| !is_good).map(|mark| note(&mark.remark)) }
        </li>
    }
}

fn before_starting(homework: &Homework, sheet: &PosedSheet, store: &Store, is_embedded: bool, sender: &Sender) -> Html {
    html! {
        <>
            if let Some(name) = last_student(&homework.sheet.identity(), store).filter(|_| homework.answers.is_empty()) {
                <div class="signature">
                    <Button
                        class="primary"
                        label={format!("Go on with the work of {name}")}
                        onclick={sender.click(HomeworkAction::Name(name.into()))}
                    />
                </div>
            }
            if !homework.answers.is_empty() {
                <p>{ "Give your name, and then you can hand in." }</p>
            }
            <NameField homework={homework.clone()} sender={sender.clone()} />
            if sheet.goes_by_name { { note("Your name decides which numbers you get, so it cannot be changed later.") } }
            if store.is_working() {
                { note("This browser saves your answers as you work. Start under the same name to get them back.") }
            } else {
                { storage_note(store, "your answers") }
            }
            if !is_embedded { { edit_button(homework, sender) } }
        </>
    }
}

pub fn edit_button(homework: &Homework, sender: &Sender) -> Html {
    let Some(Ok(sheet)) = homework.sheet.markdown().map(|markdown| sheet_file::read(markdown)) else {
        return Html::default();
    };
    let onclick = sender.click(SheetAction::Open(Rc::new(sheet)));
    html! { <Button class="quiet aside" label="For lecturers: edit this sheet" {onclick} /> }
}

fn handing_in(homework: &Homework, sheet: &PosedSheet, sender: &Sender) -> Html {
    let left = (1..).zip(&sheet.questions).filter(|(number, posed)| !progress(homework, *number, posed).1).count();
    let (class, label) = if left == 0 { ("primary", "Hand in") } else { ("", "Hand in unfinished") };
    let unfinished = if left == 0 { String::new() } else { format!("You have {} left. ", count(left, "question")) };
    html! {
        <>
            if !sheet.goes_by_name { <NameField homework={homework.clone()} sender={sender.clone()} /> }
            <div class="signature"><Button {class} {label} onclick={sender.single_click(HomeworkAction::HandIn)} /></div>
            { note(&format!("{unfinished}You can hand in once, as {}.", homework.student.as_deref().unwrap_or_default())) }
        </>
    }
}

fn total(row: &MarkRow) -> Html {
    let name = row.name.as_deref().unwrap_or_default();
    row.score.map_or_else(
        || row.remark.as_str().into(),
        |score| {
            html! {
                <strong>{ format!("{name}: {} of {}.", number(score), points(row.out_of.unwrap_or_default())) }</strong>
            }
        },
    )
}

fn handed_in(link: &str, scene: &Scene) -> Html {
    let address = browser::address_with(link);
    let is_long = address.len() > browser::LONGEST_SAFE_LINK;
    html! {
        <>
            { warning("Nothing has been sent yet. Give your lecturer this link, or the file.") }
            <Copyable name="Hand-in link" text={address} />
            <div class="tools">
                { save_button("Save as a file", scene) }
                if is_long { { note("Chat and mail may cut a link this long, so the file is safer.") } }
            </div>
            { saving_warning() }
        </>
    }
}

fn save_button(label: &'static str, scene: &Scene) -> Html {
    let scene = scene.clone();
    let save = move |_| {
        let file = homework_file(&scene, &browser::site());
        scripts::save_file(&file.name, &file.text);
    };
    html! { <Button {label} onclick={save} /> }
}

/// The button is offered only if this browser holds the work, which it does not for a hand-in that a lecturer has opened.
fn remove_button(homework: &Homework, store: &Store, sender: &Sender) -> Html {
    let Some(student) = Student::of(homework).filter(|student| store.get(Key::Name(*student)).is_some()) else {
        return Html::default();
    };
    let question = "Your name and your answers will be removed from this browser. Only a link or a file that you have \
                    kept can bring them back.";
    html! {
        <RemoveButton
            label="Remove my work from this computer"
            {question}
            onconfirm={sender.click(StoreAction::RemoveWork(student))}
        />
    }
}

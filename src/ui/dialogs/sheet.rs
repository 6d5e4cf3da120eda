//! Writing a homework sheet, and giving it out.

use super::CAVEAT;
use super::question::QuestionCard;
use super::sheet_menu::sheet_menu;
use crate::page::action::{Dialog, DialogAction, Job, JobAction, Navigation, SheetAction, SheetField};
use crate::page::session::UndoOrRedo;
use crate::page::state::State;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::stored_work::{ConflictChoice, StorageFailure, storage_note};
use crate::ui::widgets::{Button, Copyable, ProgressBar, RemoveButton, TextField, note, saving_warning, warning};
use crate::ui::{browser, scripts};
use faultline_scene::{Task, link};
use faultline_service::classroom::sheet::vetting::{Flaw, Vetting};
use faultline_service::classroom::sheet::{Question, Sheet, Version};
use std::rc::Rc;
use yew::prelude::*;

const HELP: &str = "Set up a scene in any lab, with your own input or code, and press “Add the open scene” to make a \
                    question of it. If you have no time for that, a quick exercise makes its own question.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn SheetDialog(Props { state, sender }: &Props) -> Html {
    let (own, sheet) = (&state.session.sheet, &state.session.sheet.sheet);
    let store = &state.session.store;
    let vettings = vettings(state);
    let typing = |field| sender.input(move |text| Some(SheetAction::Type(field, text)));
    let scene = state.scene_for_a_question();
    use_effect_with(sheet.questions.len(), |_| browser::reveal(".question-card:last-of-type"));
    html! {
        <>
            { sheet_menu(state, sender) }
            if let Some(conflict) = own.conflict(store) {
                <ConflictChoice class="problem" {conflict} sender={sender.clone()} />
            }
            <TextField
                class="sheet-title"
                name="Title of the sheet"
                placeholder="Title of the sheet"
                value={sheet.title.clone()}
                oninput={typing(SheetField::Title)}
            />
            <textarea
                aria-label="Introduction"
                placeholder="An introduction (optional)"
                rows="2"
                value={sheet.intro.clone()}
                oninput={typing(SheetField::Intro)}
            />
            for (index, (question, vetting)) in sheet.questions.iter().zip(&vettings).enumerate() {
                <QuestionCard
                    {index}
                    question={question.clone()}
                    vetting={vetting.clone()}
                    scene={scene.clone()}
                    sender={sender.clone()}
                />
            }
            if sheet.questions.is_empty() { { note(HELP) } }
            <div class="tools">
                if let Some(scene) = scene.filter(|_| !own.is_full()) {
                    <Button label="Add the open scene" onclick={sender.click(Job::Draft(scene, None))} />
                }
                if !own.is_full() {
                    <Button
                        label="Add multiple choice"
                        onclick={sender.click(SheetAction::Add(multiple_choice().into(), None))}
                    />
                }
                if state.document().is_some() {
                    <Button
                        class="link"
                        label="Set a quick exercise"
                        onclick={sender.click(DialogAction::Open(Dialog::Exercise))}
                    />
                }
                for (label, direction) in [("Undo", UndoOrRedo::Undo), ("Redo", UndoOrRedo::Redo)] {
                    if own.offers(direction) { <Button {label} onclick={sender.click(SheetAction::Travel(direction))} /> }
                }
                if **sheet != Sheet::default() {
                    <Button
                        class="link"
                        label="Start a new sheet"
                        onclick={sender.click(SheetAction::Open(Rc::default()))}
                    />
                }
                if own.key().is_some_and(|key| store.get(key).is_some()) {
                    <RemoveButton
                        class="link"
                        label="Remove this sheet"
                        onconfirm={sender.click(SheetAction::Delete)}
                        question={format!("“{}” will be removed from this browser. Links and files that you have given out will still work.", sheet.shown_title())}
                    />
                }
                if let Some(doing) = state.jobs.doing() {
                    <ProgressBar class="awaited" {doing} oncancel={sender.click(JobAction::Cancel)} />
                }
            </div>
            <StorageFailure class="problem" state={state.clone()} />
            if !sheet.questions.is_empty() {
                { giving_out(state, vettings.iter().any(|vetting| matches!(vetting.flaw, Some(Flaw::Problem(_)))), sender) }
            }
        </>
    }
}

fn multiple_choice() -> Question {
    let mut question = Question::new(Task::Choice, Version::default());
    question.set_task(Task::Choice);
    question
}

/// While a change is being vetted, a question keeps what was said of its scene before, so that its card holds still.
fn vettings(state: &State) -> Vec<Vetting> {
    let (own, answers) = (&state.session.sheet, &state.jobs.answers);
    if let Some(Ok(vettings)) = answers.vetting(&own.vetting()) {
        return vettings.clone();
    }
    let (vetted, vettings) = answers.latest_vetting().unwrap_or_default();
    let link = |question: &Question| question.versions.first().map(|version| version.link.clone());
    let earlier = |(index, question): (usize, &Question)| {
        let vetting = vettings.get(index).filter(|_| vetted.get(index).map(link) == Some(link(question)));
        Vetting { flaw: None, ..vetting.cloned().unwrap_or_default() }
    };
    own.sheet.questions.iter().enumerate().map(earlier).collect()
}

fn giving_out(state: &State, has_problem: bool, sender: &Sender) -> Html {
    let (markdown, for_a_class) = (state.session.sheet.markdown(), state.session.sheet.for_a_class());
    let address = browser::address_with(&link::write(&for_a_class));
    let is_long = address.len() > browser::LONGEST_SAFE_LINK;
    html! {
        <>
            <h3>{ "For your class" }</h3>
            if has_problem {
                { warning("The link appears once every question can be set.") }
            } else {
                <Copyable name="Link of the sheet" text={address} />
            }
            <div
                class="tools"
            >
                <Button
                    class="primary"
                    label="Try it as a student"
                    is_off={has_problem}
                    onclick={sender.click(Navigation::Visit(for_a_class.into()))}
                />
                <Button label="Save as Markdown" onclick={move |_| scripts::save_file("homework.md", &markdown)} />
            </div>
            { saving_warning() }
            if is_long {
                { warning("Chat and mail may cut a link past 2,000 characters, so put this one on a course page, or send the file.") }
            }
            { storage_note(&state.session.store, "your sheets") }
            { note(&format!("Keep the link or the file, since hand-ins are marked against it. {CAVEAT}")) }
        </>
    }
}

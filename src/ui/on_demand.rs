//! Views that a first look at a lab does not need, and whose code is therefore fetched when it is.
//!
//! The site's build moves all that only a function marked `wasm_split` leads to into a file of that name. So these
//! views must be named nowhere but here, or they would be part of every visit's download again.

use super::code_tab::CodeTab;
use super::dialogs::ModalDialog;
use super::files::Opener;
use super::guide::{FormStage, GuideColumn, QuestionButtons};
use super::input_tab::ScriptEditor;
use super::input_tab::parts::{self, InputPart};
use super::lesson::LessonPart;
use super::player::RoundButtons;
use super::program::{self, ProgramPart};
use super::sender::Sender;
use super::shared::Shared;
use super::tests_tab::TestsTab;
use super::widgets::{Button, nothing};
use crate::page::action::Tab;
use crate::page::layout::Layout;
use crate::page::state::State;
use faultline_scene::LabId;
use gloo::timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use yew::prelude::*;

/// A view that is not wanted yet is fetched after this long, so that it is there when its button is pressed.
const FETCH_AHEAD_MS: u32 = 1_500;

type Render = fn(&Props) -> Html;
type FetchedView = Result<Render, SplitLoaderError>;

#[derive(Clone, Copy, PartialEq)]
pub enum DeferredView {
    Dialogs,
    /// The column beside the stage, and the buttons under it, for homework and for writing a lesson.
    GuideColumn,
    GuideButtons,
    Lesson(LessonPart),
    /// The stage of a question that is answered by typing or choosing.
    AnswerForm,
    /// The contents of the Code tab or of the Tests tab, whichever is open.
    OtherTabs,
    Program(ProgramPart),
    /// The editor of a script, with its settings.
    Script,
    /// A part of this lab's Input tab.
    Input(InputPart, LabId),
    /// The buttons of a question that is done by hand.
    RoundButtons,
}

impl DeferredView {
    async fn fetch(self) -> FetchedView {
        match self {
            Self::Dialogs => dialogs().await,
            Self::GuideColumn => guide_column().await,
            Self::GuideButtons => guide_buttons().await,
            Self::Lesson(_) => lesson().await,
            Self::AnswerForm => answer_form().await,
            Self::OtherTabs => other_tabs().await,
            Self::Program(_) => program().await,
            Self::Script => script().await,
            Self::Input(_, lab) if lab.id() == "tenuring" => input_of_the_collector().await,
            Self::Input(_, lab) if lab.id() == "regions" => input_of_the_borrow_checker().await,
            Self::Input(..) => input_of_another_lab().await,
            Self::RoundButtons => round_buttons().await,
        }
    }
}

#[wasm_split(dialogs, fallible)]
fn dialogs() -> FetchedView {
    Ok(|Props { state, sender, .. }| html! { <ModalDialog state={state.clone()} sender={sender.clone()} /> })
}

#[wasm_split(guide, fallible)]
fn guide_column() -> FetchedView {
    Ok(|props| {
        let (state, sender) = (props.state.clone(), props.sender.clone());
        let Some(document) = state.session.shared_document().map(Shared) else { return nothing() };
        let Some(kind) = Layout::of(&state, &document).guide else { return nothing() };
        html! { <GuideColumn {kind} {state} {document} {sender} /> }
    })
}

#[wasm_split(guide, fallible)]
fn guide_buttons() -> FetchedView {
    Ok(|props| {
        let (state, sender) = (props.state.clone(), props.sender.clone());
        let Some(document) = state.session.shared_document().map(Shared) else { return nothing() };
        html! { <QuestionButtons {state} {document} {sender} /> }
    })
}

#[wasm_split(lesson, fallible)]
fn lesson() -> FetchedView {
    Ok(|Props { view, state, sender, .. }| match *view {
        DeferredView::Lesson(part) => super::lesson::render(part, state.clone(), sender.clone()),
        _ => nothing(),
    })
}

/// Homework always needs the worker and a lesson does not, so this shares a file with the worker's messages.
#[wasm_split(messages, fallible)]
fn answer_form() -> FetchedView {
    Ok(|Props { state, sender, .. }| match state.session.shared_document().map(Shared) {
        Some(document) => html! { <FormStage state={state.clone()} {document} sender={sender.clone()} /> },
        None => nothing(),
    })
}

#[wasm_split(tabs, fallible)]
fn other_tabs() -> FetchedView {
    Ok(|props| {
        let (state, sender) = (props.state.clone(), props.sender.clone());
        let Some(document) = state.session.shared_document().map(Shared) else { return nothing() };
        let answers = state.jobs.answers.clone();
        let shows_result_early = state.display.shows_result_early;
        match Layout::of(&state, &document).tab {
            Tab::Input => nothing(),
            Tab::Code => html! { <CodeTab {document} {answers} {sender} /> },
            Tab::Tests => html! { <TestsTab {document} {answers} {shows_result_early} {sender} /> },
        }
    })
}

/// This shares a file with the one lab that has programs, so it has arrived by the time that it is asked for.
#[wasm_split(regions, fallible)]
fn program() -> FetchedView {
    Ok(|Props { view, state, sender, opener, .. }| match *view {
        DeferredView::Program(part) => program::render(part, state.clone(), sender.clone(), opener.clone()),
        _ => nothing(),
    })
}

/// This shares a file with the one lab that has scripts.
#[wasm_split(tenuring, fallible)]
fn script() -> FetchedView {
    Ok(|Props { state, sender, opener, .. }| match state.session.shared_document().map(Shared) {
        Some(document) => html! { <ScriptEditor {document} sender={sender.only()} opener={opener.clone()} /> },
        None => nothing(),
    })
}

fn input_part(Props { view, state, sender, opener, .. }: &Props) -> Html {
    match (*view, state.session.shared_document()) {
        (DeferredView::Input(part, _), Some(document)) => parts::render(part, &Shared(document), sender, opener),
        _ => nothing(),
    }
}

/// Two labs often open on a table, so it comes with each of them. For any other it comes with the other tabs.
#[wasm_split(tenuring, fallible)]
fn input_of_the_collector() -> FetchedView {
    Ok(input_part)
}

#[wasm_split(regions, fallible)]
fn input_of_the_borrow_checker() -> FetchedView {
    Ok(input_part)
}

#[wasm_split(tabs, fallible)]
fn input_of_another_lab() -> FetchedView {
    Ok(input_part)
}

/// This is only for homework too.
#[wasm_split(messages, fallible)]
fn round_buttons() -> FetchedView {
    Ok(|Props { state, sender, .. }| match state.frame().cloned().map(Shared) {
        Some(frame) => html! { <RoundButtons {frame} sender={sender.clone()} /> },
        None => nothing(),
    })
}

pub fn program_part(part: ProgramPart, state: &Shared<State>, sender: &Sender, opener: &Opener) -> Html {
    html! {
        <OnDemand
            view={DeferredView::Program(part)}
            state={state.clone()}
            sender={sender.clone()}
            opener={opener.clone()}
        />
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: DeferredView,
    /// Whether the view has something to show now. Only then is it fetched at once, and a failure reported.
    #[prop_or(true)]
    pub is_wanted: bool,
    pub state: Shared<State>,
    pub sender: Sender,
    #[prop_or_default]
    pub opener: Opener,
}

#[component]
pub fn OnDemand(props @ Props { view, is_wanted, .. }: &Props) -> Html {
    // Yew may reuse this component for another view, so what has been fetched is kept with the view that it is for.
    let latest = use_state(|| None::<(DeferredView, FetchedView)>);
    let fetched = latest.as_ref().filter(|(own, _)| own == view).map(|(_, fetched)| fetched);
    let fetch = {
        let (view, latest) = (*view, latest.clone());
        move || spawn_local(async move { latest.set(Some((view, view.fetch().await))) })
    };
    let has_arrived = matches!(fetched, Some(Ok(_)));
    let fetch_when_due = fetch.clone();
    use_effect_with((*view, *is_wanted, has_arrived), move |&(_, is_wanted, has_arrived)| {
        let mut timer = None;
        if is_wanted && !has_arrived {
            fetch_when_due();
        } else if !has_arrived {
            timer = Some(Timeout::new(FETCH_AHEAD_MS, fetch_when_due));
        }
        move || drop(timer)
    });

    match fetched {
        Some(Ok(render)) => render(props),
        Some(Err(_)) if *is_wanted => not_fetched(*view, Callback::from(move |_| fetch.clone()())),
        _ => nothing(),
    }
}

fn not_fetched(view: DeferredView, try_again: Callback<MouseEvent>) -> Html {
    let notice = html! {
        <div class="notice">
            <p role="alert">{ "A part of the page could not be fetched. Check your connection." }</p>
            <Button label="Try again" onclick={try_again} />
        </div>
    };
    match view {
        DeferredView::AnswerForm => html! { <div class="stage">{ notice }</div> },
        DeferredView::GuideColumn | DeferredView::Lesson(LessonPart::Column) => {
            html! { <div class="guide">{ notice }</div> }
        }
        DeferredView::Lesson(LessonPart::Scrubber) => nothing(),
        DeferredView::GuideButtons | DeferredView::Lesson(LessonPart::Buttons) => {
            html! { <div class="lesson-buttons">{ notice }</div> }
        }
        _ => notice,
    }
}

//! A lab's page: the stage, with a guide on its left in a lesson or an exercise, and the side panel on its right.

use super::browser;
use super::files::Opener;
use super::lesson::LessonPart;
use super::on_demand::{DeferredView, OnDemand, program_part};
use super::program::ProgramPart;
use super::sender::Sender;
use super::shared::Shared;
use super::side_panel::SidePanel;
use super::stage::StageView;
use crate::page::action::Tab;
use crate::page::homework::{AnswerVerdict, verdict};
use crate::page::layout::{Guide, Layout};
use crate::page::session::Document;
use crate::page::state::State;
use faultline_scene::Task;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub document: Shared<Document>,
    pub sender: Sender,
    pub opener: Opener,
}

#[component]
pub fn LabPage(Props { state, document, sender, opener }: &Props) -> Html {
    let layout = Layout::of(state, document);
    // A button that leads to another kind of picture goes away with the old one, so the new one takes the focus.
    let shows_a_chart = state.file().is_some_and(|file| file.shows_chart);
    let kind_of_picture = (layout.perspective, shows_a_chart, document.scene().schema()[0].key);
    let has_been_drawn = use_mut_ref(|| false);
    let is_a_lab = layout.guide.is_none();
    use_effect_with(kind_of_picture, move |_| {
        if has_been_drawn.replace(true) && is_a_lab {
            browser::catch_lost_focus(&[".canvas > svg", ".view-choice [aria-pressed=true]"]);
        }
    });
    let fetched = |view| html! { <OnDemand {view} state={state.clone()} sender={sender.clone()} /> };
    let (guide, buttons) = match layout.guide {
        Some(Guide::Lesson) => {
            (Some(DeferredView::Lesson(LessonPart::Column)), Some(DeferredView::Lesson(LessonPart::Buttons)))
        }
        Some(Guide::Homework) => (Some(DeferredView::GuideColumn), Some(DeferredView::GuideButtons)),
        Some(Guide::Writing) => (Some(DeferredView::GuideColumn), None),
        None => (None, None),
    };
    let guide = guide.map(fetched);
    if document.scene().awaits_input() {
        return html! { <main class="waiting">{ guide }</main> };
    }
    html! {
        <main class={classes_of(&layout, state, document)}>
            { guide }
            if layout.has_a_form {
                { fetched(DeferredView::AnswerForm) }
            } else {
                <StageView
                    layout={layout.clone()}
                    state={state.clone()}
                    document={document.clone()}
                    sender={sender.clone()}
                    opener={opener.clone()}
                />
            }
            if layout.has_verdict_panel {
                { program_part(ProgramPart::Verdict, state, sender, opener) }
            }
            { buttons.map(fetched) }
            if !layout.tabs.is_empty() {
                <SidePanel
                    {layout}
                    state={state.clone()}
                    document={document.clone()}
                    sender={sender.clone()}
                    opener={opener.clone()}
                />
            }
        </main>
    }
}

/// `styles/lab.css` arranges the parts by these.
fn classes_of(layout: &Layout, state: &State, document: &Document) -> String {
    let classes = [
        ("lab", true),
        ("guided", layout.guide.is_some()),
        ("lesson", layout.guide == Some(Guide::Lesson)),
        ("homework", layout.guide == Some(Guide::Homework)),
        ("by-hand", document.scene().open_task().is_some_and(Task::is_by_hand)),
        ("with-form", layout.has_a_form),
        ("judged", matches!(verdict(document.scene(), &state.jobs.answers), Some(AnswerVerdict::Checked(_)))),
        ("with-panel", layout.is_panel_open),
        ("with-editor", layout.tab == Tab::Code && document.scene().code.python().is_some()),
        ("with-views", layout.offers_perspectives),
        ("with-board", layout.board.is_some()),
        ("borrows", document.scene().shows_borrows()),
        ("running", document.scene().execution().is_some()),
        ("compared", document.scene().compare.is_some()),
        ("present", state.display.is_presenting),
        ("stale", document.current_frame().is_none() && !document.runs.is_preview),
    ];
    classes.into_iter().filter_map(|(class, applies)| applies.then_some(class)).collect::<Vec<_>>().join(" ")
}

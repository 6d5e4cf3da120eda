use super::caption::{CodeLines, Sentence};
use super::code_choice::CodeChoice;
use super::watch::WatchLine;
use crate::page::action::Tab;
use crate::page::caption::Caption;
use crate::page::layout::{Guide, Layout};
use crate::page::requests::qr_request;
use crate::page::state::State;
use crate::ui::area::AreaProps;
use crate::ui::browser;
use crate::ui::lesson::LessonPart;
use crate::ui::on_demand::{DeferredView, OnDemand, program_part};
use crate::ui::picture::{Picture, views_in_the_menu};
use crate::ui::player::PlayerBar;
use crate::ui::present::PresenterCorner;
use crate::ui::program::ProgramPart;
use crate::ui::shared::Shared;
use crate::ui::widgets::problem_box;
use faultline_scene::Task;
use faultline_scene::link;
use yew::prelude::*;

#[component]
pub fn StageView(AreaProps { layout, state, document, sender, opener }: &AreaProps) -> Html {
    let (scene, frame) = (document.scene(), document.runs.frame.clone().map(Shared));
    let is_lesson = layout.guide == Some(Guide::Lesson);
    let shows_step = state.log_chart().is_none();
    let [title, subline] = state.headline();
    let is_by_hand = scene.open_task().is_some_and(Task::is_by_hand);
    let has_steps = !is_by_hand && !scene.shows_borrows();
    let problem = layout.unseen_problem(document).map(|(problem, tab)| problem_box(problem, tab, sender));
    html! {
        <div class="stage">
            <div class="stage-head">
                if layout.has_headline || layout.guide.is_none() {
                    <h1 class={if layout.has_headline { "question" } else { "unseen" }}>{ title }</h1>
                }
                if layout.offers_perspectives {
                    { program_part(ProgramPart::Head, state, sender, opener) }
                }
                if layout.offers_code_choice { <CodeChoice document={document.clone()} sender={sender.only()} /> }
                if layout.offers_code_choice && !is_lesson {
                    <WatchLine {subline} document={document.clone()} sender={sender.only()} />
                }
            </div>
            if layout.board.is_none() { { problem.clone() } }
            <div class="workbench">
                if layout.board.is_some() { { program_part(ProgramPart::Board, state, sender, opener) } }
                if layout.board.is_none_or(|board| !board.has_margin) {
                    <Picture
                        layout={layout.clone()}
                        state={state.clone()}
                        document={document.clone()}
                        sender={sender.clone()}
                    />
                }
            </div>
            // Above an editor, an error that comes and goes would move the line that is being typed.
            if layout.board.is_some() { { problem } }
            <div class="stage-foot">
                // In a lesson, the column of text is the only narrator.
                if !layout.has_verdict_panel && !is_lesson {
                    <div class="caption">
                        <Sentence caption={Caption::of(state)} />
                        if has_steps {
                            <CodeLines
                                frame={frame.clone().filter(|_| shows_step)}
                                shows_compared={state.display.shows_compared}
                            />
                        }
                    </div>
                }
                if is_lesson {
                    <OnDemand
                        view={DeferredView::Lesson(LessonPart::Scrubber)}
                        state={state.clone()}
                        sender={sender.clone()}
                    />
                } else if has_steps {
                    <PlayerBar
                        {frame}
                        player={state.player.clone()}
                        views={views_in_the_menu(layout, state, sender)}
                        sender={sender.only()}
                    />
                } else if is_by_hand {
                    <OnDemand view={DeferredView::RoundButtons} state={state.clone()} sender={sender.clone()} />
                }
                if state.display.is_presenting {
                    <PresenterCorner code={qr_code(state)} closed_tab={closed_tab(layout)} sender={sender.only()} />
                }
                if scene.embed.is_on {
                    <a class="way-out" href={own_address(state)} target="_blank" rel="noopener">
                        { "Open in Faultline" }
                    </a>
                }
            </div>
        </div>
    }
}

fn qr_code(state: &State) -> Option<Option<faultline_service::classroom::qr::QrPath>> {
    Some(state.jobs.answers.qr_code(&qr_request(state, &browser::site())?)?.ok().cloned())
}

/// In a lecture, the code is what is most often wanted beside the picture.
fn closed_tab(layout: &Layout) -> Option<Tab> {
    let wanted = if layout.tabs.contains(&Tab::Code) { Some(Tab::Code) } else { layout.tabs.first().copied() };
    wanted.filter(|_| !layout.is_panel_open)
}

fn own_address(state: &State) -> Option<String> {
    Some(browser::address_with(&link::write(&state.session.shared_scene()?.without_embed())))
}

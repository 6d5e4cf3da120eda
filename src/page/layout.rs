//! Which parts of a lab are on the page. Things appear when they matter, and a lesson shows only what it lists.

use super::action::Tab;
use super::session::Document;
use super::state::State;
use faultline_base::Error;
use faultline_core::run::Check;
use faultline_scene::{Activity, Perspective, Task};
use faultline_service::classroom::lesson::LessonPage;
use faultline_service::classroom::lesson_controls::LessonControl;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// What the column beside the stage holds.
    pub guide: Option<Guide>,
    /// Whether a question's form stands in place of the stage.
    pub has_a_form: bool,
    pub has_headline: bool,
    pub offers_code_choice: bool,
    /// The view of the input, if that is a program.
    pub perspective: Option<Perspective>,
    /// Whether the switch between those views is there.
    pub offers_perspectives: bool,
    /// This is set if the program's editor is on the stage.
    pub board: Option<Board>,
    /// Whether the program's errors and fixes stand where the side panel would.
    pub has_verdict_panel: bool,
    /// The step at which the code parts from the other code, unless that would give an answer away.
    pub first_difference: Option<usize>,
    /// Whether the picture has its switches for other views.
    pub offers_views: bool,
    /// Whether those switches are in the player's menu. Once a view has been chosen, they stand under the picture.
    pub has_views_in_a_menu: bool,
    pub offers_editing: bool,
    /// The tabs of the side panel. Without any, there is no side panel.
    pub tabs: Vec<Tab>,
    pub tab: Tab,
    /// Whether the contents of that tab are in view.
    pub is_panel_open: bool,
    pub broken_tabs: Vec<Tab>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    /// Whether the picture stands in the margin of the lines. That of a run stands apart.
    pub has_margin: bool,
    pub is_editable: bool,
    /// Whether the examples, the edition and Undo are under the editor. Otherwise they are in the Input tab, if anywhere.
    pub has_tools: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guide {
    Lesson,
    Writing,
    Homework,
}

impl Layout {
    pub fn of(state: &State, document: &Document) -> Self {
        let (scene, display, frame) = (document.scene(), &state.display, document.runs.frame.as_deref());
        let guide = match scene.activity {
            _ if state.session.writing().is_some() => Some(Guide::Writing),
            Activity::Lesson { .. } => Some(Guide::Lesson),
            Activity::Homework(_) => Some(Guide::Homework),
            Activity::Exploring | Activity::Writing { .. } => None,
        };
        let lesson = state.jobs.answers.lesson(scene).and_then(Result::ok);
        let page: Option<&LessonPage> = lesson.map(|lesson| &lesson.pages[lesson.index_of(scene)]);
        let is_lesson = guide == Some(Guide::Lesson);
        let allows = |control| !is_lesson || page.is_some_and(|page| page.controls.contains(&control));
        let (task, is_bare) = (scene.open_task(), scene.embed.is_on && guide.is_none());

        let has_a_form = task.is_some_and(Task::has_a_form);
        let perspective = scene.perspective();
        let is_free = matches!(guide, None | Some(Guide::Writing)) && !is_bare;
        let shows_the_algorithm = perspective.is_none_or(|view| view == Perspective::Solving);

        let is_offered = |tab: &Tab| match task {
            _ if is_bare => false,
            // The other tabs are about the borrow checker.
            _ if !shows_the_algorithm && *tab != Tab::Input => false,
            Some(task) if task.is_by_hand() || task.has_a_form() => false,
            Some(Task::Tune | Task::Compile) => *tab == Tab::Input,
            Some(Task::Predict) => *tab != Tab::Tests && !scene.embed.is_on,
            _ => allows(match tab {
                Tab::Input => LessonControl::InputTab,
                Tab::Code => LessonControl::CodeTab,
                Tab::Tests => LessonControl::TestsTab,
            }),
        };
        let mut tabs: Vec<Tab> = Tab::ALL.into_iter().filter(is_offered).collect();
        let can_type = tabs.contains(&Tab::Input) && task != Some(Task::Predict);
        if perspective.is_some() && (tabs == [Tab::Input] || !can_type) {
            // The program itself is on the stage, so its tools alone are not worth a panel.
            tabs.retain(|tab| *tab != Tab::Input);
        }
        let has_margin = perspective != Some(Perspective::Running);
        // Where there is no editor, the picture of a run shows the program by itself.
        let has_board = perspective.is_some()
            && !has_a_form
            && !task.is_some_and(Task::is_by_hand)
            && (has_margin || (can_type && !display.is_compact));
        let has_tools = can_type && tabs.is_empty() && !display.is_presenting && !is_lesson;
        // A file's several programs are chosen from in the Input tab.
        let has_parts = document.work.file_on_show().is_some_and(|file| file.reading.scenes.len() > 1);
        let is_about_code = task == Some(Task::Repair) || (scene.code.python().is_some() && !has_parts);
        let wanted = display.tab.or(is_about_code.then_some(Tab::Code));
        let tab = wanted.filter(|tab| tabs.contains(tab)).or(tabs.first().copied()).unwrap_or(Tab::Input);
        let starts_closed = display.is_compact || display.is_presenting;

        let shows_difference = task.is_none() && allows(LessonControl::FirstDifference);
        let first_difference = frame
            .filter(|frame| shows_difference && !frame.conceals)
            .and_then(|frame| frame.summary.first_difference.filter(|step| (frame.first..=frame.last).contains(step)));
        let is_editable = !is_bare && !display.is_presenting && task.is_none_or(Task::frees_the_input);
        Self {
            guide,
            has_a_form,
            has_headline: !scene.embed.is_on && matches!(guide, None | Some(Guide::Writing)),
            offers_code_choice: task.is_none()
                && !is_bare
                && allows(LessonControl::CodeChoice)
                && (shows_the_algorithm || (is_lesson && has_margin)),
            perspective,
            offers_perspectives: is_free && perspective.is_some() && !scene.is_predicting() && !scene.has_python(),
            board: has_board.then_some(Board { has_margin, is_editable: can_type, has_tools }),
            has_verdict_panel: is_free && perspective == Some(Perspective::Borrows),
            first_difference,
            offers_views: allows(LessonControl::Views) && !has_a_form,
            has_views_in_a_menu: !is_lesson
                && scene.view.entries().is_empty()
                && !state.file().is_some_and(|file| file.shows_chart),
            offers_editing: allows(LessonControl::EditPicture) && is_editable,
            is_panel_open: !tabs.is_empty() && (display.is_panel_open || !starts_closed),
            broken_tabs: Tab::ALL.into_iter().filter(|tab| is_broken(document, *tab)).collect(),
            tabs,
            tab,
        }
    }

    /// Gives an error that the stage has to show because its own tab is out of sight, and that tab if it is offered.
    pub fn unseen_problem<'a>(&self, document: &'a Document) -> Option<(&'a Error, Option<Tab>)> {
        let home = if document.input_problem().is_some() { Tab::Input } else { Tab::Code };
        let is_in_the_program = home == Tab::Input && self.perspective.is_some();
        let is_unseen = is_in_the_program || !self.is_panel_open || self.tab != home;
        let problem = document.runs.problem.as_ref().filter(|_| is_unseen && !self.has_verdict_panel)?;
        Some((problem, (self.tabs.contains(&home) && !is_in_the_program).then_some(home)))
    }
}

fn is_broken(document: &Document, tab: Tab) -> bool {
    match tab {
        Tab::Input => document.input_problem().is_some() && document.open_source().is_none(),
        Tab::Code => document.runs.problem.is_some() && document.input_problem().is_none(),
        Tab::Tests => document.current_frame().is_some_and(|frame| {
            frame.checks.iter().any(Check::is_broken) || (frame.is_at_end() && frame.summary.outcome.halts())
        }),
    }
}

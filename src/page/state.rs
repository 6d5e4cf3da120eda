use super::action::{
    Action, Dialog, DialogAction, FileAction, JobAction, MarkingAction, Navigation, PlayerAction, SheetAction,
    StoreAction,
};
use super::dialogs::Dialogs;
use super::display::Display;
use super::effects::{Effect, TabKey};
use super::jobs::Jobs;
use super::layout::{Board, Layout};
use super::marking::Marking;
use super::player::Player;
use super::program::{running, views};
use super::session::{Document, OpenFile, Session};
use super::{files, homework, lessons, marking_storage, navigation};
use faultline_core::lab::Headline;
use faultline_core::picture::{Drawing, Viewport};
use faultline_scene::Scene;
use faultline_scene::stage::{Frame, FrameOptions};
use std::rc::Rc;

/// All that the page knows. Each part first reacts to every action, as the player does by stopping. Then one reducer
/// handles the action, and returns the actions that follow from it.
#[derive(Clone, Default)]
pub struct State {
    pub session: Session,
    pub player: Player,
    pub display: Display,
    pub dialogs: Dialogs,
    pub jobs: Jobs,
    pub marking: Marking,
    effects: Vec<Effect>,
}

impl State {
    pub fn new(session: Session, arrival: Navigation) -> Self {
        let mut state = Self { session, ..Self::default() };
        state.apply(arrival);
        state
    }

    /// Hands over the effects that the reducers have asked for since the last call.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        let mut effects = self.session.take_effects();
        effects.append(&mut self.effects);
        effects
    }

    /// Gives the open document. The home page has none.
    pub fn document(&self) -> Option<&Document> {
        self.session.document()
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.document().map(Document::scene)
    }

    /// Gives the open scene, if it has an input and is valid.
    pub fn scene_for_a_question(&self) -> Option<Scene> {
        let document = self.document().filter(|document| document.runs.problem.is_none())?;
        Some(document.scene()).filter(|scene| !scene.awaits_input()).map(Scene::standalone)
    }

    pub fn frame(&self) -> Option<&Rc<Frame>> {
        self.document()?.runs.frame.as_ref()
    }

    pub fn frame_options(&self) -> FrameOptions {
        FrameOptions {
            viewport: self.viewport(),
            skips_idle: self.player.skips_idle,
            picked: self.player.picked,
            explains_by_running: running::explains_by_running(self),
        }
    }

    fn viewport(&self) -> Viewport {
        match self.document().and_then(|document| Layout::of(self, document).board) {
            Some(Board { has_margin: true, .. }) => Viewport {
                is_beside_the_program: true,
                ..Viewport::sized(self.display.margin_width, Viewport::USUAL.height)
            },
            board => Viewport { is_beside_the_program: board.is_some(), ..self.display.viewport() },
        }
    }

    pub fn file(&self) -> Option<&OpenFile> {
        self.document()?.work.file_on_show()
    }

    /// Gives the chart of a whole log, while it stands in place of the picture.
    pub fn log_chart(&self) -> Option<Rc<Drawing>> {
        self.file()?.chart(&self.scene()?.code, self.display.viewport())
    }

    /// Gives the title of the stage, and the line under it.
    pub fn headline(&self) -> [String; 2] {
        let of_the_log = self.file().filter(|file| file.shows_chart).and_then(OpenFile::headline);
        let of_the_lab = || {
            let Headline { question, subline } = self.document()?.work.lab.headline(&self.scene()?.input);
            Some([question.into(), subline.into()])
        };
        of_the_log
            .as_deref()
            .cloned()
            .or_else(|| views::headline_of_a_run(self.document()?))
            .or_else(of_the_lab)
            .unwrap_or_default()
    }

    pub fn apply(&mut self, action: impl Into<Action>) {
        let action = action.into();
        if let Some(lab) = action.labs_needed().into_iter().find(|lab| self.session.downloads.lab(*lab).is_none()) {
            self.jobs.opening = Some((lab, Rc::new(action)));
            return;
        }
        self.player.react_to(&action);
        self.display.react_to(&action);
        self.dialogs.react_to(&action);
        self.jobs.react_to(&action);
        files::react_to(&mut self.session, &action);

        // After a download has failed, the awaited scene is not tried again until the user does something.
        let is_failure =
            matches!(action, Action::Job(JobAction::Fetched(_, None)) | Action::Dialog(DialogAction::Notify(_)));
        let stays_in_the_document = matches!(action, Action::Player(_) | Action::Display(_) | Action::Editing(_));
        let next = self.reduce(action);
        self.session.refresh(self.frame_options());
        for action in next {
            self.apply(action);
        }
        if !stays_in_the_document {
            match self.session.follow_store(&self.jobs.answers) {
                Some(turn) => self.apply(turn),
                None => self.session.refresh(self.frame_options()),
            }
        }
        if !is_failure {
            self.open_what_is_awaited();
        }
    }

    /// Opens the scene that a lesson or a question has been waiting for, once the worker has given it.
    fn open_what_is_awaited(&mut self) {
        let Some(waiting) = self.scene() else { return };
        let answers = &self.jobs.answers;
        if let Some(scene) = lessons::renewed_scene(waiting, answers) {
            return self.apply(Navigation::Open(scene.into()));
        }
        let Some(scene) =
            homework::awaited_scene(waiting, answers).or_else(|| lessons::awaited_scene(waiting, answers))
        else {
            return;
        };
        if self.session.downloads.lab(scene.lab).is_none() {
            // Any action will do to come back here once the lab has arrived.
            self.jobs.opening = Some((scene.lab, Rc::new(StoreAction::Changed.into())));
        } else {
            self.apply(Navigation::Turn(scene.into()));
        }
    }

    fn reduce(&mut self, action: Action) -> Vec<Action> {
        let answers = &self.jobs.answers;
        match action {
            Action::Navigation(action) => return navigation::reduce(&mut self.session, action),
            Action::Editing(action) => return self.session.reduce(action),
            Action::File(action) => return Vec::from_iter(files::reduce(&mut self.session, action)),
            Action::Player(PlayerAction::Choose(part)) if self.file().is_some_and(|file| file.shows_chart) => {
                return vec![FileAction::ShowPart(part).into()];
            }
            Action::Player(action) => {
                if let Some(document) = self.session.document() {
                    let is_presenting = self.display.is_presenting;
                    let clicked = lessons::click_through(&action, document, &self.player, answers, is_presenting);
                    let revealing = lessons::reveal_errors(&action, document.scene());
                    return clicked.unwrap_or_else(|| {
                        revealing.into_iter().chain(self.player.reduce(action, document)).collect()
                    });
                }
            }
            Action::Display(action) => self.display.reduce(action),
            Action::Dialog(action) => self.dialogs.reduce(action),
            Action::Job(action) => return self.jobs.reduce(action, &mut self.session),
            Action::Homework(action) => {
                if let Some(document) = self.session.shared_document() {
                    return Vec::from_iter(homework::reduce(action, document.scene(), answers, &mut self.session));
                }
            }
            Action::Lesson(action) => self.session.reduce_lesson(action),
            Action::Sheet(action) => {
                // Another sheet can be chosen in the dialog for marking too, which then stays open.
                let opens_the_dialog = !matches!(action, SheetAction::Switch(_));
                self.session.reduce_sheet(action);
                if opens_the_dialog {
                    return vec![DialogAction::Open(Dialog::Sheet).into()];
                }
            }
            Action::Store(action) => return Vec::from_iter(self.session.reduce_store(action, answers)),
            Action::Marking(action) => self.reduce_marking(action),
        }
        Vec::new()
    }

    fn reduce_marking(&mut self, action: MarkingAction) {
        let before = self.marking.clone();
        self.marking.reduce(action);
        let Marking { hand_ins, files, given_sheet, .. } = &self.marking;
        if *files != before.files {
            self.effects.push(Effect::KeepInTab(TabKey::HandInFiles, Some(marking_storage::write(files))));
        }
        if *hand_ins != before.hand_ins {
            self.effects.push(Effect::KeepInTab(TabKey::HandIns, Some(hand_ins.to_string())));
        }
        if *given_sheet != before.given_sheet {
            self.effects.push(Effect::KeepInTab(TabKey::SheetToMarkAgainst, given_sheet.as_deref().map(String::from)));
        }
    }
}

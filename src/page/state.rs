use super::action::{
    Action, Dialog, DialogAction, Editing, FileAction, JobAction, Navigation, PlayerAction, SheetAction, StoreAction,
};
use super::dialogs::Dialogs;
use super::display::Display;
use super::jobs::Jobs;
use super::keeping::Keeping;
use super::lessons::LeftPages;
use super::marking::Marking;
use super::own_sheet::OwnSheet;
use super::player::Player;
use super::workspace::{Document, OpenFile, Session, Workspace};
use super::{files, homework, lessons, navigation};
use crate::store::{Key, Places, Store};
use faultline_core::lab::Headline;
use faultline_core::picture::Drawing;
use faultline_scene::Scene;
use faultline_scene::examples::first_example;
use faultline_scene::stage::{Frame, FrameOptions};
use std::rc::Rc;

/// Each part first reacts to every action, as by stopping Play. Then one reducer handles the action, and returns
/// the actions that follow from it.
#[derive(Clone, Default)]
pub struct State {
    pub workspace: Workspace,
    pub player: Player,
    pub display: Display,
    pub dialogs: Dialogs,
    pub jobs: Jobs,
    pub own_sheet: OwnSheet,
    pub marking: Marking,
    pub keeping: Keeping,
    left_pages: LeftPages,
}

impl State {
    pub fn new(session: Session, arrival: Navigation) -> Self {
        let Session { unused_visit, labs, store, open_sheet, hand_ins, given_sheet, downloads } = session;
        let mut state = Self {
            workspace: Workspace::new(unused_visit, labs, downloads),
            own_sheet: OwnSheet::stored(open_sheet, &store),
            marking: Marking { hand_ins, given_sheet, ..Marking::default() },
            keeping: Keeping::new(store),
            ..Self::default()
        };
        state.apply(arrival);
        state
    }

    /// None on the home page.
    pub fn document(&self) -> Option<&Document> {
        self.workspace.document()
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.document().map(Document::scene)
    }

    /// The open scene, if it has an input and is valid.
    pub fn scene_for_a_question(&self) -> Option<Scene> {
        let document = self.document().filter(|document| document.runs.problem.is_none())?;
        Some(document.scene()).filter(|scene| !scene.awaits_input()).map(Scene::standalone)
    }

    pub fn frame(&self) -> Option<&Rc<Frame>> {
        self.document()?.runs.frame.as_ref()
    }

    pub fn frame_options(&self) -> FrameOptions {
        FrameOptions {
            viewport: self.display.viewport(),
            skips_idle: self.player.skips_idle,
            picked: self.player.picked,
        }
    }

    pub fn file(&self) -> Option<&OpenFile> {
        self.document()?.work.file_on_show()
    }

    /// The chart of a whole log, while it stands in place of the picture.
    pub fn log_chart(&self) -> Option<Rc<Drawing>> {
        self.file()?.chart(&self.scene()?.code, self.display.viewport())
    }

    /// The title of the stage, and the line under it.
    pub fn headline(&self) -> [String; 2] {
        let of_the_log = self.file().filter(|file| file.shows_chart).and_then(OpenFile::headline);
        let of_the_lab = || {
            let Headline { question, subline } = self.document()?.work.lab.headline(&self.scene()?.input);
            Some([question.into(), subline.into()])
        };
        of_the_log.as_deref().cloned().or_else(of_the_lab).unwrap_or_default()
    }

    /// Applies an action, and writes whatever it has edited to the browser's storage.
    pub fn apply_and_store(&mut self, action: Action, places: &Places) {
        self.apply(action);
        if self.keeping.store.write(places) {
            self.apply(StoreAction::Changed);
        }
    }

    /// Catches up with other tabs. `name` is that of the entry in the storage that has changed, if it is known.
    pub fn read_storage(&mut self, name: Option<&str>, places: &Places) {
        let store = &mut self.keeping.store;
        match name.map(|name| Store::key_named(name, places)) {
            None => store.read(places),
            Some(None) => return,
            Some(Some(key)) => {
                store.read_one(key, places);
                if let (Key::Name(student), None) = (key, store.get(key)) {
                    store.read(places);
                    self.apply(StoreAction::WorkRemoved(student));
                }
            }
        }
        self.apply(StoreAction::Changed);
    }

    pub fn apply(&mut self, action: impl Into<Action>) {
        let action = action.into();
        if let Some(lab) = action.labs_needed().into_iter().find(|lab| self.workspace.downloads.lab(*lab).is_none()) {
            self.jobs.opening = Some((lab, Rc::new(action)));
            return;
        }
        self.player.react_to(&action);
        self.display.react_to(&action);
        self.dialogs.react_to(&action);
        self.jobs.react_to(&action);
        files::react_to(&mut self.workspace, &action);

        let before = Keeping::before(&action, &self.workspace, &self.jobs.answers);
        let is_file = matches!(action, Action::File(_));
        // After a download has failed, the awaited scene is not tried again until the user does something.
        let is_failure =
            matches!(action, Action::Job(JobAction::Fetched(_, None)) | Action::Dialog(DialogAction::Notify(_)));
        let only_looks = matches!(action, Action::Player(_) | Action::Display(_) | Action::Editing(Editing::Seek(_)));
        let next = self.reduce(action);
        self.keeping.save_edits(before, is_file, &self.workspace, &self.jobs.answers);
        self.workspace.refresh(self.frame_options());
        next.into_iter().for_each(|action| self.apply(action));
        if !only_looks {
            self.follow_the_store();
        }
        if !is_failure {
            self.open_what_is_awaited();
        }
    }

    /// Opens the scene that a lesson, an exercise or a question has been waiting for, once the worker has given it.
    fn open_what_is_awaited(&mut self) {
        if let Some(scene) = self.scene().and_then(|scene| homework::awaited_scene(scene, &self.jobs.answers)) {
            self.apply(Navigation::Turn(scene.into()));
        } else if let Some(scene) = self.scene().and_then(|scene| lessons::awaited_scene(scene, &self.jobs.answers)) {
            if self.workspace.downloads.lab(scene.lab).is_none() {
                self.jobs.opening = Some((scene.lab, Rc::new(StoreAction::Changed.into())));
                return;
            }
            // A lesson may start in another lab. Left waiting, this one would lead there again whenever it was entered.
            if let Some(left) = self.workspace.lab().filter(|lab| *lab != scene.lab) {
                self.workspace.open(first_example(left));
            }
            self.apply(Navigation::Open(scene.into()));
        }
    }

    fn follow_the_store(&mut self) {
        self.own_sheet.follow(&self.keeping.store);
        match self.keeping.follow(&mut self.workspace, &self.jobs.answers) {
            Some(turn) => self.apply(turn),
            None => self.workspace.refresh(self.frame_options()),
        }
    }

    fn reduce(&mut self, action: Action) -> Vec<Action> {
        match action {
            Action::Navigation(Navigation::Visit(scene)) => {
                let scene = self.left_pages.exchange(self.workspace.shared_scene(), *scene);
                navigation::reduce(&mut self.workspace, Navigation::Visit(scene.into()))
            }
            Action::Navigation(action) => navigation::reduce(&mut self.workspace, action),
            Action::Editing(action) => self.workspace.reduce(action),
            Action::File(action) => files::reduce(&mut self.workspace, action),
            Action::Player(PlayerAction::Choose(part)) if self.file().is_some_and(|file| file.shows_chart) => {
                vec![FileAction::ShowPart(part).into()]
            }
            Action::Player(action) => {
                let Some(document) = self.workspace.document() else { return Vec::new() };
                let (answers, is_presenting) = (&self.jobs.answers, self.display.is_presenting);
                let clicked = lessons::click_through(&action, document, &self.player, answers, is_presenting);
                clicked.unwrap_or_else(|| self.player.reduce(action, document))
            }
            Action::Display(action) => {
                self.display.reduce(action);
                Vec::new()
            }
            Action::Dialog(action) => {
                self.dialogs.reduce(action);
                Vec::new()
            }
            Action::Job(action) => self.jobs.reduce(action, &mut self.workspace),
            Action::Homework(action) => {
                let Some(document) = self.workspace.document() else { return Vec::new() };
                let (answers, store) = (&self.jobs.answers, &mut self.keeping.store);
                homework::reduce(action, document.scene(), answers, store).into_iter().collect()
            }
            Action::Sheet(action) => {
                // Another sheet can be chosen while marking, too.
                let stays = matches!(action, SheetAction::Switch(_));
                self.own_sheet.reduce(action, &mut self.keeping.store);
                if stays { Vec::new() } else { vec![DialogAction::Open(Dialog::Sheet).into()] }
            }
            Action::Store(action) => {
                self.keeping.reduce(action, &mut self.workspace, &mut self.own_sheet, &self.jobs.answers)
            }
            Action::Marking(action) => {
                self.marking.reduce(action);
                Vec::new()
            }
        }
    }
}

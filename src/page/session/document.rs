use super::changes::apply_change;
use super::document_id::DocumentId;
use super::earlier::EarlierWork;
use super::packed_work::PackedWork;
use super::runs::Runs;
use super::undo::{Keystroke, Typing, UndoHistory, UndoOrRedo};
use super::work::Work;
use crate::page::action::{ActivityChange, Change};
use faultline_base::{Error, Rng};
use faultline_core::code::{Code, PYTHON};
use faultline_core::lab::{Editor, SourceInput};
use faultline_scene::Task;
use faultline_scene::stage::Frame;
use faultline_scene::{Activity, LAST_STEP, Scene};
use faultline_service::classroom::tasks::answer::homework_of;
use std::rc::Rc;

/// The work in one lab, on one page of a lesson or on one question, with everything that was typed into it.
#[derive(Clone)]
pub struct Document {
    pub id: DocumentId,
    pub work: Work,
    pub earlier: EarlierWork,
    /// The name and the text of each field that is no part of the scene, such as “Key to insert”. Undo leaves them alone.
    pub(super) fields: Vec<(String, String)>,
    /// The editor that the user has chosen or typed in, if they have done either.
    pub chosen_editor: Option<EditorMode>,
    undo: UndoHistory<UndoStep>,
    pub runs: Runs,
    /// The seed of the next random input.
    pub seed: u64,
    /// For a question of a sheet: the scene that it starts from, once the worker has posed it.
    pub(super) start: Option<Rc<Scene>>,
    /// For a question that is not handed in: the link of the answer in the scene. It is empty if there is no answer yet.
    pub(super) answer: Option<Rc<str>>,
    /// Whether the earlier work or a field has changed since the tab's storage was told.
    pub(super) needs_saving: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditorMode {
    /// The one text box, which takes a line of values, the notation and JSON.
    Text,
    Table,
    /// The editor of a program, which has no other.
    Program,
    /// The editor of a script, with the input's other fields under it.
    Script,
}

/// The part of the work that a change has edited in place. Any other part that differs afterwards has been replaced.
#[derive(Clone, Copy, PartialEq)]
enum EditedPart {
    /// The input, by typing in its text.
    Text,
    /// The input, in the table, in the picture or by a button.
    Input,
    Code,
    Nothing,
}

struct UndoStep {
    work: PackedWork,
    edited: EditedPart,
    /// Whether the change opened a file or chose another part of it. If not, Undo leaves the open file as it is.
    changed_file: bool,
    /// The document that was open before, if the change was a file that led from there to this one.
    came_from: Option<DocumentId>,
}

impl Document {
    pub(super) fn new(id: DocumentId, work: Work) -> Self {
        let mut document = Self {
            id,
            work,
            earlier: EarlierWork::default(),
            fields: Vec::new(),
            chosen_editor: None,
            undo: UndoHistory::default(),
            runs: Runs::default(),
            seed: 1,
            start: None,
            answer: None,
            needs_saving: false,
        };
        document.note_answer();
        document
    }

    /// Gives a copy that takes little memory, for an entry of the browser's history.
    pub(super) fn without_runs(&self) -> Self {
        Self { runs: Runs::default(), ..self.clone() }
    }

    pub fn scene(&self) -> &Scene {
        &self.work.scene
    }

    /// Gives the scene at the step that is on screen.
    pub fn shown_scene(&self) -> Scene {
        Scene { step: self.runs.frame.as_ref().map_or(self.scene().step, |frame| frame.step), ..self.scene().clone() }
    }

    pub fn editor(&self) -> &'static dyn Editor {
        self.work.lab.editor()
    }

    pub fn editor_mode(&self) -> EditorMode {
        match self.chosen_editor {
            _ if self.work.program().is_some() => EditorMode::Program,
            _ if self.work.script().is_some() => EditorMode::Script,
            _ if !self.work.fits_the_table() => EditorMode::Text,
            Some(chosen) => chosen,
            None if self.work.simple_editor().is_some() => EditorMode::Text,
            None => EditorMode::Table,
        }
    }

    /// Tells whether the text box is on show with the list of operations under it.
    pub fn shows_operations(&self) -> bool {
        self.editor_mode() == EditorMode::Text && self.editor().simple().is_some()
    }

    /// Describes the lab's programs, if the input is one.
    pub fn open_source(&self) -> Option<&'static SourceInput> {
        self.scene().source()
    }

    /// Gives what the text box or the program's editor shows. Returns None if the input is too large for the box.
    pub fn text(&self) -> Option<String> {
        match self.work.held_text().or(self.work.typed_text()) {
            Some(text) => Some(text.into()),
            // A long text is slow to lay out, so it is shown only to a user who has asked for the text box.
            None if self.chosen_editor.is_none() && self.scene().is_large() => self.work.written_line(),
            None => self.work.written_text(),
        }
    }

    pub fn field(&self, name: &str) -> &str {
        self.fields.iter().find(|(own, _)| own == name).map_or("", |(_, text)| text)
    }

    /// Gives the code that choosing “My code” runs. Until the user has written any, that is a copy of the correct code.
    pub fn own_code(&self) -> Code {
        let code = &self.scene().code;
        match self.earlier.codes.first() {
            _ if code.is_own() => code.clone(),
            Some(earlier) => earlier.clone(),
            None => Code::custom([]),
        }
    }

    pub fn can_undo(&self) -> bool {
        self.undo.offers(UndoOrRedo::Undo)
    }

    pub fn can_redo(&self) -> bool {
        self.undo.offers(UndoOrRedo::Redo)
    }

    /// Returns None while the frame on screen is only the last good one, of another input or of other code.
    pub fn current_frame(&self) -> Option<&Frame> {
        self.runs.frame.as_deref().filter(|_| self.runs.problem.is_none() && !self.runs.is_running(self.scene()))
    }

    /// Gives the reason why the scene does not run, unless that lies in its code.
    pub fn input_problem(&self) -> Option<&Error> {
        self.runs.problem.as_ref().filter(|_| self.scene().compiled_code().is_ok() && self.python_problem().is_none())
    }

    pub fn python_problem(&self) -> Option<&Error> {
        self.runs.problem.as_ref().filter(|problem| problem.place().is_some_and(|place| place.field == PYTHON))
    }

    pub(super) fn type_in_field(&mut self, name: String, text: String) {
        self.fields.retain(|(own, _)| *own != name);
        if !text.is_empty() {
            self.fields.push((name, text));
        }
        self.needs_saving = true;
    }

    pub(super) fn end_undo_step(&mut self) {
        self.undo.end_step();
    }

    pub(super) fn change(&mut self, change: &Change) {
        self.prepare_for_change();
        self.runs.may_fit_input = matches!(change, Change::Python(_) | Change::Choice(_, None));
        let typing = self.typing_of(change);
        let edited = self.edited_part(change, typing.as_ref());
        match (change, self.editor_mode()) {
            (Change::Text(_), EditorMode::Text | EditorMode::Table) => self.chosen_editor = Some(EditorMode::Text),
            (Change::Cell(..), EditorMode::Table) => self.chosen_editor = Some(EditorMode::Table),
            _ => {}
        }
        let before = self.work.clone();
        let mut work = before.clone();
        let mut rng = Rng::new(self.seed);
        apply_change(change, &mut work, &self.earlier, &mut rng);
        if rng != Rng::new(self.seed) {
            self.seed += 1;
        }
        self.replace_undoably(work, edited, typing, None);
        if let (Change::ToProgram, Some(program)) = (change, self.work.program()) {
            self.earlier.note_switch(&before, program);
        }
        if change.is_final() {
            // An answer cannot be taken back, so only what was done before the questions began can still be undone.
            self.undo.keep_only(|step| *step.work.scene() == step.work.scene().standalone());
        }
    }

    fn prepare_for_change(&mut self) {
        self.runs.retry();
        let is_at_end = |frame: &Frame| frame.is_at_end() && self.work.scene.step >= frame.step;
        // A question with a form has one step, which is its last. The run's own last step would show the answer.
        let has_steps = !self.scene().open_task().is_some_and(Task::has_a_form);
        if has_steps
            && !self.runs.is_waiting
            && !self.runs.is_preview
            && self.runs.frame.as_deref().is_some_and(is_at_end)
        {
            // Whoever is at the last step stays there, wherever the change moves it.
            self.work.scene.step = LAST_STEP;
        }
    }

    fn typing_of(&self, change: &Change) -> Option<Typing> {
        Some(match change {
            Change::Cell(place, _) => Typing::Cell(place.clone()),
            Change::Condition(name, _) => Typing::Condition(name),
            Change::Drag(_) => Typing::Drag,
            Change::Activity(ActivityChange::Type(field, _)) => Typing::Answer(*field),
            Change::Text(text) => Typing::Text(Keystroke::between(&self.text().unwrap_or_default(), text)),
            Change::Python(text) => {
                Typing::Python(Keystroke::between(self.scene().code.python().map_or("", |old| old), text))
            }
            _ => return None,
        })
    }

    /// A change that is not listed here counts as a replacement, which keeps whatever it replaces.
    fn edited_part(&self, change: &Change, typing: Option<&Typing>) -> EditedPart {
        if matches!(typing, Some(Typing::Text(keystroke) | Typing::Python(keystroke)) if keystroke.replaces_the_text) {
            return EditedPart::Nothing;
        }
        match (change, &self.scene().code) {
            (Change::Text(text), _) if self.is_more_than_typing(text) => EditedPart::Nothing,
            (Change::Text(_), _) => EditedPart::Text,
            (Change::Cell(..) | Change::Paste(..) | Change::Edit(_) | Change::Drag(_) | Change::Convention(_), _) => {
                EditedPart::Input
            }
            (Change::Condition(..), Code::Custom(_) | Code::Preset(_))
            | (Change::Python(_) | Change::Choice(..), Code::Python(_)) => EditedPart::Code,
            _ => EditedPart::Nothing,
        }
    }

    /// Tells whether this new text of the box replaces a part of the input that the box does not show.
    fn is_more_than_typing(&self, text: &str) -> bool {
        // A line of values leaves out the ids and the operations, and any other text states its own.
        let leaves_the_line = self.work.simple_editor().is_some_and(|simple| {
            !simple.is_line(text) && self.work.typed_text().is_none_or(|old| simple.is_line(old))
        });
        // The notation cannot spell every cell that is not valid.
        leaves_the_line
            || (self.work.typed_text().is_none() && self.work.held_text().is_none() && self.input_problem().is_some())
    }

    /// Puts in the work of a link or a file, as one step that can be undone.
    pub(super) fn open(&mut self, mut work: Work, came_from: Option<DocumentId>) {
        self.prepare_for_change();
        if work.scene.input == self.scene().input {
            if self.work.syntax_error().is_none() {
                work.take_typing_of(&self.work);
            }
            work.file = work.file.or(self.work.file.clone());
        }
        if work.scene.code == self.scene().code {
            work.is_code_own = self.work.is_code_own;
        }
        let is_a_guess = work.file.as_ref().is_some_and(|file| file.reading.guesses_the_input);
        self.replace_undoably(work, EditedPart::Nothing, None, came_from);
        self.runs.may_fit_input = is_a_guess;
    }

    /// Puts in work that is newer than this document's, such as another tab's. Undo would overwrite it, and so is cleared.
    pub(super) fn start_over(&mut self, work: Work) {
        self.undo = UndoHistory::default();
        self.runs = Runs::default();
        self.replace_work(work, EditedPart::Nothing);
    }

    /// Goes back to the state that this document had in another entry of the browser's history, with that state's undo.
    pub(super) fn go_back_to(&mut self, then: &Self) {
        self.runs.retry();
        self.undo = then.undo.clone();
        self.undo.end_step();
        self.chosen_editor = then.chosen_editor;
        self.replace_work(then.work.clone(), EditedPart::Nothing);
    }

    /// Undoes or redoes one step. Gives the document that was open before that step, if it was another one.
    pub(super) fn travel(&mut self, direction: UndoOrRedo) -> Option<DocumentId> {
        let present = self.work.clone();
        let step = self.undo.take(direction, |step| UndoStep {
            work: PackedWork::new(present, Some(&step.work)),
            came_from: None,
            ..*step
        })?;
        let mut work = step.work.unpacked();
        // The activity has the student's answers to the other questions, which may have changed since.
        work.scene.activity = self.scene().activity.clone();
        if !step.changed_file {
            work.file = self.work.file.clone();
        }
        self.replace_work(work, step.edited);
        step.came_from
    }

    fn replace_undoably(
        &mut self,
        work: Work,
        edited: EditedPart,
        typing: Option<Typing>,
        came_from: Option<DocumentId>,
    ) {
        let changed_file = !work.has_the_file_of(&self.work);
        if (changed_file || work.differs_from(&self.work)) && !self.scene().awaits_input() {
            let before = &self.work;
            self.undo.record(typing, |last| {
                let work = PackedWork::new(before.clone(), last.map(|step| &step.work));
                UndoStep { work, edited, changed_file, came_from }
            });
        }
        self.replace_work(work, edited);
    }

    /// This is the one way in which a document gets another input or other code. Whatever the user typed and the new
    /// work lacks goes to the earlier work, unless the user has just edited that very part.
    fn replace_work(&mut self, work: Work, edited: EditedPart) {
        let old = std::mem::replace(&mut self.work, work);
        let new = &self.work;
        let is_text_gone = old.typed_text().is_some() && old.typed_text() != new.typed_text();
        let keeps_input = match edited {
            EditedPart::Text => false,
            // The edit carries the values on, but not the comments and the spelling of the text that they came from.
            EditedPart::Input => is_text_gone && old.typed_text() != old.written_text().as_deref(),
            EditedPart::Code | EditedPart::Nothing => {
                let is_program_left = old.program().is_some() && new.program().is_none();
                let is_still_own = new.is_input_own && !is_text_gone && old.scene.input == new.scene.input;
                is_program_left || (old.is_input_own && !is_still_own)
            }
        };
        let is_code_still_own = new.is_code_own && old.scene.code == new.scene.code;
        let keeps_code = edited != EditedPart::Code && old.is_code_own && !is_code_still_own;

        let lengths = (self.earlier.inputs.len(), self.earlier.codes.len());
        if edited == EditedPart::Nothing {
            self.earlier.remove_shown(new);
        }
        self.needs_saving |=
            keeps_input || keeps_code || lengths != (self.earlier.inputs.len(), self.earlier.codes.len());
        if keeps_input {
            self.earlier.keep_input(&old);
        }
        if keeps_code {
            self.earlier.keep_code(&old.scene.code);
        }
        self.note_answer();
    }

    pub(super) fn set_activity(&mut self, activity: Activity) {
        self.work.scene.activity = activity;
        self.note_answer();
    }

    pub(super) fn note_answer(&mut self) {
        let homework = self.scene().open_task().and_then(|_| homework_of(self.scene(), self.start.as_deref()));
        self.answer = homework.and_then(|homework| Some(homework.answer_to(homework.question?).unwrap_or("").into()));
    }
}

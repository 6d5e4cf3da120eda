//! What the tab's storage has of a session, so that it comes through a reload. `docs/stored-work.md` has the format.

use super::cells::TypedCell;
use super::document::{Document, EditorMode};
use super::document_id::DocumentId;
use super::earlier::EarlierInput;
use super::work::Work;
use crate::page::effects::{Effect, TabKey};
use crate::store::{Key, Student};
use faultline_base::Draft;
use faultline_base::value::to_json;
use faultline_core::code::Code;
use faultline_core::draft::typed::from_value;
use faultline_core::text::json;
use faultline_scene::{Homework, LabId, Scene, link};
use faultline_service::classroom::sheet::links::front_page;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;

/// One `Work`, as it is stored for an entry of the browser's history. Fields that earlier releases lacked are optional.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedWork {
    pub link: String,
    /// The name of the editor that the user chose, or an empty text.
    editor: String,
    /// What was typed in the text box, and in the latest cell. No link holds either.
    pub text: Option<Arc<str>>,
    cell: Option<TypedCell>,
    /// The input once more, if it may not be valid, since a link can leave out some of such an input.
    input: Option<Draft>,
    /// Whether the input and the code are the user's own. Without this field, both are taken to be.
    own: Option<(bool, bool)>,
    /// Earlier releases kept one piece of the user's code here, where a document now has a list.
    #[serde(skip_serializing)]
    own_rules: Option<Code>,
}

impl SavedWork {
    pub fn of_link(link: String) -> Self {
        Self { link, ..Self::default() }
    }

    /// `link` is that of the document's scene.
    pub fn of(link: String, document: &Document) -> Self {
        let editor = match document.chosen_editor {
            Some(EditorMode::Table) => "Table",
            Some(EditorMode::Text) => "Text",
            Some(EditorMode::Program | EditorMode::Script) | None => "",
        };
        Self { editor: editor.into(), ..Self::of_work(link, &document.work, document.runs.problem.is_some()) }
    }

    /// Returns None for work that is so large that writing its link would hold up the page.
    pub(super) fn if_small(work: &Work) -> Option<Self> {
        (!work.scene.is_large()).then(|| Self::of_work(link::write(&work.scene), work, true))
    }

    fn of_work(link: String, work: &Work, may_be_invalid: bool) -> Self {
        let is_in_doubt = may_be_invalid && work.is_input_own && work.program().is_none() && !work.scene.is_large();
        Self {
            text: work.typed_text().map(Arc::from),
            cell: work.cell.clone(),
            input: is_in_doubt.then(|| work.scene.input.clone()),
            own: Some((work.is_input_own, work.is_code_own)),
            ..Self::of_link(link)
        }
    }

    pub fn read(stored: &str) -> Option<Self> {
        from_value(&json::parse(stored).ok()?).ok()
    }

    /// Adds all that a link cannot hold to the work that was made from this one's link.
    pub(super) fn fill_in(&self, mut work: Work) -> Work {
        let linked = work.scene.input.clone();
        if let Some(input) = &self.input {
            work.scene.input = input.clone();
        }
        if let Some(text) = self.text.as_ref().filter(|_| work.held_text().is_none()) {
            work.type_text(text);
        }
        // Reading a link of an earlier version fills in the defaults of that version, which a text leaves out.
        for (key, value) in linked.entries() {
            if !work.scene.input.has(key) {
                work.scene.input.set(key, value.clone());
            }
        }
        work.cell = self.cell.clone();
        (work.is_input_own, work.is_code_own) = self.own.unwrap_or((true, work.scene.code.is_own()));
        work
    }

    /// Gives a document the choice of editor, and the code that an earlier release kept beside the work.
    pub(super) fn restore_document(&self, document: &mut Document) {
        document.chosen_editor = match self.editor.as_str() {
            "Table" => Some(EditorMode::Table),
            "Text" | "Notation" | "Json" => Some(EditorMode::Text),
            _ => None,
        };
        if let Some(code) = self.own_rules.as_ref().filter(|code| **code != document.scene().code) {
            document.earlier.keep_code(code);
            document.needs_saving = true;
        }
    }

    /// Reads the link, and returns None unless its scene belongs in the document with this id.
    fn work_in(&self, id: DocumentId, start: &Work) -> Option<Work> {
        if link::is_long(&self.link) {
            return None;
        }
        let mut scene = link::read(&self.link).ok().filter(|scene| DocumentId::of(scene) == id)?;
        if id.is_a_lab() {
            // The lesson that was being written beside it is in the store.
            scene.activity = Default::default();
        }
        Some(self.fill_in(Work::new(start.lab, scene)))
    }

    /// Gives what is stored in place of this work once a student has removed theirs. Returns None if it is not theirs.
    pub fn without_work_of(&self, student: Student) -> Option<Self> {
        Some(Self::of_link(link::write(&without_work_of(student, &link::read(&self.link).ok()?)?)))
    }
}

/// If a scene holds this student's work on a sheet, gives the sheet's front page, with no name and no answers.
pub(super) fn without_work_of(student: Student, scene: &Scene) -> Option<Scene> {
    let homework = scene.homework().filter(|homework| Student::of(homework) == Some(student))?;
    Some(Scene { embed: scene.embed, ..front_page(scene.lab, Homework::new(homework.sheet.clone())) })
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct SavedDocument {
    /// The work as it was left. The work of the open lab is with its entry of the browser's history instead.
    work: Option<SavedWork>,
    /// Each earlier input, with its `EarlierInput::left_for`.
    inputs: Vec<(SavedWork, Option<u32>)>,
    codes: Vec<Code>,
    fields: Vec<(String, String)>,
}

/// Makes the effect that puts a document into the tab's storage, or takes it out if nothing was typed into it.
pub(super) fn effect_for(document: &Document, is_open: bool) -> Effect {
    let (work, scene) = (&document.work, document.shown_scene());
    let is_wanted = if document.id.is_a_lab() { !is_open } else { work.is_input_own || work.is_code_own };
    let inputs = document.earlier.inputs.iter().filter_map(|earlier| Some((earlier.saved.clone()?, earlier.left_for)));
    let saved = SavedDocument {
        work: (is_wanted && !scene.is_large()).then(|| SavedWork::of(link::write(&scene), document)),
        inputs: inputs.collect(),
        codes: document.earlier.codes.clone(),
        fields: document.fields.clone(),
    };
    Effect::KeepInTab(
        TabKey::Document(document.id.spelling()),
        (saved != SavedDocument::default()).then(|| to_json(&saved)),
    )
}

/// What earlier pages in the same tab have left. A document is read from this only when it is first opened.
#[derive(Clone, Default)]
pub struct SavedSession {
    /// For each lab, the work of the entry of the browser's history in which the lab was open last.
    pub labs: Vec<(LabId, Rc<SavedWork>)>,
    /// The spelling of each document's id, and its JSON.
    pub documents: Vec<(String, Rc<str>)>,
    pub open_sheet: Option<Key>,
    /// The link back to the homework that a student left last.
    pub left_homework: Option<Rc<str>>,
}

impl SavedSession {
    /// Makes the document with this id. If no work was saved for it, it gets the work `start`.
    pub(super) fn take_document(&mut self, id: DocumentId, start: Work) -> Document {
        let name = id.spelling();
        let stored =
            self.documents.iter().position(|(own, _)| *own == name).map(|index| self.documents.remove(index).1);
        let saved: SavedDocument =
            stored.and_then(|text| from_value(&json::parse(&text).ok()?).ok()).unwrap_or_default();
        let in_history = self.labs.iter().find(|(lab, _)| DocumentId::of_lab(*lab) == id).map(|(_, work)| &**work);
        let latest = saved.work.as_ref().or(in_history);

        let work = latest.and_then(|latest| latest.work_in(id, &start));
        let mut document = Document::new(id, work.unwrap_or_else(|| start.clone()));
        for (input, left_for) in saved.inputs {
            if let Some(work) = input.work_in(DocumentId::of_lab(id.lab), &start) {
                document.earlier.inputs.push(Rc::new(EarlierInput { left_for, ..EarlierInput::of(&work) }));
            }
        }
        document.earlier.codes = saved.codes;
        document.fields = saved.fields;
        if let Some(latest) = latest {
            latest.restore_document(&mut document);
        }
        document
    }
}

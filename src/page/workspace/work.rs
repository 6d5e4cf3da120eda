use super::cells::{TypedCell, cell_text};
use super::open_file::OpenFile;
use faultline_base::{Draft, Error, Result, Value};
use faultline_core::code::Code;
use faultline_core::draft::FieldShape;
use faultline_core::lab::Lab;
use faultline_core::lab::{SimpleEditor, SourceInput};
use faultline_core::text::members::MemberReader;
use faultline_core::text::parsed::Parsed;
use faultline_core::text::{json, notation};
use faultline_scene::{Activity, Scene};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;

/// Browsers lay a text area out whole at each keystroke. A longer text is opened as a file is, by the worker.
pub const LONGEST_TEXT: usize = 500_000;
const MOST_VALUES_AS_TEXT: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditorMode {
    /// The lab's `SimpleEditor`. The table takes its place if there is none, or if the input does not fit it.
    Simple,
    Table,
    Notation,
    Json,
    /// For an input that is source code, which has no other editor.
    Source,
}

impl EditorMode {
    pub const ALL: [Self; 4] = [Self::Simple, Self::Table, Self::Notation, Self::Json];

    pub fn label(self) -> &'static str {
        ["Simple", "Table", "Text", "JSON", "Code"][self as usize]
    }
}

/// All that Undo brings back of one lab: its scene, and what has been typed for it, which need not read as an input.
#[derive(Clone)]
pub struct Work {
    pub lab: &'static dyn Lab,
    pub scene: Scene,
    pub editor: EditorMode,
    pub typed: Option<TypedCell>,
    /// The text view's text, or the simple editor's line. None in the table, and for an input that is too large for them.
    pub text: Option<Arc<str>>,
    /// What that text reads as, once it has been typed in.
    parsed: Option<Rc<Result<Parsed>>>,
    /// The input as it was when the typing in the text view or the simple editor's line began.
    typed_over: Option<Draft>,
    /// The file that was opened last.
    pub file: Option<OpenFile>,
    /// The rules that the user wrote last. They wait here while a preset is chosen.
    pub own_code: Option<Code>,
    /// The source code that was the input last. It waits here while the input has another form.
    pub last_source: Option<Draft>,
}

impl Work {
    pub(super) fn new(lab: &'static dyn Lab, scene: Scene) -> Self {
        let own_code = Some(scene.code.clone()).filter(Code::is_own);
        let editor = EditorMode::Simple;
        let mut work = Self {
            lab,
            scene,
            editor,
            typed: None,
            text: None,
            parsed: None,
            typed_over: None,
            file: None,
            own_code,
            last_source: None,
        };
        work.rewrite();
        work
    }

    /// The open file, for as long as the input is the one that it gave.
    pub fn file_on_show(&self) -> Option<&OpenFile> {
        self.file.as_ref().filter(|file| file.scene().input == self.scene.input)
    }

    /// Tells whether the text had been typed in.
    pub(super) fn forget_parsed(&mut self) -> bool {
        self.parsed.take().is_some()
    }

    /// Whether there is anything between the two to undo. Stepping is not.
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        (&self.text, &self.typed) != (&other.text, &other.typed) || self.scene.rewound() != other.scene.rewound()
    }

    /// Whether both have the same part of the same file open, or both none.
    pub(super) fn has_file_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other]
            .map(|work| work.file.as_ref().map(|file| (Rc::as_ptr(&file.reading), file.chosen, &file.setting)));
        ours == theirs
    }

    pub(super) fn switch_editor(&mut self, editor: EditorMode) {
        if self.can_switch() {
            self.editor = editor;
            self.rewrite();
        }
    }

    /// Writes the text view anew from the input.
    pub(super) fn rewrite(&mut self) {
        let input = &self.scene.input;
        let source = self.scene.about().inputs.source_in(input);
        self.last_source = source.map(|_| input.clone()).or(self.last_source.take());
        if source.is_some() || self.editor == EditorMode::Source {
            self.editor = if source.is_some() { EditorMode::Source } else { EditorMode::Simple };
        }
        if self.editor == EditorMode::Simple && self.simple_editor().is_none() {
            self.editor = EditorMode::Table;
        }
        let text = match self.editor {
            EditorMode::Simple => self.lab.editor().simple().and_then(|simple| simple.write_line(input)),
            EditorMode::Table => None,
            EditorMode::Source => source.map(String::from),
            _ if input.outweighs(MOST_VALUES_AS_TEXT) => None,
            EditorMode::Notation => Some(notation::write(self.scene.schema(), input)),
            EditorMode::Json => Some(json::pretty(input)),
        };
        self.text = text.filter(|text| text.len() <= LONGEST_TEXT).map(Arc::from);
        (self.typed, self.parsed, self.typed_over) = (None, None, None);
    }

    /// None if the lab has none, or if the input does not fit it.
    pub fn simple_editor(&self) -> Option<&'static dyn SimpleEditor> {
        self.lab.editor().simple().filter(|simple| self.scene.awaits_input() || simple.fits(&self.scene.input))
    }

    pub fn type_text(&mut self, text: &str) {
        let about = self.scene.about();
        let parsed = match (self.editor, self.lab.editor().simple(), about.inputs.source) {
            (EditorMode::Source, _, Some(source)) => {
                let input = source.with_text(&self.scene.input, text);
                self.last_source = Some(input.clone());
                Ok(Parsed::new(input))
            }
            (EditorMode::Simple, Some(simple), _) => {
                simple.read_line(text, self.typed_over.get_or_insert_with(|| self.scene.input.clone()))
            }
            _ => self.lab.editor().read_text_view(
                about,
                text,
                self.typed_over.get_or_insert_with(|| self.scene.input.clone()),
            ),
        };
        let parsed = parsed.and_then(|parsed| {
            // In a lesson or an exercise, no input at all would stand for the one that it started with.
            let is_usable = about.has_input(&parsed.input) || self.scene.activity == Activity::Exploring;
            is_usable.then_some(parsed).ok_or_else(|| Error::invalid("the input is empty"))
        });
        if let Ok(parsed) = &parsed {
            self.scene.input = parsed.input.clone();
        }
        (self.text, self.parsed) = (Some(text.into()), Some(Rc::new(parsed)));
    }

    /// The text as it was typed, which no link holds.
    pub fn typed_text(&self) -> Option<&str> {
        self.parsed.as_ref().and(self.text.as_deref())
    }

    /// What had to be assumed to read the typed text.
    pub fn assumptions(&self) -> &[String] {
        self.parsed.as_deref().and_then(|parsed| parsed.as_ref().ok()).map_or(&[], |parsed| &parsed.warnings)
    }

    pub fn syntax_error(&self) -> Option<&Error> {
        self.parsed.as_deref()?.as_ref().err()
    }

    /// Adds the line of the typed text to an error about the input.
    pub(super) fn locate(&self, error: Error) -> Error {
        match self.parsed.as_deref() {
            Some(Ok(parsed)) => parsed.locate(error),
            _ => self.unread_group(&error).unwrap_or(error),
        }
    }

    /// The cause, if the error is about a cell that reads as no list of names.
    fn unread_group(&self, error: &Error) -> Option<Error> {
        let place = error.place()?;
        let field =
            self.scene.schema().iter().find(|field| field.key == place.field && field.shape == FieldShape::Groups)?;
        let cause = MemberReader::default().list(&cell_text(&self.scene, field, place)).err()?;
        Some(cause.within(field.key).at(place.clone()))
    }

    /// The lab's editor of source code, while it is the open one.
    pub fn open_source(&self) -> Option<&'static SourceInput> {
        self.scene.about().inputs.source.filter(|_| self.editor == EditorMode::Source)
    }

    /// Whether the input would come through a change of editor whole.
    pub fn can_switch(&self) -> bool {
        let (input, form) = (&self.scene.input, self.scene.schema());
        let fits =
            |(key, value): &(Arc<str>, Value)| form.iter().any(|field| field.key == &**key && field.can_hold(value));
        self.parsed.is_none() || (self.syntax_error().is_none() && input.entries().iter().all(fits))
    }
}

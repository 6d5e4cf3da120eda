use super::cells::{TypedCell, cell_text};
use super::open_file::OpenFile;
use faultline_base::{Draft, Error, Result, Value};
use faultline_core::draft::FieldShape;
use faultline_core::lab::{Lab, SimpleEditor};
use faultline_core::text::members::MemberReader;
use faultline_core::text::notation;
use faultline_core::text::parsed::Parsed;
use faultline_scene::{Activity, Scene};
use std::rc::Rc;
use std::sync::Arc;

/// Browsers lay a text area out whole at each keystroke. A longer text is opened as a file is, by the worker.
pub const LONGEST_TEXT: usize = 500_000;
const MOST_VALUES_AS_TEXT: usize = 50_000;

/// One state of a document, which Undo and Back bring back whole: a scene, and what was typed to make its input.
#[derive(Clone)]
pub struct Work {
    pub lab: &'static dyn Lab,
    pub scene: Scene,
    /// What was typed in the text box. A program or a script needs none, because its text is its input.
    text: Option<TypedText>,
    /// The cell of the table that was typed in last.
    pub cell: Option<TypedCell>,
    /// The file that was opened last.
    pub file: Option<OpenFile>,
    /// Whether the user has made or edited the input, so that it has to be kept when another takes its place.
    pub is_input_own: bool,
    /// Whether the user has written or brought the code, so that it has to be kept when other code takes its place.
    pub is_code_own: bool,
}

#[derive(Clone)]
struct TypedText {
    text: Arc<str>,
    /// The input as it was when the typing began. It supplies what the text does not state, such as a heap's operations.
    typed_over: Draft,
    /// What the text reads as. The undo history leaves this out, to save memory.
    parsed: Option<Rc<Result<Parsed>>>,
}

impl Work {
    pub(super) fn new(lab: &'static dyn Lab, scene: Scene) -> Self {
        Self { lab, scene, text: None, cell: None, file: None, is_input_own: false, is_code_own: false }
    }

    /// Gives the open file, for as long as the input is the one that was read from it.
    pub fn file_on_show(&self) -> Option<&OpenFile> {
        self.file.as_ref().filter(|file| file.scene().input == self.scene.input)
    }

    /// Gives the program's text, if the input is a program.
    pub fn program(&self) -> Option<&str> {
        self.scene.about().inputs.source_in(&self.scene.input)
    }

    /// Gives the script, if the input has one.
    pub fn script(&self) -> Option<&str> {
        Some(self.scene.about().inputs.script_in(&self.scene.input)?.1)
    }

    /// Gives the text of a program or a script, which the input holds just as it was typed.
    pub fn held_text(&self) -> Option<&str> {
        self.scene.about().inputs.text_in(&self.scene.input)
    }

    /// Gives the lab's line of values and list of operations, if it has them and the input can be shown in them.
    pub fn simple_editor(&self) -> Option<&'static dyn SimpleEditor> {
        self.lab.editor().simple().filter(|simple| self.scene.awaits_input() || simple.fits(&self.scene.input))
    }

    /// Gives the text as it was typed, which no link holds.
    pub fn typed_text(&self) -> Option<&str> {
        self.text.as_ref().map(|typed| &*typed.text)
    }

    /// Writes the input as the lab's line of values. Returns None if no such line can hold it.
    pub(super) fn written_line(&self) -> Option<String> {
        let simple = self.simple_editor()?;
        simple.write_line(&self.scene.input).filter(|line| line.len() <= LONGEST_TEXT && simple.is_line(line))
    }

    /// Writes the input as the text box shows it until something is typed there. Returns None if it is too large.
    pub(super) fn written_text(&self) -> Option<String> {
        let input = &self.scene.input;
        let in_notation =
            || (!input.outweighs(MOST_VALUES_AS_TEXT)).then(|| notation::write(self.scene.schema(), input));
        self.written_line().or_else(in_notation).filter(|text| text.len() <= LONGEST_TEXT)
    }

    /// Takes a new text of the box or of the program. If it cannot be read, the input stays as it was.
    pub(super) fn type_text(&mut self, text: &str) {
        self.cell = None;
        if let Some(source) = self.scene.about().inputs.source.filter(|_| self.program().is_some()) {
            self.scene.input = source.with_text(&self.scene.input, text);
            return;
        }
        if let Some((field, _)) = self.scene.about().inputs.script_in(&self.scene.input) {
            return self.scene.input.set(field.key, text.into());
        }
        let typed_over = self.text.take().map_or_else(|| self.scene.input.clone(), |typed| typed.typed_over);
        let parsed = self.read(text, &typed_over);
        if let Ok(parsed) = &parsed {
            self.scene.input = parsed.input.clone();
        }
        if self.held_text().is_none() {
            self.text = Some(TypedText { text: text.into(), typed_over, parsed: Some(Rc::new(parsed)) });
        }
    }

    /// The one text box takes a line of values, the notation, whatever else people type for the lab, and JSON.
    fn read(&self, text: &str, typed_over: &Draft) -> Result<Parsed> {
        let (about, editor) = (self.scene.about(), self.lab.editor());
        let parsed = match editor.simple().filter(|simple| simple.is_line(text) && simple.fits(typed_over)) {
            Some(simple) => simple.read_line(text, typed_over)?,
            None => editor.read_text_view(about, text, typed_over)?,
        };
        // In a lesson or a question, no input at all would stand for the one that it started with.
        if !about.has_input(&parsed.input) && self.scene.activity != Activity::Exploring {
            return Err(Error::invalid("the input is empty"));
        }
        Ok(parsed)
    }

    /// Is called after the input was edited outside the text box. The typed text stays if it still reads as the input.
    pub(super) fn drop_outdated_text(&mut self) {
        let Some(TypedText { text, .. }) = self.text.take() else { return };
        let input = self.scene.input.clone();
        let parsed = self.read(&text, &input);
        if parsed.as_ref().is_ok_and(|parsed| parsed.input == input) {
            self.text = Some(TypedText { text, typed_over: input, parsed: Some(Rc::new(parsed)) });
        }
    }

    /// Takes the input of other work, with all that was typed to make it.
    pub(super) fn take_input_of(&mut self, other: &Self) {
        self.scene = self.scene.with_input_of(&other.scene);
        self.take_typing_of(other);
    }

    pub(super) fn take_typing_of(&mut self, other: &Self) {
        self.text = other.text.clone();
        self.cell = other.cell.clone();
        self.is_input_own = other.is_input_own;
    }

    /// Frees the memory that the reading of the typed text takes. `parse_again` makes up for it.
    pub(super) fn forget_parsed(&mut self) {
        if let Some(typed) = &mut self.text {
            typed.parsed = None;
        }
    }

    pub(super) fn parse_again(&mut self) {
        if let Some(typed) = self.text.take() {
            let parsed = Some(Rc::new(self.read(&typed.text, &typed.typed_over)));
            self.text = Some(TypedText { parsed, ..typed });
        }
    }

    pub(super) fn has_the_input_of(&self, other: &Self) -> bool {
        self.typed_text() == other.typed_text() && self.scene.input == other.scene.input
    }

    /// Tells whether there is anything to undo between the two. A different step does not count.
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        self.typed_text() != other.typed_text()
            || self.cell != other.cell
            || self.scene.rewound() != other.scene.rewound()
    }

    /// Tells whether both have the same part of the same file open, or both have no file.
    pub(super) fn has_the_file_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other]
            .map(|work| work.file.as_ref().map(|file| (Rc::as_ptr(&file.reading), file.chosen, &file.setting)));
        ours == theirs
    }

    fn parsed(&self) -> Option<&Result<Parsed>> {
        self.text.as_ref()?.parsed.as_deref()
    }

    /// Lists what had to be assumed to read the typed text.
    pub fn assumptions(&self) -> &[String] {
        match self.parsed() {
            Some(Ok(parsed)) => &parsed.warnings,
            _ => &[],
        }
    }

    pub fn syntax_error(&self) -> Option<&Error> {
        self.parsed()?.as_ref().err()
    }

    /// Adds the line of the typed text to an error about the input.
    pub(super) fn locate(&self, error: Error) -> Error {
        match self.parsed() {
            Some(Ok(parsed)) => parsed.locate(error),
            _ => self.unread_group(&error).unwrap_or(error),
        }
    }

    /// If an error is about a cell whose text is no list of names, gives the reason why it is none.
    fn unread_group(&self, error: &Error) -> Option<Error> {
        let place = error.place()?;
        let field =
            self.scene.schema().iter().find(|field| field.key == place.field && field.shape == FieldShape::Groups)?;
        let cause = MemberReader::default().list(&cell_text(&self.scene, field, place)).err()?;
        Some(cause.within(field.key).at(place.clone()))
    }

    /// Tells whether the table can show all that the typed text says.
    pub fn fits_the_table(&self) -> bool {
        let schema = self.scene.schema();
        let fits =
            |(key, value): &(Arc<str>, Value)| schema.iter().any(|field| field.key == &**key && field.can_hold(value));
        self.text.is_none() || (self.syntax_error().is_none() && self.scene.input.entries().iter().all(fits))
    }
}

//! A scene together with what has been typed for it, which need not read as an input.

use crate::engine::{Error, Result, Scene, Value};
use crate::formats::json;
use crate::formats::notation::{self, Parsed};
use crate::page::table::Typed;
use std::rc::Rc;

/// Browsers lay a text area out whole at each keystroke. A longer text is opened as a file is, by the worker.
pub const LONGEST_TEXT: usize = 500_000;
const MOST_VALUES_AS_TEXT: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Editor {
    Table,
    Notation,
    Json,
}

impl Editor {
    pub const ALL: [Self; 3] = [Self::Table, Self::Notation, Self::Json];

    pub fn label(self) -> &'static str {
        ["Table", "Text", "JSON"][self as usize]
    }
}

#[derive(Clone)]
pub struct Draft {
    pub scene: Scene,
    pub editor: Editor,
    pub typed: Option<Typed>,
    /// The text view's text. None in the table, and for an input that is too large to be edited as text.
    pub text: Option<Rc<str>>,
    /// What that text reads as, once it has been typed in.
    parsed: Option<Rc<Result<Parsed>>>,
}

impl Draft {
    pub(super) fn new(scene: Scene) -> Self {
        Self { scene, editor: Editor::Table, typed: None, text: None, parsed: None }
    }

    /// Writes the text view anew from the input.
    pub(super) fn rewrite(&mut self) {
        let input = &self.scene.input;
        let text = match self.editor {
            Editor::Table => None,
            _ if input.outweighs(MOST_VALUES_AS_TEXT) => None,
            Editor::Notation => Some(notation::write(self.scene.lab.form(input), input)),
            Editor::Json => Some(json::pretty(input)),
        };
        self.text = text.filter(|text| text.len() <= LONGEST_TEXT).map(Rc::from);
        (self.typed, self.parsed) = (None, None);
    }

    pub fn type_text(&mut self, text: &str) {
        let parsed = notation::read_either(self.scene.lab, text).and_then(|parsed| {
            // In a lesson or an exercise, no input at all would stand for the one that it started with.
            let is_usable = !(parsed.input.entries().is_empty() && self.scene.has_material());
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

    pub(super) fn syntax_error(&self) -> Option<&Error> {
        self.parsed.as_deref()?.as_ref().err()
    }

    /// Adds the line of the typed text to an error about the input.
    pub(super) fn locate(&self, error: Error) -> Error {
        match self.parsed.as_deref() {
            Some(Ok(parsed)) => parsed.locate(error),
            _ => error,
        }
    }

    /// Whether the input would come through a change of editor whole.
    pub fn can_switch(&self) -> bool {
        let (input, form) = (&self.scene.input, self.scene.lab.form(&self.scene.input));
        let fits =
            |(key, value): &(Rc<str>, Value)| form.iter().any(|field| field.key == &**key && field.can_hold(value));
        self.parsed.is_none() || (self.syntax_error().is_none() && input.entries().iter().all(fits))
    }
}

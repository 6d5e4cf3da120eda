//! The errors that were found in a dump, as its scene keeps them.

use faultline_base::{Name, Value, list};
use faultline_core::draft::{Field, FieldShape, Kind, Rows, column};
use faultline_rust::errors::{Diagnostic, LineNote, rule};
use faultline_rust::source::{SourcePosition, Span};
use serde::Deserialize;

/// The errors in a dump: the borrow’s lifetime and the point of the conflict, the words, and three lines to mark.
pub static ERRORS: Field = Field::option(
    "errors",
    "Errors",
    FieldShape::Rows(Rows::new(
        "error",
        &[
            column("region", Kind::Text),
            column("point", Kind::Name),
            column("code", Kind::Text),
            column("line", Kind::Number),
            column("message", Kind::Text),
            column("rule", Kind::Text),
            column("conflict line", Kind::Number),
            column("conflict", Kind::Text),
            column("borrow line", Kind::Number),
            column("borrow", Kind::Text),
            column("use line", Kind::Number),
            column("use", Kind::Text),
        ],
    )),
);

/// A row of [`ERRORS`].
#[derive(Deserialize)]
pub struct DumpError {
    #[serde(rename = "region")]
    pub lifetime: Name,
    pub point: Name,
    code: String,
    line: u32,
    message: String,
    /// The stored rule, which is not shown. Version 1 stored a harm here that the checker had not established, so the
    /// rule is taken from the error code instead.
    _rule: String,
    conflict_line: u32,
    conflict: String,
    borrow_line: u32,
    borrow: String,
    use_line: u32,
    later_use: String,
}

impl DumpError {
    pub fn row(lifetime: &Value, point: &Value, error: &Diagnostic) -> Value {
        let words =
            list![lifetime, point, error.code.clone(), error.span.line(), error.message.plain(), error.rule.clone()];
        let none = LineNote::new(0, "none");
        let notes = [&error.conflict].into_iter().chain(&error.notes).chain([&none]).take(3);
        let mut row = words.items().to_vec();
        for note in notes {
            row.push(note.line.into());
            row.push(note.text.as_str().into());
        }
        row.into_iter().collect()
    }

    /// Rebuilds the error. Its words may come from a link, so control characters, which a page cannot show, are removed.
    pub fn diagnostic(&self) -> Diagnostic {
        let start = SourcePosition { line: self.line, column: 0 };
        let clean = |text: &str| text.replace(char::is_control, "");
        let notes = [(self.borrow_line, &self.borrow), (self.use_line, &self.later_use)]
            .into_iter()
            .filter(|(line, _)| *line > 0);
        Diagnostic {
            origin: None,
            code: Some(clean(&self.code)),
            span: Span { start, end: start },
            message: clean(&self.message).into(),
            rule: rule(Some(&self.code)).into(),
            conflict: LineNote::new(self.conflict_line, clean(&self.conflict)),
            notes: notes.map(|(line, text)| LineNote::new(line, clean(text))).collect(),
            is_cautious: false,
        }
    }
}

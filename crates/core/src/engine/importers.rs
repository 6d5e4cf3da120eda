//! What a lab adds to the reading of files. Only the worker and the API carry this.

use super::files::Part;
use crate::draft::Field;
use crate::text::array::Array;
use crate::text::table::TableKind;
use faultline_base::{Draft, Result, Value};

/// With [`Importers::NONE`], a lab's input is still read from links, JSON and the notation.
pub struct Importers {
    pub tool_formats: &'static [ToolFormat],
    pub tables: &'static [TableKind],
    /// Takes the arguments of a call as they are written in Python, if they have the shape of this lab's.
    pub call_arguments: fn(&[Value]) -> Option<Guess>,
    /// Takes a list that holds nothing but keys. It is also given the input that is open, or null.
    pub bare_keys: Option<fn(Array, &Draft) -> Guess>,
    /// Whether a text that has none of the notation's keywords is one for the editor's `read_typed` all the same.
    pub is_typed_input: fn(&str) -> bool,
    /// Mends a draft that has only one meaning, and gives warnings that say what it did. It is also given the
    /// input that is open, or null.
    pub tidy: fn(&mut Draft, &Draft) -> Vec<String>,
    /// The value for a parameter that a table or the notation leaves out.
    pub usual_value: fn(&Field, &Draft) -> Option<f64>,
    /// A warning about what may be a slip in a table or the notation.
    pub suspicion: fn(&Draft) -> Option<String>,
    /// Chooses what the page first shows of an input that it has opened, by setting options of its view.
    pub prepare_view: fn(&Draft, &mut Value),
    /// Adds a file to the view of the open input, if it belongs there, and says so in a sentence.
    pub attach: fn(&str, &mut Value) -> Option<&'static str>,
    /// The fields of the output that hold one pair rather than a list, and so are one row of a CSV file.
    pub pairs_in_output: &'static [&'static str],
    /// What else the lab reads, for the message about a text that nothing reads.
    pub also_reads: &'static [&'static str],
}

impl Importers {
    pub const NONE: Self = Self {
        tool_formats: &[],
        tables: &[],
        call_arguments: |_| None,
        bare_keys: None,
        is_typed_input: |_| false,
        tidy: |_, _| Vec::new(),
        usual_value: |_, _| None,
        suspicion: |_| None,
        prepare_view: |_, _| {},
        attach: |_, _| None,
        pairs_in_output: &[],
        also_reads: &[],
    };
}

/// An input for which something had to be assumed, with warnings that say what.
pub struct Guess {
    pub input: Draft,
    pub warnings: Vec<String>,
}

impl Guess {
    /// Gives the arguments of a call the keys of these fields, in order.
    pub fn from_arguments(fields: &[&Field], arguments: &[Value]) -> Self {
        let given = fields.iter().zip(arguments).filter(|(_, value)| !value.is_null());
        Self {
            input: Value::map(given.map(|(field, value)| (field.key.into(), value.clone())).collect()),
            warnings: Vec::new(),
        }
    }
}

/// What some real tool prints, such as a log.
pub struct ToolFormat {
    pub recognises: fn(&str) -> bool,
    /// If not, the text is also tried as JSON and as a table, since a name in those may look like it.
    pub is_unmistakable: bool,
    /// What a text of this format may leave open.
    pub ambiguity: Option<&'static Ambiguity>,
    /// Reads the text. The index is the user's answer to `ambiguity`.
    pub read: fn(&str, Option<usize>) -> Result<Imported>,
}

pub struct Ambiguity {
    /// The option of the API's `read` that settles it.
    pub option: &'static str,
    /// Documents that option.
    #[cfg_attr(not(feature = "typescript"), expect(dead_code, reason = "only `faultline.d.ts` shows it"))]
    pub help: &'static str,
    /// Each answer's name in that option, and its label on the page.
    pub answers: &'static [(&'static str, &'static str)],
}

/// What was read from a tool's output.
pub struct Imported {
    pub parts: Vec<Part>,
    pub summary: String,
    pub warnings: Vec<String>,
    /// Whether the text leaves the format's ambiguity open, even if the user has answered it.
    pub is_ambiguous: bool,
    /// What a log tells that belongs to none of its parts. It is passed to `WhatIf::estimate`.
    pub about_the_whole: Value,
}

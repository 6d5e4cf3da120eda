//! What a lab adds to the reading of files. Only the worker and the API carry this.

use super::log_viewer::FilePart;
use crate::draft::Field;
use crate::text::array::Array;
use crate::text::table::TableKind;
use faultline_base::ViewOptions;
use faultline_base::{Draft, Result, Value};

/// A lab's ways of reading files. Without any of these methods, its input is still read from links, JSON and the
/// notation.
pub trait Importing: Sync {
    fn tool_formats(&self) -> &'static [ToolFormat] {
        &[]
    }

    fn tables(&self) -> &'static [TableKind] {
        &[]
    }

    /// Takes the arguments of a call as they are written in Python, if they have the shape of this lab's.
    fn call_arguments(&self, _arguments: &[Value]) -> Option<Guess> {
        None
    }

    /// Gives the reader for a list that holds nothing but keys. That is also given the input that is open, or null.
    fn bare_keys(&self) -> Option<fn(Array, &Draft) -> Guess> {
        None
    }

    /// Tells whether a text that has none of the notation's keywords is one for `Editor::read_typed` all the same.
    fn is_typed_input(&self, _text: &str) -> bool {
        false
    }

    /// Mends a draft that has only one meaning, and gives warnings that say what it did. `open` is the input that is
    /// open, or null.
    fn tidy(&self, _input: &mut Draft, _open: &Draft) -> Vec<String> {
        Vec::new()
    }

    /// Gives the value for a parameter that a table or the notation leaves out.
    fn usual_value(&self, _field: &Field, _input: &Draft) -> Option<f64> {
        None
    }

    /// Warns of what may be a slip in a table or the notation.
    fn suspicion(&self, _input: &Draft) -> Option<String> {
        None
    }

    /// Chooses what the page first shows of an input that it has opened, by setting options of its view.
    fn prepare_view(&self, _input: &Draft, _view: &mut ViewOptions) {}

    /// Adds a file to the view of the open input, if it belongs there, and says so in a sentence.
    fn attach(&self, _text: &str, _view: &mut ViewOptions) -> Option<&'static str> {
        None
    }

    /// Lists the fields of the output that hold one pair rather than a list, and so are one row of a CSV file.
    fn pairs_in_output(&self) -> &'static [&'static str] {
        &[]
    }

    /// Lists what else the lab reads, for the message about a text that nothing reads.
    fn also_reads(&self) -> &'static [&'static str] {
        &[]
    }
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
            input: Draft(Value::map(given.map(|(field, value)| (field.key.into(), value.clone())).collect())),
            warnings: Vec::new(),
        }
    }
}

/// What some real tool prints, such as a log.
pub struct ToolFormat {
    pub recognises: fn(&str) -> bool,
    /// If this is false, the text is also tried as JSON and as a table, since a name in one of those may look like the
    /// format.
    pub is_unmistakable: bool,
    /// What a text of this format may leave open.
    pub ambiguity: Option<&'static Ambiguity>,
    /// Reads the text. The index is the user's answer to `ambiguity`.
    pub read: fn(&str, Option<usize>) -> Result<Imported>,
}

pub struct Ambiguity {
    /// The option of the API's `read` that settles it.
    pub option: &'static str,
    /// The documentation of that option.
    pub help: &'static str,
    /// Each answer's name in that option, and its label on the page.
    pub answers: &'static [(&'static str, &'static str)],
}

/// What was read from a tool's output.
pub struct Imported {
    pub parts: Vec<FilePart>,
    pub summary: String,
    pub warnings: Vec<String>,
    /// Whether the text leaves the format's ambiguity open, even if the user has answered it.
    pub is_ambiguous: bool,
    /// What a log tells that belongs to none of its parts. It is passed to `LogViewer::estimate`.
    pub about_the_whole: Value,
}

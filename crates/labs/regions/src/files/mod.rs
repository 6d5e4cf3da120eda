//! Reads constraints as people bring them: as tables, as the arguments of a call, and as rustc's dumps.

mod dump;
mod facts;
mod first_view;
pub(crate) mod source;
mod spelling;
mod table;

use super::lab::RegionsLab;
use super::schema::FIELDS;
use super::typed;
use faultline_base::{Draft, Value, ViewOptions};
use faultline_core::lab::{Guess, Importing, ToolFormat};
use faultline_core::text::table::TableKind;

pub use source::{DUMP_COMMANDS, attachment_label};

static TOOL_FORMATS: &[ToolFormat] = &[
    ToolFormat {
        recognises: dump::recognises,
        is_unmistakable: true,
        ambiguity: None,
        read: |text, _| dump::read(text),
    },
    ToolFormat {
        recognises: source::is_compiler_error,
        is_unmistakable: true,
        ambiguity: None,
        read: |_, _| Err(source::refusal()),
    },
    ToolFormat {
        recognises: facts::recognises,
        is_unmistakable: true,
        ambiguity: None,
        read: |text, _| facts::read(text),
    },
    ToolFormat {
        recognises: source::recognises,
        is_unmistakable: false,
        ambiguity: None,
        read: |text, _| Ok(source::read(text)),
    },
];

impl Importing for RegionsLab {
    fn tool_formats(&self) -> &'static [ToolFormat] {
        TOOL_FORMATS
    }

    fn tables(&self) -> &'static [TableKind] {
        &table::TABLES
    }

    fn call_arguments(&self, arguments: &[Value]) -> Option<Guess> {
        let [Value::List(names), Value::List(outlives), ..] = arguments else { return None };
        let fits = arguments.len() <= FIELDS.len()
            && names.iter().all(|name| name.text().is_some())
            && outlives.iter().all(Value::is_list);
        fits.then(|| Guess::from_arguments(&FIELDS, arguments))
    }

    fn is_typed_input(&self, text: &str) -> bool {
        typed::recognises(text)
    }

    fn tidy(&self, input: &mut Draft, _open: &Draft) -> Vec<String> {
        spelling::join_equal_spellings(input).into_iter().collect()
    }

    fn suspicion(&self, input: &Draft) -> Option<String> {
        spelling::suspicion(input)
    }

    fn prepare_view(&self, input: &Draft, view: &mut ViewOptions) {
        first_view::choose_lifetime(input, view);
    }

    fn attach(&self, text: &str, view: &mut ViewOptions) -> Option<&'static str> {
        source::attach(text, view)
    }

    fn also_reads(&self) -> &'static [&'static str] {
        &["constraints ('a: 'b)", "a Rust program", "a rustc dump"]
    }
}

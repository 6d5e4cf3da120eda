//! Constraints as people bring them: tables, the arguments of a call, and rustc's dumps.

mod dump;
mod facts;
mod first_view;
mod source;
mod spelling;
mod table;

use super::form::FIELDS;
use super::typed;
use faultline_base::Value;
use faultline_core::engine::{Guess, Importers, OwnFiles, ToolFormat, ToolHelp};

pub static IMPORTERS: Importers = Importers {
    tool_formats: &[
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
    ],
    tables: &table::TABLES,
    call_arguments,
    is_typed_input: typed::recognises,
    tidy: |draft, _| spelling::join_equal_spellings(draft).into_iter().collect(),
    suspicion: spelling::suspicion,
    prepare_view: first_view::choose_region,
    attach: source::attach,
    also_reads: &["constraints ('a: 'b)", "a Rust program", "a rustc dump"],
    ..Importers::NONE
};

pub static FILES: OwnFiles = OwnFiles {
    tool: Some(ToolHelp {
        makes: "a rustc dump",
        commands: source::DUMP_COMMANDS,
        file: "mir_dump/*.nll.0.mir",
        sample: None,
    }),
    attachment_label: source::attachment_label,
    ..OwnFiles::NONE
};

fn call_arguments(arguments: &[Value]) -> Option<Guess> {
    let [Value::List(names), Value::List(edges), ..] = arguments else { return None };
    let fits = arguments.len() <= FIELDS.len()
        && names.iter().all(|name| name.text().is_some())
        && edges.iter().all(Value::is_list);
    fits.then(|| Guess::from_arguments(&FIELDS, arguments))
}

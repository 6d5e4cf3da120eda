//! Constraints as people bring them: tables, the arguments of a call, and rustc's dumps.

mod dump;
mod first_view;
mod source;
mod table;

use super::form::{FIELDS, REGIONS};
use crate::base::words::clipped;
use crate::base::{Draft, Value};
use crate::engine::{Guess, Importers, OwnFiles, ToolFormat, ToolHelp};
use std::collections::HashMap;

pub static IMPORTERS: Importers = Importers {
    tool_formats: &[
        ToolFormat {
            recognises: dump::recognises,
            is_unmistakable: true,
            ambiguity: None,
            read: |text, _| dump::read(text),
        },
        ToolFormat {
            recognises: source::recognises,
            is_unmistakable: true,
            ambiguity: None,
            read: |_, _| Err(source::refusal()),
        },
    ],
    tables: &table::TABLES,
    call_arguments,
    suspicion: lookalikes,
    prepare_view: first_view::choose_region,
    attach: source::attach,
    also_reads: &["constraints ('a: 'b)", "a rustc dump"],
    ..Importers::NONE
};

pub static FILES: OwnFiles = OwnFiles {
    tool: Some(ToolHelp { makes: "a rustc dump", command: source::DUMP_COMMAND, file: "mir_dump/*.nll.0.mir" }),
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

/// Where regions are declared by being mentioned, a slip of the pen makes a new one.
fn lookalikes(draft: &Draft) -> Option<String> {
    let mut seen = HashMap::new();
    draft.get(REGIONS.key).items().iter().filter_map(Value::text).find_map(|name| {
        let plain = name.trim_start_matches(['\'', '‘', '’']).trim_end_matches(['.', ';', ',']).to_lowercase();
        let other = seen.insert(plain, name).filter(|other| *other != name)?;
        let (other, name) = (clipped(other, 40), clipped(name, 40));
        Some(format!("“{other}” and “{name}” look alike, but are different regions."))
    })
}

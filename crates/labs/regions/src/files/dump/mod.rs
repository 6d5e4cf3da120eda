//! Reads rustc's region dumps (`-Zdump-mir=nll`) as an input. A dump calls a lifetime a region, and so does this
//! module.

mod annotations;
mod body;
mod by_region;
mod caveats;
mod conflicts;
mod contents;
mod elements;
mod forbidden;
mod function;
mod paths;
mod placeholders;
mod preamble;
mod solution;
mod statements;

use crate::dump_errors::{DumpError, ERRORS};
use crate::schema::FORBIDDEN;
use conflicts::DumpConflict;
use contents::Dump;
use faultline_base::Draft;
use faultline_base::RealFigures;
use faultline_base::ViewOptions;
use faultline_base::words::{clipped, count};
use faultline_base::{Result, Value};
use faultline_core::lab::{FilePart, Imported};
use solution::DumpSolution;

pub fn recognises(text: &str) -> bool {
    const OPENINGS: [&str; 4] =
        ["// MIR for ", "| Free Region Mapping", "| Inferred Region Values", "| Inference Constraints"];
    let starts_a_line = |opening| text.lines().any(|line| line.trim_start().starts_with(opening));
    OPENINGS.into_iter().any(|opening| text.contains(opening) && starts_a_line(opening))
}

pub fn read(text: &str) -> Result<Imported> {
    let mut dump = Dump::read(text)?;
    let placeholders = placeholders::seeds(&dump);
    let mut input = Draft(dump.input(&placeholders)?);
    let solution = DumpSolution::new(&input, &dump.elements)?;
    let live = dump.live_points()?;
    let mut view = annotations::view(&dump);
    let conflicts = conflicts::find(&dump, &solution, &live, &annotations::labels(&dump));
    let mut forbidden = forbidden::derive(&dump, &solution, &placeholders)?;
    let mut errors = Vec::new();
    for DumpConflict { region, point, diagnostic } in conflicts.iter().flatten() {
        forbidden.add(*region, std::iter::once(*point))?;
        errors.push(DumpError::row(dump.name(*region), &dump.elements.names[*point as usize], diagnostic));
    }
    input.set(FORBIDDEN.key, forbidden.into_value(&dump.preamble, &dump.elements));
    view.set(ERRORS.key, Some(errors).filter(|rows| !rows.is_empty()).into());

    let title = text.lines().find_map(|line| line.trim_start().strip_prefix("// MIR for `")?.split('`').next());
    let label = title.map_or_else(|| "a body".into(), |title| clipped(&paths::without_folders(title), 80));
    let regions = count(dump.names.len(), "lifetime");
    let edges = count(dump.preamble.edges.len(), "printed constraint");
    Ok(Imported {
        summary: format!(
            "Read rustc’s dump of {label}: {regions}, {edges} and {}.",
            count(dump.elements.points, "point")
        ),
        warnings: caveats::warnings(&dump, &solution, conflicts.is_some()),
        parts: vec![FilePart { label, input, view: ViewOptions(view), recorded: RealFigures(dump.recorded()) }],
        is_ambiguous: false,
        about_the_whole: Value::Null,
    })
}

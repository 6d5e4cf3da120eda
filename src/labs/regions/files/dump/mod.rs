//! rustc's region dumps (`-Zdump-mir=nll`) as an input.

mod annotations;
mod body;
mod by_region;
mod caveats;
mod contents;
mod elements;
mod forbidden;
mod paths;
mod placeholders;
mod preamble;
mod solution;

use crate::base::Result;
use crate::base::words::{clipped, count};
use crate::engine::{Imported, Part};
use crate::labs::regions::form::FORBIDDEN;
use contents::Dump;
use solution::Solution;

pub fn recognises(text: &str) -> bool {
    const OPENINGS: [&str; 4] =
        ["// MIR for ", "| Free Region Mapping", "| Inferred Region Values", "| Inference Constraints"];
    let starts_a_line = |opening| text.lines().any(|line| line.trim_start().starts_with(opening));
    OPENINGS.into_iter().any(|opening| text.contains(opening) && starts_a_line(opening))
}

pub fn read(text: &str) -> Result<Imported> {
    let mut dump = Dump::read(text)?;
    let placeholders = placeholders::seeds(&dump);
    let mut input = dump.input(&placeholders)?;
    let solution = Solution::new(&input, &dump.elements)?;
    input.set(
        FORBIDDEN.key,
        forbidden::derive(&dump, &solution, &placeholders)?.into_value(&dump.preamble, &dump.elements),
    );

    let title = text.lines().find_map(|line| line.trim_start().strip_prefix("// MIR for `")?.split('`').next());
    let label = title.map_or_else(|| "a body".into(), |title| clipped(&paths::without_folders(title), 80));
    let (regions, edges) =
        (count(dump.names.len(), "lifetime"), count(dump.preamble.edges.len(), "printed constraint"));
    Ok(Imported {
        summary: format!(
            "Read rustc’s dump of {label}: {regions}, {edges} and {}.",
            count(dump.elements.points, "point")
        ),

        warnings: caveats::warnings(&dump, &solution),
        parts: vec![Part { label, input, view: annotations::view(&dump), recorded: dump.recorded() }],
        is_ambiguous: false,
    })
}

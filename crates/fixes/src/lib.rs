//! Finds small edits after which a rejected Rust program compiles.
//!
//! Nothing here knows types. Each kind of repair proposes edits from the syntax around an error, and the checker decides
//! which of them are right.
//!
//! | Module | What it does |
//! |---|---|
//! | `outline` | Reads the text into a plain tree, in which each node knows its bytes |
//! | `site` | Finds the nodes that an error is about |
//! | `repairs` | Proposes edits, with one file for each family |
//! | `search` | Tries them on the checker, one error after the other, within a budget |
//! | `behaviour` | Runs the program before and after, to see whether it still prints the same |

mod behaviour;
mod edit;
mod outline;
mod repairs;
mod search;
mod site;
#[cfg(test)]
mod tests;

use behaviour::{Behaviour, Comparison};
use faultline_base::Result;
use faultline_base::fix::{ChangedLine, Fix};
use faultline_base::words::count;
use faultline_rust::edition::Edition;
use search::{Search, Solution};
use similar::{Algorithm, ChangeTag};

const MOST_FIXES: usize = 3;

/// Lists up to three fixes, best first. The list is empty if the program has no errors, or no fix is found.
///
/// Fails if the program cannot be checked.
pub fn fixes(program: &str, edition: Edition) -> Result<Vec<Fix>> {
    let solutions = Search::new(program, edition).solutions()?;
    if solutions.is_empty() {
        return Ok(Vec::new());
    }
    let before = Behaviour::of(program, edition);
    let compared = solutions
        .into_iter()
        .map(|solution| (before.compared_with(&Behaviour::of(&solution.program, edition)), solution));
    let mut compared: Vec<_> = compared.filter(|(comparison, _)| *comparison != Comparison::Broken).collect();
    compared.sort_by_key(|(comparison, solution)| (*comparison == Comparison::Changed, solution.price()));
    Ok(compared
        .into_iter()
        .take(MOST_FIXES)
        .map(|(comparison, solution)| described(program, solution, comparison))
        .collect())
}

fn described(original: &str, Solution { program, repairs }: Solution, comparison: Comparison) -> Fix {
    let title = match &repairs[..] {
        [only] => only.title.clone(),
        [first, second] => format!("{}, and {}{}", first.title, second.title[..1].to_lowercase(), &second.title[1..]),
        all => format!("{}, and make {}", all[0].title, count(all.len() - 1, "more change")),
    };
    let dearest = repairs.iter().rev().max_by_key(|repair| repair.cost).map_or("", |repair| repair.cost.in_words());
    let remark = if comparison == Comparison::Changed {
        " The program then prints something else than it would if it ran as it is."
    } else {
        ""
    };
    Fix { title, cost: format!("{dearest}{remark}"), changes: changes(original, &program), program }
}

fn changes(before: &str, after: &str) -> Vec<ChangedLine> {
    let [old, new] = [before, after].map(|text| text.lines().collect::<Vec<_>>());
    let operations = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
    let changed = operations
        .iter()
        .flat_map(|operation| operation.iter_changes(&old, &new))
        .filter(|change| change.tag() != ChangeTag::Equal);
    changed
        .map(|change| ChangedLine {
            is_added: change.tag() == ChangeTag::Insert,
            line: change.new_index().or(change.old_index()).unwrap_or(0) + 1,
            text: change.value().trim().into(),
        })
        .collect()
}

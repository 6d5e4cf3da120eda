//! What “Give the result” can ask about a heap. Either of two equal children may be taken, so there can be several answers.

use crate::conditions::code_template;
use crate::instance::{Instance, Node};
use crate::moves::Ties;
use crate::operation_kind::OperationKind;
use crate::run::HeapRecording;
use crate::tally::Tally;
use crate::trace_table::{label, trace_table};
use faultline_base::{Result, limits};
use faultline_core::lab::results::{Ask, Blank, Material, ResultQuestion, RightAnswer};
use faultline_core::run::{Keep, RunOptions, TraceTable};

const MOST_ELEMENTS: usize = 31;
const MOST_OPERATIONS: usize = 30;
/// No more than so many ways to break the ties are followed.
const MOST_RUNS: usize = 512;

const ARRAYS: Ask = Ask { name: "arrays", label: "The array after each operation" };
const FINAL_ARRAY: Ask = Ask { name: "final array", label: "The array at the end" };
const EXTRACTED: Ask = Ask { name: "extracted", label: "The keys that are extracted" };
const TABLE: Ask = Ask { name: "table", label: "The cells of the trace table" };
const SWAPS: Ask = Ask { name: "swaps", label: "The number of swaps" };
const COMPARISONS: Ask = Ask { name: "comparisons", label: "The number of comparisons" };

pub fn asks(instance: &Instance) -> Vec<Ask> {
    // After a delete or a change of key, books differ on how often an element is compared with its parent.
    let has_a_clear_count = !instance.kinds.has(OperationKind::Delete) && !instance.kinds.has(OperationKind::ChangeKey);
    let offered = [
        (ARRAYS, instance.commands.len() > 1),
        (FINAL_ARRAY, true),
        (EXTRACTED, instance.kinds.extracts),
        (TABLE, true),
        (SWAPS, true),
        (COMPARISONS, has_a_clear_count),
    ];
    offered.into_iter().filter_map(|(ask, is_offered)| is_offered.then_some(ask)).collect()
}

pub fn question(instance: &Instance, ask: &str) -> Result<ResultQuestion> {
    limits::at_most(instance.commands.len(), MOST_OPERATIONS, "operations to work out by hand")?;
    limits::at_most(instance.nodes().count(), MOST_ELEMENTS + MOST_OPERATIONS, "keys to work with by hand")?;
    let runs = runs(instance);
    let own = &runs[0];
    limits::at_most(own.history.largest_size(), MOST_ELEMENTS, "elements to work with by hand")?;

    let starts = instance.commands.iter().zip(&own.history.starts);
    let operations: Vec<String> = starts.map(|(command, start)| label(instance, *command, start.old)).collect();
    let keys = |nodes: Vec<Node>| nodes.into_iter().map(|node| instance.key(node)).collect::<Vec<_>>();
    let start = match keys(instance.array.clone()).join(" ") {
        empty if empty.is_empty() => format!("Start with no keys, in {}.", instance.convention.in_words()),
        array => format!("Start with the array {array}, as {}.", instance.convention.in_words()),
    };
    let task = format!("{start} Then: {}.", operations.join(", "));
    let sequence =
        |of: &dyn Fn(&HeapRecording) -> Vec<Node>| RightAnswer::Sequence(runs.iter().map(of).map(keys).collect());
    let count = |of: fn(Tally) -> u32| {
        RightAnswer::Number(runs.iter().map(|run| of(run.tally(run.steps.outline.last)).into()).collect())
    };
    let question = match ask {
        _ if ask == ARRAYS.name => {
            let blank = |(position, operation): (usize, &String)| Blank {
                label: format!("After {operation}"),
                right: sequence(&|run| array_after(run, position)),
            };
            let blanks = operations.iter().enumerate().map(blank).collect();
            ResultQuestion::new(format!("{start} Write the array after each operation."), blanks)
        }
        _ if ask == TABLE.name => {
            let tables: Vec<TraceTable> = runs.iter().map(|run| trace_table(&run.at(0))).collect::<Result<_>>()?;
            blank_table(&tables, &start)
        }
        _ if ask == EXTRACTED.name => {
            let extracted = sequence(&|run| run.history.extracts.iter().map(|extraction| extraction.node).collect());
            ResultQuestion::single(task, "The keys that are extracted, in order", extracted)
        }
        _ if ask == SWAPS.name => {
            let prompt = format!("{task} Moving the last element into a hole is no swap.");
            ResultQuestion::single(prompt, SWAPS.label, count(|tally| tally.swaps))
        }
        _ if ask == COMPARISONS.name => {
            let prompt = format!("{task} Count each comparison of two keys, also those between two children.");
            ResultQuestion::single(prompt, COMPARISONS.label, count(|tally| tally.comparisons))
        }
        _ => ResultQuestion::single(task, FINAL_ARRAY.label, sequence(&|run| run.history.final_array())),
    };
    Ok(if instance.array.is_empty() { question.about(Material::Nothing) } else { question })
}

/// Runs the instance for each way to break its ties. The first run is the lab's own, and the second always takes the
/// other child. The rest come in the order of how often they take it.
fn runs(instance: &Instance) -> Vec<HeapRecording> {
    let mut choices: Vec<i64> = vec![0];
    let mut runs = Vec::new();
    while let Some(&reversed) = choices.get(runs.len()).filter(|_| runs.len() < MOST_RUNS) {
        let options = RunOptions::new(code_template(instance.convention).correct(), Keep::EveryStep);
        let mut ties = Ties { reversed, met: 0 };
        runs.push(HeapRecording::breaking_ties(instance.clone(), options, &mut ties));
        if reversed == 0 && ties.met > 0 {
            choices.push(-1);
        }
        let later_ties = i64::BITS - reversed.leading_zeros()..ties.met.min(i64::BITS - 1);
        choices.extend(later_ties.map(|tie| reversed | 1 << tie));
    }
    runs
}

fn array_after(run: &HeapRecording, position: usize) -> Vec<Node> {
    let history = &run.history;
    let step = history.starts.get(position + 1).map_or(run.steps.outline.last, |next| next.step - 1);
    (0..history.largest_size()).filter_map(|index| history.array.at(index, step)).collect()
}

/// Takes the table of each run. They all have the same rows.
fn blank_table(tables: &[TraceTable], start: &str) -> ResultQuestion {
    let cells = |table: &TraceTable, row: usize| -> Vec<String> {
        let cells = table.rows.get(row).into_iter().flat_map(|row| &row.cells);
        cells.map(|cell| cell.text.clone()).filter(|text| !text.is_empty()).collect()
    };
    let blank = |row: usize| Blank {
        label: tables[0].rows[row].label.clone(),
        right: RightAnswer::Sequence(tables.iter().map(|table| cells(table, row)).collect()),
    };
    ResultQuestion {
        prompt: format!(
            "{start} Each row is the array after its step. A cell that you leave empty is as in the row above."
        ),
        given: Material::Picture,
        blanks: (1..tables[0].rows.len()).map(blank).collect(),
        table: Some([tables[0].columns.clone(), cells(&tables[0], 0)]),
    }
}

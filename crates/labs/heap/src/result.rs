//! What a finished run gives: for the API, and in words for the page.

use super::input::{Element, HeapKey};
use super::instance::{Instance, Node};
use super::output::{Direction, EraseOutput, Output, ScriptOutput};
use super::run::HeapRecording;
use faultline_base::Name;
use faultline_base::words::listed;
use faultline_core::run::ResultRow;

pub fn output(run: &HeapRecording) -> Output {
    let instance = &run.history.instance;
    let Some(index) = instance.single_delete() else {
        let popped = run.history.extracts.iter().map(|extraction| instance.name(extraction.node.id).clone()).collect();
        return Output::Script(ScriptOutput { slots: elements(instance, &run.history.final_array()), popped });
    };
    Output::Erase(delete_output(instance, index, run.direction))
}

fn elements(instance: &Instance, nodes: &[Node]) -> Vec<Element> {
    nodes
        .iter()
        .map(|node| Element::new(instance.name(node.id).clone(), HeapKey(instance.scale.value(node.key))))
        .collect()
}

/// Returns the output of a single delete. It describes the array before any sifting, so only its direction depends on
/// the code.
pub fn delete_output(instance: &Instance, index: usize, direction: Direction) -> EraseOutput {
    let name = |node: &Node| instance.name(node.id).clone();
    let mut array = instance.array.clone();
    let removed = array.swap_remove(index);
    let mut retained: Vec<Name> = array.iter().map(name).collect();
    retained.sort_unstable();
    EraseOutput {
        slots: elements(instance, &array),
        removed: name(&removed),
        direction,
        replacement_location: array.get(index).map(|node| (name(node), instance.convention.shown_index(index))),
        retained,
        size: array.len(),
    }
}

pub fn rows(run: &HeapRecording) -> Vec<ResultRow> {
    let instance = &run.history.instance;
    let array = run.history.final_array();
    let row_of = |label, nodes: &[Node]| {
        let shown = nodes.iter().map(|&node| instance.mention(node));
        ResultRow::new(label, listed(shown, 15)).standing_for(&nodes.iter().map(|node| node.id).collect::<Vec<_>>())
    };
    let Some(index) = instance.single_delete() else {
        let popped: Vec<Node> = run.history.extracts.iter().map(|extraction| extraction.node).collect();
        let extracted = instance.kinds.extracts.then(|| row_of("extracted", &popped));
        return extracted.into_iter().chain([row_of("array", &array)]).collect();
    };
    let last = instance.array.len() - 1;
    let replacement = if index < last { instance.mention(instance.array[last]) } else { "none".into() };
    vec![
        ResultRow::new("sift direction", run.direction.word().into()),
        ResultRow::new("deleted", instance.mention(instance.array[index])),
        ResultRow::new("hole filled by", replacement),
        ResultRow::new("size", array.len().to_string()),
        row_of("array", &array),
    ]
}

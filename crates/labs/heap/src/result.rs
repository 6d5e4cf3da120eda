//! What a finished run gives: for the API, and in words for the page.

use super::input::{Element, Key};
use super::instance::{Instance, Node};
use super::output::{Direction, EraseOutput, Output, ScriptOutput};
use super::run::Run;
use faultline_base::Name;
use faultline_base::words::listed;
use faultline_core::run::ResultRow;

pub fn output(run: &Run) -> Output {
    let instance = &run.history.instance;
    let Some(index) = instance.single_erase() else {
        let popped = run.history.pops.iter().map(|pop| instance.name(pop.node.id).clone()).collect();
        return Output::Script(ScriptOutput { slots: elements(instance, &run.history.final_slots()), popped });
    };
    Output::Erase(erase_output(instance, index, run.direction))
}

fn elements(instance: &Instance, nodes: &[Node]) -> Vec<Element> {
    nodes.iter().map(|node| Element::new(instance.name(node.id).clone(), Key(instance.scale.value(node.key)))).collect()
}

/// The contract asks for the slots before the repair, which no rule can change.
pub fn erase_output(instance: &Instance, index: usize, direction: Direction) -> EraseOutput {
    let name = |node: &Node| instance.name(node.id).clone();
    let mut slots = instance.slots.clone();
    let removed = slots.swap_remove(index);
    let mut retained: Vec<Name> = slots.iter().map(name).collect();
    retained.sort_unstable();
    EraseOutput {
        slots: elements(instance, &slots),
        removed: name(&removed),
        direction,
        replacement_location: slots.get(index).map(|node| (name(node), instance.convention.index(index))),
        retained,
        size: slots.len(),
    }
}

pub fn rows(run: &Run) -> Vec<ResultRow> {
    let (instance, slots) = (&run.history.instance, run.history.final_slots());
    let row_of = |label, nodes: &[Node]| {
        let shown = nodes.iter().map(|&node| instance.mention(node));
        ResultRow::new(label, listed(shown, 15)).standing_for(&nodes.iter().map(|node| node.id).collect::<Vec<_>>())
    };
    let Some(index) = instance.single_erase() else {
        let popped: Vec<Node> = run.history.pops.iter().map(|pop| pop.node).collect();
        let extracted = instance.kinds.pops.then(|| row_of("extracted", &popped));
        return extracted.into_iter().chain([row_of("array", &slots)]).collect();
    };
    let last = instance.slots.len() - 1;
    let replacement = if index < last { instance.mention(instance.slots[last]) } else { "none".into() };
    vec![
        ResultRow::new("sift direction", run.direction.word().into()),
        ResultRow::new("deleted", instance.mention(instance.slots[index])),
        ResultRow::new("hole filled by", replacement),
        ResultRow::new("size", slots.len().to_string()),
        row_of("array", &slots),
    ]
}

//! The heap's checks. They look only at the array and the stored indexes, and never ask the code where a parent is.

use super::history::{Disorder, Extraction};
use super::instance::Instance;
use super::order::true_parent;
use super::snapshot::{Highlight, Snapshot};
use faultline_base::words::listed;
use faultline_core::run::Check;

/// An input with more ids and commands than this is checked at the last step only, since checking it would slow each
/// step down.
const JUDGED_AT_EVERY_STEP: usize = 1_000;

// The API gives the checks under these names, which never change; `about.rs` has the page's. Where there are two, the
// first is for a min-heap and the second for a max-heap.
pub const ORDER: [&str; 2] = ["No parent above a smaller child", "No parent above a larger child"];
pub const STORED_INDEXES: &str = "Every handle points at its record";
pub const CONTENTS: &str = "Only the erased record is gone";
pub const SCRIPT_CONTENTS: &str = "Only erased and popped records are gone";
pub const EXTRACTS: [&str; 2] = ["Pops come out smallest first", "Pops come out largest first"];
const BUILD: &str = "A build ends in a heap";
const SORT: &str = "A sort ends sorted, with the same keys";

pub fn checks(snapshot: &Snapshot) -> Vec<Check> {
    let Instance { ids, commands, is_script, kinds, convention, .. } = snapshot.instance();
    let order_name = ORDER[convention.order as usize];
    let contents = if *is_script { SCRIPT_CONTENTS } else { CONTENTS };
    let (mut checks, sort) = if snapshot.is_last || ids.len() + commands.len() <= JUDGED_AT_EVERY_STEP {
        let (copies, indexes) = locate_ids(snapshot);
        let expected = expected_copies(snapshot);
        let miscounted = list_faults(snapshot.instance(), |id| match (copies[id], expected[id]) {
            (held, wanted) if held == wanted => None,
            (0, _) => Some("is missing"),
            (_, 0) => Some("should not be there"),
            _ => Some("is there more than once"),
        });
        let mislaid = |id: usize| (snapshot.index_of(id as u32) != indexes[id]).then_some("is at another index");
        let checks = vec![
            order(snapshot, order_name),
            Check::judge(contents, miscounted.clone(), None),
            Check::judge(STORED_INDEXES, list_faults(snapshot.instance(), mislaid), None),
        ];
        (checks, sort(snapshot, miscounted))
    } else {
        ([order_name, contents, STORED_INDEXES].map(Check::put_off).into(), Check::put_off(SORT))
    };
    if let Some(disorder) = earlier_disorder(snapshot) {
        checks[0] = Check::judge(order_name, Some(format!("broke {disorder}")), None);
    }
    if kinds.extracts || *is_script && !kinds.builds && !kinds.sorts {
        checks.push(extracts(snapshot));
    }
    if kinds.builds {
        checks.push(build(snapshot));
    }
    if kinds.sorts {
        checks.push(sort);
    }
    checks
}

/// Says when and how a script first left the heap out of order. Returns None if that has not happened by this step, or
/// if the input is a single delete.
pub fn earlier_disorder(snapshot: &Snapshot) -> Option<String> {
    so_far(snapshot, snapshot.history.first_disorder.filter(|_| snapshot.instance().is_script))
}

fn so_far(snapshot: &Snapshot, disorder: Option<Disorder>) -> Option<String> {
    let Disorder { command, parent_key, child_key, .. } = disorder.filter(|disorder| disorder.step <= snapshot.step)?;
    let (parent, child) = (snapshot.instance().scale.show(parent_key), snapshot.instance().scale.show(child_key));
    Some(format!("in operation {}, which left {parent} above {child}", command + 1))
}

fn at(snapshot: &Snapshot, index: usize) -> String {
    let instance = snapshot.instance();
    let key = snapshot.node(index).map(|node| instance.key(node)).unwrap_or_default();
    format!("{key} at index {}", instance.convention.shown_index(index))
}

fn order(snapshot: &Snapshot, name: &'static str) -> Check {
    // During a build no edge counts as broken, since a parent that is sifted later may still put it in order.
    let is_building = snapshot.unbuilt().is_some();
    let out_of_order = (1..snapshot.extent()).filter(|&index| snapshot.is_out_of_order(index));
    let (broken, open): (Vec<usize>, Vec<usize>) =
        out_of_order.partition(|&index| !is_building && snapshot.is_broken(index));
    let edges =
        broken.iter().map(|&index| format!("{} is above {}", at(snapshot, true_parent(index)), at(snapshot, index)));
    let is_being_sifted = snapshot.highlight == Highlight::Hole || !open.is_empty();
    let why = if is_building { "the build has not ended" } else { "an element is still moving" };
    Check::judge(name, (!broken.is_empty()).then(|| listed(edges, 2)), is_being_sifted.then(|| why.into()))
}

fn build(snapshot: &Snapshot) -> Check {
    let breach = so_far(snapshot, snapshot.history.failed_build).map(|disorder| format!("broke {disorder}"));
    let is_past = snapshot.instance().kinds.last_build.is_some_and(|last| snapshot.commands().len() > last + 1);
    let has_ended = is_past || snapshot.highlight == Highlight::Done;
    Check::judge(BUILD, breach, (!has_ended).then(|| "the build has not ended".into()))
}

/// Checks the sorted part. `miscounted` names the elements that are lost or doubled, if there are any.
fn sort(snapshot: &Snapshot, miscounted: Option<String>) -> Check {
    let missorted = snapshot.sorted_part().find(|&index| snapshot.is_missorted(index));
    let breach = missorted.map(|index| format!("{} is before {}", at(snapshot, index), at(snapshot, index + 1)));
    let has_ended = snapshot.highlight == Highlight::Done;
    Check::judge(SORT, breach.or(miscounted), (!has_ended).then(|| "the sort has not ended".into()))
}

fn extracts(snapshot: &Snapshot) -> Check {
    let wrong = snapshot.wrong_extracts();
    let label = |node| snapshot.instance().mention(node);
    let describe = |extraction: &Extraction| {
        format!(
            "{} was extracted before {}",
            label(extraction.node),
            extraction.passed_over.map(label).unwrap_or_default()
        )
    };
    Check::judge(
        EXTRACTS[snapshot.instance().order() as usize],
        (!wrong.is_empty()).then(|| listed(wrong.iter().map(describe), 1)),
        None,
    )
}

/// Returns two lists by id: how many times the array holds that element, and the last index at which it does.
fn locate_ids(snapshot: &Snapshot) -> (Vec<u32>, Vec<Option<usize>>) {
    let ids = snapshot.instance().ids.len();
    let mut copies = vec![0; ids];
    let mut indexes = vec![None; ids];
    for (index, node) in
        (0..snapshot.extent().max(snapshot.length())).filter_map(|index| Some((index, snapshot.node(index)?)))
    {
        copies[node.id as usize] += 1;
        indexes[node.id as usize] = Some(index);
    }
    (copies, indexes)
}

/// Returns, for each id, 1 if the commands so far should leave that element in the heap, and otherwise 0.
fn expected_copies(snapshot: &Snapshot) -> Vec<u32> {
    let Instance { ids, array, .. } = snapshot.instance();
    let mut expected: Vec<u32> = (0..ids.len()).map(|id| u32::from(id < array.len())).collect();
    for (command, start) in snapshot.commands().iter().zip(&snapshot.history.starts) {
        if let Some(node) = command.node().filter(|_| command.kind().adds()) {
            expected[node.id as usize] = 1;
        }
        if let Some(old) = start.old.filter(|_| command.removes()) {
            expected[old.id as usize] = 0;
        }
    }
    expected
}

/// Lists the first few elements for which `fault` gives words. It names them by their keys, since the picture seldom
/// shows an id.
fn list_faults(instance: &Instance, fault: impl Fn(usize) -> Option<&'static str>) -> Option<String> {
    let wrong: Vec<(u32, &str)> = (0..instance.ids.len()).filter_map(|id| Some((id as u32, fault(id)?))).collect();
    let describe = |&(id, fault): &(u32, &str)| {
        let node = instance.nodes().filter(|node| node.id == id).last();
        format!("{} {fault}", node.map_or_else(|| instance.name(id).to_string(), |node| instance.key(node)))
    };
    (!wrong.is_empty()).then(|| listed(wrong.iter().map(describe), 3))
}

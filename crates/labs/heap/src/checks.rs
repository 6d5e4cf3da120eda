//! Judges a heap from its slots and handles alone, with the true parent.

use super::history::{Disorder, Pop};
use super::instance::{Command, Instance};
use super::order::true_parent;
use super::snapshot::{Highlight, Snapshot};
use faultline_base::words::listed;
use faultline_core::run::Check;

/// With more ids and commands than this, looking at all of them would slow each step down.
const JUDGED_AT_EVERY_STEP: usize = 1_000;

// The names with two wordings are for a min-heap, then for a max-heap.
pub const ORDER: [&str; 2] = ["No parent above a smaller child", "No parent above a larger child"];
pub const HANDLES: &str = "Every handle points at its record";
pub const CONTENTS: &str = "Only the erased record is gone";
pub const SCRIPT_CONTENTS: &str = "Only erased and popped records are gone";
pub const POPS: [&str; 2] = ["Pops come out smallest first", "Pops come out largest first"];
const BUILD: &str = "A build ends in a heap";
const SORT: &str = "A sort ends sorted, with the same keys";

pub fn checks(snapshot: &Snapshot) -> Vec<Check> {
    let Instance { ids, commands, is_script, kinds, convention, .. } = snapshot.instance();
    let (order_name, contents) =
        (ORDER[convention.order as usize], if *is_script { SCRIPT_CONTENTS } else { CONTENTS });
    let (mut checks, sort) = if snapshot.is_last || ids.len() + commands.len() <= JUDGED_AT_EVERY_STEP {
        let (copies, slots) = whereabouts(snapshot);
        let expected = expected_copies(snapshot);
        let miscounted = culprits(snapshot.instance(), |id| match (copies[id], expected[id]) {
            (held, wanted) if held == wanted => None,
            (0, _) => Some("is missing"),
            (_, 0) => Some("should not be there"),
            _ => Some("is there more than once"),
        });
        let mislaid = |id: usize| (snapshot.handle(id as u32) != slots[id]).then_some("is at another index");
        let checks = vec![
            order(snapshot, order_name),
            Check::judge(contents, miscounted.clone(), None),
            Check::judge(HANDLES, culprits(snapshot.instance(), mislaid), None),
        ];
        (checks, sort(snapshot, miscounted))
    } else {
        ([order_name, contents, HANDLES].map(Check::put_off).into(), Check::put_off(SORT))
    };
    if let Some(disorder) = earlier_disorder(snapshot) {
        checks[0] = Check::judge(order_name, Some(format!("broke {disorder}")), None);
    }
    checks.extend((kinds.pops || *is_script && !kinds.builds && !kinds.sorts).then(|| pops(snapshot)));
    checks.extend(kinds.builds.then(|| build(snapshot)));
    checks.extend(kinds.sorts.then_some(sort));
    checks
}

/// In a script, when and how the order first broke, if it has by now.
pub fn earlier_disorder(snapshot: &Snapshot) -> Option<String> {
    so_far(snapshot, snapshot.history.first_disorder.filter(|_| snapshot.instance().is_script))
}

fn so_far(snapshot: &Snapshot, disorder: Option<Disorder>) -> Option<String> {
    let Disorder { command, parent_key, child_key, .. } = disorder.filter(|disorder| disorder.step <= snapshot.step)?;
    let (parent, child) = (snapshot.instance().scale.show(parent_key), snapshot.instance().scale.show(child_key));
    Some(format!("in operation {}, which left {parent} above {child}", command + 1))
}

fn at(snapshot: &Snapshot, slot: usize) -> String {
    let instance = snapshot.instance();
    let key = snapshot.node(slot).map(|node| instance.key(node)).unwrap_or_default();
    format!("{key} at index {}", instance.convention.index(slot))
}

fn order(snapshot: &Snapshot, name: &'static str) -> Check {
    // A later turn of a build may still mend what an earlier one has left.
    let is_building = snapshot.unbuilt().is_some();
    let out_of_order = (1..snapshot.extent()).filter(|&slot| snapshot.is_out_of_order(slot));
    let (broken, open): (Vec<usize>, Vec<usize>) =
        out_of_order.partition(|&slot| !is_building && snapshot.is_broken(slot));
    let edges =
        broken.iter().map(|&slot| format!("{} is above {}", at(snapshot, true_parent(slot)), at(snapshot, slot)));
    let is_being_repaired = snapshot.highlight == Highlight::Hole || !open.is_empty();
    let why = if is_building { "the build has not ended" } else { "an element is still moving" };
    Check::judge(name, (!broken.is_empty()).then(|| listed(edges, 2)), is_being_repaired.then(|| why.into()))
}

fn build(snapshot: &Snapshot) -> Check {
    let breach = so_far(snapshot, snapshot.history.failed_build).map(|disorder| format!("broke {disorder}"));
    let is_past = snapshot.instance().kinds.last_build.is_some_and(|last| snapshot.commands().len() > last + 1);
    let has_ended = is_past || snapshot.highlight == Highlight::Done;
    Check::judge(BUILD, breach, (!has_ended).then(|| "the build has not ended".into()))
}

/// `miscounted` names the elements that are lost or doubled.
fn sort(snapshot: &Snapshot, miscounted: Option<String>) -> Check {
    let missorted = snapshot.sorted_part().find(|&slot| snapshot.is_missorted(slot));
    let breach = missorted.map(|slot| format!("{} is before {}", at(snapshot, slot), at(snapshot, slot + 1)));
    let has_ended = snapshot.highlight == Highlight::Done;
    Check::judge(SORT, breach.or(miscounted), (!has_ended).then(|| "the sort has not ended".into()))
}

fn pops(snapshot: &Snapshot) -> Check {
    let (wrong, label) = (snapshot.wrong_pops(), |node| snapshot.instance().mention(node));
    let describe = |pop: &Pop| {
        format!("{} was extracted before {}", label(pop.node), pop.passed_over.map(label).unwrap_or_default())
    };
    Check::judge(
        POPS[snapshot.instance().order() as usize],
        (!wrong.is_empty()).then(|| listed(wrong.iter().map(describe), 1)),
        None,
    )
}

/// For each id: how many slots hold it, and which.
fn whereabouts(snapshot: &Snapshot) -> (Vec<u32>, Vec<Option<usize>>) {
    let ids = snapshot.instance().ids.len();
    let (mut copies, mut slots) = (vec![0; ids], vec![None; ids]);
    for (slot, node) in
        (0..snapshot.extent().max(snapshot.length())).filter_map(|slot| Some((slot, snapshot.node(slot)?)))
    {
        copies[node.id as usize] += 1;
        slots[node.id as usize] = Some(slot);
    }
    (copies, slots)
}

/// For each id: 1 if the commands so far leave it in the heap, and otherwise 0.
fn expected_copies(snapshot: &Snapshot) -> Vec<u32> {
    let Instance { ids, slots, .. } = snapshot.instance();
    let mut expected: Vec<u32> = (0..ids.len()).map(|id| u32::from(id < slots.len())).collect();
    for (command, start) in snapshot.commands().iter().zip(&snapshot.history.starts) {
        match (command, start.old) {
            (Command::Push(node), _) => expected[node.id as usize] = 1,
            (Command::Pop | Command::Erase(_), Some(old)) => expected[old.id as usize] = 0,
            _ => {}
        }
    }
    expected
}

/// The first few elements that have a fault, by their keys, since the picture seldom shows an id.
fn culprits(instance: &Instance, fault: impl Fn(usize) -> Option<&'static str>) -> Option<String> {
    let wrong: Vec<(u32, &str)> = (0..instance.ids.len()).filter_map(|id| Some((id as u32, fault(id)?))).collect();
    let describe = |&(id, fault): &(u32, &str)| {
        let node = instance.nodes().filter(|node| node.id == id).last();
        format!("{} {fault}", node.map_or_else(|| instance.name(id).to_string(), |node| instance.key(node)))
    };
    (!wrong.is_empty()).then(|| listed(wrong.iter().map(describe), 3))
}

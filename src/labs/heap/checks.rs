//! Judges a heap from its slots and handles alone, with the true parent.

use super::history::Pop;
use super::instance::{Command, Instance, true_parent};
use super::snapshot::{Highlight, Snapshot};
use crate::base::Name;
use crate::base::number::number;
use crate::base::words::listed;
use crate::run::Check;

/// With more ids and commands than this, looking at all of them would slow each step down.
const JUDGED_AT_EVERY_STEP: usize = 1_000;

pub const ORDER: &str = "No parent above a smaller child";
pub const HANDLES: &str = "Every handle points at its record";
pub const CONTENTS: &str = "Only the erased record is gone";
pub const SCRIPT_CONTENTS: &str = "Only erased and popped records are gone";
pub const POPS: &str = "Pops come out smallest first";

pub fn checks(snapshot: &Snapshot) -> Vec<Check> {
    let Instance { ids, commands, is_script, .. } = snapshot.instance();
    let contents = if *is_script { SCRIPT_CONTENTS } else { CONTENTS };
    let mut checks = if snapshot.is_last || ids.len() + commands.len() <= JUDGED_AT_EVERY_STEP {
        let (copies, slots) = whereabouts(snapshot);
        let expected = expected_copies(snapshot);
        vec![
            order(snapshot),
            Check::judge(contents, culprits(ids, |id| copies[id] != expected[id]), None),
            Check::judge(HANDLES, culprits(ids, |id| snapshot.handle(id as u32) != slots[id]), None),
        ]
    } else {
        [ORDER, contents, HANDLES].map(Check::put_off).into()
    };
    if let Some(disorder) = earlier_disorder(snapshot) {
        checks[0] = Check::judge(ORDER, Some(format!("broke {disorder}")), None);
    }
    checks.extend(is_script.then(|| pops(snapshot)));
    checks
}

/// In a script, when and how the order first broke, if it has by now.
pub fn earlier_disorder(snapshot: &Snapshot) -> Option<String> {
    let disorder =
        snapshot.history.first_disorder.filter(|first| snapshot.instance().is_script && first.step <= snapshot.step)?;
    let (operation, parent, child) = (disorder.command + 1, number(disorder.parent_key), number(disorder.child_key));
    Some(format!("in operation {operation}, which left {parent} above {child}"))
}

fn order(snapshot: &Snapshot) -> Check {
    let out_of_order = (1..snapshot.extent()).filter(|&slot| snapshot.is_out_of_order(slot));
    let (broken, open): (Vec<usize>, Vec<usize>) = out_of_order.partition(|&slot| snapshot.is_broken(slot));
    let at = |slot| format!("{} at index {slot}", snapshot.node(slot).map(|node| number(node.key)).unwrap_or_default());
    let edges = broken.iter().map(|&slot| format!("{} is above {}", at(true_parent(slot)), at(slot)));
    let is_being_repaired = snapshot.highlight == Highlight::Hole || !open.is_empty();
    Check::judge(
        ORDER,
        (!broken.is_empty()).then(|| listed(edges, 2)),
        is_being_repaired.then(|| "an element is still moving".into()),
    )
}

fn pops(snapshot: &Snapshot) -> Check {
    let (wrong, label) = (snapshot.wrong_pops(), |node| snapshot.instance().mention(node));
    let describe = |pop: &Pop| {
        format!("{} was extracted before {}", label(pop.node), pop.passed_over.map(label).unwrap_or_default())
    };
    Check::judge(POPS, (!wrong.is_empty()).then(|| listed(wrong.iter().map(describe), 1)), None)
}

/// For each id: how many slots hold it, and which.
fn whereabouts(snapshot: &Snapshot) -> (Vec<u32>, Vec<Option<usize>>) {
    let ids = snapshot.instance().ids.len();
    let (mut copies, mut slots) = (vec![0; ids], vec![None; ids]);
    for (slot, node) in (0..snapshot.extent()).filter_map(|slot| Some((slot, snapshot.node(slot)?))) {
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

fn culprits(ids: &[Name], is_wrong: impl Fn(usize) -> bool) -> Option<String> {
    let wrong: Vec<usize> = (0..ids.len()).filter(|&id| is_wrong(id)).collect();
    (!wrong.is_empty()).then(|| listed(wrong.iter().map(|&id| ids[id].to_string()), 3))
}

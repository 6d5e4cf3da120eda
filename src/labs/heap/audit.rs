//! Judges a heap from its slots and handles alone, with the true parent.

use super::input::{Input, Operation, Record, true_parent};
use super::journal::Journal;
use super::run::Repaired;
use crate::engine::check::{Check, JUDGED_AT_THE_END};
use crate::engine::words::{listed, listed_of};
use std::collections::BinaryHeap;

/// With more records than this, looking at all of them would slow each step down.
const JUDGED_AT_EVERY_STEP: usize = 1_000;

/// A pop that passed over a smaller record.
#[derive(Clone, Copy)]
pub struct LatePop {
    pub step: usize,
    pub popped: Record,
    pub smaller: Record,
}

/// Follows which records are held in a queue of its own, which no rule can break.
pub fn late_pops(input: &Input, journal: &Journal) -> Vec<LatePop> {
    if !input.operations.contains(&Operation::Pop) {
        return Vec::new();
    }
    // Larger for a smaller key, since the queue gives the largest first.
    let rank = |key: f64| if key < 0.0 { key.to_bits() } else { !key.to_bits() >> 1 };
    let mut keys = vec![None; input.ids.len()];
    let mut queue: BinaryHeap<(u64, u32)> = BinaryHeap::new();
    let mut late = Vec::new();
    let starting = input.slots.iter().map(|record| (Operation::Push(*record), 0, None));
    let done =
        input.operations.iter().zip(&journal.starts).map(|(operation, start)| (*operation, start.step, start.old));
    for (operation, step, old) in starting.chain(done) {
        old.iter().for_each(|old| keys[old.id as usize] = None);
        while queue.peek().is_some_and(|&(queued, id)| keys[id as usize].map(rank) != Some(queued)) {
            queue.pop();
        }
        let smallest = queue.peek().and_then(|&(_, id)| Some(Record { id, key: keys[id as usize]? }));
        match (operation, old, smallest) {
            (Operation::Push(record) | Operation::Update(record), ..) => {
                keys[record.id as usize] = Some(record.key);
                queue.push((rank(record.key), record.id));
            }
            (Operation::Pop, Some(popped), Some(smaller)) if smaller.key < popped.key => {
                late.push(LatePop { step, popped, smaller })
            }
            _ => {}
        }
    }
    late
}

/// Whether the slot holds a smaller key than its parent does.
pub fn is_out_of_order(run: &Repaired, slot: usize, step: usize) -> bool {
    let pair = run.record(slot, step).zip(run.record(true_parent(slot), step));
    pair.is_some_and(|(child, parent)| child.key < parent.key)
}

pub fn checks(run: &Repaired, step: usize) -> Vec<Check> {
    let names = names(run.input.is_script);
    let mut checks = if step >= run.trace.outline.last {
        run.final_checks.get_or_init(|| judge(run, step)).clone()
    } else if run.input.ids.len() + run.input.operations.len() <= JUDGED_AT_EVERY_STEP {
        judge(run, step)
    } else {
        names.map(|name| Check::judge(name, None, Some(JUDGED_AT_THE_END.into()))).into()
    };
    if run.input.is_script {
        let late = &run.late_pops[..run.late_pops.partition_point(|pop| pop.step <= step)];
        let shown = late.iter().map(|pop| format!("{} came before {}", run.label(pop.popped), run.label(pop.smaller)));
        checks.push(Check::judge("Pops come out smallest first", (!late.is_empty()).then(|| listed(shown, 1)), None));
    }
    checks
}

fn names(is_script: bool) -> [&'static str; 3] {
    let gone = if is_script { "Only erased and popped records are gone" } else { "Only the erased record is gone" };
    ["No parent above a smaller child", gone, "Every handle points at its record"]
}

fn judge(run: &Repaired, step: usize) -> Vec<Check> {
    let input = &run.input;
    let busy = run.busy_slot(step);
    let (open, broken): (Vec<usize>, Vec<usize>) = (1..run.extent(step))
        .filter(|&slot| is_out_of_order(run, slot, step))
        .partition(|&slot| busy == Some(slot) || busy == Some(true_parent(slot)));
    let edges = broken.iter().take(2).map(|&slot| format!("slots {} and {slot}", true_parent(slot)));
    let broken = (!broken.is_empty()).then(|| listed_of(edges.collect(), broken.len()));
    let has_hole = busy.is_some_and(|slot| run.record(slot, step).is_none());
    let repairing = (has_hole || !open.is_empty()).then(|| "being repaired".into());

    let mut expected: Vec<u32> = (0..input.ids.len()).map(|id| u32::from(id < input.slots.len())).collect();
    for (operation, start) in
        input.operations.iter().zip(&run.journal.starts).take_while(|(_, start)| start.step <= step)
    {
        match (operation, start.old) {
            (Operation::Push(record), _) => expected[record.id as usize] = 1,
            (Operation::Pop | Operation::Erase(_), Some(old)) => expected[old.id as usize] = 0,
            _ => {}
        }
    }
    let (mut copies, mut slot_of) = (vec![0; input.ids.len()], vec![None; input.ids.len()]);
    for (slot, record) in (0..run.extent(step)).filter_map(|slot| Some((slot, run.record(slot, step)?))) {
        copies[record.id as usize] += 1;
        slot_of[record.id as usize] = Some(slot);
    }
    let culprits = |is_wrong: &dyn Fn(usize) -> bool| {
        let ids: Vec<usize> = (0..input.ids.len()).filter(|&id| is_wrong(id)).collect();
        (!ids.is_empty()).then(|| listed(ids.iter().map(|&id| input.ids[id].to_string()), 3))
    };
    let [order, gone, handles] = names(input.is_script);
    vec![
        Check::judge(order, broken, repairing),
        Check::judge(gone, culprits(&|id| copies[id] != expected[id]), None),
        Check::judge(handles, culprits(&|id| run.handle(id as u32, step) != slot_of[id]), None),
    ]
}

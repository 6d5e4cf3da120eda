//! The checks of a program's run. They compare memory with the graph that the program has built, and never look at what
//! the collector has decided.

use super::graph::{ObjectId, Objects};
use super::memory::{BlockId, Memory, Slot};

pub const CHECKS: [&str; 3] =
    ["Nothing reachable is freed", "No pointer dangles", "The graph has the shape that the program built"];

/// An audit goes through all that is reachable. So after one that has looked at more pointers than this, the next waits
/// until the run has made as many steps. The end of a run is always audited.
const CHEAP_AUDIT: u32 = 1_000;

#[derive(Clone, Copy)]
pub enum Breach {
    Freed(ObjectId),
    Dangling(Slot, ObjectId),
    InTwoPlaces(ObjectId),
    /// The slot does not hold what the program has stored in it, which is this.
    WrongPointer(Slot, Option<ObjectId>),
}

impl Breach {
    /// Returns the position in [`CHECKS`] of the check that this breaks.
    fn check(self) -> usize {
        match self {
            Self::Freed(_) => 0,
            Self::Dangling(..) => 1,
            Self::InTwoPlaces(_) | Self::WrongPointer(..) => 2,
        }
    }
}

#[derive(Default)]
pub struct Auditor {
    /// For each check, its first breach and the step at which that was seen.
    pub breaches: [Option<(u32, Breach)>; CHECKS.len()],
    next_step: u32,
    /// The number of audits so far. For each object and each block, the number of the last audit that has seen it.
    audits: u32,
    seen_objects: Vec<u32>,
    seen_blocks: Vec<u32>,
}

impl Auditor {
    pub fn is_due(&self, step: u32) -> bool {
        step >= self.next_step
    }

    /// `copies` has the number of blocks in use for each object.
    pub fn audit(&mut self, graph: &Objects, memory: &Memory, copies: &[u32], step: u32) {
        self.audits += 1;
        self.seen_objects.resize(graph.all.len(), 0);
        self.seen_blocks.resize(memory.blocks.len(), 0);
        let pointers = self.audit_objects(graph, copies, step);
        self.audit_pointers(graph, memory, step);
        self.next_step = if pointers > CHEAP_AUDIT { step.saturating_add(pointers) } else { 0 };
    }

    fn note(&mut self, step: u32, breach: Breach) {
        self.breaches[breach.check()].get_or_insert((step, breach));
    }

    /// Each object that the program can reach must be in exactly one block. Gives the number of pointers looked at.
    fn audit_objects(&mut self, graph: &Objects, copies: &[u32], step: u32) -> u32 {
        let mut waiting: Vec<Option<ObjectId>> = graph.roots.iter().rev().map(|root| root.1).collect();
        let mut pointers = 0;
        while let Some(pointer) = waiting.pop() {
            pointers += 1;
            let Some(object) = pointer.filter(|&object| self.seen_objects[object as usize] != self.audits) else {
                continue;
            };
            self.seen_objects[object as usize] = self.audits;
            match copies[object as usize] {
                0 => self.note(step, Breach::Freed(object)),
                1 => {}
                _ => self.note(step, Breach::InTwoPlaces(object)),
            }
            waiting.extend(graph.all[object as usize].fields.iter().rev().map(|field| field.1));
        }
        pointers
    }

    /// Each pointer that can be reached in memory must lead to a block in use, which holds the right object.
    fn audit_pointers(&mut self, graph: &Objects, memory: &Memory, step: u32) {
        let mut holders: Vec<Option<BlockId>> = vec![None];
        while let Some(holder) = holders.pop() {
            let fields = holder.map(|holder| &graph.all[memory.block(holder).object as usize].fields);
            let count = fields.map_or(graph.roots.len(), Vec::len);
            for position in 0..count {
                let expected = fields.map_or_else(|| graph.roots[position].1, |fields| fields[position].1);
                let slot = Slot { holder, position: position as u32 };
                let found = memory.read(slot).map(|block| (block, memory.block(block)));
                if found.map(|(_, block)| block.object) != expected {
                    self.note(step, Breach::WrongPointer(slot, expected));
                }
                match found {
                    Some((_, block)) if block.is_freed() => self.note(step, Breach::Dangling(slot, block.object)),
                    Some((id, _)) if self.seen_blocks[id as usize] != self.audits => {
                        self.seen_blocks[id as usize] = self.audits;
                        holders.push(Some(id));
                    }
                    _ => {}
                }
            }
        }
    }
}

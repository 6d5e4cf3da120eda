//! Marks all that the roots lead to, depth first. Then either the rest is swept, or the marked objects are packed.

use super::Machine;
use crate::script::events::Event;
use crate::script::memory::{BlockId, Slot, Space};
use faultline_base::OrHalt;

impl Machine<'_> {
    pub(super) fn mark_and_sweep(&mut self) -> OrHalt {
        self.mark()?;
        self.recorder.phase("sweep", 0);
        for block in self.memory.listed(Space::Heap).to_vec() {
            if !self.memory.block(block).is_freed() {
                if !self.is_marked(block) {
                    self.free_garbage(block);
                }
                self.recorder.record(Event::Sweep { block })?;
            }
        }
        self.record_freeing()?;
        self.audit();
        self.close_gaps_if_many();
        Ok(())
    }

    /// Makes a full collection of the generational collector.
    pub(super) fn mark_and_pack(&mut self) -> OrHalt {
        self.mark()?;
        self.recorder.phase("pack", 0);
        let young_spaces = [Space::Eden, Space::Half(self.half)];
        let old = self.memory.listed(Space::Old).to_vec();
        let young = young_spaces.map(|space| self.memory.listed(space)).concat();
        self.collection().kept_alive = self.dead_holder_of_a_survivor();
        self.collection().dead_old = old.iter().filter(|&&block| !self.is_marked(block)).count() as u32;
        for &block in old.iter().chain(&young) {
            if !self.is_marked(block) {
                self.free_garbage(block);
            }
        }
        for block in self.remembered.clone() {
            self.set_remembered(block, false);
        }
        self.record_freeing()?;

        self.memory.close_gaps(Space::Old, self.step());
        for block in young {
            if self.is_marked(block) {
                self.relocate(block, Space::Old, self.memory.block(block).age)?;
            }
        }
        self.update_pointers()?;
        young_spaces.into_iter().for_each(|space| self.empty(space));
        self.recorder.record(Event::Packed)?;
        self.audit();
        Ok(())
    }

    fn is_marked(&self, block: BlockId) -> bool {
        self.memory.marks.latest(block as usize) == Some(self.collections.len() as u32 - 1)
    }

    fn mark(&mut self) -> OrHalt {
        self.recorder.phase("mark", 0);
        self.recorder.record(Event::Begin)?;
        let mut waiting: Vec<Slot> = self.memory.slots(None).rev().collect();
        while let Some(slot) = waiting.pop() {
            self.spend(1)?;
            let Some(block) = self.memory.read(slot) else { continue };
            if self.is_marked(block) || self.memory.block(block).is_freed() {
                continue;
            }
            self.memory.marks.set(block as usize, Some(self.collections.len() as u32 - 1), self.step());
            let object = self.memory.block(block).object;
            self.collection().reached.push(object);
            self.recorder.record(Event::Mark { slot, block })?;
            waiting.extend(self.memory.slots(Some(block)).rev());
        }
        Ok(())
    }

    /// Finds a dead old object that points at a dead one in the survivor space, which minor collections cannot free.
    fn dead_holder_of_a_survivor(&self) -> Option<(BlockId, BlockId)> {
        let is_a_dead_survivor = |&target: &BlockId| {
            let block = self.memory.block(target);
            block.space == Space::Half(self.half) && !block.is_freed() && !self.is_marked(target)
        };
        self.remembered.iter().filter(|&&holder| !self.is_marked(holder)).find_map(|&holder| {
            let mut targets = self.memory.slots(Some(holder)).filter_map(|slot| self.memory.read(slot));
            Some((holder, targets.find(is_a_dead_survivor)?))
        })
    }

    /// Sets every pointer to an object that has just been packed from its forwarding pointer.
    fn update_pointers(&mut self) -> OrHalt {
        let holders: Vec<_> = self.memory.listed(Space::Old).iter().copied().map(Some).chain([None]).collect();
        for holder in holders {
            for slot in self.memory.slots(holder) {
                self.spend(1)?;
                let target = self.memory.read(slot).filter(|&target| !self.memory.block(target).is_freed());
                if let Some(copy) = target.and_then(|target| self.memory.forwards.latest(target as usize)) {
                    self.memory.write(slot, Some(copy), self.step());
                }
            }
        }
        Ok(())
    }
}

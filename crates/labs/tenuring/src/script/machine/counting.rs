//! Reference counting: each object knows how many pointers lead to it, and is freed when the last of them goes.

use super::Machine;
use crate::script::events::Event;
use crate::script::memory::{BlockId, Pointer, Slot};
use faultline_base::OrHalt;
use std::collections::VecDeque;

impl Machine<'_> {
    /// The new pointer is counted before the old one is dropped, so that `a = a` frees nothing.
    pub(super) fn count_store(&mut self, store: Event, slot: Slot, pointer: Pointer, before: Pointer) -> OrHalt {
        if let Some(block) = pointer {
            self.set_count(block, self.count(block) + 1);
        }
        self.recorder.record(store)?;
        let mut gone = VecDeque::from_iter(before.map(|block| (slot, block)));
        while let Some((slot, block)) = gone.pop_front() {
            self.set_count(block, self.count(block) - 1);
            if self.count(block) == 0 {
                self.free(block);
                let fields = self.memory.slots(Some(block));
                gone.extend(fields.filter_map(|field| Some((field, self.memory.read(field)?))));
            }
            self.recorder.record(Event::Release { slot, block })?;
        }
        self.audit();
        self.close_gaps_if_many();
        Ok(())
    }

    fn count(&self, block: BlockId) -> u32 {
        self.memory.counts.latest(block as usize).unwrap_or(0)
    }

    fn set_count(&mut self, block: BlockId, count: u32) {
        self.memory.counts.set(block as usize, Some(count), self.step());
    }
}

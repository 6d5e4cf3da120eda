//! Cheney's algorithm. The copies themselves are the queue: `scan` goes through them in the order in which they were
//! made, until it has caught up with the last.

use super::Machine;
use crate::age_table::AgeTable;
use crate::algorithm::find_threshold;
use crate::collection::Collection;
use crate::conditions::{self, FORWARDED};
use crate::instance::Object;
use crate::moves;
use crate::script::events::{Event, Fate, Method};
use crate::script::memory::{BlockId, Slot, Space};
use faultline_base::sentence::strong;
use faultline_base::{ErrorCode, Halt, OrHalt, sentence};
use std::collections::HashSet;

/// What one copying collection keeps track of.
struct Evacuation {
    is_minor: bool,
    first_copy: BlockId,
    /// For each copy, the block that it is a copy of, and the block whose field led to that.
    origins: Vec<(BlockId, Option<BlockId>)>,
    /// The blocks that wrong code has not moved, and those that it has moved again at a later visit.
    left_behind: HashSet<BlockId>,
    moved_again: HashSet<BlockId>,
}

impl Machine<'_> {
    pub(super) fn collect_by_copying(&mut self) -> OrHalt {
        let evacuation = &mut Evacuation {
            is_minor: self.collection().method == Method::Minor,
            first_copy: self.collection().first_copy,
            origins: Vec::new(),
            left_behind: HashSet::new(),
            moved_again: HashSet::new(),
        };
        self.recorder.phase("roots", 0);
        self.recorder.record(Event::Begin)?;
        if evacuation.is_minor {
            self.collection().desired = self.code.number(conditions::desired(self.script.settings))?;
        }
        self.visit_all(None, evacuation)?;
        for holder in self.remembered.clone() {
            self.visit_all(Some(holder), evacuation)?;
        }
        self.recorder.phase("scan", 0);
        let mut scan = evacuation.first_copy;
        while (scan as usize) < self.memory.blocks.len() {
            self.visit_all(Some(scan), evacuation)?;
            scan += 1;
        }

        self.empty(Space::Eden);
        self.empty(Space::Half(self.half));
        self.half = 1 - self.half;
        self.update_remembered_set(evacuation.first_copy);
        self.record_freeing()?;
        self.audit();
        if evacuation.is_minor { self.find_next_threshold() } else { Ok(()) }
    }

    /// Visits the fields of a block or, without one, the roots.
    fn visit_all(&mut self, holder: Option<BlockId>, evacuation: &mut Evacuation) -> OrHalt {
        self.spend(self.memory.slots(holder).len() + 1)?;
        for slot in self.memory.slots(holder) {
            let is_to_be_moved = |&block: &BlockId| {
                let found = self.memory.block(block);
                block < evacuation.first_copy && found.space != Space::Old && !found.is_freed()
            };
            if let Some(block) = self.memory.read(slot).filter(is_to_be_moved) {
                self.visit(slot, block, evacuation)?;
            }
        }
        Ok(())
    }

    fn visit(&mut self, slot: Slot, block: BlockId, evacuation: &mut Evacuation) -> OrHalt {
        let forward = self.memory.forwards.latest(block as usize);
        let is_moved = forward.is_some();
        if !is_moved && !evacuation.left_behind.contains(&block) {
            let object = self.memory.block(block).object;
            self.collection().reached.push(object);
        }
        let (fate, address) = if self.code.holds(conditions::forwarded(is_moved))? {
            (Fate::Forwarded, Some(forward.ok_or_else(|| self.without_forwarding_pointer(block))?))
        } else {
            if is_moved && !evacuation.moved_again.insert(block) {
                self.refuse_endless_copying(slot, block, evacuation)?;
            }
            self.move_object(block, evacuation.is_minor)?
        };
        let copies = self.memory.blocks.len() - evacuation.first_copy as usize;
        evacuation.origins.resize(copies, (block, slot.holder));
        match address {
            Some(address) => self.memory.write(slot, Some(address), self.step()),
            None => _ = evacuation.left_behind.insert(block),
        }
        self.recorder.record(Event::Visit { slot, block, fate, is_moved })
    }

    /// Gives what became of the object, and the address of the first copy that was made.
    fn move_object(&mut self, block: BlockId, is_minor: bool) -> OrHalt<(Fate, Option<BlockId>)> {
        let (to_space, age) = (Space::Half(1 - self.half), self.memory.block(block).age);
        if !is_minor {
            return Ok((Fate::Copied, Some(self.relocate(block, to_space, 0)?)));
        }
        let survivor = &Object::unlisted(age.into(), self.size_of(block));
        let is_old = self.code.holds(conditions::promote(survivor, self.threshold))?;
        let promoted = if is_old { Some(self.relocate(block, Space::Old, age)?) } else { None };
        if !self.code.holds(conditions::stay(survivor, self.threshold))? {
            return Ok((if is_old { Fate::Promoted } else { Fate::LeftBehind }, promoted));
        }
        let (used, desired) = (self.memory.usage(to_space).bytes, self.collection().desired);
        let (fate, copy) = if self.code.holds(conditions::fits(used, survivor, self.script.settings, desired))? {
            (Fate::Copied, self.relocate(block, to_space, age.saturating_add(1))?)
        } else {
            (Fate::Overflowed, self.relocate(block, Space::Old, age)?)
        };
        Ok(if is_old { (Fate::Doubled, promoted) } else { (fate, Some(copy)) })
    }

    fn name_of(&self, block: BlockId) -> String {
        self.graph.objects.label(&self.script.program, self.memory.block(block).object)
    }

    fn without_forwarding_pointer(&self, block: BlockId) -> Halt {
        let cause =
            sentence!("{} has not moved, so it has no forwarding pointer to follow", strong(self.name_of(block)));
        Halt::new(ErrorCode::Fault, cause).at(FORWARDED)
    }

    /// Halts if the pointer in hand was reached through a copy of the very object that it points at. The code has then
    /// gone round a cycle, and would make the same decisions each time round.
    fn refuse_endless_copying(&mut self, slot: Slot, block: BlockId, evacuation: &Evacuation) -> OrHalt {
        let mut holder = slot.holder;
        while let Some(copy) = holder.and_then(|holder| holder.checked_sub(evacuation.first_copy)) {
            let (original, parent) = evacuation.origins[copy as usize];
            if original == block {
                let name = strong(self.name_of(block));
                let cause = sentence!("each copy of {name} leads back to the original, which is copied once more");
                return Err(Halt::new(ErrorCode::Endless, cause).at(FORWARDED));
            }
            self.spend(1)?;
            holder = parent;
        }
        Ok(())
    }

    /// Leaves those old objects in the remembered set that point at a young one. Only the ones that were in it, and the
    /// newly promoted ones, can.
    fn update_remembered_set(&mut self, first_copy: BlockId) {
        let copies = first_copy..self.memory.blocks.len() as BlockId;
        let promoted = copies.filter(|&copy| self.memory.block(copy).space == Space::Old);
        for holder in self.remembered.iter().copied().chain(promoted).collect::<Vec<_>>() {
            let is_young = |target: BlockId| target >= first_copy && self.memory.block(target).space != Space::Old;
            let points_at_young =
                self.memory.slots(Some(holder)).any(|slot| self.memory.read(slot).is_some_and(is_young));
            self.set_remembered(holder, points_at_young);
        }
    }

    /// Hands the copies to the algorithm that finds the threshold of a list of survivors.
    fn find_next_threshold(&mut self) -> OrHalt {
        let settings = self.script.settings;
        self.spend(settings.max_threshold as usize)?;
        self.recorder.phase("threshold", 0);
        let copies = self.memory.listed(Space::Half(self.half)).iter();
        let sizes = copies.map(|&copy| (self.memory.block(copy).age.into(), self.size_of(copy)));
        let mut collection =
            Collection::of_copies(AgeTable::new(sizes, settings.max_threshold), self.threshold, settings);
        // The desired size never changes, so only the first minor collection takes a step for it.
        let is_first = !self.collections.iter().rev().skip(1).any(|earlier| earlier.method == Method::Minor);
        let desired = self.collection().desired;
        let gc = &mut moves::Collector {
            collection: &mut collection,
            settings,
            code: self.code,
            recorder: &mut self.recorder,
        };
        if is_first {
            gc.desired_size()?;
        }
        self.threshold = find_threshold(gc, desired)?;
        self.collection().threshold = self.threshold;
        Ok(())
    }
}

//! A run at one step, with the questions that sentences and pictures ask about it.

use super::events::{CollectionRecord, Event, Method};
use super::graph::ObjectId;
use super::input::Collector;
use super::language::FieldName;
use super::memory::{Block, BlockId, Pointer, Slot, Space};
use super::recording::ScriptRecording;
use faultline_base::sentence::{item, monospace};
use faultline_base::words::clipped;
use faultline_base::{Sentence, sentence};
use std::cell::OnceCell;

/// Memory is looked at as a whole while it has at most so many objects, blocks of any kind, roots and fields.
const MOST_OBJECTS: usize = 24;
const MOST_BLOCKS: usize = 3 * MOST_OBJECTS;
const MOST_SLOTS: usize = 200;

pub struct Moment<'a> {
    pub run: &'a ScriptRecording,
    pub step: usize,
    pub event: Option<Event>,
    /// The index of the latest collection that has begun.
    pub latest_collection: Option<usize>,
    survey: OnceCell<Option<Survey>>,
}

/// All of a small memory.
pub struct Survey {
    /// The blocks that lie in the spaces, and those whose object this step has freed.
    pub blocks: Vec<BlockId>,
    /// The blocks in use that no root leads to.
    pub garbage: Vec<BlockId>,
}

pub fn token(block: BlockId) -> String {
    format!("block{block}")
}

impl<'a> Moment<'a> {
    pub fn new(run: &'a ScriptRecording, step: usize) -> Self {
        let begun = run.collections.partition_point(|collection| collection.first_step as usize <= step);
        let event = run.steps.event(step);
        Self { run, step, event, latest_collection: begun.checked_sub(1), survey: OnceCell::new() }
    }

    pub fn collector(&self) -> Collector {
        self.run.script.collector
    }

    /// Gives the collection that is under way.
    pub fn collection(&self) -> Option<&'a CollectionRecord> {
        let latest = &self.run.collections[self.latest_collection?];
        (self.step <= latest.last_step as usize).then_some(latest)
    }

    /// Gives the collection that is under way, if it is copying objects at this step.
    pub fn evacuation(&self) -> Option<&'a CollectionRecord> {
        self.collection().filter(|collection| {
            matches!(collection.method, Method::Minor | Method::Copying) && self.step < collection.freeing_step as usize
        })
    }

    /// Gives the number of the half that the collection under way, or else the next one, copies out of.
    pub fn source_half(&self) -> u8 {
        match (self.collection(), self.latest_collection.map(|index| &self.run.collections[index])) {
            (Some(collection), _) => collection.from,
            (None, Some(latest)) if latest.method == Method::Full => latest.from,
            (None, Some(latest)) => 1 - latest.from,
            (None, None) => 0,
        }
    }

    pub fn threshold(&self) -> u32 {
        match self.latest_collection.map(|index| &self.run.collections[index]) {
            Some(latest) if self.step < latest.last_step as usize => latest.threshold_in_use,
            Some(latest) => latest.threshold,
            None => self.run.script.settings.max_threshold,
        }
    }

    pub fn block(&self, block: BlockId) -> &'a Block {
        self.run.memory.block(block)
    }

    pub fn size(&self, block: BlockId) -> u64 {
        self.run.objects.all[self.block(block).object as usize].size
    }

    pub fn is_freed(&self, block: BlockId) -> bool {
        self.block(block).is_freed_at(self.step)
    }

    /// Gives the forwarding pointer of a block whose object has moved.
    pub fn forward(&self, block: BlockId) -> Pointer {
        self.run.memory.forwards.at(block as usize, self.step)
    }

    /// Tells whether the block holds its object, which has neither moved on nor been freed.
    pub fn is_in_use(&self, block: BlockId) -> bool {
        !self.is_freed(block) && self.forward(block).is_none()
    }

    pub fn is_marked(&self, block: BlockId) -> bool {
        let Some(collection) = self.collection() else { return false };
        let is_swept = matches!(self.event, Some(Event::Sweep { block: latest }) if block < latest);
        let is_over = self.step >= collection.last_step as usize;
        !is_swept
            && !is_over
            && self.run.memory.marks.at(block as usize, self.step) == self.latest_collection.map(|index| index as u32)
    }

    pub fn is_remembered(&self, block: BlockId) -> bool {
        self.run.memory.remembered.at(block as usize, self.step).is_some()
    }

    pub fn count(&self, block: BlockId) -> u32 {
        self.run.memory.counts.at(block as usize, self.step).unwrap_or(0)
    }

    pub fn read(&self, slot: Slot) -> Pointer {
        self.run.memory.read_at(slot, self.step).flatten()
    }

    /// Counts the fields that a block has by this step or, without a block, the roots.
    pub fn slot_count(&self, holder: Option<BlockId>) -> u32 {
        let Some(block) = holder else { return self.run.memory.root_count_at(self.step) as u32 };
        let is_assigned = |position| self.run.memory.read_at(Slot { holder, position }, self.step).is_some();
        let (mut low, mut high) = (0, self.block(block).field_count());
        // Fields are assigned in order, except in a second copy that wrong code has made. That has few, as a rule.
        if high as usize <= MOST_OBJECTS {
            return (0..high).rfind(|&position| is_assigned(position)).map_or(0, |last| last + 1);
        }
        while low < high {
            let middle = low.midpoint(high);
            if is_assigned(middle) { low = middle + 1 } else { high = middle }
        }
        low
    }

    pub fn slots(&self, holder: Option<BlockId>) -> impl Iterator<Item = Slot> + use<> {
        (0..self.slot_count(holder)).map(move |position| Slot { holder, position })
    }

    /// Gives the slot that this step is about.
    pub fn slot_in_hand(&self) -> Option<Slot> {
        match self.event? {
            Event::Store { slot, .. }
            | Event::Barrier { slot, .. }
            | Event::Visit { slot, .. }
            | Event::Mark { slot, .. } => Some(slot),
            _ => None,
        }
    }

    /// Gives the block that this step is about.
    pub fn block_in_hand(&self) -> Pointer {
        match self.event? {
            Event::Store { slot, .. } | Event::Visit { slot, .. } => self.read(slot),
            Event::Barrier { slot, .. } => slot.holder,
            Event::Mark { block, .. } | Event::Sweep { block } | Event::Release { block, .. } => Some(block),
            _ => None,
        }
    }

    /// Counts the blocks that have not been freed.
    pub fn blocks_in_use(&self) -> u32 {
        Space::ALL.iter().map(|&space| self.run.memory.usage_at(space, self.step).blocks).sum()
    }

    /// Returns None if memory is too large to be gone through at every step.
    pub fn survey(&self) -> Option<&Survey> {
        self.survey.get_or_init(|| self.make_survey()).as_ref()
    }

    fn make_survey(&self) -> Option<Survey> {
        let listed = |step| Space::ALL.map(|space| self.run.memory.listed_at(space, step));
        let (now, before) = (listed(self.step), listed(self.step.saturating_sub(1)));
        if now.iter().map(|blocks| blocks.len()).sum::<usize>() > MOST_BLOCKS {
            return None;
        }
        let mut blocks = now.concat();
        let in_use: Vec<BlockId> = blocks.iter().copied().filter(|&block| self.is_in_use(block)).collect();
        let holders = in_use.iter().copied().map(Some).chain([None]);
        if in_use.len() > MOST_OBJECTS
            || holders.map(|holder| self.slot_count(holder) as usize).sum::<usize>() > MOST_SLOTS
        {
            return None;
        }
        let is_just_freed =
            |block: &BlockId| self.block(*block).freed as usize == self.step && self.forward(*block).is_none();
        let emptied = before.iter().filter(|blocks| blocks.len() <= 2 * MOST_OBJECTS).flat_map(|blocks| blocks.iter());
        let just_freed: Vec<BlockId> =
            emptied.copied().filter(is_just_freed).filter(|block| !blocks.contains(block)).collect();
        blocks.extend(just_freed);

        let mut garbage = in_use;
        let mut holders = vec![None];
        while let Some(holder) = holders.pop() {
            for target in self.slots(holder).filter_map(|slot| self.read(slot)) {
                let target = self.forward(target).filter(|_| !self.is_freed(target)).unwrap_or(target);
                if let Some(position) = garbage.iter().position(|&block| block == target) {
                    holders.push(Some(garbage.remove(position)));
                }
            }
        }
        Some(Survey { blocks, garbage })
    }

    /// Tells whether a block is known to be garbage, which it never is in a large memory.
    pub fn is_garbage(&self, block: BlockId) -> bool {
        self.survey().is_some_and(|survey| survey.garbage.contains(&block))
    }

    pub fn object_label(&self, object: ObjectId) -> String {
        self.run.objects.label(&self.run.script.program, object)
    }

    pub fn label(&self, block: BlockId) -> String {
        self.object_label(self.block(block).object)
    }

    /// Names a block in a sentence, so that pointing at the name lights up the block.
    pub fn named(&self, block: BlockId) -> Sentence {
        item(&token(block), self.label(block))
    }

    pub fn field(&self, holder: BlockId, position: u32) -> FieldName {
        self.run.objects.all[self.block(holder).object as usize].fields[position as usize].0
    }

    /// Gives the name of a variable or of a field.
    pub fn slot_name(&self, slot: Slot) -> String {
        let program = &self.run.script.program;
        match slot.holder {
            Some(holder) => program.field_text(self.field(holder, slot.position)),
            None => program.name(self.run.objects.roots[slot.position as usize].0).into(),
        }
    }

    /// Names a slot in a sentence, as in "`list`" or "Node 2's `next`".
    pub fn named_slot(&self, slot: Slot) -> Sentence {
        let name = monospace(clipped(&self.slot_name(slot), 20));
        slot.holder.map_or_else(|| name.clone(), |holder| sentence!("{}’s field {name}", self.named(holder)))
    }

    pub fn space_name(&self, space: Space) -> String {
        match (space, self.collector()) {
            (Space::Eden, _) => "Eden".into(),
            (Space::Half(number), Collector::Generational) => format!("Survivor {number}"),
            (Space::Half(number), _) => format!("Space {number}"),
            (Space::Old, _) => "the old generation".into(),
            (Space::Heap, _) => "the heap".into(),
        }
    }
}

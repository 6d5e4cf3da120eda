//! Runs a program on memory. Each change is made for the step that is recorded next.
//!
//! | File | Has |
//! |---|---|
//! | `mutator` | The program's own statements, and the write barrier |
//! | `copying` | Cheney's algorithm, for a minor collection and for the copying collector |
//! | `marking` | Marking, and the sweeping or packing that follows it |
//! | `counting` | Reference counting |

mod copying;
mod counting;
mod marking;
mod mutator;

use super::audit::Auditor;
use super::events::{CollectionRecord, Event, Method, StatementRun};
use super::graph::{Graph, ObjectId};
use super::input::{Collector, Script};
use super::limits::{MOST_BLOCKS, MOST_CELLS, MOST_STEPS, MOST_WORK};
use super::memory::{BlockId, Memory, Space};
use faultline_base::number::grouped;
use faultline_base::{ErrorCode, Halt, OrHalt};
use faultline_core::code::CompiledCode;
use faultline_core::run::Recorder;
use std::collections::BTreeSet;

pub const PROGRAM_PHASE: &str = "program";
/// A space that moves nothing keeps its gaps in view until it has more than this many.
const MOST_GAPS: usize = 8;

pub struct Machine<'a> {
    script: &'a Script,
    code: &'a CompiledCode,
    pub recorder: Recorder<Event>,
    pub graph: Graph<'a>,
    pub memory: Memory,
    pub collections: Vec<CollectionRecord>,
    pub statements: Vec<StatementRun>,
    pub auditor: Auditor,
    /// For each object, the number of its blocks that have not been freed.
    copies: Vec<u32>,
    /// The half that holds the objects which have been copied.
    half: u8,
    threshold: u32,
    remembered: BTreeSet<BlockId>,
    line: u32,
    work: u64,
}

fn past_a_limit(limit: u64, what: &str) -> Halt {
    Halt::new(ErrorCode::TooLarge, format!("it is past the limit of {} {what}", grouped(limit)))
}

impl<'a> Machine<'a> {
    pub fn new(script: &'a Script, code: &'a CompiledCode, mut recorder: Recorder<Event>) -> Self {
        recorder.limit = MOST_STEPS;
        Self {
            script,
            code,
            graph: Graph::new(script),
            memory: Memory::new(recorder.keep()),
            recorder,
            collections: Vec::new(),
            statements: Vec::new(),
            auditor: Auditor::default(),
            copies: Vec::new(),
            half: 0,
            threshold: script.settings.max_threshold,
            remembered: BTreeSet::new(),
            line: 0,
            work: 0,
        }
    }

    pub fn run(&mut self) -> OrHalt {
        self.recorder.phase(PROGRAM_PHASE, 0);
        let ended = self.script.program.executed().try_for_each(|statement| self.execute(statement));
        // In the middle of a collection, memory is not meant to agree with the graph.
        if self.collections.last().is_none_or(|last| last.last_step != u32::MAX) {
            self.auditor.audit(&self.graph.objects, &self.memory, &self.copies, self.step());
        }
        ended?;
        self.recorder.record(Event::Done)
    }

    fn step(&self) -> u32 {
        self.recorder.next_step()
    }

    fn size_of(&self, block: BlockId) -> u64 {
        self.graph.objects.all[self.memory.block(block).object as usize].size
    }

    /// Counts work that takes no step.
    fn spend(&mut self, work: usize) -> OrHalt {
        self.work += work as u64;
        if self.work > MOST_WORK { Err(past_a_limit(MOST_WORK, "pointers and ages to look at")) } else { Ok(()) }
    }

    fn place(&mut self, object: ObjectId, space: Space, age: u8) -> OrHalt<BlockId> {
        if self.memory.blocks.len() == MOST_BLOCKS {
            return Err(past_a_limit(MOST_BLOCKS as u64, "objects and copies of objects"));
        } else if self.memory.cell_count > MOST_CELLS {
            return Err(past_a_limit(MOST_CELLS as u64, "fields and copies of fields"));
        }
        self.copies.resize(self.graph.objects.all.len(), 0);
        self.copies[object as usize] += 1;
        Ok(self.memory.place(object, self.graph.objects.all[object as usize].size, space, age, self.step()))
    }

    /// Copies a block to the end of a space, and leaves a forwarding pointer in it.
    fn relocate(&mut self, block: BlockId, space: Space, age: u8) -> OrHalt<BlockId> {
        let (object, step) = (self.memory.block(block).object, self.step());
        let copy = self.place(object, space, age)?;
        self.memory.copy_fields(block, copy, step);
        self.memory.forwards.set(block as usize, Some(copy), step);
        if space == Space::Old {
            self.collection().promoted.push(object);
        }
        Ok(copy)
    }

    fn free(&mut self, block: BlockId) {
        self.copies[self.memory.block(block).object as usize] -= 1;
        self.memory.free(block, self.size_of(block), self.step());
    }

    /// Frees a block whose object the collection has not kept.
    fn free_garbage(&mut self, block: BlockId) {
        self.free(block);
        let object = self.memory.block(block).object;
        self.collection().freed.push(object);
    }

    /// Frees all of a space at once. Objects that have moved out of it live on.
    fn empty(&mut self, space: Space) {
        for block in self.memory.listed(space).to_vec() {
            match self.memory.forwards.latest(block as usize) {
                _ if self.memory.block(block).is_freed() => {}
                Some(_) => self.free(block),
                None => self.free_garbage(block),
            }
        }
        self.memory.close_gaps(space, self.step());
    }

    /// Keeps the heap's list short enough to be gone through.
    fn close_gaps_if_many(&mut self) {
        let in_use = self.memory.usage(Space::Heap).blocks as usize;
        if self.memory.listed(Space::Heap).len() - in_use > MOST_GAPS.max(in_use / 4) {
            self.memory.close_gaps(Space::Heap, self.step());
        }
    }

    fn set_remembered(&mut self, block: BlockId, is_remembered: bool) {
        let has_changed = if is_remembered { self.remembered.insert(block) } else { self.remembered.remove(&block) };
        if has_changed {
            self.memory.remembered.set(block as usize, is_remembered.then_some(()), self.step());
        }
    }

    /// Gives the record of the collection that is under way.
    fn collection(&mut self) -> &mut CollectionRecord {
        let last = self.collections.len() - 1;
        &mut self.collections[last]
    }

    fn collect(&mut self, is_full: bool, waiting_size: Option<u64>) -> OrHalt {
        let method = match self.script.collector {
            Collector::Counting => return self.recorder.record(Event::NothingToCollect),
            Collector::Generational if is_full => Method::Full,
            Collector::Generational => Method::Minor,
            Collector::Copying => Method::Copying,
            Collector::MarkSweep => Method::MarkSweep,
        };
        self.collections.push(CollectionRecord {
            method,
            line: self.line,
            waiting_size,
            first_step: self.step(),
            freeing_step: u32::MAX,
            last_step: u32::MAX,
            first_copy: self.memory.blocks.len() as BlockId,
            from: self.half,
            threshold_in_use: self.threshold,
            threshold: self.threshold,
            desired: 0.0,
            reached: Vec::new(),
            promoted: Vec::new(),
            freed: Vec::new(),
            dead_old: 0,
            kept_alive: None,
        });
        match method {
            Method::Minor | Method::Copying => self.collect_by_copying()?,
            Method::Full => self.mark_and_pack()?,
            Method::MarkSweep => self.mark_and_sweep()?,
        }
        self.collection().last_step = self.recorder.latest_step();
        self.recorder.phase(PROGRAM_PHASE, 0);
        Ok(())
    }

    /// Records the step after which the garbage is gone.
    fn record_freeing(&mut self) -> OrHalt {
        self.collection().freeing_step = self.step();
        self.recorder.record(Event::Freed)
    }

    /// Compares memory with the graph after the latest step, unless that has been done too recently for its cost.
    fn audit(&mut self) {
        let step = self.recorder.latest_step();
        if self.auditor.is_due(step) {
            self.auditor.audit(&self.graph.objects, &self.memory, &self.copies, step);
        }
    }
}

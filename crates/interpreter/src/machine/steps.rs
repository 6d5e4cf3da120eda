//! Cuts a run into steps. A step is what one line of the user's code does, with all that the library does for it.

use super::memory::BlockKind;
use super::{End, Machine, World};
use crate::cell::Pointer;
use crate::code::SourcePoint;
use crate::ids::{BlockId, InstanceId};
use crate::limits::Limit;
use crate::stop::{Outcome, Stop, decline, stop};

/// No more than this many of the blocks that a step ends are kept for its picture.
const MOST_ENDED_BLOCKS: usize = 24;

#[derive(Clone, Default)]
pub struct StepState {
    /// Step 0 enters `main`.
    pub number: u32,
    /// Whether the step has done anything that is worth showing. A line that has not becomes a part of the next step.
    pub(super) has_news: bool,
    /// Whether some of that is more than the end of a variable.
    has_more_than_ends: bool,
    /// Whether the step must end before the next instruction.
    pub(super) is_complete: bool,
    /// Whether the step has ended, so that going on starts another.
    pub has_ended: bool,
}

#[derive(Clone, Default)]
pub struct Observations {
    pub acts: Vec<Act>,
    /// The first few heap blocks that were there before the step, and have been freed.
    pub ended: Vec<BlockId>,
    /// The number of all such blocks.
    pub freed_count: usize,
    /// The first buffer that had to grow, and the one that has taken its place.
    pub grown: Option<(BlockId, BlockId)>,
    /// The number of blocks that the step has allocated on the heap, and has not freed again.
    pub allocated_count: usize,
    /// The serial number of the last block that was made before the step.
    pub newest_block_before: u32,
    pub printed_before: usize,
    pub has_entered: bool,
    /// Whether the step began with the return from one of the user's functions.
    pub has_come_back: bool,
    pub has_panicked: bool,
}

/// Something that an instruction of the user's code has done.
#[derive(Clone, Copy)]
pub struct Act {
    pub instance: InstanceId,
    pub position: u32,
    pub progress: Progress,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Started,
    /// It has stored its result here.
    Stored(Pointer),
    /// Its test has passed or failed. For the test of a variant, `tag` is the position of the variant that was found.
    Decided {
        passes: bool,
        tag: usize,
    },
}

impl Machine {
    /// Runs to the end of the next step, or until the count of work has reached `most_work`.
    pub fn take_a_step(&mut self, world: &mut World, is_observed: bool, most_work: usize) {
        if self.step.has_ended {
            self.step = StepState { number: self.step.number + 1, ..StepState::default() };
            self.observations = None;
        }
        if is_observed && self.observations.is_none() {
            self.observations = Some(Observations {
                printed_before: self.printed,
                newest_block_before: self.memory.made_count,
                ..Observations::default()
            });
        }
        while !self.step.has_ended && self.work < most_work {
            if let Err(reason) = self.run(world, most_work) {
                self.stop_for(*reason);
            }
            self.step.has_ended |= self.step.is_complete || self.end.is_some();
        }
        self.last_line = self.own_frame().map_or(self.last_line.max(1), |frame| frame.line);
    }

    fn run(&mut self, world: &mut World, most_work: usize) -> Outcome {
        if self.step.number as usize >= Limit::Steps.most() {
            return stop(Stop::TooLong(Limit::Steps));
        } else if std::mem::take(&mut self.must_unwind) {
            self.unwind();
        }
        let most_work = most_work.min(Limit::Instructions.most());
        while self.work < most_work && !self.step.is_complete && self.end.is_none() {
            if self.memory.is_due_for_collection() {
                self.collect()?;
            }
            let frame = self.top();
            let instance = frame.instance.clone();
            let Some(instruction) = instance.instructions.get(frame.position as usize) else {
                return decline("a match that no arm fits, since its value was changed meanwhile,");
            };
            if let Some(source) = instruction.source.filter(|_| !frame.is_quiet)
                && self.ends_the_step(source)
            {
                self.step.is_complete = true;
                break;
            }
            if let Some(has_run) =
                instruction.source.and_then(|source| world.lines_run.get_mut(source.step_line as usize))
            {
                *has_run = true;
            }
            self.work += 1;
            self.carry_out(world, instruction)?;
        }
        if self.work >= Limit::Instructions.most() && self.end.is_none() {
            stop(Stop::TooLong(Limit::Instructions))
        } else {
            Ok(())
        }
    }

    /// Tells whether an instruction of the user's code belongs to another step. If not, it becomes a part of this one.
    fn ends_the_step(&mut self, source: SourcePoint) -> bool {
        let is_the_last_frame = self.frames.len() == 1;
        let StepState { has_news, has_more_than_ends, .. } = self.step;
        let frame = self.top();
        let is_another_line = source.step_line != 0 && source.step_line != frame.line;
        // The end of `main` shares a step with the drops at its closing brace.
        let starts_a_step =
            source.starts_a_step && !(is_the_last_frame && frame.instruction().is_some_and(|next| next.leaves()));
        if has_news && (is_another_line || starts_a_step || (source.ends_a_variable && has_more_than_ends)) {
            return true;
        } else if is_another_line {
            frame.line = source.step_line;
        }
        if source.is_notable {
            self.observe(Progress::Started);
        }
        false
    }

    /// Notes what the innermost frame's instruction has done, which makes the step worth showing.
    pub(super) fn observe(&mut self, progress: Progress) {
        let frame = self.top();
        if frame.is_quiet {
            return;
        }
        let act = Act { instance: frame.id, position: frame.position, progress };
        let ends_a_variable =
            frame.instruction().and_then(|instruction| instruction.source).is_some_and(|source| source.ends_a_variable);
        self.step.has_news = true;
        self.step.has_more_than_ends |= !ends_a_variable;
        if let Some(Observations { acts, .. }) = &mut self.observations {
            acts.pop_if(|last| (last.instance, last.position) == (act.instance, act.position));
            acts.push(act);
        }
    }

    /// Ends a variable's block or a heap block.
    pub(super) fn end_block(&mut self, id: BlockId) {
        self.memory.end(id, self.moment());
        let is_old = self.memory.blocks[id].made.is_none_or(|made| made.step < self.step.number);
        let Some(observations) = self.observations.as_mut().filter(|_| self.memory.blocks[id].kind == BlockKind::Heap)
        else {
            return;
        };
        if !is_old {
            observations.allocated_count = observations.allocated_count.saturating_sub(1);
            return;
        }
        observations.freed_count += 1;
        if observations.ended.len() < MOST_ENDED_BLOCKS {
            observations.ended.push(id);
        }
    }

    fn stop_for(&mut self, reason: Stop) {
        match reason {
            Stop::Panic(message) => self.start_panic(message),
            other => self.end = Some(End::Stopped(other)),
        }
    }

    fn collect(&mut self) -> Outcome {
        let mut roots = self.roots();
        if let Some(Observations { acts, ended, grown, .. }) = &self.observations {
            roots.extend(ended.iter().copied().chain(grown.iter().flat_map(|&(old, new)| [old, new])));
            for act in acts {
                if let Progress::Stored(pointer) = act.progress {
                    roots.push(pointer.block);
                }
            }
        }
        let outcome = self.memory.collect(roots);
        for frame in &mut self.frames {
            frame.base = self.memory.blocks[frame.block].start;
        }
        outcome
    }
}

//! A run that can be shown at any of its steps.
//!
//! It keeps no record of each step, but a copy of the machine now and then. To show a step, it takes the copy before that
//! step and runs on from there.

use crate::ending::Ending;
use crate::link::Linker;
use crate::machine::{Machine, World};
use crate::snapshot::MemorySnapshot;
use crate::snapshot::gather::snapshot;
use crate::verdict::ending;
use faultline_base::Result;
use faultline_rust::runnable::RunnableProgram;
use std::collections::VecDeque;

/// The least work between two checkpoints.
const CHECKPOINT_WORK: usize = 100_000;
/// Between two checkpoints there is also this much work for each cell of the last, which bounds the room that they take.
const WORK_FOR_A_CELL: usize = 16;
/// A copy is left this many steps before one that is sought, so that going back from there is quick.
const STEPS_BACK: u32 = 100;
const KEPT_SNAPSHOTS: usize = 3;

pub struct Recording {
    pub(crate) world: World,
    /// The machine that has got furthest.
    front: Machine,
    /// Each of these is at the end of a step, apart from the first, which has yet to begin.
    checkpoints: Vec<Machine>,
    /// The machine at the step that was last shown, and one that is a little behind it.
    pub(crate) cursor: Machine,
    behind: Option<Machine>,
    /// The snapshots that were made last, with their steps. They spare the cursor most of its ways back.
    snapshots: VecDeque<(u32, MemorySnapshot)>,
    /// Each line of `main` that the run reaches for the first time, with the step at which it does.
    pub milestones: Vec<(u32, u32)>,
}

impl Recording {
    pub fn new(program: RunnableProgram) -> Self {
        let mut world = World::new(Linker::new(program));
        let front = Machine::starting(&mut world);
        Self {
            world,
            checkpoints: vec![front.clone()],
            cursor: front.clone(),
            front,
            behind: None,
            snapshots: VecDeque::new(),
            milestones: Vec::new(),
        }
    }

    /// Makes a recording that only serves for its end, and so needs no room for more.
    pub fn without_checkpoints(self) -> Self {
        Self { checkpoints: Vec::new(), ..self }
    }

    /// Lets the run go on where it uses memory that has ended, which then holds what it last held.
    pub fn ignore_faults(&mut self) {
        self.front.memory.ignores_faults = true;
    }

    /// Runs on until the count of instructions has reached `most_work`. Returns how the run ends, if it has.
    ///
    /// Fails if the run needs something that cannot be run.
    pub fn run(&mut self, most_work: usize) -> Result<Option<Ending>> {
        let mut next_checkpoint = self.checkpoints.last().map_or(usize::MAX, work_of_the_next_checkpoint);
        while self.front.end.is_none() && self.front.work < most_work {
            self.front.take_a_step(&mut self.world, false, most_work);
            if !self.front.step.has_ended {
                break;
            }
            let line = self.front.frames.iter().take(3).find(|frame| frame.own_depth == 1).map_or(0, |main| main.line);
            if line > self.milestones.last().map_or(0, |last| last.0) {
                self.milestones.push((line, self.front.step.number));
            }
            if self.front.work >= next_checkpoint && self.front.end.is_none() {
                next_checkpoint = work_of_the_next_checkpoint(&self.front);
                self.checkpoints.push(self.front.clone());
            }
        }
        self.front.end.as_ref().map(|end| ending(&self.world.linker, &self.front, end)).transpose()
    }

    pub fn last_step(&self) -> u32 {
        self.front.step.number
    }

    /// Returns the number of instructions so far.
    pub fn work(&self) -> usize {
        self.front.work
    }

    pub fn stdout(&self) -> &str {
        &self.world.stdout
    }

    pub(crate) fn snapshot_at(&mut self, step: u32) -> MemorySnapshot {
        if let Some((_, known)) = self.snapshots.iter().find(|(known, _)| *known == step) {
            return known.clone();
        }
        self.seek(step);
        let made = snapshot(&mut self.world.linker, &self.cursor);
        self.snapshots.truncate(KEPT_SNAPSHOTS - 1);
        self.snapshots.push_front((step, made.clone()));
        made
    }

    /// Brings the cursor to the end of a step, with what it has observed in that step.
    pub(crate) fn seek(&mut self, step: u32) {
        let step = step.min(self.last_step());
        if steps_taken(&self.cursor) == step + 1 && self.cursor.observations.is_some() {
            return;
        }
        let earlier = self.checkpoints.partition_point(|machine| steps_taken(machine) <= step);
        let starts = self.checkpoints[..earlier].last().into_iter().chain(&self.behind);
        let nearest = starts.filter(|machine| steps_taken(machine) <= step).max_by_key(|machine| steps_taken(machine));
        if let Some(start) = nearest.filter(|start| !(steps_taken(start)..=step).contains(&steps_taken(&self.cursor))) {
            self.cursor = start.clone();
        }
        while steps_taken(&self.cursor) <= step && self.cursor.end.is_none() {
            let next = steps_taken(&self.cursor);
            if next + STEPS_BACK == step {
                self.behind = Some(self.cursor.clone());
            }
            self.cursor.take_a_step(&mut self.world, next == step, usize::MAX);
        }
    }
}

fn steps_taken(machine: &Machine) -> u32 {
    machine.step.number + u32::from(machine.step.has_ended)
}

fn work_of_the_next_checkpoint(checkpoint: &Machine) -> usize {
    checkpoint.work + CHECKPOINT_WORK.max(WORK_FOR_A_CELL * checkpoint.memory.weight())
}

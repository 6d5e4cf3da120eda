//! A finished run of a program.

use super::audit::{Breach, CHECKS};
use super::events::{CollectionRecord, Event, StatementRun};
use super::graph::Objects;
use super::input::{Collector, Script};
use super::machine::{Machine, PROGRAM_PHASE};
use super::memory::Memory;
use super::moment::Moment;
use super::survivor_list::SurvivorList;
use crate::workload::COLLECTION_PHASE;
use faultline_base::Result;
use faultline_base::memo::Memo;
use faultline_core::code::CompiledCode;
use faultline_core::run::{Keep, Phase, RunOptions, Steps};
use std::rc::Rc;

pub struct ScriptRecording {
    pub script: Script,
    pub code: CompiledCode,
    pub steps: Steps<Event>,
    pub objects: Objects,
    pub memory: Memory,
    pub collections: Vec<CollectionRecord>,
    pub statements: Vec<StatementRun>,
    pub breaches: [Option<(u32, Breach)>; CHECKS.len()],
    /// The survivor list of the collection that was last looked at, by that collection's index.
    pub survivor_list: Memo<usize, SurvivorList>,
    other_run: Memo<Collector, Result<Self>>,
}

impl ScriptRecording {
    pub fn new(script: Script, options: RunOptions) -> Self {
        let mut machine = Machine::new(&script, &options.code, options.recorder());
        let ended = machine.run();
        let Machine { recorder, graph, memory, collections, statements, auditor, .. } = machine;
        let objects = graph.objects;
        let mut steps = recorder.finish(ended);
        if collections.len() > 1 {
            name_whole_collections(&mut steps.outline.phases, &collections);
        }
        Self {
            steps,
            breaches: auditor.breaches,
            code: options.code,
            script,
            objects,
            memory,
            collections,
            statements,
            survivor_list: Memo::default(),
            other_run: Memo::default(),
        }
    }

    pub fn at(&self, step: usize) -> Moment<'_> {
        Moment::new(self, step)
    }

    /// Runs the same program under another collector. That fails if an object is too large for its Eden.
    pub fn under(&self, collector: Collector) -> Rc<Result<Self>> {
        self.other_run.get(&collector, || {
            let script = Script { collector, ..self.script.clone() };
            script.check()?;
            Ok(Self::new(script, RunOptions::new(self.code.clone(), Keep::EveryStep)))
        })
    }

    /// Gives the index of the statement that a step belongs to. Step 0 belongs to none.
    pub fn statement_at(&self, step: usize) -> Option<usize> {
        self.statements.partition_point(|statement| statement.first_step as usize <= step).checked_sub(1)
    }

    /// Gives the first step after the statement with this index.
    pub fn end_of_statement(&self, index: usize) -> usize {
        let last = self.steps.outline.last + usize::from(self.steps.outline.halt.is_some());
        self.statements.get(index + 1).map_or(last, |next| next.first_step as usize)
    }

    /// Finds the step of another collector's run at which that is as far through the same statement.
    pub fn matching_step(&self, step: usize, other: &Self) -> usize {
        let Some(index) = self.statement_at(step) else { return 0 };
        let Some(theirs) = other.statements.get(index).filter(|_| step < self.steps.outline.last) else {
            return other.steps.outline.last;
        };
        let (start, end) = (self.statements[index].first_step as usize, self.end_of_statement(index));
        let their_length = (other.end_of_statement(index) - theirs.first_step as usize) as u64;
        let done = ((step - start + 1) as u64 * their_length).div_ceil((end - start) as u64);
        theirs.first_step as usize + done as usize - 1
    }
}

/// The parts of several collections have no room under the scrubber, so each collection becomes one phase.
fn name_whole_collections(phases: &mut Vec<Phase>, collections: &[CollectionRecord]) {
    phases.retain_mut(|phase| {
        let index = collections.binary_search_by_key(&phase.start, |collection| collection.first_step);
        if let Ok(index) = index {
            (phase.name, phase.number) = (COLLECTION_PHASE, index as u32 + 1);
        }
        index.is_ok() || phase.name == PROGRAM_PHASE
    });
}

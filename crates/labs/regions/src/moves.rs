//! The moves and the decisions that the algorithm is made of. Each records its step.

use super::conditions;
use super::log::{Flow, SolverLog};
use super::points::Points;
use faultline_base::words::count;
use faultline_base::{ErrorCode, Halt, OrHalt};
use faultline_core::code::CompiledCode;
use faultline_core::run::{Keep, Recorder};
use faultline_rust::constraint_graph::{Components, Graph, Outlives};
use std::ops::Range;

/// A run that makes this many more passes than there are lifetimes is taken to be endless.
const SPARE_PASSES: usize = 100;

/// What the solver does in one step. An event is kept to eight bytes, since a run on a compiler's dump has millions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Seed,
    Constraint {
        constraint: u32,
        grew: bool,
    },
    Again {
        pass: u32,
        grew: bool,
        yes: bool,
    },
    /// The lifetime leaves the queue.
    Take {
        lifetime: u32,
    },
    QueueEmpty,
    Collapse {
        component: u32,
    },
    Order,
    Share {
        component: u32,
    },
    Judge {
        lifetime: u32,
        yes: bool,
    },
    Done,
}

pub struct Solver<'a> {
    pub graph: &'a Graph,
    pub log: SolverLog,
    pub recorder: Recorder<Event>,
    /// The number of times that one lifetime's points were added to another's.
    pub unions: usize,
    keep: Keep,
    /// For each constraint, the number of points that its source had when it was last applied. Only `passes` uses this.
    source_sizes: Vec<usize>,
    /// Whether each lifetime is in the queue. Only `worklist` uses this.
    is_queued: Vec<bool>,
}

impl<'a> Solver<'a> {
    pub fn new(graph: &'a Graph, recorder: Recorder<Event>) -> Self {
        let keep = recorder.keep();
        let log = SolverLog::new(Points::new(graph, keep));
        Self { graph, log, recorder, unions: 0, keep, source_sizes: Vec::new(), is_queued: Vec::new() }
    }

    pub fn constraints(&self) -> Range<u32> {
        0..self.graph.constraints.len() as u32
    }

    /// Gives each lifetime the points that it starts with.
    pub fn seed(&mut self) -> OrHalt {
        let step = self.recorder.next_step();
        self.log.points.seed(&self.graph.live_at, step);
        self.log.points.seed(&self.graph.universal, step);
        self.log.seeded = Some(step as usize);
        self.recorder.record(Event::Seed)
    }

    /// Applies a constraint: adds the points of the outlived lifetime to the other one. Returns whether that one grew.
    #[inline(always)]
    pub fn follow(&mut self, constraint: u32) -> OrHalt<bool> {
        let Outlives { into, from } = self.graph.constraints[constraint as usize];
        let step = self.recorder.next_step();
        // A source that has not grown since the last pass has nothing new to give.
        let size = self.log.points.count(from);
        let may_give =
            self.source_sizes.get_mut(constraint as usize).is_none_or(|seen| std::mem::replace(seen, size) != size);
        let grew = may_give && self.log.points.union_into(from, into, step)?;
        if grew && self.keep != Keep::OnlyTheEnd {
            self.log.flows.push(Flow { step, constraint });
        }
        self.unions += 1;
        self.recorder.record(Event::Constraint { constraint, grew })?;
        Ok(grew)
    }

    pub fn begin_pass(&mut self, pass: usize) -> OrHalt {
        if pass > self.graph.lifetimes + SPARE_PASSES {
            let passes = count(pass - 1, "pass");
            let cause = format!("after {passes}, far more than any point needs, the code asks for another");
            return Err(Halt::new(ErrorCode::Endless, cause).at(conditions::AGAIN));
        }
        self.source_sizes.resize(self.graph.constraints.len(), 0);
        self.log.passes.push(self.recorder.next_step());
        self.recorder.phase("pass", pass);
        Ok(())
    }

    pub fn needs_another_pass(&mut self, code: &CompiledCode, grew: bool, pass: usize) -> OrHalt<bool> {
        let yes = code.holds(conditions::again(grew, pass, self.graph.constraints.len()))?;
        self.recorder.record(Event::Again { pass: pass as u32, grew, yes })?;
        Ok(yes)
    }

    pub fn enqueue_lifetimes_with_points(&mut self) {
        self.is_queued = vec![false; self.graph.lifetimes];
        for lifetime in 0..self.graph.lifetimes as u32 {
            if self.log.points.count(lifetime) > 0 {
                self.enqueue(lifetime);
            }
        }
        self.recorder.phase("queue", 0);
    }

    /// Adds a lifetime to the queue, as part of the latest step. One that is in the queue already keeps its place.
    pub fn enqueue(&mut self, lifetime: u32) {
        if !std::mem::replace(&mut self.is_queued[lifetime as usize], true) {
            self.log.queued.push((lifetime, self.recorder.latest_step()));
        }
    }

    pub fn dequeue(&mut self) -> OrHalt<Option<u32>> {
        let Some(&(lifetime, _)) = self.log.queued.get(self.log.dequeued.len()) else {
            return self.recorder.record(Event::QueueEmpty).map(|()| None);
        };
        self.is_queued[lifetime as usize] = false;
        self.log.dequeued.push(self.recorder.next_step());
        self.recorder.record(Event::Take { lifetime })?;
        Ok(Some(lifetime))
    }

    /// Records a step for each cycle, and one for their order. This changes nothing, since the cycles have been found
    /// already.
    pub fn collapse_cycles(&mut self, components: &Components) -> OrHalt {
        self.recorder.phase("collapse", 0);
        for component in components.in_order().filter(|&component| components.is_cycle(component)) {
            self.recorder.record(Event::Collapse { component })?;
        }
        self.recorder.record(Event::Order)?;
        self.recorder.phase("sweep", 0);
        Ok(())
    }

    /// Gives each lifetime of a cycle the points of all the others. A lifetime that is in no cycle takes no step.
    #[inline]
    pub fn share(&mut self, component: u32, members: &[u32]) -> OrHalt {
        let [first, others @ ..] = members else { return Ok(()) };
        if others.is_empty() {
            return Ok(());
        }
        let points = &mut self.log.points;
        let step = self.recorder.next_step();
        for &other in others {
            points.union_into(other, *first, step)?;
        }
        for &other in others {
            points.union_into(*first, other, step)?;
        }
        self.unions += others.len();
        self.recorder.record(Event::Share { component })
    }

    /// Notes that no more points will flow.
    pub fn settle(&mut self) {
        self.log.settled = Some(self.recorder.latest_step() as usize);
        self.recorder.phase("report", 0);
    }

    /// Asks the code whether a lifetime has a conflict. `forbidden` pairs the lifetime with each of its forbidden
    /// points.
    pub fn judge(&mut self, code: &CompiledCode, lifetime: u32, forbidden: &[(u32, u32)]) -> OrHalt {
        let points = &self.log.points;
        let hits = forbidden.iter().filter(|&&(_, point)| points.holds(lifetime, point)).count();
        let yes = code.holds(conditions::violates(hits, forbidden.len(), points.count(lifetime)))?;
        self.recorder.record(Event::Judge { lifetime, yes })?;
        if yes {
            self.log.conflicts.push(lifetime);
        }
        self.log.verdicts.push(self.recorder.latest_step());
        Ok(())
    }

    pub fn finish(&mut self) -> OrHalt {
        self.recorder.record(Event::Done)
    }
}

//! The moves and the decisions that the algorithm is made of. Each records its step.

use super::conditions;
use super::log::{Flow, SolverLog};
use super::points::Points;
use faultline_base::words::count;
use faultline_base::{ErrorCode, Halt, OrHalt};
use faultline_core::code::CompiledCode;
use faultline_core::run::{Keep, Recorder};
use faultline_rust::constraint_graph::Components;
use faultline_rust::constraint_graph::{Graph, Link};
use std::ops::Range;

/// A run that makes this many more passes than there are regions is taken to be endless.
const SPARE_PASSES: usize = 100;

/// Eight bytes each, since a run on a compiler's dump has millions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Seed,
    Link {
        link: u32,
        grew: bool,
    },
    Again {
        pass: u32,
        grew: bool,
        yes: bool,
    },
    /// The region leaves the queue.
    Take {
        region: u32,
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
        region: u32,
        yes: bool,
    },
    Done,
}

pub struct Solver<'a> {
    pub graph: &'a Graph,
    pub log: SolverLog,
    pub recorder: Recorder<Event>,
    /// How many times one region's points were added to another's.
    pub unions: usize,
    keep: Keep,
    /// In passes: how many points each link's source had when the link was last followed.
    source_sizes: Vec<usize>,
    /// With a worklist: whether each region is in the queue.
    is_queued: Vec<bool>,
}

impl<'a> Solver<'a> {
    pub fn new(graph: &'a Graph, recorder: Recorder<Event>) -> Self {
        let keep = recorder.keep();
        let log = SolverLog::new(Points::new(graph, keep));
        Self { graph, log, recorder, unions: 0, keep, source_sizes: Vec::new(), is_queued: Vec::new() }
    }

    pub fn links(&self) -> Range<u32> {
        0..self.graph.links.len() as u32
    }

    /// Gives each region its own points.
    pub fn seed(&mut self) -> OrHalt {
        let step = self.recorder.next_step();
        self.log.points.seed(&self.graph.demands, step);
        self.log.points.seed(&self.graph.universal, step);
        self.log.seeded = Some(step as usize);
        self.recorder.record(Event::Seed)
    }

    /// Adds the points of a link's source to its region, and tells whether that grew.
    #[inline]
    pub fn follow(&mut self, link: u32) -> OrHalt<bool> {
        let (Link { into, from }, step) = (self.graph.links[link as usize], self.recorder.next_step());
        // A source that has not grown since the last pass has nothing new to give.
        let size = self.log.points.count(from);
        let may_give =
            self.source_sizes.get_mut(link as usize).is_none_or(|seen| std::mem::replace(seen, size) != size);
        let grew = may_give && self.log.points.union_into(from, into, step)?;
        if grew && self.keep != Keep::OnlyTheEnd {
            self.log.flows.push(Flow { step, link });
        }
        self.unions += 1;
        self.recorder.record(Event::Link { link, grew }).map(|()| grew)
    }

    pub fn begin_pass(&mut self, pass: usize) -> OrHalt {
        if pass > self.graph.regions + SPARE_PASSES {
            let passes = count(pass - 1, "pass");
            let cause = format!("after {passes}, far more than any point needs, the code asks for another");
            return Err(Halt::new(ErrorCode::Endless, cause).at(conditions::AGAIN));
        }
        self.source_sizes.resize(self.graph.links.len(), 0);
        self.log.passes.push(self.recorder.next_step());
        self.recorder.phase("pass", pass);
        Ok(())
    }

    pub fn needs_another_pass(&mut self, code: &CompiledCode, grew: bool, pass: usize) -> OrHalt<bool> {
        let yes = code.holds(conditions::again(grew, pass, self.graph.links.len()))?;
        self.recorder.record(Event::Again { pass: pass as u32, grew, yes }).map(|()| yes)
    }

    pub fn enqueue_regions_with_points(&mut self) {
        self.is_queued = vec![false; self.graph.regions];
        for region in 0..self.graph.regions as u32 {
            if self.log.points.count(region) > 0 {
                self.enqueue(region);
            }
        }
        self.recorder.phase("queue", 0);
    }

    /// Belongs to the step before. A region that is in the queue already keeps its place.
    pub fn enqueue(&mut self, region: u32) {
        if !std::mem::replace(&mut self.is_queued[region as usize], true) {
            self.log.queued.push((region, self.recorder.latest_step()));
        }
    }

    pub fn dequeue(&mut self) -> OrHalt<Option<u32>> {
        let Some(&(region, _)) = self.log.queued.get(self.log.dequeued.len()) else {
            return self.recorder.record(Event::QueueEmpty).map(|()| None);
        };
        self.is_queued[region as usize] = false;
        self.log.dequeued.push(self.recorder.next_step());
        self.recorder.record(Event::Take { region }).map(|()| Some(region))
    }

    /// Only shows the cycles and their order, which `components` has found already.
    pub fn collapse_cycles(&mut self, components: &Components) -> OrHalt {
        self.recorder.phase("collapse", 0);
        for component in components.in_order().filter(|&component| components.is_cycle(component)) {
            self.recorder.record(Event::Collapse { component })?;
        }
        self.recorder.record(Event::Order)?;
        self.recorder.phase("sweep", 0);
        Ok(())
    }

    /// Gives each member the points of all. For a region that is in no cycle there is no step.
    #[inline]
    pub fn share(&mut self, component: u32, members: &[u32]) -> OrHalt {
        let [first, others @ ..] = members else { return Ok(()) };
        if others.is_empty() {
            return Ok(());
        }
        let (points, step) = (&mut self.log.points, self.recorder.next_step());
        others.iter().try_for_each(|&other| points.union_into(other, *first, step).map(drop))?;
        others.iter().try_for_each(|&other| points.union_into(*first, other, step).map(drop))?;
        self.unions += others.len();
        self.recorder.record(Event::Share { component })
    }

    /// No more points will flow.
    pub fn settle(&mut self) {
        self.log.settled = Some(self.recorder.latest_step() as usize);
        self.recorder.phase("report", 0);
    }

    /// `forbidden` pairs the region with each of its forbidden points.
    pub fn judge(&mut self, code: &CompiledCode, region: u32, forbidden: &[(u32, u32)]) -> OrHalt {
        let points = &self.log.points;
        let hits = forbidden.iter().filter(|&&(_, point)| points.holds(region, point)).count();
        let yes = code.holds(conditions::violates(hits, forbidden.len(), points.count(region)))?;
        self.recorder.record(Event::Judge { region, yes })?;
        self.log.violations.extend(yes.then_some(region));
        self.log.verdicts.push(self.recorder.latest_step());
        Ok(())
    }

    pub fn finish(&mut self) -> OrHalt {
        self.recorder.record(Event::Done)
    }
}

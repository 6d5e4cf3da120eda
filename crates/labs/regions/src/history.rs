//! The points of each lifetime at every step of a run, whether the lab's own algorithm or the user's Python grew them.

use super::algorithm::least_solution;
use super::instance::Instance;
use super::log::{Flow, SolverLog};
use super::natural_order::NaturalOrder;
use super::points::Points;
use super::strategy::Strategy;
use faultline_base::memo::Memo;
use faultline_rust::constraint_graph::{Buckets, Components};
use std::cell::OnceCell;
use std::rc::Rc;

pub struct LifetimeHistory {
    pub instance: Instance,
    pub strategy: Strategy,
    pub log: SolverLog,
    // The next five fields depend only on the instance. Each is worked out when it is first needed.
    least: OnceCell<Points>,
    incoming: OnceCell<Buckets>,
    outgoing: OnceCell<Buckets>,
    components: OnceCell<Components>,
    natural_order: OnceCell<NaturalOrder>,
    /// The step at which each lifetime gains one point. It is kept for the point that was last asked about.
    arrivals: Memo<u32, Vec<Option<usize>>>,
}

impl LifetimeHistory {
    pub fn new(instance: Instance, strategy: Strategy, log: SolverLog) -> Self {
        Self {
            instance,
            strategy,
            log,
            least: OnceCell::new(),
            incoming: OnceCell::new(),
            outgoing: OnceCell::new(),
            components: OnceCell::new(),
            natural_order: OnceCell::new(),
            arrivals: Memo::default(),
        }
    }

    /// Returns the true solution, which this run is checked against. Past the limit of points it is incomplete, but
    /// then the run itself is cut short too.
    pub fn least(&self) -> &Points {
        self.least.get_or_init(|| least_solution(&self.instance.graph).0)
    }

    pub fn incoming(&self) -> &Buckets {
        self.incoming.get_or_init(|| Buckets::incoming(self.instance.graph.lifetimes, &self.instance.graph.constraints))
    }

    pub fn outgoing(&self) -> &Buckets {
        self.outgoing.get_or_init(|| Buckets::outgoing(self.instance.graph.lifetimes, &self.instance.graph.constraints))
    }

    pub fn components(&self) -> &Components {
        let graph = &self.instance.graph;
        self.components.get_or_init(|| Components::new(graph.lifetimes, &graph.constraints, self.incoming()))
    }

    pub fn order(&self) -> &NaturalOrder {
        self.natural_order.get_or_init(|| NaturalOrder::new(&self.instance.points))
    }

    pub fn arrivals_of(&self, point: u32) -> Rc<Vec<Option<usize>>> {
        let lifetimes = 0..self.instance.graph.lifetimes as u32;
        self.arrivals
            .get(&point, || lifetimes.map(|lifetime| self.log.points.since(lifetime, point, usize::MAX)).collect())
    }

    /// Returns the last time, up to this step, that a constraint carried a point.
    pub fn latest_flow(&self, step: usize) -> Option<Flow> {
        self.log.flows[..self.log.flows.partition_point(|flow| flow.step as usize <= step)].last().copied()
    }

    /// Returns the number of the pass at this step, counted from 1. It is None before the first pass, and under a
    /// strategy that has no passes.
    pub fn pass_at(&self, step: usize) -> Option<usize> {
        Some(self.log.passes.partition_point(|&start| start as usize <= step)).filter(|&pass| pass > 0)
    }

    /// Returns the lifetimes in the queue from front to back, each with the step at which it joined.
    pub fn queue(&self, step: usize) -> &[(u32, u32)] {
        let left = self.log.dequeued.partition_point(|&left| left as usize <= step);
        let joined = self.log.queued.partition_point(|&(_, joined)| joined as usize <= step);
        &self.log.queued[left.min(joined)..joined]
    }

    pub fn is_settled(&self, step: usize) -> bool {
        self.log.settled.is_some_and(|settled| settled <= step)
    }

    /// Counts the lifetimes that have been checked for a conflict by this step.
    pub fn judged(&self, step: usize) -> usize {
        self.log.verdicts.partition_point(|&given| given as usize <= step)
    }

    pub fn is_reported(&self, lifetime: u32, step: usize) -> bool {
        (lifetime as usize) < self.judged(step) && self.log.conflicts.binary_search(&lifetime).is_ok()
    }

    /// Tells whether the lifetime has a conflict in the true solution, which this run has failed to report.
    pub fn is_missed(&self, lifetime: u32, step: usize) -> bool {
        (lifetime as usize) < self.judged(step)
            && !self.is_reported(lifetime, step)
            && self.least().hits(&self.instance.graph, lifetime).next().is_some()
    }
}

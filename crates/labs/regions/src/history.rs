//! The regions over time, whatever code grew them.

use super::algorithm::least_solution;
use super::input::Strategy;
use super::instance::Instance;
use super::log::{Flow, SolverLog};
use super::natural_order::NaturalOrder;
use super::points::Points;
use faultline_base::memo::Memo;
use faultline_rust::constraint_graph::{Buckets, Components};
use std::cell::OnceCell;
use std::rc::Rc;

pub struct RegionHistory {
    pub instance: Instance,
    pub strategy: Strategy,
    pub log: SolverLog,
    // These follow from the instance alone. Each is worked out when it is first needed.
    least: OnceCell<Points>,
    incoming: OnceCell<Buckets>,
    outgoing: OnceCell<Buckets>,
    components: OnceCell<Components>,
    natural_order: OnceCell<NaturalOrder>,
    /// For one point: the step at which each region gets it.
    arrivals: Memo<u32, Vec<Option<usize>>>,
}

impl RegionHistory {
    pub fn new(instance: Instance, strategy: Strategy, log: SolverLog) -> Self {
        let (least, incoming, outgoing, components, natural_order, arrivals) = Default::default();
        Self { instance, strategy, log, least, incoming, outgoing, components, natural_order, arrivals }
    }

    /// The true solution, to judge this one by. Past the limit of held points it is only a part of that, but then the
    /// run that it judges is cut short too.
    pub fn least(&self) -> &Points {
        self.least.get_or_init(|| least_solution(&self.instance.graph).0)
    }

    pub fn incoming(&self) -> &Buckets {
        self.incoming.get_or_init(|| Buckets::incoming(self.instance.graph.regions, &self.instance.graph.links))
    }

    pub fn outgoing(&self) -> &Buckets {
        self.outgoing.get_or_init(|| Buckets::outgoing(self.instance.graph.regions, &self.instance.graph.links))
    }

    pub fn components(&self) -> &Components {
        let graph = &self.instance.graph;
        self.components.get_or_init(|| Components::new(graph.regions, &graph.links, self.incoming()))
    }

    pub fn order(&self) -> &NaturalOrder {
        self.natural_order.get_or_init(|| NaturalOrder::new(&self.instance.points))
    }

    pub fn arrivals_of(&self, point: u32) -> Rc<Vec<Option<usize>>> {
        let regions = 0..self.instance.graph.regions as u32;
        self.arrivals.get(&point, || regions.map(|region| self.log.points.since(region, point, usize::MAX)).collect())
    }

    /// The last time that a link carried a point, up to this step.
    pub fn latest_flow(&self, step: usize) -> Option<Flow> {
        self.log.flows[..self.log.flows.partition_point(|flow| flow.step as usize <= step)].last().copied()
    }

    /// Counted from 1. None before the first pass, and under a strategy that has no passes.
    pub fn pass_at(&self, step: usize) -> Option<usize> {
        Some(self.log.passes.partition_point(|&start| start as usize <= step)).filter(|&pass| pass > 0)
    }

    /// The regions in the queue, first one first, each with the step at which it joined.
    pub fn queue(&self, step: usize) -> &[(u32, u32)] {
        let left = self.log.dequeued.partition_point(|&left| left as usize <= step);
        let joined = self.log.queued.partition_point(|&(_, joined)| joined as usize <= step);
        &self.log.queued[left.min(joined)..joined]
    }

    pub fn is_settled(&self, step: usize) -> bool {
        self.log.settled.is_some_and(|settled| settled <= step)
    }

    /// How many regions have their verdict.
    pub fn judged(&self, step: usize) -> usize {
        self.log.verdicts.partition_point(|&given| given as usize <= step)
    }

    pub fn is_reported(&self, region: u32, step: usize) -> bool {
        (region as usize) < self.judged(step) && self.log.violations.binary_search(&region).is_ok()
    }

    /// Whether the true solution has a violation here that this run has passed over.
    pub fn is_missed(&self, region: u32, step: usize) -> bool {
        (region as usize) < self.judged(step)
            && !self.is_reported(region, step)
            && self.least().hits(&self.instance.graph, region).next().is_some()
    }
}

//! What the solver writes down as it runs, each thing with the step at which it happened.

use super::points::Points;

pub struct SolverLog {
    pub points: Points,
    /// The step at which the lifetimes get the points that they start with.
    pub seeded: Option<usize>,
    /// Each time that a constraint carried some point.
    pub flows: Vec<Flow>,
    /// The first step of each pass.
    pub passes: Vec<u32>,
    /// Every lifetime that joined the queue, with the step at which it did.
    pub queued: Vec<(u32, u32)>,
    /// The step at which each of those left the queue.
    pub dequeued: Vec<u32>,
    /// The step from which no more points flow, or None if the run halts before that.
    pub settled: Option<usize>,
    /// The step at which each lifetime is checked for a conflict. They are checked in order.
    pub verdicts: Vec<u32>,
    /// The lifetimes that are reported for a conflict, in order.
    pub conflicts: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Flow {
    pub step: u32,
    pub constraint: u32,
}

impl SolverLog {
    pub fn new(points: Points) -> Self {
        Self {
            points,
            seeded: None,
            flows: Vec::new(),
            passes: Vec::new(),
            queued: Vec::new(),
            dequeued: Vec::new(),
            settled: None,
            verdicts: Vec::new(),
            conflicts: Vec::new(),
        }
    }
}

//! What a solver writes down, each thing with the step at which it happened.

use super::points::Points;

pub struct SolverLog {
    pub points: Points,
    /// The step at which the regions get their own points.
    pub seeded: Option<usize>,
    /// The steps at which a link carried some point.
    pub flows: Vec<Flow>,
    /// The first step of each pass.
    pub passes: Vec<u32>,
    /// Every region that joined the queue, with the step.
    pub queued: Vec<(u32, u32)>,
    /// The steps at which they left it.
    pub dequeued: Vec<u32>,
    /// The step from which no more points flow. None if the run halts before it.
    pub settled: Option<usize>,
    /// The step at which each region gets its verdict. They get it in order.
    pub verdicts: Vec<u32>,
    /// In order.
    pub violations: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Flow {
    pub step: u32,
    pub link: u32,
}

impl SolverLog {
    pub fn new(points: Points) -> Self {
        let (flows, passes, queued, dequeued, verdicts, violations) = Default::default();
        Self { points, flows, passes, queued, dequeued, seeded: None, settled: None, verdicts, violations }
    }
}

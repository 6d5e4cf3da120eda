//! What a solver writes down, each thing with the step at which it happened.

use super::points::Points;

pub struct SolverLog {
    pub points: Points,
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
    /// How many regions get a verdict. They get it in order, one at each step after `settled`.
    pub judged: usize,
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
        let (flows, passes, queued, dequeued, violations) = Default::default();
        Self { points, flows, passes, queued, dequeued, settled: None, judged: 0, violations }
    }
}

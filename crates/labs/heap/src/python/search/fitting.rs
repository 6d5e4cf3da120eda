//! Fits a sample to what the user's code promises to take, so that the code is never blamed for anything else.

use super::scopes::SCOPES;
use super::sequences::{Sequence, Sequences};
use crate::instance::{Command, Node};
use crate::order::Order;
use crate::plain::HeapAlgorithm;
use crate::python::findings::Plan;
use crate::python::job::Job;
use crate::python::requests::job_for;
use crate::random::heapified;
use crate::search::{HeapSample, SampleOperation, SingleOperations};
use faultline_core::search::space::Scope;
use faultline_core::search::{Effort, SearchSpace};

/// Budgets count ticks, which are calls and rounds of loops in the user's code, and the values that are sent to it.
const BUDGET: usize = 150_000;

const fn effort(small_inputs: (usize, usize), random_inputs: usize) -> Effort {
    Effort {
        is_thorough: false,
        small_inputs: Some(small_inputs),
        random_inputs,
        largest_size: 4_096,
        shrinking_candidates: 400,
        stage_budget: BUDGET,
        random_budget: BUDGET,
        shrinking_budget: 10 * BUDGET,
        requested_shrinking_budget: 20 * BUDGET,
    }
}

pub trait FittedSpace: SearchSpace<Algorithm = HeapAlgorithm> {
    const EFFORT: Effort;

    fn scopes(plan: Plan) -> Vec<&'static Scope<Self::Sample>>;

    /// Returns None if nothing is left of the sample. The order is that of the input, while a sample is a min-heap.
    fn fitted(sample: &Self::Sample, plan: Plan, order: Order) -> Option<Self::Sample>;
}

/// Tells whether the plan has a function for a command on a min-heap, once its keys are mirrored into this order.
fn has_function(plan: Plan, order: Order, mut command: Command, old: Option<Node>) -> bool {
    let mirrored = |node: Node| Node { key: order.rank(node.key), ..node };
    if let Some(node) = command.node_mut() {
        *node = mirrored(*node);
    }
    job_for(plan, command, old.map(mirrored)).is_some()
}

/// Makes the keys whole numbers, and distinct if the code needs that. Keys that differ stay in their order, and of two
/// equal ones the earlier stays above the later.
fn fit_keys<'a>(keys: impl Iterator<Item = &'a mut f64>, plan: Plan) {
    let mut keys: Vec<&mut f64> = keys.collect();
    if !plan.is_standard() && keys.iter().any(|key| key.fract() != 0.0) {
        keys.iter_mut().for_each(|key| **key = (**key * 4.0).round());
    }
    if plan.needs_distinct_keys() {
        keys.sort_by(|one, other| one.total_cmp(other));
        for place in 1..keys.len() {
            *keys[place] = keys[place].max(*keys[place - 1] + 1.0);
        }
    }
}

impl FittedSpace for SingleOperations {
    const EFFORT: Effort = effort((1_500, 500), 300);

    fn scopes(plan: Plan) -> Vec<&'static Scope<HeapSample>> {
        let jobs = plan.jobs_to_test();
        SCOPES.iter().filter(|scope| jobs.iter().any(|job| scope.only_for.contains(&job.name()))).collect()
    }

    fn fitted(sample: &HeapSample, plan: Plan, order: Order) -> Option<HeapSample> {
        let mut sample = sample.clone();
        let mut new_key = sample.operation.key();
        fit_keys(sample.keys.iter_mut().chain(&mut new_key), plan);
        sample.operation = sample.operation.with_key(|old| new_key.unwrap_or(old));
        match sample.operation {
            SampleOperation::ChangeKey(key) => {
                let old = Node { id: 0, key: sample.keys[sample.index] };
                has_function(plan, order, Command::ChangeKey(Node { key, ..old }), Some(old)).then_some(sample)
            }
            SampleOperation::Sort if !plan.sorts_any_list() && !plan.does(Job::Build) => {
                Some(HeapSample { keys: heapified(&sample.keys, |key| *key), ..sample })
            }
            _ => Some(sample),
        }
    }
}

impl FittedSpace for Sequences {
    const EFFORT: Effort = effort((500, 1), 120);

    fn scopes(_plan: Plan) -> Vec<&'static Scope<Sequence>> {
        Self::SCOPES.iter().collect()
    }

    fn fitted(sample: &Sequence, plan: Plan, order: Order) -> Option<Sequence> {
        let mut sample = sample.clone();
        fit_keys(sample.keys_mut(), plan);
        // A sort that takes any list stands in for the build before it.
        let only_sorts = plan.sorts_any_list() && sample.commands == [Command::Build, Command::Sort];
        if plan.does(Job::Insert) && !plan.is_list() && !plan.does(Job::Build) && !only_sorts {
            sample = sample.with_inserts();
        }
        let fitted = sample.possible(&|command, old| only_sorts || has_function(plan, order, command, old));
        Some(fitted).filter(|fitted| !fitted.commands.is_empty())
    }
}

//! The conditions that a user can rewrite in the solver's code.

use super::presets::PRESETS;
use faultline_core::code::{CodeTemplate, ConditionCall, ConditionSpec, Type, truth_variable, variable};

// The position of each condition in `CONDITIONS`.
pub const AGAIN: usize = 0;
const VIOLATES: usize = 1;

pub static CODE_TEMPLATE: CodeTemplate = CodeTemplate { conditions: &CONDITIONS, wrong_presets: &PRESETS, at_scale };

/// Returns calls of the conditions as a graph far past the limits would make them: for the last pass but one along a
/// very long chain, and for a lifetime that contains very many forbidden points.
fn at_scale(many: f64) -> Vec<ConditionCall> {
    vec![ConditionCall::new(AGAIN, [1.0, many, many + 1.0]), ConditionCall::new(VIOLATES, [many; 3])]
}

static CONDITIONS: [ConditionSpec; 2] = [
    ConditionSpec {
        name: "again",
        asks: "Is another pass over the constraints needed?",
        correct: "grew",
        gives: Type::Truth,
        variables: &[
            truth_variable("grew", "whether a lifetime gained a point in this pass"),
            variable("pass", "this pass, counted from 1"),
            variable("links", "how many constraints there are; an equality counts as two"),
        ],
    },
    ConditionSpec {
        name: "violates",
        asks: "Does this lifetime have a conflict?",
        correct: "hits > 0",
        gives: Type::Truth,
        variables: &[
            variable("hits", "how many points it contains that it must end before"),
            variable("forbidden", "how many points it must end before"),
            variable("held", "how many points it contains"),
        ],
    },
];

pub fn again(grew: bool, pass: usize, constraints: usize) -> ConditionCall {
    ConditionCall::new(AGAIN, [grew.into(), pass as f64, constraints as f64])
}

pub fn violates(hits: usize, forbidden: usize, held: usize) -> ConditionCall {
    ConditionCall::new(VIOLATES, [hits as f64, forbidden as f64, held as f64])
}

//! The one decision that the user can rewrite, and the known ways to get it wrong.

use faultline_core::code::{CodeTemplate, ConditionCall, ConditionSpec, Preset, Type, variable};

pub static CODE_TEMPLATE: CodeTemplate = CodeTemplate {
    at_scale: |_| Vec::new(),
    conditions: &[ConditionSpec {
        name: "more",
        asks: "Is there a key left to look at?",
        correct: "low <= high",
        gives: Type::Truth,
        variables: &[variable("low", "the first index of the range"), variable("high", "its last index")],
    }],
    wrong_presets: &[
        Preset {
            name: "bug",
            label: "Bug",
            mistake: "stopping with one key left to look at",
            changes: &[("more", "low < high")],
            watch: "Watch the range when one key is left in it.",
            explanation: &[("Cause", "When low equals high, the range still holds one key. It is never looked at.")],
        },
        Preset {
            name: "failed-fix",
            label: "Failed fix",
            mistake: "going on when no key is left",
            changes: &[("more", "low <= high + 1")],
            watch: "Watch the range when the key is not there.",
            explanation: &[("Why it is not right", "It finds every key that is there, but goes on in an empty range.")],
        },
    ],
};

pub fn more(low: i64, high: i64) -> ConditionCall {
    ConditionCall::new(0, [low as f64, high as f64])
}

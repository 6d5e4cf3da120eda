//! The decisions of region inference, and the known ways to get them wrong.

use crate::rules::{ConditionCall, ConditionSpec, Preset, Rulebook, Type, Variable, variable};

// Places in `CONDITIONS`.
pub const AGAIN: usize = 0;
const VIOLATES: usize = 1;

pub static RULEBOOK: Rulebook = Rulebook { conditions: &CONDITIONS, wrong_presets: &PRESETS, at_scale };

/// The last pass but one along a very long chain, and a region that holds very many forbidden points.
fn at_scale(many: f64) -> Vec<ConditionCall> {
    vec![ConditionCall::new(AGAIN, [1.0, many, many + 1.0]), ConditionCall::new(VIOLATES, [many; 3])]
}

static CONDITIONS: [ConditionSpec; 2] = [
    ConditionSpec {
        name: "again",
        asks: "Is another pass needed?",
        correct: "grew",
        gives: Type::Truth,
        variables: &[
            Variable { name: "grew", kind: Type::Truth, help: "whether a region gained a point in this pass" },
            variable("pass", "this pass, counted from 1"),
            variable("links", "how many links there are"),
        ],
    },
    ConditionSpec {
        name: "violates",
        asks: "Is this region a violation?",
        correct: "hits > 0",
        gives: Type::Truth,
        variables: &[
            variable("hits", "how many of its forbidden points it holds"),
            variable("forbidden", "how many points are forbidden to it"),
            variable("held", "how many points it holds"),
        ],
    },
];

pub fn again(grew: bool, pass: usize, links: usize) -> ConditionCall {
    ConditionCall::new(AGAIN, [grew.into(), pass as f64, links as f64])
}

pub fn violates(hits: usize, forbidden: usize, held: usize) -> ConditionCall {
    ConditionCall::new(VIOLATES, [hits as f64, forbidden as f64, held as f64])
}

static PRESETS: [Preset; 5] = [
    Preset {
        name: "bug",
        label: "Bug",
        changes: &[("again", "false")],
        watch: "",
        explanation: &[
            ("Symptom", "A program with a dangling reference is accepted. Reorder its lines, and it may be refused."),
            (
                "Cause",
                "There is one pass only. A point that reaches a region after its link has had its turn goes no further.",
            ),
        ],
    },
    Preset {
        name: "failed-fix",
        label: "Failed fix",
        changes: &[("again", "grew and links < 2")],
        watch: "",
        explanation: &[
            ("Why it looked right", "There is a loop now, and it does look at whether anything grew."),
            (
                "Why it is not",
                "It repeats only for a single link, which never needs a second pass. On every input it gives the bug’s answer: compare the two.",
            ),
        ],
    },
    Preset {
        name: "two-passes",
        label: "Two passes",
        changes: &[("again", "grew and pass < 2")],
        watch: "",
        explanation: &[
            ("Why it looked right", "It mends the case that was reported, and most real functions need no more."),
            ("Why it is not", "A chain that is one link longer needs one more pass. No fixed number is enough."),
        ],
    },
    Preset {
        name: "all-forbidden",
        label: "All forbidden points",
        changes: &[("violates", "hits > 0 and hits == forbidden")],
        watch: "",
        explanation: &[
            ("Symptom", "A violation is missed if a region has several forbidden points."),
            ("Cause", "It asks whether the region holds all of them. One is enough for a dangling reference."),
        ],
    },
    Preset {
        name: "never-stop",
        label: "Never stop",
        changes: &[("again", "true")],
        watch: "",
        explanation: &[
            ("Symptom", "The compiler hangs."),
            ("Cause", "Nothing notices the fixed point: the pass in which no region grows."),
        ],
    },
];

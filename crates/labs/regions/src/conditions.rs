//! The decisions of region inference, and the known ways to get them wrong.

use faultline_core::code::{CodeTemplate, ConditionCall, ConditionSpec, Preset, Type, Variable, variable};

// Places in `CONDITIONS`.
pub const AGAIN: usize = 0;
const VIOLATES: usize = 1;

pub static CODE_TEMPLATE: CodeTemplate = CodeTemplate { conditions: &CONDITIONS, wrong_presets: &PRESETS, at_scale };

/// The last pass but one along a very long chain, and a region that holds very many forbidden points.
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
            Variable { kind: Type::Truth, ..variable("grew", "whether a lifetime gained a point in this pass") },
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
        mistake: "going through the constraints only once",
        changes: &[("again", "false")],
        watch: "Follow the points along the arrows: does each one get as far as it should?",
        explanation: &[
            ("Symptom", "A program with a dangling reference is accepted. Reorder its lines, and it may be refused."),
            (
                "Cause",
                "There is only one pass. If a lifetime grows after a constraint on it was applied, the new points are \
                 never passed on.",
            ),
        ],
    },
    Preset {
        name: "failed-fix",
        label: "Failed fix",
        mistake: "making a second pass only if there is a single constraint",
        changes: &[("again", "grew and links < 2")],
        watch: "Look at each constraint at the end: does it hold?",
        explanation: &[
            ("Why it looked right", "There is a loop now, and it does look at whether anything grew."),
            (
                "Why it is not",
                "It repeats only if there is a single constraint, which never needs a second pass. On every input it \
                 gives the bug’s answer: compare the two.",
            ),
        ],
    },
    Preset {
        name: "two-passes",
        label: "Two passes",
        mistake: "stopping after two passes",
        changes: &[("again", "grew and pass < 2")],
        watch: "Follow a point along a long chain of arrows: does it reach the far end?",
        explanation: &[
            ("Why it looked right", "It fixes the program in the bug report, and most real functions need no more."),
            ("Why it is not", "A chain that is one constraint longer needs one more pass. No fixed number is enough."),
        ],
    },
    Preset {
        name: "all-forbidden",
        label: "Conflict only at all points",
        mistake: "seeing a conflict only if every forbidden point is reached",
        changes: &[("violates", "hits > 0 and hits == forbidden")],
        watch: "Watch a lifetime that must end before two points: is its conflict reported?",
        explanation: &[
            ("Symptom", "A conflict can be missed if a lifetime must end before several points."),
            ("Cause", "It asks whether the lifetime contains all of them. One is enough for a dangling reference."),
        ],
    },
    Preset {
        name: "never-stop",
        label: "Never stop",
        mistake: "going on when nothing changes",
        changes: &[("again", "true")],
        watch: "Watch the lifetimes from pass to pass: what still changes?",
        explanation: &[
            ("Symptom", "The compiler hangs."),
            (
                "Cause",
                "The loop does not stop at the fixed point, which is reached when no lifetime grows in a whole pass.",
            ),
        ],
    },
];

//! The decisions of region inference, and the known ways to get them wrong.

use crate::engine::condition::{Slot, Type, Variable, variable};
use crate::engine::rules::{Preset, Question};

pub const AGAIN: usize = 0;

pub static SLOTS: [Slot; 2] = [
    Slot {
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
    Slot {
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

pub fn again(grew: bool, pass: usize, links: usize) -> Question {
    Question::new(AGAIN, [grew.into(), pass as f64, links as f64])
}

pub fn violates(hits: usize, forbidden: usize, held: usize) -> Question {
    Question::new(1, [hits as f64, forbidden as f64, held as f64])
}

pub static PRESETS: [Preset; 5] = [
    Preset {
        name: "bug",
        label: "Bug",
        changes: &[("again", "false")],
        account: &[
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
        account: &[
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
        account: &[
            ("Why it looked right", "It mends the case that was reported, and most real functions need no more."),
            ("Why it is not", "A chain that is one link longer needs one more pass. No fixed number is enough."),
        ],
    },
    Preset {
        name: "all-forbidden",
        label: "All forbidden points",
        changes: &[("violates", "hits > 0 and hits == forbidden")],
        account: &[
            ("Symptom", "A violation is missed if a region has several forbidden points."),
            ("Cause", "It asks whether the region holds all of them. One is enough for a dangling reference."),
        ],
    },
    Preset {
        name: "never-stop",
        label: "Never stop",
        changes: &[("again", "true")],
        account: &[
            ("Symptom", "The compiler hangs."),
            ("Cause", "Nothing notices the fixed point: the pass in which no region grows."),
        ],
    },
];

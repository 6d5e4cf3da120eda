//! The decisions of a heap's repair, and the known ways to get them wrong.

use crate::rules::{ConditionCall, ConditionSpec, Preset, Rulebook, Type, Variable, variable};

const I: Variable = variable("i", "the slot of the moving record");
const KEY: Variable = variable("key", "the key of the moving record");
const PARENT_KEY: Variable = variable("parent_key", "its parent’s key; a fault at the root");
const SWAPS: Variable = variable("swaps", "the swaps so far in this repair");

// Places in `CONDITIONS`.
pub const PARENT: usize = 0;
const UP: usize = 1;
pub const RISE: usize = 2;
const RIGHT: usize = 3;
const SINK: usize = 4;

pub static RULEBOOK: Rulebook = Rulebook { conditions: &CONDITIONS, wrong_presets: &PRESETS, at_scale };

/// A key of 1 belongs above a key of 2, however deep they are and however far they have come.
fn at_scale(many: f64) -> Vec<ConditionCall> {
    vec![
        ConditionCall::new(UP, [many, 1.0, 2.0, 3.0, many + 2.0]),
        ConditionCall::new(RISE, [many, 1.0, 2.0, 0.0]),
        ConditionCall::new(RISE, [1.0, 1.0, 2.0, many]),
        ConditionCall::new(SINK, [2.0, 1.0, many]),
    ]
}

static CONDITIONS: [ConditionSpec; 5] = [
    ConditionSpec {
        name: "parent",
        asks: "Which slot is the parent of slot i?",
        correct: "(i - 1) // 2",
        gives: Type::Number,
        variables: &[I],
    },
    ConditionSpec {
        name: "up",
        asks: "Does the repair go up?",
        correct: "i > 0 and key < parent_key",
        gives: Type::Truth,
        variables: &[
            I,
            KEY,
            PARENT_KEY,
            variable("removed_key", "the key that was in this slot before"),
            variable("size", "how many records there are now"),
        ],
    },
    ConditionSpec {
        name: "rise",
        asks: "Does the record swap with its parent?",
        correct: "key < parent_key",
        gives: Type::Truth,
        variables: &[I, KEY, PARENT_KEY, SWAPS],
    },
    ConditionSpec {
        name: "right",
        asks: "Of two children, is the right one taken?",
        correct: "right_key < left_key",
        gives: Type::Truth,
        variables: &[variable("left_key", "the left child’s key"), variable("right_key", "the right child’s key")],
    },
    ConditionSpec {
        name: "sink",
        asks: "Does the record swap with that child?",
        correct: "child_key < key",
        gives: Type::Truth,
        variables: &[KEY, variable("child_key", "the key of the child taken"), SWAPS],
    },
];

pub fn parent(i: usize) -> ConditionCall {
    ConditionCall::new(PARENT, [i as f64])
}

pub fn up(i: usize, key: f64, parent_key: Option<f64>, removed_key: f64, size: usize) -> ConditionCall {
    ConditionCall::new(UP, [i as f64, key, parent_key.unwrap_or(f64::NAN), removed_key, size as f64])
}

pub fn rise(i: usize, key: f64, parent_key: Option<f64>, swaps: u32) -> ConditionCall {
    ConditionCall::new(RISE, [i as f64, key, parent_key.unwrap_or(f64::NAN), swaps.into()])
}

pub fn right(left_key: f64, right_key: f64) -> ConditionCall {
    ConditionCall::new(RIGHT, [left_key, right_key])
}

pub fn sink(key: f64, child_key: f64, swaps: u32) -> ConditionCall {
    ConditionCall::new(SINK, [key, child_key, swaps.into()])
}

static PRESETS: [Preset; 7] = [
    Preset {
        name: "bug",
        label: "Bug",
        changes: &[("up", "false")],
        watch: "",
        explanation: &[
            (
                "Symptom",
                "Rarely, after one timer is cancelled, another fires late. libuv and Node.js both shipped this.",
            ),
            (
                "Cause",
                "The repair was copied from pop, which only goes down. But the last record can come from another subtree, and be smaller than its new parent.",
            ),
        ],
    },
    Preset {
        name: "failed-fix",
        label: "Failed fix",
        changes: &[("up", "true")],
        watch: "",
        explanation: &[
            ("Why it looked right", "The failing case needed to go up, and now it does."),
            (
                "Why it is not",
                "It swaps one fixed direction for the other. Most records need to go down; only a comparison with the parent tells which.",
            ),
        ],
    },
    Preset {
        name: "swap-once",
        label: "Swap up once",
        changes: &[("rise", "swaps < 1 and key < parent_key")],
        watch: "",
        explanation: &[
            ("Why it looked right", "It is right for every erase from a heap of up to 11 slots."),
            (
                "Why it is not",
                "From 12 slots on, the record can be smaller than its grandparent too. The repair needs a loop, not an if.",
            ),
        ],
    },
    Preset {
        name: "half-parent",
        label: "Parent is i // 2",
        changes: &[("parent", "i // 2")],
        watch: "",
        explanation: &[
            ("Why it looked right", "Textbooks that count slots from 1 use this formula."),
            (
                "Why it is not",
                "Counted from 0, it is right for left children only. A right child is compared with the wrong record.",
            ),
        ],
    },
    Preset {
        name: "left-child",
        label: "Always the left child",
        changes: &[("right", "false")],
        watch: "",
        explanation: &[
            ("Symptom", "After the repair, a record stands above a smaller right child."),
            ("Cause", "The child that moves up becomes its sibling’s parent, so it has to be the smaller of the two."),
        ],
    },
    Preset {
        name: "no-root-guard",
        label: "No test for the root",
        changes: &[("up", "key < parent_key")],
        watch: "",
        explanation: &[
            ("Symptom", "Erasing slot 0 crashes."),
            ("Cause", "The root has no parent, so there is no parent’s key to read."),
        ],
    },
    Preset {
        name: "sink-on-ties",
        label: "Sink on equal keys",
        changes: &[("sink", "child_key <= key")],
        watch: "",
        explanation: &[
            ("Symptom", "Records with equal keys end up in other slots."),
            (
                "Is it wrong?",
                "No check breaks: the heap is different, but valid. It only makes swaps that it does not need.",
            ),
        ],
    },
];

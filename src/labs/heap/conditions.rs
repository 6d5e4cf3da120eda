//! The decisions of a heap's repair, and the known ways to get them wrong.

use crate::rules::{ConditionCall, ConditionSpec, Preset, Rulebook, Type, Variable, variable};

const I: Variable = variable("i", "the index of the element that is sifting");
const KEY: Variable = variable("key", "the key of the element that is sifting");
const PARENT_KEY: Variable = variable("parent_key", "its parent’s key; reading it at the root crashes");
const SWAPS: Variable = variable("swaps", "how many swaps this element has made so far");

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
        asks: "At which index is the parent of index i?",
        correct: "(i - 1) // 2",
        gives: Type::Number,
        variables: &[I],
    },
    ConditionSpec {
        name: "up",
        asks: "Should the element sift up, rather than down?",
        correct: "i > 0 and key < parent_key",
        gives: Type::Truth,
        variables: &[
            I,
            KEY,
            PARENT_KEY,
            variable("removed_key", "the key that was at this index before"),
            variable("size", "how many elements there are now"),
        ],
    },
    ConditionSpec {
        name: "rise",
        asks: "Should the element swap with its parent?",
        correct: "key < parent_key",
        gives: Type::Truth,
        variables: &[I, KEY, PARENT_KEY, SWAPS],
    },
    ConditionSpec {
        name: "right",
        asks: "Should the element be compared with its right child, rather than its left?",
        correct: "right_key < left_key",
        gives: Type::Truth,
        variables: &[variable("left_key", "the left child’s key"), variable("right_key", "the right child’s key")],
    },
    ConditionSpec {
        name: "sink",
        asks: "Should the element swap with that child?",
        correct: "child_key < key",
        gives: Type::Truth,
        variables: &[KEY, variable("child_key", "the key of the chosen child"), SWAPS],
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
        watch: "Watch the element that fills the hole: does it end up in order with its parent?",
        explanation: &[
            (
                "Symptom",
                "Rarely, after one timer is cancelled, another fires late. libuv and Node.js both shipped this.",
            ),
            (
                "Cause",
                "The code was copied from extract, which only sifts down. But the last element can come from another \
                 subtree, and be smaller than its new parent.",
            ),
        ],
    },
    Preset {
        name: "failed-fix",
        label: "Failed fix",
        changes: &[("up", "true")],
        watch: "Watch the element that fills the hole: does it end up in order with its children?",
        explanation: &[
            ("Why it looked right", "In the failing test the element had to sift up, and now it does."),
            (
                "Why it is not",
                "It always sifts up, but many elements have to sift down. Only a comparison with the parent tells \
                 which way to go.",
            ),
        ],
    },
    Preset {
        name: "swap-once",
        label: "Swap up once",
        changes: &[("rise", "swaps < 1 and key < parent_key")],
        watch: "Watch an element that has a long way up to go: does it get there?",
        explanation: &[
            ("Why it looked right", "It is right for every delete from a heap of up to 11 elements."),
            (
                "Why it is not",
                "From 12 elements on, the last one can be smaller than its new grandparent too. Sifting up needs a \
                 loop, not a single swap.",
            ),
        ],
    },
    Preset {
        name: "half-parent",
        label: "Parent is i // 2",
        changes: &[("parent", "i // 2")],
        watch: "Watch which two elements are compared: does a line of the tree join them?",
        explanation: &[
            ("Why it looked right", "Textbooks that count indexes from 1 use this formula."),
            (
                "Why it is not",
                "With indexes from 0, it works only for left children. A right child is compared with the wrong \
                 element.",
            ),
        ],
    },
    Preset {
        name: "left-child",
        label: "Always the left child",
        changes: &[("right", "false")],
        watch: "Watch the child that moves up: is it in order with its new children?",
        explanation: &[
            ("Symptom", "After sifting down, a parent is larger than its right child."),
            ("Cause", "The child that moves up becomes its sibling’s parent, so it has to be the smaller of the two."),
        ],
    },
    Preset {
        name: "no-root-guard",
        label: "No check for the root",
        changes: &[("up", "key < parent_key")],
        watch: "Delete the element at the top, and watch how far the run gets.",
        explanation: &[
            ("Symptom", "Deleting the root crashes the program."),
            ("Cause", "The root has no parent, so there is no parent’s key to read."),
        ],
    },
    Preset {
        name: "sink-on-ties",
        label: "Swap equal keys",
        changes: &[("sink", "child_key <= key")],
        watch: "Watch elements with equal keys, and count the swaps.",
        explanation: &[
            ("Symptom", "Elements with equal keys end up at other indexes than with the correct code."),
            (
                "Is it wrong?",
                "No. The heap is different but valid, so no check breaks. The code only makes swaps that it does not \
                 need.",
            ),
        ],
    },
];

//! The conditions that a user can rewrite in the heap's code, as each convention writes them.

use super::convention::Convention;
use super::order::Order;
use super::presets::presets;
use faultline_core::code::{
    CodeTemplate, ConditionCall, ConditionSpec, Preset, Type, Variable, key_variable, variable,
};

const I: Variable = variable("i", "the index of the element that is sifting");
const KEY: Variable = key_variable("key", "the key of the element that is sifting");
const PARENT_KEY: Variable = key_variable("parent_key", "its parent’s key; reading it at the root crashes");
const REMOVED_KEY: Variable = key_variable("removed_key", "the key that was at this index before");
const LEFT_KEY: Variable = key_variable("left_key", "the left child’s key");
const RIGHT_KEY: Variable = key_variable("right_key", "the right child’s key");
const CHILD_KEY: Variable = key_variable("child_key", "the key of the chosen child");
const SWAPS: Variable = variable("swaps", "how many swaps this element has made so far");
const SIZE: Variable = variable("size", "how many elements the heap has now");

// The position of each condition in the list that `conditions` returns.
pub const PARENT: usize = 0;
pub const UP: usize = 1;
pub const RISE: usize = 2;
pub const RIGHT: usize = 3;
pub const SINK: usize = 4;
pub const FIRST: usize = 5;
const DEEPER: usize = 6;
pub const MORE: usize = 7;

// The next three tables are indexed by the order, and then by the base.
static CONDITIONS: [[[ConditionSpec; 8]; 2]; 2] =
    [[conditions(Order::Min, 0), conditions(Order::Min, 1)], [conditions(Order::Max, 0), conditions(Order::Max, 1)]];
static PRESETS: [[[Preset; 10]; 2]; 2] =
    [[presets(Order::Min, 0), presets(Order::Min, 1)], [presets(Order::Max, 0), presets(Order::Max, 1)]];
pub static CODE_TEMPLATES: [[CodeTemplate; 2]; 2] =
    [[template(Order::Min, 0), template(Order::Min, 1)], [template(Order::Max, 0), template(Order::Max, 1)]];

pub fn code_template(Convention { order, base }: Convention) -> &'static CodeTemplate {
    &CODE_TEMPLATES[order as usize][base]
}

const fn template(order: Order, base: usize) -> CodeTemplate {
    CodeTemplate {
        conditions: &CONDITIONS[order as usize][base],
        wrong_presets: &PRESETS[order as usize][base],
        at_scale: match order {
            Order::Min => |many| at_scale(many, 1.0, 2.0),
            Order::Max => |many| at_scale(many, 2.0, 1.0),
        },
    }
}

/// Returns calls of the conditions as a heap far past the limits would make them, which show up code that gives up at a
/// fixed number. `many` is a very large number, and the key `upper` belongs above `lower`.
fn at_scale(many: f64, upper: f64, lower: f64) -> Vec<ConditionCall> {
    let removed = 2.0 * lower - upper;
    vec![
        ConditionCall::new(UP, [many, upper, lower, removed, many + 2.0]),
        ConditionCall::new(RISE, [many, upper, lower, 0.0]),
        ConditionCall::new(RISE, [2.0, upper, lower, many]),
        ConditionCall::new(SINK, [lower, upper, many, 2.0]),
        ConditionCall::new(SINK, [lower, upper, 0.0, many]),
        ConditionCall::new(DEEPER, [many, 3.0 * many, 1.0]),
        ConditionCall::new(DEEPER, [2.0, 8.0, many]),
        ConditionCall::new(MORE, [many]),
    ]
}

const fn conditions(order: Order, base: usize) -> [ConditionSpec; 8] {
    [
        ConditionSpec {
            name: "parent",
            asks: "At which index is the parent of index i?",
            correct: ["(i - 1) // 2", "i // 2"][base],
            gives: Type::Number,
            variables: &[I],
        },
        ConditionSpec {
            name: "up",
            asks: "Should the element sift up, rather than down?",
            correct: order.pick(
                ["i > 0 and key < parent_key", "i > 1 and key < parent_key"],
                ["i > 0 and key > parent_key", "i > 1 and key > parent_key"],
            )[base],
            gives: Type::Truth,
            variables: &[I, KEY, PARENT_KEY, REMOVED_KEY, SIZE],
        },
        ConditionSpec {
            name: "rise",
            asks: "Should the element swap with its parent?",
            correct: order.pick("key < parent_key", "key > parent_key"),
            gives: Type::Truth,
            variables: &[I, KEY, PARENT_KEY, SWAPS],
        },
        ConditionSpec {
            name: "right",
            asks: "Should the element be compared with its right child, rather than its left?",
            correct: order.pick("right_key < left_key", "right_key > left_key"),
            gives: Type::Truth,
            variables: &[LEFT_KEY, RIGHT_KEY],
        },
        ConditionSpec {
            name: "sink",
            asks: "Should the element swap with that child?",
            correct: order.pick("child_key < key", "child_key > key"),
            gives: Type::Truth,
            variables: &[KEY, CHILD_KEY, SWAPS, I],
        },
        ConditionSpec {
            name: "first",
            asks: "At which index does a build start?",
            correct: ["size // 2 - 1", "size // 2"][base],
            gives: Type::Number,
            variables: &[SIZE],
        },
        ConditionSpec {
            name: "deeper",
            asks: "In a build, should an element that has just swapped go on sifting down?",
            correct: ["2 * i + 1 < size", "2 * i <= size"][base],
            gives: Type::Truth,
            variables: &[I, SIZE, SWAPS],
        },
        ConditionSpec {
            name: "more",
            asks: "Should the sort take another element from the heap?",
            correct: "size > 1",
            gives: Type::Truth,
            variables: &[SIZE],
        },
    ]
}

// The functions below take indexes counted from 0, and pass them to the condition counted from the convention's base.

pub fn parent(convention: Convention, index: usize) -> ConditionCall {
    ConditionCall::new(PARENT, [convention.shown_index(index) as f64])
}

pub fn up(
    convention: Convention,
    index: usize,
    key: f64,
    parent_key: Option<f64>,
    removed_key: f64,
    size: usize,
) -> ConditionCall {
    ConditionCall::new(
        UP,
        [convention.shown_index(index) as f64, key, parent_key.unwrap_or(f64::NAN), removed_key, size as f64],
    )
}

pub fn rise(convention: Convention, index: usize, key: f64, parent_key: Option<f64>, swaps: u32) -> ConditionCall {
    ConditionCall::new(RISE, [convention.shown_index(index) as f64, key, parent_key.unwrap_or(f64::NAN), swaps.into()])
}

pub fn sink(convention: Convention, index: usize, key: f64, child_key: f64, swaps: u32) -> ConditionCall {
    ConditionCall::new(SINK, [key, child_key, swaps.into(), convention.shown_index(index) as f64])
}

pub fn deeper(convention: Convention, index: usize, size: usize, swaps: u32) -> ConditionCall {
    ConditionCall::new(DEEPER, [convention.shown_index(index) as f64, size as f64, swaps.into()])
}

pub fn right(left_key: f64, right_key: f64) -> ConditionCall {
    ConditionCall::new(RIGHT, [left_key, right_key])
}

pub fn first(size: usize) -> ConditionCall {
    ConditionCall::new(FIRST, [size as f64])
}

pub fn more(size: usize) -> ConditionCall {
    ConditionCall::new(MORE, [size as f64])
}

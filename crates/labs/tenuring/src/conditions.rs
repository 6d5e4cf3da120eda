//! The conditions that a user can rewrite in the collector's code.

use super::age_table::AgeTable;
use super::input::Settings;
use super::instance::Object;
use super::presets::PRESETS;
use faultline_core::code::{
    CodeTemplate, CompiledCode, ConditionCall, ConditionSpec, Type, Variable, truth_variable, variable,
};

const CAPACITY: Variable = variable("capacity", "the size of the survivor space, in bytes");
const DESIRED: Variable = variable("desired", "the most bytes that should stay in the survivor space");
const SIZE: Variable = variable("size", "the object’s size, in bytes");
const BY_AGE: &[Variable] = &[
    variable("age", "how many collections the object has survived so far"),
    SIZE,
    variable("threshold", "the age from which objects should be promoted"),
];

// The position of each condition in `CONDITIONS`.
const DESIRED_SIZE: usize = 0;
pub const CROSSED: usize = 1;
const PROMOTE: usize = 2;
const STAY: usize = 3;
const FITS: usize = 4;
const BARRIER: usize = 5;
pub const FORWARDED: usize = 6;

pub static CODE_TEMPLATE: CodeTemplate =
    CodeTemplate { at_scale: |_| Vec::new(), conditions: &CONDITIONS, wrong_presets: &PRESETS };

static CONDITIONS: [ConditionSpec; 7] = [
    ConditionSpec {
        name: "desired",
        asks: "How many bytes should stay in the survivor space, at most?",
        correct: "capacity * ratio // 100",
        gives: Type::Number,
        variables: &[CAPACITY, variable("ratio", "how full the survivor space should be, in percent")],
    },
    ConditionSpec {
        name: "crossed",
        asks: "Is this age the threshold, from which objects are promoted?",
        correct: "total > desired",
        gives: Type::Truth,
        variables: &[
            variable("total", "the bytes of ages 1 up to this one"),
            DESIRED,
            variable("age", "this age"),
            variable("bytes", "the bytes of this age alone"),
            variable("older", "the bytes of this age and all older ones"),
        ],
    },
    ConditionSpec {
        name: "promote",
        asks: "Is this object old enough to be promoted?",
        correct: "age >= threshold",
        gives: Type::Truth,
        variables: BY_AGE,
    },
    ConditionSpec {
        name: "stay",
        asks: "Is this object young enough for the survivor space?",
        correct: "age < threshold",
        gives: Type::Truth,
        variables: BY_AGE,
    },
    ConditionSpec {
        name: "fits",
        asks: "Does this object fit in the survivor space?",
        correct: "used + size <= capacity",
        gives: Type::Truth,
        variables: &[variable("used", "the bytes in the survivor space so far"), SIZE, CAPACITY, DESIRED],
    },
    // Only a program has pointers, so only its run comes to the last two.
    ConditionSpec {
        name: "barrier",
        asks: "Must this old object be remembered, now that a pointer has been stored in it?",
        correct: "target_is_young",
        gives: Type::Truth,
        variables: &[truth_variable(
            "target_is_young",
            "whether the pointer leads to an object that has not been promoted",
        )],
    },
    ConditionSpec {
        name: "forwarded",
        asks: "Has this collection moved the object already?",
        correct: "has_moved",
        gives: Type::Truth,
        variables: &[truth_variable("has_moved", "whether a forwarding pointer has been left at the object’s address")],
    },
];

pub fn desired(settings: Settings) -> ConditionCall {
    ConditionCall::new(DESIRED_SIZE, [settings.capacity as f64, settings.ratio as f64])
}

pub fn crossed(ages: &AgeTable, age: u32, desired: f64) -> ConditionCall {
    ConditionCall::new(
        CROSSED,
        [ages.total(age) as f64, desired, age.into(), ages.bytes(age) as f64, ages.older(age) as f64],
    )
}

pub fn promote(survivor: &Object, threshold: u32) -> ConditionCall {
    ConditionCall::new(PROMOTE, [survivor.age.into(), survivor.size as f64, threshold.into()])
}

pub fn stay(survivor: &Object, threshold: u32) -> ConditionCall {
    ConditionCall { condition: STAY, ..promote(survivor, threshold) }
}

pub fn fits(used: u64, survivor: &Object, settings: Settings, desired: f64) -> ConditionCall {
    ConditionCall::new(FITS, [used as f64, survivor.size as f64, settings.capacity as f64, desired])
}

pub fn barrier(target_is_young: bool) -> ConditionCall {
    ConditionCall::new(BARRIER, [f64::from(u8::from(target_is_young))])
}

pub fn forwarded(has_moved: bool) -> ConditionCall {
    ConditionCall::new(FORWARDED, [f64::from(u8::from(has_moved))])
}

/// Tells whether the code rewrites a condition that only a program's run comes to.
pub fn rewrites_pointers(code: &CompiledCode) -> bool {
    [BARRIER, FORWARDED].iter().any(|&condition| !code.conditions[condition].is_correct)
}

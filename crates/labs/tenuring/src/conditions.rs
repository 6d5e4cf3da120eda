//! The conditions that a user can rewrite in the collector's code, and the known ways to get them wrong.

use super::age_table::AgeTable;
use super::input::Settings;
use super::instance::Object;
use faultline_core::code::{CodeTemplate, ConditionCall, ConditionSpec, Preset, Type, Variable, variable};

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

pub static CODE_TEMPLATE: CodeTemplate =
    CodeTemplate { at_scale: |_| Vec::new(), conditions: &CONDITIONS, wrong_presets: &PRESETS };

static CONDITIONS: [ConditionSpec; 5] = [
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

static PRESETS: [Preset; 7] = [
    Preset {
        name: "bug",
        label: "Bug",
        mistake: "promoting only the objects that are older than the threshold",
        changes: &[("promote", "age > threshold")],
        watch: "Follow each object: does every one end up in a space?",
        explanation: &[
            ("Symptom", "An object that the program still uses is gone after a collection."),
            (
                "Cause",
                "One loop promotes the objects above the threshold, and the other keeps those below it. Neither copies \
                 an object whose age equals the threshold.",
            ),
        ],
    },
    Preset {
        name: "failed-fix",
        label: "Failed fix",
        mistake: "promoting objects one age before the threshold",
        changes: &[("promote", "age >= threshold - 1")],
        watch: "Follow each object: does any end up in two places?",
        explanation: &[
            ("Why it looked right", "The bug was off by one, and after this change no object is lost."),
            (
                "Why it is not",
                "It moves the boundary by two. Both loops now take the age just below the threshold, so those objects are copied twice.",
            ),
        ],
    },
    Preset {
        name: "one-age",
        label: "One age alone",
        mistake: "comparing one age alone with the desired size, in place of the running total",
        changes: &[("crossed", "bytes > desired")],
        watch: "Watch the running total pass the desired size: where does the threshold end up?",
        explanation: &[
            ("Why it looked right", "A JVM textbook taught that one age alone must exceed the desired size."),
            (
                "Why it is not",
                "Ages that are each small can fill the space together. The threshold then stays at its maximum.",
            ),
        ],
    },
    Preset {
        name: "older-ages",
        label: "This age and older",
        mistake: "adding up the older ages, in place of the younger ones",
        changes: &[("crossed", "older > desired")],
        watch: "Watch the running total: has it passed the desired size when the threshold is set?",
        explanation: &[
            ("Why it looked right", "A guide corrected “one age alone” by adding up several ages."),
            (
                "Why it is not",
                "It adds up the ages from the wrong end. That sum is largest at age 1, so the threshold is either 1 or \
                 the maximum.",
            ),
        ],
    },
    Preset {
        name: "at-target",
        label: "Stop at the desired size",
        mistake: "stopping at a total that only equals the desired size",
        changes: &[("crossed", "total >= desired")],
        watch: "Watch the threshold when the running total comes close to the desired size.",
        explanation: &[
            ("Symptom", "Now and then the threshold is too low, and objects are promoted too early."),
            ("Cause", "A total exactly at the desired size is still within it, but >= counts it as too much."),
        ],
    },
    Preset {
        name: "divide-first",
        label: "Divide first",
        mistake: "dividing by 100 before multiplying by the ratio",
        changes: &[("desired", "capacity // 100 * ratio")],
        watch: "Try a survivor space of 150 bytes, and watch the line of the desired size.",
        explanation: &[
            ("Why it looked right", "It is the same formula on paper, and it avoids a very large product."),
            ("Why it is not", "The division rounds down before the multiplication: half of 150 comes out as 50."),
        ],
    },
    Preset {
        name: "strict-fit",
        label: "No exact fit",
        mistake: "turning away an object that fits exactly",
        changes: &[("fits", "used + size < capacity")],
        watch: "Watch the objects that overflow: was there really no room for them?",
        explanation: &[
            ("Symptom", "An object is promoted although there is just room for it."),
            ("Cause", "With < the last byte of the survivor space can never be used."),
        ],
    },
];

//! The rule that each error stands for.
//!
//! The checker never runs a program, so it cannot know whether breaking a rule would do any harm there. These
//! sentences therefore state the rule, and not a consequence.

/// Takes the place of the rule where the location-sensitive analysis finds no conflict.
pub const CAUTIOUS: &str = "Your code is safe here, but today’s compiler cannot prove it.";

/// Returns the rule for one of rustc's error codes. The code is None for “lifetime may not live long enough”.
pub fn rule(code: Option<&str>) -> &'static str {
    match code.unwrap_or_default() {
        "E0309" | "E0310" | "E0311" => {
            "A type parameter may stand for a reference, so the signature must say how long it lives."
        }
        "E0373" => "Write move before the closure, so that it owns what it uses.",
        "E0381" => "A variable must get a value on every path that leads to its use.",
        "E0382" => "A value that has been moved cannot be used in its old place.",
        "E0384" => "A variable without mut gets only one value.",
        "E0499" => "Two mutable borrows must not overlap.",
        "E0500" | "E0501" | "E0524" => "While a closure can change a value, nothing else can borrow it.",
        "E0502" => "Shared and mutable borrows must not overlap.",
        "E0503" => "While a value is borrowed mutably, it can be used only through that borrow.",
        "E0505" => "A borrowed value cannot be moved.",
        "E0506" => "A borrowed value cannot be assigned to.",
        "E0507" => "A value can be moved only out of something that you own. Try borrowing or cloning it instead.",
        "E0508" => {
            "An element can be moved only by a pattern, out of an array that you own. Try borrowing or cloning it instead."
        }
        "E0509" => {
            "A value with an impl Drop must stay whole until it is dropped. Try borrowing or cloning the part instead."
        }
        "E0510" => "A guard must not change the value that is being matched.",
        "E0515" => "A function cannot return a borrow of what it owns.",
        "E0525" => {
            "An Fn may only read what it captures, and an FnMut may also change it. Only an FnOnce may give it away."
        }
        "E0594" | "E0596" => "That needs a variable that is declared mut, or a mutable reference.",
        "E0597" | "E0716" => "A borrow must end before the borrowed value is dropped.",
        "E0700" => "Name the lifetime after the impl Trait, as in + use<'_>.",
        "E0713" => "A destructor needs the whole value mutably, so no part of it may still be borrowed.",
        _ => "A function can rely only on what its signature says about lifetimes.",
    }
}

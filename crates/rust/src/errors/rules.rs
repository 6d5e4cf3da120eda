//! The rule that each error stands for.
//!
//! The checker never runs a program, so it cannot know whether breaking a rule would do any harm there. These
//! sentences therefore state the rule, and not a consequence.

/// Takes the place of the rule where the location-sensitive analysis finds no conflict.
pub const CAUTIOUS: &str = "Your code is safe here, but today’s compiler cannot prove it.";

/// Returns the rule for one of rustc's error codes. The code is None for “lifetime may not live long enough”.
pub fn rule(code: Option<&str>) -> &'static str {
    match code.unwrap_or_default() {
        "E0106" => "The compiler must be able to tell from a type alone what each reference in it borrows from.",
        "E0309" | "E0310" | "E0311" => "A generic function must be right for every type that its bounds allow.",
        "E0373" | "E0597" | "E0716" => "A borrow must end before the borrowed value is dropped.",
        "E0381" => "A variable must get a value on every path that leads to its use.",
        "E0382" => "A value has one owner at a time, and its old owner cannot use it after a move.",
        "E0384" => "A variable without mut gets only one value.",
        "E0499" => "Only one mutable borrow of a value can be in use at a time.",
        "E0500" | "E0501" | "E0524" => "While a closure can change a value, nothing else can borrow it.",
        "E0502" => "A value can have many readers or one writer, but not both at once.",
        "E0503" => "While a value is borrowed mutably, it can be used only through that borrow.",
        "E0505" => "A value cannot be moved while it is borrowed.",
        "E0506" => "A value cannot be assigned to while it is borrowed.",
        "E0507" => "You can move a value only out of something that you own.",
        "E0508" => "An array or a slice must keep a value in every element.",
        "E0509" => "A value whose type implements Drop must stay whole until it is dropped.",
        "E0510" => "A guard must not change the value that is being matched.",
        "E0515" => "A function cannot return a borrow of what it owns.",
        "E0525" => {
            "An Fn may only read what it captures, and an FnMut may also change it. Only an FnOnce may give it away."
        }
        "E0594" | "E0596" => "A value can be changed only through a mut variable or a mutable reference.",
        "E0700" => "A return type must show every lifetime that the result depends on.",
        "E0713" => "A destructor needs the whole value mutably, so no part of it may still be borrowed.",
        _ => "A function can rely only on what its signature says about lifetimes.",
    }
}

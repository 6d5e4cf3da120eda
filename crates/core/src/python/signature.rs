//! The functions that a lab calls, and the programs that a user can start from.

use faultline_base::words::series;
use serde::{Deserialize, Serialize};

/// A function that a lab calls.
pub struct Signature {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
}

impl Signature {
    /// Lists the functions as alternatives, such as "f(a) or g(a, i)".
    pub fn choice(signatures: &[Self]) -> String {
        let spell = |Self { name, parameters }: &Self| format!("{name}({})", parameters.join(", "));
        let spelt: Vec<String> = signatures.iter().map(spell).collect();
        series(&spelt.iter().map(String::as_str).collect::<Vec<_>>(), "or")
    }
}

/// Which of our own programs the user starts from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Starter {
    Correct,
    Bug,
    FailedFix,
    /// Only the functions' signatures, with empty bodies.
    Blank,
}

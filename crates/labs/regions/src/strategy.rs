//! Which strategy a run takes.

use super::conditions::AGAIN;
use super::input::Strategy;
use faultline_base::{Button, Edit, Error, Result};
use faultline_core::code::CompiledCode;

/// Only `passes` asks `again`, and a bug must never vanish without a word.
pub fn checked_strategy(name: &str, code: &CompiledCode) -> Result<Strategy> {
    let strategy = Strategy::named(name);
    if strategy == Strategy::Passes || code.conditions[AGAIN].is_correct {
        return Ok(strategy);
    }
    let cause = format!("strategy: {name} never asks the condition “again”, which this code changes; use passes");
    Err(Error::invalid(cause).with_remedy(Button::new("Use passes", Edit::Strategy(Strategy::Passes.name().into()))))
}

/// With a correct `again`, every strategy gives the same, so the cheapest will do for the result alone.
pub fn cheapest_strategy(name: &str, code: &CompiledCode) -> Result<Strategy> {
    checked_strategy(name, code)
        .map(|chosen| if code.conditions[AGAIN].is_correct { Strategy::Components } else { chosen })
}

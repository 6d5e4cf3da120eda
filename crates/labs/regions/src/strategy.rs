//! The strategies, and the choice of the one that a run takes.

use super::conditions::AGAIN;
use faultline_base::{Button, Edit, Error, Result};
use faultline_core::code::CompiledCode;

/// A way to reach the fixed point. With correct code, all give the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Goes through all constraints until nothing changes. Only this one asks the condition `again`.
    Passes,
    /// Applies the constraints on the lifetimes that have grown.
    Worklist,
    /// Merges each cycle into one group, then makes one pass in dependency order, as rustc does.
    Components,
}

impl Strategy {
    pub(super) const ALL: [Self; 3] = [Self::Passes, Self::Worklist, Self::Components];
    pub(super) const NAMES: [&str; 3] = [Self::Passes.name(), Self::Worklist.name(), Self::Components.name()];

    pub fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|strategy| strategy.name() == name).unwrap_or(Self::Passes)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Passes => "passes",
            Self::Worklist => "worklist",
            Self::Components => "components",
        }
    }
}

/// Returns the named strategy, unless it would hide a bug. Only `passes` asks the condition `again`, so code that
/// changes it is refused with any other.
pub fn checked_strategy(name: &str, code: &CompiledCode) -> Result<Strategy> {
    let strategy = Strategy::named(name);
    if strategy == Strategy::Passes || code.conditions[AGAIN].is_correct {
        return Ok(strategy);
    }
    let cause = format!("strategy: {name} never asks the condition “again”, which this code changes; use passes");
    Err(Error::invalid(cause).with_remedy(Button::new("Use passes", Edit::Strategy(Strategy::Passes.name().into()))))
}

/// Returns the strategy for a run of which only the result is wanted. With a correct `again` all give the same result,
/// so that is the cheapest.
pub fn cheapest_strategy(name: &str, code: &CompiledCode) -> Result<Strategy> {
    checked_strategy(name, code)
        .map(|chosen| if code.conditions[AGAIN].is_correct { Strategy::Components } else { chosen })
}

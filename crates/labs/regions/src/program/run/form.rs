//! A program as a form of the lab's input.

use super::output::output;
use super::recorded::ProgramRun;
use super::solved::{Solved, solve};
use crate::form::{EDITION, PROGRAM};
use crate::strategy::{cheapest_strategy, checked_strategy};
use faultline_base::apart::Part;
use faultline_base::output::json_within;
use faultline_base::{Draft, Error, Result};
use faultline_core::draft::typed::known_keys;
use faultline_core::engine::{AnyRun, ChangedDefault, RunOptions, SourceForm};
use faultline_core::rules::CompiledRules;
use faultline_core::run::Keep;
use faultline_rust::check::{check, request};
use faultline_rust::edition::Edition;
use faultline_rust::facts::Facts;

pub struct Programs;

pub static DEFAULT_EDITION: ChangedDefault = ChangedDefault {
    key: "edition",
    applies_to: |input| input.has(PROGRAM.key),
    in_version_1: || Edition::Rust2021.year().into(),
    today: || Edition::default().year().into(),
};

fn edition(draft: &Draft) -> Result<Edition> {
    let given = draft.get(EDITION.key);
    if given.is_null() {
        return Ok(Edition::default());
    }
    let edition = Edition::ALL.into_iter().find(|edition| *given == edition.year().into());
    edition.ok_or_else(|| {
        EDITION.blame(Error::invalid(format!("must be the number 2024 or 2021, not {}", given.describe())))
    })
}

pub fn facts(draft: &Draft) -> Result<Facts> {
    known_keys(draft, &[PROGRAM.key, EDITION.key], "the input")?;
    let given = draft.get(PROGRAM.key);
    let text =
        given.text().ok_or_else(|| PROGRAM.blame(Error::invalid(format!("must be text, not {}", given.describe()))))?;
    let edition = edition(draft)?;
    Part::Checker.run(request(text, edition).as_bytes(), || check(text, edition))
}

impl SourceForm for Programs {
    fn check(&self, draft: &Draft) -> Result<()> {
        facts(draft).map(drop)
    }

    fn record(&self, draft: &Draft, RunOptions { rules, strategy, .. }: RunOptions) -> Result<Box<dyn AnyRun>> {
        let strategy = checked_strategy(strategy, &rules)?;
        let mut facts = facts(draft)?;
        let solver = solve(&mut facts, rules, strategy, Keep::EveryStep);
        Ok(Box::new(ProgramRun::new(facts, solver)))
    }

    fn solve_to_json(&self, draft: &Draft, rules: CompiledRules, strategy: &str, limit: usize) -> Result<String> {
        let strategy = cheapest_strategy(strategy, &rules)?;
        let mut facts = facts(draft)?;
        let solver = solve(&mut facts, rules, strategy, Keep::OnlyTheEnd);
        solver.steps.outline.finished()?;
        json_within(&output(Solved { facts: &facts, history: &solver.history }), limit)
    }
}

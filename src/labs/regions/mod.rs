//! A borrow checker grows each lifetime until every constraint holds.

mod algorithm;
mod asides;
mod audit;
mod conditions;
mod examples;
mod input;
mod narration;
pub mod notes;
mod picture;
mod points;
mod quiz;
mod run;
mod solution;
mod space;
mod structure;
mod tools;
mod why;

pub use notes::{annotate, has_listing, has_source};
pub use solution::Solution;
pub use space::Graphs;
#[cfg(feature = "bench")]
pub use {input::Graph, run::least_solution};

use crate::engine::drawing::FIND;
use crate::engine::edit::{Button, Dice, Edit};
use crate::engine::form::Form;
use crate::engine::lab::{About, Lab, Run};
use crate::engine::rules::Program;
use crate::engine::trace::Recorder;
use crate::engine::{Error, Result, Scene, Value};
use algorithm::{Solver, Strategy};
pub use input::Input;
use run::Solved;

static ABOUT: About = About {
    id: "regions",
    title: "Region constraints",
    teaser: "A borrow checker grows lifetimes until nothing changes. Stop too early, and a dangling reference gets through.",
    intro: "To Rust’s borrow checker, a lifetime is a region: a set of program points. Regions grow until every \
            constraint holds. One that reaches a forbidden point is a dangling borrow.",
    reality: "rustc does not loop over its constraints: it collapses cycles and sweeps once, as the components strategy \
              does. It has no list of forbidden points, but checks each borrow against the solved regions afterwards. \
              It also checks moves, conflicting accesses and types, so no violation here does not mean that rustc \
              accepts the program.",
    credit: "FA-43076",
    conditions: &conditions::SLOTS,
    presets: &conditions::PRESETS,
    strategies: &algorithm::STRATEGIES,
    examples: &examples::EXAMPLES,
    fields: &input::FIELDS,
    view_options: &[
        &FIND,
        &picture::SHOW,
        &picture::WHY,
        &picture::POSITIONS,
        &picture::BRUSH,
        &asides::SOURCE,
        &notes::LISTING,
        &notes::LABELS,
        &notes::SPANS,
        &notes::IMPLIED,
    ],
};

pub struct Regions;

/// Only `passes` asks `again`, and a bug must never vanish without a word.
fn strategy(scene: &Scene, program: &Program) -> Result<Strategy> {
    let strategy = Strategy::named(scene.strategy);
    if strategy == Strategy::Passes || program.conditions[conditions::AGAIN].is_correct {
        return Ok(strategy);
    }
    let cause =
        format!("strategy: {} never asks the condition “again”, which these rules change; use passes", strategy.name());
    Err(Error::invalid(cause).with_remedy(Button::new("Use passes", Edit::Strategy(Strategy::Passes.name()))))
}

impl Lab for Regions {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn form(&self, _input: &Value) -> &'static Form {
        &input::FIELDS
    }

    fn validate(&self, input: &Value) -> Result<Vec<String>> {
        Ok(Input::read(input)?.warnings)
    }

    /// Each point can reach each region.
    fn is_costly(&self, input: &Value) -> bool {
        let groups = [&input::DEMANDS, &input::UNIVERSAL].into_iter().flat_map(|field| input.get(field.key).entries());
        let points: usize = groups.map(|(_, points)| points.items().len()).sum();
        input.get(input::REGIONS.key).items().len().saturating_mul(points) > 1_500_000
    }

    fn solve(&self, scene: &Scene, program: &Program) -> Result<Value> {
        let (input, chosen) = (Input::read(&scene.input)?, strategy(scene, program)?);
        let cheapest = if program.conditions[conditions::AGAIN].is_correct { Strategy::Components } else { chosen };
        let mut solver = Solver::new(&input.graph, program, Recorder::counting());
        solver.solve(cheapest)?;
        Ok(run::output(&input, &solver))
    }

    fn run(&self, scene: &Scene, program: Program) -> Result<Box<dyn Run>> {
        let (input, strategy) = (Input::read(&scene.input)?, strategy(scene, &program)?);
        Ok(Box::new(Solved::new(input, program, strategy)))
    }

    fn new_row(&self, field: &str, input: &Value) -> Value {
        tools::new_row(field, input)
    }

    fn random_kinds(&self) -> Vec<Button> {
        vec![Button::tool("Any graph", "random")]
    }

    fn tools(&self, _input: &Value) -> Vec<Button> {
        tools::tools()
    }

    fn use_tool(&self, tool: &str, subject: &Value, scene: &mut Scene, dice: &mut Dice) {
        tools::apply(tool, subject, scene, dice);
    }
}

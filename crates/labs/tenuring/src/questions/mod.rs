//! The collector's exercises and homework questions.

mod board;
mod costs;
mod placing;
mod results;

use super::lab::TenuringLab;
use super::schema::{OBJECTS, SURVIVORS, is_program, is_workload, size_column};
use super::script::{garbage, rewiring};
use super::tools::RANDOM_COLLECTION;
use super::words::rounded_up;
use async_trait::async_trait;
use faultline_base::{Draft, Error, Result, Rng, Value};
use faultline_core::code::CompiledCode;
use faultline_core::host::Runner;
use faultline_core::lab::questions::{Costs, Rounds};
use faultline_core::lab::results::{Ask, ResultQuestion};
use faultline_core::lab::{ExerciseRecipe, HomeCard, OwnMaterial, Teaching, Tool};

#[async_trait(?Send)]
impl Teaching for TenuringLab {
    fn home_card(&self) -> Option<HomeCard> {
        Some(HomeCard {
            question: "Which objects survive, and when are they old?",
            picture: "script=list = new Node; list.next = new Node; list.next.next = new Node; list.next.next = null\
                      &collector=mark-sweep&step=5",
            core_input: ("Edit a survivor list", &SURVIVORS),
            own_material: ("Explore a real GC log", OwnMaterial::SampleLog),
        })
    }

    fn exercise_recipe(&self) -> ExerciseRecipe {
        static GENERATORS: &[&Tool] = &[&RANDOM_COLLECTION];
        ExerciseRecipe {
            generators: GENERATORS,
            presets: &["bug", "failed-fix", "one-age", "older-ages", "at-target", "divide-first"],
        }
    }

    async fn rounds(&self, input: &Draft, code: CompiledCode, _runner: &Runner) -> Result<Rounds> {
        placing::rounds(input, code)
    }

    fn varied(&self, input: &Draft, rng: &mut Rng) -> Option<Draft> {
        let mut varied = Some(input.clone()).filter(|input| !is_program(input))?;
        vary(&mut varied, rng);
        Some(varied)
    }

    fn asks(&self, input: &Draft) -> Vec<Ask> {
        results::asks(input)
    }

    async fn result_question(&self, input: &Draft, ask: &str, _runner: &Runner) -> Result<ResultQuestion> {
        results::question(input, ask)
    }

    fn garbage_rounds(&self, input: &Draft) -> Result<Rounds> {
        if is_program(input) {
            garbage::rounds(input)
        } else {
            Err(Error::invalid("this needs a program that allocates"))
        }
    }

    fn rewired(&self, input: &Draft, rng: &mut Rng) -> Option<Draft> {
        rewiring::rewired(input, rng)
    }

    fn costs(&self) -> Option<&'static dyn Costs> {
        Some(&costs::WorkloadCosts)
    }
}

/// Gives a student their own input. Each size changes by up to 30%, and the survivors of a list exchange their ages.
fn vary(draft: &mut Draft, rng: &mut Rng) {
    let table = if is_workload(draft) { &OBJECTS } else { &SURVIVORS };
    let rows = draft.entry(table.key).items_mut();
    for size in rows.iter_mut().filter_map(|row| row.items_mut().get_mut(size_column(table))) {
        let scaled = (size.number().unwrap_or(0.0) as u64 * u64::from(rng.between(70, 130)) + 50) / 100;
        *size = (rounded_up(scaled) as f64).into();
    }
    if table.key == SURVIVORS.key {
        let mut ages: Vec<Value> = rows.iter().map(|row| row.at(1).clone()).collect();
        rng.shuffle(&mut ages);
        for (cell, age) in rows.iter_mut().filter_map(|row| row.items_mut().get_mut(1)).zip(ages) {
            *cell = age;
        }
    }
}

//! The heap's exercises and homework questions.

mod results;
mod swapping;

use super::keys::keys_in;
use super::lab::HeapLab;
use super::operation_kind::OperationKind;
use super::plain::HeapAlgorithm;
use super::schema::{ELEMENTS, KEY_CELLS, first_operation};
use super::tools::heapify_rows;
use super::tools::{RANDOM_DOWN, RANDOM_UP};
use async_trait::async_trait;
use faultline_base::{Draft, Result, Rng};
use faultline_core::algorithm::Algorithm;
use faultline_core::code::CompiledCode;
use faultline_core::host::Runner;
use faultline_core::lab::questions::Rounds;
use faultline_core::lab::results::{Ask, ResultQuestion};
use faultline_core::lab::{ExerciseRecipe, HomeCard, OwnMaterial, Teaching, Tool};

#[async_trait(?Send)]
impl Teaching for HeapLab {
    fn home_card(&self) -> Option<HomeCard> {
        Some(HomeCard {
            question: "After a delete, is the repair up or down?",
            picture: "slots=a:1,b:5,c:2,d:7,e:8,f:3,g:4&erase=4&step=3&hide=tree+counts",
            core_input: ("Edit a heap from your textbook", &ELEMENTS),
            own_material: ("Test your own Python", OwnMaterial::Python),
        })
    }

    fn exercise_recipe(&self) -> ExerciseRecipe {
        static GENERATORS: &[&Tool] = &[&RANDOM_UP, &RANDOM_DOWN];
        ExerciseRecipe {
            generators: GENERATORS,
            presets: &["bug", "failed-fix", "swap-once", "half-parent", "left-child"],
        }
    }

    async fn rounds(&self, input: &Draft, code: CompiledCode, _runner: &Runner) -> Result<Rounds> {
        swapping::rounds(input, code)
    }

    fn asks(&self, input: &Draft) -> Vec<Ask> {
        HeapAlgorithm::prepare(input).map(|instance| results::asks(&instance)).unwrap_or_default()
    }

    async fn result_question(&self, input: &Draft, ask: &str, _runner: &Runner) -> Result<ResultQuestion> {
        results::question(&HeapAlgorithm::prepare(input)?, ask)
    }

    fn varied(&self, input: &Draft, rng: &mut Rng) -> Option<Draft> {
        let mut varied = input.clone();
        vary(&mut varied, rng);
        Some(varied)
    }
}

/// Gives a student their own input. Keys that are numbers are drawn anew. Keys that are words stay, and their elements
/// only change places.
fn vary(draft: &mut Draft, rng: &mut Rng) {
    let mut fresh: Vec<usize> = (1..=99.max(3 * keys_in(draft).count())).collect();
    rng.shuffle(&mut fresh);
    for (table, column) in KEY_CELLS.into_iter().filter(|(table, _)| draft.has(table)).collect::<Vec<_>>() {
        let keys = draft.entry(table).items_mut().iter_mut().filter_map(|row| row.items_mut().get_mut(column));
        for key in keys.filter(|key| key.number().is_some()) {
            *key = fresh.pop().into();
        }
    }
    if draft.has(ELEMENTS.key) {
        rng.shuffle(draft.entry(ELEMENTS.key).items_mut());
        if first_operation(draft) != Some(OperationKind::Build) {
            heapify_rows(draft);
        }
    }
}

use super::Tool;
use super::programs::{Compiled, Trial, TrialRequest};
use super::questions::{Costs, Rounds};
use super::results::{Ask, ResultQuestion};
use crate::code::CompiledCode;
use crate::draft::Field;
use crate::host::Runner;
use async_trait::async_trait;
use faultline_base::{Draft, Error, Result, Rng};

/// What a lab's exercises and homework are made from.
///
/// A hand-in is marked by setting its questions again. So once a lab is released, its recipe, its rounds and the
/// variant that a seed gives must not change.
#[async_trait(?Send)]
pub trait Teaching: Sync {
    /// Without this, the home page shows the lab's first example, and leads to that and to its first lesson.
    fn home_card(&self) -> Option<HomeCard> {
        None
    }

    fn exercise_recipe(&self) -> ExerciseRecipe;

    /// Cuts a run into the parts that a student does by hand in “Do it yourself”.
    async fn rounds(&self, _input: &Draft, _code: CompiledCode, _runner: &Runner) -> Result<Rounds> {
        Err(Error::invalid("this lab has nothing to do by hand"))
    }

    /// Gives the input with other values, but the same size and operations. The result need not be valid.
    fn varied(&self, _input: &Draft, _rng: &mut Rng) -> Option<Draft> {
        None
    }

    /// A lab has these if it can set “Tune it”.
    fn costs(&self) -> Option<&'static dyn Costs> {
        None
    }

    /// Lists what “Give the result” can ask about this input, with the most usual first.
    fn asks(&self, _input: &Draft) -> Vec<Ask> {
        Vec::new()
    }

    /// Works out the question and its answer. `ask` is the name of one of the `asks`.
    async fn result_question(&self, _input: &Draft, _ask: &str, _runner: &Runner) -> Result<ResultQuestion> {
        Err(Error::invalid("this lab has no result to ask for"))
    }

    /// Cuts a run into the parts of “What is garbage?”.
    fn garbage_rounds(&self, _input: &Draft) -> Result<Rounds> {
        Err(Error::invalid("this needs a program that allocates"))
    }

    /// Gives a variant for “What is garbage?”, in which the pointers lead to other objects.
    fn rewired(&self, _input: &Draft, _rng: &mut Rng) -> Option<Draft> {
        None
    }

    /// Finds the errors of a program.
    async fn compile(&self, _input: &Draft, _runner: &Runner) -> Result<Compiled> {
        Err(Error::invalid("this needs a program"))
    }

    /// Runs a program and its tests, whether or not it has errors.
    async fn try_out(&self, _input: &Draft, _request: TrialRequest, _runner: &Runner) -> Result<Trial> {
        Err(Error::invalid("this needs a program"))
    }
}

/// What the home page says of a lab, and the doors that it has besides the one to its first lesson.
pub struct HomeCard {
    pub question: &'static str,
    /// The scene that is drawn, as the query of a link.
    pub picture: &'static str,
    /// The label of the door to the lab's core input, which is the first of its examples that has this field.
    pub core_input: (&'static str, &'static Field),
    /// The label of the door for users who bring their own material, and what it opens.
    pub own_material: (&'static str, OwnMaterial),
}

pub enum OwnMaterial {
    SampleLog,
    Python,
    Program,
}

/// What a lab's exercises are generated from.
pub struct ExerciseRecipe {
    /// These make random inputs. They are tried in turn until an input suits the exercise.
    pub generators: &'static [&'static Tool],
    /// The wrong presets that an exercise may be about: `bug`, `failed-fix`, then any others.
    pub presets: &'static [&'static str],
}

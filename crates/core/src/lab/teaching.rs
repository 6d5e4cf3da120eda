use super::Tool;
use super::questions::{Compiled, Costs, Rounds};
use crate::code::CompiledCode;
use crate::host::Runner;
use async_trait::async_trait;
use faultline_base::{Draft, Error, Result, Rng};

/// A lab's lessons, and what its exercises and homework are made from.
///
/// A hand-in is marked by setting its questions again. So once a lab is released, its recipe, its rounds and the
/// variant that a seed gives must not change.
#[async_trait(?Send)]
pub trait Teaching: Sync {
    /// Lists each lesson's name in links and its Markdown, in the order in which they are read.
    fn lessons(&self) -> &'static [(&'static str, &'static str)];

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

    /// Finds the errors of a program, for “Make it compile”.
    async fn compile(&self, _input: &Draft, _runner: &Runner) -> Result<Compiled> {
        Err(Error::invalid("this needs a program"))
    }
}

/// What a lab's exercises are generated from.
pub struct ExerciseRecipe {
    /// These make random inputs. They are tried in turn until an input suits the exercise.
    pub generators: &'static [&'static Tool],
    /// The wrong presets that an exercise may be about: `bug`, `failed-fix`, then any others.
    pub presets: &'static [&'static str],
}

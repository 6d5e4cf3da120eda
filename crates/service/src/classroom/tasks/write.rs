//! “Write it”: the student completes a blank Python function, or the code that the lecturer gives out.

use super::definition::program_in;
use super::grade::Grade;
use super::grader::lacking_function;
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::setting::{SetVersion, Terms};
use crate::classroom::sheet::Version;
use crate::formats::python_source::{functions_for, starting_scene};
use async_trait::async_trait;
use faultline_base::{Error, Result};
use faultline_core::host::Runner;
use faultline_core::python::Starter;
use faultline_scene::Scene;
use faultline_scene::stage::test_table::run_tests;

pub struct WriteIt;

#[async_trait(?Send)]
impl TaskDefinition for WriteIt {
    fn start(&self, scene: Scene, _version: &Version) -> Result<Scene> {
        if program_in(&scene).is_some() {
            return Err(Error::invalid("Python works on a constraint graph, and not on a program"));
        }
        if scene.code.python().is_some() { Ok(scene) } else { starting_scene(&scene, Starter::Blank) }
    }

    async fn parts(&self, start: &Scene, _terms: &Terms, _runner: &Runner) -> Result<usize> {
        if required_functions(start).is_empty() {
            return Err(Error::invalid("its Python defines no function that the lab calls"));
        }
        Ok(1)
    }

    fn goals(&self, start: &Scene, terms: &Terms) -> Vec<String> {
        let mut goals =
            Vec::from_iter(takes_a_class(start).then(|| "A class with the same operations will do too.".into()));
        goals.extend(terms.is_logarithmic.then(|| "Each operation on one key may take only logarithmic time.".into()));
        goals
    }

    /// A blank function is not run, since the interpreter is a large download.
    async fn doubt(&self, version: &SetVersion, runner: &Runner) -> Result<Option<&'static str>> {
        let start = &version.start;
        if starting_scene(start, Starter::Blank).is_ok_and(|blank| blank.code == start.code) {
            return Ok(None);
        }
        let tests = run_tests(start, runner).await?;
        if tests.is_empty() || tests.iter().any(|test| test.failure.is_some()) {
            return Ok(None);
        }
        Ok(Some("Your Python passes every test, so students would start from a finished answer."))
    }

    async fn grade(&self, submission: &Submission<'_>, grader: &mut Grader) -> Result<Grade> {
        let required = required_functions(&submission.start);
        match required.first() {
            Some(name) if submission.answer.code.python().is_none() => Ok(lacking_function(name)),
            _ => grader.grade_code(&submission.answer, &required, submission.version.terms.is_logarithmic).await,
        }
    }
}

/// An answer has to define each of the lab's functions that the starting code defines.
fn required_functions(start: &Scene) -> Vec<&'static str> {
    functions_for(start.lab, start.code.python().map_or("", |code| code))
}

pub fn takes_a_class(scene: &Scene) -> bool {
    scene.lab.whole().python().is_ok_and(|python| python.has_an_examiner())
}

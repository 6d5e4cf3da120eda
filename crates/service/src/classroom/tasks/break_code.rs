//! “Break this code”: the student looks for an input on which wrong code goes wrong.

use super::definition::{goes_wrong, program_in, with_wrong_conditions};
use super::grade::Grade;
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::setting::{SetVersion, Terms};
use crate::classroom::sheet::Version;
use async_trait::async_trait;
use faultline_base::{Error, Result};
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_core::run::{End, Run};
use faultline_scene::Scene;
use faultline_scene::stage::Outcome;

pub struct BreakThisCode;

#[async_trait(?Send)]
impl TaskDefinition for BreakThisCode {
    fn start(&self, scene: Scene, _version: &Version) -> Result<Scene> {
        if scene.code.python().is_some() { Ok(scene) } else { with_wrong_conditions(scene) }
    }

    async fn parts(&self, start: &Scene, _terms: &Terms, runner: &Runner) -> Result<usize> {
        if start.code.python().is_none() && goes_wrong(start, runner).await? {
            return Err(Error::invalid("this input breaks the wrong code already; choose one on which it still works"));
        }
        Ok(1)
    }

    /// Python is not searched here, since that takes seconds.
    async fn doubt(&self, version: &SetVersion, runner: &Runner) -> Result<Option<&'static str>> {
        let start = &version.start;
        let Some(code) = start.compiled_code().ok().filter(|code| code.python.is_none()) else { return Ok(None) };
        let correct = start.code_template().correct();
        match start.lab.whole().searching.counterexample(&code, &correct, &start.input, runner).await {
            Ok(found) if found.breaks.is_none() => Ok(Some("No input was found that breaks this code.")),
            _ => Ok(None),
        }
    }

    async fn grade(&self, submission: &Submission<'_>, grader: &mut Grader) -> Result<Grade> {
        let scene = &submission.answer;
        let run = scene.run(&scene.code, &grader.runner).await?;
        let Outcome { end, broken, .. } = Outcome::of(&*run);
        Ok(match (end, broken) {
            (End::TooLarge, _) => Grade::wrong(
                "an input past a limit",
                "The run goes past a limit, which does not show that the code is wrong.",
            ),
            (End::Finished, None) if decides_like_the_correct_code(scene, &*run, &grader.runner).await => Grade::wrong(
                "an input on which the wrong condition never matters",
                "Every check holds on this input. The code makes the same decisions on it as the correct code.",
            ),
            (End::Finished, None) => Grade::wrong("an input that breaks no check", "Every check holds on this input."),
            (End::Finished, Some(check)) => {
                let input = match program_in(scene) {
                    Some(_) => "This program".into(),
                    None => format!("An input of {}", scene.about().size_in_words(&scene.input)),
                };
                Grade::right(format!("{input} breaks “{}”.", scene.about().shown_name(&check)))
            }
            _ => Grade::right("The run does not finish on this input."),
        })
    }
}

async fn decides_like_the_correct_code(scene: &Scene, run: &dyn Run, runner: &Runner) -> bool {
    !scene.has_python()
        && scene.run(&Code::correct(), runner).await.is_ok_and(|correct| run.first_difference(&*correct).is_none())
}

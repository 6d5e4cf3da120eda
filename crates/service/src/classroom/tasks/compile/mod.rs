//! “Make it compile”: the student mends a Rust program. It has to keep its marked lines, and still to do its job.

pub mod expectations;
mod kept_lines;
mod shortfalls;

use super::definition::program_in;
use super::grade::Grade;
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::setting::{SetVersion, Terms};
use crate::classroom::sheet::Version;
use async_trait::async_trait;
use expectations::trial_of;
use faultline_base::{Error, Result};
use faultline_core::code::Code;
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_core::lab::programs::Compiled;
use faultline_scene::Scene;

pub struct MakeItCompile;

#[async_trait(?Send)]
impl TaskDefinition for MakeItCompile {
    fn start(&self, scene: Scene, version: &Version) -> Result<Scene> {
        let marked = kept_lines::marked(program_in(&scene).unwrap_or_default(), &version.keep);
        let scene = if program_in(&scene).is_some() { with_program(&scene, &marked?) } else { scene };
        Ok(Scene { code: Code::correct(), ..scene })
    }

    async fn parts(&self, start: &Scene, terms: &Terms, runner: &Runner) -> Result<usize> {
        let (_, compiled) = compile(start, runner).await?;
        // Callers may well need another signature than the given one, and then they have an error of types.
        let with_callers = unless_the_host_failed(compile_with_callers(start, terms, runner).await)?;
        let suits_the_callers =
            with_callers.is_ok_and(|compiled| compiled.is_none_or(|compiled| compiled.errors.is_empty()));
        if compiled.errors.is_empty() && suits_the_callers {
            return Err(Error::invalid("this program has no error to mend"));
        }
        Ok(1)
    }

    fn goals(&self, _start: &Scene, terms: &Terms) -> Vec<String> {
        Vec::from_iter(
            terms.forbids_clone.then(|| "Do not add a call that copies a value, such as clone or to_vec.".into()),
        )
    }

    async fn grade(&self, submission: &Submission<'_>, grader: &mut Grader) -> Result<Grade> {
        let expected = grader.expectations(submission.version).await?;
        let (runner, terms) = (&grader.runner, &submission.version.terms);
        let (given_text, given) = compile(&submission.start, runner).await?;
        let (_, answer) = compile(&submission.answer, runner).await?;
        let trial = trial_of(&submission.answer, given_text, &expected.lines(), false, runner).await?;

        let lost_line = shortfalls::lost_line(&expected, given_text, &answer, &trial);
        if let Some(error) = remaining_error(&given, &answer) {
            return Ok(lost_line.unwrap_or(error));
        }
        if terms.forbids_clone && trial.clones > expected.clones {
            return Ok(Grade::wrong(
                "cloning",
                "It compiles, but this question has to be answered without a further clone.",
            ));
        }
        let callers_cause = match unless_the_host_failed(compile_with_callers(&submission.answer, terms, runner).await)?
        {
            Ok(compiled) => compiled.and_then(|compiled| Some(compiled.errors.first()?.message.clone())),
            Err(error) => Some(error.to_string()),
        };
        if let Some(cause) = callers_cause {
            return Ok(Grade::wrong("breaking the callers", format!("It compiles, but the callers do not. {cause}")));
        }
        let shortfall =
            shortfalls::failed_run(&expected, &trial).or(lost_line).or(shortfalls::wrong_output(&expected, &trial));
        Ok(shortfall.unwrap_or_else(|| {
            let has_run = expected.must_run || expected.can_be_tested;
            Grade::right(if has_run {
                "The program compiles, and does what it should."
            } else {
                "The program compiles, and the marked lines are still there."
            })
        }))
    }
}

fn remaining_error(given: &Compiled, answer: &Compiled) -> Option<Grade> {
    let (error, further) = answer.errors.split_first()?;
    let name = error.code.as_ref().map_or("a lifetime error".into(), |code| format!("error {code}"));
    let is_old = given.errors.iter().any(|old| old.code == error.code);
    let mistake = if is_old { format!("leaving {name} in") } else { format!("trading the error for {name}") };
    let others = if further.is_empty() { String::new() } else { format!(", and {} more", further.len()) };
    Some(Grade::wrong(mistake, format!("The program has {name}{others}. {}", error.message)))
}

/// Gives a warning for the lecturer if the callers have an error that is not one of borrowing, since it may be a slip.
pub async fn doubt_about_callers(
    SetVersion { start, terms, .. }: &SetVersion,
    runner: &Runner,
) -> Result<Option<String>> {
    let cause = unless_the_host_failed(compile_with_callers(start, terms, runner).await)?.err();
    Ok(cause.map(|cause| {
        format!("Under the given program, the callers have an error ({cause}). Check that they compile with a correct answer.")
    }))
}

/// Lists the lines that a new question asks students to keep. The list is empty if the scene holds no program.
pub async fn suggested_lines(scene: &Scene, runner: &Runner) -> Vec<usize> {
    match compile(scene, runner).await {
        Ok((program, compiled)) => kept_lines::suggested(program, &compiled),
        Err(_) => Vec::new(),
    }
}

/// Gives the scene with another text in place of its program.
pub fn with_program(scene: &Scene, program: &str) -> Scene {
    let input =
        scene.about().inputs.source.map_or(scene.input.clone(), |source| source.with_text(&scene.input, program));
    Scene { input, ..scene.clone() }
}

/// Gives the text of the scene's program, and what the checker finds in it.
pub(super) async fn compile<'a>(scene: &'a Scene, runner: &Runner) -> Result<(&'a str, Compiled)> {
    let program = program_in(scene).ok_or_else(|| Error::invalid("this needs a program"))?;
    Ok((program, scene.lab.whole().teaching.compile(&scene.input, runner).await?))
}

/// Returns None if the question has no callers.
async fn compile_with_callers(scene: &Scene, terms: &Terms, runner: &Runner) -> Result<Option<Compiled>> {
    let callers = terms.version.callers.trim();
    if callers.is_empty() {
        return Ok(None);
    }
    let whole = with_program(scene, &format!("{}\n{callers}\n", program_in(scene).unwrap_or_default()));
    Ok(Some(compile(&whole, runner).await?.1))
}

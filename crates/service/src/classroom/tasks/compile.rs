//! “Make it compile”: the student mends a Rust program, and has to keep its marked lines.

use super::definition::program_in;
use super::grade::Grade;
use super::kept_lines;
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::sheet::Version;
use async_trait::async_trait;
use faultline_base::{Error, Result};
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_core::lab::questions::Compiled;
use faultline_scene::Scene;

pub struct MakeItCompile;

#[async_trait(?Send)]
impl TaskDefinition for MakeItCompile {
    fn start(&self, mut scene: Scene, version: &Version) -> Result<Scene> {
        if let (Some(program), Some(source)) = (program_in(&scene), scene.about().inputs.source) {
            scene.input = source.with_text(&scene.input, &kept_lines::marked(program, &version.keep)?);
        }
        Ok(Scene { code: Code::correct(), ..scene })
    }

    async fn parts(&self, start: &Scene, _limits: &[u64], runner: &Runner) -> Result<usize> {
        let (_, compiled) = compile(start, runner).await?;
        if compiled.errors.is_empty() {
            return Err(Error::invalid("this program has no error to mend"));
        }
        Ok(1)
    }

    async fn grade(&self, submission: &Submission<'_>, grader: &mut Grader) -> Result<Grade> {
        let (given_text, given) = compile(&submission.start, &grader.runner).await?;
        let (answer_text, answer) = compile(&submission.answer, &grader.runner).await?;
        if let Some(line) = kept_lines::first_lost((given_text, &given), (answer_text, &answer)) {
            let remark = format!("This line had to stay, as code that runs: {line}");
            return Ok(Grade::wrong("changing a line that had to stay", remark));
        }
        let [error, further @ ..] = &answer.errors[..] else {
            return Ok(Grade::right("The program compiles, and the marked lines are still there."));
        };
        let name = error.code.as_ref().map_or("a lifetime error".into(), |code| format!("error {code}"));
        let is_old = given.errors.iter().any(|old| old.code == error.code);
        let mistake = if is_old { format!("leaving {name} in") } else { format!("trading the error for {name}") };
        let others = if further.is_empty() { String::new() } else { format!(", and {} more", further.len()) };
        Ok(Grade::wrong(mistake, format!("The program has {name}{others}. {}", error.message)))
    }
}

/// Lists the lines that a new question asks students to keep. The list is empty if the scene holds no program.
pub async fn suggested_lines(scene: &Scene, runner: &Runner) -> Vec<usize> {
    match compile(scene, runner).await {
        Ok((program, compiled)) => kept_lines::suggested(program, &compiled),
        Err(_) => Vec::new(),
    }
}

/// Gives the text of the scene's program, and what the checker finds in it.
async fn compile<'a>(scene: &'a Scene, runner: &Runner) -> Result<(&'a str, Compiled)> {
    let program = program_in(scene).ok_or_else(|| Error::invalid("this needs a program"))?;
    Ok((program, scene.lab.whole().teaching.compile(&scene.input, runner).await?))
}

//! The verdict on a student's answer to one question of a sheet.

use super::setting::{SetQuestion, compiled, set_all};
use super::sheet_file;
use super::variation::start_for;
use super::{answer, by_hand, kept_lines, limits};
use crate::classroom::grade::Grade;
use crate::classroom::grading::{Grader, grade_breakage, grade_predictions, lacking_function};
use crate::formats::python_source::functions_for;
use faultline_base::{Error, Result};
use faultline_core::host::Runner;
use faultline_core::lab::questions::Cost;
use faultline_scene::{Scene, Task};

/// For a student who asks. `number` counts from 1.
pub async fn check(
    markdown: &str,
    student: Option<&str>,
    number: usize,
    work: &Scene,
    runner: &Runner,
) -> Result<Grade> {
    let questions = set_all(&sheet_file::read(markdown)?, runner).await?;
    let set = questions
        .get(number.wrapping_sub(1))
        .ok_or_else(|| Error::invalid(format!("there is no question {number}")))?;
    grade(set, student, work, &mut Grader::new(runner)).await
}

/// Fails only if the host cannot run the answer.
pub async fn grade(set: &SetQuestion, student: Option<&str>, work: &Scene, grader: &mut Grader) -> Result<Grade> {
    let runner = &grader.runner.clone();
    let (task, (version, start)) = (set.question.task, start_for(set, student, runner).await);
    let scene = answer::applied(task, work, &start);
    let grade = match task {
        Task::Predict => grade_predictions(&scene.predictions, &start, runner).await,
        Task::Do => grade_moves(&scene, runner).await,
        Task::Break => grade_breakage(&scene, runner).await,
        Task::Repair if scene.has_python() => {
            Err(Error::invalid("this question asks for conditions, and not for Python"))
        }
        Task::Repair => grader.grade_code(&scene, &[]).await,
        Task::Write => grade_python(&start, &scene, grader).await,
        Task::Tune => grade_settings(&scene, &version.limits),
        Task::Compile => grade_program(&start, &scene, runner).await,
    };
    Grade::or_invalid(grade)
}

async fn grade_moves(scene: &Scene, runner: &Runner) -> Result<Grade> {
    let mut parts = Vec::new();
    for (index, round) in by_hand::rounds(scene, runner).await?.iter().enumerate() {
        parts.push(match scene.predictions.moves.finished.get(index) {
            Some(picks) => Some(by_hand::slip(scene, index, &**round, picks, runner).await.map_or(Ok(()), Err)),
            None => None,
        });
    }
    Ok(Grade::of_parts(parts))
}

/// Each function of the starter has to be there.
async fn grade_python(start: &Scene, scene: &Scene, grader: &mut Grader) -> Result<Grade> {
    let required = functions_for(start.lab, start.code.python().map_or("", |code| code));
    match required.first() {
        Some(name) if scene.code.python().is_none() => Ok(lacking_function(name)),
        _ => grader.grade_code(scene, &required).await,
    }
}

fn grade_settings(scene: &Scene, limits: &[u64]) -> Result<Grade> {
    let costs = limits::costs_of(scene.lab)?;
    let over = costs.kinds().iter().zip(costs.of(&scene.input)?).zip(limits).filter(|((_, cost), limit)| cost > limit);
    let (mut remarks, mut mistakes) = (Vec::new(), Vec::new());
    for ((Cost { name, cause }, cost), limit) in over {
        remarks.push(format!(
            "The run is over the limit “{name}”, with {} in place of {}. {cause}",
            costs.shown(cost),
            costs.shown(*limit)
        ));
        mistakes.push(format!("going over the limit “{name}”"));
    }
    Ok(match mistakes[..] {
        [] => Grade::right("These settings keep within every limit."),
        _ => Grade { score: 0, out_of: 1, remark: remarks.join(" "), mistakes },
    })
}

async fn grade_program(start: &Scene, scene: &Scene, runner: &Runner) -> Result<Grade> {
    let (given, answer) = (compiled(start, runner).await?, compiled(scene, runner).await?);
    let [before, after] = [start, scene].map(|one| one.about().inputs.source_in(&one.input).unwrap_or_default());
    if let Some(line) = kept_lines::first_lost((before, &given), (after, &answer)) {
        return Ok(Grade::wrong(
            "changing a line that had to stay",
            format!("This line had to stay, as code that runs: {line}"),
        ));
    }
    let Some(error) = answer.errors.first() else {
        return Ok(Grade::right("The program compiles, and the marked lines are still there."));
    };
    let name = error.code.as_ref().map_or("a lifetime error".into(), |code| format!("error {code}"));
    let is_old = given.errors.iter().any(|old| old.code == error.code);
    let mistake = if is_old { format!("leaving {name} in") } else { format!("trading the error for {name}") };
    let others =
        if answer.errors.len() > 1 { format!(", and {} more", answer.errors.len() - 1) } else { String::new() };
    Ok(Grade::wrong(mistake, format!("The program has {name}{others}. {}", error.message)))
}

//! What every kind of task has to define, and what several of them share.

use super::form::AnswerForm;
use super::grade::Grade;
use super::{
    Grader, answer, break_code, by_hand, choice, compile, give_result, predict, repair, tune, will_it_compile, write,
};
use crate::classroom::setting::{SetQuestion, SetVersion, Terms, set_one, start_for};
use crate::classroom::sheet::{Question, Version};
use async_trait::async_trait;
use faultline_base::Result;
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_scene::stage::Outcome;
use faultline_scene::{Scene, SheetSource, Task};

#[async_trait(?Send)]
pub trait TaskDefinition {
    /// Turns the lecturer's scene, which is valid, into the one that students start from.
    fn start(&self, scene: Scene, _version: &Version) -> Result<Scene> {
        Ok(Scene { code: Code::correct(), ..scene })
    }

    /// Reads the limits that an answer has to keep within.
    fn limits(&self, _question: &Question, _start: &Scene) -> Result<Vec<u64>> {
        Ok(Vec::new())
    }

    /// Counts the parts in which the question is answered. This fails if the scene leaves the student nothing to do.
    async fn parts(&self, start: &Scene, terms: &Terms, runner: &Runner) -> Result<usize>;

    /// Tells the student what else the answer has to keep to.
    fn goals(&self, _start: &Scene, _terms: &Terms) -> Vec<String> {
        Vec::new()
    }

    /// A task that is answered in a form gives that form.
    async fn form(&self, _start: &Scene, _terms: &Terms, _runner: &Runner) -> Result<Option<AnswerForm>> {
        Ok(None)
    }

    /// Tells the lecturer the answer that the solver has found, if that is short.
    async fn solution(&self, _version: &SetVersion, _runner: &Runner) -> Result<Option<String>> {
        Ok(None)
    }

    /// Gives a warning for the lecturer if the question may have no answer, or may need no work.
    async fn doubt(&self, _version: &SetVersion, _runner: &Runner) -> Result<Option<&'static str>> {
        Ok(None)
    }

    /// An error counts as an answer that is not valid, unless it is a failure of the host.
    async fn grade(&self, submission: &Submission<'_>, grader: &mut Grader) -> Result<Grade>;
}

pub fn definition(task: Task) -> &'static dyn TaskDefinition {
    match task {
        Task::Do => &by_hand::ByHand(Task::Do),
        Task::Garbage => &by_hand::ByHand(Task::Garbage),
        Task::Result => &give_result::GiveTheResult,
        Task::Verdict => &will_it_compile::WillItCompile,
        Task::Choice => &choice::MultipleChoice,
        Task::Predict => &predict::PredictARun,
        Task::Break => &break_code::BreakThisCode,
        Task::Repair => &repair::FixThisCode,
        Task::Tune => &tune::TuneIt,
        Task::Compile => &compile::MakeItCompile,
        Task::Write => &write::WriteIt,
    }
}

/// One student's answer, with the question that it is to.
pub struct Submission<'a> {
    pub version: &'a SetVersion,
    /// The scene that this student started from.
    pub start: Scene,
    /// The same scene, with the student's answer in it.
    pub answer: Scene,
}

/// Grades the answer that is in `work`. This fails only if the host cannot run the answer.
pub async fn grade(set: &SetQuestion, student: Option<&str>, work: &Scene, grader: &mut Grader) -> Result<Grade> {
    let task = set.question.task;
    let (version, start) = start_for(set, student, &grader.runner).await;
    let submission = Submission { version, answer: answer::applied(task, work, &start), start };
    Grade::or_invalid(definition(task).grade(&submission, grader).await)
}

/// Grades a file of code, which does not say which version of the question it answers. So the best grade counts.
pub async fn grade_for_any_version(set: &SetQuestion, work: &Scene, grader: &mut Grader) -> Result<Grade> {
    let mut best = Grade::wrong("giving no answer", "Not answered.");
    for version in &set.versions {
        let (task, start) = (set.question.task, version.start.clone());
        let submission = Submission { version, answer: answer::applied(task, work, &start), start };
        best = Grade::or_invalid(definition(task).grade(&submission, grader).await)?;
        if best.is_right() {
            break;
        }
    }
    Ok(best)
}

/// Grades one answer for a student who has pressed “Check my answer”. `number` counts from 1.
pub async fn check(
    sheet: &SheetSource,
    student: Option<&str>,
    number: usize,
    work: &Scene,
    runner: &Runner,
) -> Result<Grade> {
    grade(&set_one(sheet, number, student, runner).await?, student, work, &mut Grader::new(runner)).await
}

/// Restates wrong code as the student's own conditions, so that the name of a preset does not give the fault away.
pub fn disguised(scene: &Scene, wrong: &Code) -> Code {
    scene.code_template().customised(wrong, None)
}

/// Gives the scene its own wrong conditions in disguise or, if it has none, the lab's bug.
pub(super) fn with_wrong_conditions(scene: Scene) -> Result<Scene> {
    let has_none = scene.code.python().is_some() || scene.compiled_code()?.is_correct();
    let wrong = if has_none { scene.code_template().bug() } else { scene.code.clone() };
    Ok(Scene { code: disguised(&scene, &wrong), ..scene })
}

/// Tells whether the scene's code breaks a check on the scene's input, or does not finish.
pub(super) async fn goes_wrong(scene: &Scene, runner: &Runner) -> Result<bool> {
    Ok(Outcome::of(&*scene.run(&scene.code, runner).await?).fails())
}

/// Gives the text of the scene's input, if that is a program.
pub fn program_in(scene: &Scene) -> Option<&str> {
    scene.about().inputs.source_in(&scene.input)
}

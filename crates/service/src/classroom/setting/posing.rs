//! A sheet as the page shows it to one student.

use super::{SetQuestion, exercise, set_all, start_for};
use crate::classroom::markdown::{self, Prose};
use crate::classroom::seeds::hash;
use crate::classroom::sheet::sheet_file;
use crate::classroom::tasks::form::AnswerForm;
use crate::classroom::tasks::{self, choice};
use faultline_base::{Result, Rng};
use faultline_core::host::Runner;
use faultline_scene::examples::first_example;
use faultline_scene::{Scene, SheetSource, Task};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PosedSheet {
    pub title: String,
    pub intro: Vec<Prose>,
    pub questions: Vec<Posed>,
    /// Whether another name would give other questions.
    pub goes_by_name: bool,
}

/// One question, as one student gets it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Posed {
    pub title: String,
    pub body: Vec<Prose>,
    pub task: Task,
    pub points: f64,
    /// What else an answer has to keep to, in words.
    pub goals: Vec<String>,
    /// Further code that has to compile with the answer.
    pub callers: String,
    /// This is set for a task that is answered in a form.
    pub form: Option<AnswerForm>,
    /// The number of parts in which the question is answered.
    pub parts: usize,
    pub start: Scene,
}

pub async fn pose(sheet: &SheetSource, student: Option<&str>, runner: &Runner) -> Result<PosedSheet> {
    match sheet {
        SheetSource::Markdown(markdown) => {
            let sheet = sheet_file::read(markdown)?;
            Ok(PosedSheet {
                title: sheet.shown_title().into(),
                intro: markdown::prose(&sheet.intro)?,
                questions: pose_each(&set_all(&sheet, runner).await?, student, runner).await?,
                goes_by_name: sheet.questions.iter().any(|question| question.varies || question.versions.len() > 1),
            })
        }
        SheetSource::Exercise(exercise) => Ok(PosedSheet {
            title: exercise::TITLE.into(),
            intro: Vec::new(),
            questions: pose_each(&[exercise::set(exercise, student, runner).await?], student, runner).await?,
            goes_by_name: exercise.seed.is_none(),
        }),
    }
}

fn has_a_scene(set: &SetQuestion) -> bool {
    set.versions.iter().any(|version| !version.terms.version.link.is_empty())
}

async fn pose_each(questions: &[SetQuestion], student: Option<&str>, runner: &Runner) -> Result<Vec<Posed>> {
    let mut posed = Vec::new();
    for set in questions {
        let question = &set.question;
        let (version, mut start) = start_for(set, student, runner).await;
        if let Some(neighbour) = questions.iter().find(|other| has_a_scene(other)).filter(|_| !has_a_scene(set)) {
            // The page names a lab above each question, so one without a scene stands in the lab of the others.
            start = first_example(neighbour.versions[0].start.lab);
        }
        let (task, terms) = (tasks::definition(question.task), &version.terms);
        let mut form = task.form(&start, terms, runner).await?;
        if let (Some(form), Some(student), true) =
            (&mut form, student, question.varies && question.task == Task::Choice)
        {
            form.shuffle_options(&mut Rng::new(hash(&format!("{student}{}", question.text))));
        }
        let body = markdown::prose(&question.text)?;
        posed.push(Posed {
            title: question.shown_title().into(),
            body: if question.task == Task::Choice { choice::without_options(body) } else { body },
            task: question.task,
            points: set.points,
            goals: task.goals(&start, terms),
            callers: terms.version.callers.clone(),
            form,
            parts: task.parts(&start, terms, runner).await?,
            start,
        });
    }
    Ok(posed)
}

//! A sheet as the page shows it to one student.

use super::{SetQuestion, exercise, set_all, start_for};
use crate::classroom::markdown::{self, Prose};
use crate::classroom::sheet::sheet_file;
use crate::classroom::tasks::{self, tune};
use faultline_base::Result;
use faultline_core::host::Runner;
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
    /// The limits to keep within, in words.
    pub goals: Vec<String>,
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

async fn pose_each(questions: &[SetQuestion], student: Option<&str>, runner: &Runner) -> Result<Vec<Posed>> {
    let mut posed = Vec::new();
    for set in questions {
        let question = &set.question;
        let (version, start) = start_for(set, student, runner).await;
        posed.push(Posed {
            title: question.shown_title().into(),
            body: markdown::prose(&question.text)?,
            task: question.task,
            points: set.points,
            goals: tune::limits_in_words(&version.limits, start.lab),
            parts: tasks::definition(question.task).parts(&start, &version.limits, runner).await?,
            start,
        });
    }
    Ok(posed)
}

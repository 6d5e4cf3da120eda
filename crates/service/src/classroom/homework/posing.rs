//! A sheet as the page shows it to one student.

use super::limits;
use super::setting::{parts, set_all};
use super::sheet_file;
use super::variation::start_for;
use crate::classroom::markdown::{self, Prose};
use faultline_base::Result;
use faultline_core::host::Runner;
use faultline_scene::{Scene, Task};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PosedSheet {
    pub title: String,
    pub intro: Vec<Prose>,
    pub questions: Vec<Posed>,
    /// Whether another name would give other questions.
    pub goes_by_name: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Posed {
    pub title: String,
    pub body: Vec<Prose>,
    pub task: Task,
    pub points: f64,
    /// The limits to keep within, in words.
    pub goals: Vec<String>,
    pub parts: usize,
    pub start: Scene,
}

pub async fn pose(markdown: &str, student: Option<&str>, runner: &Runner) -> Result<PosedSheet> {
    let sheet = sheet_file::read(markdown)?;
    let intro = markdown::prose(&sheet.intro)?;
    let mut questions = Vec::new();
    for set in &set_all(&sheet, runner).await? {
        let (question, (version, start)) = (&set.question, start_for(set, student, runner).await);
        questions.push(Posed {
            title: question.shown_title().into(),
            body: markdown::prose(&question.text)?,
            task: question.task,
            points: set.points,
            goals: limits::costs_of(start.lab)
                .map(|costs| limits::in_words(&version.limits, costs))
                .unwrap_or_default(),
            parts: parts(question.task, &start, &version.limits, runner).await?,
            start,
        });
    }
    Ok(PosedSheet {
        title: sheet.shown_title().into(),
        intro,
        questions,
        goes_by_name: sheet.questions.iter().any(|question| question.varies || question.versions.len() > 1),
    })
}

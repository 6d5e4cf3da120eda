//! A student's work on a sheet. The sheet is one that a lecturer has written, or an exercise.

use super::task::Task;
use crate::LabId;
use faultline_base::{Draft, Name, limits};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Where the questions of a sheet come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SheetSource {
    Markdown(Arc<str>),
    Exercise(Exercise),
}

impl SheetSource {
    pub fn markdown(&self) -> Option<&Arc<str>> {
        if let Self::Markdown(markdown) = self { Some(markdown) } else { None }
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        if let Self::Exercise(exercise) = self { Some(exercise) } else { None }
    }

    /// Gives a text that tells this sheet from all others. The browser stores work under its hash, so it must not change.
    pub fn identity(&self) -> Arc<str> {
        match self {
            Self::Markdown(markdown) => markdown.clone(),
            Self::Exercise(Exercise { lab, task, seed, convention }) => {
                let seed = seed.as_ref().map(Name::spelling).unwrap_or_default();
                format!("exercise/{}/{}/{convention}/{seed}", lab.id(), task.name()).into()
            }
        }
    }
}

impl From<&str> for SheetSource {
    fn from(markdown: &str) -> Self {
        Self::Markdown(markdown.into())
    }
}

/// An exercise is a sheet with one question, which is generated from a seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub lab: LabId,
    pub task: Task,
    /// If the lecturer has given no seed, each student's name is used as theirs.
    pub seed: Option<Name>,
    /// The fields of the lab's input that state a convention, such as a heap's order.
    pub convention: Draft,
}

impl Exercise {
    /// Returns None if the exercise has no seed of its own and the student has not given a name yet.
    pub fn seed_for(&self, student: Option<&str>) -> Option<Name> {
        self.seed.clone().or_else(|| Self::seed_from(student?))
    }

    /// Makes a seed of typed text, cut to the longest length that a name may have. Returns None if the text is blank.
    pub fn seed_from(typed: &str) -> Option<Name> {
        let seed: String = typed.trim().chars().take(limits::NAME_CHARS).collect();
        if seed.is_empty() { None } else { Some(seed.into()) }
    }
}

/// One student's work on a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Homework {
    pub sheet: SheetSource,
    pub student: Option<String>,
    /// The number of the open question, counted from 1. It is None on the sheet's front page.
    pub question: Option<usize>,
    /// The task of the open question, once the scene holds that question. Marking goes by the sheet, and never by this.
    pub task: Option<Task>,
    /// The number of each question that the student has worked on and left, with the link of its answer. The answer to
    /// the open question is the scene itself.
    pub answers: Vec<(usize, String)>,
    pub is_handed_in: bool,
}

impl Homework {
    pub fn new(sheet: SheetSource) -> Self {
        Self { sheet, student: None, question: None, task: None, answers: Vec::new(), is_handed_in: false }
    }

    /// A student gives their name first, since it may decide what they are asked. An exercise with a seed is the same
    /// for everyone, so there the name can wait until they hand in.
    pub fn may_open_questions(&self) -> bool {
        self.student.is_some() || self.sheet.exercise().is_some_and(|exercise| exercise.seed.is_some())
    }

    pub fn answer_to(&self, question: usize) -> Option<&str> {
        self.answers.iter().find(|(answered, _)| *answered == question).map(|(_, link)| link.as_str())
    }

    /// An empty link takes the answer away.
    pub fn set_answer(&mut self, question: usize, link: &str) {
        self.answers.retain(|(answered, _)| *answered != question);
        if !link.is_empty() {
            self.answers.push((question, link.into()));
        }
    }

    /// Tells whether both have the same answers, in whatever order they were given.
    pub fn has_the_answers_of(&self, other: &Self) -> bool {
        self.answers.len() == other.answers.len() && self.answers.iter().all(|answer| other.answers.contains(answer))
    }
}

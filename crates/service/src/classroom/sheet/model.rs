//! A sheet as the lecturer writes it. What is typed stays text here, so a draft need not be valid; `setting` checks it.
//!
//! The browser stores a draft as the JSON of these types, so their fields keep their names, and a new one needs a default.

use faultline_scene::Task;
use serde::{Deserialize, Serialize};

pub const MOST_QUESTIONS: usize = 30;
pub const MOST_VERSIONS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub title: String,
    /// The introduction is Markdown, and so is the text of each question.
    pub intro: String,
    pub questions: Vec<Question>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub title: String,
    pub text: String,
    pub task: Task,
    pub points: String,
    /// Whether each student gets different numbers, which their name decides.
    pub varies: bool,
    /// The scenes that the question is made from. If there are several, a student's name picks one.
    pub versions: Vec<Version>,
    /// For “tune it”: the name of a cost, and the most that it may be.
    pub limits: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    /// The link of the lecturer's scene.
    pub link: String,
    /// For “make it compile”: the lines that have to stay, counted from 1.
    pub keep: Vec<usize>,
    /// The lecturer's Python for this scene, while it is kept from students. No link or file of the sheet holds it.
    pub withheld_python: Option<String>,
}

impl Question {
    pub fn shown_title(&self) -> &str {
        Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or(self.task.title())
    }

    /// Gives the question as students get it. A draft also holds the lecturer's own Python, and keeps the settings of
    /// other tasks in case the lecturer goes back to one.
    pub fn tidied(&self) -> Self {
        let mut question = self.clone();
        question.limits.retain(|_| self.task == Task::Tune);
        for version in &mut question.versions {
            version.keep.retain(|_| self.task == Task::Compile);
            version.withheld_python = None;
        }
        question
    }

    /// Gives the question without its title and text, which play no part in whether it can be set.
    pub fn without_words(&self) -> Self {
        Self { title: String::new(), text: String::new(), ..self.tidied() }
    }
}

impl Sheet {
    pub fn tidied(&self) -> Self {
        Self { questions: self.questions.iter().map(Question::tidied).collect(), ..self.clone() }
    }

    pub fn shown_title(&self) -> &str {
        Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or("Homework")
    }
}

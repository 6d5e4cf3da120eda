//! A sheet as the lecturer writes it. What is typed stays text here, so a draft need not be valid; `setting` checks it.
//!
//! The browser stores a draft as the JSON of these types, so their fields keep their names, and a new one needs a default.

use faultline_scene::Task;
use serde::{Deserialize, Serialize};

pub const MOST_QUESTIONS: usize = 30;
pub const MOST_VERSIONS: usize = 20;
const OPTIONS_TO_START_FROM: &str = "- [x] The right answer\n- [ ] A wrong answer\n  - Why that is wrong (optional)";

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
    /// For “give the result”: the name of what is asked. If it is empty, the first thing that can be asked is.
    #[serde(default)]
    pub ask: String,
    /// For “make it compile”: whether an answer may not clone more than the given program does.
    #[serde(default)]
    pub forbids_clone: bool,
    /// For “write it”: whether a heap's operations have to take logarithmic time.
    #[serde(default)]
    pub is_logarithmic: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Version {
    /// The link of the lecturer's scene. Multiple choice needs none, and then it is empty.
    pub link: String,
    /// For “make it compile”: the lines that have to stay, counted from 1.
    pub keep: Vec<usize>,
    /// The lecturer's Python for this scene, while it is kept from students. No link or file of the sheet holds it.
    pub withheld_python: Option<String>,
    /// For “make it compile”: what an answer may print. If the lecturer lists nothing, that is worked out from the program.
    #[serde(default)]
    pub outputs: Vec<String>,
    /// For “make it compile”: further code that has to compile when it is put under an answer.
    #[serde(default)]
    pub callers: String,
}

impl Version {
    pub fn of(link: String) -> Self {
        Self { link, ..Self::default() }
    }
}

impl Question {
    /// Makes a question of one point, which has no words and no settings yet.
    pub fn new(task: Task, version: Version) -> Self {
        Self {
            title: String::new(),
            text: String::new(),
            task,
            points: "1".into(),
            varies: false,
            versions: vec![version],
            limits: Vec::new(),
            ask: String::new(),
            forbids_clone: false,
            is_logarithmic: false,
        }
    }

    /// Changes the task. Multiple choice gets some options to write over, if its text has none.
    pub fn set_task(&mut self, task: Task) {
        self.task = task;
        if task == Task::Choice && !self.text.contains("[x]") {
            self.text = format!("{}\n\n{OPTIONS_TO_START_FROM}", self.text).trim_start().into();
        }
    }

    pub fn shown_title(&self) -> &str {
        Some(self.title.trim()).filter(|title| !title.is_empty()).unwrap_or(self.task.title())
    }

    /// Gives the question as students get it. A draft also holds the lecturer's own Python, and keeps the settings of
    /// other tasks in case the lecturer goes back to one.
    pub fn tidied(&self) -> Self {
        let mut question = self.clone();
        question.limits.retain(|_| self.task == Task::Tune);
        question.ask.retain(|_| self.task == Task::Result);
        question.forbids_clone &= self.task == Task::Compile;
        question.is_logarithmic &= self.task == Task::Write;
        for version in &mut question.versions {
            version.withheld_python = None;
            version.callers = version.callers.trim().into();
            if self.task != Task::Compile {
                *version = Version::of(std::mem::take(&mut version.link));
            }
        }
        question
    }

    /// Gives the question without its title and text, which play no part in whether it can be set. The text of multiple
    /// choice does, since it has the options.
    pub fn without_words(&self) -> Self {
        let text = if self.task == Task::Choice { self.text.clone() } else { String::new() };
        Self { title: String::new(), text, ..self.tidied() }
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

//! What a scene is being used for. All of it travels in links.

use super::task::Task;
use faultline_base::Name;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    /// The user is free to try things.
    #[default]
    Exploring,
    Lesson {
        source: LessonSource,
        /// Counted from 1. A link to the lesson as a whole has none.
        page: Option<usize>,
    },
    /// A lecturer is writing a lesson.
    Writing {
        markdown: Arc<str>,
    },
    Exercise(Attempt),
    Homework(Homework),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LessonSource {
    /// By its name.
    BuiltIn(String),
    Markdown(Arc<str>),
}

/// One student's go at an exercise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub task: Task,
    /// What the exercise is made from. A link for a whole class has none: each student's name becomes theirs.
    pub seed: Option<Name>,
    pub student: Option<String>,
    pub hand_in: HandIn,
}

impl Attempt {
    pub fn new(task: Task, seed: Option<Name>) -> Self {
        Self { task, seed, student: None, hand_in: HandIn::NotYet }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HandIn {
    NotYet,
    /// The scene is as it was handed in.
    ThisScene,
    /// The scene has changed since it was handed in with this link.
    Earlier(String),
}

/// One student's go at a lecturer's sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Homework {
    /// In Markdown.
    pub sheet: Arc<str>,
    pub student: Option<String>,
    /// The one that is open, counted from 1. None on the sheet's front page.
    pub question: Option<usize>,
    /// That question's, once the scene holds it. Marking goes by the sheet, and never by this.
    pub task: Option<Task>,
    /// Each question that has been worked on and left, with the link of its answer. The open one's is the scene itself.
    pub answers: Vec<(usize, String)>,
    pub is_handed_in: bool,
}

impl Homework {
    pub fn new(sheet: Arc<str>) -> Self {
        Self { sheet, student: None, question: None, task: None, answers: Vec::new(), is_handed_in: false }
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

    /// Whether both have the same answers, in whatever order they were given.
    pub fn has_the_answers_of(&self, other: &Self) -> bool {
        self.answers.len() == other.answers.len() && self.answers.iter().all(|answer| other.answers.contains(answer))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Predictions {
    /// Whether the user has asked for the run to stop before each decision. An exercise can make it stop too.
    pub is_on: bool,
    /// The step of each question that was answered, and a bit for each option that was chosen.
    pub answers: Vec<(usize, u32)>,
    pub moves: Moves,
}

impl Predictions {
    pub fn answer_at(&self, step: usize) -> Option<u32> {
        self.answers.iter().find(|(asked, _)| *asked == step).map(|(_, options)| *options)
    }
}

/// What a student has done by hand: the picks of each round, as `lab::questions::Round` means them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    pub finished: Vec<Vec<u32>>,
    /// Those of the round after the finished ones.
    pub open: Vec<u32>,
}

impl Moves {
    /// No student makes more in one round. The rest of a link's are left out.
    pub const MOST_PICKS: usize = 1_000;

    /// As a link has it, such as `3-1_2-0_4`: a dash stands between two picks, and an underscore ends a round.
    pub fn spelling(&self) -> String {
        let spell = |picks: &Vec<u32>| picks.iter().map(u32::to_string).collect::<Vec<_>>().join("-");
        self.finished.iter().chain([&self.open]).map(spell).collect::<Vec<_>>().join("_")
    }

    pub fn read(spelling: &str) -> Self {
        let picks =
            |round: &str| round.split('-').filter_map(|pick| pick.parse().ok()).take(Self::MOST_PICKS).collect();
        let mut finished: Vec<Vec<u32>> = spelling.split('_').take(Self::MOST_PICKS).map(picks).collect();
        Self { open: finished.pop().unwrap_or_default(), finished }
    }
}

/// How a scene is shown inside another page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Embed {
    /// Whether only the picture and the player are shown.
    pub is_on: bool,
    /// The first step that can be reached.
    pub from: Option<usize>,
    /// The last step that can be reached.
    pub to: Option<usize>,
}

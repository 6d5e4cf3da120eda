//! What a scene is being used for. All of it travels in links.

use crate::base::Name;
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
        stop: Option<usize>,
    },
    /// A lecturer is writing a lesson.
    Writing {
        markdown: Arc<str>,
    },
    Exercise(Attempt),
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

/// A kind of exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Predict,
    Break,
    Repair,
}

impl Task {
    pub const ALL: [Self; 3] = [Self::Predict, Self::Break, Self::Repair];

    /// As links spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Predict => "predict",
            Self::Break => "break",
            Self::Repair => "repair",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Predict => "Predict a run",
            Self::Break => "Break this code",
            Self::Repair => "Fix this code",
        }
    }

    pub fn instructions(self) -> &'static str {
        match self {
            Self::Predict => {
                "The run stops before each decision. Say what happens next, in the picture or with the buttons under \
                 it. Your first answer counts."
            }
            Self::Break => {
                "One condition in this code is wrong, but this input does not show it. Change the input until a check \
                 fails at the last step."
            }
            Self::Repair => {
                "One condition in this code is wrong, and this input shows it. Rewrite the condition so that the code \
                 is right for every input."
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Predictions {
    /// Whether the user has asked for the run to stop before each decision. An exercise can make it stop too.
    pub is_on: bool,
    /// The step of each question that was answered, and a bit for each option that was chosen.
    pub answers: Vec<(usize, u32)>,
}

impl Predictions {
    pub fn answer_at(&self, step: usize) -> Option<u32> {
        self.answers.iter().find(|(asked, _)| *asked == step).map(|(_, options)| *options)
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

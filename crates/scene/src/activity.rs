//! What a scene is being used for. All of it travels in links.

use super::homework::Homework;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    /// The user is free to try things.
    #[default]
    Exploring,
    Lesson {
        source: LessonSource,
        /// The open page, counted from 1. A link to the lesson as a whole has no page.
        page: Option<usize>,
    },
    /// A lecturer is writing a lesson.
    Writing { markdown: Arc<str> },
    /// A student is working on a sheet, which may be an exercise.
    Homework(Homework),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LessonSource {
    /// One of Faultline's own lessons, given by the name that links use.
    BuiltIn(String),
    Markdown(Arc<str>),
}

/// What the user has answered within a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Predictions {
    /// Whether the user has asked for the run to stop before each decision. The task “Predict a run” makes it stop too.
    pub is_on: bool,
    /// The step of each question that was answered, and a bit for each option that was chosen.
    pub answers: Vec<(usize, u32)>,
    pub moves: Moves,
    /// The index and the text of each field of a question's form that is not empty, in order.
    pub typed: Vec<(usize, String)>,
}

impl Predictions {
    pub fn typed_in(&self, field: usize) -> &str {
        self.typed.iter().find(|(index, _)| *index == field).map_or("", |(_, text)| text)
    }

    pub fn type_into(&mut self, field: usize, text: &str) {
        self.typed.retain(|(index, _)| *index != field);
        if !text.is_empty() {
            self.typed.insert(self.typed.iter().take_while(|(index, _)| *index < field).count(), (field, text.into()));
        }
    }

    pub fn answer_at(&self, step: usize) -> Option<u32> {
        self.answers.iter().find(|(asked, _)| *asked == step).map(|(_, options)| *options)
    }
}

/// What a student has done by hand: the picks of each round, as `lab::questions::Round` means them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    pub finished: Vec<Vec<u32>>,
    /// The picks of the round that the student is working on.
    pub open: Vec<u32>,
}

impl Moves {
    /// No student makes more picks than this in one round. If a link has more, the rest are left out.
    pub const MOST_PICKS: usize = 1_000;

    /// Spells the moves for a link, such as `3-1_2-0_4`: a dash stands between two picks, and an underscore ends a round.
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

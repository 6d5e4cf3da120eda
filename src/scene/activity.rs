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
}

/// A kind of exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Predict,
    Break,
    Repair,
    // These are only set in a sheet. The API's type `Task` was released without them.
    #[cfg_attr(test, ts(skip))]
    Do,
    #[cfg_attr(test, ts(skip))]
    Tune,
    #[cfg_attr(test, ts(skip))]
    Compile,
    #[cfg_attr(test, ts(skip))]
    Write,
}

impl Task {
    pub const ALL: [Self; 7] =
        [Self::Do, Self::Predict, Self::Break, Self::Repair, Self::Tune, Self::Compile, Self::Write];
    /// Those for which an exercise can be made from a seed.
    pub const FROM_A_SEED: [Self; 3] = [Self::Predict, Self::Break, Self::Repair];

    /// Whether it is answered in parts, each of which is judged at once, and so the input and the code stay as they are.
    pub fn is_in_parts(self) -> bool {
        matches!(self, Self::Predict | Self::Do)
    }

    /// Whether a student may change all of the input, if only to try things out.
    pub fn frees_the_input(self) -> bool {
        matches!(self, Self::Break | Self::Repair | Self::Write)
    }

    /// As links spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Predict => "predict",
            Self::Break => "break",
            Self::Repair => "repair",
            Self::Do => "do",
            Self::Tune => "tune",
            Self::Compile => "compile",
            Self::Write => "write",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Predict => "Predict a run",
            Self::Break => "Break this code",
            Self::Repair => "Fix this code",
            Self::Do => "Do it yourself",
            Self::Tune => "Tune it",
            Self::Compile => "Make it compile",
            Self::Write => "Write it",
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
            Self::Do => "Do the algorithm’s work in the picture, and then press Done. Your first answer counts.",
            Self::Tune => "Move the sliders under Input until the whole run keeps within these limits:",
            Self::Compile => {
                "Change the program under Input until it has no error. Each line marked “keep” has to stay, but may move."
            }
            Self::Write => {
                "Complete the Python under Code. It has to be right for every input, and not only for this one."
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
    pub moves: Moves,
}

impl Predictions {
    pub fn answer_at(&self, step: usize) -> Option<u32> {
        self.answers.iter().find(|(asked, _)| *asked == step).map(|(_, options)| *options)
    }
}

/// What a student has done by hand: the picks of each round, as `engine::questions::Round` means them.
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

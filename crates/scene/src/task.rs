//! What a question asks for, and what a student may change to answer it. The classroom sets and marks each task.

use serde::{Deserialize, Serialize};

/// A kind of question. Only `predict`, `break` and `repair` can be made from a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Predict,
    Break,
    Repair,
    Do,
    Tune,
    Compile,
    Write,
    Result,
    Garbage,
    Verdict,
    Choice,
}

/// The part of a scene that is the answer to a question. Marking ignores all other parts of a student's scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerPart {
    /// The options that the student chose within the run, or the moves that they made by hand.
    Predictions,
    Code,
    Input,
    /// The fields of the input that the lab lists as tunable.
    Settings,
    /// What the student has typed into the fields of a form, or chosen there.
    Form,
}

impl Task {
    pub const ALL: [Self; 11] = [
        Self::Do,
        Self::Garbage,
        Self::Result,
        Self::Verdict,
        Self::Choice,
        Self::Predict,
        Self::Break,
        Self::Repair,
        Self::Tune,
        Self::Compile,
        Self::Write,
    ];
    /// The tasks that an exercise can have.
    pub const FROM_A_SEED: [Self; 3] = [Self::Predict, Self::Break, Self::Repair];

    pub fn answer_part(self) -> AnswerPart {
        match self {
            Self::Predict | Self::Do | Self::Garbage => AnswerPart::Predictions,
            Self::Result | Self::Verdict | Self::Choice => AnswerPart::Form,
            Self::Repair | Self::Write => AnswerPart::Code,
            Self::Break | Self::Compile => AnswerPart::Input,
            Self::Tune => AnswerPart::Settings,
        }
    }

    /// Tells whether the task is answered in parts, each of which is judged at once. Its input and code cannot be edited.
    pub fn is_in_parts(self) -> bool {
        self.answer_part() == AnswerPart::Predictions
    }

    /// Tells whether the student works in the picture, round by round.
    pub fn is_by_hand(self) -> bool {
        matches!(self, Self::Do | Self::Garbage)
    }

    /// Tells whether the task is answered in a form. It is not judged until the sheet is handed in.
    pub fn has_a_form(self) -> bool {
        self.answer_part() == AnswerPart::Form
    }

    /// Tells whether a student may have the answer checked as often as they like.
    pub fn can_be_checked(self) -> bool {
        !self.is_in_parts() && !self.has_a_form()
    }

    /// Tells whether a student may change all of the input, if only to try things out.
    pub fn frees_the_input(self) -> bool {
        matches!(self, Self::Break | Self::Repair | Self::Write)
    }

    /// Gives the name that links and the API use for the task.
    pub fn name(self) -> &'static str {
        match self {
            Self::Predict => "predict",
            Self::Break => "break",
            Self::Repair => "repair",
            Self::Do => "do",
            Self::Tune => "tune",
            Self::Compile => "compile",
            Self::Write => "write",
            Self::Result => "result",
            Self::Garbage => "garbage",
            Self::Verdict => "verdict",
            Self::Choice => "choice",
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
            Self::Result => "Give the result",
            Self::Garbage => "What is garbage?",
            Self::Verdict => "Will it compile?",
            Self::Choice => "Multiple choice",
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
                "Change the program until it has no error and still does its job. Each line marked “keep” has to stay \
                 and to run, but may move."
            }
            Self::Garbage => {
                "Answer in the picture or with the buttons, and then press Done. Your first answer counts."
            }
            Self::Result | Self::Verdict | Self::Choice => "You can change your answer until you hand in.",
            Self::Write => {
                "Complete the Python under Code. It has to be right for every input, and not only for this one."
            }
        }
    }
}

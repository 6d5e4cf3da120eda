//! The result of marking. The API gives these types as JSON, so their fields keep their names.

use faultline_scene::Task;
use serde::{Deserialize, Serialize};

/// The marks of a class.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Marks {
    /// The title of the sheet, or “Exercise”.
    pub title: String,
    /// The questions of the sheet. Without a sheet there is one, which stands for each student's own exercise.
    pub questions: Vec<MarkedQuestion>,
    /// There is a row for each link in a text, and for each student among the files. Without a sheet, each line that holds no link gets a row too.
    pub rows: Vec<MarkRow>,
    /// The mistakes that the class made, with the commonest first.
    pub mistakes: Vec<CommonMistake>,
    /// The rows as a file for a spreadsheet.
    pub csv: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MarkedQuestion {
    pub title: String,
    /// The name of a `Task`. It is empty for exercises of several tasks.
    pub task: String,
    /// Exercises may differ in their points, and this is then the highest. Each row has its own `out_of`.
    pub points: f64,
}

/// The marks of one hand-in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Mark"))]
pub struct MarkRow {
    /// The line of the text that holds the link, counted from 1.
    pub line: usize,
    /// The path of the file that the hand-in came from. It is null for a link in a text.
    pub file: Option<String>,
    /// Whether the course system has marked that file as late. Only Canvas does so.
    pub late: bool,
    /// The address of the mail that it came in.
    pub sender: Option<String>,
    /// The name that the student gave. If they gave none, it is what their file is named after.
    pub name: Option<String>,
    /// The lab of an exercise. Like `task` and `seed`, it is null for a lecturer's sheet.
    #[cfg_attr(feature = "typescript", ts(type = "Lab | null"))]
    pub lab: Option<String>,
    pub task: Option<Task>,
    pub seed: Option<String>,
    /// The score is null if the link could not be marked, and `remark` then says why.
    pub score: Option<f64>,
    /// This is null only if there is no sheet and the link could not be marked.
    pub out_of: Option<f64>,
    /// There is a mark for each question, or none if the link could not be marked.
    pub marks: Vec<QuestionMark>,
    /// Whether the hand-in holds other questions than the lecturer's sheet. It is marked against the lecturer's.
    pub changed: bool,
    /// Whether the lecturer should read the remark before using the score.
    pub flagged: bool,
    /// Why the row is flagged. For an exercise, this also has the reason for the score.
    pub remark: String,
    /// The fragment that opens the hand-in.
    pub link: Option<String>,
    /// Whether the line holds no link at all, not even a damaged one. The page is not sent such rows.
    #[serde(skip)]
    pub is_only_text: bool,
}

impl MarkRow {
    pub fn flag(&mut self, reason: &str) {
        self.flagged = true;
        self.remark = format!("{} {reason}", self.remark).trim().into();
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct QuestionMark {
    pub score: f64,
    pub remark: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CommonMistake {
    /// The number of the question, counted from 1.
    pub question: usize,
    pub mistake: String,
    /// How many students made the mistake.
    pub students: usize,
}

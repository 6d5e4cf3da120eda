//! A class's marks for a sheet, and their form for a gradebook.

use crate::csv_file::{CsvFile, defused};
use faultline_base::number::number;
use serde::{Deserialize, Serialize};

/// The marks of a class for a homework sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HomeworkMarks {
    pub title: String,
    pub questions: Vec<MarkedQuestion>,
    /// One for each link in the text.
    pub rows: Vec<StudentMarks>,
    /// The commonest first.
    pub mistakes: Vec<CommonMistake>,
    /// The rows, for a gradebook.
    pub csv: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MarkedQuestion {
    pub title: String,
    /// `do`, `predict`, `break`, `repair`, `tune`, `compile` or `write`.
    pub task: String,
    pub points: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StudentMarks {
    pub line: usize,
    pub name: Option<String>,
    /// Null if the link could not be marked; `remark` then says why.
    pub score: Option<f64>,
    pub out_of: f64,
    /// One for each question, or none if the link could not be marked.
    pub marks: Vec<QuestionMark>,
    /// Whether the hand-in holds other questions than the lecturer's sheet. It is marked against the lecturer's.
    pub changed: bool,
    /// What a lecturer should know before using the score. Empty if there is nothing.
    pub remark: String,
    /// The fragment that opens the hand-in.
    pub link: Option<String>,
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
    /// Counted from 1.
    pub question: usize,
    pub mistake: String,
    /// How many students made it.
    pub students: usize,
}

/// To two decimals, so that a total is the sum of what is shown.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

pub fn to_csv(questions: &[MarkedQuestion], rows: &[StudentMarks]) -> String {
    let title = |(at, question): (usize, &MarkedQuestion)| {
        defused(&format!("{at}. {} (of {})", question.title, number(question.points)))
    };
    let mut file = CsvFile::new(csv::Terminator::Any(b'\n'));
    let titles = (1..).zip(questions).map(title);
    file.add_row(
        ["name".into()].into_iter().chain(titles).chain(["score", "out_of", "remark", "line"].map(String::from)),
    );
    for row in rows {
        let scores = (0..questions.len())
            .map(|index| row.marks.get(index).map(|mark| mark.score))
            .chain([row.score, Some(row.out_of)]);
        let name = defused(row.name.as_deref().unwrap_or_default());
        let numbers = scores.map(|score| score.map(number).unwrap_or_default());
        file.add_row([name].into_iter().chain(numbers).chain([defused(&row.remark), row.line.to_string()]));
    }
    format!("\u{feff}{}", file.into_text())
}

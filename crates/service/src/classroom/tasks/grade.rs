//! The verdict on one answer.

use faultline_base::{Error, Sentence};
use faultline_core::host::unless_the_host_failed;
use faultline_scene::stage::feedback::known_mistake;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub score: usize,
    pub out_of: usize,
    pub remark: String,
    /// What went wrong, in a few words that are the same for every student who made that mistake.
    pub mistakes: Vec<String>,
}

impl Grade {
    pub fn right(remark: impl Into<String>) -> Self {
        Self { score: 1, out_of: 1, remark: remark.into(), mistakes: Vec::new() }
    }

    pub fn wrong(mistake: impl Into<String>, remark: impl Into<String>) -> Self {
        Self { score: 0, out_of: 1, remark: remark.into(), mistakes: vec![mistake.into()] }
    }

    pub fn is_right(&self) -> bool {
        self.score == self.out_of
    }

    /// An answer that does not even run is a wrong answer, not a damaged link.
    pub fn invalid(error: Error) -> Self {
        Self::wrong(
            "an answer that is not valid",
            format!("The answer is not valid: {}.", error.to_string().trim_end_matches('.')),
        )
    }

    /// Makes a wrong answer of an error in grading it. A failure of the host is not the student's, and stays an error.
    pub fn or_invalid(graded: Result<Self, Error>) -> Result<Self, Error> {
        Ok(unless_the_host_failed(graded)?.unwrap_or_else(Self::invalid))
    }

    /// Gives a point for each right part. The remark explains one wrong part, if possible one with a known mistake.
    pub fn of_parts(parts: &[PartVerdict]) -> Self {
        let mut right = 0;
        let mut wrong = Vec::new();
        for part in parts {
            match part {
                PartVerdict::NotAnswered => {}
                PartVerdict::Right => right += 1,
                PartVerdict::Wrong(part) => wrong.push(part),
            }
        }
        let explained = wrong.iter().find(|part| part.mistake.is_some()).or(wrong.first());
        let why = explained
            .map(|part| part.correction.plain().to_string() + &part.mistake.map(known_mistake).unwrap_or_default());
        let unanswered = parts.len() - right - wrong.len();
        let tally = format!("{right} right, {} wrong, {unanswered} not answered.", wrong.len());
        let remark = match (parts, why) {
            ([_], Some(why)) => why,
            ([PartVerdict::Right], None) => "Right.".into(),
            ([_], None) => "Not answered.".into(),
            (_, Some(why)) => format!("{tally} {why}"),
            (_, None) => tally,
        };
        let mistakes = wrong.iter().map(|part| part.mistake.unwrap_or("a slip that follows no known rule").into());
        Self { score: right, out_of: parts.len(), remark, mistakes: mistakes.collect() }
    }

    /// Names the known mistake that explains a wrong answer, if there is one.
    pub fn explained_by(self, mistake: Option<&str>) -> Self {
        let Some(words) = mistake else { return self };
        Self::wrong(words, self.remark + &known_mistake(words))
    }
}

/// The verdict on one part of a question that is answered in parts.
pub enum PartVerdict {
    NotAnswered,
    Right,
    Wrong(WrongPart),
}

pub struct WrongPart {
    /// A sentence that says what was wrong, and what would have been right.
    pub correction: Sentence,
    /// The known mistake that gives the same answer.
    pub mistake: Option<&'static str>,
}

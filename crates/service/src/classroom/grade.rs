//! The verdict on one answer.

use faultline_base::Error;
use faultline_base::words::plain;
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

    /// For a task in parts, with the verdict on each: None if it is not answered, and else what is wrong with it.
    pub fn of_parts(parts: Vec<Option<Result<(), Slip>>>) -> Self {
        let (answered, slips) =
            (parts.iter().flatten().count(), || parts.iter().flatten().filter_map(|part| part.as_ref().err()));
        let (wrong, unanswered) = (slips().count(), parts.len() - answered);
        let told = slips().find(|slip| slip.mistake.is_some()).or(slips().next());
        let why = told.map(|slip| plain(&slip.correction) + &slip.mistake.map(known_mistake).unwrap_or_default());
        let tally = format!("{} right, {wrong} wrong, {unanswered} not answered.", answered - wrong);
        let remark = match (parts.len(), why) {
            (1, why) => why.unwrap_or_else(|| if answered == 1 { "Right." } else { "Not answered." }.into()),
            (_, why) => why.map_or(tally.clone(), |why| format!("{tally} {why}")),
        };
        let mistakes = slips().map(|slip| slip.mistake.unwrap_or("a slip that follows no known rule").into()).collect();
        Self { score: answered - wrong, out_of: parts.len(), remark, mistakes }
    }

    /// Names the known wrong rule behind a wrong answer, if there is one.
    pub fn following(self, mistake: Option<&str>) -> Self {
        let Some(words) = mistake else { return self };
        Self::wrong(words, self.remark + &known_mistake(words))
    }
}

/// What is wrong with one part of an answer.
pub struct Slip {
    pub correction: String,
    /// The known wrong rule that gives the same answer.
    pub mistake: Option<&'static str>,
}

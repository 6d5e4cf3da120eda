//! Checks judge the state at a step. They never look at the code that led to it.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// One thing that should be true of a lab's state, and whether it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Check {
    /// What should be true, in words.
    pub name: Cow<'static, str>,
    /// Whether that is true now.
    pub status: Status,
    /// What breaks it, or what is still open.
    pub detail: String,
}

/// How a check stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It is true.
    Holds,
    /// It is not true yet, which is as it should be in the middle of a run.
    Open,
    /// It is false, and should not be.
    Broken,
}

impl Check {
    /// Makes a check that is broken if there is a `breach`, open if something is `pending`, and otherwise holds.
    pub fn judge(name: &'static str, breach: Option<String>, pending: Option<String>) -> Self {
        let (status, detail) = match (breach, pending) {
            (Some(detail), _) => (Status::Broken, detail),
            (None, Some(detail)) => (Status::Open, detail),
            (None, None) => (Status::Holds, String::new()),
        };
        Self { name: name.into(), status, detail }
    }

    /// Makes an open check, for a state that is too large to be judged at every step.
    pub fn put_off(name: &'static str) -> Self {
        Self::judge(name, None, Some("checked at the last step".into()))
    }

    /// Tells whether the check's status is [`Status::Broken`].
    pub fn is_broken(&self) -> bool {
        self.status == Status::Broken
    }
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Open => "open",
            Self::Broken => "broken",
        }
    }
}

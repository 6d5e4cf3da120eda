//! Checks are judged from the state, apart from the rules that produced it.

use super::value::{Value, map};

/// What an open check says of an input that is too large to judge at every step.
pub const JUDGED_AT_THE_END: &str = "judged at the last step";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Holds,
    /// Not true yet, which is as it should be in the middle of a run.
    Open,
    Broken,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub name: &'static str,
    pub status: Status,
    /// Which items break it, or what is still open.
    pub detail: String,
}

impl Check {
    /// Broken if there is a `breach`; otherwise open if something is `pending`.
    pub fn judge(name: &'static str, breach: Option<String>, pending: Option<String>) -> Self {
        match (breach, pending) {
            (Some(detail), _) => Self { name, status: Status::Broken, detail },
            (None, Some(detail)) => Self { name, status: Status::Open, detail },
            (None, None) => Self { name, status: Status::Holds, detail: String::new() },
        }
    }

    pub fn to_value(&self) -> Value {
        map! { "name": self.name, "holds": self.status == Status::Holds, "status": self.status.word(), "detail": &*self.detail }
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

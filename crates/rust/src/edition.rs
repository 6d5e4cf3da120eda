//! The editions of Rust that the checker knows.

use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// The default is the edition that `cargo new` gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Edition {
    Rust2021,
    #[default]
    Rust2024,
}

impl Edition {
    pub const ALL: [Self; 2] = [Self::Rust2024, Self::Rust2021];

    pub const fn year(self) -> u32 {
        match self {
            Self::Rust2021 => 2021,
            Self::Rust2024 => 2024,
        }
    }
}

impl Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "edition {}", self.year())
    }
}

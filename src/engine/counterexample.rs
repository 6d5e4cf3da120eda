use crate::base::Draft;
use serde::{Deserialize, Serialize};

/// What the search found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counterexample {
    /// The smallest input found on which the result differs from that of the compared rules.
    #[cfg_attr(test, ts(type = "Input | null"))]
    pub differs: Option<Draft>,
    /// The smallest input found on which a check breaks or the run halts.
    #[cfg_attr(test, ts(type = "Input | null"))]
    pub breaks: Option<Draft>,
    /// How far the search looked, in words.
    pub searched: String,
}

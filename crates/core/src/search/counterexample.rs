use faultline_base::Draft;
use faultline_base::words::series;
use serde::{Deserialize, Serialize};

/// What the search found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counterexample {
    /// The smallest input found on which the result differs from that of the compared code.
    pub differs: Option<Draft>,
    /// The smallest input found on which a check breaks or the run halts.
    pub breaks: Option<Draft>,
    /// How far the search looked, in words.
    pub searched: String,
    /// How much of the code was tested. It is None unless the code is Python.
    pub coverage: Option<Coverage>,
}

pub(super) const NO_PROOF: &str = "That is a search, not a proof.";

impl Counterexample {
    /// Adds what a second search has found, on another kind of input.
    pub fn followed_by(self, next: Self) -> Self {
        Self {
            differs: self.differs.or(next.differs),
            breaks: self.breaks.or(next.breaks),
            searched: self.searched.replace(NO_PROOF, "") + &next.searched,
            coverage: self.coverage,
        }
    }
}

/// How much of the user's Python a search speaks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    pub tested: Vec<String>,
    /// The lab's functions that the search did not get to, and the other public ones that change what they are given.
    pub untested: Vec<String>,
    /// Sentences on the parts of the code that were left out.
    pub notes: Vec<String>,
    /// The convention that the code was tested under, with its defaults stated too.
    pub convention: Draft,
    /// If the code breaks here but not under another convention, this is that convention, in words and as a draft.
    pub right_under: Option<(String, Draft)>,
}

impl Coverage {
    /// Gives the sentences that a verdict has to add. There are none if all of the code was tested as it is meant.
    pub fn reservations(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some((convention, _)) = &self.right_under {
            sentences.push(format!("No input was found that breaks this code as {convention}."));
        }
        if !self.untested.is_empty() {
            let [tested, untested] = [&self.tested, &self.untested]
                .map(|names| series(&names.iter().map(String::as_str).collect::<Vec<_>>(), "and"));
            sentences.push(format!("Tested: {tested}. Not tested: {untested}."));
        }
        sentences.extend(self.notes.iter().cloned());
        sentences
    }
}

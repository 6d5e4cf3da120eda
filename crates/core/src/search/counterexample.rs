use crate::picture::Drawing;
use faultline_base::Draft;
use faultline_base::number::grouped;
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

pub const NO_PROOF: &str = "That is a search, not a proof.";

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// The user's own names of the functions and methods that were tested.
    pub tested: Vec<String>,
    /// The other public ones that change what they are given.
    pub untested: Vec<String>,
    /// Sentences on the parts of the code that were left out.
    pub notes: Vec<String>,
    /// The convention that the code was tested under, with its defaults stated too.
    pub convention: Draft,
    /// If the code breaks here but not under another convention, this is that convention, in words and as a draft.
    pub right_under: Option<(String, Draft)>,
    /// Says in one line what the code was taken for, if that had to be found out.
    pub found: Option<String>,
    /// The failing input as lines of Python that can be pasted under the code.
    pub failing_lines: Option<String>,
    /// If the input fails only when a job goes to another of the code's functions, this is the choice that says so.
    pub failing_choice: Option<String>,
    /// Whether any result that breaks no check counts as the correct one.
    pub takes_any_valid_result: bool,
    /// What the functions cost. This is only measured if nothing breaks.
    pub costs: Vec<Cost>,
    pub cost_chart: Option<Drawing>,
}

/// How the work of one function grows with the size of the heap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FunctionCost"))]
pub struct Cost {
    /// The user's own name of the function.
    pub name: String,
    #[cfg_attr(feature = "typescript", ts(type = r#""insert" | "extract" | "delete""#))]
    pub operation: String,
    /// Whether its work grows at least as fast as the number of keys. In a binary heap it grows like its logarithm.
    pub linear: bool,
    /// Each number of keys that was measured, with the most comparisons of keys that a call made.
    pub comparisons: Vec<(u32, u32)>,
}

impl Coverage {
    /// Adds what a search of the same code under another convention has covered.
    pub fn joined_with(mut self, other: Self) -> Self {
        self.untested.retain(|name| other.untested.contains(name));
        let new: Vec<String> = other.tested.into_iter().filter(|name| !self.tested.contains(name)).collect();
        self.tested.extend(new);
        self.costs.extend(other.costs);
        self
    }

    /// Gives a sentence for each function that is linear.
    pub fn slow_functions(&self) -> Vec<String> {
        let describe = |cost: &Cost| {
            let (size, comparisons) = cost.comparisons.last().copied().unwrap_or_default();
            let evidence = match comparisons > size / 4 {
                true => format!("with {size} keys it makes {} comparisons", grouped(comparisons.into())),
                false => "its loops, or the keys that it moves, grow with the size of the heap".into(),
            };
            format!("“{}” takes linear time or more: {evidence}. A heap needs only about log n steps.", cost.name)
        };
        self.costs.iter().filter(|cost| cost.linear).map(describe).collect()
    }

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

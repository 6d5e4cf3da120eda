//! Names the cause of each error, as a teacher would, and says what usually helps.
//!
//! An error's message says what happens on which line. The cause adds why the code does that, which is often hidden in a
//! signature, a type or a loop. Each file here takes one family of errors.

mod conflicts;
mod dangling;
mod explainer;
mod moves;
mod mutability;
mod signatures;

use crate::analysis::Analysis;
use crate::errors::{Evidence, FoundError};
use crate::loans::access::AccessKind;
use crate::value_flow::ValueFlow;
use explainer::Explainer;
use faultline_base::Sentence;
use serde::{Deserialize, Serialize};

pub(crate) use signatures::{missing_lifetime, wrong_closure_kind};

/// Either part is empty if there is nothing to add to the error's message.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Explanation {
    pub cause: Sentence,
    /// What usually helps. Unlike a fix, this has not been tried on the program.
    pub advice: Sentence,
}

impl Explanation {
    fn new(causes: &[&Sentence], advice: Sentence) -> Self {
        Self { cause: Sentence::paragraph(causes), advice }
    }
}

/// Explains each of a function's errors.
pub(crate) fn explain(analysis: &Analysis, errors: &[FoundError]) -> Vec<Explanation> {
    if errors.is_empty() {
        return Vec::new();
    }
    let explainer = &Explainer { analysis, flow: ValueFlow::new(&analysis.body) };
    let explain = |FoundError { diagnostic, evidence }: &FoundError| match evidence {
        &Evidence::Conflict { point, action: AccessKind::End, loan, .. } => {
            dangling::explain(explainer, diagnostic, point, &analysis.loans[loan])
        }
        &Evidence::Conflict { point, ref place, action, loan } => {
            conflicts::explain(explainer, point, place, action, &analysis.loans[loan])
        }
        Evidence::UseAfterMove { point, used, moved_at, moved } => {
            moves::used_after_move(explainer, *point, used, *moved_at, moved)
        }
        Evidence::Immovable { point, place, cause } => moves::immovable(explainer, *point, place, *cause),
        Evidence::Unassigned { point, local } => mutability::unassigned(explainer, *point, *local),
        Evidence::AssignedTwice { point, local, first } => {
            mutability::assigned_twice(explainer, *point, *local, *first)
        }
        Evidence::ReadOnly { point, place, cause } => mutability::read_only(explainer, *point, place, *cause),
        Evidence::TooShort { longer, shorter, cause } => signatures::too_short(explainer, *longer, *shorter, cause),
        Evidence::Unbounded(ty, lifetime) => signatures::unbounded(explainer, ty, *lifetime),
        Evidence::Uncaptured(lifetime) => signatures::uncaptured(explainer, *lifetime),
    };
    errors.iter().map(explain).collect()
}

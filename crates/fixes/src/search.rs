//! Tries repairs on the checker until the program has no error left.

use crate::edit::{Cost, Repair};
use crate::outline::Outline;
use crate::repairs::proposals;
use crate::site::Site;
use faultline_base::Result;
use faultline_rust::check;
use faultline_rust::edition::Edition;
use faultline_rust::errors::Diagnostic;
use std::collections::HashSet;

/// All texts that are checked have about so many bytes together, within these bounds on their number.
const BYTES_TO_CHECK: usize = 1_500_000;
const FEWEST_CHECKS: usize = 20;
const MOST_CHECKS: usize = 600;
/// More are found than are offered, since a run may put some of them last.
const MOST_SOLUTIONS: usize = 5;
const MOST_REPAIRS: usize = 12;
/// So many repairs of one solution may only trade an error for another.
const MOST_TRADES: usize = 3;

/// A program without errors, and the repairs that have led to it.
pub struct Solution {
    pub program: String,
    pub repairs: Vec<Repair>,
}

impl Solution {
    pub fn price(&self) -> (Option<Cost>, usize) {
        (self.repairs.iter().map(|repair| repair.cost).max(), self.repairs.len())
    }

    /// Tells whether this comes to the first repair of a shorter solution only after others, which were then needless.
    fn goes_by_way_of(&self, other: &Self) -> bool {
        other.repairs.len() < self.repairs.len()
            && self.repairs[1..].iter().any(|repair| repair.title == other.repairs[0].title)
    }
}

/// A text on the way to a solution.
struct Attempt {
    program: String,
    errors: Vec<Diagnostic>,
    repairs: Vec<Repair>,
    trades: usize,
}

pub struct Search<'p> {
    program: &'p str,
    edition: Edition,
    checks_left: usize,
    tried: HashSet<String>,
}

impl<'p> Search<'p> {
    pub fn new(program: &'p str, edition: Edition) -> Self {
        let checks_left = (BYTES_TO_CHECK / program.len().max(1)).clamp(FEWEST_CHECKS, MOST_CHECKS);
        Self { program, edition, checks_left, tried: HashSet::from([program.into()]) }
    }

    /// Finds solutions that each begin with another repair.
    pub fn solutions(mut self) -> Result<Vec<Solution>> {
        let start = Attempt {
            program: self.program.into(),
            errors: self.errors(self.program)?,
            repairs: Vec::new(),
            trades: 0,
        };
        let mut solutions: Vec<Solution> = Vec::new();
        let is_new = |solutions: &[Solution], repair: &Repair| {
            solutions.len() < MOST_SOLUTIONS && !solutions.iter().any(|known| known.repairs[0].is_like(repair))
        };
        // A repair that only trades one error for another is followed up last, since there may be a direct way.
        let mut trades = Vec::new();
        for repair in repairs_for(&start) {
            match is_new(&solutions, &repair).then(|| self.after(&start, repair)).flatten() {
                Some(next) if next.trades > 0 => trades.push(next),
                next => solutions.extend(next.and_then(|next| self.completed(next))),
            }
        }
        for next in trades {
            if is_new(&solutions, &next.repairs[0]) {
                solutions.extend(self.completed(next));
            }
        }
        let fewest = solutions.iter().map(|solution| solution.repairs.len()).min().unwrap_or(0);
        let are_roundabout: Vec<bool> =
            solutions.iter().map(|one| solutions.iter().any(|other| one.goes_by_way_of(other))).collect();
        let direct = solutions
            .into_iter()
            .zip(are_roundabout)
            .filter(|(solution, is_roundabout)| !is_roundabout && solution.repairs.len() <= fewest + 1);
        Ok(direct.map(|(solution, _)| solution).collect())
    }

    fn errors(&self, program: &str) -> Result<Vec<Diagnostic>> {
        check::errors(program, self.edition)
    }

    /// Removes the remaining errors, each by the cheapest repair that leads to a solution.
    fn completed(&mut self, attempt: Attempt) -> Option<Solution> {
        if attempt.errors.is_empty() {
            return Some(Solution { program: attempt.program, repairs: attempt.repairs });
        } else if attempt.repairs.len() == MOST_REPAIRS || self.checks_left == 0 {
            return None;
        }
        for repair in repairs_for(&attempt) {
            let Some(next) = self.after(&attempt, repair) else { continue };
            let is_only_a_trade = next.trades > attempt.trades;
            let solution = self.completed(next);
            // If this error is gone and a later one cannot be repaired, another way past this one will hardly help.
            if solution.is_some() || !is_only_a_trade {
                return solution;
            }
        }
        None
    }

    /// Applies a repair. Returns None unless that is progress.
    fn after(&mut self, attempt: &Attempt, repair: Repair) -> Option<Attempt> {
        let program = repair
            .applied_to(&attempt.program)
            .filter(|program| self.checks_left > 0 && self.tried.insert(program.clone()))?;
        self.checks_left -= 1;
        let errors = self.errors(&program).ok()?;
        let is_a_trade = errors.len() >= attempt.errors.len();
        let has_a_new_code = errors.iter().any(|error| attempt.errors.iter().all(|old| old.code != error.code));
        let is_gone =
            count_of_its_like(&attempt.errors[0], &errors) < count_of_its_like(&attempt.errors[0], &attempt.errors);
        if ((is_a_trade || has_a_new_code) && !repair.may_lead_on)
            || (is_a_trade && (!is_gone || attempt.trades == MOST_TRADES))
        {
            return None;
        }
        let repairs = attempt.repairs.iter().cloned().chain([repair]).collect();
        Some(Attempt { program, errors, repairs, trades: attempt.trades + usize::from(is_a_trade) })
    }
}

/// Counts the errors that say the same as this one, on whatever line.
fn count_of_its_like(error: &Diagnostic, errors: &[Diagnostic]) -> usize {
    errors.iter().filter(|other| (&other.code, &other.conflict.text) == (&error.code, &error.conflict.text)).count()
}

/// Lists the repairs for the first error, cheapest first.
fn repairs_for(attempt: &Attempt) -> Vec<Repair> {
    let Some((error, outline)) =
        attempt.errors.first().and_then(|error| Some((error, Outline::read(&attempt.program)?)))
    else {
        return Vec::new();
    };
    let mut repairs = proposals(&Site::new(&outline, error));
    repairs.sort_by_key(|repair| repair.cost);
    repairs
}

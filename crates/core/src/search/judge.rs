use super::space::{Scope, SearchSpace, Visitor};
use faultline_base::Draft;
use std::cell::Cell;

/// Runs some code and its baseline on samples, and says what goes wrong.
#[expect(async_fn_in_trait, reason = "a search stays on one thread")]
pub trait Judge {
    type Space: SearchSpace;

    const EFFORT: Effort;

    /// Lists the kinds of input on which this code is worth trying.
    fn scopes(&self) -> Vec<&'static Scope<SampleOf<Self>>>;

    /// Lists the numbers that the code mentions. Inputs near those often show a fault.
    fn constants(&self) -> Vec<f64>;

    /// Tells whether the code may fail only on very large inputs, whatever numbers it mentions.
    fn may_fail_late(&self) -> bool;

    /// Tells whether the code that is judged is the correct code, so that only its baseline can be wrong.
    fn is_correct(&self) -> bool;

    fn input(&self, sample: &SampleOf<Self>) -> Draft;

    fn budget(&self) -> &SearchBudget;

    /// Tries the samples in order, for as long as the budget lasts and `take` returns true. Gives how many it tried.
    async fn try_each(&self, samples: SampleSource<'_, SampleOf<Self>>, take: Take<'_, SampleOf<Self>>) -> usize;
}

pub type SampleOf<J> = <<J as Judge>::Space as SearchSpace>::Sample;
/// Shows samples to a visitor. A judge may ask for many of them before it has tried the first.
pub type SampleSource<'a, Sample> = &'a mut dyn FnMut(Visitor<Sample>);
pub type Take<'a, Sample> = &'a mut dyn FnMut(&Sample, Faults) -> bool;

/// A way in which code can go wrong on an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    /// The result is not that of the baseline.
    Differs,
    /// A check breaks, or the run halts.
    Breaks,
}

/// What went wrong on one input.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    pub differs: bool,
    pub breaks: bool,
}

impl Faults {
    pub fn has(self, fault: Fault) -> bool {
        match fault {
            Fault::Differs => self.differs,
            Fault::Breaks => self.breaks,
        }
    }

    /// The more serious fault comes last.
    pub fn iter(self) -> impl Iterator<Item = Fault> {
        [Fault::Differs, Fault::Breaks].into_iter().filter(move |fault| self.has(*fault))
    }
}

/// How hard the search tries. Budgets are in the judge's own unit, such as steps or lines.
pub struct Effort {
    /// If this is false, the search stops at the first input that breaks a check, and only shrinks that one.
    pub is_thorough: bool,
    /// If this is given, only so many small inputs are tried in order, and then an even spread of so many more.
    pub small_inputs: Option<(usize, usize)>,
    pub random_inputs: usize,
    /// The largest size at which a family of large inputs is tried.
    pub largest_size: usize,
    /// Of the smaller samples that are like a failing one, only the first so many are tried.
    pub shrinking_candidates: usize,
    /// The budget for the small inputs, and again for the large ones.
    pub stage_budget: usize,
    /// The budget for all random inputs together, with their shrinking.
    pub random_budget: usize,
    /// The budget for shrinking each of the search's final answers.
    pub shrinking_budget: usize,
    /// The budget for shrinking an input of the user's own, who waits for it and can cancel.
    pub requested_shrinking_budget: usize,
}

/// The work that the present stage may still do. It is needed because even a small input can run for millions of steps.
#[derive(Default)]
pub struct SearchBudget {
    left: Cell<usize>,
    is_closed: Cell<bool>,
}

impl SearchBudget {
    /// Starts a stage with this much work.
    pub fn allow(&self, work: usize) {
        self.left.set(work);
    }

    pub fn spend(&self, work: usize) {
        self.left.update(|left| left.saturating_sub(work));
    }

    /// Ends this stage and all later ones, because the code cannot be run any more.
    pub fn close(&self) {
        self.is_closed.set(true);
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.get()
    }

    /// Tells whether the stage has done all the work that it was allowed.
    pub fn is_used_up(&self) -> bool {
        self.left.get() == 0
    }

    pub fn is_spent(&self) -> bool {
        self.is_used_up() || self.is_closed()
    }
}

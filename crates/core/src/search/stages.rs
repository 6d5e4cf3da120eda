//! The stages of the search: small inputs in order, then seeded random ones, then large ones that are sized by the
//! numbers in the code, and last the shrinking of what was found.

use super::counterexample::{Counterexample, NO_PROOF};
use super::judge::{Fault, Faults, Judge, SampleOf};
use super::space::{Family, Scope, SearchSpace, Size, Visitor};
use faultline_base::number::grouped;
use faultline_base::{Draft, Rng};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// Shrinking ends in a local minimum, so a thorough search shrinks this many of the random failures of each kind.
const SHRUNK_FAILURES: usize = 12;
/// Bounds the shrinking of one input: the sum of the items of all its candidates.
const SHRINKING_WORK: u64 = 4_000_000;
/// Even the smallest candidate is charged as this many items against `SHRINKING_WORK`.
const WORK_FOR_A_CANDIDATE: u64 = 20;

pub async fn counterexample<J: Judge>(judge: &J) -> Counterexample {
    let mut found = Counterexample::default();
    for scope in judge.scopes() {
        let search = Search { judge, scope, differing: RefCell::new(None), breaking: RefCell::new(None) };
        found.searched += &search.try_all().await;
        search.shrink_the_best(found.differs.is_none()).await;
        if found.differs.is_none() {
            found.differs = search.differing.take().map(|sample| judge.input(&sample));
        }
        found.breaks = search.breaking.take().map(|sample| judge.input(&sample));
        if found.breaks.is_some() {
            break;
        }
    }
    found.searched += NO_PROOF;
    found
}

/// Shrinks an input of the user's own, on which the code has these faults. The most serious one is kept, and is
/// returned with the smallest input.
pub async fn shrink_on_request<J: Judge>(judge: &J, sample: SampleOf<J>, faults: Faults) -> Option<(Draft, Fault)> {
    let fault = faults.iter().last()?;
    judge.budget().allow(J::EFFORT.requested_shrinking_budget);
    Some((judge.input(&shrink(judge, sample, fault).await), fault))
}

/// Takes the first smaller sample that has the same fault, again and again, until there is none.
async fn shrink<J: Judge>(judge: &J, mut sample: SampleOf<J>, fault: Fault) -> SampleOf<J> {
    let mut work = 0;
    loop {
        let size = J::Space::size(&sample);
        let mut candidates = |visit: Visitor<SampleOf<J>>| {
            let mut offered = 0;
            J::Space::smaller(&sample, &mut |candidate| {
                work += size.items as u64 + WORK_FOR_A_CANDIDATE;
                let is_smaller = J::Space::size(&candidate) < size;
                offered += usize::from(is_smaller);
                (!is_smaller || visit(&candidate)) && work < SHRINKING_WORK && offered < J::EFFORT.shrinking_candidates
            });
        };
        let mut better = None;
        let mut keep_the_first = |candidate: &SampleOf<J>, faults: Faults| {
            better = faults.has(fault).then(|| candidate.clone());
            better.is_none()
        };
        judge.try_each(&mut candidates, &mut keep_the_first).await;
        match better {
            Some(better) => sample = better,
            None => return sample,
        }
    }
}

/// The search of one scope.
struct Search<'a, J: Judge> {
    judge: &'a J,
    scope: &'static Scope<SampleOf<J>>,
    /// The smallest sample so far with each kind of fault.
    differing: RefCell<Option<SampleOf<J>>>,
    breaking: RefCell<Option<SampleOf<J>>>,
}

impl<J: Judge> Search<'_, J> {
    /// Gives a sentence on what was tried, with a space after it.
    async fn try_all(&self) -> String {
        let Scope { small_in_words, random_in_words, .. } = self.scope;
        let (small, of_all) = self.try_small_samples().await;
        let small = grouped(small as u64);
        let random = if self.is_over() { 0 } else { self.try_random_samples().await };
        let needs_large = !self.is_over() && (self.judge.budget().is_spent() || self.breaking.borrow().is_none());
        let large = if needs_large { self.try_large_samples().await } else { 0 };

        let mut sentence = match of_all {
            Some(all) => format!("Tried {small} of {} small inputs ({small_in_words}), smallest first", grouped(all)),
            None => format!("Tried {small} small inputs ({small_in_words})"),
        };
        if random > 0 {
            let link = if of_all.is_some() { ", then" } else { " and" };
            sentence += &format!("{link} {} random ones ({random_in_words})", grouped(random as u64));
        }
        if large > 0 {
            let which =
                if J::EFFORT.is_thorough { "that were sized by the numbers in the conditions" } else { "large ones" };
            sentence += &format!(", then {} {which}", grouped(large as u64));
        }
        sentence + ". "
    }

    fn is_over(&self) -> bool {
        !J::EFFORT.is_thorough && self.breaking.borrow().is_some()
    }

    fn best(&self, fault: Fault) -> &RefCell<Option<SampleOf<J>>> {
        match fault {
            Fault::Differs => &self.differing,
            Fault::Breaks => &self.breaking,
        }
    }

    fn keep_if_smaller(&self, fault: Fault, sample: &SampleOf<J>) {
        let mut best = self.best(fault).borrow_mut();
        if best.as_ref().is_none_or(|best| J::Space::size(sample) < J::Space::size(best)) {
            *best = Some(sample.clone());
        }
    }

    /// Notes what went wrong on a sample, and tells whether the search goes on.
    fn note(&self, sample: &SampleOf<J>, faults: Faults) -> bool {
        for fault in faults.iter() {
            self.keep_if_smaller(fault, sample);
        }
        !self.is_over()
    }

    /// Tells whether some kind of fault has no sample yet, or has one whose size passes this test.
    fn could_improve(&self, is_beaten: impl Fn(Size) -> bool) -> bool {
        let could =
            |best: &&RefCell<Option<_>>| best.borrow().as_ref().is_none_or(|best| is_beaten(J::Space::size(best)));
        [&self.differing, &self.breaking].iter().any(could)
    }

    /// Gives how many were tried and, if some had to be left out, how many there are.
    async fn try_small_samples(&self) -> (usize, Option<u64>) {
        let mut all = None;
        let (mut in_order, mut stride) = (usize::MAX, 1);
        if let Some((first, spread)) = J::EFFORT.small_inputs {
            let mut count = 0_usize;
            (self.scope.small)(&mut |_| {
                count += 1;
                true
            });
            all = Some(count as u64);
            (in_order, stride) = (first, count.saturating_sub(first).div_ceil(spread).max(1));
        }
        let mut samples = |visit: Visitor<SampleOf<J>>| {
            let mut seen = 0_usize;
            (self.scope.small)(&mut |sample| {
                let is_due = seen < in_order || seen.is_multiple_of(stride);
                seen += 1;
                let size = J::Space::size(sample);
                if is_due && self.could_improve(|best| size < best) && !visit(sample) {
                    return false;
                }
                self.could_improve(|best| size.items <= best.items)
            });
        };
        self.judge.budget().allow(J::EFFORT.stage_budget);
        (self.judge.try_each(&mut samples, &mut |sample, faults| self.note(sample, faults)).await, all)
    }

    /// Gives how many were tried.
    async fn try_random_samples(&self) -> usize {
        let neighbours = |constant| [constant - 1.0, constant, constant + 1.0];
        let constants: Vec<f64> = self.judge.constants().into_iter().flat_map(neighbours).collect();
        let mut rng = Rng::new(1);
        let (mut tried, mut shrunk_differing, mut shrunk_breaking) = (0, 0, 0);
        self.judge.budget().allow(J::EFFORT.random_budget);
        while shrunk_differing < SHRUNK_FAILURES || shrunk_breaking < SHRUNK_FAILURES {
            let left = J::EFFORT.random_inputs - tried;
            let mut samples = |visit: Visitor<SampleOf<J>>| {
                for _ in 0..left {
                    if !visit(&(self.scope.random)(&mut rng, &constants)) {
                        break;
                    }
                }
            };
            // A thorough search pauses at each failure to shrink it.
            let mut failure = None;
            let mut take = |sample: &SampleOf<J>, faults: Faults| {
                if !J::EFFORT.is_thorough {
                    return self.note(sample, faults);
                }
                failure = faults.iter().next().map(|_| (sample.clone(), faults));
                failure.is_none()
            };
            tried += self.judge.try_each(&mut samples, &mut take).await;
            let Some((sample, faults)) = failure else { break };
            for fault in faults.iter() {
                let shrunk = if fault == Fault::Differs { &mut shrunk_differing } else { &mut shrunk_breaking };
                if *shrunk < SHRUNK_FAILURES {
                    *shrunk += 1;
                    self.keep_if_smaller(fault, &shrink(self.judge, sample.clone(), fault).await);
                }
            }
        }
        tried
    }

    /// Tries the sizes of all families in ascending order. A family ends at its first failure. Gives how many were tried.
    async fn try_large_samples(&self) -> usize {
        let constants = self.judge.constants();
        let mut waiting = Vec::new();
        for (index, family) in self.scope.families.iter().enumerate() {
            let sizes = sizes_to_try(family, &constants, self.judge.may_fail_late());
            waiting.extend(sizes.range(..=J::EFFORT.largest_size).map(|&size| (size, index)));
        }
        waiting.sort_unstable();

        let mut tried = 0;
        let mut largest_passing = vec![None; self.scope.families.len()];
        let mut has_failed = vec![false; self.scope.families.len()];
        self.judge.budget().allow(J::EFFORT.stage_budget);
        for (size, index) in waiting {
            if has_failed[index] || self.is_over() || self.judge.budget().is_spent() {
                continue;
            }
            let family = &self.scope.families[index];
            tried += 1;
            if self.fails(family, size).await {
                has_failed[index] = true;
                tried += self.bisect(family, largest_passing[index].unwrap_or(size), size).await;
            } else {
                largest_passing[index] = Some(size);
            }
        }
        tried
    }

    /// Halves the gap between a size that passes and one that fails. Gives how many sizes were tried.
    async fn bisect(&self, family: &Family<SampleOf<J>>, mut passing: usize, mut failing: usize) -> usize {
        let mut tried = 0;
        while failing - passing > 1 && !self.judge.budget().is_spent() {
            let middle = passing.midpoint(failing);
            tried += 1;
            if self.fails(family, middle).await {
                failing = middle;
            } else {
                passing = middle;
            }
        }
        tried
    }

    async fn fails(&self, family: &Family<SampleOf<J>>, size: usize) -> bool {
        let sample = (family.make)(size);
        let faults = self.faults_on(&sample).await;
        self.note(&sample, faults);
        faults.has(if self.judge.is_correct() { Fault::Differs } else { Fault::Breaks })
    }

    async fn faults_on(&self, sample: &SampleOf<J>) -> Faults {
        let mut found = Faults::default();
        let mut take = |_: &SampleOf<J>, faults| {
            found = faults;
            false
        };
        self.judge.try_each(&mut |visit| _ = visit(sample), &mut take).await;
        found
    }

    /// The small samples skip some numbers, so even their best may shrink.
    async fn shrink_the_best(&self, wants_differing: bool) {
        for fault in (Faults { differs: wants_differing, breaks: true }).iter() {
            if let Some(best) = self.best(fault).take() {
                self.judge.budget().allow(J::EFFORT.shrinking_budget);
                let smallest = shrink(self.judge, best, fault).await;
                self.best(fault).replace(Some(smallest));
            }
        }
        let Some(breaking) = self.breaking.borrow().clone() else { return };
        self.judge.budget().allow(J::EFFORT.shrinking_budget);
        if self.faults_on(&breaking).await.differs {
            self.keep_if_smaller(Fault::Differs, &breaking);
        }
    }
}

/// A constant may bound a size, a position halfway along, or the depth of a tree. So the sizes are those around each
/// constant and its double, and powers of two as far as any of that reaches.
fn sizes_to_try<S>(family: &Family<S>, constants: &[f64], goes_to_the_limit: bool) -> BTreeSet<usize> {
    let (least, most) = (*family.sizes.start(), *family.sizes.end());
    let constants = constants.iter().map(|constant| constant.abs().min(most as f64) as usize);
    let reach = constants.clone().map(|constant| 1 << (constant + 3).min(usize::BITS as usize - 1)).max();
    let reach = if goes_to_the_limit { most } else { reach.unwrap_or(0).min(most) };
    let around = constants.flat_map(|constant| (constant..=constant + 3).chain(2 * constant..=2 * constant + 1));
    let doubling = std::iter::successors(Some(least), |size| Some(size * 2)).take_while(|size| *size < reach);
    around.chain(doubling).chain([reach]).filter(|size| family.sizes.contains(size)).collect()
}

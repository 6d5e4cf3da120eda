//! Which lifetime contains which point, as a matrix of bits, with a log of when each point arrived.

use super::limits::MOST_HELD_POINTS;
use faultline_base::number::grouped;
use faultline_base::{ErrorCode, Halt, OrHalt};
use faultline_core::run::Keep;
use faultline_rust::constraint_graph::{Graph, PointPairs};

#[derive(Clone, Copy)]
pub struct Arrival {
    pub step: u32,
    pub point: u32,
}

/// The matrix has a row of bits for each lifetime. It is one flat allocation, since the union of two rows is the
/// innermost loop of every strategy.
pub struct Points {
    /// The number of 64-bit words in a row.
    words: usize,
    bits: Vec<u64>,
    counts: Vec<u32>,
    /// For each lifetime, the range of words outside which it has no point. Most lifetimes contain a few points that
    /// lie close together.
    spans: Vec<(u32, u32)>,
    total: usize,
    /// For each lifetime, its points in the order of their arrival. This is empty unless steps are kept.
    arrivals: Vec<Vec<Arrival>>,
}

/// Iterates over the points whose bits are set in the word at this index of a row.
fn ones(mut word: u64, index: usize) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(index as u32 * 64 + bit)
    })
}

#[cold]
fn too_many_points() -> Halt {
    let limit = grouped(MOST_HELD_POINTS as u64);
    Halt::new(ErrorCode::TooLarge, format!("the lifetimes contain more than the limit of {limit} points in all"))
}

impl Points {
    pub fn new(graph: &Graph, keep: Keep) -> Self {
        let words = graph.points.div_ceil(64);
        let arrivals = vec![Vec::new(); if keep != Keep::OnlyTheEnd { graph.lifetimes } else { 0 }];
        Self {
            words,
            bits: vec![0; words * graph.lifetimes],
            counts: vec![0; graph.lifetimes],
            spans: vec![(words as u32, 0); graph.lifetimes],
            total: 0,
            arrivals,
        }
    }

    fn row(&self, lifetime: u32) -> &[u64] {
        &self.bits[lifetime as usize * self.words..][..self.words]
    }

    pub fn holds(&self, lifetime: u32, point: u32) -> bool {
        self.row(lifetime)[point as usize / 64] >> (point % 64) & 1 == 1
    }

    /// Iterates over a lifetime's points, in sorted order.
    pub fn of(&self, lifetime: u32) -> impl Iterator<Item = u32> {
        let row = self.row(lifetime);
        let (first, end) = self.spans[lifetime as usize];
        (first as usize..end as usize).flat_map(|index| ones(row[index], index))
    }

    /// Iterates over the forbidden points that a lifetime contains.
    pub fn hits(&self, graph: &Graph, lifetime: u32) -> impl Iterator<Item = u32> {
        graph.forbidden.of(lifetime).filter(move |&point| self.holds(lifetime, point))
    }

    #[inline(always)]
    pub fn count(&self, lifetime: u32) -> usize {
        self.counts[lifetime as usize] as usize
    }

    pub fn total(&self) -> usize {
        self.total
    }

    /// Returns the first point that the lifetime `theirs` has in `other`, and that the lifetime `ours` lacks in this
    /// matrix.
    pub fn first_missing(&self, ours: u32, other: &Self, theirs: u32) -> Option<u32> {
        let pairs = self.row(ours).iter().zip(other.row(theirs)).enumerate();
        pairs.flat_map(|(index, (ours, theirs))| ones(theirs & !ours, index)).next()
    }

    /// Adds these pairs of a lifetime and a point. It works a word at a time, since most points in a compiler's dump
    /// are there from the start.
    pub fn seed(&mut self, pairs: &PointPairs, step: u32) {
        let mut rest = &pairs.0[..];
        while let Some(&(lifetime, first)) = rest.first() {
            let mut word = 0;
            let mut taken = 0;
            if rest.get(63) == Some(&(lifetime, first + 63)) && first % 64 == 0 {
                word = u64::MAX;
                taken = 64;
            }
            while let Some((_, point)) = rest.get(taken).filter(|pair| (pair.0, pair.1 / 64) == (lifetime, first / 64))
            {
                word |= 1 << (point % 64);
                taken += 1;
            }
            self.gain(lifetime, first as usize / 64, word, step);
            rest = &rest[taken..];
        }
    }

    /// Adds the points of one lifetime to another, and returns whether that one grew.
    #[inline]
    pub fn union_into(&mut self, from: u32, into: u32, step: u32) -> OrHalt<bool> {
        let before = self.total;
        let (source, target) = (from as usize * self.words, into as usize * self.words);
        let (first, end) = self.spans[from as usize];
        let mut index = first as usize;
        while let Some((theirs, ours)) =
            self.bits.get(source + index..source + end as usize).zip(self.bits.get(target + index..))
            && let Some(skipped) = theirs.iter().zip(ours).position(|(theirs, ours)| theirs & !ours != 0)
        {
            self.gain(into, index + skipped, theirs[skipped], step);
            index += skipped + 1;
        }
        if self.total > MOST_HELD_POINTS {
            return Err(too_many_points());
        }
        Ok(self.total > before)
    }

    #[inline]
    fn gain(&mut self, lifetime: u32, index: usize, word: u64, step: u32) {
        let held = &mut self.bits[lifetime as usize * self.words + index];
        let new = word & !*held;
        *held |= new;
        let span = &mut self.spans[lifetime as usize];
        *span = (span.0.min(index as u32), span.1.max(index as u32 + 1));
        self.counts[lifetime as usize] += new.count_ones();
        self.total += new.count_ones() as usize;
        if let Some(arrivals) = self.arrivals.get_mut(lifetime as usize) {
            // The arrivals are most of a long run's memory, so their lists grow by a quarter and do not double.
            let gained = new.count_ones() as usize;
            if arrivals.capacity() < arrivals.len() + gained {
                arrivals.reserve_exact(arrivals.len() / 4 + gained);
            }
            arrivals.extend(ones(new, index).map(|point| Arrival { step, point }));
        }
    }

    /// Returns the points that a lifetime contains at a step, in the order of their arrival.
    pub fn at(&self, lifetime: u32, step: usize) -> &[Arrival] {
        let arrivals = &self.arrivals[lifetime as usize];
        &arrivals[..arrivals.partition_point(|arrival| arrival.step as usize <= step)]
    }

    /// Returns the points that a lifetime gains in exactly this step.
    pub fn gained(&self, lifetime: u32, step: usize) -> &[Arrival] {
        &self.at(lifetime, step)[step.checked_sub(1).map_or(0, |before| self.at(lifetime, before).len())..]
    }

    /// Returns the step at which the lifetime gained the point, if it has it by `step`.
    pub fn since(&self, lifetime: u32, point: u32, step: usize) -> Option<usize> {
        let arrivals = if self.holds(lifetime, point) { self.at(lifetime, step) } else { &[] };
        arrivals.iter().find(|arrival| arrival.point == point).map(|arrival| arrival.step as usize)
    }

    /// Returns the matrix as it was at a step.
    pub fn rewound(&self, graph: &Graph, step: usize) -> Self {
        let mut earlier = Self::new(graph, Keep::OnlyTheEnd);
        for lifetime in 0..graph.lifetimes as u32 {
            for Arrival { point, .. } in self.at(lifetime, step) {
                earlier.gain(lifetime, *point as usize / 64, 1 << (point % 64), 0);
            }
        }
        earlier
    }
}

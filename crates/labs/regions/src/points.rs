//! Which region holds which point: a matrix of bits, and a log of when each arrived.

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

/// One flat allocation, since a union of two rows is the innermost loop of every strategy.
pub struct Points {
    /// The length of a row.
    words: usize,
    bits: Vec<u64>,
    counts: Vec<u32>,
    /// For each region, the words outside which it has no point. Most regions hold a few points that lie close.
    spans: Vec<(u32, u32)>,
    total: usize,
    /// For each region, in order. Empty unless steps are kept.
    arrivals: Vec<Vec<Arrival>>,
}

/// The points that the bits of a row’s word stand for.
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
        let arrivals = vec![Vec::new(); if keep != Keep::OnlyTheEnd { graph.regions } else { 0 }];
        Self {
            words,
            bits: vec![0; words * graph.regions],
            counts: vec![0; graph.regions],
            spans: vec![(words as u32, 0); graph.regions],
            total: 0,
            arrivals,
        }
    }

    fn row(&self, region: u32) -> &[u64] {
        &self.bits[region as usize * self.words..][..self.words]
    }

    pub fn holds(&self, region: u32, point: u32) -> bool {
        self.row(region)[point as usize / 64] >> (point % 64) & 1 == 1
    }

    /// In sorted order.
    pub fn of(&self, region: u32) -> impl Iterator<Item = u32> {
        let (row, (first, end)) = (self.row(region), self.spans[region as usize]);
        (first as usize..end as usize).flat_map(|index| ones(row[index], index))
    }

    /// The forbidden points that a region holds.
    pub fn hits(&self, graph: &Graph, region: u32) -> impl Iterator<Item = u32> {
        graph.forbidden.of(region).filter(move |&point| self.holds(region, point))
    }

    pub fn count(&self, region: u32) -> usize {
        self.counts[region as usize] as usize
    }

    pub fn total(&self) -> usize {
        self.total
    }

    /// The first point that `other` gives to region `theirs` and that `ours` lacks here.
    pub fn first_missing(&self, ours: u32, other: &Self, theirs: u32) -> Option<u32> {
        let pairs = self.row(ours).iter().zip(other.row(theirs)).enumerate();
        pairs.flat_map(|(index, (ours, theirs))| ones(theirs & !ours, index)).next()
    }

    /// Adds them a word at a time, since most of what a compiler's regions hold is their own.
    pub fn seed(&mut self, pairs: &PointPairs, step: u32) {
        let mut rest = &pairs.0[..];
        while let Some(&(region, first)) = rest.first() {
            let (mut word, mut taken) = (0, 0);
            if rest.get(63) == Some(&(region, first + 63)) && first % 64 == 0 {
                (word, taken) = (u64::MAX, 64);
            }
            while let Some((_, point)) = rest.get(taken).filter(|pair| (pair.0, pair.1 / 64) == (region, first / 64)) {
                (word, taken) = (word | 1 << (point % 64), taken + 1);
            }
            self.gain(region, first as usize / 64, word, step);
            rest = &rest[taken..];
        }
    }

    /// Adds the points of one region to another, and tells whether that grew.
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
    fn gain(&mut self, region: u32, index: usize, word: u64, step: u32) {
        let held = &mut self.bits[region as usize * self.words + index];
        let new = word & !*held;
        *held |= new;
        let span = &mut self.spans[region as usize];
        *span = (span.0.min(index as u32), span.1.max(index as u32 + 1));
        self.counts[region as usize] += new.count_ones();
        self.total += new.count_ones() as usize;
        if let Some(arrivals) = self.arrivals.get_mut(region as usize) {
            // These are most of a long run's memory, so they grow by a quarter rather than doubling.
            let gained = new.count_ones() as usize;
            if arrivals.capacity() < arrivals.len() + gained {
                arrivals.reserve_exact(arrivals.len() / 4 + gained);
            }
            arrivals.extend(ones(new, index).map(|point| Arrival { step, point }));
        }
    }

    /// What the region holds at a step, in the order of arrival.
    pub fn at(&self, region: u32, step: usize) -> &[Arrival] {
        let arrivals = &self.arrivals[region as usize];
        &arrivals[..arrivals.partition_point(|arrival| arrival.step as usize <= step)]
    }

    /// What the region gains in this very step.
    pub fn gained(&self, region: u32, step: usize) -> &[Arrival] {
        &self.at(region, step)[step.checked_sub(1).map_or(0, |before| self.at(region, before).len())..]
    }

    /// The step at which the region got the point, if it has it by `step`.
    pub fn since(&self, region: u32, point: u32, step: usize) -> Option<usize> {
        let arrivals = if self.holds(region, point) { self.at(region, step) } else { &[] };
        arrivals.iter().find(|arrival| arrival.point == point).map(|arrival| arrival.step as usize)
    }

    /// The matrix as it was at a step.
    pub fn rewound(&self, graph: &Graph, step: usize) -> Self {
        let mut earlier = Self::new(graph, Keep::OnlyTheEnd);
        for region in 0..graph.regions as u32 {
            for Arrival { point, .. } in self.at(region, step) {
                earlier.gain(region, *point as usize / 64, 1 << (point % 64), 0);
            }
        }
        earlier
    }
}

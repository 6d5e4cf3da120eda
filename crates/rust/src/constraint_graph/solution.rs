//! Solves a constraint graph as rustc does: in one sweep over its cycles, with no record of the steps.

use super::model::Graph;
use super::structure::{Buckets, Components};
use std::ops::Range;

/// The smallest sets of points with which every constraint holds.
pub struct LeastSolution {
    /// The lifetimes of a cycle all get the same points, so they share one set.
    component_of: Vec<u32>,
    sets: Vec<PointSet>,
}

impl LeastSolution {
    /// Solves the graph with one set union for each constraint.
    pub fn of(graph: &Graph) -> Self {
        let incoming = Buckets::incoming(graph.lifetimes, &graph.constraints);
        let components = Components::new(graph.lifetimes, &graph.constraints, &incoming);
        let mut sets: Vec<PointSet> = Vec::new();
        for component in components.in_order() {
            let mut set = PointSet::default();
            for &member in components.members.of(component) {
                for point in graph.live_at.of(member).chain(graph.universal.of(member)) {
                    set.insert(point);
                }
                for &constraint in incoming.of(member) {
                    let source = components.of_lifetime[graph.constraints[constraint as usize].from as usize];
                    if source != component {
                        set.add_all(&sets[source as usize]);
                    }
                }
            }
            sets.push(set);
        }
        Self { component_of: components.of_lifetime, sets }
    }

    pub fn holds(&self, lifetime: u32, point: u32) -> bool {
        self.sets[self.component_of[lifetime as usize] as usize].contains(point)
    }
}

/// A bit for each point. Most lifetimes hold a few points that lie close together, so only the words from the first
/// point to the last are stored.
#[derive(Default)]
struct PointSet {
    first_word: usize,
    words: Vec<u64>,
}

impl PointSet {
    fn contains(&self, point: u32) -> bool {
        let word = (point as usize / 64).checked_sub(self.first_word).and_then(|index| self.words.get(index));
        word.is_some_and(|word| word >> (point % 64) & 1 == 1)
    }

    fn insert(&mut self, point: u32) {
        let word = point as usize / 64;
        self.words_at(word..word + 1)[0] |= 1 << (point % 64);
    }

    fn add_all(&mut self, other: &Self) {
        if other.words.is_empty() {
            return;
        }
        let own = self.words_at(other.first_word..other.first_word + other.words.len());
        for (own, added) in own.iter_mut().zip(&other.words) {
            *own |= added;
        }
    }

    /// Grows the set's storage until it covers these words.
    fn words_at(&mut self, wanted: Range<usize>) -> &mut [u64] {
        if self.words.is_empty() {
            self.first_word = wanted.start;
        } else if wanted.start < self.first_word {
            self.words.splice(..0, std::iter::repeat_n(0, self.first_word - wanted.start));
            self.first_word = wanted.start;
        }
        let start = wanted.start - self.first_word;
        let end = wanted.end - self.first_word;
        if self.words.len() < end {
            self.words.resize(end, 0);
        }
        &mut self.words[start..end]
    }
}

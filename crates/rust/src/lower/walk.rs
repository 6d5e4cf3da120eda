//! A search through the graph. Its marks can be cleared at no cost, since a function has many short searches.

use super::graph::Point;
use crate::limits::Budget;

pub struct Walk<'a> {
    /// For each point, the last search that met it.
    met: Vec<u32>,
    search: u32,
    waiting: std::collections::VecDeque<Point>,
    budget: &'a Budget,
}

impl<'a> Walk<'a> {
    pub fn new(points: usize, budget: &'a Budget) -> Self {
        Self { met: vec![0; points], search: 0, waiting: Default::default(), budget }
    }

    pub fn start(&mut self, points: impl IntoIterator<Item = Point>) {
        self.search += 1;
        self.waiting.clear();
        self.add(points);
    }

    /// Those that this search has met already are left out.
    pub fn add(&mut self, points: impl IntoIterator<Item = Point>) {
        for point in points {
            if std::mem::replace(&mut self.met[point], self.search) != self.search {
                self.waiting.push_back(point);
            }
        }
    }

    pub fn has_met(&self, point: Point) -> bool {
        self.met[point] == self.search
    }

    /// Nearest first.
    pub fn take(&mut self) -> Option<Point> {
        self.waiting.pop_front().filter(|_| self.budget.spend(1))
    }
}

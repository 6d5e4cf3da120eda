//! A breadth-first search over points or lifetimes. Starting it again takes constant time, which matters because a
//! function needs many short searches.

use crate::limits::Budget;
use index_vec::{Idx, IndexVec, index_vec};
use std::collections::VecDeque;

/// The queue and the visited set of a search. The caller supplies the edges, by adding the neighbours of each node.
pub struct GraphSearch<'a, I: Idx> {
    /// For each node, the number of the last search that reached it.
    reached_in: IndexVec<I, u32>,
    search: u32,
    waiting: VecDeque<I>,
    budget: &'a Budget,
}

impl<'a, I: Idx> GraphSearch<'a, I> {
    pub fn new(node_count: usize, budget: &'a Budget) -> Self {
        Self { reached_in: index_vec![0; node_count], search: 0, waiting: VecDeque::new(), budget }
    }

    /// Forgets the previous search, and starts one from these nodes.
    pub fn start(&mut self, nodes: impl IntoIterator<Item = I>) {
        self.search += 1;
        self.waiting.clear();
        self.add(nodes);
    }

    /// Queues those of the nodes that this search has not reached yet.
    pub fn add(&mut self, nodes: impl IntoIterator<Item = I>) {
        for node in nodes {
            if !self.has_reached(node) {
                self.reached_in[node] = self.search;
                self.waiting.push_back(node);
            }
        }
    }

    pub fn has_reached(&self, node: I) -> bool {
        self.reached_in[node] == self.search
    }

    /// Returns the nearest queued node, or None if there is none or the budget is spent.
    pub fn take(&mut self) -> Option<I> {
        self.waiting.pop_front().filter(|_| self.budget.spend(1))
    }
}

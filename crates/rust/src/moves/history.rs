//! Searches backwards from a use, along every path that leads to it, for what last happened to the place.

use super::permission::immovable;
use crate::graph_search::GraphSearch;
use crate::ids::{LocalId, PointId};
use crate::limits::Budget;
use crate::lower::graph::{Body, CfgStatement, ENTRY, LocalOrigin, MemoryPlace};
use crate::types::declarations::DeclarationTable;
use index_vec::{IndexVec, index_vec};

/// Why a place may have no value.
pub enum MissingValue {
    /// The place may have been moved. Each of these moves can be the last thing that happened to it.
    Moved(Vec<(PointId, MemoryPlace)>),
    NeverAssigned,
}

pub struct MoveHistory<'a> {
    body: &'a Body<'a>,
    declarations: &'a DeclarationTable,
    /// For each local, the allowed moves out of it and out of its parts, ordered by point.
    moves: IndexVec<LocalId, Vec<(PointId, &'a MemoryPlace)>>,
    search: GraphSearch<'a, PointId>,
    budget: &'a Budget,
}

impl<'a> MoveHistory<'a> {
    pub fn new(body: &'a Body<'a>, declarations: &'a DeclarationTable, budget: &'a Budget) -> Self {
        let mut moves = index_vec![Vec::new(); body.locals.len()];
        for (point, node) in body.nodes.iter_enumerated() {
            for place in node.moved_places() {
                // Temporaries are not tracked, since each is an operand that is used only once.
                if body.locals[place.local].name.is_some() && immovable(body, place, declarations).is_none() {
                    moves[place.local].push((point, place));
                }
            }
        }
        Self { body, declarations, moves, search: GraphSearch::new(body.nodes.len(), budget), budget }
    }

    fn assigns(&self, point: PointId, place: &MemoryPlace) -> bool {
        matches!(&self.body.nodes[point].statement, CfgStatement::Assign(target, _)
            if target.is_prefix_of(place) && immovable(self.body, target, self.declarations).is_none())
    }

    fn starts(&self, point: PointId, local: LocalId) -> bool {
        matches!(self.body.nodes[point].statement, CfgStatement::StorageLive(own) if own == local)
    }

    /// Returns why the place, or a place that contains it, may have no value before this point, or None if it has one.
    pub fn missing_value(&mut self, point: PointId, place: &MemoryPlace) -> Option<MissingValue> {
        self.budget.spend(self.moves[place.local].len());
        let moves: Vec<(PointId, &MemoryPlace)> =
            self.moves[place.local].iter().copied().filter(|(_, moved)| moved.reaches_into(place)).collect();
        if moves.is_empty() && self.body.locals[place.local].origin != LocalOrigin::Late {
            return None;
        }
        // Like rustc, this looks at a loop's earlier rounds only if its first round explains nothing.
        let mut found = Vec::new();
        let mut is_unassigned = false;
        let mut earlier_rounds = Vec::new();
        self.search.start([]);
        self.go_back(point, &mut earlier_rounds);
        loop {
            while let Some(before) = self.search.take() {
                let moved =
                    moves[moves.partition_point(|(at, _)| *at < before)..].first().filter(|(at, _)| *at == before);
                match moved {
                    _ if self.assigns(before, place) => {}
                    Some(&(at, moved)) => found.push((at, moved.clone())),
                    None if self.starts(before, place.local) => is_unassigned = true,
                    None => self.go_back(before, &mut earlier_rounds),
                }
            }
            if !found.is_empty() || is_unassigned || earlier_rounds.is_empty() {
                found.sort_by_key(|(at, _)| *at);
                return if found.is_empty() {
                    is_unassigned.then_some(MissingValue::NeverAssigned)
                } else {
                    Some(MissingValue::Moved(found))
                };
            }
            self.search.add(earlier_rounds.drain(..));
        }
    }

    /// Queues the predecessors of a point, except for those at the end of a loop, which go into `earlier_rounds`.
    fn go_back(&mut self, point: PointId, earlier_rounds: &mut Vec<PointId>) {
        for &before in &self.body.predecessors[point] {
            if self.body.goes_round_a_loop(before, point) {
                earlier_rounds.push(before);
            } else {
                self.search.add([before]);
            }
        }
    }

    /// Returns why a part of the place may have no value before this point, or None if all parts have one.
    pub fn missing_part(&mut self, point: PointId, place: &MemoryPlace) -> Option<MissingValue> {
        let mut parts: Vec<&MemoryPlace> = Vec::new();
        for (_, moved) in
            self.moves[place.local].iter().filter(|(_, moved)| *moved != place && place.reaches_into(moved))
        {
            self.budget.spend(parts.len());
            if !parts.contains(moved) {
                parts.push(moved);
            }
        }
        parts.into_iter().rev().find_map(|part| self.missing_value(point, part))
    }

    /// Returns an assignment to the local that may come before this point. A parameter gets its value at the entry.
    pub fn earlier_assignment(&mut self, point: PointId, local: LocalId) -> Option<PointId> {
        if self.body.is_parameter(local) {
            return Some(ENTRY);
        }
        let whole = MemoryPlace::from(local);
        self.search.start(self.body.predecessors[point].iter().copied());
        while let Some(before) = self.search.take() {
            if self.assigns(before, &whole) {
                return Some(before);
            } else if !self.starts(before, local) {
                self.search.add(self.body.predecessors[before].iter().copied());
            }
        }
        None
    }
}

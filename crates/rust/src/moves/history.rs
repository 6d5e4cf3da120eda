//! Looks back from a use, along every way that leads to it, for what last happened to the place.

use super::permission::immovable;
use crate::limits::Budget;
use crate::lower::graph::{Body, Origin, Place, Point, Statement};
use crate::lower::walk::Walk;
use crate::types::declarations::Declarations;

/// Why a place may have no value.
pub enum Emptiness {
    /// Each move that can be the last thing that happened to it.
    Moved(Vec<(Point, Place)>),
    NeverAssigned,
}

pub struct History<'a> {
    body: &'a Body,
    declarations: &'a Declarations,
    /// For each local: the moves out of it and its parts that are allowed, in order.
    moves: Vec<Vec<(Point, &'a Place)>>,
    walk: Walk<'a>,
    budget: &'a Budget,
}

impl<'a> History<'a> {
    pub fn new(body: &'a Body, declarations: &'a Declarations, budget: &'a Budget) -> Self {
        let mut moves = vec![Vec::new(); body.locals.len()];
        for (point, node) in body.nodes.iter().enumerate() {
            // A temporary that is moved whole is an operand, which is used once.
            let is_tracked = |place: &&Place| {
                body.locals[place.local].name.is_some() && immovable(body, place, declarations).is_none()
            };
            node.moved_places()
                .into_iter()
                .filter(is_tracked)
                .for_each(|place| moves[place.local].push((point, place)));
        }
        Self { body, declarations, moves, walk: Walk::new(body.nodes.len(), budget), budget }
    }

    fn assigns(&self, point: Point, place: &Place) -> bool {
        matches!(&self.body.nodes[point].statement, Statement::Assign(target, _)
            if target.is_prefix_of(place) && immovable(self.body, target, self.declarations).is_none())
    }

    fn starts(&self, point: Point, local: usize) -> bool {
        matches!(self.body.nodes[point].statement, Statement::StorageLive(own) if own == local)
    }

    /// Whether the place, or something that it is part of, may have no value before this point.
    pub fn emptiness(&mut self, point: Point, place: &Place) -> Option<Emptiness> {
        self.budget.spend(self.moves[place.local].len());
        let moves: Vec<(Point, &Place)> =
            self.moves[place.local].iter().copied().filter(|(_, moved)| moved.reaches_into(place)).collect();
        if moves.is_empty() && self.body.locals[place.local].origin != Origin::Late {
            return None;
        }
        // Like rustc, this looks at a loop's earlier rounds only if its first round explains nothing.
        let (mut found, mut is_unassigned, mut earlier_rounds) = (Vec::new(), false, Vec::new());
        self.walk.start([]);
        self.go_back(point, &mut earlier_rounds);
        loop {
            while let Some(before) = self.walk.take() {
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
                    is_unassigned.then_some(Emptiness::NeverAssigned)
                } else {
                    Some(Emptiness::Moved(found))
                };
            }
            self.walk.add(earlier_rounds.drain(..));
        }
    }

    fn go_back(&mut self, point: Point, earlier_rounds: &mut Vec<Point>) {
        for &before in &self.body.predecessors[point] {
            if self.body.rank[before] < self.body.rank[point] {
                self.walk.add([before])
            } else {
                earlier_rounds.push(before)
            }
        }
    }

    /// The same, for the parts of the place.
    pub fn partial_emptiness(&mut self, point: Point, place: &Place) -> Option<Emptiness> {
        let mut parts: Vec<&Place> = Vec::new();
        for (_, moved) in
            self.moves[place.local].iter().filter(|(_, moved)| *moved != place && place.reaches_into(moved))
        {
            self.budget.spend(parts.len());
            parts.extend((!parts.contains(moved)).then_some(moved));
        }
        parts.into_iter().rev().find_map(|part| self.emptiness(point, part))
    }

    /// An assignment that the local may have had before this point. A parameter gets its value at the start.
    pub fn earlier_assignment(&mut self, point: Point, local: usize) -> Option<Point> {
        let whole = Place::from(local);
        self.walk.start(self.body.predecessors[point].iter().copied().filter(|_| !self.body.is_parameter(local)));
        while let Some(before) = self.walk.take() {
            if self.assigns(before, &whole) {
                return Some(before);
            } else if !self.starts(before, local) {
                self.walk.add(self.body.predecessors[before].iter().copied());
            }
        }
        self.body.is_parameter(local).then_some(0)
    }
}

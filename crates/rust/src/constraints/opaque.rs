//! The constraints on the type behind a function's `impl Trait`.
//!
//! That type must meet the bounds. And since the caller sees only the lifetimes that the `impl Trait` captures, each
//! lifetime in the type must be one of those, or `'static`.

use super::generate::ConstraintGenerator;
use super::set::{Constraint, ConstraintCategory, STATIC};
use super::universal::Universals;
use crate::graph_search::GraphSearch;
use crate::ids::{LifetimeId, OpaqueId};
use crate::lower::graph::{CfgStatement, ENTRY, RESULT};
use crate::types::outlives::outlivers;
use crate::types::ty::Ty;
use faultline_base::Result;

impl ConstraintGenerator<'_> {
    pub fn hide(&mut self, hidden_types: &[(OpaqueId, Ty)], universals: &Universals) -> Result<()> {
        let declarations = self.solver.declarations;
        let gives_the_result =
            |statement: &CfgStatement| matches!(statement, CfgStatement::Assign(place, _) if place.local == RESULT);
        self.point = self.body.nodes.position(|node| gives_the_result(&node.statement)).unwrap_or(ENTRY);
        let mut members = Vec::new();
        for (id, hidden) in hidden_types {
            let opaque = &declarations.opaques[*id];
            for bound in &opaque.promises.bounds {
                self.solver.require_as_written(&bound.map(|ty| ty.revealed(hidden_types)), self.span());
            }
            self.prove(ConstraintCategory::Bound)?;
            self.check_generality()?;
            self.well_formed(hidden);
            for &promised in &opaque.promises.outlives {
                outlivers(declarations, hidden, &mut |part| {
                    self.part_outlives(part, promised, ConstraintCategory::Bound)
                });
            }
            let mut choices: Vec<LifetimeId> =
                opaque.ty.lifetimes.iter().filter_map(|&lifetime| self.found.id_of(lifetime)).collect();
            choices.push(STATIC);
            let own = hidden.all_lifetimes().into_iter().filter_map(|lifetime| self.found.id_of(lifetime));
            members.extend(own.map(|member| (member, choices.clone())));
        }
        if members.is_empty() {
            return Ok(());
        }
        self.found.outgoing.resize(self.lifetime_count(), Vec::new());
        // A lifetime must outlive the choice for each one that it outlives, so the shortest are chosen first.
        members.sort_by_cached_key(|(member, _)| self.outlived_by(*member).len());
        for (member, choices) in members {
            self.choose(member, &choices, universals);
        }
        Ok(())
    }

    /// Returns the lifetime, and all that it must outlive by the constraints so far.
    fn outlived_by(&self, longer: LifetimeId) -> Vec<LifetimeId> {
        let mut search = GraphSearch::new(self.found.outgoing.len(), self.solver.budget);
        self.solver.budget.spend(self.found.outgoing.len() / 16);
        let mut outlived = Vec::new();
        search.start([longer]);
        while let Some(lifetime) = search.take() {
            outlived.push(lifetime);
            search.add(self.found.outgoing[lifetime].iter().map(|constraint| constraint.shorter));
        }
        outlived
    }

    /// Makes a lifetime of the hidden type outlive the shortest of the choices that fits, or notes that none does.
    fn choose(&mut self, member: LifetimeId, choices: &[LifetimeId], universals: &Universals) {
        let mut shorter = self.outlived_by(member);
        shorter.retain(|&lifetime| self.found.is_universal(lifetime));
        let longer: Vec<LifetimeId> =
            self.found.universals().filter(|&universal| self.outlived_by(universal).contains(&member)).collect();
        let is_long_enough = |choice: LifetimeId| shorter.iter().all(|&bound| universals.outlives(choice, bound));
        let is_short_enough = |choice: LifetimeId| longer.iter().all(|&bound| universals.outlives(bound, choice));
        let fitting: Vec<LifetimeId> =
            choices.iter().copied().filter(|&choice| is_long_enough(choice) && is_short_enough(choice)).collect();
        let is_comparable = |&one: &LifetimeId| {
            fitting.iter().all(|&other| universals.outlives(one, other) || universals.outlives(other, one))
        };
        let shortest = fitting
            .iter()
            .copied()
            .filter(is_comparable)
            .reduce(|best, other| if universals.outlives(best, other) { other } else { best });
        match shortest {
            Some(choice) if shorter.contains(&choice) => {}
            Some(shorter) => self.add(Constraint {
                longer: member,
                shorter,
                point: self.point,
                category: ConstraintCategory::Opaque,
                in_closure: None,
            }),
            // If the lifetime is tied to a choice already, what is wrong is reported as a lifetime that is too short.
            None if choices.iter().any(|choice| shorter.contains(choice) && longer.contains(choice)) => {}
            None if shorter.iter().any(|&bound| {
                choices.contains(&bound) && shorter.iter().all(|&other| universals.outlives(bound, other))
            }) => {}
            None => {
                let culprit =
                    longer.iter().chain(&shorter).find(|lifetime| !choices.contains(lifetime)).or(longer.first());
                self.found.uncaptured.extend(culprit.map(|&lifetime| (lifetime, self.body.nodes[self.point].span)));
            }
        }
    }
}

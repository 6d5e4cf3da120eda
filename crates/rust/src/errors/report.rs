//! Goes through a function's points and checks each access.

use super::diagnostic::Diagnostic;
use super::{borrows, lifetimes, ownership};

use crate::analysis::Analysis;
use crate::loans::Scopes;
use crate::loans::access::{Access, Action, Depth};
use crate::lower::graph::{BorrowKind, Look, Origin, Place, Point, Statement, Step};
use crate::moves::{Emptiness, History, ReadOnly, immovable, read_only};
use crate::source::Span;
use crate::types::ty::Ty;
use std::collections::{HashMap, HashSet};

pub struct Finding {
    pub diagnostic: Diagnostic,
    /// A lifetime, and a point that it should not contain. None for an error that no lifetime has a part in.
    pub cause: Option<(usize, Point)>,
}

pub fn report(analysis: &Analysis, scopes: &Scopes) -> Vec<Finding> {
    let history = History::new(&analysis.body, analysis.declarations, analysis.budget);
    let (findings, reported, reserved, moves, unassigned, not_mut, matches) = Default::default();
    let mut reporter =
        Reporter { analysis, scopes, history, findings, reported, reserved, moves, unassigned, not_mut, matches };
    for diagnostic in lifetimes::unbounded_parameters(analysis) {
        reporter.add(diagnostic);
    }
    for (diagnostic, longer, shorter) in lifetimes::too_short(analysis) {
        reporter.findings.push(Finding { diagnostic, cause: Some((longer, analysis.solution.end_of(shorter))) });
    }
    analysis.body.order.iter().for_each(|&point| reporter.check(point));
    reporter.findings
}

/// The sets hold what was reported already, since rustc says each thing once.
struct Reporter<'a> {
    analysis: &'a Analysis<'a>,
    scopes: &'a Scopes<'a>,
    history: History<'a>,
    findings: Vec<Finding>,
    reported: HashSet<(&'a Place, Span, bool)>,
    /// The places whose two-phase borrow failed in its first phase.
    reserved: HashSet<&'a Place>,
    /// For some moves: the place whose use was reported, and that finding.
    moves: HashMap<Vec<(Point, Place)>, (Place, usize)>,
    unassigned: HashSet<usize>,
    /// For a local that lacks `mut`: the finding about its mutable borrows.
    not_mut: HashMap<usize, usize>,
    /// The matched places that a pattern cannot move out of.
    matches: HashSet<Span>,
}

impl<'a> Reporter<'a> {
    fn add(&mut self, diagnostic: Diagnostic) -> usize {
        self.findings.push(Finding { diagnostic, cause: None });
        self.findings.len() - 1
    }

    /// rustc gives a field's type new lifetimes at each mention, so it takes two mentions for different places.
    fn is_unrecognised(&self, place: &Place) -> bool {
        let has_lifetimes = |(step, ty): (&Step, &Ty)| matches!(step, Step::Field { .. }) && ty.has_regions();
        !place.steps.is_empty()
            && place
                .steps
                .iter()
                .zip(&self.analysis.body.types_along(place, self.analysis.declarations)[1..])
                .any(has_lifetimes)
    }

    fn check(&mut self, point: Point) {
        for &access in &self.scopes.accesses[point] {
            if access.action == Action::Write {
                self.check_assignable(point, access.place);
            }
            self.check_access(point, access);
            match (access.action, access.depth) {
                (Action::Read | Action::Borrow(_), Depth::Length | Depth::Shallow) => {
                    self.check_present(point, access.place, false)
                }
                (Action::Read | Action::Borrow(_), _) => self.check_present(point, access.place, true),
                (Action::Move, _) => self.check_move(point, access.place),
                _ => {}
            }
        }
        if let Statement::Look(Look::Presence, place) = &self.analysis.body.nodes[point].statement {
            self.check_present(point, place, true);
        }
        self.scopes.outliving(point).into_iter().for_each(|(loan, end)| self.add_conflict(point, end, loan));
    }

    fn check_access(&mut self, point: Point, access: Access<'a>) {
        // A read and a write of one place in one statement are one error, if rustc can see that it is one place.
        let key = (
            access.place,
            self.analysis.span(point),
            access.action == Action::Read && self.is_unrecognised(access.place),
        );
        let is_repeat = matches!(access.action, Action::Activate(_)) && self.reserved.contains(access.place);
        if is_repeat || (!self.reported.is_empty() && self.reported.contains(&key)) {
            return;
        }
        let (is_denied, conflict) = (self.check_mutable(point, access), self.scopes.conflict(point, access));
        if let Some(loan) = conflict {
            self.reserved.extend((access.action == Action::Borrow(BorrowKind::TwoPhase)).then_some(access.place));
            self.add_conflict(point, access, loan);
        }
        self.reported.extend((is_denied || conflict.is_some()).then_some(key));
    }

    fn add_conflict(&mut self, point: Point, access: Access, loan: usize) {
        let (analysis, loan) = (self.analysis, &self.analysis.loans[loan]);
        if access.action != Action::End
            || self.reported.insert((&analysis.locals[loan.place.local], analysis.span(loan.point), false))
        {
            self.findings.push(Finding {
                diagnostic: borrows::conflict(analysis, point, access, loan),
                cause: Some((loan.region, point)),
            });
        }
    }

    /// Tells whether the access is denied.
    fn check_mutable(&mut self, point: Point, Access { place, action, .. }: Access) -> bool {
        let (analysis, is_assignment) = (self.analysis, action == Action::Write);
        let writes = is_assignment || matches!(action, Action::Borrow(kind) if kind.is_mutable());
        let Some(cause) = writes.then(|| read_only(&analysis.body, place, analysis.declarations)).flatten() else {
            return false;
        };
        // The first assignment is no change, and a local that never had a value gets another error.
        let Some(first) = self.history.earlier_assignment(point, place.local) else { return false };
        if is_assignment && place.steps.is_empty() {
            self.add(ownership::assigned_twice(analysis, point, place.local, first));
            return true;
        }
        let (diagnostic, local) =
            (ownership::not_mutable(analysis, point, place, cause, is_assignment), &analysis.body.locals[place.local]);
        let could_be_mut = !is_assignment && cause == ReadOnly::Local && local.origin != Origin::Reference;
        match self.not_mut.get(&place.local).filter(|_| could_be_mut) {
            Some(&earlier) => {
                ownership::add_borrow_without_mut(
                    analysis,
                    &mut self.findings[earlier].diagnostic,
                    place.local,
                    diagnostic,
                );
            }
            None => {
                let index = self.add(diagnostic);
                self.not_mut.extend(could_be_mut.then_some((place.local, index)));
            }
        }
        true
    }

    fn check_move(&mut self, point: Point, place: &Place) {
        let (analysis, node) = (self.analysis, &self.analysis.body.nodes[point]);
        if let Some(cause) = immovable(&analysis.body, place, analysis.declarations)
            && node.matched.is_none_or(|matched| self.matches.insert(matched))
        {
            self.add(ownership::cannot_move(analysis, point, node.matched.unwrap_or(node.span), place, cause));
        }
        self.check_present(point, place, true);
    }

    /// To assign to a part, the whole must be there, though not its other parts.
    fn check_assignable(&mut self, point: Point, place: &Place) {
        let Analysis { body, declarations, .. } = self.analysis;
        for (steps, step) in place.steps.iter().enumerate().rev() {
            let base = place.prefix(steps);
            let has_destructor = || {
                declarations.adt_of(&body.types_along(&base, declarations)[steps]).is_some_and(|adt| adt.has_destructor)
            };
            match step {
                Step::Deref => return self.check_present(point, &base, false),
                Step::Field { .. } if has_destructor() => return self.check_present(point, &base, true),
                Step::Field { .. } => self.check_present(point, &base, false),
                _ => {}
            }
        }
    }

    fn check_present(&mut self, point: Point, place: &Place, with_parts: bool) {
        let whole = self.history.emptiness(point, place);
        match whole.or_else(|| with_parts.then(|| self.history.partial_emptiness(point, place)).flatten()) {
            Some(Emptiness::NeverAssigned) if self.unassigned.insert(place.local) => {
                _ = self.add(ownership::unassigned(self.analysis, point, place.local))
            }
            Some(Emptiness::Moved(moves)) => {
                let diagnostic = ownership::used_after_move(self.analysis, point, place, &moves);
                // A later use after the same moves takes the place of the earlier, unless that says more.
                let index = match self.moves.get(&moves) {
                    Some((earlier, _)) if place.is_prefix_of(earlier) && !self.is_unrecognised(place) => return,
                    Some(&(_, index)) => {
                        self.findings[index].diagnostic = diagnostic;
                        index
                    }
                    None => self.add(diagnostic),
                };
                self.moves.insert(moves, (place.clone(), index));
            }
            _ => {}
        }
    }
}

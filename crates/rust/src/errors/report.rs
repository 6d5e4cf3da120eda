//! Goes through a function's points and checks each access.

use super::diagnostic::Diagnostic;
use super::evidence::{Evidence, FoundError};
use super::{borrows, lifetimes, ownership};
use crate::analysis::Analysis;
use crate::ids::{LoanId, LocalId, PointId};
use crate::limits::Budget;
use crate::loans::access::{Access, AccessDepth, AccessKind};
use crate::loans::polonius::needed_loans;
use crate::loans::{LoanScopes, SolvedFunction};
use crate::lower::graph::{BorrowKind, CfgStatement, Inspection, LocalOrigin, MemoryPlace, Projection};
use crate::moves::{MissingValue, MoveHistory, ReadOnly, immovable, read_only};
use crate::source::Span;
use crate::types::declarations::CallKind;
use crate::types::ty::Ty;
use std::collections::{HashMap, HashSet};

/// Finds the errors, and marks those that the location-sensitive analysis would not report.
pub fn find_errors(analysis: &Analysis, scopes: &LoanScopes) -> Vec<FoundError> {
    let mut errors = errors_under(analysis, scopes);
    let borrowed: Vec<LocalId> =
        errors.iter().filter_map(|error| Some(analysis.loans[error.loan()?].place.local)).collect();
    if borrowed.is_empty() {
        return errors;
    }
    // This has a budget of its own, so that it never costs a program its verdict. If that is spent, no error is marked.
    let budget = Budget::small();
    let needed = needed_loans(analysis, &borrowed, &budget);
    let scopes = LoanScopes::new(SolvedFunction { values: &needed, ..analysis.solved_function() }, &budget);
    if budget.check().is_ok() {
        let remaining = errors_under(analysis, &scopes);
        for FoundError { diagnostic, .. } in errors.iter_mut().filter(|error| error.loan().is_some()) {
            if !remaining.iter().any(|other| other.loan().is_some() && other.diagnostic.span == diagnostic.span) {
                diagnostic.mark_cautious();
            }
        }
    }
    errors
}

fn errors_under(analysis: &Analysis, scopes: &LoanScopes) -> Vec<FoundError> {
    let mut reporter = ErrorReporter {
        analysis,
        scopes,
        history: MoveHistory::new(&analysis.body, analysis.declarations, analysis.budget),
        errors: Vec::new(),
        reported: HashSet::new(),
        reserved: HashSet::new(),
        moves: HashMap::new(),
        unassigned: HashSet::new(),
        not_mut: HashMap::new(),
        matches: HashSet::new(),
    };
    reporter.errors.extend(lifetimes::unbounded_parameters(analysis));
    reporter.errors.extend(lifetimes::uncaptured(analysis));
    reporter.errors.extend(lifetimes::too_short(analysis));
    for &point in &analysis.body.order {
        reporter.check(point);
    }
    reporter.errors
}

/// Collects a function's errors. Its sets and maps hold what has been reported, since rustc reports each thing once.
struct ErrorReporter<'a> {
    analysis: &'a Analysis<'a>,
    scopes: &'a LoanScopes<'a>,
    history: MoveHistory<'a>,
    errors: Vec<FoundError>,
    reported: HashSet<(&'a MemoryPlace, Span, bool)>,
    /// The places whose two-phase borrow was already refused when it was reserved.
    reserved: HashSet<&'a MemoryPlace>,
    /// For each set of moves, the place whose use after them was reported, and the index of that error.
    moves: HashMap<Vec<(PointId, MemoryPlace)>, (MemoryPlace, usize)>,
    unassigned: HashSet<LocalId>,
    /// For each local that lacks `mut`, the index of the error about its mutable borrows.
    not_mut: HashMap<LocalId, usize>,
    /// The spans of the matched expressions that a pattern was refused to move out of.
    matches: HashSet<Span>,
}

impl<'a> ErrorReporter<'a> {
    fn add(&mut self, diagnostic: Diagnostic, evidence: Evidence) -> usize {
        self.errors.push(FoundError { diagnostic, evidence });
        self.errors.len() - 1
    }

    /// Returns whether rustc takes two mentions of this place for different places. It does so if the place goes
    /// through a field whose type has lifetimes, because each mention gives that type new ones.
    fn differs_at_each_mention(&self, place: &MemoryPlace) -> bool {
        let has_lifetimes =
            |(projection, ty): (&Projection, &Ty)| matches!(projection, Projection::Field { .. }) && ty.has_lifetimes();
        if place.projections.is_empty() {
            return false;
        }
        let body = &self.analysis.body;
        let types = body.types_along(place);
        // To rustc, a capture is a field of its closure, which a call may reach through a reference.
        let is_called_by_reference = body.owner.closure.as_ref().is_some_and(|frame| frame.kind != CallKind::FnOnce);
        let is_a_capture = matches!(body.locals[place.local].origin, LocalOrigin::Captured { .. });
        (is_a_capture && types[usize::from(is_called_by_reference)].has_lifetimes())
            || place.projections.iter().zip(&types[1..]).any(has_lifetimes)
    }

    fn check(&mut self, point: PointId) {
        for &access in &self.scopes.accesses[point] {
            if access.action == AccessKind::Write {
                self.check_assignable(point, access.place);
            }
            self.check_access(point, access);
            match (access.action, access.depth) {
                (AccessKind::Read | AccessKind::Borrow(_), AccessDepth::Length | AccessDepth::Shallow) => {
                    self.check_initialised(point, access.place, false)
                }
                (AccessKind::Read | AccessKind::Borrow(_), _) => self.check_initialised(point, access.place, true),
                (AccessKind::Move, _) => self.check_move(point, access.place),
                _ => {}
            }
        }
        if let CfgStatement::Inspect(Inspection::Initialised, place) = &self.analysis.body.nodes[point].statement {
            self.check_initialised(point, place, true);
        }
        for (loan, end) in self.scopes.outliving(point) {
            self.add_conflict(point, end, loan);
        }
    }

    fn check_access(&mut self, point: PointId, access: Access<'a>) {
        // A read and a write of one place in one statement are one error, if rustc can see that it is one place.
        let key = (
            access.place,
            self.analysis.span(point),
            access.action == AccessKind::Read && self.differs_at_each_mention(access.place),
        );
        let is_repeat = matches!(access.action, AccessKind::Activate(_)) && self.reserved.contains(access.place);
        if is_repeat || (!self.reported.is_empty() && self.reported.contains(&key)) {
            return;
        }
        let is_denied = self.check_mutable(point, access);
        let conflict = self.scopes.conflict(point, access);
        if let Some(loan) = conflict {
            if access.action == AccessKind::Borrow(BorrowKind::TwoPhase) {
                self.reserved.insert(access.place);
            }
            self.add_conflict(point, access, loan);
        }
        if is_denied || conflict.is_some() {
            self.reported.insert(key);
        }
    }

    fn add_conflict(&mut self, point: PointId, access: Access, id: LoanId) {
        let analysis = self.analysis;
        let loan = &self.analysis.loans[id];
        if access.action != AccessKind::End
            || self.reported.insert((
                &analysis.locals[loan.place.local],
                analysis.body.nodes[loan.point].capture.unwrap_or(analysis.span(loan.point)),
                false,
            ))
        {
            let evidence = Evidence::Conflict { point, place: access.place.clone(), action: access.action, loan: id };
            self.add(borrows::conflict(analysis, point, access, loan), evidence);
        }
    }

    /// Reports a write or a mutable borrow of a place that is not mutable. Returns whether the access is denied.
    fn check_mutable(&mut self, point: PointId, Access { place, action, .. }: Access) -> bool {
        let analysis = self.analysis;
        let is_assignment = action == AccessKind::Write;
        let writes = is_assignment || matches!(action, AccessKind::Borrow(kind) if kind.is_mutable());
        if !writes {
            return false;
        }
        let Some(cause) = read_only(&analysis.body, place) else { return false };
        // A closure may capture a variable without `mut` in any way. It is the change in its body that is refused.
        if action == AccessKind::Borrow(BorrowKind::Unique) && cause == ReadOnly::Local {
            return false;
        }
        let local = &analysis.body.locals[place.local];
        let is_captured = matches!(local.origin, LocalOrigin::Captured { .. });
        // A local's first assignment is always allowed, and using one that never had a value is a different error.
        let Some(first) = self.history.earlier_assignment(point, place.local) else { return false };
        if is_assignment && place.projections.is_empty() && !is_captured {
            let evidence = Evidence::AssignedTwice { point, local: place.local, first };
            self.add(ownership::assigned_twice(analysis, point, place.local, first), evidence);
            return true;
        }
        let diagnostic = ownership::not_mutable(analysis, point, place, cause, is_assignment);
        let could_be_mut =
            !is_assignment && !is_captured && cause == ReadOnly::Local && local.origin != LocalOrigin::Reference;
        match self.not_mut.get(&place.local).filter(|_| could_be_mut) {
            Some(&earlier) => {
                ownership::add_borrow_without_mut(
                    analysis,
                    &mut self.errors[earlier].diagnostic,
                    place.local,
                    diagnostic,
                );
            }
            None => {
                let index = self.add(diagnostic, Evidence::ReadOnly { point, place: place.clone(), cause });
                if could_be_mut {
                    self.not_mut.insert(place.local, index);
                }
            }
        }
        true
    }

    fn check_move(&mut self, point: PointId, place: &MemoryPlace) {
        let analysis = self.analysis;
        let node = &self.analysis.body.nodes[point];
        if let Some(cause) = immovable(&analysis.body, place, analysis.declarations)
            && node.matched.is_none_or(|matched| self.matches.insert(matched))
        {
            let diagnostic = ownership::cannot_move(analysis, point, node.matched.unwrap_or(node.span), place, cause);
            self.add(diagnostic, Evidence::Immovable { point, place: place.clone(), cause });
        }
        self.check_initialised(point, place, true);
    }

    /// Checks that the places around an assigned one are initialised. Their other fields may have been moved.
    fn check_assignable(&mut self, point: PointId, place: &MemoryPlace) {
        let Analysis { body, declarations, .. } = self.analysis;
        for (length, projection) in place.projections.iter().enumerate().rev() {
            let base = place.prefix(length);
            let has_destructor =
                || declarations.adt_of(&body.types_along(&base)[length]).is_some_and(|adt| adt.has_destructor);
            match projection {
                Projection::Deref => return self.check_initialised(point, &base, false),
                Projection::Field { .. } if has_destructor() => return self.check_initialised(point, &base, true),
                Projection::Field { .. } => self.check_initialised(point, &base, false),
                _ => {}
            }
        }
    }

    fn check_initialised(&mut self, point: PointId, place: &MemoryPlace, with_parts: bool) {
        let mut missing = self.history.missing_value(point, place);
        if missing.is_none() && with_parts {
            missing = self.history.missing_part(point, place);
        }
        match missing {
            Some(MissingValue::NeverAssigned) if self.unassigned.insert(place.local) => {
                self.add(
                    ownership::unassigned(self.analysis, point, place.local),
                    Evidence::Unassigned { point, local: place.local },
                );
            }
            Some(MissingValue::Moved(moves)) => {
                let diagnostic = ownership::used_after_move(self.analysis, point, place, &moves);
                let (moved_at, moved) = moves[0].clone();
                let evidence = Evidence::UseAfterMove { point, used: place.clone(), moved_at, moved };
                // A later use after the same moves replaces the earlier error, unless that is about a part of this
                // place.
                let index = match self.moves.get(&moves) {
                    Some((earlier, _)) if place.is_prefix_of(earlier) && !self.differs_at_each_mention(place) => return,
                    Some(&(_, index)) => {
                        self.errors[index] = FoundError { diagnostic, evidence };
                        index
                    }
                    None => self.add(diagnostic, evidence),
                };
                self.moves.insert(moves, (place.clone(), index));
            }
            _ => {}
        }
    }
}

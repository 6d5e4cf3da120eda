//! Whether a variable may be read, written to and moved at each place where it is named, and why.

use super::{FunctionLanes, Permission, Permissions};
use crate::errors::naming;
use crate::ids::{LocalId, PointId};
use crate::loans::LoanScopes;
use crate::loans::access::{Access, AccessDepth, AccessKind};
use crate::lower::graph::{BorrowKind, LocalOrigin, MemoryPlace, Projection};
use crate::moves::{MissingValue, MoveHistory, ReadOnly, immovable, read_only};
use crate::source::{SourcePosition, Span};
use crate::types::solver::TraitSolver;
use crate::types::ty::TyHead;
use rustc_hash::FxHashSet;

/// Only the latest answers are looked through for one that is the same, which is where it nearly always is.
const ANSWERS_TO_SEARCH: usize = 16;

pub fn add(function: &mut FunctionLanes, scopes: &LoanScopes) {
    let (analysis, body) = (function.analysis, &function.analysis.body);
    let mut asker = Asker {
        scopes,
        history: MoveHistory::new(body, analysis.declarations, function.budget),
        solver: TraitSolver::new(body.environment),
    };
    let mut seen = FxHashSet::default();
    let mut add = |function: &mut FunctionLanes, local: LocalId, within: Span, point: Option<PointId>| {
        let Some(name) = body.locals[local].written_name() else { return };
        let Some(span) = find_word(analysis.lines, within, name).filter(|span| seen.insert(span.start)) else { return };
        let found = asker.permissions(function, local, point);
        let known = &mut function.all.permissions;
        let recent = known.iter().rev().take(ANSWERS_TO_SEARCH).position(|other| *other == found);
        if recent.is_none() {
            known.push(found);
        }
        function.all.mentions.push((span, (known.len() - 1 - recent.unwrap_or(0)) as u32));
    };
    for (local, declared) in body.locals.iter_enumerated() {
        if !matches!(declared.origin, LocalOrigin::Captured { .. } | LocalOrigin::GuardView) {
            add(function, local, declared.span, None);
        }
    }
    for &point in body.order.iter().filter(|&&point| !body.nodes[point].is_cleanup) {
        for access in scopes.accesses[point].iter().filter(|access| access.action != AccessKind::End) {
            let (node, local) = (&body.nodes[point], access.place.local);
            if function.budget.spend(node.span.end.column as usize / 16) {
                add(function, local, node.matched.or(node.capture).unwrap_or(node.span), Some(point));
            }
        }
    }
}

/// Finds the first place within a span's first line where a name stands by itself, and is not that of a field.
fn find_word(lines: &[String], within: Span, name: &str) -> Option<Span> {
    let text = within.text(lines);
    let is_part_of_a_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (at, _) = text.match_indices(name).find(|&(at, _)| {
        let before = &text[..at];
        let is_a_field = before.ends_with('.') && !before.ends_with("..");
        !is_a_field && !before.ends_with(is_part_of_a_name) && !text[at + name.len()..].starts_with(is_part_of_a_name)
    })?;
    let column = within.start.column + text[..at].chars().count() as u32;
    let [start, end] =
        [column, column + name.chars().count() as u32].map(|column| SourcePosition { line: within.line(), column });
    Some(Span { start, end })
}

fn granted(reason: &str) -> Permission {
    Permission { is_granted: true, reason: reason.into(), borrow: None }
}

fn refused(reason: impl Into<String>) -> Permission {
    Permission { is_granted: false, reason: reason.into(), borrow: None }
}

/// Asks the checker's stages what they would say of an access that the program does not make.
struct Asker<'a> {
    scopes: &'a LoanScopes<'a>,
    history: MoveHistory<'a>,
    solver: TraitSolver<'a>,
}

impl Asker<'_> {
    /// Answers for the moment before the statement at a point or, without a point, for where the variable is declared.
    fn permissions(&mut self, function: &FunctionLanes, local: LocalId, point: Option<PointId>) -> Permissions {
        let (analysis, body) = (function.analysis, &function.analysis.body);
        let declared = &body.locals[local];
        let variable =
            MemoryPlace { local, projections: vec![Projection::Deref; declared.origin.hidden_projections()] };
        let ty = body.types_along(&variable).swap_remove(variable.projections.len());
        let is_a_reference = matches!(ty.head, TyHead::Reference(_));
        let value = if is_a_reference { variable.then(Projection::Deref) } else { variable.clone() };
        let borrowed =
            |action| self.borrowed(function, point?, Access { place: &value, action, depth: AccessDepth::Deep });
        let [for_reading, for_writing, for_moving] =
            [AccessKind::Read, AccessKind::Borrow(BorrowKind::Mutable), AccessKind::Move].map(borrowed);
        let is_unassigned = point.is_none() && declared.origin == LocalOrigin::Late;
        let missing = match point {
            Some(point) => self.missing(function, point, &variable),
            None => is_unassigned.then(|| refused("It has no value yet.")),
        };

        let is_captured = matches!(declared.origin, LocalOrigin::Captured { .. });
        let free = if is_captured { "The closure has captured it." } else { "Nothing has borrowed it mutably." };
        let read = missing.clone().or(for_reading).unwrap_or_else(|| granted(free));
        let write = match (read_only(body, &value), for_writing) {
            _ if is_unassigned
                || point.is_some_and(|point| self.history.earlier_assignment(point, local).is_none()) =>
            {
                granted("It can be given its first value.")
            }
            (Some(ReadOnly::Local), _) => refused("It is not declared mut."),
            (Some(ReadOnly::Shared(_)), _) if is_a_reference => refused("A shared reference only allows reading."),
            (Some(ReadOnly::Shared(_)), _) => refused("This code has only a shared reference to it."),
            (None, Some(borrowed)) => borrowed,
            (None, None) if is_a_reference => missing.clone().unwrap_or_else(|| granted("It is a mutable reference.")),
            (None, None) if missing.is_some() => granted("It can be given a new value."),
            (None, None) if is_captured => granted("It is declared mut, and the closure has it to itself."),
            (None, None) => granted("It is declared mut, and nothing has borrowed it."),
        };
        let moving = if is_a_reference {
            refused("It does not own the value that it points at.")
        } else if self.solver.is_copy(&ty) {
            if read.is_granted { granted("Its type is Copy, so it is copied, and stays usable.") } else { read.clone() }
        } else if immovable(body, &variable, analysis.declarations).is_some() {
            refused("The closure must still have it after this call.")
        } else {
            missing.or(for_moving).unwrap_or_else(|| granted("It owns its value, and nothing has borrowed that."))
        };
        let name = naming::local(analysis, local).into_plain();
        Permissions {
            name,
            type_name: naming::type_name(analysis, &ty),
            is_a_reference,
            answers: [read, write, moving],
        }
    }

    /// Refuses a use of a variable that may lack its value, or a part of it.
    fn missing(&mut self, function: &FunctionLanes, point: PointId, variable: &MemoryPlace) -> Option<Permission> {
        let analysis = function.analysis;
        let missing =
            self.history.missing_value(point, variable).or_else(|| self.history.missing_part(point, variable))?;
        let MissingValue::Moved(moves) = missing else { return Some(refused("It may have no value yet.")) };
        let (at, moved) = &moves[0];
        let line = analysis.line(*at);
        Some(refused(if moved.projections.is_empty() {
            format!("Its value was moved on line {line}.")
        } else {
            format!(
                "Line {line} has moved {}, so only its other parts can be used.",
                naming::place(analysis, moved, *at).plain()
            )
        }))
    }

    /// Refuses an access that a borrow forbids.
    fn borrowed(&self, function: &FunctionLanes, point: PointId, access: Access) -> Option<Permission> {
        let analysis = function.analysis;
        let id = self.scopes.conflict(point, access)?;
        let loan = &analysis.loans[id];
        let is_a_part = loan.place.projections.iter().any(|step| matches!(step, Projection::Field { .. }));
        let what = if is_a_part {
            naming::place(analysis, &loan.place, loan.point).capitalised().into_plain()
        } else {
            "It".into()
        };
        let mutably = if loan.kind.is_mutable() { " mutably" } else { "" };
        let others = if is_a_part { " That borrow leaves its other fields free." } else { "" };
        let line = analysis.line(loan.point);
        let borrow = function.of_loan[id];
        let reason = match borrow.map(|lane| &function.all.lanes[lane as usize]) {
            Some(lane) if lane.last_line() > line => {
                format!(
                    "{what} is borrowed{mutably} by {}, from line {line} to line {}.{others}",
                    lane.name,
                    lane.last_line()
                )
            }
            _ => format!("{what} is borrowed{mutably} on line {line}, and that borrow is still in use.{others}"),
        };
        Some(Permission { borrow, ..refused(reason) })
    }
}

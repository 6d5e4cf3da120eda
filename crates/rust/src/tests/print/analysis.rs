//! Prints the stages from constraints to moves, each as remarks beside the rows of the control-flow graph.

use super::graph::GraphPrinter;
use super::list;
use crate::analysis::Analysis;
use crate::ids::LifetimeId;
use crate::loans::access::{Access, AccessKind};
use crate::loans::{LoanScopes, SolvedLifetimes};
use crate::moves::{MissingValue, MoveHistory, immovable, read_only};
use crate::solve::needed_lifetimes;

fn printer_for<'a>(analysis: &'a Analysis) -> GraphPrinter<'a> {
    GraphPrinter::new(&analysis.body, analysis.declarations)
}

/// Prints the function's name, and the locals that have a lifetime in their type.
fn heading(analysis: &Analysis, printer: &GraphPrinter) -> String {
    let mut text = printer.heading();
    for (local, ty) in analysis.constraints.local_types.iter_enumerated() {
        if ty.has_lifetimes() {
            text += &format!("    let {}: {}\n", printer.local(local), printer.types.ty(ty));
        }
    }
    text
}

/// Prints what the signature promises, and the constraints of each statement with their categories.
pub fn constraints(analysis: &Analysis) -> String {
    let Analysis { constraints, universals, .. } = analysis;
    let printer = printer_for(analysis);
    let name = |id| printer.types.lifetime_id(id);
    let mut text = heading(analysis, &printer);
    for longer in constraints.universals().skip(1) {
        for shorter in constraints.universals() {
            if longer != shorter && universals.outlives(longer, shorter) {
                text += &format!("    the signature promises {}: {}\n", name(longer), name(shorter));
            }
        }
    }
    for test in &constraints.type_tests {
        text +=
            &format!("    line {} needs {}: {}\n", test.span.line(), printer.types.ty(&test.ty), name(test.lifetime));
    }
    text + &printer.rows(|point| {
        let mut remarks = Vec::new();
        for constraint in constraints.outgoing.iter().flatten().filter(|constraint| constraint.point == point) {
            remarks.push(format!(
                "{}: {} {:?}",
                name(constraint.longer),
                name(constraint.shorter),
                constraint.category
            ));
        }
        remarks
    })
}

/// Prints the lifetimes that are live at each point, apart from the universal ones, which always are.
pub fn liveness(analysis: &Analysis) -> String {
    let printer = printer_for(analysis);
    let rows = printer.rows(|point| {
        let live = analysis.live.points.iter_enumerated().filter(|(_, points)| points.contains(&point));
        live.map(|(id, _)| printer.types.lifetime_id(id)).collect()
    });
    heading(analysis, &printer) + &rows
}

/// Prints which solved lifetimes reach into the caller, and which contain each point, apart from the universal ones.
pub fn solution(analysis: &Analysis) -> String {
    let Analysis { body, constraints, loans, solution, .. } = analysis;
    let printer = printer_for(analysis);
    let name = |id| printer.types.lifetime_id(id);
    let solved = needed_lifetimes(body, constraints, loans);
    let mut text = heading(analysis, &printer);
    for loan in loans {
        text += &format!("    the borrow at p{} has {}\n", loan.point.index(), name(loan.lifetime));
    }
    for &longer in &solved {
        for shorter in constraints.universals() {
            if longer != shorter && solution.outlives(longer, shorter) {
                text += &format!("    {} contains the end of {}\n", name(longer), name(shorter));
            }
        }
    }
    let inferred: Vec<LifetimeId> = solved.into_iter().filter(|&id| !constraints.is_universal(id)).collect();
    text + &printer
        .rows(|point| inferred.iter().filter(|&&id| solution.contains(id, point)).map(|&id| name(id)).collect())
}

/// Prints the loans and, at each point, those in scope whose local is accessed there, and the accesses that they
/// forbid.
pub fn loans(analysis: &Analysis, scopes: &LoanScopes) -> String {
    let printer = printer_for(analysis);
    let mut text = printer.heading();
    for (id, loan) in analysis.loans.iter_enumerated() {
        let borrow = printer.borrow(loan.kind, &loan.place);
        let activation = list(loan.activation, |point| format!(", activated at p{}", point.index()));
        text += &format!("    loan {}: {borrow} at p{}{activation}\n", id.index(), loan.point.index());
    }
    text + &printer.rows(|point| {
        let mut remarks = Vec::new();
        for &(id, is_active) in &scopes.in_scope[point] {
            remarks.push(format!("loan {} {}", id.index(), if is_active { "in scope" } else { "reserved" }));
        }
        let conflicts =
            scopes.accesses[point].iter().filter_map(|&access| Some((scopes.conflict(point, access)?, access)));
        for (id, access) in conflicts.chain(scopes.outliving(point)) {
            remarks.push(format!("loan {} FORBIDS {:?} of {}", id.index(), access.action, printer.place(access.place)));
        }
        remarks
    })
}

/// Prints the statements that use or change a variable, with what the move and mutability checks say about each.
pub fn moves(analysis: &Analysis, scopes: &LoanScopes) -> String {
    let Analysis { body, declarations, budget, .. } = analysis;
    let printer = printer_for(analysis);
    let mut history = MoveHistory::new(body, declarations, budget);
    let mut text = printer.heading();
    for (point, accesses) in scopes.accesses.iter_enumerated() {
        let mut is_printed = false;
        let mut remarks = Vec::new();
        for &Access { place, action, .. } in accesses {
            let is_use = matches!(action, AccessKind::Read | AccessKind::Move | AccessKind::Borrow(_));
            let is_change =
                action == AccessKind::Write || matches!(action, AccessKind::Borrow(kind) if kind.is_mutable());
            if body.locals[place.local].name.is_none() || !(is_use || is_change) {
                continue;
            }
            is_printed = true;
            if is_use {
                match history.missing_value(point, place).or_else(|| history.missing_part(point, place)) {
                    Some(MissingValue::NeverAssigned) => remarks.push("may be unassigned".into()),
                    Some(MissingValue::Moved(moves)) => {
                        remarks.push(list(moves, |(at, moved)| {
                            format!("{} moved at p{}", printer.place(&moved), at.index())
                        }));
                    }
                    None => {}
                }
            }
            if action == AccessKind::Move
                && let Some(cause) = immovable(body, place, declarations)
            {
                remarks.push(format!("immovable: {cause:?}"));
            }
            if is_change
                && let Some(cause) = read_only(body, place)
                && let Some(first) = history.earlier_assignment(point, place.local)
            {
                remarks.push(format!("read-only: {cause:?}, assigned at p{}", first.index()));
            }
        }
        if is_printed {
            text += &printer.row(point, &remarks);
        }
    }
    text
}

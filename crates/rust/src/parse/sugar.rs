//! Desugars loops, `?` and assignments to tuples as rustc does. The variables that this makes have a space in their
//! names, so they cannot collide with the user's.

use super::ast::{Arm, Expr, ExprKind, Path, Pattern, PatternKind, Stmt};
use crate::source::Span;

pub fn arm(pattern: Pattern, body: Expr) -> Arm {
    Arm { pattern, guard: None, body }
}

fn variant(name: &str, field: Pattern, span: Span) -> Pattern {
    PatternKind::TupleStruct(Path::library(name, span), vec![field]).at(span)
}

/// Builds `match value { name => body }`, which keeps the value's temporaries for as long as the body runs.
pub fn with(name: &str, value: Expr, body: Expr) -> ExprKind {
    let pattern = PatternKind::variable(name, true).at(value.span);
    ExprKind::Match(Box::new(value), vec![arm(pattern, body)])
}

pub fn while_loop(label: Option<String>, condition: Expr, body: Expr, span: Span) -> ExprKind {
    let leave = ExprKind::Break(None, None).boxed(condition.span);
    ExprKind::Loop(label, ExprKind::If(Box::new(condition), Box::new(body), Some(leave)).boxed(span))
}

/// The name of the variable that holds a `for` loop's iterator.
pub const ITERATOR: &str = "for loop";

pub fn for_loop(label: Option<String>, pattern: Pattern, items: Expr, body: Expr, span: Span) -> ExprKind {
    let head = items.span;
    let iterator = ExprKind::Borrow(true, Box::new(ExprKind::variable(ITERATOR, head))).at(head);
    let arms = vec![
        arm(PatternKind::Path(Path::library("None", head)).at(head), ExprKind::Break(None, None).at(head)),
        arm(variant("Some", pattern, head), body),
    ];
    let round = ExprKind::Match(Box::new(ExprKind::library_call("next_item", vec![iterator], head)), arms);
    let rounds = ExprKind::Loop(label, round.boxed(span)).at(span);
    ExprKind::Scope(with(ITERATOR, ExprKind::library_call("iterate", vec![items], head), rounds).boxed(span))
}

pub fn question_mark(value: Expr, span: Span) -> ExprKind {
    let bound = |case| variant(case, PatternKind::variable("the outcome", false).at(span), span);
    let outcome = || ExprKind::variable("the outcome", span);
    let failure = ExprKind::Return(Some(Box::new(ExprKind::library_call("pass_on", vec![outcome()], span))));
    let arms = vec![arm(bound("Ok"), outcome()), arm(bound("Err"), failure.at(span))];
    ExprKind::Match(Box::new(ExprKind::library_call("branch", vec![value], span)), arms)
}

/// `(a, b) = value` is `{ let (x, y) = value; a = x; b = y; }`.
pub fn assign_parts(targets: Vec<Expr>, value: Expr, span: Span) -> ExprKind {
    let mut parts = Vec::new();
    let mut assignments = Vec::new();
    for (index, target) in targets.into_iter().enumerate() {
        let name = format!("part {index}");
        let span = target.span;
        parts.push(PatternKind::variable(&name, false).at(span));
        let assignment = ExprKind::Assign(Box::new(target), Box::new(ExprKind::variable(&name, span)));
        assignments.push(Stmt::Expr(assignment.at(span), true));
    }
    let pattern = PatternKind::Tuple(parts).at(span);
    assignments.insert(0, Stmt::Let { pattern, ty: None, value: Some(Box::new(value)), otherwise: None, span });
    ExprKind::Block(None, assignments, None)
}

/// `_ = value` is `{ let _ = value; }`.
pub fn discard(value: Expr) -> ExprKind {
    let span = value.span;
    let pattern = PatternKind::Wild.at(value.span);
    ExprKind::Block(
        None,
        vec![Stmt::Let { pattern, ty: None, value: Some(Box::new(value)), otherwise: None, span }],
        None,
    )
}

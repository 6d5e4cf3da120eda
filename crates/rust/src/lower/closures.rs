//! Making a closure, and calling one.

use super::builder::CfgBuilder;
use super::captures::CaptureMode;
use super::graph::{BorrowKind, CallOrigin, Callee, CfgStatement, Inspection, Operand, Rvalue};
use super::places::{borrow, operand};
use crate::ids::ClosureId;
use crate::infer::tree::TypedExpr;
use crate::types::declarations::CallKind;
use crate::types::ty::TyHead;
use faultline_base::Result;

/// Borrows or moves each thing that the closure captures, and returns the closure that holds them.
pub fn make(builder: &mut CfgBuilder, id: ClosureId) -> Result<Rvalue> {
    let closure = &builder.input.typed.closures[id];
    // rustc keeps the borrows in such a variable alive up to the closure, though it is not captured.
    for &variable in closure.only_named.get().into_iter().flatten() {
        let place = builder.place_of(variable);
        builder.emit(CfgStatement::Inspect(Inspection::Mention, place), closure.head);
    }
    let mut operands = Vec::new();
    for (capture, ty) in builder.input.captures[id].iter().zip(&builder.resolved(&closure.ty.args[2]).args) {
        let place = capture.place(builder);
        let is_in_a_mutable_local =
            builder.inside(&place).is_some_and(|inside| builder.locals[inside.local].is_mutable);
        let value = match capture.mode {
            CaptureMode::Value => Rvalue::Use(builder.take(place)),
            CaptureMode::Shared => Rvalue::Borrow(BorrowKind::Shared, place),
            CaptureMode::Mutable if capture.is_mutable && is_in_a_mutable_local => {
                Rvalue::Borrow(BorrowKind::Mutable, place)
            }
            CaptureMode::Mutable | CaptureMode::Unique => Rvalue::Borrow(BorrowKind::Unique, place),
        };
        let held = builder.temporary(ty, closure.head)?;
        if let Some(point) = builder.set(&held.into(), value, closure.head) {
            builder.nodes[point].capture = Some(capture.used_at);
        }
        operands.push(Operand::Move(held.into()));
    }
    // rustc moves all captured values at once, so a variable of which one field is moved keeps its borrows until then.
    for capture in builder.input.captures[id].iter().rev().skip(1).filter(|capture| capture.mode == CaptureMode::Value)
    {
        let place = capture.place(builder);
        if !place.projections.is_empty() {
            builder.emit(CfgStatement::Inspect(Inspection::Mention, place), closure.head);
        }
    }
    Ok(Rvalue::Closure(id, operands))
}

/// Lowers the call of a value by the least demanding of `Fn`, `FnMut` and `FnOnce` that the value has.
pub fn call(builder: &mut CfgBuilder, callee: &TypedExpr, arguments: &TypedExpr) -> Result<Rvalue> {
    let declarations = builder.solver.declarations;
    let types = vec![builder.resolved(&callee.ty), builder.resolved(&arguments.ty)];
    // A function pointer is simply copied.
    let is_copied = matches!(types[0].head, TyHead::FnPointer | TyHead::FnItem(_));
    let mut holds =
        |kind: CallKind| !is_copied && builder.solver.may_hold(&declarations.bound(kind.trait_name(), types.clone()));
    let (name, is_mutable) = match CallKind::ALL.into_iter().find(|&kind| holds(kind)) {
        Some(CallKind::Fn) => ("call", Some(false)),
        Some(CallKind::FnMut) => ("call_mut", Some(true)),
        _ => ("call_once", None),
    };
    let receiver = match is_mutable {
        Some(is_mutable) => {
            let reference = builder.temporary(&callee.ty.borrowed(is_mutable), callee.span)?;
            let borrowed = borrow(builder, BorrowKind::of(is_mutable), callee)?;
            builder.set(&reference.into(), borrowed, callee.span);
            Operand::Move(reference.into())
        }
        None => operand(builder, callee)?,
    };
    let callee = Callee {
        function: declarations.library_function(name),
        types,
        written: Vec::new(),
        origin: CallOrigin::Value,
        line: callee.span.line(),
    };
    Ok(Rvalue::Call(callee, vec![receiver, operand(builder, arguments)?]))
}

//! Finds what a path or a method's name stands for, given the types so far.

use super::coerce::{as_slice, deref_steps, dereferenced};
use super::context::{DeferredCheck, InferenceContext, needs_annotation};
use super::tree::{BorrowKind, Callee, TypedExpr};
use crate::edition::Edition;
use crate::ids::{FunctionId, VariableId, VariantId};
use crate::parse::ast::{Path, PathSegment, VariantShape};
use crate::resolve::names::{follow, not_known, unknown};
use crate::source::Span;
use crate::types::declarations::{FunctionDef, Resolution};
use crate::types::solver::TypeVariableKind;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;
use faultline_base::words::count;

/// A function, with a variable for each of its type parameters.
pub struct FunctionInstance {
    pub callee: Callee,
    pub inputs: Vec<Ty>,
    pub output: Ty,
}

/// A struct, or a variant of an enum.
pub struct Constructor {
    pub ty: Ty,
    pub variant: VariantId,
    /// The type as the user wrote it, if that names a lifetime.
    pub written: Option<Ty>,
}

/// What a path in an expression or a pattern stands for.
pub enum ResolvedValue {
    Variable(VariableId),
    Function(FunctionInstance),
    Constructor(Constructor),
}

pub fn instance(cx: &mut InferenceContext, function: FunctionId, span: Span) -> FunctionInstance {
    let declared = &cx.declarations.functions[function];
    cx.uses_item_lacking_lifetime |= declared.lacks_lifetime;
    let (lifetimes, types) = cx.solver.fresh_arguments(&declared.generics);
    cx.deferred.extend(types.iter().map(|ty| (DeferredCheck::Known(ty.clone()), span)));
    cx.solver.require_all(&declared.generics, (&lifetimes, &types), span);
    let mut own = |ty| cx.solver.instantiate(ty, (&lifetimes, &types), span);
    let inputs = declared.inputs.iter().map(&mut own).collect();
    let output = own(&declared.output);
    FunctionInstance { callee: Callee { function, types, written: Vec::new(), is_generated: false }, inputs, output }
}

/// Instantiates one of the library's functions that operators stand for.
pub fn hidden_function(cx: &mut InferenceContext, name: &str, span: Span) -> FunctionInstance {
    let mut found = instance(cx, cx.declarations.library_function(name), span);
    found.callee.is_generated = true;
    found
}

/// Unifies a type of the function's signature with the type that the user wrote for it.
fn apply_written_type(
    cx: &mut InferenceContext,
    found: &mut FunctionInstance,
    declared: &Ty,
    written: Ty,
    span: Span,
) -> Result<()> {
    let instantiate_written = cx.instantiate_written(&written, span);
    cx.demand(&instantiate_written, &declared.substituted(&[], &found.callee.types), span)?;
    if written.names_a_lifetime() {
        found.callee.written.push((declared.clone(), written));
    }
    Ok(())
}

/// Instantiates a function with the types that the user gave in `name::<A, B>`, if any.
fn instance_as_written(
    cx: &mut InferenceContext,
    function: FunctionId,
    segment: &PathSegment,
    span: Span,
) -> Result<FunctionInstance> {
    let mut found = instance(cx, function, span);
    let declared = &cx.declarations.functions[function];
    let own = &declared.generics.own_types()[declared.inherited_types..];
    if !segment.lifetimes.is_empty() || !segment.bindings.is_empty() {
        return Err(span.unsupported("a lifetime among the generic arguments of a call"));
    } else if ![0, own.len()].contains(&segment.types.len()) {
        return Err(span.mistake(format!("{} takes {} in ::<>", segment.name, count(own.len(), "type"))));
    }
    for (parameter, written) in own.iter().zip(cx.scope.types(&segment.types)?) {
        apply_written_type(cx, &mut found, parameter, written, span)?;
    }
    Ok(found)
}

fn constructor(cx: &mut InferenceContext, written: Ty, variant: VariantId, span: Span) -> ResolvedValue {
    let ty = cx.instantiate_written(&written, span);
    ResolvedValue::Constructor(Constructor { ty, variant, written: Some(written).filter(Ty::names_a_lifetime) })
}

pub fn meaning(cx: &mut InferenceContext, path: &Path) -> Result<ResolvedValue> {
    let span = path.span;
    if let Some(variable) = path.word().and_then(|word| cx.variable_named(word)) {
        return Ok(ResolvedValue::Variable(variable));
    }
    if let Some((owner, rest)) = cx.scope.prefix(path, true)? {
        let is_struct =
            cx.declarations.adt_of(&owner).is_some_and(|adt| !adt.is_enum && (!adt.is_opaque || path.is_generated));
        let is_alias = matches!(follow(cx.declarations, path, false), Ok((Resolution::Alias(_), _)));
        let is_struct = is_struct
            && !(is_alias
                && cx
                    .declarations
                    .adt_of(&owner)
                    .is_some_and(|adt| adt.variants[VariantId::ONLY].shape != VariantShape::Named));
        return match rest {
            [] if is_struct => Ok(constructor(cx, owner, VariantId::ONLY, span)),
            [] => Err(span.mistake(format!("{} is a type, and a value is needed here", path.text()))),
            [member] => member_of(cx, owner, member, path),
            _ => Err(unknown(path)),
        };
    }
    match follow(cx.declarations, path, false)? {
        (Resolution::Function(function), [segment]) => {
            let mut found = instance_as_written(cx, function, segment, span)?;
            found.callee.is_generated = path.is_generated;
            Ok(ResolvedValue::Function(found))
        }
        (Resolution::Variant(adt, variant), [segment]) => {
            let written = cx.scope.adt(adt, segment, span, true)?;
            Ok(constructor(cx, written, variant, span))
        }
        (Resolution::Trait(id), [name, member]) if name.is_bare() => {
            let mut named = cx.declarations.methods_named(&member.name);
            let function = named.find(|&function| cx.declarations.functions[function].of_trait == Some(id));
            instance_as_written(cx, function.ok_or_else(|| unknown(path))?, member, span).map(ResolvedValue::Function)
        }
        _ => Err(unknown(path)),
    }
}

/// Resolves `Owner::member`, which is a variant or an associated function.
fn member_of(cx: &mut InferenceContext, written: Ty, member: &PathSegment, path: &Path) -> Result<ResolvedValue> {
    if let Some(adt) = cx.declarations.adt_of(&written)
        && adt.is_enum
        && let Some(variant) = adt.variants.position(|variant| variant.name == member.name && member.is_bare())
    {
        return Ok(constructor(cx, written, variant, path.span));
    }
    let owner = written.map(&mut |lifetime| lifetime, &mut |part| {
        (part.head == TyHead::Hole).then(|| cx.solver.table.fresh(TypeVariableKind::Any))
    });
    let function =
        best_fit(cx, &member.name, &owner, |function| function.owner.as_ref()).ok_or_else(|| unknown(path))?;
    let mut found = instance_as_written(cx, function, member, path.span)?;
    if let Some(declared) = &cx.declarations.functions[function].owner {
        apply_written_type(cx, &mut found, declared, written, path.span)?;
    }
    Ok(ResolvedValue::Function(found))
}

/// Finds the function of this name whose `part`, such as its receiver, unifies with the type. Inherent methods come
/// before those of traits.
fn best_fit(
    cx: &mut InferenceContext,
    name: &str,
    ty: &Ty,
    part: fn(&FunctionDef) -> Option<&Ty>,
) -> Option<FunctionId> {
    let declarations = cx.declarations;
    let (own, of_traits): (Vec<_>, Vec<_>) =
        declarations.methods_named(name).partition(|&id| declarations.functions[id].of_trait.is_none());
    own.into_iter().chain(of_traits).find(|&id| {
        let function = &declarations.functions[id];
        cx.solver.probe(|solver| {
            let (lifetimes, types) = solver.fresh_arguments(&function.generics);
            let own = |declared: &Ty| declared.substituted(&lifetimes, &types);
            // A number whose type is still open has only the methods of traits.
            let is_guess = matches!(function.owner.as_ref().map(|owner| owner.head), Some(TyHead::Scalar(_)))
                && ty.any(&mut |part| solver.table.unbound_kind(part).is_some());
            !is_guess
                && part(function).is_some_and(|part| solver.table.unify(&own(part), ty))
                && (function.of_trait.is_none() || solver.may_hold(&function.generics.bounds[0].map(own)))
        })
    })
}

/// Finds a method as rustc does. It tries the receiver by value, by shared reference and by mutable reference, and then
/// does the same after each dereference. Also returns the receiver with those adjustments.
pub fn method(cx: &mut InferenceContext, receiver: TypedExpr, name: &Path) -> Result<(FunctionInstance, TypedExpr)> {
    let steps = deref_steps(cx, &receiver.ty)?;
    let segment = &name.segments[0];
    let slice = steps
        .last()
        .filter(|last| last.head == TyHead::Array)
        .map(|array| Ty::of(TyHead::Slice, vec![array.args[0].clone()]));
    for (step, ty) in steps.iter().chain(&slice).enumerate() {
        cx.known(ty, receiver.span)?;
        // Before edition 2024, `into_iter()` on a boxed slice borrows it.
        let is_boxed_slice = cx.declarations.is_box(ty) && ty.args[0].head == TyHead::Slice;
        let must_borrow = is_boxed_slice && segment.name == "into_iter" && cx.edition < Edition::Rust2024;
        for borrow in [None, Some(BorrowKind::Shared), Some(BorrowKind::TwoPhase)].into_iter().skip(must_borrow.into())
        {
            let adjusted = borrow.map_or_else(|| ty.clone(), |kind| ty.borrowed(kind.is_mutable()));
            let Some(function) = best_fit(cx, &segment.name, &adjusted, receiver_of) else { continue };
            let found = instance_as_written(cx, function, segment, name.span)?;
            let receiver = match (borrow, ty.head) {
                (Some(kind), _) if step == steps.len() => {
                    as_slice(dereferenced(cx, receiver, &steps).borrowed(kind), &steps[step - 1], kind.is_mutable())
                }
                (Some(kind), _) => dereferenced(cx, receiver, &steps[..=step]).borrowed(kind),
                (None, TyHead::Reference(is_mutable)) if step + 1 < steps.len() => {
                    let kind = if is_mutable { BorrowKind::TwoPhase } else { BorrowKind::Shared };
                    dereferenced(cx, receiver, &steps[..=step + 1]).borrowed(kind)
                }
                (None, _) => dereferenced(cx, receiver, &steps[..steps.len().min(step + 1)]),
            };
            cx.demand(&found.inputs[0], &receiver.ty, receiver.span)?;
            return Ok((found, receiver));
        }
    }
    match steps.last() {
        Some(last) if cx.solver.table.unbound_kind(last).is_some() => Err(needs_annotation(receiver.span)),
        _ => Err(not_known(name.span, &format!("the method {} of {}", segment.name, cx.solver.show(&receiver.ty)))),
    }
}

fn receiver_of(function: &FunctionDef) -> Option<&Ty> {
    function.inputs.first().filter(|_| function.has_self)
}

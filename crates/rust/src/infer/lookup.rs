//! Finds what a path or a method's name stands for, given the types so far.

use super::coerce::{as_slice, deref_steps, dereferenced};
use super::context::{Context, Later, needs_annotation};
use super::tree::{BorrowKind, Callee, Expr};
use crate::edition::Edition;
use crate::parse::ast::{Path, Segment, Shape};
use crate::resolve::names::{follow, not_known, unknown};
use crate::source::Span;
use crate::types::declarations::{Definition, Function};
use crate::types::solver::Sort;
use crate::types::ty::{Head, Ty};
use faultline_base::Result;
use faultline_base::words::count;

/// A function, with a variable for each of its type parameters.
pub struct Instance {
    pub callee: Callee,
    pub inputs: Vec<Ty>,
    pub output: Ty,
}

/// A struct, or a variant of an enum.
pub struct Constructor {
    pub ty: Ty,
    pub variant: usize,
    /// The type as the user wrote it, if that names a lifetime.
    pub written: Option<Ty>,
}

pub enum Meaning {
    Variable(usize),
    Function(Instance),
    Constructor(Constructor),
}

pub fn instance(cx: &mut Context, function: usize, span: Span) -> Instance {
    let declared = &cx.declarations.functions[function];
    cx.uses_a_flawed_item |= declared.is_flawed;
    let (regions, types) = cx.solver.fresh_arguments(&declared.generics);
    cx.later.extend(types.iter().map(|ty| (Later::Known(ty.clone()), span)));
    cx.solver.require_all(&declared.generics, (&regions, &types), span);
    let mut own = |ty| cx.solver.instantiate(ty, (&regions, &types), span);
    let (inputs, output) = (declared.inputs.iter().map(&mut own).collect(), own(&declared.output));
    Instance { callee: Callee { function, types, written: Vec::new(), is_generated: false }, inputs, output }
}

/// One of the functions that operators stand for.
pub fn hidden_function(cx: &mut Context, name: &str, span: Span) -> Instance {
    let mut found = instance(cx, cx.declarations.known(name), span);
    found.callee.is_generated = true;
    found
}

/// Takes in a type that the user wrote for a part of the function's signature.
fn fix(cx: &mut Context, found: &mut Instance, declared: &Ty, written: Ty, span: Span) -> Result<()> {
    let opened = cx.opened(&written, span);
    cx.demand(&opened, &declared.substituted(&[], &found.callee.types), span)?;
    found.callee.written.extend(written.names_a_lifetime().then(|| (declared.clone(), written)));
    Ok(())
}

/// With the types of `name::<A, B>`.
fn instance_as_written(cx: &mut Context, function: usize, segment: &Segment, span: Span) -> Result<Instance> {
    let (mut found, declared) = (instance(cx, function, span), &cx.declarations.functions[function]);
    let own = &declared.generics.own_types()[declared.inherited.1..];
    if !segment.lifetimes.is_empty() || !segment.bindings.is_empty() {
        return Err(span.unsupported("a lifetime among the generic arguments of a call"));
    } else if ![0, own.len()].contains(&segment.types.len()) {
        return Err(span.mistake(format!("{} takes {} in ::<>", segment.name, count(own.len(), "type"))));
    }
    for (parameter, written) in own.iter().zip(cx.scope.types(&segment.types)?) {
        fix(cx, &mut found, parameter, written, span)?;
    }
    Ok(found)
}

fn constructor(cx: &mut Context, written: Ty, variant: usize, span: Span) -> Meaning {
    let ty = cx.opened(&written, span);
    Meaning::Constructor(Constructor { ty, variant, written: Some(written).filter(Ty::names_a_lifetime) })
}

pub fn meaning(cx: &mut Context, path: &Path) -> Result<Meaning> {
    let span = path.span;
    if let Some(variable) = path.word().and_then(|word| cx.variable_named(word)) {
        return Ok(Meaning::Variable(variable));
    }
    if let Some((owner, rest)) = cx.scope.prefix(path, true)? {
        let is_struct =
            cx.declarations.adt_of(&owner).is_some_and(|adt| !adt.is_enum && (!adt.is_opaque || path.is_generated));
        let is_alias = matches!(follow(cx.declarations, path, false), Ok((Definition::Alias(_), _)));
        let is_struct = is_struct
            && !(is_alias && cx.declarations.adt_of(&owner).is_some_and(|adt| adt.variants[0].shape != Shape::Named));
        return match rest {
            [] if is_struct => Ok(constructor(cx, owner, 0, span)),
            [] => Err(span.mistake(format!("{} is a type, and a value is needed here", path.text()))),
            [member] => member_of(cx, owner, member, path),
            _ => Err(unknown(path)),
        };
    }
    match follow(cx.declarations, path, false)? {
        (Definition::Function(function), [segment]) => {
            let mut found = instance_as_written(cx, function, segment, span)?;
            found.callee.is_generated = path.is_generated;
            Ok(Meaning::Function(found))
        }
        (Definition::Variant(adt, variant), [segment]) => {
            let written = cx.scope.adt(adt, segment, span, true)?;
            Ok(constructor(cx, written, variant, span))
        }
        (Definition::Trait(id), [name, member]) if name.is_bare() => {
            let mut named = cx.declarations.methods_named(&member.name);
            let function = named.find(|&function| cx.declarations.functions[function].of_trait == Some(id));
            instance_as_written(cx, function.ok_or_else(|| unknown(path))?, member, span).map(Meaning::Function)
        }
        _ => Err(unknown(path)),
    }
}

/// `Owner::member`
fn member_of(cx: &mut Context, written: Ty, member: &Segment, path: &Path) -> Result<Meaning> {
    let variants = cx.declarations.adt_of(&written).filter(|adt| adt.is_enum).map_or(&[][..], |adt| &adt.variants);
    if let Some(variant) = variants.iter().position(|variant| variant.name == member.name && member.is_bare()) {
        return Ok(constructor(cx, written, variant, path.span));
    }
    let owner = written
        .map(&mut |region| region, &mut |part| (part.head == Head::Hole).then(|| cx.solver.table.fresh(Sort::Any)));
    let function =
        best_fit(cx, &member.name, &owner, |function| function.owner.as_ref()).ok_or_else(|| unknown(path))?;
    let mut found = instance_as_written(cx, function, member, path.span)?;
    if let Some(declared) = &cx.declarations.functions[function].owner {
        fix(cx, &mut found, declared, written, path.span)?;
    }
    Ok(Meaning::Function(found))
}

/// The function of this name in which `part` can be the type. A type's own come before those of traits.
fn best_fit(cx: &mut Context, name: &str, ty: &Ty, part: fn(&Function) -> Option<&Ty>) -> Option<usize> {
    let declarations = cx.declarations;
    let (own, of_traits): (Vec<_>, Vec<_>) =
        declarations.methods_named(name).partition(|&id| declarations.functions[id].of_trait.is_none());
    own.into_iter().chain(of_traits).find(|&id| {
        let function = &declarations.functions[id];
        cx.solver.probe(|solver| {
            let (regions, types) = solver.fresh_arguments(&function.generics);
            let own = |declared: &Ty| declared.substituted(&regions, &types);
            // A number whose type is still open has only the methods of traits.
            let is_guess = matches!(function.owner.as_ref().map(|owner| owner.head), Some(Head::Scalar(_)))
                && ty.any(&mut |part| solver.table.open_sort(part).is_some());
            !is_guess
                && part(function).is_some_and(|part| solver.table.unify(&own(part), ty))
                && (function.of_trait.is_none() || solver.may_hold(&function.generics.bounds[0].map(own)))
        })
    })
}

/// Tries the receiver, a reference to it and a mutable one, and then the same for what `*` gives, as rustc does.
pub fn method(cx: &mut Context, receiver: Expr, name: &Path) -> Result<(Instance, Expr)> {
    let (steps, segment) = (deref_steps(cx, &receiver.ty)?, &name.segments[0]);
    let slice = steps
        .last()
        .filter(|last| last.head == Head::Array)
        .map(|array| Ty::of(Head::Slice, vec![array.args[0].clone()]));
    for (step, ty) in steps.iter().chain(&slice).enumerate() {
        cx.known(ty, receiver.span)?;
        // Before edition 2024, `into_iter()` on a boxed slice borrows it.
        let is_boxed_slice = cx.declarations.is_box(ty) && ty.args[0].head == Head::Slice;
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
                (None, Head::Reference(is_mutable)) if step + 1 < steps.len() => {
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
        Some(last) if cx.solver.table.open_sort(last).is_some() => Err(needs_annotation(receiver.span)),
        _ => Err(not_known(name.span, &format!("the method {} of {}", segment.name, cx.solver.show(&receiver.ty)))),
    }
}

fn receiver_of(function: &Function) -> Option<&Ty> {
    function.inputs.first().filter(|_| function.has_self)
}

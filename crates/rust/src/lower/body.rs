//! A whole function or closure: its parameters, its body and its end.

use super::builder::{CfgBuilder, LoweringInput, OuterPlaces};
use super::captures::CaptureMode;
use super::control::assign_in_own_scope;
use super::expressions::assign;
use super::graph::{Body, BodyOwner, CfgStatement, ClosureFrame, LocalOrigin, MemoryPlace, Projection, RESULT};
use super::patterns::match_and_bind;
use super::temporaries::is_constant;
use crate::ids::{ClosureId, LocalId, ids_in};
use crate::infer::ConstantValue;
use crate::infer::tree::{TypedClosure, TypedExpr, TypedFunction, TypedPattern, TypedPatternKind};
use crate::parse::ast::FunctionKind;
use crate::resolve::FunctionSource;
use crate::source::Span;
use crate::types::declarations::{CallKind, FunctionDef, LifetimeParameter, Variance};
use crate::types::solver::TraitSolver;
use crate::types::ty::{LifetimeRef, Ty};
use faultline_base::Result;
use std::rc::Rc;

/// Returns what is known of the value of a constant or a static. Such an item gets no control-flow
/// graph, so this fails unless it is plain enough that nothing in it can be borrowed wrongly.
pub fn constant_value(source: &FunctionSource, typed: &TypedFunction, solver: &TraitSolver) -> Result<ConstantValue> {
    if !is_constant(solver, &typed.body, true) {
        return Err(source
            .tree
            .span
            .unsupported("a constant that is more than literals, plain arithmetic and constructors"));
    }
    Ok(ConstantValue { number: typed.body.value, is_plain: is_constant(solver, &typed.body, false) })
}

/// Builds the control-flow graph of a function.
pub fn lower<'a>(source: &FunctionSource, input: LoweringInput, solver: &mut TraitSolver<'a>) -> Result<Body<'a>> {
    let environment = solver.environment;
    let mut function = solver.declarations.functions[source.id].clone();
    if function.inputs.iter().chain([&function.output]).any(Ty::has_associated_types) {
        let function = Rc::make_mut(&mut function);
        for ty in function.inputs.iter_mut().chain([&mut function.output]) {
            *ty = environment.normalised(ty);
        }
    }
    let hidden_types: Vec<_> =
        input.typed.hidden_types.iter().map(|(id, ty)| (*id, solver.table.resolve(ty))).collect();
    let span = source.tree.span;
    let mut builder = CfgBuilder::new(solver, input, span, assign);
    builder.is_constant = source.is_constant();
    builder.temporary(&function.output.revealed(&hidden_types), span)?;
    parameters_and_body(&mut builder, &input.typed.parameters, &input.typed.body, span)?;
    Ok(Body::new(environment, BodyOwner { function, hidden_types, closure: None }, builder.locals, builder.nodes))
}

/// Starts the graph of a closure's body, with the local for its result.
fn closure_builder<'b, 'a>(
    closure: &TypedClosure,
    input: LoweringInput<'b>,
    solver: &'b mut TraitSolver<'a>,
) -> Result<CfgBuilder<'b, 'a>> {
    let mut builder = CfgBuilder::new(solver, input, closure.span, assign);
    builder.is_closure = true;
    builder.temporary(&closure.body.ty, closure.span)?;
    Ok(builder)
}

/// Builds a closure's body with the variables from outside as they are, to find out how it uses them.
pub(super) fn survey<'b, 'a>(
    closure: &TypedClosure,
    input: LoweringInput<'b>,
    solver: &'b mut TraitSolver<'a>,
) -> Result<CfgBuilder<'b, 'a>> {
    let mut builder = closure_builder(closure, input, solver)?;
    builder.outer_places = OuterPlaces::Surveyed;
    parameters_and_body(&mut builder, &closure.parameters, &closure.body, closure.span)?;
    Ok(builder)
}

/// Builds the control-flow graph of a closure's body, as that of a function whose first parameters are the captures.
pub fn lower_closure<'a>(id: ClosureId, input: LoweringInput, solver: &mut TraitSolver<'a>) -> Result<Body<'a>> {
    let environment = solver.environment;
    let closure = &input.typed.closures[id];
    let (function, frame) = closure_signature(&solver.table.resolve(&closure.ty), solver);
    let mut builder = closure_builder(closure, input, solver)?;
    builder.locals[RESULT].ty = function.output.clone();

    let mut inner_places = Vec::new();
    for (capture, ty) in input.captures[id].iter().zip(&function.inputs) {
        let references = usize::from(frame.kind != CallKind::FnOnce) + usize::from(capture.mode != CaptureMode::Value);
        let local = builder.temporary(ty, capture.declared_at)?;
        let declared = &mut builder.locals[local];
        (declared.name, declared.is_mutable) = (Some(capture.name.clone()), capture.is_mutable);
        declared.origin = LocalOrigin::Captured { references };
        inner_places.push(MemoryPlace { local, projections: vec![Projection::Deref; references] });
    }
    let (parameters, to_take_apart) = declare_parameters(&mut builder, &closure.parameters)?;
    let outer_places = input.captures[id].iter().map(|capture| capture.place(&mut builder)).collect::<Vec<_>>();
    builder.outer_places = OuterPlaces::Captured(outer_places.into_iter().zip(inner_places).collect());

    let written = closure.written.opened(|| LifetimeRef::Erased);
    for (local, ty) in parameters.into_iter().chain([RESULT]).zip(&written.args).filter(|(_, ty)| ty.names_a_lifetime())
    {
        builder.emit(CfgStatement::Annotate(local.into(), ty.clone(), Variance::Invariant), closure.head);
    }
    let captures = input.captures[id].len();
    finish(&mut builder, (captures, function.inputs.len()), &to_take_apart, &closure.body, closure.span)?;
    let owner = BodyOwner { function: Rc::new(function), hidden_types: Vec::new(), closure: Some(frame) };
    Ok(Body::new(environment, owner, builder.locals, builder.nodes))
}

/// Gives a closure the signature of a function, with a lifetime parameter in place of each lifetime in its type.
fn closure_signature(ty: &Ty, solver: &TraitSolver) -> (FunctionDef, ClosureFrame) {
    let mut generics = solver.environment.generics.clone();
    let function_lifetimes = generics.lifetimes.len();
    let mut fresh = || LifetimeRef::Parameter(generics.lifetimes.push(LifetimeParameter { name: None }));
    let ty = ty.map(&mut |_| fresh(), &mut |_| None);
    let outer_lifetimes = function_lifetimes + ty.all_lifetimes().len();
    let (marker, signature, captures) = (&ty.args[0], &ty.args[1], &ty.args[2]);
    let kind = CallKind::ALL
        .into_iter()
        .find(|&kind| solver.declarations.marker_of(kind) == *marker)
        .unwrap_or(CallKind::FnOnce);

    let call = fresh();
    let signature = signature.opened(fresh);
    let (inputs, output) = signature.inputs_and_output();
    let as_passed = |capture: &Ty| {
        if kind == CallKind::FnOnce { capture.clone() } else { capture.reference(kind == CallKind::FnMut, call) }
    };
    let function = FunctionDef {
        inputs: captures.args.iter().map(as_passed).chain(inputs.iter().cloned()).collect(),
        output: output.clone(),
        generics,
        ..FunctionDef::named("the closure", FunctionKind::Function)
    };
    (function, ClosureFrame { kind, function_lifetimes, outer_lifetimes })
}

/// The parameters whose patterns are more than a name, each with its local.
type ToTakeApart<'t> = Vec<(LocalId, &'t TypedPattern)>;

fn declare_parameters<'t>(
    builder: &mut CfgBuilder,
    patterns: &'t [TypedPattern],
) -> Result<(Vec<LocalId>, ToTakeApart<'t>)> {
    let mut locals = Vec::new();
    let mut to_take_apart = Vec::new();
    for pattern in patterns {
        if let TypedPatternKind::Binding { variable, by_reference: None, inner: None } = pattern.kind {
            locals.push(builder.declare(variable));
        } else {
            let local = builder.temporary(&pattern.ty, pattern.span)?;
            locals.push(local);
            to_take_apart.push((local, pattern));
        }
    }
    Ok((locals, to_take_apart))
}

fn parameters_and_body(
    builder: &mut CfgBuilder,
    parameters: &[TypedPattern],
    body: &TypedExpr,
    span: Span,
) -> Result<()> {
    let (_, to_take_apart) = declare_parameters(builder, parameters)?;
    finish(builder, (0, parameters.len()), &to_take_apart, body, span)
}

/// Builds the body. Of so many parameters, the first few may stand for a closure's captures.
fn finish(
    builder: &mut CfgBuilder,
    (captures, parameters): (usize, usize),
    to_take_apart: &ToTakeApart,
    body: &TypedExpr,
    span: Span,
) -> Result<()> {
    builder.scope(span, |builder, scope| {
        // The captures are dropped last, and from first to last, as the fields of a struct are.
        for parameter in ids_in::<LocalId>(1..1 + captures).rev().chain(ids_in(1 + captures..1 + parameters)) {
            builder.drop_with(parameter, scope);
            if let Some((_, pattern)) = to_take_apart.iter().find(|(local, _)| *local == parameter) {
                match_and_bind(builder, pattern, &parameter.into(), pattern.span, scope, builder.next_scope())?;
            }
        }
        assign_in_own_scope(builder, &RESULT.into(), body)
    })?;
    builder.open.append(&mut builder.returns);
    builder.on_line_of(span.last(), |builder| builder.emit(CfgStatement::Return, span.last()));
    Ok(())
}

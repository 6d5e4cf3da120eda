//! A whole function: its parameters, its body and its end.

use super::builder::CfgBuilder;
use super::control::assign_in_own_scope;
use super::expressions::assign;
use super::graph::{Body, CfgStatement, RESULT};
use super::patterns::match_and_bind;
use super::temporaries::is_constant;
use crate::edition::Edition;
use crate::ids::{LocalId, ids_in};
use crate::infer::tree::{TypedFunction, TypedPatternKind};
use crate::resolve::FunctionSource;
use crate::types::solver::TraitSolver;
use faultline_base::Result;

/// Returns the value of a constant or a static, if that is a known whole number. Such an item gets no control-flow
/// graph, so this fails unless it is plain enough that nothing in it can be borrowed wrongly.
pub fn constant_value(source: &FunctionSource, typed: &TypedFunction, solver: &TraitSolver) -> Result<Option<i128>> {
    if !is_constant(solver, &typed.body, true) {
        return Err(source.tree.span.unsupported("a constant that is more than literals and plain arithmetic"));
    }
    Ok(typed.body.value)
}

/// Builds the control-flow graph of a function.
pub fn lower<'a>(
    source: &FunctionSource,
    typed: &'a TypedFunction,
    solver: TraitSolver<'a>,
    edition: Edition,
) -> Result<Body> {
    let function = &solver.declarations.functions[source.id];
    let span = source.tree.span;
    let mut builder = CfgBuilder::new(solver, &typed.variables, span, edition, assign);
    builder.temporary(&function.output, span)?;
    let mut to_take_apart = Vec::new();
    for pattern in &typed.parameters {
        match pattern.kind {
            TypedPatternKind::Binding { variable, by_reference: None, inner: None } => {
                builder.declare(variable);
            }
            _ => to_take_apart.push((builder.temporary(&pattern.ty, pattern.span)?, pattern)),
        }
    }
    builder.scope(span, |builder, scope| {
        for parameter in ids_in::<LocalId>(1..1 + typed.parameters.len()) {
            builder.drop_with(parameter, scope);
            if let Some((_, pattern)) = to_take_apart.iter().find(|(local, _)| *local == parameter) {
                match_and_bind(builder, pattern, &parameter.into(), pattern.span, scope, builder.next_scope())?;
            }
        }
        assign_in_own_scope(builder, &RESULT.into(), &typed.body)
    })?;
    builder.open.append(&mut builder.returns);
    builder.emit(CfgStatement::Return, span.last());
    Ok(Body::new(source.id, typed.parameters.len(), builder.locals, builder.nodes))
}

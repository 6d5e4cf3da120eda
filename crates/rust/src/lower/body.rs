//! A whole function: its parameters, its body and its end.

use super::builder::Builder;
use super::control::finished;
use super::expressions::assign;
use super::graph::{Body, RESULT, Statement};
use super::patterns::match_and_bind;
use super::temporaries::is_constant;
use crate::edition::Edition;
use crate::infer::tree::{PatternKind, Typed};
use crate::parse::ast::FunctionKind;
use crate::resolve::Source;
use crate::types::solver::Solver;
use faultline_base::Result;

/// None for a constant or a static, in which nothing can be borrowed wrongly.
pub fn lower<'a>(source: &Source, typed: &'a Typed, solver: Solver<'a>, edition: Edition) -> Result<Option<Body>> {
    let (function, span) = (&solver.declarations.functions[source.id], source.tree.span);
    let mut builder = Builder::new(solver, &typed.variables, span, edition, assign);
    if function.kind != FunctionKind::Function {
        let is_plain = is_constant(&mut builder, &typed.body, true);
        return if is_plain {
            Ok(None)
        } else {
            Err(span.unsupported("a constant that is more than literals and plain arithmetic"))
        };
    }
    builder.temporary(&function.output, span)?;
    let mut to_take_apart = Vec::new();
    for pattern in &typed.parameters {
        match pattern.kind {
            PatternKind::Binding { variable, by_reference: None, inner: None } => _ = builder.declare(variable),
            _ => to_take_apart.push((builder.temporary(&pattern.ty, pattern.span)?, pattern)),
        }
    }
    builder.scope(span, |builder, scope| {
        for parameter in 1..=typed.parameters.len() {
            builder.drop_with(parameter, scope);
            if let Some((_, pattern)) = to_take_apart.iter().find(|(local, _)| *local == parameter) {
                match_and_bind(builder, pattern, &parameter.into(), pattern.span, scope, builder.depth())?;
            }
        }
        finished(builder, &RESULT.into(), &typed.body)
    })?;
    builder.open.append(&mut builder.returns);
    builder.emit(Statement::Return, span.last());
    Ok(Some(Body::new(source.id, typed.parameters.len(), builder.locals, builder.nodes)))
}

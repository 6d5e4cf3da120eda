//! Checks the signatures of functions, constants and statics.

use super::written_types::{check_bounds, check_type, check_value_type};
use crate::ids::ScopeId;
use crate::limits::Budget;
use crate::parse::ast::FunctionKind;
use crate::resolve::{FunctionSource, ResolvedProgram};
use crate::types::declarations::{DeclarationTable, FunctionDef};
use crate::types::environment::Environment;
use crate::types::solver::TraitSolver;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;

pub fn check_signature(resolved: &ResolvedProgram, source: &FunctionSource, budget: &Budget) -> Result<()> {
    let declarations = &resolved.declarations;
    let function = &declarations.functions[source.id];
    let span = source.tree.span;
    let environment = Environment::new(declarations, &function.generics, budget);
    let mut solver = TraitSolver::new(&environment);
    for ty in function.inputs.iter().chain([&function.output]) {
        if function.has_body { check_value_type(&mut solver, ty, span)? } else { check_type(&mut solver, ty, span)? }
    }
    let own_bounds = &function.generics.bounds[function.inherited.bounds..];
    check_bounds(&mut solver, own_bounds, span)?;
    for &opaque in &function.opaques {
        check_bounds(&mut solver, &declarations.opaques[opaque].promises.bounds, span)?;
    }
    let is_generic = |ty: &Ty| ty.has_lifetimes() || ty.any(&mut |part| matches!(part.head, TyHead::Parameter(_)));
    if own_bounds.iter().any(|bound| !bound.types().any(is_generic)) {
        return Err(span.unsupported("a bound that mentions no parameter"));
    }
    if function.has_self && !has_a_known_receiver(declarations, function) {
        return Err(span.unsupported("this type of self"));
    }
    if function.kind == FunctionKind::Static {
        solver.require(declarations.bound("Sync", vec![function.output.clone()]), span);
    }

    let is_main =
        function.name == "main" && function.owner.is_none() && source.scope == resolved.scope_id(ScopeId::ROOT);
    if is_main || source.tree.is_test {
        let is_plain =
            function.inputs.is_empty() && function.generics.types.is_empty() && function.generics.lifetimes.is_empty();
        let gives_a_status = solver.may_hold(&declarations.bound("Termination", vec![function.output.clone()]));
        if !is_plain || !gives_a_status || function.kind != FunctionKind::Function {
            let what = if is_main { "main" } else { "a test" };
            return Err(span.mistake(format!("{what} takes no parameters, and returns nothing or a Result<(), _>")));
        }
    }
    solver.solve_obligations()
}

/// Returns whether `self` is the function's own type, behind any references and pointers such as `Box` and `Rc`.
fn has_a_known_receiver(declarations: &DeclarationTable, function: &FunctionDef) -> bool {
    let mut receiver = &function.inputs[0];
    while Some(receiver) != function.owner.as_ref() {
        let is_pointer = declarations.adt_of(receiver).is_some_and(|adt| adt.is_pointer && adt.name != "Weak");
        if !is_pointer && !matches!(receiver.head, TyHead::Reference(_)) {
            return false;
        }
        receiver = &receiver.args[0];
    }
    true
}

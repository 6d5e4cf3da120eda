//! What a written type or bound demands of its arguments.

use crate::ids::TypeParameterId;
use crate::parse::ast::FunctionKind;
use crate::source::Span;
use crate::types::declarations::{BuiltInTrait, DeclarationTable, FunctionDef, TraitBound};
use crate::types::solver::TraitSolver;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;

/// Adds the obligations that a written type places on its arguments.
pub fn check_type(solver: &mut TraitSolver, ty: &Ty, span: Span) -> Result<()> {
    let declarations = solver.declarations;
    match ty.head {
        TyHead::Adt(id) => solver.require_all(&declarations.adts[id].generics, (&ty.lifetimes, &ty.args), span),
        TyHead::Tuple | TyHead::Array | TyHead::Slice => {
            let elements = if ty.head == TyHead::Array { &ty.args[..1] } else { &ty.args };
            for element in elements {
                solver.require_as_written(&declarations.bound("Sized", vec![element.clone()]), span);
            }
        }
        TyHead::Associated(of_trait, _) => {
            let bound = TraitBound { lifetimes: ty.lifetimes.clone(), ..TraitBound::new(of_trait, ty.args.clone()) };
            solver.require_as_written(&bound, span);
        }
        TyHead::Dyn(_) => check_object(declarations, ty, span)?,
        _ => {}
    }
    ty.args.iter().try_for_each(|arg| check_type(solver, arg, span))
}

/// Checks the type of something that is held by value, and so must have a size.
pub fn check_value_type(solver: &mut TraitSolver, ty: &Ty, span: Span) -> Result<()> {
    check_type(solver, ty, span)?;
    solver.require_as_written(&solver.declarations.bound("Sized", vec![ty.clone()]), span);
    solver.solve_obligations()
}

/// Checks the types in some bounds, and that they meet what each trait demands of its parameters.
pub fn check_bounds(solver: &mut TraitSolver, bounds: &[TraitBound], span: Span) -> Result<()> {
    for bound in bounds {
        // The subject of an associated type's own bound is that type.
        for ty in bound.types().filter(|ty| !matches!(ty.head, TyHead::Associated(..))) {
            check_type(solver, ty, span)?;
        }
        let demands = solver.declarations.traits[bound.of_trait].generics.bounds.iter();
        for demand in demands.filter(|demand| !is_self(demand.subject())) {
            solver.require_as_written(&demand.substituted(&bound.lifetimes, &bound.args), span);
        }
    }
    solver.solve_obligations()
}

fn is_self(ty: &Ty) -> bool {
    ty.head == TyHead::Parameter(TypeParameterId::SELF)
}

/// Returns whether the type needs to know what `Self` is. An associated type of `Self` does not: a `dyn` names it.
fn mentions_self(ty: &Ty) -> bool {
    is_self(ty) || (!matches!(ty.head, TyHead::Associated(..)) && ty.args.iter().any(mentions_self))
}

/// Checks that a trait can stand behind `dyn`, which takes that each of its methods can be called without the type.
fn check_object(declarations: &DeclarationTable, object: &Ty, span: Span) -> Result<()> {
    let bounds = declarations.object_bounds(object, object);
    for bound in &bounds {
        let declared = &declarations.traits[bound.of_trait];
        let mut supertraits = declared.generics.bounds.iter().filter(|supertrait| is_self(supertrait.subject()));
        // The library's provided methods that need the type all require `Self: Sized`, which its text leaves out.
        let mut functions = declared
            .functions
            .iter()
            .map(|&id| &declarations.functions[id])
            .filter(|function| declared.is_user_defined || !function.has_body);
        let obstacle = if declared.built_in == Some(BuiltInTrait::Sized) {
            Some("it requires Sized".into())
        } else if supertraits.any(|supertrait| supertrait.args[1..].iter().any(mentions_self)) {
            Some("a supertrait has Self among its arguments".into())
        } else {
            functions.find_map(|function| obstacle_in(declarations, function))
        };
        if let Some(obstacle) = obstacle {
            let name = &declarations.traits[bounds[0].of_trait].name;
            return Err(span.mistake(format!("the trait {name} cannot be used with dyn, because {obstacle}")));
        }
    }
    Ok(())
}

fn obstacle_in(declarations: &DeclarationTable, function: &FunctionDef) -> Option<String> {
    let own_bounds = function.generics.bounds[function.inherited.bounds..].iter().cloned();
    let is_left_out = declarations.with_supertraits(own_bounds).iter().any(|bound| {
        is_self(bound.subject()) && declarations.traits[bound.of_trait].built_in == Some(BuiltInTrait::Sized)
    });
    let fault = match function.kind {
        FunctionKind::Constant => "is a constant",
        _ if is_left_out => return None,
        _ if !function.has_self => "has no self",
        _ if function.generics.types.len() > function.inherited.types => "has a type parameter",
        _ if function.inputs[1..].iter().chain([&function.output]).any(mentions_self) => "has Self in its signature",
        _ if function.generics.bounds.len() > function.inherited.bounds => "has a where clause",
        _ => return None,
    };
    Some(format!("{} {fault}", function.name))
}

//! Checks that a function in an impl can be called wherever the trait's declaration of it can.

use crate::ids::ids_in;
use crate::limits::Budget;
use crate::source::Span;
use crate::types::declarations::{DeclarationTable, FunctionDef, GenericsDef, Inherited, TraitBound, Variance};
use crate::types::environment::Environment;
use crate::types::outlives::{KnownOutlives, Outliver};
use crate::types::solver::TraitSolver;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use crate::types::variance::relate;
use faultline_base::Result;

pub fn check_function(
    declarations: &DeclarationTable,
    own: &FunctionDef,
    declared: &FunctionDef,
    header: &TraitBound,
    span: Span,
    budget: &Budget,
) -> Result<()> {
    let differs = |how: &str| {
        span.mistake(format!(
            "{} must have {how} as in the trait {}",
            own.name, declarations.traits[header.of_trait].name
        ))
    };
    let counts =
        |function: &FunctionDef| (function.generics.types.len() - function.inherited.types, function.anonymous_types);
    if (own.kind, own.has_self, own.inputs.len()) != (declared.kind, declared.has_self, declared.inputs.len()) {
        return Err(differs("the same parameters"));
    } else if own.lacks_lifetime || declared.lacks_lifetime {
        return Ok(());
    } else if counts(own) != counts(declared) || early_lifetimes(own).len() != early_lifetimes(declared).len() {
        return Err(differs("the same generic parameters"));
    }

    // A caller may rely on the impl's generics, and on those of the trait's function.
    let (generics, promised) = as_seen_by_a_caller(own, declared, header);
    let environment = Environment::new(declarations, &generics, budget);
    let mut solver = TraitSolver::tracking_lifetimes(&environment);
    let mut lifetimes = own.generics.own_lifetimes();
    for lifetime in &mut lifetimes[own.inherited.lifetimes..] {
        *lifetime = solver.table.fresh_lifetime();
    }
    for (own_index, declared_index) in early_lifetimes(own).into_iter().zip(early_lifetimes(declared)) {
        lifetimes[own_index] =
            generics.own_lifetimes()[own.inherited.lifetimes + declared_index - declared.inherited.lifetimes];
    }
    let promised = environment.normalised(&promised);
    let given = environment.normalised(&signature(own).substituted(&lifetimes, &generics.own_types()));
    if !solver.probe(|solver| solver.table.unify(&given, &promised)) {
        return Err(differs(&format!("the same types, {},", solver.show(&promised))));
    }
    // This solver does not skip `Sized` and `Send`, as one that tracks lifetimes does.
    for checking in [&mut TraitSolver::new(&environment), &mut solver] {
        checking.require_all(&own.generics, (&lifetimes, &generics.own_types()), span);
        checking.solve_obligations().map_err(|_| differs("the same bounds"))?;
    }
    let mut needed = Vec::new();
    relate(declarations, (&given, &promised), Variance::Covariant, &mut |longer, shorter| {
        needed.push((Outliver::Lifetime(longer), shorter))
    });
    let known = KnownOutlives::new(declarations, &generics, promised.args.iter().chain(&header.args));
    if check_outlives(&mut solver, needed, &known) { Ok(()) } else { Err(differs("the same lifetimes")) }
}

fn signature(function: &FunctionDef) -> Ty {
    Ty::of(TyHead::FnPointer, function.inputs.iter().chain([&function.output]).cloned().collect())
}

/// Returns the positions of the function's own lifetimes that are not late bound.
fn early_lifetimes(function: &FunctionDef) -> Vec<usize> {
    let own = ids_in(function.inherited.lifetimes..function.generics.lifetimes.len());
    own.filter(|&id| !function.is_late_bound(id)).map(|id| id.index()).collect()
}

/// Returns the impl's generics followed by those of the trait's function, and that function's signature in these terms.
fn as_seen_by_a_caller(own: &FunctionDef, declared: &FunctionDef, header: &TraitBound) -> (GenericsDef, Ty) {
    let mut generics = own.generics.clone();
    generics.lifetimes.truncate(own.inherited.lifetimes);
    generics.lifetimes.extend(declared.generics.lifetimes.iter().skip(declared.inherited.lifetimes).cloned());
    let lifetimes = [&header.lifetimes, &generics.own_lifetimes()[own.inherited.lifetimes..]].concat();
    let types = [&header.args, &generics.own_types()[own.inherited.types..]].concat();

    let Inherited { bounds, outlives, type_outlives, .. } = own.inherited;
    generics.bounds.truncate(bounds);
    generics.outlives.truncate(outlives);
    generics.type_outlives.truncate(type_outlives);
    let stated = &declared.generics;
    generics
        .bounds
        .extend(stated.bounds[declared.inherited.bounds..].iter().map(|bound| bound.substituted(&lifetimes, &types)));
    for &(longer, shorter) in &stated.outlives {
        generics.outlives.push((longer.substituted(&lifetimes), shorter.substituted(&lifetimes)));
    }
    for (ty, shorter) in &stated.type_outlives {
        generics.type_outlives.push((ty.substituted(&lifetimes, &types), shorter.substituted(&lifetimes)));
    }
    (generics, signature(declared).substituted(&lifetimes, &types))
}

/// Returns whether the lifetime variables can be chosen so that all of `needed` holds, with all that the solver needs.
pub fn check_outlives(
    solver: &mut TraitSolver,
    mut needed: Vec<(Outliver, LifetimeRef)>,
    known: &KnownOutlives,
) -> bool {
    needed.extend(solver.take_outlives());
    for &(one, other) in &solver.table.equal_lifetimes {
        needed.extend([(Outliver::Lifetime(one), other), (Outliver::Lifetime(other), one)]);
    }
    let is_variable = |lifetime: LifetimeRef| matches!(lifetime, LifetimeRef::Variable(_));
    needed.iter().filter(|(longer, _)| !matches!(longer, Outliver::Lifetime(longer) if is_variable(*longer))).all(
        |(longer, first)| {
            let mut outlived = vec![*first];
            let mut next = 0;
            while next < outlived.len() && solver.budget.spend(needed.len()) {
                for (from, to) in &needed {
                    if is_variable(outlived[next])
                        && *from == Outliver::Lifetime(outlived[next])
                        && !outlived.contains(to)
                    {
                        outlived.push(*to);
                    }
                }
                next += 1;
            }
            outlived
                .into_iter()
                .all(|shorter| is_variable(shorter) || known.holds(solver.declarations, longer, shorter))
        },
    )
}

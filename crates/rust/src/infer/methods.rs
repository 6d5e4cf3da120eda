//! Finds the function that `value.name()` or `Type::name` stands for, as rustc does.

use super::coerce::{deref_steps, dereferenced};
use super::context::{InferenceContext, needs_annotation};
use super::paths::{FunctionInstance, instance_as_written};
use super::tree::{BorrowKind, TypedExpr, TypedExprKind};
use crate::edition::Edition;
use crate::ids::{FunctionId, ScopeId, TraitId};
use crate::parse::ast::Path;
use crate::resolve::names::not_known;
use crate::source::Span;
use crate::types::declarations::FunctionDef;
use crate::types::scopes::Visibility;
use crate::types::ty::{Ty, TyHead};
use faultline_base::{Error, Result};

/// One search for a function of some name.
struct Probe<'p> {
    name: &'p str,
    span: Span,
    /// Gives the part of a function that must fit the type: its receiver, or the type that it belongs to.
    part: fn(&FunctionDef) -> Option<&Ty>,
    /// The traits that a type parameter or a trait object is known to have, each with that type. They need no `use`.
    known_traits: Vec<(TraitId, Ty)>,
    /// A function that would have fitted, if it were public or its trait were in scope.
    out_of_reach: Option<FunctionId>,
}

impl<'p> Probe<'p> {
    fn new(
        cx: &InferenceContext,
        name: &'p str,
        span: Span,
        part: fn(&FunctionDef) -> Option<&Ty>,
        types: &[Ty],
    ) -> Self {
        let mut known_traits = Vec::new();
        for ty in types {
            let bounds = match ty.head {
                TyHead::Parameter(_) => &cx.solver.environment.assumed,
                TyHead::Dyn(_) => &cx.solver.promised_bounds(ty),
                _ => continue,
            };
            known_traits
                .extend(bounds.iter().filter(|bound| bound.subject() == ty).map(|bound| (bound.of_trait, ty.clone())));
        }
        Self { name, span, part, known_traits, out_of_reach: None }
    }

    /// Finds the function whose part is this type. A type's own functions come before those of the traits in scope.
    fn pick(&mut self, cx: &mut InferenceContext, ty: &Ty) -> Result<Option<FunctionId>> {
        let declarations = cx.declarations;
        let mut own = Vec::new();
        let mut of_traits = Vec::new();
        for id in declarations.methods_named(self.name) {
            let function = &*declarations.functions[id];
            let is_out_of_sight =
                function.visibility == Visibility::Within(ScopeId::ROOT) && !cx.scope.names.in_library;
            if is_out_of_sight || !self.fits(cx, function, ty, None) {
                continue;
            }
            let mut subjects = self.known_traits.iter().filter(|(known, _)| Some(*known) == function.of_trait());
            match function.of_trait() {
                None if cx.scope.names.can_see(function.visibility) => own.push(id),
                Some(_) if subjects.any(|(_, subject)| self.fits(cx, function, ty, Some(subject))) => own.push(id),
                Some(of_trait) if is_in_scope(cx, of_trait) => of_traits.push(id),
                _ => self.out_of_reach = self.out_of_reach.or(Some(id)),
            }
        }
        match if own.is_empty() { &of_traits[..] } else { &own[..] } {
            [] => Ok(None),
            [only] => Ok(Some(*only)),
            _ if cx.solver.table.resolve(ty).any(&mut |part| matches!(part.head, TyHead::Variable(_))) => {
                Err(needs_annotation(self.span))
            }
            _ => Err(self
                .span
                .mistake(format!("more than one {0} applies here; name its trait, as in Trait::{0}(…)", self.name))),
        }
    }

    /// Returns whether the function's part can be this type. If `subject` is given, that must be its `Self`.
    fn fits(&self, cx: &mut InferenceContext, function: &FunctionDef, ty: &Ty, subject: Option<&Ty>) -> bool {
        let Some(part) = (self.part)(function).filter(|part| cx.solver.looks_like(part, ty, true)) else {
            return false;
        };
        cx.solver.probe(|solver| {
            // A number whose type is still open has only the methods of traits.
            let is_guess = matches!(function.owner.as_ref().map(|owner| owner.head), Some(TyHead::Scalar(_)))
                && solver.table.resolve(ty).any(&mut |part| matches!(part.head, TyHead::Variable(_)));
            let (lifetimes, types) = solver.fresh_arguments(&function.generics);
            let bounds =
                &function.generics.bounds[..if function.of_trait().is_some() { 1 } else { function.inherited.bounds }];
            !is_guess
                && solver.table.unify(&part.substituted(&lifetimes, &types), ty)
                && subject.is_none_or(|subject| solver.table.unify(&types[0], subject))
                && bounds.iter().all(|bound| solver.may_hold_as_written(&bound.substituted(&lifetimes, &types)))
        })
    }

    /// Words the error for a search that has found nothing. `what` names what was looked for.
    fn failure(&self, cx: &InferenceContext, what: &str) -> Error {
        let Some(function) = self.out_of_reach else { return not_known(self.span, what) };
        let Some(of_trait) = cx.declarations.functions[function].of_trait() else {
            return self.span.mistake(format!("{} is private; declare it with pub", self.name));
        };
        let name = &cx.declarations.traits[of_trait].name;
        match cx.scope.names.home_of_trait(of_trait) {
            Some(home) => self.span.mistake(format!(
                "{} comes from the trait {name}, which is not in scope; add “use {home}::{name};”",
                self.name
            )),
            None => not_known(self.span, what),
        }
    }
}

fn is_in_scope(cx: &InferenceContext, id: TraitId) -> bool {
    cx.scope.own_trait.as_ref().is_some_and(|own| own.of_trait == id) || cx.scope.names.has_trait(id)
}

pub fn associated_function(cx: &mut InferenceContext, owner: &Ty, name: &str, path: &Path) -> Result<FunctionId> {
    let mut probe = Probe::new(cx, name, path.span, |function| function.owner.as_ref(), std::slice::from_ref(owner));
    probe.pick(cx, owner)?.ok_or_else(|| probe.failure(cx, &path.text()))
}

/// Finds a method. It tries the receiver by value, by shared reference and by mutable reference, and then does the same
/// after each dereference. Also returns the receiver with those adjustments.
pub fn method(cx: &mut InferenceContext, receiver: TypedExpr, name: &Path) -> Result<(FunctionInstance, TypedExpr)> {
    let steps = deref_steps(cx, &receiver.ty)?;
    // rustc looks for no method until it knows every type that the receiver can be dereferenced to.
    for ty in &steps {
        cx.known(ty, receiver.span)?;
    }
    let segment = &name.segments[0];
    let mut probe = Probe::new(
        cx,
        &segment.name,
        name.span,
        |function| function.inputs.first().filter(|_| function.has_self),
        &steps,
    );
    let slice = steps
        .last()
        .filter(|last| last.head == TyHead::Array)
        .map(|array| Ty::of(TyHead::Slice, vec![array.args[0].clone()]));
    for (step, ty) in steps.iter().chain(&slice).enumerate() {
        // Before edition 2024, `into_iter()` on a boxed slice borrows it.
        let is_boxed_slice = cx.declarations.is_box(ty) && ty.args[0].head == TyHead::Slice;
        let must_borrow = is_boxed_slice && segment.name == "into_iter" && cx.edition < Edition::Rust2024;
        for borrow in [None, Some(BorrowKind::Shared), Some(BorrowKind::TwoPhase)].into_iter().skip(must_borrow.into())
        {
            let adjusted = borrow.map_or_else(|| ty.clone(), |kind| ty.borrowed(kind.is_mutable()));
            let Some(function) = probe.pick(cx, &adjusted)? else { continue };
            let found = instance_as_written(cx, function, segment, name.span)?;
            let receiver = match (borrow, ty.head) {
                (Some(kind), _) if step == steps.len() => {
                    dereferenced(cx, receiver, &steps).borrowed(kind).adjusted(adjusted, TypedExprKind::Unsize)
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
        _ => Err(probe.failure(cx, &format!("the method {} of {}", segment.name, cx.solver.show(&receiver.ty)))),
    }
}

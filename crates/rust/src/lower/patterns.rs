//! A pattern as the tests that it makes on a place, and the variables that it then binds.

use super::builder::{Branch, CfgBuilder, OpenEdges};
use super::graph::{BorrowKind, CfgStatement, Decision, Inspection, MemoryPlace, Projection, Rvalue};
use crate::ids::{DropScopeId, LocalId, VariableId};
use crate::infer::tree::{TypedPattern, TypedPatternKind};
use crate::limits::MOST_ALTERNATIVES;
use crate::operations::PatternTest;
use crate::source::Span;
use crate::types::declarations::Variance;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;

#[derive(Clone)]
pub struct Binding {
    pub variable: VariableId,
    pub place: MemoryPlace,
    pub by_reference: Option<bool>,
    pub span: Span,
}

/// One of the patterns without `|` that a pattern expands to.
#[derive(Clone, Default)]
pub struct Alternative {
    pub tests: Vec<(PatternTest, MemoryPlace)>,
    pub bindings: Vec<Binding>,
    /// The places for which the pattern names a type with a lifetime.
    written: Vec<(MemoryPlace, Ty)>,
}

pub fn alternatives(builder: &CfgBuilder, pattern: &TypedPattern, place: &MemoryPlace) -> Result<Vec<Alternative>> {
    let mut found = vec![Alternative::default()];
    add(builder, pattern, place, &mut found)?;
    Ok(found)
}

fn add(builder: &CfgBuilder, pattern: &TypedPattern, place: &MemoryPlace, found: &mut Vec<Alternative>) -> Result<()> {
    let ty = builder.resolved(&pattern.ty);
    let mut test = |test: PatternTest| {
        for alternative in found.iter_mut() {
            alternative.tests.push((test.clone(), place.clone()));
        }
    };
    let covers_type = |low: i128, high: i128| match ty.head {
        TyHead::Scalar(scalar) => scalar.range().is_some_and(|(least, greatest)| low <= least && greatest <= high),
        _ => false,
    };
    match &pattern.kind {
        TypedPatternKind::Wild => {}
        TypedPatternKind::Range(low, high) if covers_type(*low, *high) => {}
        TypedPatternKind::Range(low, high) => test(PatternTest::Range(*low, *high)),
        TypedPatternKind::Value(value) => test(PatternTest::Equals(value.map(|ty| builder.resolved(ty)))),
        TypedPatternKind::Deref(inner) => add(builder, inner, &place.then(Projection::Deref), found)?,
        &TypedPatternKind::Binding { variable, by_reference, ref inner } => {
            if let Some(inner) = inner {
                add(builder, inner, place, found)?;
            }
            let binding = Binding { variable, place: place.clone(), by_reference, span: pattern.span };
            for alternative in found.iter_mut() {
                alternative.bindings.push(binding.clone());
            }
        }
        &TypedPatternKind::Parts { variant, ref written, ref fields } => {
            if builder.solver.declarations.adt_of(&ty).is_some_and(|adt| adt.variants.len() > 1) {
                test(PatternTest::Variant(variant));
            }
            if let Some(ty) = written {
                for alternative in found.iter_mut() {
                    alternative.written.push((place.clone(), ty.clone()));
                }
            }
            for &(index, ref field) in fields {
                add(builder, field, &place.then(Projection::Field { variant, index }), found)?;
            }
        }
        TypedPatternKind::Slice { before, rest, after } => {
            match (ty.head, rest, before.len() + after.len()) {
                (TyHead::Slice, None, named) => test(PatternTest::ExactLength(named)),
                (TyHead::Slice, Some(_), named @ 1..) => test(PatternTest::LeastLength(named)),
                _ => {}
            }
            let array_length = match ty.args.get(1).map(|length| length.head) {
                Some(TyHead::Length(length)) => Some(length as usize),
                _ => None,
            };
            // An array's elements are all counted from the start, so that each has one name whatever the pattern.
            let least = array_length.unwrap_or(before.len() + after.len());
            let from_start = |offset| Projection::Element { offset, is_from_end: false, least };
            let from_end = |offset: usize| match array_length {
                Some(length) => from_start(length.wrapping_sub(offset)),
                None => Projection::Element { offset, is_from_end: true, least },
            };
            let between = match array_length {
                Some(length) => Projection::Subarray(before.len(), length.wrapping_sub(after.len())),
                None => Projection::Middle(before.len(), after.len()),
            };
            let starts = before.iter().enumerate().map(|(offset, part)| (part, from_start(offset)));
            let middle = rest.as_deref().map(|part| (part, between));
            let ends = after.iter().enumerate().map(|(index, part)| (part, from_end(after.len() - index)));
            for (part, projection) in starts.chain(middle).chain(ends) {
                add(builder, part, &place.then(projection), found)?;
            }
        }
        TypedPatternKind::Or(cases) => {
            let before = std::mem::take(found);
            for case in cases {
                let mut expanded = before.clone();
                add(builder, case, place, &mut expanded)?;
                found.extend(expanded);
                if found.len() > MOST_ALTERNATIVES {
                    return Err(pattern
                        .span
                        .too_large(format!("this pattern has more than {MOST_ALTERNATIVES} alternatives")));
                }
            }
        }
    }
    Ok(())
}

impl Alternative {
    /// Emits the tests. Building goes on where all of them pass, and the edges on which one fails are returned.
    pub fn test(&self, builder: &mut CfgBuilder, matched: Span) -> OpenEdges {
        for (place, ty) in &self.written {
            builder.emit(CfgStatement::Annotate(place.clone(), ty.clone(), Variance::Covariant), matched);
        }
        let mut failed = OpenEdges::new();
        for (test, place) in &self.tests {
            let inspection = match test {
                PatternTest::Variant(_) => Inspection::Discriminant,
                PatternTest::Range(..) | PatternTest::Equals(_) => Inspection::Value,
                PatternTest::ExactLength(_) | PatternTest::LeastLength(_) => Inspection::Length,
            };
            let statement = CfgStatement::Inspect(inspection, place.clone());
            failed.extend(builder.decide(statement, Decision::Pattern(test.clone()), matched, Branch::Next));
        }
        failed
    }
}

impl Binding {
    pub fn value(&self, builder: &mut CfgBuilder) -> Rvalue {
        match self.by_reference {
            Some(is_mutable) => Rvalue::Borrow(BorrowKind::of(is_mutable), self.place.clone()),
            None => Rvalue::Use(builder.take(self.place.clone())),
        }
    }

    pub fn bind(&self, builder: &mut CfgBuilder, matched: Span) {
        let target = builder.places[&self.variable].clone();
        let value = self.value(builder);
        builder.emit(CfgStatement::StorageLive(target.local), self.span);
        if let Some(point) = builder.set(&target, value, self.span) {
            builder.nodes[point].matched = Some(matched);
        }
    }
}

/// Gives each variable of the pattern a local.
pub fn declare(builder: &mut CfgBuilder, pattern: &TypedPattern) -> Vec<LocalId> {
    pattern.variables().into_iter().map(|variable| builder.declare(variable)).collect()
}

pub fn end_with(builder: &mut CfgBuilder, locals: &[LocalId], scope: DropScopeId) {
    for &local in locals {
        builder.end_storage_with(local, scope);
        builder.drop_with(local, scope);
    }
}

/// Matches a pattern that has no guard, and binds its variables in `scope`. Returns the edges on which the match
/// fails, which have already left the scope `left_on_failure` and all scopes within it.
pub fn match_and_bind(
    builder: &mut CfgBuilder,
    pattern: &TypedPattern,
    place: &MemoryPlace,
    matched: Span,
    scope: DropScopeId,
    left_on_failure: DropScopeId,
) -> Result<OpenEdges> {
    let locals = declare(builder, pattern);
    let mut bound = OpenEdges::new();
    for alternative in alternatives(builder, pattern, place)? {
        let failed = alternative.test(builder, matched);
        for binding in &alternative.bindings {
            binding.bind(builder, matched);
        }
        bound.extend(std::mem::replace(&mut builder.open, failed));
    }
    builder.leave_scopes(left_on_failure);
    end_with(builder, &locals, scope);
    Ok(std::mem::replace(&mut builder.open, bound))
}

//! A pattern as the tests that it makes on a place, and the variables that it then binds.

use super::builder::{Builder, Exits};
use super::graph::{BorrowKind, Look, Place, Statement, Step, Value};
use crate::infer::tree::{Pattern, PatternKind};
use crate::limits::MOST_ALTERNATIVES;
use crate::source::Span;
use crate::types::declarations::Variance;
use crate::types::ty::{Head, Ty};
use faultline_base::Result;

#[derive(Clone)]
pub struct Binding {
    pub variable: usize,
    pub place: Place,
    pub by_reference: Option<bool>,
    pub span: Span,
}

/// One way through the `|` of a pattern.
#[derive(Clone, Default)]
pub struct Alternative {
    pub tests: Vec<(Look, Place)>,
    pub bindings: Vec<Binding>,
    /// Places whose type the pattern spells out.
    written: Vec<(Place, Ty)>,
}

pub fn alternatives(builder: &Builder, pattern: &Pattern, place: &Place) -> Result<Vec<Alternative>> {
    let mut found = vec![Alternative::default()];
    add(builder, pattern, place, &mut found).map(|()| found)
}

fn add(builder: &Builder, pattern: &Pattern, place: &Place, found: &mut Vec<Alternative>) -> Result<()> {
    let ty = builder.resolved(&pattern.ty);
    let mut test = |look| found.iter_mut().for_each(|way| way.tests.push((look, place.clone())));
    match &pattern.kind {
        PatternKind::Wild => {}
        PatternKind::Range(low, high) if matches!(ty.head, Head::Scalar(scalar) if scalar.range().is_some_and(|(least, greatest)| *low <= least && greatest <= *high)) =>
            {}
        PatternKind::Range(..) | PatternKind::Value => test(Look::Value),
        PatternKind::Deref(inner) => add(builder, inner, &place.then(Step::Deref), found)?,
        &PatternKind::Binding { variable, by_reference, ref inner } => {
            inner.iter().try_for_each(|inner| add(builder, inner, place, found))?;
            let binding = Binding { variable, place: place.clone(), by_reference, span: pattern.span };
            found.iter_mut().for_each(|way| way.bindings.push(binding.clone()));
        }
        &PatternKind::Parts { variant, ref written, ref fields } => {
            if builder.solver.declarations.adt_of(&ty).is_some_and(|adt| adt.variants.len() > 1) {
                test(Look::Variant);
            }
            for way in found.iter_mut() {
                way.written.extend(written.clone().map(|ty| (place.clone(), ty)));
            }
            for &(index, ref field) in fields {
                add(builder, field, &place.then(Step::Field { variant, index }), found)?;
            }
        }
        PatternKind::Slice { before, rest, after } => {
            if ty.head == Head::Slice && (rest.is_none() || before.len() + after.len() > 0) {
                test(Look::Length);
            }
            let array_length = match ty.args.get(1).map(|length| length.head) {
                Some(Head::Length(length)) => Some(length as usize),
                _ => None,
            };
            // An array's elements are all counted from the start, so that each has one name whatever the pattern.
            let least = array_length.unwrap_or(before.len() + after.len());
            let from_start = |offset| Step::Element { offset, is_from_end: false, least };
            let from_end = |offset: usize| match array_length {
                Some(length) => from_start(length.wrapping_sub(offset)),
                None => Step::Element { offset, is_from_end: true, least },
            };
            let between = match array_length {
                Some(length) => Step::Subarray(before.len(), length.wrapping_sub(after.len())),
                None => Step::Middle(before.len(), after.len()),
            };
            let starts = before.iter().enumerate().map(|(offset, part)| (part, from_start(offset)));
            let middle = rest.as_deref().map(|part| (part, between));
            let ends = after.iter().enumerate().map(|(index, part)| (part, from_end(after.len() - index)));
            starts
                .chain(middle)
                .chain(ends)
                .try_for_each(|(part, step)| add(builder, part, &place.then(step), found))?;
        }
        PatternKind::Or(cases) => {
            let before = std::mem::take(found);
            for case in cases {
                let mut ways = before.clone();
                add(builder, case, place, &mut ways)?;
                found.extend(ways);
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
    /// Goes on where all tests pass, and gives the ways on which one fails.
    pub fn test(&self, builder: &mut Builder, matched: Span) -> Exits {
        for (place, ty) in &self.written {
            builder.emit(Statement::Annotate(place.clone(), ty.clone(), Variance::Covariant), matched);
        }
        self.tests
            .iter()
            .flat_map(|(look, place)| builder.fork(Statement::Look(*look, place.clone()), matched, 0))
            .collect()
    }
}

impl Binding {
    pub fn value(&self, builder: &mut Builder) -> Value {
        match self.by_reference {
            Some(is_mutable) => Value::Borrow(BorrowKind::of(is_mutable), self.place.clone()),
            None => Value::Use(builder.take(self.place.clone())),
        }
    }

    pub fn bind(&self, builder: &mut Builder, matched: Span) {
        let (target, value) = (builder.places[&self.variable].clone(), self.value(builder));
        builder.emit(Statement::StorageLive(target.local), self.span);
        if let Some(point) = builder.set(&target, value, self.span) {
            builder.nodes[point].matched = Some(matched);
        }
    }
}

/// Gives each variable of the pattern a local.
pub fn declare(builder: &mut Builder, pattern: &Pattern) -> Vec<usize> {
    pattern.variables().into_iter().map(|variable| builder.declare(variable)).collect()
}

pub fn end_with(builder: &mut Builder, locals: &[usize], scope: usize) {
    for &local in locals {
        builder.end_storage_with(local, scope);
        builder.drop_with(local, scope);
    }
}

/// Matches a pattern that has no guard. Its variables end with the scope. Gives the ways on which it fails,
/// on which the scopes from the depth `left_on_failure` inward have been ended.
pub fn match_and_bind(
    builder: &mut Builder,
    pattern: &Pattern,
    place: &Place,
    matched: Span,
    scope: usize,
    left_on_failure: usize,
) -> Result<Exits> {
    let (locals, mut bound) = (declare(builder, pattern), Exits::new());
    for alternative in alternatives(builder, pattern, place)? {
        let failed = alternative.test(builder, matched);
        alternative.bindings.iter().for_each(|binding| binding.bind(builder, matched));
        bound.extend(std::mem::replace(&mut builder.open, failed));
    }
    builder.leave_scopes(left_on_failure);
    end_with(builder, &locals, scope);
    Ok(std::mem::replace(&mut builder.open, bound))
}

//! Decides whether some patterns cover every value, by Maranget's algorithm. A table of patterns is exhaustive if, for
//! each constructor of its first column's type, the rows that accept that constructor are exhaustive for the rest.

use super::tree::{TypedPattern, TypedPatternKind};
use crate::ids::VariantId;
use crate::limits::{Budget, MOST_DEPTH};
use crate::types::properties::has_no_values;
use crate::types::solver::TraitSolver;
use crate::types::ty::{Scalar, Ty, TyHead};

/// One way to build a value.
#[derive(Clone, Copy)]
enum PatternConstructor {
    Variant(VariantId),
    Number(i128),
    Length(usize),
    /// Any value that no pattern names.
    Other,
}

/// The patterns of one row, with the first column last. None is a wildcard.
type PatternRow<'p> = Vec<Option<&'p TypedPattern>>;

pub fn covers(solver: &TraitSolver, ty: &Ty, patterns: &[TypedPattern], budget: &Budget) -> bool {
    let rows = patterns.iter().map(|pattern| vec![Some(pattern)]).collect();
    Exhaustiveness { solver, budget }.all(rows, vec![ty.clone()], 0)
}

struct Exhaustiveness<'s, 'a> {
    solver: &'s TraitSolver<'a>,
    budget: &'s Budget,
}

impl Exhaustiveness<'_, '_> {
    fn all(&self, mut rows: Vec<PatternRow>, mut types: Vec<Ty>, depth: usize) -> bool {
        // A table that is too large to judge spends the whole budget, so the program is refused.
        let work = if depth > MOST_DEPTH { usize::MAX } else { 10 * (rows.len() + 1) * (types.len() + 1) };
        if !self.budget.spend(work) {
            return true;
        }
        // Columns that accept anything are passed over without a call, so that a wide struct needs no deep stack.
        if rows.is_empty() {
            return types.iter().any(|ty| has_no_values(self.solver.declarations, self.solver.table.shallow(ty)));
        }
        let ty = loop {
            let Some(ty) = types.pop() else { return true };
            rows = rows.into_iter().flat_map(simplified).collect();
            if rows.iter().any(|row| matches!(row.last(), Some(Some(_)))) {
                break self.solver.table.resolve(&ty);
            }
            for row in &mut rows {
                row.pop();
            }
        };
        let heads: Vec<&TypedPattern> = rows.iter().filter_map(|row| *row.last()?).collect();
        self.cases(&ty, &heads).into_iter().all(|case| {
            let parts = self.parts(&ty, case);
            let accepting = rows.iter().filter_map(|row| {
                let (head, rest) = row.split_last()?;
                Some([rest, &specialise(*head, case, parts.len())?].concat())
            });
            self.all(accepting.collect(), [&types[..], &parts].concat(), depth + 1)
        })
    }

    fn cases(&self, ty: &Ty, heads: &[&TypedPattern]) -> Vec<PatternConstructor> {
        let longest = heads.iter().map(|head| head.children().len()).max().unwrap_or(0);
        match ty.head {
            TyHead::Adt(id) => {
                self.solver.declarations.adts[id].variants.indices().map(PatternConstructor::Variant).collect()
            }
            TyHead::Tuple | TyHead::Reference(_) => vec![PatternConstructor::Variant(VariantId::ONLY)],
            TyHead::Scalar(scalar) => numbers(scalar, heads),
            // All slices that are more than twice as long as the longest pattern match alike.
            TyHead::Slice => (0..=2 * longest + 1).map(PatternConstructor::Length).collect(),
            TyHead::Array => match ty.args[1].head {
                TyHead::Length(length) => vec![PatternConstructor::Length(length.min(2 * longest as u64 + 1) as usize)],
                _ => vec![PatternConstructor::Other],
            },
            _ => vec![PatternConstructor::Other],
        }
    }

    fn parts(&self, ty: &Ty, case: PatternConstructor) -> Vec<Ty> {
        let declarations = self.solver.declarations;
        match (case, declarations.adt_of(ty)) {
            (PatternConstructor::Variant(variant), Some(adt)) => adt.variants[variant]
                .fields
                .indices()
                .map(|field| self.solver.environment.field(ty, variant, field))
                .collect(),
            (PatternConstructor::Variant(_), None) => ty.args.clone(),
            (PatternConstructor::Length(length), _) => vec![ty.args[0].clone(); length],
            (PatternConstructor::Number(_) | PatternConstructor::Other, _) => Vec::new(),
        }
    }
}

/// Returns one number from each range in which all patterns agree. A `usize` or an `isize` has no fixed maximum.
fn numbers(scalar: Scalar, heads: &[&TypedPattern]) -> Vec<PatternConstructor> {
    let Some((least, greatest)) = scalar.range() else { return vec![PatternConstructor::Other] };
    let greatest = if scalar.name().ends_with("size") { greatest + 1 } else { greatest };
    let starts = heads.iter().flat_map(|head| match head.kind {
        TypedPatternKind::Range(low, high) => vec![low, high.saturating_add(1)],
        _ => Vec::new(),
    });
    // The surrogate code points are not characters.
    let starts =
        starts.map(|start| if scalar == Scalar::CHAR && (0xD800..0xE000).contains(&start) { 0xE000 } else { start });
    starts.chain([least]).filter(|start| (least..=greatest).contains(start)).map(PatternConstructor::Number).collect()
}

/// Expands a row into rows whose first column is neither a binding nor an or-pattern.
fn simplified<'p>(mut row: PatternRow<'p>) -> Vec<PatternRow<'p>> {
    let Some(Some(head)) = row.last().copied() else { return vec![row] };
    let heads: Vec<Option<&TypedPattern>> = match &head.kind {
        TypedPatternKind::Wild => vec![None],
        TypedPatternKind::Binding { inner, .. } => vec![inner.as_deref()],
        TypedPatternKind::Or(cases) => cases.iter().map(Some).collect(),
        _ => return vec![row],
    };
    row.pop();
    heads.into_iter().flat_map(|head| simplified([&row[..], &[head]].concat())).collect()
}

/// Returns the patterns for the fields of a constructor, or None if the pattern does not accept that constructor.
fn specialise(pattern: Option<&TypedPattern>, case: PatternConstructor, parts: usize) -> Option<PatternRow<'_>> {
    let mut row: PatternRow = vec![None; parts];
    match (pattern.map(|pattern| &pattern.kind), case) {
        (None, _) => {}
        (Some(TypedPatternKind::Deref(inner)), _) => row = vec![Some(inner)],
        (Some(TypedPatternKind::Parts { variant, fields, .. }), PatternConstructor::Variant(wanted))
            if *variant == wanted =>
        {
            for (id, field) in fields {
                row[id.index()] = Some(field);
            }
        }
        (Some(TypedPatternKind::Range(low, high)), PatternConstructor::Number(number))
            if (*low..=*high).contains(&number) => {}
        (Some(TypedPatternKind::Slice { before, rest, after }), PatternConstructor::Length(length)) => {
            let skipped =
                length.checked_sub(before.len() + after.len()).filter(|skipped| *skipped == 0 || rest.is_some())?;
            row = before.iter().map(Some).chain(vec![None; skipped]).chain(after.iter().map(Some)).collect();
        }
        _ => return None,
    }
    Some(row)
}

//! Whether some patterns cover every value, by Maranget's algorithm: a table of patterns covers all if, for each way
//! to build its first column's value, the rows that accept that way cover all the rest.

use super::tree::{Pattern, PatternKind};
use crate::limits::{Budget, MOST_DEPTH};
use crate::types::solver::Solver;
use crate::types::ty::{Head, Scalar, Ty};

/// One way to build a value.
#[derive(Clone, Copy)]
enum Case {
    Variant(usize),
    Number(i128),
    Length(usize),
    /// One that no pattern names.
    Other,
}

/// The columns, last one first. None accepts anything.
type Row<'p> = Vec<Option<&'p Pattern>>;

pub fn covers(solver: &Solver, ty: &Ty, patterns: &[Pattern], budget: &Budget) -> bool {
    let rows = patterns.iter().map(|pattern| vec![Some(pattern)]).collect();
    Coverage { solver, budget }.all(rows, vec![ty.clone()], 0)
}

struct Coverage<'s, 'a> {
    solver: &'s Solver<'a>,
    budget: &'s Budget,
}

impl Coverage<'_, '_> {
    fn all(&self, mut rows: Vec<Row>, mut types: Vec<Ty>, depth: usize) -> bool {
        // A table too large to judge spends the budget, and the program is refused.
        let work = if depth > MOST_DEPTH { usize::MAX } else { 10 * (rows.len() + 1) * (types.len() + 1) };
        if !self.budget.spend(work) {
            return true;
        }
        // Columns that accept anything are passed over without a call, so that a wide struct needs no deep stack.
        let ty = loop {
            let Some(ty) = types.pop().filter(|_| !rows.is_empty()) else { return !rows.is_empty() };
            rows = rows.into_iter().flat_map(simplified).collect();
            if rows.iter().any(|row| matches!(row.last(), Some(Some(_)))) {
                break self.solver.table.resolve(&ty);
            }
            rows.iter_mut().for_each(|row| _ = row.pop());
        };
        let heads: Vec<&Pattern> = rows.iter().filter_map(|row| *row.last()?).collect();
        self.cases(&ty, &heads).into_iter().all(|case| {
            let parts = self.parts(&ty, case);
            let accepting = rows.iter().filter_map(|row| {
                let (head, rest) = row.split_last()?;
                Some([rest, &opened(*head, case, parts.len())?].concat())
            });
            self.all(accepting.collect(), [&types[..], &parts].concat(), depth + 1)
        })
    }

    fn cases(&self, ty: &Ty, heads: &[&Pattern]) -> Vec<Case> {
        let longest = heads.iter().map(|head| head.children().len()).max().unwrap_or(0);
        match ty.head {
            Head::Adt(id) => (0..self.solver.declarations.adts[id].variants.len()).map(Case::Variant).collect(),
            Head::Tuple | Head::Reference(_) => vec![Case::Variant(0)],
            Head::Scalar(scalar) => numbers(scalar, heads),
            // Past twice the longest pattern, no two ends of patterns can meet.
            Head::Slice => (0..=2 * longest + 1).map(Case::Length).collect(),
            Head::Array => match ty.args[1].head {
                Head::Length(length) => vec![Case::Length(length.min(2 * longest as u64 + 1) as usize)],
                _ => vec![Case::Other],
            },
            _ => vec![Case::Other],
        }
    }

    fn parts(&self, ty: &Ty, case: Case) -> Vec<Ty> {
        let declarations = self.solver.declarations;
        match (case, declarations.adt_of(ty)) {
            (Case::Variant(variant), Some(adt)) => {
                (0..adt.variants[variant].fields.len()).map(|index| declarations.field(ty, variant, index)).collect()
            }
            (Case::Variant(_), None) => ty.args.clone(),
            (Case::Length(length), _) => vec![ty.args[0].clone(); length],
            (Case::Number(_) | Case::Other, _) => Vec::new(),
        }
    }
}

/// One number from each stretch in which the patterns agree. A `usize` or an `isize` has no last one.
fn numbers(scalar: Scalar, heads: &[&Pattern]) -> Vec<Case> {
    let Some((least, greatest)) = scalar.range() else { return vec![Case::Other] };
    let greatest = if scalar.name().ends_with("size") { greatest + 1 } else { greatest };
    let starts = heads.iter().flat_map(|head| match head.kind {
        PatternKind::Range(low, high) => vec![low, high.saturating_add(1)],
        _ => Vec::new(),
    });
    // No character has a number in this stretch.
    let starts =
        starts.map(|start| if scalar == Scalar::CHAR && (0xD800..0xE000).contains(&start) { 0xE000 } else { start });
    starts.chain([least]).filter(|start| (least..=greatest).contains(start)).map(Case::Number).collect()
}

/// The rows that a row stands for, with no name and no `|` in their first column.
fn simplified<'p>(mut row: Row<'p>) -> Vec<Row<'p>> {
    let Some(Some(head)) = row.last().copied() else { return vec![row] };
    let heads: Vec<Option<&Pattern>> = match &head.kind {
        PatternKind::Wild => vec![None],
        PatternKind::Binding { inner, .. } => vec![inner.as_deref()],
        PatternKind::Or(cases) => cases.iter().map(Some).collect(),
        _ => return vec![row],
    };
    row.pop();
    heads.into_iter().flat_map(|head| simplified([&row[..], &[head]].concat())).collect()
}

/// The patterns for the parts of a case, if the pattern accepts the case.
fn opened(pattern: Option<&Pattern>, case: Case, parts: usize) -> Option<Row<'_>> {
    let mut row: Row = vec![None; parts];
    match (pattern.map(|pattern| &pattern.kind), case) {
        (None, _) => {}
        (Some(PatternKind::Deref(inner)), _) => row = vec![Some(inner)],
        (Some(PatternKind::Parts { variant, fields, .. }), Case::Variant(wanted)) if *variant == wanted => {
            fields.iter().for_each(|(index, field)| row[*index] = Some(field));
        }
        (Some(PatternKind::Range(low, high)), Case::Number(number)) if (*low..=*high).contains(&number) => {}
        (Some(PatternKind::Slice { before, rest, after }), Case::Length(length)) => {
            let skipped =
                length.checked_sub(before.len() + after.len()).filter(|skipped| *skipped == 0 || rest.is_some())?;
            row = before.iter().map(Some).chain(vec![None; skipped]).chain(after.iter().map(Some)).collect();
        }
        _ => return None,
    }
    Some(row)
}

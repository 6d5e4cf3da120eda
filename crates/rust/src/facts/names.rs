//! Which of a function's lifetimes are shown, and what each is called.

use super::model::{Kind, Lifetime};
use crate::analysis::Analysis;
use crate::errors::{Finding, naming};
use crate::lower::graph::{Origin, Statement};
use crate::lower::walk::Walk;
use crate::types::ty::{Head, Region, Ty};
use std::collections::{BTreeMap, HashSet};

/// Those of the borrows that are stored or are in an error, and of the variables and the callers that they reach.
/// Each comes with its number in the function's constraints, in the order of the text.
pub fn shown(analysis: &Analysis, findings: &[Finding], function: usize) -> Vec<(usize, Lifetime)> {
    let Analysis { constraints, loans, budget, .. } = analysis;
    let (mut named, last_line) = (variables(analysis, function), analysis.span(0).end.line);
    for region in 0..constraints.universals {
        let name = naming::universal(analysis, region);
        named.insert(
            region,
            Lifetime { name, kind: Kind::Universal, function, line: analysis.line(0), lexical_end: last_line },
        );
    }
    let in_errors: HashSet<usize> =
        findings.iter().filter_map(|finding| finding.cause).map(|(region, _)| region).collect();
    let mut walk = Walk::new(constraints.outgoing.len(), budget);
    let mut nearest_named = |start: usize| {
        let mut found = Vec::new();
        walk.start(constraints.outgoing[start].iter().map(|constraint| constraint.shorter));
        while let Some(region) = walk.take() {
            if named.contains_key(&region) {
                found.push(region)
            } else {
                walk.add(constraints.outgoing[region].iter().map(|constraint| constraint.shorter))
            }
        }
        found
    };

    let stored: Vec<_> = loans
        .iter()
        .filter(|loan| in_errors.contains(&loan.region) || !nearest_named(loan.region).is_empty())
        .collect();
    let passed_on =
        (1..constraints.universals).filter(|&region| nearest_named(region).iter().any(|&other| other != region));
    let (mut waiting, mut reached) =
        (passed_on.chain(stored.iter().map(|loan| loan.region)).collect::<Vec<_>>(), HashSet::new());
    while let Some(region) = waiting.pop() {
        if reached.insert(region) {
            waiting.extend(nearest_named(region));
        }
    }
    named.retain(|region, _| reached.contains(region));
    for loan in stored {
        let name = format!(
            "&{}{}",
            if loan.kind.is_mutable() { "mut " } else { "" },
            naming::borrowed(analysis, &loan.place, loan.point)
        );
        let line = analysis.line(loan.point);
        named.insert(loan.region, Lifetime { name, kind: Kind::Borrow, function, line, lexical_end: line });
    }
    let mut shown: Vec<(usize, Lifetime)> = named.into_iter().collect();
    shown.sort_by_key(|(_, lifetime)| (lifetime.line, lifetime.kind == Kind::Variable));
    shown
}

fn variables(analysis: &Analysis, function: usize) -> BTreeMap<usize, Lifetime> {
    let Analysis { body, constraints, .. } = analysis;
    let mut ends = vec![analysis.span(0).end.line; body.locals.len()];
    for node in &body.nodes {
        if let Statement::StorageDead(local) = node.statement {
            ends[local] = node.span.line();
        }
    }
    let mut named = BTreeMap::new();
    for (local, declared) in body.locals.iter().enumerate().filter(|(_, declared)| declared.origin != Origin::GuardView)
    {
        let Some(name) = naming::variable(analysis, local) else { continue };
        label(&constraints.local_types[local], name, &mut |region, name| {
            let lifetime =
                Lifetime { name, kind: Kind::Variable, function, line: declared.span.line(), lexical_end: ends[local] };
            named.extend(constraints.index(region).map(|region| (region, lifetime)));
        });
    }
    named
}

/// The reference in `r` is `r`, and one in a tuple is `r.0`. No path of fields leads into another type, such as a `Vec`.
fn label(ty: &Ty, name: String, found: &mut dyn FnMut(Region, String)) {
    if !matches!(ty.head, Head::Tuple | Head::Reference(_)) {
        return ty.all_regions().into_iter().for_each(|region| found(region, name.clone()));
    }
    ty.regions.iter().for_each(|&region| found(region, name.clone()));
    for (index, arg) in ty.args.iter().enumerate().filter(|(_, arg)| arg.has_regions()) {
        label(arg, if ty.head == Head::Tuple { format!("{name}.{index}") } else { name.clone() }, found);
    }
}

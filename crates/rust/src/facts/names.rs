//! Chooses the lifetimes of a function that go into the facts, and names them.

use super::model::{LifetimeFacts, LifetimeKind};
use crate::analysis::Analysis;
use crate::errors::{FoundError, naming};
use crate::graph_search::GraphSearch;
use crate::ids::{LifetimeId, LocalId};
use crate::lower::graph::{CfgStatement, LocalOrigin};
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use index_vec::{IndexVec, index_vec};
use std::collections::{BTreeMap, HashSet};

/// Returns the lifetimes that can make a difference, in the order of the text: those of the borrows that are stored or
/// are in an error, and those of the variables and the caller that these outlive.
pub fn named_lifetimes(
    analysis: &Analysis,
    errors: &[FoundError],
    function: usize,
) -> Vec<(LifetimeId, LifetimeFacts)> {
    let Analysis { constraints, loans, budget, .. } = analysis;
    let mut named = variables(analysis, function);
    let span = analysis.function_span();
    for lifetime in constraints.universals() {
        let name = naming::universal(analysis, lifetime);
        named.insert(
            lifetime,
            LifetimeFacts {
                name,
                kind: LifetimeKind::Universal,
                function,
                line: span.line(),
                lexical_end: span.end.line,
            },
        );
    }
    let in_errors: HashSet<LifetimeId> =
        errors.iter().filter_map(|error| error.cause(analysis)).map(|(lifetime, _)| lifetime).collect();
    let mut search = GraphSearch::new(constraints.outgoing.len(), budget);
    let mut nearest_named = |start: LifetimeId| {
        let mut found = Vec::new();
        search.start(constraints.outgoing[start].iter().map(|constraint| constraint.shorter));
        while let Some(lifetime) = search.take() {
            if named.contains_key(&lifetime) {
                found.push(lifetime)
            } else {
                search.add(constraints.outgoing[lifetime].iter().map(|constraint| constraint.shorter))
            }
        }
        found
    };

    let stored: Vec<_> = loans
        .iter()
        .filter(|loan| in_errors.contains(&loan.lifetime) || !nearest_named(loan.lifetime).is_empty())
        .collect();
    let passed_on = constraints
        .universals()
        .skip(1)
        .filter(|lifetime| analysis.body.owner.closure.is_none() || in_errors.contains(lifetime))
        .filter(|&lifetime| nearest_named(lifetime).iter().any(|&other| other != lifetime));
    let mut waiting = passed_on.chain(stored.iter().map(|loan| loan.lifetime)).collect::<Vec<_>>();
    let mut reached = HashSet::new();
    while let Some(lifetime) = waiting.pop() {
        if reached.insert(lifetime) {
            waiting.extend(nearest_named(lifetime));
        }
    }
    named.retain(|lifetime, _| reached.contains(lifetime));
    for loan in stored {
        let name = format!(
            "&{}{}",
            if loan.kind.is_mutable() { "mut " } else { "" },
            naming::borrowed(analysis, &loan.place, loan.point)
        );
        let line = analysis.line(loan.point);
        named.insert(
            loan.lifetime,
            LifetimeFacts { name, kind: LifetimeKind::Borrow, function, line, lexical_end: line },
        );
    }
    let mut sorted: Vec<(LifetimeId, LifetimeFacts)> = named.into_iter().collect();
    sorted.sort_by_key(|(_, lifetime)| (lifetime.line, lifetime.kind == LifetimeKind::Variable));
    sorted
}

fn variables(analysis: &Analysis, function: usize) -> BTreeMap<LifetimeId, LifetimeFacts> {
    let Analysis { body, constraints, .. } = analysis;
    let mut ends: IndexVec<LocalId, u32> = index_vec![analysis.function_span().end.line; body.locals.len()];
    for node in &body.nodes {
        if let CfgStatement::StorageDead(local) = node.statement {
            ends[local] = node.span.line();
        }
    }
    let mut named = BTreeMap::new();
    for (local, declared) in body.locals.iter_enumerated() {
        if matches!(declared.origin, LocalOrigin::GuardView | LocalOrigin::Captured { .. }) {
            continue;
        }
        let Some(name) = naming::variable(analysis, local) else { continue };
        label(&constraints.local_types[local], name, &mut |lifetime, name| {
            if let Some(id) = constraints.id_of(lifetime) {
                let line = declared.span.line();
                named.insert(
                    id,
                    LifetimeFacts { name, kind: LifetimeKind::Variable, function, line, lexical_end: ends[local] },
                );
            }
        });
    }
    named
}

/// Names each lifetime in a variable's type. That of the reference in `r` is `r`, and one in a tuple is `r.0`. No path
/// of fields leads into another type, such as a `Vec`, so the lifetimes there have the name of the whole.
fn label(ty: &Ty, name: String, found: &mut dyn FnMut(LifetimeRef, String)) {
    if !matches!(ty.head, TyHead::Tuple | TyHead::Reference(_)) {
        for lifetime in ty.all_lifetimes() {
            found(lifetime, name.clone());
        }
        return;
    }
    for &lifetime in &ty.lifetimes {
        found(lifetime, name.clone());
    }
    for (index, arg) in ty.args.iter().enumerate().filter(|(_, arg)| arg.has_lifetimes()) {
        label(arg, if ty.head == TyHead::Tuple { format!("{name}.{index}") } else { name.clone() }, found);
    }
}

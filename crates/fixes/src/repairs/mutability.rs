//! Allows a change that the program makes: by `mut`, by a mutable borrow in place of a shared one, or by a looser bound.

use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::{Site, arguments, parameters};

/// Each method that lends a value for reading, with the one that lends it mutably.
const MUTABLE_TWINS: [(&str, &str); 15] = [
    ("iter", "iter_mut"),
    ("get", "get_mut"),
    ("first", "first_mut"),
    ("last", "last_mut"),
    ("values", "values_mut"),
    ("as_ref", "as_mut"),
    ("as_deref", "as_deref_mut"),
    ("borrow", "borrow_mut"),
    ("peek", "peek_mut"),
    ("front", "front_mut"),
    ("back", "back_mut"),
    ("chunks", "chunks_mut"),
    ("split_at", "split_at_mut"),
    ("as_slice", "as_mut_slice"),
    ("read", "write"),
];
/// A shared reference is followed back through at most so many variables.
const MOST_HOPS: usize = 3;

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    if site.is(&["E0525", "E0594", "E0596", "E0507", "E0382"]) {
        closure_bounds(site, repairs);
    }
    if !site.is(&["E0384", "E0594", "E0596"]) {
        return;
    } else if site.blamed.kind() == Kind::Binding || site.blamed.kind() == Kind::Receiver {
        return repairs.extend(declared_mut(site.blamed));
    }
    if site.blamed.is(Form::Borrow)
        && let Some(inner) = site.blamed.first_operand()
    {
        let title = format!("Pass {} on as it is, since it is a mutable reference already", inner.quoted());
        let is_passed = site.blamed.parent().is_some_and(Node::is_a_call);
        repairs.extend(
            is_passed
                .then(|| Repair::new(title, Cost::Nothing, vec![Edit::replace(site.blamed.range(), inner.text())])),
        );
    }
    let changed = if site.blamed.is(Form::Assign) { site.blamed.first_operand() } else { Some(site.blamed) };
    if let Some(changed) = changed {
        lend_mutably(site, changed, &[], 0, repairs);
    }
}

fn declared_mut(binding: Node) -> Option<Repair> {
    let edit = match binding.text().strip_prefix("ref ") {
        Some(rest) => Edit::replace(binding.range(), format!("ref mut {rest}")),
        None => Edit::insert(binding.start(), "mut "),
    };
    (!binding.mentions("mut") && !binding.text().starts_with('&'))
        .then(|| Repair::new(format!("Declare {} as mut", binding.name()), Cost::Nothing, vec![edit]).leading_on())
}

/// Turns a `&` in a borrow, a type or a receiver into `&mut`.
fn made_mutable(reference: Node) -> Option<Edit> {
    let rest = reference.text().strip_prefix('&')?;
    let at = reference.child(Kind::Lifetime).map_or(reference.start() + 1, |lifetime| lifetime.end() + 1);
    (!rest.get(at - reference.start() - 1..)?.starts_with("mut ")).then(|| Edit::insert(at, "mut "))
}

/// Follows an expression back to where its access comes from. `so_far` has the edits that were needed on the way.
fn lend_mutably(site: &Site, value: Node, so_far: &[Edit], hops: usize, repairs: &mut Vec<Repair>) {
    let mut edits = so_far.to_vec();
    for link in std::iter::successors(Some(value), |link| link.first_operand()) {
        let twin = MUTABLE_TWINS.iter().find(|(shared, _)| link.is(Form::Method) && link.name() == *shared);
        let (title, edit) = match (twin, link.child(Kind::Name)) {
            (Some((shared, mutable)), Some(name)) => {
                (format!("Use {mutable} in place of {shared}"), Some(Edit::replace(name.range(), *mutable)))
            }
            _ if link.is(Form::Borrow) => {
                (format!("Borrow {} mutably", link.first_operand().unwrap_or(link).quoted()), made_mutable(link))
            }
            _ if link.is(Form::Index) && link.first_operand().is_some() => {
                repairs.extend(index_as_get_mut(link).map(|repair| repair.with(edits.clone())));
                continue;
            }
            _ => continue,
        };
        if let Some(edit) = edit {
            edits.push(edit);
            repairs.push(Repair::new(title, Cost::Nothing, edits.clone()).leading_on());
        }
    }
    let Some(variable) = value.head() else { return };
    let receiver = site.function.child(Kind::Receiver).filter(|_| variable.text() == "self");
    let Some(binding) = receiver.or_else(|| site.binding_of(variable)) else { return };
    repairs.extend(declared_mut(binding).filter(|_| hops == 0));
    let Some(owner) = binding.binder() else {
        return;
    };
    match owner.kind() {
        Kind::Receiver | Kind::Parameter => {
            repairs.extend(mutable_parameter(site, owner).map(|repair| repair.with(edits)))
        }
        _ if hops == MOST_HOPS => {}
        _ => {
            edits.extend(owner.written_type().and_then(made_mutable));
            // The value that an arm or a closure binds comes from the `match` or the call around it.
            let is_inner = owner.kind() == Kind::Arm || owner.is(Form::Closure);
            let source = if is_inner { owner.parent() } else { Some(owner) }.and_then(Node::first_operand);
            source.into_iter().for_each(|source| lend_mutably(site, source, &edits, hops + 1, repairs));
        }
    }
}

/// A map can be indexed only for reading.
fn index_as_get_mut(element: Node) -> Option<Repair> {
    let [map, key] = element.operands().collect::<Vec<_>>()[..] else { return None };
    let star = if element.parent()?.is(Form::Assign) { "*" } else { "" };
    let call = format!("{star}{}.get_mut({}).unwrap()", map.text(), key.text());
    Some(
        Repair::new(
            format!("Use get_mut in place of indexing {}", map.quoted()),
            Cost::Nothing,
            vec![Edit::replace(element.range(), call)],
        )
        .leading_on(),
    )
}

/// Makes a parameter a mutable reference, in each declaration of the function and in each call.
fn mutable_parameter(site: &Site, parameter: Node) -> Option<Repair> {
    let (name, position) =
        (site.function.name(), parameters(site.function).iter().position(|other| *other == parameter)?);
    let mut edits = Vec::new();
    for function in site.functions_named(name) {
        let own = *parameters(function).get(position)?;
        edits.extend(made_mutable(own.written_type().unwrap_or(own)));
    }
    let changes_a_type = !edits.is_empty();
    let passed = site.calls_of(name).into_iter().filter_map(|call| arguments(call).get(position).copied());
    edits.extend(passed.filter(|argument| argument.is(Form::Borrow)).filter_map(made_mutable));
    let what = parameter.child(Kind::Binding).map_or("self", Node::name);
    changes_a_type
        .then(|| Repair::new(format!("Let {name} borrow {what} mutably"), Cost::Signature, edits).leading_on())
}

/// Lets a function take a closure that changes or gives away what it has captured.
fn closure_bounds(site: &Site, repairs: &mut Vec<Repair>) {
    for (old, new) in [("Fn", "FnMut"), ("Fn", "FnOnce"), ("FnMut", "FnOnce"), ("FnOnce", "Fn"), ("FnOnce", "FnMut")] {
        let bounds =
            site.root.all(Kind::Bound).filter(|bound| bound.name() == old).filter_map(|bound| bound.child(Kind::Name));
        let edits: Vec<Edit> = bounds.map(|name| Edit::replace(name.range(), new)).collect();
        let title = format!("Ask for an {new} in place of an {old}");
        let choices = edits.iter().map(|edit| vec![edit.clone()]).chain((edits.len() > 1).then(|| edits.clone()));
        repairs.extend(choices.map(|edits| Repair::new(&title, Cost::Signature, edits).leading_on()));
    }
}

//! Gives away a clone, or makes a type `Copy`, so that the original stays.

use super::lending::{in_place_of, moved_values};
use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::{Site, arguments, around, callee_name, chain_from, parameters};

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    let mut moved = moved_values(site);
    // A closure can be called again if it gives away only clones of what it has captured.
    let declared = moved.first().and_then(|called| site.binding_of(*called)?.parent()?.first_operand());
    let closure = if site.code == "E0525" { Some(site.blamed) } else { declared };
    if let Some(closure) = closure.filter(|value| value.is(Form::Closure)) {
        moved = closure.all(Kind::Expression(Form::Path)).take(8).collect();
    }
    moved.retain(|value| !would_change_the_clone(site, *value));
    if !moved.is_empty() {
        for parameter in site.type_parameters() {
            repairs.push(Repair::new(
                format!("Require that {} is Copy", parameter.name()),
                Cost::Signature,
                vec![bounded(parameter, "Copy")],
            ));
        }
    }
    for value in moved {
        let inner = value.first_operand().filter(|_| value.is(Form::Deref)).unwrap_or(value);
        let edit = in_place_of(value, format!("{}.clone()", inner.as_receiver()));
        with_clone_allowed(
            site,
            Repair::new(format!("Clone {}", inner.quoted()), Cost::Allocation, vec![edit]),
            repairs,
        );
    }
    if site.is_too_short() {
        around(site.blamed)
            .filter(|node| node.is(Form::Closure))
            .take(1)
            .for_each(|closure| shared_with_a_closure(site, closure, repairs));
    }
    if site.is(&["E0382", "E0505", "E0507"]) {
        let closures = around(site.origin).chain(around(site.blamed)).filter(|node| node.is(Form::Closure));
        closures.for_each(|closure| cloned_for_a_closure(site, closure, repairs));
    }
}

/// Tells whether the value is handed over only in order to be changed or dropped, which would then happen to the clone.
fn would_change_the_clone(site: &Site, value: Node) -> bool {
    let chain = chain_from(value);
    let Some(user) = chain.parent() else { return false };
    let position = arguments(user).iter().position(|argument| *argument == chain);
    let callees = callee_name(user).map_or_else(Vec::new, |name| site.functions_named(name));
    let is_changed_by_a_call = callees.iter().any(|callee| {
        position
            .and_then(|position| parameters(*callee).get(position).copied())
            .is_some_and(|parameter| parameter.text().starts_with("mut "))
    });
    let binds_mutably = user.children().any(|part| {
        !part.is_an_expression()
            && part.kind() != Kind::Block
            && part.all(Kind::Binding).any(|binding| binding.mentions("mut"))
    });
    callee_name(user) == Some("drop")
        || (chain != value && chain.is_discarded())
        || (is_changed_by_a_call && user.is_discarded())
        || (binds_mutably && (site.code != "E0382" || user.kind() != Kind::Let))
}

/// Gives a `move` closure its own clone of a variable, such as an `Arc` or a `Sender`.
fn cloned_for_a_closure(site: &Site, closure: Node, repairs: &mut Vec<Repair>) {
    let Some(statement) = closure.statement().filter(|_| closure.is_a_move_closure()) else { return };
    for variable in closure.all(Kind::Expression(Form::Path)).take(12) {
        // A variable without `mut` can be changed only through a cell or a lock, which its clones share or which is no Clone.
        let Some(binding) =
            site.binding_of(variable).filter(|binding| !closure.contains(*binding) && !binding.mentions("mut"))
        else {
            continue;
        };
        let (name, own) = (binding.name(), site.fresh_name(&format!("{}_clone", binding.name())));
        let title = format!("Give the closure its own clone of {name}");
        let is_in_a_format =
            closure.all(Kind::Expression(Form::Literal)).any(|text| text.text().contains(&format!("{{{name}")));
        let edits = if is_in_a_format {
            vec![
                Edit::insert(closure.start(), format!("{{ let {name} = {name}.clone(); ")),
                Edit::insert(closure.end(), " }"),
            ]
        } else {
            let renamed = closure.uses_of(name).map(|used| in_place_of(used, own.clone()));
            renamed.chain([statement.preceded_by(&format!("let {own} = {name}.clone();"))]).collect()
        };
        with_clone_allowed(site, Repair::new(title, Cost::Allocation, edits), repairs);
    }
}

/// Lets a closure that outlives a variable own a clone of it, while the code around it keeps the variable. What cannot be
/// cloned, such as a `Mutex`, is put in an `Arc` for that.
fn shared_with_a_closure(site: &Site, closure: Node, repairs: &mut Vec<Repair>) {
    if closure.is_a_move_closure() {
        return;
    }
    let outer =
        site.function.all(Kind::Binding).filter(|binding| binding.end() < closure.start() && !binding.mentions("mut"));
    for binding in outer.filter(|binding| closure.mentions(binding.name())).take(4) {
        let name = binding.name();
        let Some(value) =
            binding.parent().filter(|declaration| declaration.kind() == Kind::Let).and_then(Node::first_operand)
        else {
            continue;
        };
        let edits = vec![
            Edit::insert(closure.start(), format!("{{ let {name} = {name}.clone(); move ")),
            Edit::insert(closure.end(), " }"),
        ];
        let cloning = Repair::new(format!("Move a clone of {name} into the closure"), Cost::Allocation, edits.clone());
        // The clone of a cell is another cell, whose changes nobody would see.
        if value.mentions("Rc") || !(value.mentions("Cell") || value.mentions("RefCell")) {
            repairs.push(cloning);
        }
        let wrapping = [Edit::insert(value.start(), "std::sync::Arc::new("), Edit::insert(value.end(), ")")];
        if closure.statement().is_some_and(|statement| statement.mentions("spawn")) {
            let title = format!("Put {name} in an Arc, and move a clone of that into the thread");
            repairs.push(Repair::new(title, Cost::Allocation, edits).with(wrapping));
        }
    }
}

pub fn bounded(parameter: Node, bound: &str) -> Edit {
    Edit::insert(parameter.end(), format!("{}{bound}", if parameter.text().contains(':') { " + " } else { ": " }))
}

/// Adds a repair that clones, and the same with each way of making the type `Clone`.
pub fn with_clone_allowed(site: &Site, repair: Repair, repairs: &mut Vec<Repair>) {
    // A second value would run a destructor for a second time.
    let has_a_destructor = |name: &str| {
        site.root
            .all(Kind::Impl)
            .any(|given| given.text().split('{').next().is_some_and(|head| head.contains(&format!("Drop for {name}"))))
    };
    let derived =
        |adt: Node| match adt.text().find("#[derive(").and_then(|start| Some(start + adt.text()[start..].find(')')?)) {
            Some(end) => Edit::insert(adt.start() + end, ", Clone"),
            None => adt.preceded_by("#[derive(Clone)]"),
        };
    let lacking: Vec<Edit> = site
        .root
        .all(Kind::Adt)
        .filter(|adt| !adt.mentions("Clone") && !has_a_destructor(adt.name()))
        .map(derived)
        .collect();
    let singly = lacking
        .iter()
        .take(4)
        .cloned()
        .chain(site.type_parameters().into_iter().map(|parameter| bounded(parameter, "Clone")));
    let variants: Vec<Repair> = singly
        .map(|edit| repair.with([edit]))
        .chain((lacking.len() > 1).then(|| repair.with(lacking.clone())))
        .collect();
    repairs.push(repair);
    repairs.extend(variants);
}

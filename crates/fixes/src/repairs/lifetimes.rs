//! Says in a signature or in a struct how long its references last.

use super::clones::bounded;
use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::{Site, callee_name, parameters};

/// Each choice among at most so many references is tried.
const MOST_REFERENCES: usize = 4;

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    if site.code == "E0106"
        && let Some(adt) = site.blamed.enclosing(Kind::Adt)
    {
        return repairs.extend(struct_lifetime(site, adt));
    }
    if site.function.kind() == Kind::Function
        && site.is(&["E0106", "E0621", "E0521", "E0700", "E0309", "E0310", "E0311", "E0515", ""])
    {
        bounds(site, repairs);
        named(site, site.function, repairs);
    }
    if site.is(&["E0521", ""]) {
        repairs.extend(site.blamed.enclosing(Kind::Expression(Form::Closure)).into_iter().flat_map(closure_types));
    }
    // The error of a caller may come from a signature that ties its result to more than it needs.
    if site.is_a_conflict() || site.is(&["E0597", "E0716", "E0515"]) {
        let calls = site.origin.outward().take_while(|node| !node.is_a_statement()).filter_map(callee_name);
        for callee in calls.flat_map(|name| site.functions_named(name)).filter(|callee| *callee != site.function) {
            loosened(callee, repairs);
        }
    }
}

/// Lists the named lifetimes that a function and the impl around it declare.
fn declared<'o>(function: Node<'o>) -> Vec<&'o str> {
    let generics = function.outward().filter_map(|item| item.child(Kind::Generics));
    let mut names: Vec<&str> = generics
        .flat_map(|generics| generics.children().filter(|child| child.kind() == Kind::Lifetime))
        .map(Node::text)
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn unused_name(item: Node) -> String {
    let taken = declared(item);
    ('a'..='z').map(|letter| format!("'{letter}")).find(|name| !taken.contains(&name.as_str())).unwrap_or_default()
}

fn declaring(item: Node, lifetime: &str) -> Edit {
    match (item.child(Kind::Generics), item.child(Kind::Name)) {
        (Some(generics), _) => Edit::insert(generics.start() + 1, format!("{lifetime}, ")),
        (None, Some(name)) => Edit::insert(name.end(), format!("<{lifetime}>")),
        (None, None) => {
            Edit::insert(item.start() + item.text().find("impl").unwrap_or(0) + "impl".len(), format!("<{lifetime}>"))
        }
    }
}

/// Lists the places in a type or a parameter at which a lifetime is written or left out.
fn slots<'o>(site_root: Node<'o>, part: Node<'o>) -> Vec<Node<'o>> {
    let has_a_lifetime =
        |name: &str| site_root.all(Kind::Adt).any(|adt| adt.name() == name && !declared(adt).is_empty());
    let is_a_slot = |node: &Node| match node.kind() {
        Kind::ReferenceType | Kind::Receiver => node.text().starts_with('&'),
        Kind::Lifetime => node.parent().is_some_and(|outer| outer.kind() == Kind::PathType),
        Kind::PathType => has_a_lifetime(node.name()) && node.child(Kind::Lifetime).is_none(),
        _ => false,
    };
    // The references of an `Fn(&str)` belong to each of its calls.
    part.descendants()
        .filter(is_a_slot)
        .filter(|slot| slot.enclosing(Kind::Bound).is_none_or(|bound| !bound.name().starts_with("Fn")))
        .collect()
}

fn written_in(slot: Node<'_>) -> Option<Node<'_>> {
    if slot.kind() == Kind::Lifetime { Some(slot) } else { slot.child(Kind::Lifetime) }
}

fn filled(slot: Node, lifetime: &str) -> Edit {
    match (written_in(slot), slot.text().find('<')) {
        (Some(old), _) => Edit::replace(old.range(), lifetime),
        _ if slot.kind() != Kind::PathType => Edit::insert(slot.start() + 1, format!("{lifetime} ")),
        (None, Some(bracket)) => Edit::insert(slot.start() + bracket + 1, format!("{lifetime}, ")),
        (None, None) => Edit::insert(slot.end(), format!("<{lifetime}>")),
    }
}

/// Gives one lifetime to the result and to some of the parameters, the fewest first.
fn named(site: &Site, function: Node, repairs: &mut Vec<Repair>) {
    let inputs_of = |function| {
        parameters(function).into_iter().flat_map(|parameter| slots(site.root, parameter)).collect::<Vec<_>>()
    };
    let inputs = inputs_of(function);
    let mut choices: Vec<usize> = (0..1 << inputs.len().min(MOST_REFERENCES)).collect();
    choices.sort_by_key(|choice| choice.count_ones());
    // A method of a trait must have the same signature everywhere.
    let namesakes = site.functions_named(function.name());
    let is_of_a_trait = namesakes.iter().any(|other| other.child(Kind::Block).is_none());
    let functions = if is_of_a_trait { namesakes } else { vec![function] };
    let new = unused_name(function);
    let lifetimes: Vec<&str> = declared(function).into_iter().chain([new.as_str()]).collect();
    for (choice, lifetime) in
        choices.into_iter().flat_map(|choice| lifetimes.iter().map(move |lifetime| (choice, *lifetime)))
    {
        // A lifetime that no parameter has would promise as much as 'static does.
        let lifetime = if choice == 0 && lifetime == new { "'static" } else { lifetime };
        let mut edits = Vec::new();
        for &function in &functions {
            let chosen = inputs_of(function)
                .into_iter()
                .enumerate()
                .filter(|(index, _)| *index < MOST_REFERENCES && choice & (1 << index) != 0)
                .map(|(_, slot)| slot);
            let outputs = function.child(Kind::Output).map_or_else(Vec::new, |output| slots(site.root, output));
            edits.extend(chosen.chain(outputs).map(|slot| filled(slot, lifetime)));
            edits.extend((lifetime == new).then(|| declaring(function, lifetime)));
        }
        let title = match lifetime {
            "'static" => format!("Say that the result of {} is 'static", function.name()),
            _ => format!("Tie the references of {} together with one lifetime", function.name()),
        };
        let repair = Repair::new(title, Cost::Signature, edits);
        // Once a signature is complete, its callers are checked for the first time.
        let is_the_last_resort = choice + 1 == 1 << inputs.len().min(MOST_REFERENCES) && site.is(&["E0106", "E0621"]);
        repairs.push(if is_the_last_resort { repair.leading_on() } else { repair });
    }
}

/// Adds a lifetime as a bound, to a type parameter or to a `dyn` or an `impl`.
fn bounds(site: &Site, repairs: &mut Vec<Repair>) {
    let function = site.function;
    let signature = || function.children().filter(|part| part.kind() != Kind::Block).flat_map(Node::descendants);
    let objects: Vec<Node> = signature().filter(|node| node.kind() == Kind::TraitType).collect();
    let parameters = site.type_parameters();
    for lifetime in declared(function).into_iter().chain(["'_", "'static"]) {
        for object in &objects {
            let edit = Edit::insert(object.end(), format!(" + {lifetime}"));
            repairs.push(Repair::new(
                format!("Add the bound {lifetime} to {}", object.quoted()),
                Cost::Signature,
                vec![edit],
            ));
        }
        for parameter in parameters.iter().filter(|_| lifetime != "'_") {
            repairs.push(Repair::new(
                format!("Require that {} outlives {lifetime}", parameter.name()),
                Cost::Signature,
                vec![bounded(*parameter, lifetime)],
            ));
        }
    }
}

/// Takes a needless lifetime off a parameter, or unties a function's result from one that it does not borrow from.
fn loosened(function: Node, repairs: &mut Vec<Repair>) {
    let (output, root) = (function.child(Kind::Output), function.outward().last().unwrap_or(function));
    let title = format!("Let the signature of {} ask for less", function.name());
    let mut offer = |edits: Vec<Edit>| repairs.push(Repair::new(&title, Cost::Signature, edits));
    let inputs: Vec<Node> = parameters(function).into_iter().flat_map(|parameter| slots(root, parameter)).collect();
    let outputs = output.map_or_else(Vec::new, |output| slots(root, output));
    for lifetime in inputs.iter().filter(|slot| slot.kind() != Kind::Lifetime).filter_map(|slot| written_in(*slot)) {
        offer(vec![Edit::remove(lifetime.start()..lifetime.end() + 1)]);
    }
    for lifetime in declared(function).into_iter().chain(["'static"]).filter(|_| !outputs.is_empty()) {
        offer(outputs.iter().map(|slot| filled(*slot, lifetime)).collect());
    }
    let new = unused_name(function);
    for input in inputs.iter().filter(|_| !outputs.is_empty()) {
        offer(
            outputs.iter().chain([input]).map(|slot| filled(*slot, &new)).chain([declaring(function, &new)]).collect(),
        );
    }
    for object in output
        .into_iter()
        .flat_map(|output| output.all(Kind::TraitType))
        .filter(|object| object.text().starts_with("impl"))
    {
        offer(vec![Edit::insert(object.end(), " + use<>")]);
    }
}

/// The lifetimes of a closure are inferred less well than those of a `fn`. This leaves its types out, or gives it a `fn`'s.
fn closure_types(closure: Node) -> Vec<Repair> {
    let types: Vec<Node> = closure
        .children()
        .filter(|child| {
            child.is_a_type() && child.start() < closure.start() + closure.text()[1..].find('|').unwrap_or(0) + 1
        })
        .collect();
    let (Some(variable), Some(first)) =
        (closure.parent().and_then(|declaration| declaration.child(Kind::Binding)), types.first())
    else {
        return Vec::new();
    };
    let named: Vec<String> = types
        .iter()
        .map(|ty| if ty.kind() == Kind::ReferenceType { ty.text().replacen('&', "&'a ", 1) } else { ty.text().into() })
        .collect();
    let pointer = match types[..] {
        [_] => format!("fn({0}) -> {0}", first.text()),
        _ => format!("for<'a> fn({}) -> {}", named.join(", "), named[0]),
    };
    let untyped = closure
        .children()
        .zip(closure.children().skip(1))
        .filter(|(_, ty)| types.contains(ty))
        .map(|(pattern, ty)| Edit::remove(pattern.end()..ty.end()));
    vec![
        Repair::new(
            format!("Give {} the type of a function", variable.name()),
            Cost::Nothing,
            vec![Edit::insert(variable.end(), format!(": {pointer}"))],
        ),
        Repair::new(
            format!("Leave out the types of the parameters of {}", variable.name()),
            Cost::Nothing,
            untyped.collect(),
        ),
    ]
}

/// Gives a struct that holds references a lifetime parameter, and names it in the struct's impls.
fn struct_lifetime(site: &Site, adt: Node) -> Vec<Repair> {
    let own = declared(adt).first().map(|name| name.to_string());
    let lifetime = own.clone().unwrap_or("'a".into());
    let unnamed = slots(site.root, adt).into_iter().filter(|slot| written_in(*slot).is_none());
    let mut edits: Vec<Edit> = unnamed.map(|slot| filled(slot, &lifetime)).collect();
    if own.is_none() {
        edits.push(declaring(adt, &lifetime));
        for block in site.root.all(Kind::Impl) {
            let Some(owner) =
                block.children().filter(|child| child.kind() == Kind::PathType && child.name() == adt.name()).last()
            else {
                continue;
            };
            edits.extend([declaring(block, &lifetime), filled(owner, &lifetime)]);
        }
    }
    vec![Repair::new(format!("Give {} the lifetime {lifetime}", adt.name()), Cost::Signature, edits).leading_on()]
}

//! Lets a value live long enough: by declaring it earlier, by moving it into a closure, or by giving it a value at all.

use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::{Site, chain_from};

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    if site.is_too_short() || site.is(&["E0505", "E0506", "E0502", "E0503"]) {
        let closures = site.origin.outward().chain(site.blamed.descendants()).filter(|node| node.is(Form::Closure));
        repairs.extend(closures.filter_map(|closure| moving(site, closure)));
    }
    repairs.extend(dropped_early(site));
    let binding = site.blamed.head().and_then(|variable| site.binding_of(variable));
    if site.code == "E0597"
        && let Some(binding) = binding
    {
        declared_earlier(site, binding, repairs);
    } else if site.code == "E0381" {
        repairs.extend(
            site.function
                .all(Kind::Let)
                .filter(|declaration| declaration.first_operand().is_none())
                .filter_map(with_a_default),
        );
    }
}

/// Ends a borrow that only a destructor still needs, such as that of a lock's guard.
fn dropped_early(site: &Site) -> Option<Repair> {
    let declaration =
        site.origin.statement().filter(|statement| statement.kind() == Kind::Let && site.is_a_conflict())?;
    let (name, statement) = (declaration.child(Kind::Binding)?.name(), site.blamed.statement()?);
    Some(Repair::new(
        format!("Drop {name} first"),
        Cost::Nothing,
        vec![statement.preceded_by(&format!("drop({name});"))],
    ))
}

fn moving(site: &Site, closure: Node) -> Option<Repair> {
    // If the closure changes a variable that is used after it, it would now change a copy that nobody sees.
    let changes_a_copy = closure.all(Kind::Expression(Form::Path)).any(|variable| {
        let Some(binding) =
            site.binding_of(variable).filter(|binding| !closure.contains(*binding) && binding.mentions("mut"))
        else {
            return false;
        };
        let chain = chain_from(variable);
        let may_change_it = chain.is(Form::Method)
            || chain.parent().is_some_and(|user| {
                user.is(Form::Borrow) || (user.is(Form::Assign) && user.first_operand() == Some(chain))
            });
        may_change_it
            && site.function.descendants().any(|later| later.start() >= closure.end() && later.mentions(binding.name()))
    });
    let edit = Edit::insert(closure.start(), "move ");
    (!changes_a_copy && closure.text().starts_with('|'))
        .then(|| Repair::new("Let the closure own what it uses, with move", Cost::Nothing, vec![edit]).leading_on())
}

/// Declares a variable further out or further up. It still gets its value where it did, so nothing changes its order.
fn declared_earlier(site: &Site, binding: Node, repairs: &mut Vec<Repair>) {
    let Some(declaration) = binding.parent().filter(|declaration| declaration.kind() == Kind::Let) else { return };
    let Some(value) = declaration.first_operand() else { return };
    let name = binding.name();
    let head = declaration.text()[..value.start() - declaration.start()].trim_end().trim_end_matches('=').trim_end();
    let outer = declaration.outward().skip(1).filter(|node| node.is_a_statement());
    let mut places: Vec<Node> = outer.take(3).collect();
    let outermost = places.last().copied().unwrap_or(declaration);
    let earlier = outermost
        .parent()
        .into_iter()
        .flat_map(Node::children)
        .filter(|node| node.kind() == Kind::Let && node.start() < outermost.start());
    places.extend(earlier.collect::<Vec<_>>().into_iter().rev().take(6));
    for place in places {
        // Further up, the name must not hide another variable.
        if site.function.all(Kind::Binding).any(|other| other != binding && other.name() == name) {
            return;
        }
        let edits = vec![
            place.preceded_by(&format!("{head};")),
            Edit::replace(declaration.start()..value.start(), format!("{name} = ")),
        ];
        repairs.push(Repair::new(format!("Declare {name} earlier, so that it lives longer"), Cost::Nothing, edits));
    }
}

fn with_a_default(declaration: Node) -> Option<Repair> {
    let binding = declaration.child(Kind::Binding)?;
    let edit = Edit::insert(declaration.end() - 1, " = Default::default()");
    Some(Repair::new(format!("Give {} a default value", binding.name()), Cost::DefaultValue, vec![edit]).leading_on())
}

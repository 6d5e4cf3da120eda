//! Rewrites “return it if it is there, and else make it”, which is safe though today's checker cannot prove it.

use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::{Site, arguments, around, callee_name};

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    if !site.is_a_conflict() {
        return;
    }
    for branching in around(site.origin).filter(|node| node.is(Form::If) || node.is(Form::Match)).take(1) {
        repairs.extend(with_entry(site, branching));
        repairs.extend(looked_up_twice(branching));
    }
}

/// Returns the value that an `if let` or a `match` tests, and the variable of its `Some`.
fn tested(branching: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let head = branching.first_operand()?;
    let (value, patterns) = if branching.is(Form::If) {
        (head.first_operand().filter(|_| head.is(Form::Test))?, head)
    } else {
        (head, branching)
    };
    let some = patterns.all(Kind::Pattern).find(|pattern| pattern.text().starts_with("Some("))?;
    Some((value, some.children().next()?))
}

/// Replaces a lookup, an insertion and a second lookup by one `entry`, if they are all that the function has left to do.
fn with_entry(site: &Site, branching: Node) -> Option<Repair> {
    let (lookup, found) = tested(branching)?;
    let (&[map, key], Some("get" | "get_mut")) = (&arguments(lookup)[..], callee_name(lookup)) else { return None };
    let (start, body) = (branching.statement()?, site.function.child(Kind::Block)?);
    let rest: Vec<Node> = body.children().skip_while(|statement| *statement != start).collect();
    let nodes = || rest.iter().flat_map(|statement| statement.descendants());
    let insertion = nodes().find(|node| callee_name(*node) == Some("insert"))?;
    let [same_map, owned_key, value] = arguments(insertion)[..] else { return None };
    let is_a_part_of_the_idiom = |node: Node| match node.kind() {
        _ if value.contains(node) || owned_key.contains(node) || key.contains(node) => true,
        Kind::Expression(Form::Method) => {
            node == insertion || ["get", "get_mut", "unwrap", "expect"].contains(&node.name())
        }
        Kind::Expression(Form::Path) => {
            [found.text(), map.head().map_or("", Node::text), key.name()].contains(&node.text())
        }
        Kind::Expression(Form::If | Form::Match) => node == branching,
        Kind::Expression(Form::Call | Form::Macro | Form::Assign | Form::Operator | Form::For | Form::Loop)
        | Kind::Let => false,
        _ => true,
    };
    if same_map.text() != map.text() || !owned_key.mentions(key.name()) || !nodes().all(is_a_part_of_the_idiom) {
        return None;
    }
    let call = format!("{}.entry({}).or_insert_with(|| {})", map.text(), owned_key.text(), value.text());
    let edit = Edit::replace(start.start()..rest.last()?.end(), call);
    Some(Repair::new(
        format!("Use entry, which looks in {} and inserts in one call", map.quoted()),
        Cost::Nothing,
        vec![edit],
    ))
}

/// Tests first whether the value is there, and borrows it only in the branch that keeps it.
fn looked_up_twice(branching: Node) -> Option<Repair> {
    let (lookup, found) = tested(branching).filter(|_| branching.is(Form::If))?;
    const READERS: [&str; 12] = [
        "get",
        "get_mut",
        "first",
        "last",
        "first_mut",
        "last_mut",
        "as_ref",
        "as_mut",
        "as_deref_mut",
        "iter",
        "iter_mut",
        "find",
    ];
    if !lookup.descendants().all(|node| {
        !node.is(Form::Assign)
            && (node.enclosing(Kind::Expression(Form::Closure)).is_some()
                || callee_name(node).is_none_or(|name| READERS.contains(&name)))
    }) {
        return None;
    }
    let value = match lookup.first_operand().filter(|_| lookup.is(Form::Borrow)) {
        Some(option) => {
            format!("{}.{}()", option.as_receiver(), if lookup.mentions("mut") { "as_mut" } else { "as_ref" })
        }
        None => lookup.as_receiver(),
    };
    let first = branching.child(Kind::Block)?.children().next()?;
    let edits = vec![
        Edit::replace(branching.first_operand()?.range(), format!("{value}.is_some()")),
        first.preceded_by(&format!("let {} = {value}.unwrap();", found.text())),
    ];
    Some(Repair::new("Test first, and borrow only in the branch that needs it", Cost::Lookup, edits))
}

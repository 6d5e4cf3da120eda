//! Borrows two parts of one slice at once, by the functions that know that they are apart.

use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Node};
use crate::site::{Site, around, callee_name};

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    if site.is(&["E0499", "E0502", "E0503", "E0506", "E0524"]) {
        for (first, second) in elements(site.origin)
            .into_iter()
            .flat_map(|first| elements(site.blamed).into_iter().map(move |second| (first, second)))
        {
            repairs.extend(split(site, first, second).into_iter().flatten());
        }
    }
}

/// Lists the indexings that a node is a part of, or that are a part of it.
fn elements(node: Node<'_>) -> Vec<Node<'_>> {
    around(node).chain(node.descendants().skip(1)).filter(|part| part.is(Form::Index)).take(2).collect()
}

fn split(site: &Site, first: Node, second: Node) -> Option<Vec<Repair>> {
    let ([slice, one], [same, other]) = (parts(first)?, parts(second)?);
    if slice.text() != same.text() || one.text() == other.text() || first.start() >= second.start() {
        return None;
    }
    let name = slice.text();
    let call =
        around(first).find(|call| callee_name(*call) == Some("swap") && call.is(Form::Call) && call.contains(second));
    if let Some(call) = call {
        let edit = Edit::replace(call.range(), format!("{name}.swap({}, {})", one.text(), other.text()));
        return Some(vec![Repair::new(format!("Use the method swap of {name}"), Cost::Nothing, vec![edit])]);
    }
    let (left, right) = (site.fresh_name("left"), site.fresh_name("right"));
    let number = |index: Node| index.text().parse::<usize>().ok();
    let bounds = (one.text().trim_start_matches('0').strip_prefix(".."), other.text().strip_suffix(".."));
    let (title, cost, setup, [new_first, new_second]) = match (number(one), number(other), bounds) {
        (.., (Some(end), Some(start))) if end == start => (
            splitting(name),
            Cost::Nothing,
            format!("let ({left}, {right}) = {name}.split_at_mut({end});"),
            [format!("*{left}"), format!("*{right}")],
        ),
        (Some(one), Some(other), _) => {
            let middle = one.max(other);
            let element =
                |index: usize| if index == middle { format!("{right}[0]") } else { format!("{left}[{index}]") };
            (
                splitting(name),
                Cost::Nothing,
                format!("let ({left}, {right}) = {name}.split_at_mut({middle});"),
                [one, other].map(element),
            )
        }
        _ => {
            let setup = format!(
                "let [{left}, {right}] = {name}.get_disjoint_mut([{}, {}]).unwrap();",
                one.text(),
                other.text()
            );
            (
                format!("Borrow both elements of {name} with get_disjoint_mut"),
                Cost::MayPanic,
                setup,
                [format!("*{left}"), format!("*{right}")],
            )
        }
    };
    let edits = [replacing(first, new_first), replacing(second, new_second)];
    let statements = first.outward().filter(|node| node.is_a_statement()).take(2);
    Some(
        statements
            .map(|statement| Repair::new(&title, cost, vec![statement.preceded_by(&setup)]).with(edits.clone()))
            .collect(),
    )
}

fn parts(element: Node<'_>) -> Option<[Node<'_>; 2]> {
    element.operands().collect::<Vec<_>>().try_into().ok()
}

fn splitting(slice: &str) -> String {
    format!("Split {slice} in two with split_at_mut")
}

/// Puts a place where an element was. If that is behind a reference, a borrow or a field of it needs no `*`.
fn replacing(element: Node, place: String) -> Edit {
    match (element.parent(), place.strip_prefix('*')) {
        (Some(borrow), Some(reference)) if borrow.is(Form::Borrow) && borrow.mentions("mut") => {
            Edit::replace(borrow.range(), reference)
        }
        (Some(user), Some(reference))
            if (user.is(Form::Method) || user.is_a_place()) && user.first_operand() == Some(element) =>
        {
            Edit::replace(element.range(), reference)
        }
        _ => Edit::replace(element.range(), place),
    }
}

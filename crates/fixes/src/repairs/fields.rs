//! Borrows a field, where a method of the program's own borrows all of its value.

use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::{Site, arguments, around, parameters};

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    if !site.is_a_conflict() {
        return;
    }
    for call in around(site.origin)
        .chain(around(site.blamed))
        .chain(site.blamed.descendants())
        .filter(|node| node.is(Form::Method))
    {
        if let [method] = site.functions_named(call.name())[..] {
            repairs.extend(written_out(call, method));
            repairs.extend(only_reading(method));
        }
    }
}

/// Puts the body of a method of one short statement in the place of its call.
fn written_out(call: Node, method: Node) -> Option<Repair> {
    let [statement] = method.child(Kind::Block)?.children().collect::<Vec<_>>()[..] else { return None };
    let body =
        statement.first_operand().filter(|body| statement.kind() == Kind::Statement && !body.text().contains('\n'))?;
    // A name in a format string or a pattern would change its meaning, and so would a way out of the method.
    let is_unsafe_to_move = |node: Node| {
        node.is(Form::Return)
            || node.is(Form::Jump)
            || node.kind() == Kind::Binding
            || (node.is(Form::Literal) && node.text().contains('{'))
    };
    if body.descendants().any(is_unsafe_to_move) {
        return None;
    }
    let mut edits = Vec::new();
    for (parameter, argument) in parameters(method).into_iter().zip(arguments(call)) {
        let uses: Vec<Node> = body.uses_of(parameter.child(Kind::Binding).map_or("self", Node::name)).collect();
        // An argument that does something must still be worked out exactly once.
        if uses.len() != 1 && !argument.descendants().all(|part| part.is_a_place() || part.is(Form::Literal)) {
            return None;
        }
        let text = |used: Node| {
            if used.parent().is_some_and(|user| user.is(Form::Method) && user.first_operand() != Some(used)) {
                argument.text().into()
            } else {
                argument.as_receiver()
            }
        };
        edits.extend(
            uses.into_iter()
                .map(|used| Edit::replace(used.start() - body.start()..used.end() - body.start(), text(used))),
        );
    }
    let text = Repair::new("", Cost::Nothing, edits).applied_to(body.text())?;
    let is_an_operand = call.parent().is_some_and(|user| {
        user.is(Form::Operator) || ((user.is(Form::Method) || user.is_a_place()) && user.first_operand() == Some(call))
    });
    let text = if is_an_operand && body.as_receiver() != body.text() { format!("({text})") } else { text };
    let title =
        format!("Use the field itself, since {} borrows all of {}", method.name(), call.first_operand()?.quoted());
    Some(Repair::new(title, Cost::Nothing, vec![Edit::replace(call.range(), text)]))
}

fn only_reading(method: Node) -> Option<Repair> {
    let receiver = method.child(Kind::Receiver).filter(|receiver| receiver.text() == "&mut self")?;
    Some(Repair::new(
        format!("Let {} take &self, since it changes nothing", method.name()),
        Cost::Signature,
        vec![Edit::replace(receiver.range(), "&self")],
    ))
}

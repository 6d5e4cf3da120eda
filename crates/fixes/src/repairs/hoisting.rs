//! Works out a part of a statement first, and keeps it in a variable.

use super::lending::in_place_of;
use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::{Site, around, callee_name};

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    if site.code == "E0716" {
        for temporary in around(site.blamed).take(2).filter(|node| !node.is(Form::Borrow)) {
            kept_alive(site, temporary, repairs);
        }
    } else if site.is_a_conflict() || site.is(&["E0382", "E0597"]) {
        let inside =
            site.blamed.descendants().skip(1).filter(|part| part.is(Form::Method) || part.is(Form::Index)).take(3);
        let mut parts: Vec<Node> =
            around(site.blamed).take(4).chain(around(site.origin).take(4)).chain(inside).collect();
        // A larger part makes a better variable than a piece of it.
        parts.sort_by_key(|part| (part.start(), usize::MAX - part.end()));
        parts.into_iter().for_each(|part| worked_out_first(site, part, repairs));
    }
}

fn name_for(site: &Site, value: Node) -> String {
    let name = if value.is(Form::Field) { Some(value.name()) } else { callee_name(value) };
    let is_a_noun = |name: &&str| {
        name.starts_with(char::is_lowercase)
            && !["new", "from", "unwrap", "clone", "expect", "collect"].contains(name)
            && !name.starts_with("to_")
    };
    let name = name.filter(is_a_noun).unwrap_or("value");
    // A variable would hide a function of the same name.
    site.fresh_name(if value.is(Form::Call) && name != "value" { "result" } else { name })
}

/// Tells whether the part is worked out exactly once whenever the statement is, so that moving it out changes nothing.
fn runs_once(part: Node, statement: Node) -> bool {
    part.outward().take_while(|inner| *inner != statement).all(|inner| {
        inner.parent().is_some_and(|outer| match outer.kind() {
            Kind::Block | Kind::Arm | Kind::Expression(Form::Closure | Form::Loop) => false,
            Kind::Expression(Form::If) => outer.first_operand() == Some(inner),
            Kind::Expression(Form::Operator) => {
                outer.first_operand() == Some(inner) || !(outer.text().contains("&&") || outer.text().contains("||"))
            }
            _ => true,
        })
    })
}

/// Tells whether a part only reads, as far as its form shows.
fn only_reads(site: &Site, part: Node) -> bool {
    let is_a_reader = |name: &str| {
        let own = site.functions_named(name);
        let takes_a_shared_self = |function: &Node| {
            function.child(Kind::Receiver).is_some_and(|receiver| receiver.text() == "&self")
                && !function.text().contains("print")
        };
        if own.is_empty() {
            ["len", "is_empty", "capacity", "clone", "count", "iter", "sum"].contains(&name)
        } else {
            own.iter().all(takes_a_shared_self)
        }
    };
    part.descendants()
        .all(|node| !node.is(Form::Assign) && !node.is(Form::Macro) && callee_name(node).is_none_or(is_a_reader))
}

/// Tells whether the part is work for a `move` closure, which may be meant for another thread or for later.
fn is_a_task(part: Node) -> bool {
    part.outward().any(Node::is_a_move_closure)
}

fn worked_out_first(site: &Site, part: Node, repairs: &mut Vec<Repair>) {
    let is_changed = part.parent().is_some_and(|user| {
        let is_its_subject =
            user.first_operand() == Some(part) && (user.is(Form::Assign) || user.is(Form::Method) || user.is_a_place());
        // A copy of a place must not stand in for the place itself.
        part.is_a_place() && (is_its_subject || user.is(Form::Borrow))
    });
    let is_a_value = [
        Form::Method,
        Form::Call,
        Form::Field,
        Form::Index,
        Form::Operator,
        Form::Deref,
        Form::Path,
        Form::Match,
        Form::Macro,
    ]
    .into_iter()
    .any(|form| part.is(form));
    if is_changed || !is_a_value {
        return;
    }
    let name = name_for(site, part);
    for statement in part.outward().filter(|node| node.is_a_statement()).take(2) {
        let is_whole = statement.first_operand() == Some(part);
        let declares_a_name_in_it = statement.all(Kind::Binding).any(|binding| {
            !part.contains(binding)
                && binding.start() < part.start()
                && statement.child(Kind::Binding) != Some(binding)
                && part.mentions(binding.name())
        });
        let cost = match runs_once(part, statement) {
            _ if declares_a_name_in_it || (is_whole && statement.text().ends_with(';')) => continue,
            true => Cost::Nothing,
            false if only_reads(site, part) && !is_a_task(part) => Cost::Order,
            false => continue,
        };
        let edits =
            vec![statement.preceded_by(&format!("let {name} = {};", part.text())), in_place_of(part, name.clone())];
        repairs.push(Repair::new(format!("Work out {} first, in a variable", part.quoted()), cost, edits));
    }
}

/// Gives a temporary value a variable, which lasts to the end of the block.
fn kept_alive(site: &Site, temporary: Node, repairs: &mut Vec<Repair>) {
    let Some(statement) = temporary.statement().filter(|statement| runs_once(temporary, *statement)) else { return };
    let name = site.fresh_name("owner");
    let edits = vec![
        statement.preceded_by(&format!("let {name} = {};", temporary.text())),
        Edit::replace(temporary.range(), name),
    ];
    repairs.push(Repair::new(format!("Keep {} in a variable", temporary.quoted()), Cost::Nothing, edits).leading_on());
}

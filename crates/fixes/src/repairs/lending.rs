//! Lends a value where the program has moved it.

use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::{Site, arguments, around, callee_name, chain_from, parameters};

/// Lists the expressions that may be the move which an error is about, most likely first.
pub fn moved_values<'o>(site: &Site<'o>) -> Vec<Node<'o>> {
    let mut at = match site.code {
        "E0382" => site.origin,
        "E0505" | "E0507" | "E0508" | "E0509" => site.blamed,
        _ => return Vec::new(),
    };
    // A variable of a pattern takes its value out of what is matched.
    if matches!(at.kind(), Kind::Binding | Kind::Pattern) {
        let matching =
            at.outward().find(|node| node.kind() == Kind::Let || (node.is_an_expression() && !node.is(Form::Closure)));
        at = matching.and_then(Node::first_operand).unwrap_or(at);
    }
    let places = at.descendants().filter(|node| {
        node.is_a_place() && !node.parent().is_some_and(|outer| outer.is_a_place() && at.contains(outer))
    });
    places.take(4).collect()
}

/// Puts a text in the place of an expression, which may be a field that was written without its value.
pub fn in_place_of(value: Node, text: String) -> Edit {
    let is_shorthand = value.parent().is_some_and(|field| field.kind() == Kind::Shorthand);
    Edit::replace(value.range(), if is_shorthand { format!("{}: {text}", value.text()) } else { text })
}

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    for moved in moved_values(site) {
        let Some(user) = moved.parent() else { continue };
        // Dropping a reference would drop nothing.
        if callee_name(user) == Some("drop") {
            continue;
        } else if user.is(Form::Method) && user.first_operand() == Some(moved) {
            as_receiver(moved, user, repairs);
        } else {
            borrowed(site, moved, user, repairs);
        }
        by_parameter(site, moved, user, repairs);
    }
    if site.is(&["E0382", "E0505", "E0507"]) {
        for closure in around(site.origin).chain(around(site.blamed)).filter(|node| node.is_a_move_closure()) {
            let edit = Edit::remove(closure.start()..closure.start() + "move ".len());
            repairs.push(Repair::new("Let the closure borrow, by leaving out move", Cost::Nothing, vec![edit]));
        }
    }
}

/// Takes a value out from behind a mutable reference.
pub fn propose_taking(site: &Site, repairs: &mut Vec<Repair>) {
    if site.is(&["E0507", "E0508", "E0509"]) {
        moved_values(site).into_iter().for_each(|moved| taken(site, moved, repairs));
    }
}

fn borrowed(site: &Site, moved: Node, user: Node, repairs: &mut Vec<Repair>) {
    let name = moved.quoted();
    let title = if user.is(Form::For) {
        format!("Loop over a reference to {name}")
    } else {
        format!("Borrow {name} instead of moving it")
    };
    let variable = user.child(Kind::Binding).filter(|_| user.kind() == Kind::Let || user.is(Form::For));
    let is_dropped = |variable: Node| {
        site.function.uses_of(variable.name()).any(|used| used.parent().and_then(callee_name) == Some("drop"))
    };
    if variable.is_some_and(is_dropped) {
        return;
    }
    for sign in ["&", "&mut ", "&mut *"] {
        let text = if sign == "&" && moved.is(Form::Deref) {
            moved.text()[1..].to_string()
        } else {
            format!("{sign}{}", moved.text())
        };
        let mut edits = vec![in_place_of(moved, text)];
        if let Some(ty) = user.written_type().filter(|ty| ty.kind() != Kind::ReferenceType) {
            edits.push(Edit::insert(ty.start(), sign.trim_end_matches('*')));
        }
        // The value is now changed through the variable, which itself stays the same.
        let is_assigned = |variable: Node| {
            site.function.uses_of(variable.name()).any(|used| used.parent().is_some_and(|outer| outer.is(Form::Assign)))
        };
        if let Some(variable) = variable.filter(|variable| variable.mentions("mut") && !is_assigned(*variable)) {
            edits.push(Edit::replace(variable.range(), variable.name()));
        }
        let repair = Repair::new(&title, Cost::Nothing, edits);
        repairs.push(if sign == "&mut " && variable.is_some_and(|variable| variable.mentions("mut")) {
            repair.leading_on()
        } else {
            repair
        });
    }
    if user.is(Form::For) {
        repairs.push(Repair::new(
            title,
            Cost::Nothing,
            vec![in_place_of(moved, format!("{}.iter()", moved.as_receiver()))],
        ));
    }
}

/// Puts something between a value and the method that would take it.
fn as_receiver(moved: Node, call: Node, repairs: &mut Vec<Repair>) {
    let (name, chain) = (moved.quoted(), chain_from(moved));
    if chain.is_discarded() {
        let title = format!("Keep what {} gives back, in {name}", chain.name());
        repairs.push(
            Repair::new(title, Cost::Nothing, vec![Edit::insert(chain.start(), format!("{} = ", moved.text()))])
                .leading_on(),
        );
    }
    if let Some(method) = call.child(Kind::Name).filter(|method| method.text() == "into_iter") {
        for lender in ["iter", "iter_mut"] {
            repairs.push(Repair::new(
                format!("Use {lender} in place of into_iter"),
                Cost::Nothing,
                vec![Edit::replace(method.range(), lender)],
            ));
        }
        let cloning = vec![Edit::replace(method.range(), "iter().cloned")];
        repairs.push(Repair::new(format!("Go through clones of the items of {name}"), Cost::Allocation, cloning));
    }
    // After one of these, nothing would be left of the iterator for the code that still uses it.
    let exhausting = ["count", "sum", "product", "collect", "last", "max", "min", "for_each", "fold"];
    let is_exhausted = moved.parent().and_then(callee_name).is_some_and(|name| exhausting.contains(&name));
    for lender in
        ["as_ref", "as_mut", "as_deref", "by_ref"].into_iter().filter(|lender| *lender != "by_ref" || !is_exhausted)
    {
        let edit = in_place_of(moved, format!("{}.{lender}()", moved.as_receiver()));
        let repair = Repair::new(format!("Borrow from {name} with {lender}"), Cost::Nothing, vec![edit]);
        repairs.push(if lender == "by_ref" { repair.leading_on() } else { repair });
    }
}

/// Lets one of the program's own functions take a reference, and passes one in each of its calls.
fn by_parameter(site: &Site, moved: Node, call: Node, repairs: &mut Vec<Repair>) {
    let (Some(name), Some(position)) =
        (callee_name(call), arguments(call).iter().position(|argument| *argument == moved))
    else {
        return;
    };
    let declared: Vec<Node> = site
        .functions_named(name)
        .into_iter()
        .filter_map(|function| parameters(function).get(position).copied())
        .collect();
    let Some(first) = declared.first() else { return };
    let sign = if first.text().starts_with("mut ") { "&mut " } else { "&" };
    let passed = site
        .calls_of(name)
        .into_iter()
        .filter(|call| position > 0 || call.is(Form::Call))
        .filter_map(|call| arguments(call).get(position).copied());
    let calls: Vec<Edit> =
        passed.map(|argument| Edit::replace(argument.range(), format!("{sign}{}", argument.as_receiver()))).collect();
    for prefers_a_slice in [true, false] {
        let changed = |parameter: &Node| match (parameter.child(Kind::Binding), parameter.written_type()) {
            (Some(binding), Some(ty)) => {
                let lent = if prefers_a_slice && sign == "&" { slice_type(ty) } else { ty.text().into() };
                Edit::replace(parameter.range(), format!("{}: {sign}{lent}", binding.name()))
            }
            _ => Edit::replace(parameter.range(), format!("{sign}self")),
        };
        let repair = Repair::new(
            format!("Let {name} borrow {} instead of taking it", moved.quoted()),
            Cost::Signature,
            declared.iter().map(changed).collect(),
        );
        repairs.push(if sign == "&" { repair } else { repair.leading_on() }.with(calls.clone()));
    }
}

fn slice_type(owned: Node) -> String {
    match (owned.name(), owned.written_type()) {
        ("String", _) => "str".into(),
        ("Vec", Some(item)) => format!("[{}]", item.text()),
        _ => owned.text().into(),
    }
}

fn taken(site: &Site, moved: Node, repairs: &mut Vec<Repair>) {
    // Nothing is lost if the function goes on to give the place a new value.
    let assigned =
        site.function.all(Kind::Expression(Form::Assign)).filter(|assignment| assignment.end() > moved.end());
    let is_refilled = assigned.filter_map(Node::first_operand).any(|target| target.text() == moved.text());
    let cost = if is_refilled { Cost::Nothing } else { Cost::LeavesEmpty };
    let reference =
        if moved.is(Form::Deref) { moved.text()[1..].to_string() } else { format!("&mut {}", moved.text()) };
    let receiver = moved.first_operand().filter(|_| moved.is(Form::Deref)).unwrap_or(moved).as_receiver();
    // What is only changed and then dropped would be lost.
    if chain_from(moved) != moved && chain_from(moved).is_discarded() {
        return;
    }
    for text in [format!("{receiver}.take()"), format!("std::mem::take({reference})")] {
        repairs.push(Repair::new(
            format!("Take {} out, and leave an empty value behind", moved.quoted()),
            cost,
            vec![in_place_of(moved, text)],
        ));
    }
}

//! Returns or stores a value itself, where a function or a struct has a reference that cannot last.

use super::copies::CONVERSIONS;
use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::{Site, callee_name};

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    if !site.is(&["E0106", "E0515", "E0597", "E0716", ""]) {
        return;
    }
    let (Some(output), Some(body)) = (site.function.child(Kind::Output), site.function.child(Kind::Block)) else {
        return;
    };
    if output.mentions("mut") && site.code != "E0106" && site.code != "E0515" {
        return;
    }
    let returned = body
        .all(Kind::Expression(Form::Return))
        .filter(|exit| exit.enclosing(Kind::Expression(Form::Closure)).is_none());
    let results: Vec<Node> = returned.filter_map(Node::first_operand).chain([body]).flat_map(results_of).collect();
    let title = format!("Let {} return an owned value", site.function.name());
    let signature = Repair::new(title, Cost::Allocation, owned_type(output));
    let locals: Vec<Edit> = body
        .all(Kind::Let)
        .filter_map(Node::written_type)
        .filter(|ty| ty.text() == output.text())
        .flat_map(owned_type)
        .collect();
    let stars = site
        .calls_of(site.function.name())
        .into_iter()
        .filter_map(|call| call.parent().filter(|outer| outer.is(Form::Deref)));
    let signature = signature.with(stars.map(|star| Edit::remove(star.start()..star.start() + 1)));
    for conversion in ["", "*"].into_iter().chain(CONVERSIONS.map(|(call, _)| call)) {
        let edits: Vec<Option<Edit>> = results.iter().map(|result| owned(site, *result, conversion)).collect();
        let mut repair = signature.with(edits.into_iter().flatten());
        if matches!(conversion, "" | "*" | ".copied()") {
            repair.cost = Cost::Signature;
        }
        repairs.extend((!locals.is_empty()).then(|| repair.with(locals.clone())));
        repairs.push(repair);
    }
}

/// Lists the edits that take the references out of a type.
pub fn owned_type(ty: Node) -> Vec<Edit> {
    let outermost = ty
        .all(Kind::ReferenceType)
        .filter(|reference| reference.parent().is_none_or(|outer| outer.kind() != Kind::ReferenceType));
    let owned = |reference: Node| {
        let target = reference.written_type()?;
        let text = match (target.text(), target.written_type()) {
            ("str", _) => "String".into(),
            (slice, Some(item)) if slice.starts_with('[') && !slice.contains(';') => format!("Vec<{}>", item.text()),
            (other, _) if target.kind() == Kind::TraitType => format!("Box<{other}>"),
            (other, _) => other.into(),
        };
        Some(Edit::replace(reference.range(), text))
    };
    outermost.filter_map(owned).collect()
}

/// Lists the expressions whose value a block or another expression gives, without any `Some` or `Ok` around them.
pub fn results_of(node: Node<'_>) -> Vec<Node<'_>> {
    let parts: Vec<Node> = match node.kind() {
        Kind::Block => node
            .children()
            .last()
            .filter(|last| last.kind() == Kind::Statement && !last.text().ends_with(';'))
            .and_then(Node::first_operand)
            .into_iter()
            .collect(),
        Kind::Expression(Form::Block | Form::If) => node.children().skip(usize::from(node.is(Form::If))).collect(),
        Kind::Expression(Form::Match) => {
            node.children().filter_map(|arm| arm.operands().last().filter(|_| arm.kind() == Kind::Arm)).collect()
        }
        Kind::Expression(Form::Call) if matches!(callee_name(node), Some("Some" | "Ok")) => {
            node.operands().skip(1).collect()
        }
        Kind::Expression(Form::Return | Form::Loop) => Vec::new(),
        _ if node.text() == "None"
            || callee_name(node) == Some("Err")
            || ["panic!", "todo!", "unreachable!"].iter().any(|name| node.text().starts_with(name)) =>
        {
            Vec::new()
        }
        _ => return vec![node],
    };
    parts.into_iter().flat_map(results_of).collect()
}

/// Makes one result owned. A borrow of a local becomes that local, and anything else gets the conversion.
fn owned(site: &Site, result: Node, conversion: &str) -> Option<Edit> {
    let is_lent = result.is(Form::Borrow)
        || (result.is(Form::Method) && ["as_str", "as_slice", "as_ref"].contains(&result.name()));
    let inner = result.first_operand().filter(|_| is_lent);
    let whole =
        inner.map(|inner| if inner.text().ends_with("[..]") { inner.first_operand().unwrap_or(inner) } else { inner });
    let is_a_local = |value: &Node| {
        !value.is_a_place()
            || site.binding_of(*value).and_then(Node::parent).is_some_and(|owner| owner.kind() == Kind::Let)
    };
    let text = match (whole.filter(is_a_local), inner, conversion) {
        (Some(local), ..) => local.text().into(),
        _ if result.text().starts_with('"') => format!("{}.to_owned()", result.text()),
        (_, _, "") => return None,
        (_, _, ".cloned()" | ".map(String::from)") if callee_name(result) == Some("collect") => {
            return Some(Edit::insert(result.first_operand()?.end(), conversion));
        }
        (_, Some(inner), "*") => inner.text().into(),
        (_, None, "*") => format!("*{}", result.text()),
        (_, inner, call) => {
            format!("{}{call}", inner.filter(|_| result.is(Form::Borrow)).unwrap_or(result).as_receiver())
        }
    };
    Some(Edit::replace(result.range(), text))
}

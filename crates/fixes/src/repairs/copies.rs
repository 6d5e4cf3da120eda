//! Keeps a value of its own where the program keeps a shared borrow, so that the borrow ends at once.

use super::clones::with_clone_allowed;
use super::lending::in_place_of;
use super::owned_results::owned_type;
use crate::edit::{Cost, Edit, Repair};
use crate::outline::{Form, Kind, Node};
use crate::site::{Site, around, callee_name, chain_from};

/// The ways to get a value of its own from one that borrows.
pub const CONVERSIONS: [(&str, Cost); 5] = [
    (".copied()", Cost::PlainCopy),
    (".to_owned()", Cost::Allocation),
    (".cloned()", Cost::Allocation),
    (".map(String::from)", Cost::Allocation),
    (".into_iter().map(String::from).collect::<Vec<_>>()", Cost::Allocation),
];
const COLLECTIONS: [&str; 4] = [
    ".collect::<Vec<_>>()",
    ".cloned().collect::<Vec<_>>()",
    ".map(String::from).collect::<Vec<_>>()",
    ".map(|(key, value)| (key.clone(), value.clone())).collect::<Vec<_>>()",
];

pub fn propose(site: &Site, repairs: &mut Vec<Repair>) {
    if site.code == "E0502" {
        repairs.extend(snapshot_for_a_closure(site));
    }
    if !site.is_a_conflict() && !site.is_too_short() {
        return;
    }
    let is_a_value = |node: &Node| !node.is(Form::Closure) && !node.is(Form::Test);
    let mut values: Vec<Node> = around(site.origin).take(5).filter(is_a_value).collect();
    // The outermost is the smallest thing to copy, such as one element and not its vector.
    values.reverse();
    let is_an_argument = |node: &Node| {
        node.is(Form::Borrow) && !node.mentions("mut") && node.parent().is_some_and(|call| call.is(Form::Method))
    };
    for argument in [site.origin, site.blamed].into_iter().filter(is_an_argument).filter_map(Node::first_operand) {
        let edit = Edit::replace(argument.range(), format!("{}.clone()", argument.as_receiver()));
        repairs.push(Repair::new(format!("Pass a clone of {}", argument.quoted()), Cost::Allocation, vec![edit]));
    }
    // A guard borrows its cell or lock only as shared, and is there in order to change what is in it.
    let is_a_guard = site.origin.statement().is_some_and(|statement| {
        statement.kind() == Kind::Let && ["borrow_mut", "lock", "write"].iter().any(|method| statement.mentions(method))
    });
    if site.is_origin_mutable || (is_a_guard && site.is_a_conflict()) {
        // A change through a copy would not reach the original. A variable without `mut` cannot change a value of its own.
        let is_only_read = |value: &Node| {
            value
                .parent()
                .and_then(|user| user.child(Kind::Binding).filter(|_| user.kind() == Kind::Let))
                .is_some_and(|holder| !holder.mentions("mut"))
        };
        let results = values.into_iter().filter(|value| value.is_a_call() && is_only_read(value));
        return results.for_each(|value| copied(site, value, repairs));
    }
    if site.is_too_short() && site.blamed.is(Form::Closure) {
        values.extend(site.blamed.operands().last());
    }
    // The borrow may also be copied where it is stored or passed on.
    let holders = site.origin.statement().into_iter().flat_map(|statement| statement.all(Kind::Binding)).take(3);
    for holder in holders {
        let passed = site.function.uses_of(holder.name()).filter(|used| used.start() > holder.end()).map(chain_from);
        values.extend(
            passed
                .filter(|value| {
                    value.parent().is_some_and(|user| {
                        [Form::Method, Form::Call, Form::Assign].into_iter().any(|form| user.is(form))
                    })
                })
                .take(3),
        );
    }
    for value in values {
        let is_a_cell = ["borrow_mut", "lock", "set"].iter().any(|method| site.function.mentions(method));
        match value.parent() {
            _ if is_a_cell && !value.is(Form::Method) => {}
            Some(user) if user.is(Form::For) => collected(value, repairs),
            _ if value.is_discarded() => {}
            _ => copied(site, value, repairs),
        }
    }
    if site.is_too_short() || site.code == "E0621" {
        owned_before_a_closure(site, repairs);
    }
}

fn copied(site: &Site, value: Node, repairs: &mut Vec<Repair>) {
    let borrowed = value.first_operand().filter(|_| value.is(Form::Borrow));
    let subject = borrowed.unwrap_or(value);
    let mut texts: Vec<(String, Cost)> = match borrowed {
        Some(inner) if !inner.is_a_place() => vec![(inner.text().into(), Cost::Nothing)],
        Some(inner) => {
            let cost = if site.is_too_short() { Cost::Nothing } else { Cost::PlainCopy };
            vec![(inner.text().into(), cost), (format!("{}.clone()", inner.as_receiver()), Cost::Allocation)]
        }
        None if value.is_a_call() => vec![(format!("*{}", value.text()), Cost::PlainCopy)],
        None => Vec::new(),
    };
    if !value.is(Form::Literal) && !value.is(Form::Assign) {
        let conversions = if borrowed.is_some() { &CONVERSIONS[1..2] } else { &CONVERSIONS[..] };
        texts.extend(conversions.iter().map(|(call, cost)| (format!("{}{call}", subject.as_receiver()), *cost)));
    }
    if value.is(Form::Method) && chain_from(value) == value {
        let title = format!("Collect the items of {} first", value.quoted());
        for (calls, end) in COLLECTIONS[..3].iter().flat_map(|calls| ["", ".into_iter()"].map(|end| (calls, end))) {
            repairs.push(Repair::new(
                &title,
                Cost::Allocation,
                vec![Edit::insert(value.end(), format!("{calls}{end}"))],
            ));
        }
    }
    if let Some((call, inner)) = value.parent().filter(|call| call.text().starts_with("Cow::Borrowed(")).zip(borrowed) {
        let edit = Edit::replace(call.range(), format!("Cow::Owned({})", inner.text()));
        repairs.push(Repair::new(format!("Hand over {} in a Cow::Owned", inner.quoted()), Cost::Nothing, vec![edit]));
    }
    let adjustments = adjustments(site, value);
    for (text, cost) in texts {
        let title = match cost {
            Cost::Nothing => format!("Hand over {} itself, and not a reference to it", subject.quoted()),
            _ => format!("Keep a copy of {}, and not a borrow", subject.quoted()),
        };
        let plain = Repair::new(title, cost, vec![in_place_of(value, text)]);
        repairs.extend(adjustments.iter().map(|edits| plain.with(edits.clone())));
        if cost == Cost::Allocation && borrowed.is_some() {
            with_clone_allowed(site, plain, repairs)
        } else {
            repairs.push(plain)
        }
    }
}

/// Lists the sets of edits that the rest of the function may need once a variable holds a value and no reference.
fn adjustments(site: &Site, value: Node) -> Vec<Vec<Edit>> {
    let statement = value.statement();
    let stored_in = statement
        .and_then(Node::first_operand)
        .filter(|_| statement.is_some_and(|statement| statement.kind() != Kind::Let))
        .and_then(Node::head);
    let holder =
        stored_in.and_then(|variable| site.binding_of(variable)).or_else(|| statement?.all(Kind::Binding).next());
    let Some(holder) = holder else { return Vec::new() };
    let uses: Vec<Node> =
        site.function.uses_of(holder.name()).filter(|used| site.binding_of(*used) == Some(holder)).collect();

    let mut declared: Vec<Edit> = Vec::new();
    if let Some(declaration) = holder.parent().filter(|declaration| declaration.kind() == Kind::Let) {
        declared.extend(declaration.written_type().into_iter().flat_map(owned_type));
        let assignments =
            uses.iter().filter_map(|used| used.parent().filter(|outer| outer.is(Form::Assign))?.operands().nth(1));
        for other in declaration.first_operand().into_iter().chain(assignments).filter(|other| !other.contains(value)) {
            match other.first_operand() {
                Some(inner) if other.is(Form::Borrow) => declared.push(Edit::replace(other.range(), inner.text())),
                _ if other.text().starts_with('"') => declared.push(Edit::insert(other.end(), ".to_owned()")),
                _ => {}
            }
        }
    }
    let stars = uses.iter().filter_map(|used| used.parent().filter(|outer| outer.is(Form::Deref)));
    let mut unstarred = declared.clone();
    unstarred.extend(stars.map(|star| Edit::remove(star.start()..star.start() + 1)));
    // Where the variable was passed or compared, a reference is still expected.
    let passed = uses.iter().filter(|used| {
        !used.contains(value)
            && used.parent().is_some_and(|call| call.is_a_call() && call.first_operand() != Some(**used))
    });
    let passed = passed.filter(|used| used.parent().and_then(callee_name) != Some("drop"));
    let mut lent = unstarred.clone();
    lent.extend(passed.map(|used| Edit::insert(used.start(), "&")));
    let mut sets = vec![unstarred, lent];
    sets.dedup_by_key(|edits| edits.len());
    sets.retain(|edits| !edits.is_empty());
    sets
}

/// Lets a loop go through a list of its own, so that it no longer borrows what its body changes.
fn collected(items: Node, repairs: &mut Vec<Repair>) {
    let subject = items.first_operand().filter(|_| items.is(Form::Borrow));
    let mut texts: Vec<String> = subject
        .iter()
        .flat_map(|inner| ["&", ""].map(|sign| format!("{sign}{}.clone()", inner.as_receiver())))
        .collect();
    texts.extend(
        COLLECTIONS.iter().filter(|_| subject.is_none()).map(|calls| format!("{}{calls}", items.as_receiver())),
    );
    if let Some(head) = items.head().filter(|_| subject.is_none()) {
        let place = head.outward().take_while(|outer| outer.is_a_place()).last().unwrap_or(head);
        texts.push(items.text().replacen(place.text(), &format!("{}.clone()", place.text()), 1));
    }
    let title = format!("Loop over a copy of {}", subject.unwrap_or(items).quoted());
    repairs.extend(
        texts.into_iter().map(|text| Repair::new(&title, Cost::Allocation, vec![Edit::replace(items.range(), text)])),
    );
}

/// Makes an owned value of a shared reference, before a `move` closure takes it along.
fn owned_before_a_closure(site: &Site, repairs: &mut Vec<Repair>) {
    let statements = site.blamed.statement().into_iter().chain(site.noted.iter().copied());
    for closure in statements.flat_map(|statement| statement.all(Kind::Expression(Form::Closure))).take(3) {
        let Some(statement) = closure.statement().filter(|_| closure.is_a_move_closure()) else { continue };
        let bindings = site
            .function
            .all(Kind::Binding)
            .filter(|binding| binding.end() < statement.start() && closure.mentions(binding.name()));
        for binding in bindings.filter(|binding| !binding.mentions("mut")).take(4) {
            let name = binding.name();
            let edit = statement.preceded_by(&format!("let {name} = {name}.to_owned();"));
            repairs.push(Repair::new(format!("Make an owned copy of {name} first"), Cost::Allocation, vec![edit]));
        }
    }
}

/// Lets a closure read a clone of the value that the call around it changes, as in `v.retain(|x| !v.contains(…))`.
fn snapshot_for_a_closure(site: &Site) -> Option<Repair> {
    let statement = site.blamed.statement()?;
    let closure =
        [site.origin, site.blamed].into_iter().find(|node| node.is(Form::Closure) && statement.contains(*node))?;
    let receiver = around(closure)
        .filter(|call| call.is(Form::Method))
        .find_map(|call| call.first_operand().filter(|receiver| receiver.is_a_place()))?;
    let changed = receiver.text();
    let name = site.fresh_name("before");
    let uses = closure.descendants().filter(|node| node.is_a_place() && node.text() == changed);
    let edits = uses
        .map(|used| Edit::replace(used.range(), &name))
        .chain([statement.preceded_by(&format!("let {name} = {changed}.clone();"))]);
    Some(Repair::new(format!("Let the closure read a clone of {changed}"), Cost::Allocation, edits.collect()))
}

//! The statements of a dump, as the borrow checker's own graph has them. Types stay text.

use super::body::{Line, local};
use super::preamble::region;
use faultline_core::text::scan::{Scan, start_of};
use faultline_rust::lower::graph::{BorrowKind, Look, Operand, Place, Statement, Step, Value};

/// rustc's own places are far shallower.
const MOST_BRACKETS: usize = 64;
/// In bytes. The rest of a longer one is not looked at.
const LONGEST_STATEMENT: usize = 20_000;

/// A place, with the type before each step and last that of the whole. A type that is not known is empty.
pub struct TypedPlace<'a> {
    pub place: Place,
    pub types: Vec<&'a str>,
}

/// Reads `_1`, `(*_1)`, `(_1.0: T)`, `(_1 as Some)` and `_1[_2]`, within each other. `locals` has their types.
pub fn place<'a>(scan: &mut Scan<'a>, locals: &[&'a str]) -> Option<TypedPlace<'a>> {
    let mut open = Vec::new();
    while open.len() < MOST_BRACKETS && scan.skip("(").is_some() {
        open.push(scan.skip("*").is_some());
    }
    let local = local(scan)? as usize;
    let mut found = TypedPlace { place: local.into(), types: vec![*locals.get(local)?] };
    loop {
        let base = found.types[found.place.steps.len()];
        let (step, ty) = if scan.0.starts_with('[') {
            let (index, rest) = scan.0[1..].split_once(']')?;
            scan.0 = rest;
            (element(index), base.strip_prefix('[').unwrap_or_default())
        } else {
            let Some(is_deref) = open.pop() else { return Some(found) };
            let inside = up_to_bracket(scan)?;
            let field = || Some((Scan(inside).skip(".")?.number()?, inside.split_once(": ")?.1));
            match (is_deref, field()) {
                (true, _) => (Step::Deref, target(base)),
                (_, Some((index, ty))) => (Step::Field { variant: 0, index }, ty),
                // Choosing a variant leads nowhere by itself.
                _ => continue,
            }
        };
        found.place.steps.push(step);
        found.types.push(ty);
    }
}

/// `_2`, `0 of 3`, `-1 of 3`, or a range.
fn element(index: &str) -> Step {
    let mut scan = Scan(index);
    let is_from_end = scan.skip("-").is_some();
    let mut fixed = || {
        Some(Step::Element {
            offset: scan.number::<u32>()? as usize,
            is_from_end,
            least: scan.skip("of")?.number::<u32>()? as usize,
        })
    };
    fixed().unwrap_or(Step::Index)
}

/// Passes the `)` that closes a bracket which is open already, and gives what stood before it.
fn up_to_bracket<'a>(scan: &mut Scan<'a>) -> Option<&'a str> {
    let mut depth = 1;
    let end = scan.0.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    })?;
    let inside = &scan.0[..end];
    scan.0 = &scan.0[end + 1..];
    Some(inside)
}

/// Whether the type is a mutable reference, and what it points at. None if it is no reference.
pub fn reference(ty: &str) -> Option<(bool, &str)> {
    let mut scan = Scan(ty.strip_prefix('&')?);
    if scan.0.starts_with('\'') {
        scan.0 = scan.0.split_once(' ')?.1;
    }
    Some((scan.skip("mut ").is_some(), scan.0))
}

fn target(pointer: &str) -> &str {
    reference(pointer).map(|(_, target)| target).or_else(|| Some(pointer.split_once('<')?.1)).unwrap_or_default()
}

/// Every place in some text, outside its strings.
fn operands<'a>(text: &'a str, locals: &[&'a str]) -> Vec<Operand> {
    let (mut found, mut is_escaped) = (Vec::new(), false);
    let is_quote = |letter| {
        let is_quote = letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_quote
    };
    for mut part in text.split(is_quote).step_by(2) {
        while let Some(start) = part.find(['_', '(']) {
            let (before, mut scan) = (&part[..start], Scan(&part[start..]));
            let starts_a_word = !before.ends_with(|letter: char| letter.is_alphanumeric() || letter == '>');
            let read = starts_a_word.then(|| place(&mut scan, locals)).flatten();
            part = if read.is_some() { scan.0 } else { &part[start + 1..] };
            found.extend(read.map(|read| {
                if before.ends_with("move ") { Operand::Move(read.place) } else { Operand::Copy(read.place) }
            }));
        }
    }
    found
}

/// For a borrow, also gives the types on the way to the borrowed place.
pub fn statement<'a>(line: &Line<'a>, locals: &[&'a str]) -> (Statement, Vec<&'a str>) {
    let text = start_of(line.statement(), LONGEST_STATEMENT);
    let within = |name: &str| Some(place(&mut Scan(text.strip_prefix(name)?), locals)?.place);
    let mut scan = Scan(text);
    let statement = if let Some(target) = place(&mut scan, locals).filter(|_| scan.skip("= ").is_some()) {
        let (value, types) = value(scan.0, locals);
        return match value {
            Ok(value) => (Statement::Assign(target.place, value), types),
            Err((look, place)) => (Statement::Look(look, place), types),
        };
    } else if let Some(place) = within("drop(") {
        Statement::Drop(place, false)
    } else if let Some(place) = within("StorageDead(") {
        Statement::StorageDead(place.local)
    } else if let Some(Operand::Copy(place)) =
        text.strip_prefix("switchInt(").and_then(|rest| operands(rest, locals).pop())
    {
        Statement::Look(Look::Value, place)
    } else if ["return", "resume", "coroutine_drop", "generator_drop"].contains(&text) {
        Statement::Return
    } else {
        Statement::Pass
    };
    (statement, Vec::new())
}

/// Fails with the place, if the value only looks at a part of one.
fn value<'a>(text: &'a str, locals: &[&'a str]) -> (Result<Value, (Look, Place)>, Vec<&'a str>) {
    for (opening, look) in
        [("discriminant(", Look::Variant), ("Len(", Look::Length), ("&raw const (fake) ", Look::Length)]
    {
        if let Some(read) = text.strip_prefix(opening).and_then(|rest| place(&mut Scan(rest), locals)) {
            return (Err((look, read.place)), Vec::new());
        }
    }
    let mut scan = Scan(text.strip_prefix('&').unwrap_or_default());
    region(&mut scan);
    let kinds = [
        ("mut ", BorrowKind::Mutable),
        ("uniq ", BorrowKind::Mutable),
        ("fake shallow ", BorrowKind::Guard),
        ("fake ", BorrowKind::Guard),
        ("shallow ", BorrowKind::Guard),
    ];
    let kind =
        kinds.into_iter().find(|(word, _)| scan.skip(word).is_some()).map_or(BorrowKind::Shared, |(_, kind)| kind);
    match place(&mut scan, locals) {
        Some(TypedPlace { place, types }) => (Ok(Value::Borrow(kind, place)), types),
        None => (Ok(Value::Compute(operands(text, locals))), Vec::new()),
    }
}

//! Reads the statements of a dump into those of the borrow checker's control-flow graph. Types stay text.

use super::body::{MirLine, local};
use super::preamble::region;
use faultline_core::text::scan::{Scan, start_of};
use faultline_rust::mir::{
    BorrowKind, CfgStatement, FieldId, Inspection, LocalId, MemoryPlace, Operand, Operation, Projection, Rvalue,
    VariantId,
};

/// The most brackets that are read around a place. rustc's own places are far shallower.
const MOST_BRACKETS: usize = 64;
/// The most bytes of a statement that are read.
const LONGEST_STATEMENT: usize = 20_000;

/// A place, with the type before each projection and last the type of the whole. A type that is not known is empty.
pub struct TypedPlace<'a> {
    pub place: MemoryPlace,
    pub types: Vec<&'a str>,
}

/// Reads `_1`, `(*_1)`, `(_1.0: T)`, `(_1 as Some)` and `_1[_2]`, within each other. `locals` has their types.
pub fn place<'a>(scan: &mut Scan<'a>, locals: &[&'a str]) -> Option<TypedPlace<'a>> {
    let mut open = Vec::new();
    while open.len() < MOST_BRACKETS && scan.skip("(").is_some() {
        open.push(scan.skip("*").is_some());
    }
    let local = LocalId::from_raw(local(scan)?);
    let mut found = TypedPlace { place: local.into(), types: vec![*locals.get(local.index())?] };
    loop {
        let base = found.types[found.place.projections.len()];
        let (projection, ty) = if scan.0.starts_with('[') {
            let (index, rest) = scan.0[1..].split_once(']')?;
            scan.0 = rest;
            (element(index), base.strip_prefix('[').unwrap_or_default())
        } else {
            let Some(is_deref) = open.pop() else { return Some(found) };
            let inside = up_to_bracket(scan)?;
            let field = || Some((Scan(inside).skip(".")?.number()?, inside.split_once(": ")?.1));
            match (is_deref, field()) {
                (true, _) => (Projection::Deref, target(base)),
                (_, Some((index, ty))) => {
                    (Projection::Field { variant: VariantId::ONLY, index: FieldId::from_raw(index) }, ty)
                }
                // A downcast such as `(_1 as Some)` adds no projection.
                _ => continue,
            }
        };
        found.place.projections.push(projection);
        found.types.push(ty);
    }
}

/// Reads an index: `_2`, `0 of 3`, `-1 of 3`, or a range.
fn element(index: &str) -> Projection {
    let mut scan = Scan(index);
    let is_from_end = scan.skip("-").is_some();
    let mut fixed = || {
        Some(Projection::Element {
            offset: scan.number::<u32>()? as usize,
            is_from_end,
            least: scan.skip("of")?.number::<u32>()? as usize,
        })
    };
    fixed().unwrap_or(Projection::Index)
}

/// Skips past the `)` that closes a bracket which is already open, and returns the text before it.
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

/// Returns whether a reference type is mutable, and the type that it points at. Returns None for any other type.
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

/// Returns every place in the text as an operand, except within string literals.
fn operands<'a>(text: &'a str, locals: &[&'a str]) -> Vec<Operand> {
    let mut found = Vec::new();
    let mut is_escaped = false;
    let is_quote = |letter| {
        let is_quote = letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_quote
    };
    for mut part in text.split(is_quote).step_by(2) {
        while let Some(start) = part.find(['_', '(']) {
            let before = &part[..start];
            let mut scan = Scan(&part[start..]);
            let starts_a_word = !before.ends_with(|letter: char| letter.is_alphanumeric() || letter == '>');
            let read = if starts_a_word { place(&mut scan, locals) } else { None };
            let Some(read) = read else {
                part = &part[start + 1..];
                continue;
            };
            part = scan.0;
            found.push(if before.ends_with("move ") { Operand::Move(read.place) } else { Operand::Copy(read.place) });
        }
    }
    found
}

/// Reads a statement. For a borrow, it also returns the types along the borrowed place.
pub fn statement<'a>(line: &MirLine<'a>, locals: &[&'a str]) -> (CfgStatement, Vec<&'a str>) {
    let text = start_of(line.statement(), LONGEST_STATEMENT);
    let within = |name: &str| Some(place(&mut Scan(text.strip_prefix(name)?), locals)?.place);
    let mut scan = Scan(text);
    let statement = if let Some(target) = place(&mut scan, locals).filter(|_| scan.skip("= ").is_some()) {
        let (value, types) = value(scan.0, locals);
        return match value {
            Ok(value) => (CfgStatement::Assign(target.place, value), types),
            Err((inspection, place)) => (CfgStatement::Inspect(inspection, place), types),
        };
    } else if let Some(place) = within("drop(") {
        CfgStatement::Drop(place, false)
    } else if let Some(place) = within("StorageDead(") {
        CfgStatement::StorageDead(place.local)
    } else if let Some(Operand::Copy(place)) =
        text.strip_prefix("switchInt(").and_then(|rest| operands(rest, locals).pop())
    {
        CfgStatement::Inspect(Inspection::Value, place)
    } else if ["return", "resume", "coroutine_drop", "generator_drop"].contains(&text) {
        CfgStatement::Return
    } else {
        CfgStatement::Pass
    };
    (statement, Vec::new())
}

/// Reads the right-hand side of an assignment. The result is an `Err` if that only inspects a place.
fn value<'a>(text: &'a str, locals: &[&'a str]) -> (Result<Rvalue, (Inspection, MemoryPlace)>, Vec<&'a str>) {
    for (opening, inspection) in [
        ("discriminant(", Inspection::Discriminant),
        ("Len(", Inspection::Length),
        ("&raw const (fake) ", Inspection::Length),
    ] {
        if let Some(read) = text.strip_prefix(opening).and_then(|rest| place(&mut Scan(rest), locals)) {
            return (Err((inspection, read.place)), Vec::new());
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
        Some(TypedPlace { place, types }) => (Ok(Rvalue::Borrow(kind, place)), types),
        None => (Ok(Rvalue::Compute(Operation::Unknown, operands(text, locals))), Vec::new()),
    }
}

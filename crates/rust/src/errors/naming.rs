//! What to call a place or a lifetime in a sentence. Only what the user wrote is quoted, or a path of fields from it.

use crate::analysis::Analysis;
use crate::constraints::STATIC;
use crate::lower::graph::{Origin, Place, Point, Statement, Step, Value};
use crate::parse::ITERATOR;
use faultline_base::words::{clipped, strong};

const LONGEST_NAME: usize = 80;
/// A temporary with a longer text is not called by it.
const LONGEST_EXPRESSION: usize = 40;
const TEMPORARY: &str = "a temporary value";

/// The name that the user gave to a local.
fn written_name(analysis: &Analysis, local: usize) -> Option<String> {
    let name = analysis.body.locals[local].name.as_deref().filter(|name| !name.contains(' '))?;
    Some(clipped(name, LONGEST_NAME))
}

/// The name that the user gave to a local, or words for the one that a `for` loop keeps.
pub fn variable(analysis: &Analysis, local: usize) -> Option<String> {
    match analysis.body.locals[local].name.as_deref()? {
        ITERATOR => Some("the loop".into()),
        _ => written_name(analysis, local),
    }
}

/// As much of a place as Rust can spell, and what the rest of it is.
struct Spelling {
    text: String,
    /// Words such as "an element of", if the text names only something that the place is in.
    part: Option<&'static str>,
}

/// None for a temporary that has no short text of its own. `point` is where the place is used.
fn spelling(analysis: &Analysis, place: &Place, point: Point) -> Option<Spelling> {
    let (local, name) = (&analysis.body.locals[place.local], written_name(analysis, place.local));
    let types = analysis.body.types_along(place, analysis.declarations);
    let (mut fields, mut stars, mut part) = (String::new(), 0, None);
    for (step, base) in place.steps.iter().zip(&types) {
        stars = if *step == Step::Deref { stars + 1 } else { 0 };
        match (*step, analysis.declarations.adt_of(base)) {
            (Step::Deref, _) => {}
            (Step::Field { .. }, Some(adt)) if adt.is_enum => part = Some("a part of"),
            (Step::Field { variant, index }, Some(adt)) => {
                fields += &format!(".{}", adt.variants[variant].fields[index].0)
            }
            (Step::Field { index, .. }, None) => fields += &format!(".{index}"),
            (Step::Index | Step::Element { .. }, _) if place.steps.last() == Some(step) => part = Some("an element of"),
            _ => part = Some("a part of"),
        }
        if part.is_some() {
            break;
        }
    }
    let Some(name) = name else {
        // A field of an expression may need parentheses, so it is named only where it was written.
        let is_on_one_line = local.span.start.line == local.span.end.line;
        let text = local.span.text(analysis.lines) + &fields;
        let is_written =
            analysis.lines.get((local.span.line() as usize).wrapping_sub(1)).is_some_and(|line| line.contains(&text));
        let is_own = matches!(local.origin, Origin::Static | Origin::Indexed | Origin::Dereferenced) || part.is_none();
        let is_quotable = is_on_one_line && is_written && is_own && text.len() <= LONGEST_EXPRESSION;
        return is_quotable.then(|| Spelling { text: text.replace(char::is_control, " "), part });
    };
    // Rust follows references silently, so a `*` is shown only where the user wrote it.
    let path = name + &fields;
    let is_written = |starred: &String| analysis.span(point).text(analysis.lines).contains(starred);
    let starred = (1..=stars).rev().map(|stars| "*".repeat(stars) + &path).find(is_written);
    Some(Spelling { text: clipped(&starred.unwrap_or(path), LONGEST_NAME), part })
}

/// Words for a place that is used at a point, such as `p.name` or "an element of `pair`". The quoted part is strong.
pub fn place(analysis: &Analysis, place: &Place, point: Point) -> String {
    match spelling(analysis, place, point) {
        Some(Spelling { text, part: Some(part) }) => format!("{part} {}", strong(text)),
        Some(Spelling { text, part: None }) => strong(text),
        None if place.steps.is_empty() => TEMPORARY.into(),
        None => "a value with no name".into(),
    }
}

/// The same, for a whole local.
pub fn local(analysis: &Analysis, local: usize) -> String {
    place(analysis, &local.into(), 0)
}

/// What the bar of a borrow is called after its `&`: the place, or the nearest thing around it that has a name.
pub fn borrowed(analysis: &Analysis, place: &Place, point: Point) -> String {
    spelling(analysis, place, point).map_or_else(|| "(a temporary)".into(), |spelling| spelling.text)
}

/// `'a`, or for a lifetime that was left out, the parameter that has it.
pub fn universal(analysis: &Analysis, region: usize) -> String {
    if region == STATIC {
        return "'static".into();
    }
    let named = analysis.function.generics.regions[region - 1].name.as_deref().map(|name| clipped(name, LONGEST_NAME));
    named.or_else(|| variable(analysis, parameter_with(analysis, region)?)).unwrap_or_else(|| "'_".into())
}

/// The same, as a part of a sentence.
pub fn universal_in_words(analysis: &Analysis, region: usize) -> String {
    let (name, parameter) = (universal(analysis, region), parameter_with(analysis, region));
    match parameter.map(|local| analysis.constraints.regions_of(local).len()) {
        _ if name == "'_" => "a lifetime that the signature leaves out".into(),
        _ if name.starts_with('\'') => strong(name),
        Some(1) => format!("the lifetime of {}", strong(name)),
        _ => format!("a lifetime in the type of {}", strong(name)),
    }
}

pub fn parameter_with(analysis: &Analysis, region: usize) -> Option<usize> {
    (1..=analysis.body.parameters).find(|&local| analysis.constraints.regions_of(local).contains(&region))
}

/// The function that is called at this point, or that is handed the borrow that is made here.
pub fn callee<'a>(analysis: &Analysis<'a>, point: Point) -> Option<&'a str> {
    let activation = analysis.loans.iter().find(|loan| loan.point == point).and_then(|loan| loan.activation);
    match &analysis.body.nodes[activation.unwrap_or(point)].statement {
        Statement::Assign(_, Value::Call(callee, _)) if !callee.is_generated => {
            Some(&analysis.declarations.functions[callee.function].name)
        }
        _ => None,
    }
}

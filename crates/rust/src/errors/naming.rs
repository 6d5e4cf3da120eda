//! What to call a place or a lifetime in a sentence. Only what the user wrote is quoted, or a path of fields from it.

use crate::analysis::Analysis;
use crate::constraints::parameter_of;
use crate::ids::{LifetimeId, LocalId, PointId};
use crate::lower::graph::{CallOrigin, CfgStatement, ENTRY, LocalOrigin, MemoryPlace, Projection, Rvalue};
use crate::parse::ITERATOR;
use crate::types::declarations::FunctionDef;
use crate::types::display::TypePrinter;
use crate::types::ty::Ty;
use faultline_base::sentence::strong;
use faultline_base::words::clipped;
use faultline_base::{Sentence, sentence};

const LONGEST_NAME: usize = 80;
/// A temporary is named by quoting its expression, unless that is longer than this.
const LONGEST_EXPRESSION: usize = 40;
/// What the iterator of a `for` loop is called.
pub const THE_LOOP: &str = "the loop";
const TEMPORARY: &str = "a temporary value";

/// Returns the name that the user gave to a local.
fn written_name(analysis: &Analysis, local: LocalId) -> Option<String> {
    Some(clipped(analysis.body.locals[local].written_name()?, LONGEST_NAME))
}

/// Returns the name that the user gave to a local, or "the loop" for the iterator of a `for` loop.
pub fn variable(analysis: &Analysis, local: LocalId) -> Option<String> {
    match analysis.body.locals[local].name.as_deref()? {
        ITERATOR => Some(THE_LOOP.into()),
        _ => written_name(analysis, local),
    }
}

/// The longest prefix of a place that can be written in Rust, and words for the rest.
struct PlaceSpelling {
    text: String,
    /// Words such as "an element of", if the text names only something that the place is in.
    part: Option<&'static str>,
}

/// Spells a place that is used at `point`. Returns None for a temporary that has no short text of its own.
fn spelling(analysis: &Analysis, place: &MemoryPlace, point: PointId) -> Option<PlaceSpelling> {
    let local = &analysis.body.locals[place.local];
    let name = written_name(analysis, place.local);
    let types = analysis.body.types_along(place);
    let mut fields = String::new();
    let mut stars = 0;
    let mut part = None;
    for (projection, base) in place.projections.iter().zip(&types) {
        stars = if *projection == Projection::Deref { stars + 1 } else { 0 };
        match (*projection, analysis.declarations.adt_of(base)) {
            (Projection::Deref, _) => {}
            (Projection::Field { .. }, Some(adt)) if adt.is_enum => part = Some("a part of"),
            (Projection::Field { variant, index }, Some(adt)) => {
                fields += &format!(".{}", adt.variants[variant].fields[index].name)
            }
            (Projection::Field { index, .. }, None) => fields += &format!(".{}", index.index()),
            (Projection::Index | Projection::Element { .. }, _) if place.projections.last() == Some(projection) => {
                part = Some("an element of")
            }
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
        let is_own = matches!(local.origin, LocalOrigin::Static | LocalOrigin::Indexed | LocalOrigin::Dereferenced)
            || part.is_none();
        let is_quotable = is_on_one_line && is_written && is_own && text.len() <= LONGEST_EXPRESSION;
        return is_quotable.then(|| PlaceSpelling { text: text.replace(char::is_control, " "), part });
    };
    // Rust follows references silently, so a `*` is shown only where the user wrote it.
    let path = name + &fields;
    let is_written = |starred: &String| analysis.span(point).text(analysis.lines).contains(starred);
    let starred = (1..=stars).rev().map(|stars| "*".repeat(stars) + &path).find(is_written);
    Some(PlaceSpelling { text: clipped(&starred.unwrap_or(path), LONGEST_NAME), part })
}

/// Names a place that is used at a point, such as `p.name` or "an element of `pair`". The quoted part is strong.
pub fn place(analysis: &Analysis, place: &MemoryPlace, point: PointId) -> Sentence {
    match spelling(analysis, place, point) {
        Some(PlaceSpelling { text, part: Some(part) }) => sentence!("{part} {}", strong(text)),
        Some(PlaceSpelling { text, part: None }) => strong(text),
        None if place.projections.is_empty() => TEMPORARY.into(),
        None => "a value with no name".into(),
    }
}

/// Names a whole local, as `place` does.
pub fn local(analysis: &Analysis, local: LocalId) -> Sentence {
    place(analysis, &local.into(), ENTRY)
}

/// Returns what follows the `&` in the name of a borrow: the place, or the nearest place around it that has a name.
pub fn borrowed(analysis: &Analysis, place: &MemoryPlace, point: PointId) -> String {
    spelling(analysis, place, point).map_or_else(|| "(a temporary)".into(), |spelling| spelling.text)
}

/// Returns whether this is the lifetime for which one call of a closure borrows the closure itself.
pub fn is_of_the_call(analysis: &Analysis, lifetime: LifetimeId) -> bool {
    analysis.body.owner.closure.is_some_and(|frame| lifetime.index() == 1 + frame.outer_lifetimes)
}

/// Names a universal lifetime: `'a` or, if it is elided, by the parameter in whose type it is.
pub fn universal(analysis: &Analysis, lifetime: LifetimeId) -> String {
    let Some(parameter) = parameter_of(lifetime) else { return "'static".into() };
    let named = analysis.function.generics.lifetimes[parameter].name.as_deref().map(|name| clipped(name, LONGEST_NAME));
    if is_of_the_call(analysis, lifetime) {
        return "'_".into();
    }
    named.or_else(|| variable(analysis, parameter_with(analysis, lifetime)?)).unwrap_or_else(|| "'_".into())
}

/// Names a universal lifetime as a part of a sentence.
pub fn universal_in_words(analysis: &Analysis, lifetime: LifetimeId) -> Sentence {
    universal_with_article(analysis, lifetime, "a")
}

/// Does the same, but a lifetime that has to be described gets this article, as in "one lifetime in the type of x".
pub fn universal_with_article(analysis: &Analysis, lifetime: LifetimeId, article: &str) -> Sentence {
    let name = universal(analysis, lifetime);
    let parameter = parameter_with(analysis, lifetime);
    match parameter.map(|local| analysis.constraints.lifetimes_of(local).len()) {
        _ if is_of_the_call(analysis, lifetime) => "this call of the closure".into(),
        _ if parameter.is_some_and(|local| is_a_thread_scope(analysis, local)) => {
            sentence!("the scope {}", strong(name))
        }
        _ if name == "'_" && analysis.body.owner.closure.is_some() => {
            sentence!("{article} lifetime from outside the closure")
        }
        _ if name == "'_" => sentence!("{article} lifetime that the signature leaves out"),
        _ if name.starts_with('\'') => strong(name),
        Some(1) => sentence!("the lifetime of {}", strong(name)),
        _ if article == "a"
            && parameter.is_some_and(|local| analysis.constraints.lifetimes_of(local)[0] != lifetime) =>
        {
            sentence!("the references that are kept in {}", strong(name))
        }
        _ => sentence!("{article} lifetime in the type of {}", strong(name)),
    }
}

/// Returns the first parameter in whose type the lifetime is.
pub fn parameter_with(analysis: &Analysis, lifetime: LifetimeId) -> Option<LocalId> {
    analysis.body.parameter_locals().find(|&local| analysis.constraints.lifetimes_of(local).contains(&lifetime))
}

/// Returns the name of the function that is called at this point, or that is passed the borrow that is made here.
pub fn callee<'a>(analysis: &Analysis<'a>, point: PointId) -> Option<&'a str> {
    let activation = analysis.loans.iter().find(|loan| loan.point == point).and_then(|loan| loan.activation);
    match &analysis.body.nodes[activation.unwrap_or(point)].statement {
        CfgStatement::Assign(_, Rvalue::Call(callee, _)) if callee.origin == CallOrigin::Named => {
            Some(&analysis.declarations.functions[callee.function].name)
        }
        _ => None,
    }
}

/// Spells a type as it is written within this function, without its lifetimes.
pub fn type_name(analysis: &Analysis, ty: &Ty) -> String {
    let generics = &analysis.function.generics;
    clipped(&TypePrinter { declarations: analysis.declarations, generics, variable: &|_| "_" }.ty(ty), LONGEST_NAME)
}

/// Returns whether a local is the parameter that `thread::scope` gives to its closure.
pub fn is_a_thread_scope(analysis: &Analysis, local: LocalId) -> bool {
    let is_a_scope =
        |ty: &Ty| analysis.declarations.adt_of(ty).is_some_and(|adt| !adt.is_user_defined && adt.name == "Scope");
    analysis.body.locals[local].ty.any(&mut |part| is_a_scope(part))
}

/// Names a called function. One that belongs to a type and takes no `self` is named with that type, as in `Box::new`.
pub fn function(analysis: &Analysis, function: &FunctionDef) -> String {
    let owner = function.owner.as_ref().filter(|_| !function.has_self).and_then(|ty| analysis.declarations.adt_of(ty));
    clipped(
        &owner.map_or_else(|| function.name.clone(), |adt| format!("{}::{}", adt.name, function.name)),
        LONGEST_NAME,
    )
}

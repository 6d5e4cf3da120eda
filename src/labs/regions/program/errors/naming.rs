//! What to call a place or a lifetime in a sentence.

use crate::base::words::clipped;
use crate::labs::regions::program::analysis::Analysis;
use crate::labs::regions::program::constraints::STATIC;
use crate::labs::regions::program::lower::graph::{Origin, Place, Point, Statement, Step, Value};
use crate::labs::regions::program::parse::ITERATOR;

const LONGEST_NAME: usize = 24;

/// The name that the user gave to a local, or words for the one that a `for` loop keeps.
pub fn variable(analysis: &Analysis, local: usize) -> Option<String> {
    match analysis.body.locals[local].name.as_deref()? {
        ITERATOR => Some("the loop".into()),
        generated if generated.contains(' ') => None,
        name => Some(clipped(name, LONGEST_NAME)),
    }
}

/// As the user would write it. A temporary is called by its text.
pub fn place(analysis: &Analysis, place: &Place) -> String {
    let (local, types) = (&analysis.body.locals[place.local], analysis.body.types_along(place, analysis.declarations));
    let named = variable(analysis, place.local);
    // The first `*` of a temporary, or of what a guard sees, is not the user's.
    let hidden = usize::from(
        (named.is_none() || local.origin == Origin::GuardView) && place.steps.first() == Some(&Step::Deref),
    );
    let (mut text, mut stars) =
        (named.unwrap_or_else(|| local.span.text(analysis.lines).replace(char::is_control, " ")), 0);
    for (step, base) in place.steps.iter().zip(&types).skip(hidden) {
        stars = if *step == Step::Deref { stars + 1 } else { 0 };
        match (*step, analysis.declarations.adt_of(base)) {
            (Step::Deref, _) => {}
            (Step::Field { variant, index }, Some(adt)) => {
                text += &format!(".{}", adt.variants[variant].fields[index].0)
            }
            (Step::Field { index, .. }, None) => text += &format!(".{index}"),
            _ => text += "[_]",
        }
    }
    clipped(&("*".repeat(stars) + &text), LONGEST_NAME)
}

/// `'a`, or for a lifetime that was left out, the parameter that has it.
pub fn universal(analysis: &Analysis, region: usize) -> String {
    if region == STATIC {
        return "'static".into();
    }
    let named = analysis.function.generics.regions[region - 1].name.as_deref().map(|name| clipped(name, LONGEST_NAME));
    named.or_else(|| variable(analysis, parameter_with(analysis, region)?)).unwrap_or_else(|| "'_".into())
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

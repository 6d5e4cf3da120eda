//! The inputs that a Python program tests itself on, as far as its text spells them out: a list called `cases`, and
//! calls of `solve` at the top level. A Failure Map program has both kinds, with a number `N` that picks a variant.

use faultline_base::{Draft, Value, limits};
use faultline_core::text::python;
use faultline_scene::LabId;

/// Tests that nest more deeply in a list than this are not looked for.
const DEEPEST: usize = 3;

/// Lists the inputs of the program's own tests. They need not be valid.
pub fn inputs_in(source: &str, lab: LabId) -> Vec<Draft> {
    let variant = source.lines().find_map(|line| line.strip_prefix("N = ")?.trim().parse::<u32>().ok());
    let literal = |text: &str| python::parse(&with_variant(python::first_brackets(text)?, variant)).ok();
    let listed = source.split_once("\ncases = ").and_then(|(_, rest)| literal(rest)).unwrap_or_default();
    // A list of lists holds one set of tests for each variant.
    let has_sets = variant.is_some() && ["[N-1]", "[N - 1]"].iter().any(|choice| source.contains(choice));
    let listed = if has_sets { listed.at((variant.unwrap_or(1) as usize).wrapping_sub(1)) } else { &listed };
    let top_level = source.lines().filter(|line| !line.starts_with([' ', '\t', '#']) && !line.starts_with("def "));
    let called = top_level.filter_map(|line| literal(&line[line.find("solve(")? + "solve".len()..]));
    let tests = listed.items().iter().cloned().chain(called).take(10 * limits::TESTS);
    tests.filter_map(|test| input_in(&test, lab, DEEPEST)).collect()
}

/// The input comes before the expected result, and perhaps after a name.
fn input_in(test: &Value, lab: LabId, depth: usize) -> Option<Draft> {
    if matches!(test, Value::Map(_)) {
        return lab.about().inputs.fields.iter().any(|field| test.has(field.key)).then(|| Draft(test.clone()));
    }
    let arguments =
        test.is_list().then(|| lab.whole().importing.call_arguments(test.items())).flatten().map(|guess| guess.input);
    arguments.or_else(|| input_in(test.items().iter().find(|part| part.text().is_none())?, lab, depth.checked_sub(1)?))
}

/// Replaces `N`, `N+1` and `N-1` by their values.
fn with_variant(code: &str, variant: Option<u32>) -> String {
    let mut spelt = String::new();
    let mut tokens =
        python::tokens(code).filter(|token| !token.trim().is_empty() && !token.starts_with('#')).peekable();
    while let Some(token) = tokens.next() {
        let Some(variant) = variant.filter(|_| token == "N") else {
            spelt += token;
            continue;
        };
        let sign = tokens.next_if(|sign| matches!(*sign, "+" | "-"));
        let offset = sign.and_then(|sign| format!("{sign}{}", tokens.next()?).parse::<i32>().ok());
        spelt += &(i64::from(variant) + i64::from(offset.unwrap_or(0))).to_string();
    }
    spelt
}

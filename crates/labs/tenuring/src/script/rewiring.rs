//! Gives a student their own program for “What is garbage?”: the same objects and lines, with the pointers aimed anew.

use super::garbage::correct_run;
use crate::schema::SCRIPT;
use faultline_base::{Draft, Rng};

const TRIES: usize = 200;

/// Splits a line such as `a.next = b` into the field, and the variable that is stored in it.
fn store_in(line: &str) -> Option<(&str, &str)> {
    let (field, value) = line.split_once('=')?;
    let variable = value.trim().trim_end_matches(';');
    let is_a_variable = variable != "null" && variable.chars().all(|sign| sign.is_alphanumeric() || sign == '_');
    (field.contains(['.', '[']) && is_a_variable && !variable.is_empty()).then_some((field.trim_end(), variable))
}

/// Finds a variant in which each collection frees as many objects as in the lecturer's program, but not the same ones.
/// Returns None if there seems to be none.
pub fn rewired(input: &Draft, rng: &mut Rng) -> Option<Draft> {
    let freed = |input: &Draft| -> Option<Vec<Vec<u32>>> {
        Some(correct_run(input).ok()?.collections.into_iter().map(|collection| collection.freed).collect())
    };
    let (text, wanted) = (input.get(SCRIPT.key).text()?, freed(input)?);
    let mut variables: Vec<&str> = text.lines().filter_map(store_in).map(|(_, variable)| variable).collect();
    let mut fallback = None;
    for _ in 0..TRIES {
        rng.shuffle(&mut variables);
        let mut targets = variables.iter();
        let aimed_anew = |line: &str| match store_in(line).and_then(|store| Some((store, targets.next()?))) {
            // A graph from a textbook names each field after its target.
            Some(((field, old), new)) => match field.strip_suffix(&format!(".to{old}")) {
                Some(holder) => format!("{holder}.to{new} = {new}"),
                None => format!("{field} = {new}"),
            },
            None => line.into(),
        };
        let mut variant = input.clone();
        variant.set(SCRIPT.key, text.lines().map(aimed_anew).collect::<Vec<_>>().join("\n").into());
        let Some(found) = freed(&variant).filter(|found| found.iter().map(Vec::len).eq(wanted.iter().map(Vec::len)))
        else {
            continue;
        };
        if found != wanted {
            return Some(variant);
        }
        fallback.get_or_insert(variant);
    }
    fallback
}

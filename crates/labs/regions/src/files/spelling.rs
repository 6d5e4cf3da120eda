//! Finds misspelt names. Where a lifetime is declared by being mentioned, a typing mistake silently makes a new one.

use crate::schema::{FORBIDDEN, LIFETIMES, LIVE_AT, UNIVERSAL};
use faultline_base::name::Numbering;
use faultline_base::words::clipped;
use faultline_base::{Draft, Name, Value};
use faultline_core::text::cell::APOSTROPHES;
use std::collections::HashMap;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// Gives all names that differ only in their Unicode form the first one's spelling, as when `é` is one character or
/// two. Returns a warning if there were any.
pub fn join_equal_spellings(draft: &mut Draft) -> Option<String> {
    let mut spellings = Spellings::default();
    let mut joined = spellings.unified(draft);
    let name = clipped(&spellings.first_joined?, 40);
    if joined.get(LIFETIMES.key).is_list() {
        let mut declared = Numbering::default();
        joined
            .entry(LIFETIMES.key)
            .items_mut()
            .retain(|lifetime| Name::read(lifetime).ok().is_none_or(|name| declared.add(name).1));
    }
    *draft = Draft(joined);
    Some(format!("“{name}” is written in two ways that look the same, and was read as one name."))
}

#[derive(Default)]
struct Spellings {
    /// Maps the composed form of each name to the spelling in which it first appeared.
    first: HashMap<String, Arc<str>>,
    first_joined: Option<Arc<str>>,
}

impl Spellings {
    fn unified(&mut self, value: &Value) -> Value {
        match value {
            Value::Text(text) => Value::Text(self.spelling(text)),
            Value::List(items) => items.iter().map(|item| self.unified(item)).collect(),
            Value::Map(entries) => {
                Value::map(entries.iter().map(|(key, item)| (self.spelling(key), self.unified(item))).collect())
            }
            other => other.clone(),
        }
    }

    fn spelling(&mut self, text: &Arc<str>) -> Arc<str> {
        if text.is_ascii() {
            return text.clone();
        }
        let first = self.first.entry(text.nfc().collect()).or_insert_with(|| text.clone()).clone();
        if first != *text {
            self.first_joined.get_or_insert(first.clone());
        }
        first
    }
}

pub fn suspicion(draft: &Draft) -> Option<String> {
    let lifetimes = draft.get(LIFETIMES.key).items();
    let groups = [&LIVE_AT, &UNIVERSAL, &FORBIDDEN].into_iter().flat_map(|field| draft.get(field.key).entries());
    lookalikes(lifetimes.iter(), "lifetimes")
        .or_else(|| lookalikes(groups.flat_map(|(_, points)| points.items()), "points"))
        .or_else(|| point_among_lifetimes(lifetimes))
}

fn lookalikes<'a>(names: impl Iterator<Item = &'a Value>, what: &str) -> Option<String> {
    let mut seen = HashMap::new();
    names.filter_map(Value::text).find_map(|name| {
        let plain: String = name.trim_start_matches(APOSTROPHES).trim_end_matches(['.', ';', ',']).nfkc().collect();
        let other = seen.insert(plain.to_lowercase(), name).filter(|other| *other != name)?;
        let other = clipped(other, 40);
        let name = clipped(name, 40);
        Some(format!("“{other}” and “{name}” look alike, but are different {what}."))
    })
}

/// Warns of a name that was read as a lifetime but looks like a point, as the 3 in `'r: 3` does.
fn point_among_lifetimes(lifetimes: &[Value]) -> Option<String> {
    let names = lifetimes.iter().filter_map(Value::text);
    let lifetime = names.clone().find(|name| name.starts_with('\''))?;
    let stray =
        names.into_iter().find(|name| !name.starts_with('\'') && name.contains(|c: char| c.is_ascii_digit()))?;
    let stray = clipped(stray, 40);
    let lifetime = clipped(lifetime, 40);
    Some(format!(
        "“{stray}” was read as a lifetime. If it is a point, put it in braces, as in “{lifetime}: {{{stray}}}”."
    ))
}

//! Reads the parts of what a function returns. An error is a clause that can follow "solve ends at line 3, but".

use faultline_base::number::is_whole;
use faultline_base::sentence::Phrase;
use faultline_base::sentence::monospace;
use faultline_base::words::{clipped, series};
use faultline_base::{Sentence, Value, sentence};

pub type Shaped<T> = Result<T, Sentence>;

/// Reads a whole number that is not negative.
pub fn whole(value: &Value) -> Option<u64> {
    value.number().filter(|number| is_whole(*number) && *number >= 0.0).map(|number| number as u64)
}

/// Writes a value as Python would, but cut short.
pub fn spelt(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    let text = match value {
        Value::Null => "None".into(),
        Value::Bool(truth) => if *truth { "True" } else { "False" }.into(),
        Value::Number(_) => value.to_string(),
        Value::Text(text) => format!("'{}'", clipped(text, 40).escape_debug()),
        Value::List(items) => format!("[{}]", joined(items.iter().take(20).map(spelt).collect())),
        Value::Map(entries) => {
            let entry =
                |(key, item): &(_, Value)| format!("{}: {}", spelt(&Value::Text(Clone::clone(key))), spelt(item));
            format!("{{{}}}", joined(entries.iter().take(10).map(entry).collect()))
        }
    };
    clipped(&text, 56)
}

pub fn unexpected(what: impl Phrase, expected: &str, found: &Value) -> Sentence {
    sentence!("{what} must be {expected}, and is {}", monospace(spelt(found)))
}

/// Reads a dict, and gives the values under these keys.
pub fn fields<'a, const N: usize>(result: &'a Value, keys: [&str; N]) -> Shaped<[&'a Value; N]> {
    let expected = format!("a dict with the keys {}", series(&keys, "and"));
    if !matches!(result, Value::Map(_)) {
        return Err(unexpected("its result", &expected, result));
    }
    match keys.iter().find(|key| !result.entries().iter().any(|(given, _)| **given == ***key)) {
        Some(key) => Err(sentence!("its result has no key {}; it must be {expected}", monospace(key))),
        None => Ok(keys.map(|key| result.get(key))),
    }
}

/// Reads a list, a tuple or a set, each of whose items `read` must take. `items` says in words what those should be.
pub fn list_of<T>(what: impl Phrase, items: &str, value: &Value, read: impl Fn(&Value) -> Option<T>) -> Shaped<Vec<T>> {
    if !value.is_list() {
        return Err(unexpected(what, &format!("a list of {items}"), value));
    }
    let stray = |item| sentence!("{what} must hold only {items}, and holds {}", monospace(spelt(item)));
    value.items().iter().map(|item| read(item).ok_or_else(|| stray(item))).collect()
}

//! Turns keys into numbers that the algorithm can compare, whether they are written as numbers or as words.

use super::order::{Order, first_out_of_order};
use super::schema::{ELEMENTS, KEY_CELLS};
use faultline_base::number::number;
use faultline_base::sorting::{sort_numbers, sorted_by};
use faultline_base::{Draft, Name, Value};
use faultline_core::code::Words;

/// Maps keys to numbers and back. A number stands for itself, and a word for its position among the input's sorted
/// words, counted from 1.
#[derive(Clone, Default)]
pub struct KeyScale {
    pub words: Words,
}

impl KeyScale {
    pub fn of<'a>(keys: impl Iterator<Item = &'a Value>) -> Self {
        let words: Vec<Name> = keys.filter_map(word).collect();
        let mut words = sorted_by(&words, Name::clone);
        words.dedup();
        Self { words: words.into() }
    }

    pub fn number(&self, key: &Value) -> Option<f64> {
        key.number().or_else(|| Some(self.words.binary_search(&word(key)?).ok()? as f64 + 1.0))
    }

    pub fn value(&self, key: f64) -> Value {
        self.word_at(key).map_or(key.into(), Value::from)
    }

    pub fn show(&self, key: f64) -> String {
        self.word_at(key).map_or_else(|| number(key), Name::to_string)
    }

    /// Warns of a key such as `5kg`, `0x10` or a quoted `9`, which may be meant as a number but is ordered as a word.
    pub fn warning(&self) -> Option<String> {
        let is_like_a_number = |word: &String| word.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_numeric);
        let word = self.words.iter().map(Name::to_string).find(is_like_a_number)?;
        Some(format!(
            "The key {word} is a word, not a number. Words compare letter by letter, so “10” comes before “9”."
        ))
    }

    fn word_at(&self, key: f64) -> Option<&Name> {
        self.words.get((key as usize).wrapping_sub(1))
    }
}

fn word(key: &Value) -> Option<Name> {
    if let Value::Text(word) = key { Some(Name::Text(word.clone())) } else { None }
}

/// Iterates over the keys of the array, and then over those of the operations.
pub fn keys_in(draft: &Draft) -> impl Iterator<Item = &Value> {
    let column = |(field, column): (&str, usize)| draft.get(field).items().iter().map(move |row| row.at(column));
    KEY_CELLS.into_iter().flat_map(column).filter(|key| !key.is_null())
}

/// Tells whether the draft's array is a heap. Returns None if some element has no key, or if numbers and words are
/// mixed.
pub fn starts_as_a_heap(draft: &Draft, order: Order) -> Option<bool> {
    let cells = || draft.get(ELEMENTS.key).items().iter().map(|row| row.at(1));
    let scale = KeyScale::of(cells());
    let is_mixed = !scale.words.is_empty() && cells().any(|key| key.number().is_some());
    let keys: Vec<f64> = cells().map(|key| scale.number(key)).collect::<Option<_>>()?;
    (!is_mixed).then(|| first_out_of_order(&keys, order).is_none())
}

/// Exchanges the smallest of some keys with the largest, the second smallest with the second largest, and so on. That
/// reverses every comparison, and so turns a min-heap into a max-heap without adding any new key.
pub struct KeyMirror {
    distinct: Vec<f64>,
}

impl KeyMirror {
    pub fn of(keys: impl Iterator<Item = f64>) -> Self {
        let keys: Vec<f64> = keys.collect();
        let mut places: Vec<u32> = (0..keys.len() as u32).collect();
        sort_numbers(&mut places, &|a, b| keys[a as usize].total_cmp(&keys[b as usize]));
        let mut distinct: Vec<f64> = places.into_iter().map(|place| keys[place as usize]).collect();
        distinct.dedup();
        Self { distinct }
    }

    pub fn image(&self, key: f64) -> f64 {
        let smaller = self.distinct.partition_point(|other| *other < key);
        self.distinct.iter().nth_back(smaller).copied().unwrap_or(key)
    }
}

pub fn mirror_keys(draft: &mut Draft) {
    let scale = KeyScale::of(keys_in(draft));
    let mirror = KeyMirror::of(keys_in(draft).filter_map(|key| scale.number(key)));
    for (field, column) in KEY_CELLS {
        if !draft.get(field).is_list() {
            continue;
        }
        for row in draft.entry(field).items_mut() {
            if let Some(key) = scale.number(row.at(column)) {
                row.items_mut()[column] = scale.value(mirror.image(key));
            }
        }
    }
}

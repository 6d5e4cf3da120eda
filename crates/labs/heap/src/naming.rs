//! What tells an element apart where its key alone would not do.

use faultline_base::Name;
use std::collections::HashMap;

/// The elements that share a key with another at some time.
#[derive(Clone, Default)]
pub struct Namesakes {
    /// For the bits of a key and an id: its place among those with that key, counted from 1.
    places: HashMap<(u64, u32), u32>,
}

impl Namesakes {
    /// Each key comes with an id.
    pub fn among(keys: impl Iterator<Item = (f64, u32)>) -> Self {
        let (mut places, mut holders) = (HashMap::new(), HashMap::new());
        for (key, id) in keys {
            let (first, count) = holders.entry(key.to_bits()).or_insert((id, 1));
            if *first != id {
                places.insert((key.to_bits(), *first), 1);
                places.entry((key.to_bits(), id)).or_insert_with(|| {
                    *count += 1;
                    *count
                });
            }
        }
        Self { places }
    }

    /// "1st" or "2nd", if the key is shared.
    pub fn ordinal(&self, key: f64, id: u32) -> Option<String> {
        self.places.get(&(key.to_bits(), id)).copied().map(ordinal)
    }
}

/// Whether an id is a word of its own, and not one that was made up from a count or from the key.
pub fn is_telling(id: &Name, key: &str) -> bool {
    let id = id.spelling();
    let is_from_key = key.contains(char::is_alphabetic) && id.starts_with(key);
    id.chars().filter(|c| c.is_alphabetic()).nth(2).is_some() && !is_from_key
}

fn ordinal(place: u32) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

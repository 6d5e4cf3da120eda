//! Tells elements apart where their keys alone would not: by a real name, or as the “1st” and “2nd” of equal keys.

use faultline_base::Name;
use std::collections::HashMap;

/// The elements that have the same key as another at some time in a run.
#[derive(Clone, Default)]
pub struct EqualKeys {
    /// Maps the bits of a key and an id to that element's position among those with the key, counted from 1.
    places: HashMap<(u64, u32), u32>,
}

impl EqualKeys {
    /// Finds the shared keys among these pairs of a key and an id.
    pub fn among(keys: impl Iterator<Item = (f64, u32)>) -> Self {
        let mut places = HashMap::new();
        let mut holders = HashMap::new();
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

    /// Returns "1st", "2nd" and so on, or None if no other element has this key.
    pub fn ordinal(&self, key: f64, id: u32) -> Option<String> {
        self.places.get(&(key.to_bits(), id)).copied().map(ordinal)
    }
}

/// Tells whether an id is a real name, and not one that was made up from a count or from the key.
pub fn is_real_name(id: &Name, key: &str) -> bool {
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

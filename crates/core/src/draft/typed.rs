//! Reads serde types from a [`Value`]. An error names the field that it is in, and a misspelt field gets a hint.

use faultline_base::number::is_whole;
use faultline_base::words::{clipped, suggestion};
use faultline_base::{Error, Result, Value};
use serde::de::value::SeqDeserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, Expected, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::sync::Arc;

pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(ValueDeserializer(value))
}

/// Reads a struct that has to be written as an object. Serde alone would also take a list of its fields in order.
pub fn from_object<T: DeserializeOwned>(value: &Value, what: &str) -> Result<T> {
    require_object(value, what)?;
    from_value(value)
}

/// Reads a struct of options, and leaves each one that makes no sense at its default.
pub fn from_options<T: DeserializeOwned + Default>(options: &Value) -> T {
    let makes_sense = |entry: &&(Arc<str>, Value)| from_value::<T>(&Value::map(vec![(*entry).clone()])).is_ok();
    let sensible = || Value::map(options.entries().iter().filter(makes_sense).cloned().collect());
    from_object(options, "").or_else(|_| from_value(&sensible())).unwrap_or_default()
}

fn require_object(value: &Value, what: &str) -> Result<()> {
    match value {
        Value::Map(_) => Ok(()),
        other => Err(Error::invalid(format!("{what} must be an object, not {}", other.describe()))),
    }
}

/// Refuses a map with a key that is not among `known`, or with the same key twice.
pub fn known_keys(map: &Value, known: &[&str], what: &str) -> Result<()> {
    require_object(map, what)?;
    for (index, (key, _)) in map.entries().iter().enumerate() {
        if !known.contains(&&**key) {
            let hint = suggestion(key, known);
            return Err(Error::invalid(format!("{what} has no field “{}”; {hint}", clipped(key, 40))));
        }
        if map.entries()[..index].iter().any(|(earlier, _)| earlier == key) {
            return Err(Error::invalid(format!("{what} gives “{key}” twice")));
        }
    }
    Ok(())
}

/// Gives the index of `value` among `known`. Otherwise it fails with a hint, and names `what` as the place.
pub fn choose(value: &Value, known: &[&str], what: &str) -> Result<usize> {
    index_among(value, known).map_err(|error| error.within(what))
}

/// Does the same as [`choose`], for a caller that names the place itself.
pub fn index_among(value: &Value, known: &[&str]) -> Result<usize> {
    let word = value.text().unwrap_or_default();
    known.iter().position(|candidate| *candidate == word).ok_or_else(|| {
        let found = if word.is_empty() { value.describe() } else { format!("“{}”", clipped(word, 40)) };
        Error::invalid(format!("{found} is not known; {}", suggestion(word, known)))
    })
}

/// Reads a whole number from 0 up. A number that is too large to count stands for the largest count.
pub fn read_count(value: &Value) -> Result<usize> {
    match value.number() {
        Some(count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as u32 as usize),
        _ => Err(Error::invalid(format!("must be a whole number from 0 up, not {}", value.describe()))),
    }
}

/// This is `read_count` in the shape that `#[serde(deserialize_with)]` needs.
pub fn deserialize_count<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<usize, D::Error> {
    read_count(&Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

#[derive(Clone, Copy)]
struct ValueDeserializer<'a>(&'a Value);

impl<'a> Deserializer<'a> for ValueDeserializer<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::Number(number) if is_whole(*number) => visitor.visit_i64(*number as i64),
            Value::Number(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(items) => SeqDeserializer::new(items.iter().map(Self)).deserialize_any(visitor),
            Value::Map(entries) => visitor.visit_map(Entries { rest: entries, skips_null: false }),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _name: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _name: &str, fields: &[&str], visitor: V) -> Result<V::Value> {
        if let Value::List(cells) = self.0 {
            // A list stands for a row of a table, which has a cell for each field.
            return SeqDeserializer::new(cells.iter().map(Self)).deserialize_any(visitor);
        }
        known_keys(self.0, fields, &(&visitor as &dyn Expected).to_string())?;
        visitor.visit_map(Entries { rest: self.0.entries(), skips_null: true })
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _name: &str, variants: &[&str], visitor: V) -> Result<V::Value> {
        match self.0.text() {
            Some(word) => visitor.visit_enum(word.into_deserializer()),
            None => Err(Error::invalid(format!("must be one of {}, not {}", variants.join(", "), self.0.describe()))),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Error> for ValueDeserializer<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Entries<'a> {
    rest: &'a [(Arc<str>, Value)],
    /// In a struct, a field that is null counts as left out.
    skips_null: bool,
}

impl<'a> MapAccess<'a> for Entries<'a> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let skipped = self.rest.iter().take_while(|(_, value)| self.skips_null && value.is_null()).count();
        self.rest = &self.rest[skipped..];
        self.rest.first().map(|(key, _)| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value> {
        let (key, value) = self.rest.split_off_first().ok_or_else(|| Error::invalid("a value is missing"))?;
        seed.deserialize(ValueDeserializer(value)).map_err(|error| error.within(key))
    }
}

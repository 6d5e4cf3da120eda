//! Untyped data in the shape of JSON. It holds JSON as it comes in, an input that may not be valid yet, and the
//! parts of a scene whose types only its lab knows.

use super::number::{number, parse_number, serialize_number};
use super::words::clipped;
use jsonc_parser::ast;
use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::sync::Arc;

/// When a value is weighed, this many bytes of text count as one more value.
pub const BYTES_OF_A_VALUE: usize = 32;
/// The most levels of nesting in a value.
pub const DEEPEST: usize = 64;
/// The message of the error for a value that nests more deeply than `DEEPEST`.
pub const TOO_DEEP: &str = "nested too deeply";

/// A JSON value. Clones are cheap because they share their contents, which keeps the undo history small. Maps keep
/// their order.
#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    List(Arc<Vec<Value>>),
    Map(Arc<Vec<(Arc<str>, Value)>>),
}

/// A list of anything that converts to a [`Value`].
#[macro_export]
macro_rules! list {
    ($($item:expr),* $(,)?) => {
        $crate::value::Value::from(vec![$($crate::value::Value::from($item)),*] as Vec<$crate::value::Value>)
    };
}

/// A map from literal keys to anything that converts to a [`Value`].
#[macro_export]
macro_rules! map {
    ($($key:literal: $item:expr),* $(,)?) => {
        $crate::value::Value::map(vec![$(($key.into(), $crate::value::Value::from($item))),*])
    };
}

impl Value {
    pub fn map(entries: Vec<(Arc<str>, Value)>) -> Self {
        Self::Map(Arc::new(entries))
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Gives the items of a list, or none if this is not a list.
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// Gives the entries of a map, or none if this is not a map.
    pub fn entries(&self) -> &[(Arc<str>, Value)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    /// Gives the value under a key, or null if the key is absent.
    pub fn get(&self, key: &str) -> &Value {
        self.entries().iter().find(|(name, _)| &**name == key).map_or(&Value::Null, |(_, value)| value)
    }

    /// Gives the item at an index, or null if there is none.
    pub fn at(&self, index: usize) -> &Value {
        self.items().get(index).unwrap_or(&Value::Null)
    }

    pub fn has(&self, key: &str) -> bool {
        !self.get(key).is_null()
    }

    /// Gives the items to be changed. A value that is not a list first becomes an empty one.
    pub fn items_mut(&mut self) -> &mut Vec<Value> {
        match self {
            Self::List(items) => Arc::make_mut(items),
            other => {
                *other = list![];
                other.items_mut()
            }
        }
    }

    /// Gives the entries to be changed. A value that is not a map first becomes an empty one.
    pub fn entries_mut(&mut self) -> &mut Vec<(Arc<str>, Value)> {
        match self {
            Self::Map(entries) => Arc::make_mut(entries),
            other => {
                *other = map! {};
                other.entries_mut()
            }
        }
    }

    /// Gives the value under a key to be changed, and first adds the key if it is absent.
    pub fn entry(&mut self, key: &str) -> &mut Value {
        let entries = self.entries_mut();
        let index = entries.iter().position(|(name, _)| &**name == key).unwrap_or(entries.len());
        if index == entries.len() {
            entries.push((key.into(), Value::Null));
        }
        &mut entries[index].1
    }

    /// Setting null removes the key.
    pub fn set(&mut self, key: &str, value: Value) {
        if value.is_null() {
            self.entries_mut().retain(|(name, _)| &**name != key);
        } else {
            *self.entry(key) = value;
        }
    }

    /// Tells whether this holds more than `limit` values, where a long text counts as several. It stops counting at the
    /// limit.
    pub fn outweighs(&self, limit: usize) -> bool {
        self.weigh(limit).is_none()
    }

    /// Takes this value's weight from `room`, and gives what is left. Returns None if the value weighs more than that.
    pub fn weigh(&self, room: usize) -> Option<usize> {
        let less = |room: usize, text: &str| room.checked_sub(text.len() / BYTES_OF_A_VALUE);
        match self {
            Self::Text(text) => less(room, text),
            Self::List(items) => items.iter().try_fold(room, |room, item| item.weigh(room)),
            Self::Map(entries) => entries.iter().try_fold(room, |room, (key, value)| value.weigh(less(room, key)?)),
            _ => Some(room),
        }?
        .checked_sub(1)
    }

    /// Adds up the bytes of all the texts in this value. A text that is shared counts each time that it appears.
    pub fn text_bytes(&self) -> usize {
        let parts = self.items().iter().chain(self.entries().iter().map(|(_, value)| value));
        parts.map(Self::text_bytes).fold(self.text().map_or(0, str::len), usize::saturating_add)
    }

    /// Gives the JSON form of a typed value.
    pub fn of(typed: &impl Serialize) -> Self {
        Self::from_json(&to_json(typed))
    }

    /// Reads JSON that Faultline has written itself, and that is therefore known to be valid.
    pub fn from_json(json: &str) -> Self {
        let parsed = jsonc_parser::parse_to_ast(json, &Default::default(), &Default::default()).ok();
        parsed.and_then(|parsed| Self::from_syntax(parsed.value?, DEEPEST)).unwrap_or_default()
    }

    /// Converts parsed JSON. Returns None if it nests more deeply than `levels`.
    pub fn from_syntax(value: ast::Value, levels: usize) -> Option<Self> {
        Some(match value {
            ast::Value::NullKeyword(_) => Self::Null,
            ast::Value::BooleanLit(truth) => truth.value.into(),
            ast::Value::StringLit(text) => Self::from(&*text.value),
            ast::Value::NumberLit(number) => parse_number(number.value).unwrap_or(f64::NAN).into(),
            ast::Value::Array(array) => {
                let levels = levels.checked_sub(1)?;
                array
                    .elements
                    .into_iter()
                    .map(|item| Self::from_syntax(item, levels))
                    .collect::<Option<Vec<_>>>()?
                    .into()
            }
            ast::Value::Object(object) => {
                let levels = levels.checked_sub(1)?;
                let entry = |entry: ast::ObjectProp| {
                    Some((entry.name.as_str().into(), Self::from_syntax(entry.value, levels)?))
                };
                Self::map(object.properties.into_iter().map(entry).collect::<Option<_>>()?)
            }
        })
    }

    /// Describes the value briefly, for an error message.
    pub fn describe(&self) -> String {
        match self {
            Self::Null => "nothing".into(),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Map(_) => "an object".into(),
            Self::Number(value) => number(*value),
            other => clipped(&other.to_string(), 40),
        }
    }
}

/// Contents that are shared are equal without a look inside. That matters because scenes are compared at every step.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Map(a), Self::Map(b)) => Arc::ptr_eq(a, b) || a == b,
            _ => false,
        }
    }
}

/// Writes the text as a JSON string.
pub fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// Writes the value as compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&to_json(self))
    }
}

/// How a value travels in a binary format, which has to be told the kind of each part.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Value")]
enum Tagged {
    Null,
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    List(Arc<Vec<Value>>),
    Map(Arc<Vec<(Arc<str>, Value)>>),
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return Tagged::serialize(self, serializer);
        }
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(truth) => truth.serialize(serializer),
            Self::Number(number) => serialize_number(number, serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Map(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            ValueVisitor { levels_left: DEEPEST }.deserialize(deserializer)
        } else {
            Tagged::deserialize(deserializer)
        }
    }
}

/// Counts the levels of nesting, which also stops a JavaScript object that contains itself.
#[derive(Clone, Copy)]
struct ValueVisitor {
    levels_left: usize,
}

impl ValueVisitor {
    fn one_level_down<E: de::Error>(self) -> Result<Self, E> {
        self.levels_left.checked_sub(1).map(|levels_left| Self { levels_left }).ok_or_else(|| E::custom(TOO_DEEP))
    }
}

impl<'de> DeserializeSeed<'de> for ValueVisitor {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(truth.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok((number as f64).into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let (inner, mut items) = (self.one_level_down()?, Vec::new());
        while let Some(item) = source.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let (inner, mut entries) = (self.one_level_down()?, Vec::new());
        while let Some(key) = source.next_key::<String>()? {
            entries.push((key.into(), source.next_value_seed(inner)?));
        }
        Ok(Value::map(entries))
    }
}

macro_rules! convert {
    ($($source:ty => $make:expr),* $(,)?) => {
        $(impl From<$source> for Value {
            fn from(value: $source) -> Self {
                ($make)(value)
            }
        })*
    };
}

convert! {
    bool => Value::Bool,
    f64 => Value::Number,
    u32 => |n| Value::Number(f64::from(n)),
    u64 => |n| Value::Number(n as f64),
    usize => |n| Value::Number(n as f64),
    &str => |text: &str| Value::Text(text.into()),
    String => |text: String| Value::Text(text.into()),
    Vec<Value> => |items| Value::List(Arc::new(items)),
    &Value => Value::clone,
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().map(Into::into).collect::<Vec<Value>>().into()
    }
}

/// Writes a value as JSON. This cannot fail, because JSON can hold every type that Faultline serialises.
pub fn to_json(typed: &impl Serialize) -> String {
    serde_json::to_string(typed).unwrap_or_default()
}

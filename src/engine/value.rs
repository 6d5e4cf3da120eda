//! JSON-shaped data. Every format converts to and from it, so that inputs are validated in one place.

use super::words::{clipped, number};
use std::fmt::{self, Write};
use std::rc::Rc;

/// Clones are cheap and share their contents, which keeps undo small. Maps keep their order.
#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(Rc<str>),
    List(Rc<Vec<Value>>),
    Map(Rc<Vec<(Rc<str>, Value)>>),
}

/// A list of anything that converts to a [`Value`].
macro_rules! list {
    ($($item:expr),* $(,)?) => {
        $crate::engine::Value::from(vec![$($crate::engine::Value::from($item)),*] as Vec<$crate::engine::Value>)
    };
}

/// A map from literal keys to anything that converts to a [`Value`].
macro_rules! map {
    ($($key:literal: $item:expr),* $(,)?) => {
        $crate::engine::Value::map(vec![$(($key.into(), $crate::engine::Value::from($item))),*])
    };
}

pub(crate) use {list, map};

impl Value {
    pub fn map(entries: Vec<(Rc<str>, Value)>) -> Self {
        Self::Map(Rc::new(entries))
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// Empty unless this is a map.
    pub fn entries(&self) -> &[(Rc<str>, Value)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    /// Null if the key is absent.
    pub fn get(&self, key: &str) -> &Value {
        self.entries().iter().find(|(name, _)| &**name == key).map_or(&Value::Null, |(_, value)| value)
    }

    /// Null if the index is absent.
    pub fn at(&self, index: usize) -> &Value {
        self.items().get(index).unwrap_or(&Value::Null)
    }

    pub fn has(&self, key: &str) -> bool {
        !self.get(key).is_null()
    }

    /// Makes this a list if it is not one.
    pub fn items_mut(&mut self) -> &mut Vec<Value> {
        match self {
            Self::List(items) => Rc::make_mut(items),
            other => {
                *other = list![];
                other.items_mut()
            }
        }
    }

    /// Makes this a map if it is not one.
    pub fn entries_mut(&mut self) -> &mut Vec<(Rc<str>, Value)> {
        match self {
            Self::Map(entries) => Rc::make_mut(entries),
            other => {
                *other = map! {};
                other.entries_mut()
            }
        }
    }

    /// Adds the key if it is absent.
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

    /// Whether this holds more than so many values. It stops counting there.
    pub fn outweighs(&self, limit: usize) -> bool {
        self.weigh(limit).is_none()
    }

    fn weigh(&self, room: usize) -> Option<usize> {
        let mut parts = self.items().iter().chain(self.entries().iter().map(|(_, value)| value));
        parts.try_fold(room.checked_sub(1)?, |room, part| part.weigh(room))
    }

    /// A short form for error messages.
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

/// Quick for contents that are shared, since scenes are compared at every step.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => Rc::ptr_eq(a, b) || a == b,
            (Self::Map(a), Self::Map(b)) => Rc::ptr_eq(a, b) || a == b,
            _ => false,
        }
    }
}

pub fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            c if c.is_control() => _ = write!(out, "\\u{:04x}", c as u32),
            c => out.push(c),
        }
    }
    out + "\""
}

/// Compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { "," };
        match self {
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Number(value) if value.is_finite() => f.write_str(&number(*value)),
            Self::Null | Self::Number(_) => f.write_str("null"),
            Self::Text(text) => f.write_str(&quoted(text)),
            Self::List(items) => {
                f.write_char('[')?;
                items.iter().enumerate().try_for_each(|(i, item)| write!(f, "{}{item}", comma(i)))?;
                f.write_char(']')
            }
            Self::Map(entries) => {
                f.write_char('{')?;
                for (i, (key, item)) in entries.iter().enumerate() {
                    write!(f, "{}{}:{item}", comma(i), quoted(key))?;
                }
                f.write_char('}')
            }
        }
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
    Vec<Value> => |items| Value::List(Rc::new(items)),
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

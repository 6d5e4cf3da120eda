use super::error::{Error, Result};
use super::limits;
use super::number::EXACT;
use super::value::{Value, quoted};
use super::words::clipped;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

/// The name of something in an input: a whole number, or some text that is not empty.
///
/// Names sort as results list them: numbers by value, then texts by code point.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "typescript", ts(untagged))]
pub enum Name {
    /// A number's magnitude is below 2^53, so that JSON holds it exactly.
    Number(#[cfg_attr(feature = "typescript", ts(type = "number"))] i64),
    /// A text has at most 1,000 characters.
    Text(Arc<str>),
}

impl Name {
    pub fn read(value: &Value) -> Result<Self> {
        match value {
            Value::Number(n) if n.fract() == 0.0 && n.abs() < EXACT => Ok(Self::Number(*n as i64)),
            Value::Text(text) if !text.is_empty() => {
                if text.len() > limits::NAME_CHARS {
                    limits::at_most(text.chars().count(), limits::NAME_CHARS, "characters in a name")?;
                }
                Ok(Self::Text(text.clone()))
            }
            Value::Null | Value::Text(_) => Err(Error::invalid("is empty, and needs a name")),
            other => Err(Error::invalid(format!(
                "a name is a whole number below 2^53 or some text, not {}",
                other.describe()
            ))),
        }
    }

    /// Gives the number that a typed name stands for. `007` and `1.5` stay text, so that a name is kept as it was
    /// typed.
    pub fn number_in(text: &str) -> Option<f64> {
        let number = text.parse::<i64>().ok().filter(|number| number.to_string() == text)? as f64;
        (number.abs() < EXACT).then_some(number)
    }

    /// Gives the name at this index of the sequence `a`, `b`, … `z`, `aa`, `ab`, …
    pub fn letters(index: usize) -> String {
        let last = char::from(b'a' + (index % 26) as u8);
        if index < 26 { last.into() } else { format!("{}{last}", Self::letters(index / 26 - 1)) }
    }

    /// Gives the name exactly as it is, where `to_string` would quote it or cut it short.
    pub fn spelling(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.to_string(),
        }
    }

    /// Gives one word that stands for this name wherever it is shown. Pointing at one of those places lights up all of
    /// them.
    pub fn token(&self) -> String {
        match self {
            Self::Number(n) => format!("n{n}"),
            Self::Text(text) => text.chars().fold("t".into(), |mut token: String, c| {
                if c.is_ascii_alphanumeric() {
                    token.push(c);
                } else {
                    token += &format!("_{}_", c as u32);
                }
                token
            }),
        }
    }
}

/// Writes the name for people. It is quoted where it could be taken for another name, and cut short if it is long.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(n) => write!(f, "{n}"),
            Self::Text(text)
                if Self::number_in(text).is_some() || text.contains(char::is_control) || text.trim() != &**text =>
            {
                f.write_str(&clipped(&quoted(text), 40))
            }
            Self::Text(text) => f.write_str(&clipped(text, 40)),
        }
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        Value::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::read(&Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<i64> for Name {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<&Name> for Value {
    fn from(name: &Name) -> Self {
        match name {
            Name::Number(n) => Value::Number(*n as f64),
            Name::Text(text) => Value::Text(text.clone()),
        }
    }
}

/// Numbers the distinct names in the order in which they are first met.
#[derive(Clone, Default)]
pub struct Numbering {
    pub names: Vec<Name>,
    numbers: HashMap<Name, u32>,
}

impl Numbering {
    /// Gives the name's number, and tells whether the name is new.
    pub fn add(&mut self, name: Name) -> (u32, bool) {
        if let Some(number) = self.find(&name) {
            return (number, false);
        }
        let number = self.names.len() as u32;
        self.numbers.insert(name.clone(), number);
        self.names.push(name);
        (number, true)
    }

    pub fn find(&self, name: &Name) -> Option<u32> {
        self.numbers.get(name).copied()
    }
}

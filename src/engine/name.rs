use super::error::{Error, Result};
use super::limits;
use super::value::{Value, quoted};
use super::words::clipped;
use std::fmt;
use std::rc::Rc;

/// The name of an object, a record, a region or a point.
/// The derived order is the contracts' own: numbers by value, then strings by code point.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Name {
    Number(i64),
    Text(Rc<str>),
}

impl Name {
    pub fn read(value: &Value) -> Result<Self> {
        match value {
            Value::Number(n) if n.fract() == 0.0 && n.abs() < limits::EXACT => Ok(Self::Number(*n as i64)),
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

    /// The number that a typed name stands for. `007` and `1.5` stay text, so that a name is kept as typed.
    pub fn number_in(text: &str) -> Option<f64> {
        let number = text.parse::<i64>().ok().filter(|number| number.to_string() == text)? as f64;
        (number.abs() < limits::EXACT).then_some(number)
    }

    /// `a`, `b`, … `z`, `aa`, `ab`, …
    pub fn letters(index: usize) -> String {
        let last = char::from(b'a' + (index % 26) as u8);
        if index < 26 { last.into() } else { format!("{}{last}", Self::letters(index / 26 - 1)) }
    }

    /// One word that stands for this name wherever it is shown, so that pointing at one lights up all.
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

/// For people: quoted where it could be taken for another name, and cut short if it is long.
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

impl From<&Name> for Value {
    fn from(name: &Name) -> Self {
        match name {
            Name::Number(n) => Value::Number(*n as f64),
            Name::Text(text) => Value::Text(text.clone()),
        }
    }
}

/// Numbers the distinct names in the order in which they are first met.
#[derive(Default)]
pub struct Numbering {
    pub names: Vec<Name>,
    numbers: std::collections::HashMap<Name, u32>,
}

impl Numbering {
    /// The name's number, and whether the name is new.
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

/// Sorts indices. All sorting goes through here, since each use of the generic sort adds kilobytes to the page.
pub fn sort_indices(indices: &mut [u32], order: &dyn Fn(usize, usize) -> std::cmp::Ordering) {
    indices.sort_unstable_by(|&a, &b| order(a as usize, b as usize).then(a.cmp(&b)));
}

/// The indices `0..length` in the given order.
pub fn sorted_range(length: usize, order: &dyn Fn(usize, usize) -> std::cmp::Ordering) -> Vec<u32> {
    let mut indices: Vec<u32> = (0..length as u32).collect();
    sort_indices(&mut indices, order);
    indices
}

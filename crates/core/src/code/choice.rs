//! The user's choice of the code that a lab runs.

use faultline_base::words::clipped;
use faultline_base::{Error, Result, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Which code a lab runs: a preset, or expressions for some of its conditions while the others stay correct.
///
/// The names and the expressions are checked when the code is run. As JSON, this is a preset's name or an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum Code {
    /// The name of a preset, such as `correct`, `bug` or `failed-fix`.
    Preset(String),
    /// Each condition that is rewritten, with its expression.
    Custom(Vec<(String, String)>),
    /// Source text, which only the page and `python.js` can run.
    #[doc(hidden)]
    Python(Arc<str>),
}

/// The field of a scene, and the part of a link, that holds the user's Python.
pub const PYTHON: &str = "python";

pub fn python_needs_its_module() -> Error {
    Error::invalid("python: this module cannot run Python; use the function of the same name in python.js")
}

impl Code {
    /// Gives the correct code, which is also the default.
    pub fn correct() -> Self {
        Self::preset("correct")
    }

    /// Gives a preset by its name. Every lab has `correct`, `bug` and `failed-fix`.
    pub fn preset(name: &str) -> Self {
        Self::Preset(name.into())
    }

    /// Rewrites some conditions. Each pair has a condition's name and its new expression.
    pub fn custom<'a>(changes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self::Custom(changes.into_iter().map(|(name, source)| (name.into(), source.into())).collect())
    }

    pub fn is_own(&self) -> bool {
        !matches!(self, Self::Preset(_))
    }

    pub fn python(&self) -> Option<&Arc<str>> {
        if let Self::Python(source) = self { Some(source) } else { None }
    }
}

impl Default for Code {
    fn default() -> Self {
        Self::correct()
    }
}

#[doc(hidden)]
impl TryFrom<Value> for Code {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let change = |(name, source): &(Arc<str>, Value)| match source {
            Value::Text(source) => Ok((name.to_string(), source.to_string())),
            other => Err(Error::invalid(format!(
                "condition {}: must be an expression in quotes, not {}",
                clipped(name, 40),
                other.describe()
            ))),
        };
        match &value {
            Value::Text(name) => Ok(Self::preset(name)),
            Value::Map(only) if only.len() == 1 && value.get(PYTHON).text().is_some() => {
                Ok(Self::Python(value.get(PYTHON).text().unwrap_or_default().into()))
            }
            Value::Map(changes) => changes
                .iter()
                .filter(|(_, source)| !source.is_null())
                .map(change)
                .collect::<Result<_>>()
                .map(Self::Custom),
            other => Err(Error::invalid(format!("must be a preset’s name or an object, not {}", other.describe()))),
        }
    }
}

impl From<Code> for Value {
    fn from(code: Code) -> Self {
        match code {
            Code::Preset(name) => name.into(),
            Code::Python(source) => Value::map(vec![(PYTHON.into(), Value::Text(source))]),
            Code::Custom(changes) => {
                Value::map(changes.into_iter().map(|(name, source)| (name.into(), source.into())).collect())
            }
        }
    }
}

//! The input as the API has it.

use crate::base::Name;
use crate::base::number::serialize_number;
use serde::{Deserialize, Serialize, Serializer};

/// A heap, and what is to be done with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HeapInput"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Input {
    /// One delete.
    Erase(EraseInput),
    /// Several operations in turn.
    Script(ScriptInput),
}

impl Input {
    /// Deletes the element at `index` from a valid min-heap.
    pub fn erase(slots: impl IntoIterator<Item = Element>, index: usize) -> Self {
        Self::Erase(EraseInput { slots: slots.into_iter().collect(), index })
    }

    /// Runs some operations on a valid min-heap, which may be empty.
    pub fn script(slots: impl IntoIterator<Item = Element>, ops: impl IntoIterator<Item = Operation>) -> Self {
        Self::Script(ScriptInput { slots: slots.into_iter().collect(), ops: ops.into_iter().collect() })
    }
}

/// One delete from a heap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EraseInput {
    /// A valid min-heap, as an array.
    pub slots: Vec<Element>,
    /// The index of the element to delete, counted from 0.
    pub index: usize,
}

/// Several operations on a heap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ScriptInput {
    /// A valid min-heap to start from. Left out, it is empty.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub slots: Vec<Element>,
    /// The operations, in order.
    pub ops: Vec<Operation>,
}

/// An element of a heap.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HeapElement", type = "[id: Name, key: number]"))]
#[non_exhaustive]
pub struct Element {
    /// No other element has the same.
    pub id: Name,
    /// What the heap is ordered by.
    pub key: Key,
}

impl Element {
    /// An element with this id and key.
    pub fn new(id: impl Into<Name>, key: impl Into<Key>) -> Self {
        Self { id: id.into(), key: key.into() }
    }
}

impl Serialize for Element {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.id, &self.key).serialize(serializer)
    }
}

/// What a heap is ordered by: a finite number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key(#[serde(serialize_with = "serialize_number")] pub(super) f64);

impl Key {
    /// The key, if it is a number.
    pub fn as_number(&self) -> Option<f64> {
        Some(self.0)
    }
}

impl From<f64> for Key {
    fn from(number: f64) -> Self {
        Self(number)
    }
}

/// One operation on a heap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = r#"["push" | "update", Name, number] | ["pop"] | ["erase", Name]"#))]
#[serde(try_from = "OperationRow", into = "OperationRow")]
#[non_exhaustive]
pub enum Operation {
    /// Inserts an element whose id the heap does not hold.
    Push(Element),
    /// Extracts the root.
    Pop,
    /// Deletes the element with this id.
    Erase(Name),
    /// Gives the element with this id a new key.
    Update(Element),
}

/// An operation as it is written: a verb, then as many cells as that needs.
#[derive(Serialize, Deserialize)]
struct OperationRow(
    String,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<Key>,
);

impl TryFrom<OperationRow> for Operation {
    type Error = &'static str;

    fn try_from(OperationRow(verb, id, key): OperationRow) -> Result<Self, Self::Error> {
        match (verb.as_str(), id, key) {
            ("push", Some(id), Some(key)) => Ok(Self::Push(Element { id, key })),
            ("pop", None, None) => Ok(Self::Pop),
            ("erase", Some(id), None) => Ok(Self::Erase(id)),
            ("update", Some(id), Some(key)) => Ok(Self::Update(Element { id, key })),
            _ => Err("an operation is push id key, pop, erase id, or update id key"),
        }
    }
}

impl From<Operation> for OperationRow {
    fn from(operation: Operation) -> Self {
        match operation {
            Operation::Push(Element { id, key }) => Self("push".into(), Some(id), Some(key)),
            Operation::Pop => Self("pop".into(), None, None),
            Operation::Erase(id) => Self("erase".into(), Some(id), None),
            Operation::Update(Element { id, key }) => Self("update".into(), Some(id), Some(key)),
        }
    }
}

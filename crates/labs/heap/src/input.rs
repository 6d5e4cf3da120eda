//! The heap's input as the API has it. These types keep the API's names (`slots`, push, pop, erase, update), which
//! never change.

use super::order::Order;
use faultline_base::{Name, Value};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A heap, and what is to be done with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "HeapInput"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Input {
    /// One delete.
    Erase(EraseInput),
    /// Several operations in turn.
    Script(ScriptInput),
}

impl Input {
    /// Deletes the element at `index` from a valid heap.
    pub fn erase(slots: impl IntoIterator<Item = Element>, index: usize) -> Self {
        Self::Erase(EraseInput { slots: slots.into_iter().collect(), index, order: Order::Min, base: 0 })
    }

    /// Runs some operations on a valid heap, which may be empty. If the first is a build, any array will do.
    pub fn script(slots: impl IntoIterator<Item = Element>, ops: impl IntoIterator<Item = Operation>) -> Self {
        let slots = slots.into_iter().collect();
        let ops = ops.into_iter().collect();
        Self::Script(ScriptInput { slots, ops, order: Order::Min, base: 0 })
    }

    /// Makes the input a heap of this order, with the same keys. Without this call, an input is a min-heap.
    pub fn with_order(mut self, new: Order) -> Self {
        let (Self::Erase(EraseInput { order, .. }) | Self::Script(ScriptInput { order, .. })) = &mut self;
        *order = new;
        self
    }

    /// Puts the root at this index, which is 0 or 1. The index of a delete keeps its number, and is counted from there.
    pub fn with_base(mut self, new: usize) -> Self {
        let (Self::Erase(EraseInput { base, .. }) | Self::Script(ScriptInput { base, .. })) = &mut self;
        *base = new;
        self
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One delete from a heap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EraseInput {
    /// The array, which must be a valid heap.
    pub slots: Vec<Element>,
    /// The index of the element to delete, counted from `base`.
    pub index: usize,
    /// Which key is on top. If this is left out, it is the smallest.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub order: Order,
    /// The index of the root. If this is left out, it is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<u8>", optional))]
    pub base: usize,
}

/// Several operations on a heap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ScriptInput {
    /// A valid heap to start from, or any array if the first operation is a build. If this is left out, the heap starts
    /// empty.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub slots: Vec<Element>,
    /// The operations, in order.
    pub ops: Vec<Operation>,
    /// Which key is on top. If this is left out, it is the smallest.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub order: Order,
    /// The index of the root. If this is left out, it is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<u8>", optional))]
    pub base: usize,
}

/// An element of a heap.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "HeapElement", type = "[id: Name, key: HeapKey]"))]
#[non_exhaustive]
pub struct Element {
    /// The element's name, which no other element has.
    pub id: Name,
    /// The key by which the heap orders the element.
    pub key: HeapKey,
}

impl Element {
    /// Makes an element with this id and key.
    pub fn new(id: impl Into<Name>, key: impl Into<HeapKey>) -> Self {
        Self { id: id.into(), key: key.into() }
    }
}

impl Serialize for Element {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.id, &self.key).serialize(serializer)
    }
}

/// What a heap is ordered by: a finite number, or a word. The keys of one input are all of one kind, and words
/// compare by code point.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HeapKey(pub(super) Value);

impl HeapKey {
    /// Returns the key if it is a number.
    pub fn as_number(&self) -> Option<f64> {
        self.0.number()
    }

    /// Returns the key if it is a word.
    pub fn as_word(&self) -> Option<&str> {
        self.0.text()
    }
}

impl<'de> Deserialize<'de> for HeapKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            key @ (Value::Number(_) | Value::Text(_)) => Ok(Self(key)),
            _ => Err(D::Error::custom("a key is a number or a word")),
        }
    }
}

impl From<f64> for HeapKey {
    fn from(number: f64) -> Self {
        Self(number.into())
    }
}

impl From<&str> for HeapKey {
    fn from(word: &str) -> Self {
        Self(word.into())
    }
}

impl From<String> for HeapKey {
    fn from(word: String) -> Self {
        Self(word.into())
    }
}

/// One operation on a heap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(
        type = r#"["push" | "update" | "replace" | "pushpop", Name, HeapKey] | ["pop" | "build" | "sort"] | ["erase", Name]"#
    )
)]
#[serde(try_from = "WrittenOperation", into = "WrittenOperation")]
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
    /// Makes a heap of the array: sifts down each parent, from the last one to the root.
    Build,
    /// Heapsort, which leaves a max-heap in ascending order. It can only be the last operation.
    Sort,
    /// Extracts the root, and sifts a new element down from there, as Python's `heapreplace` does.
    Replace(Element),
    /// Inserts an element and then extracts the root, in at most one sift, as Python's `heappushpop` does.
    PushPop(Element),
}

/// An operation as it is written: a verb, then as many cells as that needs.
#[derive(Serialize, Deserialize)]
struct WrittenOperation(
    String,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<HeapKey>,
);

impl TryFrom<WrittenOperation> for Operation {
    type Error = &'static str;

    fn try_from(WrittenOperation(verb, id, key): WrittenOperation) -> Result<Self, Self::Error> {
        match (verb.as_str(), id, key) {
            ("push", Some(id), Some(key)) => Ok(Self::Push(Element { id, key })),
            ("pop", None, None) => Ok(Self::Pop),
            ("erase", Some(id), None) => Ok(Self::Erase(id)),
            ("update", Some(id), Some(key)) => Ok(Self::Update(Element { id, key })),
            ("build", None, None) => Ok(Self::Build),
            ("sort", None, None) => Ok(Self::Sort),
            ("replace", Some(id), Some(key)) => Ok(Self::Replace(Element { id, key })),
            ("pushpop", Some(id), Some(key)) => Ok(Self::PushPop(Element { id, key })),
            _ => Err(
                "an operation is push id key, pop, erase id, update id key, build, sort, replace id key or pushpop id key",
            ),
        }
    }
}

impl From<Operation> for WrittenOperation {
    fn from(operation: Operation) -> Self {
        match operation {
            Operation::Push(Element { id, key }) => Self("push".into(), Some(id), Some(key)),
            Operation::Pop => Self("pop".into(), None, None),
            Operation::Build => Self("build".into(), None, None),
            Operation::Sort => Self("sort".into(), None, None),
            Operation::Erase(id) => Self("erase".into(), Some(id), None),
            Operation::Update(Element { id, key }) => Self("update".into(), Some(id), Some(key)),
            Operation::Replace(Element { id, key }) => Self("replace".into(), Some(id), Some(key)),
            Operation::PushPop(Element { id, key }) => Self("pushpop".into(), Some(id), Some(key)),
        }
    }
}

//! Operations that name their element by its index, as `HEAP-DELETE(A, 5)` does, and those that may.

use faultline_base::number::number;
use faultline_base::{Error, Result};

/// What the first number of a delete or of a change of key stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum NumberMeaning {
    Key,
    Index,
    /// The number is an index in a call that is spelt as in CLRS, and so counts from 1.
    ClrsIndex,
    /// In `decreaseKey(2, 1)`, some books mean the index 2 and others the key 2.
    KeyOrIndex,
}

/// An operation whose first number is an index, or may be one.
pub struct IndexUse {
    /// The operation's position in the list of operations.
    pub row: usize,
    pub line: usize,
    pub target: NumberMeaning,
    pub number: f64,
    /// The index of the root, as this operation counts.
    pub base: usize,
}

impl IndexUse {
    /// Returns the index that the number stands for, counted from 0, or None if a heap of this size has no such index.
    pub fn index(&self, size: usize) -> Option<usize> {
        let index = self.number - self.base as f64;
        (index.fract() == 0.0 && (0.0..size as f64).contains(&index)).then_some(index as usize)
    }

    pub fn index_or_error(&self, size: usize) -> Result<usize> {
        self.index(size).ok_or_else(|| {
            let held = match size {
                0 => "is empty".into(),
                _ => format!("has the indexes {} to {}", self.base, self.base + size - 1),
            };
            self.error(format!("there is no index {}, since at that point the heap {held}", number(self.number)))
        })
    }

    /// Returns the warning that the number was read as an index. `key` is the key at that index.
    pub fn read_as_index(&self, key: &str) -> String {
        let line = self.line;
        let index = number(self.number);
        let base = self.base;
        format!("In line {line}, {index} was read as an index, counted from {base}. The key there is {key}.")
    }

    pub fn read_as_key(&self) -> String {
        let line = self.line;
        let given = number(self.number);
        format!(
            "In line {line}, {given} was read as a key, but many books mean an index there. For the element at index \
             {given}, write “index {given}” in place of {given}."
        )
    }

    pub fn no_such_key(&self) -> Error {
        let given = number(self.number);
        self.error(format!(
            "at that point the heap holds no key {given}; for the element at index {given}, write “index {given}” in \
             place of {given}"
        ))
    }

    fn error(&self, cause: String) -> Error {
        Error::invalid(cause).within(&format!("line {}", self.line))
    }
}

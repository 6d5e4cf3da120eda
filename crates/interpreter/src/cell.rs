//! The unit of memory. A cell holds one number, pointer or function, and knows which of those it is.

use crate::ids::{BlockId, LayoutId};
use crate::stop::{Outcome, overwritten};

#[derive(Clone, Copy)]
pub struct Cell {
    pub kind: CellKind,
    pub state: CellState,
    extra: u32,
    bits: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CellKind {
    /// Nothing has been stored here yet.
    Unset,
    /// A whole number, extended by its sign, or the bits of an `f64`. A number of 128 bits takes two cells.
    Number,
    Pointer,
    Function,
}

/// Says whether a cell's owner still has to drop it. The bits stay in every state, as they do in real memory.
#[derive(Clone, Copy, PartialEq)]
pub enum CellState {
    Held,
    Moved,
    /// The value was dropped, or the library has taken it out.
    Dropped,
    /// The cell is a part of an enum that its present variant does not use.
    Unused,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Pointer {
    pub block: BlockId,
    pub offset: u32,
    /// The length of a slice, or the layout of the value behind a `dyn`.
    pub extra: u32,
}

impl Pointer {
    pub fn to(block: BlockId) -> Self {
        Self { block, offset: 0, extra: 0 }
    }

    pub fn plus(self, cells: u32) -> Self {
        Self { offset: self.offset.wrapping_add(cells), ..self }
    }

    pub fn with_extra(self, extra: u32) -> Self {
        Self { extra, ..self }
    }
}

impl Cell {
    pub const UNSET: Self = Self { kind: CellKind::Unset, state: CellState::Held, extra: 0, bits: 0 };
    pub const UNUSED: Self = Self { state: CellState::Unused, ..Self::UNSET };

    pub const fn number(bits: u64) -> Self {
        Self { kind: CellKind::Number, bits, ..Self::UNSET }
    }

    /// Makes a function pointer. The layout is that of the function's own type, or of a closure without captures.
    pub fn function(callee: LayoutId) -> Self {
        Self { kind: CellKind::Function, extra: callee.raw(), ..Self::UNSET }
    }

    /// Returns the bits of a number. Those of any other cell mean nothing, but do no harm.
    pub fn bits(self) -> u64 {
        self.bits
    }

    pub fn as_pointer(self) -> Option<Pointer> {
        let block = BlockId::from_raw((self.bits >> 32) as u32);
        (self.kind == CellKind::Pointer).then_some(Pointer { block, offset: self.bits as u32, extra: self.extra })
    }

    pub fn pointer(self) -> Outcome<Pointer> {
        self.as_pointer().map_or_else(overwritten, Ok)
    }

    pub fn as_function(self) -> Option<LayoutId> {
        (self.kind == CellKind::Function).then(|| LayoutId::from_raw(self.extra))
    }

    /// Tells whether the cell has a value that its owner has yet to drop.
    pub fn is_held(self) -> bool {
        self.state == CellState::Held && self.kind != CellKind::Unset
    }
}

impl From<Pointer> for Cell {
    fn from(Pointer { block, offset, extra }: Pointer) -> Self {
        Self {
            kind: CellKind::Pointer,
            state: CellState::Held,
            extra,
            bits: u64::from(block.raw()) << 32 | u64::from(offset),
        }
    }
}

impl From<bool> for Cell {
    fn from(truth: bool) -> Self {
        Self::number(truth.into())
    }
}

impl From<char> for Cell {
    fn from(letter: char) -> Self {
        Self::number(letter.into())
    }
}

impl From<u64> for Cell {
    fn from(bits: u64) -> Self {
        Self::number(bits)
    }
}

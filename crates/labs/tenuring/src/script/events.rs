//! What a run of a program leaves behind besides its memory: an event for each step, and a record of each collection.

use super::graph::ObjectId;
use super::memory::{BlockId, Slot, Space};
use crate::moves;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The program stores a pointer. `has_twin` tells whether the object that it writes to exists twice.
    Store {
        slot: Slot,
        has_twin: bool,
    },
    /// The write barrier decides on a store in an old object.
    Barrier {
        slot: Slot,
        is_remembered: bool,
    },
    /// A pointer to this block has gone, so its count falls. The block is freed if that reaches 0.
    Release {
        slot: Slot,
        block: BlockId,
    },
    /// The program asks for a collection under reference counting, which has none.
    NothingToCollect,
    Begin,
    /// A copying collection finds a pointer to a block in the space that it is emptying.
    Visit {
        slot: Slot,
        block: BlockId,
        fate: Fate,
        is_moved: bool,
    },
    Mark {
        slot: Slot,
        block: BlockId,
    },
    Sweep {
        block: BlockId,
    },
    /// All that the collection has not kept is free.
    Freed,
    /// A full collection has moved all that is left into the old generation.
    Packed,
    /// A step of finding the tenuring threshold, which is the same as for a list of survivors.
    Threshold(moves::Event),
    Done,
}

impl From<moves::Event> for Event {
    fn from(event: moves::Event) -> Self {
        Self::Threshold(event)
    }
}

/// What becomes of an object when a pointer to it is visited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// It has moved already, so the pointer is set from its forwarding pointer.
    Forwarded,
    Copied,
    Promoted,
    /// It is promoted because the survivor space has no room for it.
    Overflowed,
    /// Wrong code has not moved it at all.
    LeftBehind,
    /// Wrong code has promoted it, and then moved it once more.
    Doubled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Copies the young objects, and leaves the old ones alone.
    Minor,
    /// Marks all objects, and packs them into the old generation.
    Full,
    Copying,
    MarkSweep,
}

pub struct CollectionRecord {
    pub method: Method,
    pub line: u32,
    /// The size of the new object that did not fit into Eden, if that is why the collection began.
    pub waiting_size: Option<u64>,
    pub first_step: u32,
    /// The step at which the garbage is freed, and the last step. They are `u32::MAX` if the run halts before them.
    pub freeing_step: u32,
    pub last_step: u32,
    /// The number of the first block that the collection fills.
    pub first_copy: BlockId,
    /// The half that objects are copied out of. They go to the other.
    pub from: u8,
    pub threshold_in_use: u32,
    /// The threshold after the collection.
    pub threshold: u32,
    /// The desired size of the survivor space, as the code has worked it out.
    pub desired: f64,
    pub reached: Vec<ObjectId>,
    pub promoted: Vec<ObjectId>,
    pub freed: Vec<ObjectId>,
    /// For a full collection, the number of old objects that it frees.
    pub dead_old: u32,
    /// A dead old block that a full collection has found, and a dead young one that it had kept alive.
    pub kept_alive: Option<(BlockId, BlockId)>,
}

impl CollectionRecord {
    pub fn to_space(&self) -> Space {
        Space::Half(1 - self.from)
    }
}

/// A statement as it was run.
#[derive(Clone, Copy)]
pub struct StatementRun {
    pub first_step: u32,
    pub line: u32,
    /// See `Statement::offset`.
    pub offset: u32,
}

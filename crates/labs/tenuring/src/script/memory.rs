//! The memory of a run, which can be looked at as it was at any step.
//!
//! A block is one place that holds an object. An object that moves gets a new block, and no block is used twice, so a
//! pointer to a freed block is known to dangle. Within a space, blocks lie in the order of their numbers.

use super::graph::ObjectId;
use faultline_core::run::{History, Keep};

pub type BlockId = u32;
/// None is `null`.
pub type Pointer = Option<BlockId>;

/// The step of something that has not happened.
const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    Eden,
    /// One of the two spaces that objects are copied between, by its number.
    Half(u8),
    Old,
    /// The one space of a collector that moves nothing.
    Heap,
}

impl Space {
    pub const ALL: [Self; 5] = [Self::Eden, Self::Half(0), Self::Half(1), Self::Old, Self::Heap];

    pub fn index(self) -> usize {
        match self {
            Self::Eden => 0,
            Self::Half(number) => 1 + usize::from(number),
            Self::Old => 3,
            Self::Heap => 4,
        }
    }
}

/// A variable or a field, which is where a pointer is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// The block that has the field, or None for a variable.
    pub holder: Option<BlockId>,
    /// The position among the holder's fields, or among the roots.
    pub position: u32,
}

pub struct Block {
    pub object: ObjectId,
    pub space: Space,
    pub age: u8,
    /// The steps at which the block was filled and freed.
    pub placed: u32,
    pub freed: u32,
    /// For each of the object's fields, the index of its cell in [`Memory::cells`].
    cells: Vec<u32>,
}

impl Block {
    pub fn is_freed_at(&self, step: usize) -> bool {
        self.freed as usize <= step
    }

    pub fn is_freed(&self) -> bool {
        self.freed != NEVER
    }

    /// Counts the fields that the block has by the end of the run.
    pub fn field_count(&self) -> u32 {
        self.cells.len() as u32
    }
}

/// How much of a space is taken by blocks that have not been freed.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub blocks: u32,
    pub bytes: u64,
}

/// The blocks of a space from some step on. A new list starts when the space is emptied or packed.
struct BlockList {
    from_step: u32,
    blocks: Vec<BlockId>,
}

pub struct Memory {
    pub blocks: Vec<Block>,
    /// The step at which each root is first assigned.
    root_steps: Vec<u32>,
    roots: History<Pointer>,
    /// The fields of all blocks. One that has not been assigned yet is empty.
    cells: History<Pointer>,
    pub cell_count: usize,
    lists: [Vec<BlockList>; Space::ALL.len()],
    usage: History<Usage>,
    keep: Keep,
    /// For a block whose object has moved, the forwarding pointer that was left in it.
    pub forwards: History<BlockId>,
    /// For a marked block, the index of the collection that has marked it.
    pub marks: History<u32>,
    pub remembered: History<()>,
    /// Under reference counting, the number of pointers to each block.
    pub counts: History<u32>,
}

impl Memory {
    pub fn new(keep: Keep) -> Self {
        Self {
            blocks: Vec::new(),
            root_steps: Vec::new(),
            roots: History::new([], keep),
            cells: History::new([], keep),
            cell_count: 0,
            lists: Space::ALL.map(|_| vec![BlockList { from_step: 0, blocks: Vec::new() }]),
            usage: History::new([Usage::default(); Space::ALL.len()], keep),
            keep,
            forwards: History::new([], keep),
            marks: History::new([], keep),
            remembered: History::new([], keep),
            counts: History::new([], keep),
        }
    }

    pub fn block(&self, block: BlockId) -> &Block {
        &self.blocks[block as usize]
    }

    /// Puts an object at the end of a space. It has no fields yet.
    pub fn place(&mut self, object: ObjectId, size: u64, space: Space, age: u8, step: u32) -> BlockId {
        let block = self.blocks.len() as BlockId;
        self.blocks.push(Block { object, space, age, placed: step, freed: NEVER, cells: Vec::new() });
        if let Some(list) = self.lists[space.index()].last_mut() {
            list.blocks.push(block);
        }
        let Usage { blocks, bytes } = self.usage(space);
        self.usage.set(space.index(), Some(Usage { blocks: blocks + 1, bytes: bytes + size }), step);
        block
    }

    pub fn copy_fields(&mut self, from: BlockId, to: BlockId, step: u32) {
        let count = self.block(from).field_count();
        self.blocks[to as usize].cells.reserve_exact(count as usize);
        for position in 0..count {
            if let Some(pointer) = self.cells.latest(self.block(from).cells[position as usize] as usize) {
                self.write(Slot { holder: Some(to), position }, pointer, step);
            }
        }
    }

    pub fn free(&mut self, block: BlockId, size: u64, step: u32) {
        self.blocks[block as usize].freed = step;
        let space = self.block(block).space;
        let Usage { blocks, bytes } = self.usage(space);
        self.usage.set(space.index(), Some(Usage { blocks: blocks - 1, bytes: bytes - size }), step);
    }

    /// Takes the freed blocks out of a space's list, from this step on.
    pub fn close_gaps(&mut self, space: Space, step: u32) {
        let blocks = self.listed(space).iter().copied().filter(|&block| !self.block(block).is_freed()).collect();
        let lists = &mut self.lists[space.index()];
        lists.pop_if(|list| !self.keep.covers(list.from_step as usize));
        lists.push(BlockList { from_step: step, blocks });
    }

    pub fn write(&mut self, slot: Slot, pointer: Pointer, step: u32) {
        let position = slot.position as usize;
        let Some(holder) = slot.holder else {
            self.root_steps.resize(self.root_steps.len().max(position + 1), step);
            return self.roots.set(position, Some(pointer), step);
        };
        let cells = &mut self.blocks[holder as usize].cells;
        while cells.len() <= position {
            cells.push(self.cell_count as u32);
            self.cell_count += 1;
        }
        self.cells.set(cells[position] as usize, Some(pointer), step);
    }

    /// Reads a slot as it is now. One that was never assigned holds `null`.
    pub fn read(&self, slot: Slot) -> Pointer {
        let position = slot.position as usize;
        match slot.holder {
            None => self.roots.latest(position)?,
            Some(holder) => self.cells.latest(*self.block(holder).cells.get(position)? as usize)?,
        }
    }

    /// Reads a slot as it was at a step. Returns None if it had not been assigned by then.
    pub fn read_at(&self, slot: Slot, step: usize) -> Option<Pointer> {
        let position = slot.position as usize;
        match slot.holder {
            None => self.roots.at(position, step),
            Some(holder) => self.cells.at(*self.block(holder).cells.get(position)? as usize, step),
        }
    }

    /// Lists the fields of a block or, without one, the roots.
    pub fn slots(&self, holder: Option<BlockId>) -> impl DoubleEndedIterator<Item = Slot> + ExactSizeIterator + use<> {
        let count = holder.map_or(self.root_steps.len() as u32, |holder| self.block(holder).field_count());
        (0..count).map(move |position| Slot { holder, position })
    }

    pub fn root_count_at(&self, step: usize) -> usize {
        self.root_steps.partition_point(|&assigned| assigned as usize <= step)
    }

    pub fn usage(&self, space: Space) -> Usage {
        self.usage.latest(space.index()).unwrap_or_default()
    }

    pub fn usage_at(&self, space: Space, step: usize) -> Usage {
        self.usage.at(space.index(), step).unwrap_or_default()
    }

    /// Lists a space's blocks as they lie now, with those that were freed since its gaps were last closed.
    pub fn listed(&self, space: Space) -> &[BlockId] {
        self.lists[space.index()].last().map_or(&[], |list| &list.blocks)
    }

    pub fn listed_at(&self, space: Space, step: usize) -> &[BlockId] {
        let lists = &self.lists[space.index()];
        let list = &lists[lists.partition_point(|list| list.from_step as usize <= step).saturating_sub(1)].blocks;
        &list[..list.partition_point(|&block| self.block(block).placed as usize <= step)]
    }
}

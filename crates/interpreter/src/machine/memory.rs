//! The blocks of a running program, and the check that each access is to one that is alive.

use crate::cell::{Cell, Pointer};
use crate::ending::{Access, FaultKind};
use crate::ids::{BlockId, InstanceId, LayoutId};
use crate::limits::Limit;
use crate::stop::{Outcome, Stop, stop};
use index_vec::{IndexVec, index_vec};
use std::ops::Range;

/// So many cells are allocated before dead blocks are first cleared away.
const FIRST_COLLECTION: usize = 1 << 15;
/// What a block's own record counts for, in cells, when deciding whether to clear dead blocks away.
const CELLS_OF_A_RECORD: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum BlockKind {
    /// The temporaries of a call, and all the variables of one of the library's functions.
    Frame,
    /// One of the program's variables, or a temporary that it borrows.
    Variable,
    Heap,
    /// A literal, a static or the like, which never ends.
    Constant,
}

/// An instruction of the user's code, and the step in which it ran.
#[derive(Clone, Copy)]
pub struct Moment {
    pub step: u32,
    /// The serial number of the frame's block.
    pub frame: u32,
    pub instance: InstanceId,
    pub position: u32,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub start: usize,
    pub size: u32,
    pub kind: BlockKind,
    pub is_alive: bool,
    /// The layout of the contents, and the `extra` of a pointer to all of them. A frame has none.
    pub contents: Option<(LayoutId, u32)>,
    /// Numbers the blocks in the order in which they were made. Unlike an id, it is never used twice.
    pub serial: u32,
    pub made: Option<Moment>,
    pub ended: Option<Moment>,
}

impl Block {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.size as usize
    }
}

#[derive(Clone)]
pub struct Memory {
    /// The cells of all blocks. A new block goes at the end.
    pub cells: Vec<Cell>,
    pub blocks: IndexVec<BlockId, Block>,
    /// The ids that nothing points at any more.
    spare_ids: Vec<BlockId>,
    /// The number of cells in the blocks that are alive, apart from constants.
    alive_cells: usize,
    pub made_count: u32,
    /// How many more cells may be allocated before dead blocks are cleared away.
    allowance: usize,
    /// Whether a block that has ended may still be accessed, and freed again.
    pub ignores_faults: bool,
}

impl Default for Memory {
    fn default() -> Self {
        let none = Block {
            start: 0,
            size: 0,
            kind: BlockKind::Constant,
            is_alive: true,
            contents: None,
            serial: 0,
            made: None,
            ended: None,
        };
        Self {
            cells: Vec::new(),
            blocks: index_vec![none],
            spare_ids: Vec::new(),
            alive_cells: 0,
            made_count: 0,
            allowance: FIRST_COLLECTION,
            ignores_faults: false,
        }
    }
}

impl Memory {
    pub fn allocate(
        &mut self,
        kind: BlockKind,
        size: u32,
        contents: Option<(LayoutId, u32)>,
        made: Option<Moment>,
    ) -> Outcome<BlockId> {
        let cells = size as usize;
        if cells > Limit::Cells.most() - self.alive_cells {
            return stop(Stop::TooLong(Limit::Cells));
        }
        if kind != BlockKind::Constant {
            self.alive_cells += cells;
        }
        self.allowance = self.allowance.saturating_sub(cells + CELLS_OF_A_RECORD);
        self.made_count += 1;
        let block = Block {
            start: self.cells.len(),
            size,
            kind,
            is_alive: true,
            contents,
            serial: self.made_count,
            made,
            ended: None,
        };
        self.cells.resize(block.start + cells, Cell::UNSET);
        Ok(match self.spare_ids.pop() {
            Some(id) => {
                self.blocks[id] = block;
                id
            }
            None => self.blocks.push(block),
        })
    }

    /// Ends a block that is alive. Its cells stay for as long as something points at them.
    pub fn end(&mut self, id: BlockId, moment: Option<Moment>) {
        let block = &mut self.blocks[id];
        (block.is_alive, block.ended) = (false, moment);
        self.alive_cells -= block.size as usize;
    }

    /// Ends a block that nothing can point at, so that it need not wait to be cleared away.
    pub fn discard(&mut self, id: BlockId) {
        self.end(id, None);
        let block = &mut self.blocks[id];
        if block.range().end == self.cells.len() {
            self.cells.truncate(block.start);
            self.allowance += block.size as usize + CELLS_OF_A_RECORD;
        }
        (block.start, block.size) = (0, 0);
        self.spare_ids.push(id);
    }

    /// Returns the index of the first of so many cells, if they may be accessed.
    #[inline]
    pub fn access(&self, pointer: Pointer, size: u32, access: Access) -> Outcome<usize> {
        let block = &self.blocks[pointer.block];
        if (block.is_alive || self.ignores_faults)
            && pointer.offset.checked_add(size).is_some_and(|end| end <= block.size)
        {
            return Ok(block.start + pointer.offset as usize);
        } else if size == 0 {
            return Ok(0);
        }
        let has_ended = !block.is_alive && block.kind != BlockKind::Heap;
        stop(Stop::Fault(if has_ended { FaultKind::OutOfScope } else { FaultKind::Freed }, access, Some(pointer)))
    }

    pub fn range(&self, pointer: Pointer, size: u32, access: Access) -> Outcome<Range<usize>> {
        let start = self.access(pointer, size, access)?;
        Ok(start..start + size as usize)
    }

    /// Returns the cells at a pointer, whether or not they are alive. Returns None if the block is too short.
    pub fn peek(&self, pointer: Pointer, size: u32) -> Option<&[Cell]> {
        let cells = self.cells.get(self.blocks.get(pointer.block)?.range())?;
        cells.get(pointer.offset as usize..)?.get(..size as usize)
    }

    pub fn is_due_for_collection(&self) -> bool {
        self.allowance == 0
    }

    /// Finds the blocks that can be reached from these, by the pointers that pass the test.
    pub fn reachable_from(
        &self,
        mut waiting: Vec<BlockId>,
        counts: impl Fn(&Block, &Cell) -> bool,
    ) -> IndexVec<BlockId, bool> {
        let mut is_reached = index_vec![false; self.blocks.len()];
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[id], true) {
                let block = &self.blocks[id];
                let pointers = self.cells[block.range()]
                    .iter()
                    .filter(|cell| counts(block, cell))
                    .filter_map(|cell| cell.as_pointer());
                waiting.extend(pointers.map(|pointer| pointer.block).filter(|&next| !is_reached[next]));
            }
        }
        is_reached
    }

    /// Clears away each block that neither the roots nor a living heap block lead to, and packs the rest together.
    pub fn collect(&mut self, mut roots: Vec<BlockId>) -> Outcome {
        roots.push(BlockId::NONE);
        roots.extend(
            self.blocks.indices().filter(|&id| self.blocks[id].is_alive && self.blocks[id].kind == BlockKind::Heap),
        );
        let is_kept = self.reachable_from(roots, |_, _| true);
        let mut packed = Vec::new();
        self.spare_ids.clear();
        for (id, block) in self.blocks.iter_mut_enumerated().rev() {
            if is_kept[id] {
                let start = packed.len();
                packed.extend_from_slice(&self.cells[block.range()]);
                block.start = start;
                continue;
            }
            if block.is_alive && block.kind != BlockKind::Constant {
                self.alive_cells -= block.size as usize;
            }
            (block.start, block.size, block.is_alive) = (0, 0, false);
            self.spare_ids.push(id);
        }
        self.cells = packed;
        let kept = self.cells.len() + CELLS_OF_A_RECORD * (self.blocks.len() - self.spare_ids.len());
        self.allowance = kept.max(FIRST_COLLECTION);
        // Constants, and dead blocks that are pointed at, take room too.
        if kept > 3 * Limit::Cells.most() { stop(Stop::TooLong(Limit::Cells)) } else { Ok(()) }
    }

    /// Says roughly how many cells a copy of the memory takes.
    pub fn weight(&self) -> usize {
        self.cells.len() + CELLS_OF_A_RECORD * self.blocks.len()
    }
}

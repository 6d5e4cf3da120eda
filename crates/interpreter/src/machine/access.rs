//! Finds places in memory, reads an instruction's sources, and stores its result.

use super::memory::BlockKind;
use super::{Machine, World};
use crate::cell::{Cell, CellKind, CellState, Pointer};
use crate::code::{Hop, Place, Source, Target};
use crate::ending::{Access, FaultKind};
use crate::ids::{BlockId, GlobalId};
use crate::link::Global;
use crate::stop::{Outcome, Stop, overwritten, stop};
use std::ops::Range;

impl Machine {
    /// Works out where a place is. That reads the pointers on the way there, but not the place itself.
    #[inline]
    pub(super) fn locate(&self, place: &Place) -> Outcome<Pointer> {
        let frame = &self.frames[self.frames.len() - 1];
        let mut pointer = Pointer::to(frame.block).plus(place.slot);
        for &hop in &place.path {
            pointer = match hop {
                Hop::Follow => {
                    let cell = self.memory.cells[self.memory.access(pointer, 1, Access::Read)?];
                    match cell.as_pointer() {
                        Some(onward) => onward,
                        None if cell.kind == CellKind::Unset => return unassigned(pointer),
                        None => return overwritten(),
                    }
                }
                Hop::Skip(cells) => pointer.plus(cells),
                Hop::FromEnd { back, stride } => pointer.plus(pointer.extra.wrapping_sub(back).wrapping_mul(stride)),
                Hop::Shorten(elements) => pointer.with_extra(pointer.extra.saturating_sub(elements)),
            };
        }
        Ok(pointer)
    }

    /// Returns the index in memory of a place's first cell.
    #[inline]
    fn index_of(&self, place: &Place, size: u32, access: Access) -> Outcome<usize> {
        if place.path.is_empty() {
            return Ok(self.frames[self.frames.len() - 1].base + place.slot as usize);
        }
        self.memory.access(self.locate(place)?, size, access)
    }

    /// Makes the cells of the sources the operands.
    #[inline]
    pub(super) fn read(&mut self, world: &mut World, sources: &[Source]) -> Outcome {
        self.operands.clear();
        for source in sources {
            match source {
                Source::Cell(cell) => self.operands.push(*cell),
                Source::Copy(place, size) | Source::Move(place, size) => {
                    let start = self.index_of(place, *size, Access::Read)?;
                    let range = start..start + *size as usize;
                    if !self.fetch(range.clone()) {
                        return unassigned(self.locate(place)?);
                    } else if let Source::Move(..) = source {
                        self.mark(range, CellState::Moved);
                    }
                }
                Source::Address(place) => self.operands.push(self.locate(place)?.into()),
                Source::Global(id) => {
                    let block = self.global(world, *id)?;
                    let length =
                        if let Global::Text(bytes) = &world.linker.globals[*id] { bytes.len() as u32 } else { 0 };
                    self.operands.push(Pointer::to(block).with_extra(length).into());
                }
                Source::Unused(size) => self.operands.resize(self.operands.len() + *size as usize, Cell::UNUSED),
            }
        }
        Ok(())
    }

    /// Adds copies of these cells to the operands. Returns false if one of them has never been assigned.
    #[inline]
    pub(super) fn fetch(&mut self, range: Range<usize>) -> bool {
        self.count_cells(range.len());
        for mut cell in self.memory.cells[range].iter().copied() {
            if cell.state != CellState::Unused {
                if cell.kind == CellKind::Unset {
                    return false;
                }
                cell.state = CellState::Held;
            }
            self.operands.push(cell);
        }
        true
    }

    #[inline]
    pub(super) fn mark(&mut self, range: Range<usize>, state: CellState) {
        for cell in self.memory.cells[range].iter_mut().filter(|cell| cell.state != CellState::Unused) {
            cell.state = state;
        }
    }

    /// Stores the operands in the target.
    #[inline]
    pub(super) fn store(&mut self, target: &Target) -> Outcome {
        let start = self.index_of(&target.place, target.size, Access::Write)?;
        self.put(start..start + target.size as usize, target.is_owned);
        Ok(())
    }

    /// Stores the operands in these cells. Only the owner of a variable that was moved out of can give it a value to drop.
    #[inline]
    pub(super) fn put(&mut self, range: Range<usize>, is_by_the_owner: bool) {
        for (cell, &new) in self.memory.cells[range].iter_mut().zip(&self.operands) {
            if new.kind == CellKind::Unset {
                // The unused part of an enum keeps the bits of the variant before.
                cell.state = CellState::Unused;
            } else if cell.state == CellState::Moved && !is_by_the_owner {
                *cell = new;
                cell.state = CellState::Moved;
            } else {
                *cell = new;
            }
        }
    }

    pub(super) fn known_global(&self, id: GlobalId) -> Option<BlockId> {
        self.globals.get(id).copied().flatten()
    }

    /// Returns the block of a literal, a constant or a static, which is made when it is first needed.
    pub(super) fn global(&mut self, world: &World, id: GlobalId) -> Outcome<BlockId> {
        if let Some(block) = self.known_global(id) {
            return Ok(block);
        }
        let block = match &world.linker.globals[id] {
            Global::Text(bytes) => self.constant_text(bytes)?.block,
            Global::Item(_, _, layout) => {
                self.memory.allocate(BlockKind::Constant, world.linker.layouts[*layout].size, None, None)?
            }
        };
        if self.globals.len() <= id.index() {
            self.globals.resize(id.index() + 1, None);
        }
        self.globals[id] = Some(block);
        Ok(block)
    }

    /// Returns a `&'static str` with these bytes.
    pub(super) fn constant_text(&mut self, bytes: &[u8]) -> Outcome<Pointer> {
        let length = bytes.len().try_into().unwrap_or(u32::MAX);
        let block = self.memory.allocate(BlockKind::Constant, length, None, None)?;
        for (cell, &byte) in self.memory.cells[self.memory.blocks[block].range()].iter_mut().zip(bytes) {
            *cell = Cell::number(byte.into());
        }
        self.count_cells(bytes.len());
        Ok(Pointer::to(block).with_extra(length))
    }

    /// Makes this one cell the result.
    pub(super) fn give(&mut self, cell: impl Into<Cell>) {
        self.operands.clear();
        self.operands.push(cell.into());
    }
}

pub(super) fn unassigned<T>(pointer: Pointer) -> Outcome<T> {
    stop(Stop::Fault(FaultKind::Unassigned, Access::Read, Some(pointer)))
}

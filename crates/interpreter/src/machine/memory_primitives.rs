//! The primitives from which the library builds its boxes, vectors and counted pointers.

use super::access::unassigned;
use super::memory::BlockKind;
use super::{Machine, World};
use crate::cell::{CellState, Pointer};
use crate::ending::{Access, FaultKind};
use crate::ids::{BlockId, LayoutId};
use crate::limits::Limit;
use crate::link::layout::times;
use crate::primitive::MemoryPrimitive;
use crate::stop::{Outcome, Stop, stop};

impl Machine {
    /// Carries out a primitive. Its first type argument is that of the value or of the elements that it handles.
    #[inline]
    pub(super) fn memory_primitive(
        &mut self,
        world: &mut World,
        primitive: MemoryPrimitive,
        types: &[LayoutId],
    ) -> Outcome {
        use MemoryPrimitive::*;
        let size = types.first().map_or(0, |&layout| world.linker.layouts[layout].size);
        match primitive {
            Same | Nothing => {}
            Dangling => self.give(Pointer::to(BlockId::NONE)),
            Allocate => {
                let pointer = self.allocate(world, types[0], self.operands[0].bits())?;
                self.give(pointer);
            }
            Reallocate => self.reallocate(world, types[0])?,
            Free => self.free(self.operands[0].pointer()?)?,
            Add => self.give(self.operands[0].pointer()?.plus((self.operands[1].bits() as u32).wrapping_mul(size))),
            Extra => self.give(u64::from(self.operands[0].pointer()?.extra)),
            WithExtra => self.give(self.operands[0].pointer()?.with_extra(length(self.operands[1].bits())?)),
            Address => self.give_address()?,
            Take | Read => {
                let pointer = self.operands[0].pointer()?;
                let range = self.memory.range(pointer, size, Access::Read)?;
                self.operands.clear();
                if !self.fetch(range.clone()) {
                    return unassigned(pointer);
                } else if let Take = primitive {
                    self.mark(range, CellState::Dropped);
                }
            }
            Write => {
                let range = self.memory.range(self.operands.remove(0).pointer()?, size, Access::Write)?;
                self.put(range, true);
            }
            Shift | Duplicate => self.copy(times(size, self.operands[2].bits()), matches!(primitive, Shift))?,
            Relocate => self.copy(world.linker.size_with(types[0], self.operands[0].pointer()?.extra)?, true)?,
            Swap => {
                let one = self.memory.range(self.operands[0].pointer()?, size, Access::Write)?;
                let other = self.memory.range(self.operands[1].pointer()?, size, Access::Write)?;
                self.count_cells(one.len());
                for (one, other) in one.zip(other) {
                    self.memory.cells.swap(one, other);
                }
            }
        }
        Ok(())
    }

    fn allocate(&mut self, world: &World, layout: LayoutId, extra: u64) -> Outcome<Pointer> {
        let extra = length(extra)?;
        let size = world.linker.size_with(layout, extra)?;
        let block = self.memory.allocate(BlockKind::Heap, size, Some((layout, extra)), self.moment())?;
        self.count_cells(size as usize);
        if let Some(observations) = &mut self.observations {
            observations.allocated_count += 1;
        }
        Ok(Pointer::to(block).with_extra(extra))
    }

    /// Moves the elements of a buffer to a new one, and frees the old one, which keeps its bits.
    fn reallocate(&mut self, world: &World, slice: LayoutId) -> Outcome {
        let old = self.operands[0].pointer()?;
        let kept = self.memory.range(old, world.linker.size_with(slice, old.extra)?, Access::Read)?;
        let new = self.allocate(world, slice, self.operands[1].bits())?;
        let room = self.memory.blocks[new.block].range();
        self.memory.cells.copy_within(kept.start..kept.start + kept.len().min(room.len()), room.start);
        self.free(old)?;
        let is_old = self.memory.blocks[old.block].made.is_some_and(|made| made.step < self.step.number);
        if let Some(observations) = &mut self.observations {
            match &mut observations.grown {
                Some((_, latest)) if *latest == old.block => *latest = new.block,
                grown @ None if is_old => *grown = Some((old.block, new.block)),
                _ => {}
            }
        }
        self.give(new);
        Ok(())
    }

    fn free(&mut self, pointer: Pointer) -> Outcome {
        let block = &self.memory.blocks[pointer.block];
        if pointer.block == BlockId::NONE || (!block.is_alive && self.memory.ignores_faults) {
            return Ok(());
        } else if !block.is_alive || block.kind != BlockKind::Heap {
            return stop(Stop::Fault(FaultKind::Freed, Access::Free, Some(pointer)));
        }
        self.step.has_news |= block.made.is_some_and(|made| made.step < self.step.number);
        self.end_block(pointer.block);
        Ok(())
    }

    /// Copies cells from the first pointer to the second. If they are moved, those that are left behind count as gone.
    fn copy(&mut self, size: u32, is_moved: bool) -> Outcome {
        let from = self.memory.range(self.operands[0].pointer()?, size, Access::Read)?;
        let to = self.memory.range(self.operands[1].pointer()?, size, Access::Write)?;
        self.count_cells(from.len());
        self.memory.cells.copy_within(from.clone(), to.start);
        if is_moved {
            self.mark(from.start..to.start.clamp(from.start, from.end), CellState::Dropped);
            self.mark(to.end.clamp(from.start, from.end)..from.end, CellState::Dropped);
        } else {
            self.mark(to, CellState::Held);
        }
        Ok(())
    }

    /// Gives a number that is the same for two pointers exactly if they point at the same place.
    fn give_address(&mut self) -> Outcome {
        let pointer = self.operands[0].pointer()?;
        self.give(u64::from(self.memory.blocks[pointer.block].serial) << 24 | u64::from(pointer.offset));
        Ok(())
    }
}

fn length(elements: u64) -> Outcome<u32> {
    elements.try_into().or_else(|_| stop(Stop::TooLong(Limit::Cells)))
}

//! What each instruction does.

use super::memory::BlockKind;
use super::steps::Progress;
use super::{Machine, World};
use crate::cell::{CellState, Pointer};
use crate::code::{Formula, Instruction, Target, Task, Test};
use crate::ending::Access;
use crate::ids::{GlobalId, LayoutId};
use crate::link::Global;
use crate::number::{Number, NumberType};
use crate::stop::{Outcome, Stop, decline, stop};
use std::cmp::Ordering;

impl Machine {
    #[inline]
    pub(super) fn carry_out(&mut self, world: &mut World, instruction: &Instruction) -> Outcome {
        match &instruction.task {
            Task::Assign(target, value) => {
                self.read(world, &value.sources)?;
                if let Formula::Call(site) = &value.formula {
                    let callee = world.linker.callee_at(site)?;
                    return self.call(world, callee);
                }
                self.compute(&value.formula)?;
                self.assign(instruction, target)?;
            }
            Task::Branch(test) => {
                let passes = self.passes(world, test)?;
                if instruction.source.is_some() {
                    let tag = self.operands.first().map_or(0, |cell| cell.bits() as usize);
                    self.observe(Progress::Decided { passes, tag });
                }
                if !passes {
                    self.top().position = instruction.otherwise;
                    return Ok(());
                }
            }
            &Task::Start { slot, layout, is_constant } => {
                let kind = if is_constant { BlockKind::Constant } else { BlockKind::Variable };
                // A failed guard leaves its variables without ending them.
                self.end_variable(slot);
                let block =
                    self.memory.allocate(kind, world.linker.layouts[layout].size, Some((layout, 0)), self.moment())?;
                self.count_cells(world.linker.layouts[layout].size as usize);
                let index = self.top().base + slot as usize;
                self.memory.cells[index] = Pointer::to(block).into();
            }
            &Task::End { slot } => self.end_variable(slot),
            Task::Drop(place, layout) => return self.drop_at(world, self.locate(place)?, *layout),
            &Task::DropVariable { slot, layout, is_named } => return self.drop_variable(world, slot, layout, is_named),
            Task::Discard(place, layout) => {
                if let Ok(range) =
                    self.memory.range(self.locate(place)?, world.linker.layouts[*layout].size, Access::Write)
                {
                    self.mark(range, CellState::Dropped);
                }
            }
            &Task::Evaluate(id) if self.known_global(id).is_none() => return self.evaluate(world, id),
            Task::Enter => self.enter(),
            Task::Evaluate(_) | Task::Nothing => {}
            Task::Return => return self.return_from_call(world),
            Task::Unwind => {
                self.leave_by_panic();
                return Ok(());
            }
            Task::Decline(what) => return decline(what),
        }
        self.top().position = instruction.next;
        Ok(())
    }

    /// Stores the operands as the result of an instruction.
    #[inline]
    pub(super) fn assign(&mut self, instruction: &Instruction, target: &Target) -> Outcome {
        self.store(target)?;
        if instruction.source.is_some_and(|source| source.is_notable && (self.step.has_news || source.is_result_seen)) {
            self.observe(Progress::Stored(self.locate(&target.place)?));
        }
        Ok(())
    }

    /// Replaces the operands by the result that the formula makes of them.
    #[inline]
    fn compute(&mut self, formula: &Formula) -> Outcome {
        let operands = &self.operands;
        let (number, ty): (Number, NumberType) = match *formula {
            Formula::Same | Formula::Call(_) => return Ok(()),
            Formula::Binary { operator, left, right, result } => {
                (left.apply(operator, left.read(operands), right.read(&operands[left.size() as usize..]))?, result)
            }
            Formula::Negate(ty) => (ty.negate(ty.read(operands))?, ty),
            Formula::Not(ty) => (ty.invert(ty.read(operands)), ty),
            Formula::Cast(from, to) => (from.cast(from.read(operands), to), to),
            Formula::VariantNumber(ref numbers, to) => {
                (to.wrapped(numbers.get(operands[0].bits() as usize).copied().unwrap_or(0).into()), to)
            }
            Formula::Repeat(count) => {
                self.operands = operands.repeat(count as usize);
                self.count_cells(self.operands.len());
                return Ok(());
            }
            Formula::Unsize(extra) => {
                self.operands[0] = operands[0].pointer()?.with_extra(extra).into();
                return Ok(());
            }
            Formula::Element { stride, length } => {
                let (items, index) = (operands[0].pointer()?, operands[1].bits());
                let length = length.unwrap_or(items.extra.into());
                if index >= length {
                    return stop(Stop::Panic(format!(
                        "index out of bounds: the len is {length} but the index is {index}"
                    )));
                }
                self.give(items.plus((index as u32).wrapping_mul(stride)));
                return Ok(());
            }
        };
        self.operands.clear();
        ty.write(number, &mut self.operands);
        Ok(())
    }

    #[inline]
    fn passes(&mut self, world: &mut World, test: &Test) -> Outcome<bool> {
        Ok(match test {
            Test::Is(source, bits) => {
                self.read(world, std::slice::from_ref(source))?;
                self.operands[0].bits() == *bits
            }
            &Test::Within(ref source, ty, low, high) => {
                self.read(world, std::slice::from_ref(source))?;
                let number = ty.read(&self.operands);
                // The least and the greatest `i128` stand for open ends, even for a `u128`.
                let is_below = low != i128::MIN && ty.compare(number, low) == Some(Ordering::Less);
                let is_above = high != i128::MAX && ty.compare(number, high) == Some(Ordering::Greater);
                !is_below && !is_above
            }
            Test::Length(place, least, most) => (*least..=*most).contains(&(self.locate(place)?.extra as usize)),
        })
    }

    /// Returns the pointer to a variable's block, if the variable is in scope.
    fn variable_at(&self, slot: u32) -> Option<Pointer> {
        let pointer = self.memory.cells[self.frames.last()?.base + slot as usize].as_pointer()?;
        let block = &self.memory.blocks[pointer.block];
        (block.is_alive && block.kind == BlockKind::Variable).then_some(pointer)
    }

    pub(super) fn end_variable(&mut self, slot: u32) {
        if let Some(variable) = self.variable_at(slot) {
            self.end_block(variable.block);
        }
    }

    fn drop_variable(&mut self, world: &mut World, slot: u32, layout: LayoutId, is_named: bool) -> Outcome {
        // A temporary that a `let` keeps alive may belong to a branch that was not taken.
        let Some(pointer) = self.variable_at(slot) else { return self.finish_call(world) };
        if is_named && self.has_something_to_drop(world, pointer, layout)? {
            self.observe(Progress::Started);
        }
        self.drop_at(world, pointer, layout)
    }

    pub(super) fn has_something_to_drop(&self, world: &World, pointer: Pointer, layout: LayoutId) -> Outcome<bool> {
        let range = self.memory.range(pointer, world.linker.size_with(layout, pointer.extra)?, Access::Free)?;
        Ok(self.memory.cells[range].iter().any(|cell| cell.is_held()))
    }

    /// Starts the call that works out a constant or a static.
    fn evaluate(&mut self, world: &mut World, id: GlobalId) -> Outcome {
        let Global::Item(item, types, _) = world.linker.globals[id].clone() else { return decline("this constant") };
        let callee = world.linker.callee(item, types)?;
        self.operands.clear();
        self.call(world, &callee)?;
        self.top().is_quiet = true;
        Ok(())
    }

    fn enter(&mut self) {
        if !self.top().is_quiet {
            self.step.is_complete = true;
            if let Some(observations) = &mut self.observations {
                observations.has_entered = true;
            }
        }
    }
}

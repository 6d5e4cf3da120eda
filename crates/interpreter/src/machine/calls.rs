//! Calls and returns. A call takes the operands as its arguments, and leaves its result there.

use super::access::unassigned;
use super::memory::BlockKind;
use super::{End, Frame, Machine, World};
use crate::cell::{Cell, CellKind, CellState, Pointer};
use crate::code::{Callable, Task};
use crate::ending::Access;
use crate::ids::{InstanceId, LayoutId};
use crate::limits::Limit;
use crate::link::layout::Shape;
use crate::primitive::Primitive;
use crate::stop::{Outcome, Stop, decline, overwritten, stop};
use faultline_rust::runnable::{CallKind, Ty, TyHead};

impl Machine {
    /// Makes a machine that is about to enter the program's `main`, or its test.
    pub fn starting(world: &mut World) -> Self {
        let mut machine = Self::default();
        if let Err(reason) = machine.start(world) {
            machine.end = Some(End::Stopped(*reason));
        }
        machine
    }

    fn start(&mut self, world: &mut World) -> Outcome {
        let linker = &mut world.linker;
        let entry = linker.program.entry;
        let declared = linker.declarations().functions[entry].clone();
        if !declared.inputs.is_empty() || !declared.generics.types.is_empty() {
            return decline("a main or a test that has parameters");
        }
        let callee = if declared.output.is_unit() || declared.output.head == TyHead::Never {
            linker.callee(entry, Vec::new())?
        } else {
            let types = [
                Ty::new(TyHead::FnItem(entry), declared.generics.own_lifetimes(), Vec::new()),
                declared.output.clone(),
            ];
            let types = types.iter().map(|ty| linker.concrete(ty, &[])).collect::<Outcome<_>>()?;
            self.give(false);
            linker.library_callee("run_and_report", types)?
        };
        self.call(world, &callee)
    }

    pub(super) fn call(&mut self, world: &mut World, callee: &Callable) -> Outcome {
        match callee {
            Callable::Instance(id) => return self.push_frame(world, *id),
            Callable::Dynamic(method) => {
                let behind = world.linker.layout_behind(self.operands[0].pointer()?.extra)?;
                let callee = world.linker.dynamic_callee(*method, behind)?;
                return self.call(world, &callee);
            }
            &Callable::Constructor(tag, size) => {
                self.operands.splice(..0, tag.map(Cell::number));
                self.operands.resize(size as usize, Cell::UNUSED);
            }
            Callable::Primitive(primitive, types) => match *primitive {
                Primitive::Memory(primitive) => self.memory_primitive(world, primitive, types)?,
                Primitive::Text(primitive) => self.text_primitive(world, primitive, types)?,
                Primitive::Number(primitive) => self.number_primitive(world, primitive, types)?,
                Primitive::Type(primitive) => self.type_primitive(world, primitive, types)?,
                Primitive::Call => return self.call_value(world, types[0]),
                Primitive::Drop => return self.drop_at(world, self.operands[0].pointer()?, types[0]),
                Primitive::Panic => return stop(Stop::Panic(self.text_at(0)?)),
                Primitive::Exit => return stop(Stop::Exit),
            },
        }
        self.finish_call(world)
    }

    /// Calls the value that the first operand points at. That may be behind more pointers, and behind a `dyn`.
    fn call_value(&mut self, world: &mut World, mut layout: LayoutId) -> Outcome {
        let mut pointer = self.operands.remove(0).pointer()?;
        loop {
            layout = match world.linker.layouts[layout].shape {
                Shape::Dyn => world.linker.layout_behind(pointer.extra)?,
                Shape::Pointer(_) => {
                    pointer = self.cell_at(pointer)?.pointer()?;
                    world.linker.pointee(layout)?
                }
                Shape::FunctionPointer => {
                    let callee = self.cell_at(pointer)?.as_function().map_or_else(overwritten, Ok)?;
                    let body = world.linker.body_of(callee)?;
                    return self.call(world, &body);
                }
                _ => break,
            };
            // In a rejected program, pointers can come to form a cycle.
            self.work += 1;
            if self.work > Limit::Instructions.most() {
                return stop(Stop::TooLong(Limit::Instructions));
            }
        }
        let callable = world.linker.layouts[layout].clone();
        if let Some(closure) = callable.ty.closure_parts() {
            let arguments = std::mem::take(&mut self.operands);
            if *closure.kind == world.linker.declarations().marker_of(CallKind::FnOnce) {
                let captures =
                    if callable.has_tag() { 0..0 } else { self.memory.range(pointer, callable.size, Access::Read)? };
                self.fetch(captures.clone());
                self.mark(captures, CellState::Moved);
            } else {
                self.operands.extend(callable.fields(0).iter().map(|capture| Cell::from(pointer.plus(capture.offset))));
            }
            self.operands.extend(arguments);
        }
        let body = world.linker.body_of(layout)?;
        self.call(world, &body)
    }

    fn cell_at(&self, pointer: Pointer) -> Outcome<Cell> {
        let cell = self.memory.cells[self.memory.access(pointer, 1, Access::Read)?];
        if cell.kind == CellKind::Unset { unassigned(pointer) } else { Ok(cell) }
    }

    /// Drops the value at a pointer, unless it has been moved or dropped already.
    pub(super) fn drop_at(&mut self, world: &mut World, pointer: Pointer, mut layout: LayoutId) -> Outcome {
        if let Shape::Dyn = world.linker.layouts[layout].shape {
            layout = world.linker.layout_behind(pointer.extra)?;
        }
        if !world.linker.layouts[layout].needs_drop {
            // No real program touches such a value, so it is no fault if its memory is gone.
            let size = world.linker.size_with(layout, pointer.extra)?;
            if let Ok(range) = self.memory.range(pointer, size, Access::Free) {
                self.count_cells(range.len());
                self.mark(range, CellState::Dropped);
            }
        } else if self.has_something_to_drop(world, pointer, layout)? {
            let dropper = world.linker.dropper_of(layout)?;
            self.give(pointer);
            return self.call(world, &dropper);
        }
        self.operands.clear();
        self.finish_call(world)
    }

    #[inline]
    fn push_frame(&mut self, world: &World, id: InstanceId) -> Outcome {
        let instance = world.linker.instances[id].clone();
        let (mut own_frame, mut own_depth, is_quiet) =
            self.frames.last().map_or((None, 0, false), |caller| (caller.own_frame, caller.own_depth, caller.is_quiet));
        let mut line = 0;
        if let Some(own) = instance.own.as_ref().filter(|_| !is_quiet) {
            (own_frame, own_depth, line) = (Some(self.frames.len() as u32), own_depth + 1, own.line);
        }
        if own_depth as usize > Limit::Frames.most() {
            return stop(Stop::TooLong(Limit::Frames));
        } else if self.frames.len() == Limit::AllFrames.most() {
            return stop(Stop::TooLong(Limit::AllFrames));
        }
        let block = self.memory.allocate(BlockKind::Frame, instance.frame_size, None, None)?;
        let frame = self.memory.blocks[block].range();
        self.count_cells(frame.len());
        let base = frame.start;
        for (cell, argument) in
            self.memory.cells[base + instance.result_size as usize..frame.end].iter_mut().zip(&self.operands)
        {
            *cell = *argument;
        }
        self.frames.push(Frame {
            id,
            instance,
            position: 0,
            block,
            base,
            own_frame,
            own_depth,
            line,
            is_unwinding: false,
            is_quiet,
        });
        Ok(())
    }

    pub(super) fn pop_frame(&mut self) {
        let instance = self.top().instance.clone();
        for variable in instance.own.iter().flat_map(|own| &own.variables) {
            self.end_variable(variable.slot);
        }
        let block = self.top().block;
        if instance.is_pointed_into {
            self.memory.end(block, None);
        } else {
            self.memory.discard(block);
        }
        self.frames.pop();
    }

    pub(super) fn return_from_call(&mut self, world: &mut World) -> Outcome {
        let Frame { base, is_unwinding, ref instance, .. } = *self.top();
        let (result, is_own) = (base..base + instance.result_size as usize, instance.own.is_some());
        if is_unwinding {
            self.leave_by_panic();
            return Ok(());
        } else if self.frames.len() == 1 {
            self.end = Some(End::Returned);
            return Ok(());
        }
        if let Some(observations) = &mut self.observations {
            observations.has_come_back |= is_own;
        }
        self.operands.clear();
        self.fetch(result);
        self.pop_frame();
        self.finish_call(world)
    }

    /// Finishes the instruction that has made a call, whose result is in the operands.
    #[inline]
    pub(super) fn finish_call(&mut self, world: &mut World) -> Outcome {
        let frame = self.top();
        let instance = frame.instance.clone();
        let instruction = &instance.instructions[frame.position as usize];
        match &instruction.task {
            Task::Assign(target, _) => self.assign(instruction, target)?,
            &Task::Evaluate(id) => {
                let block = self.global(world, id)?;
                self.put(self.memory.blocks[block].range(), true);
            }
            _ => {}
        }
        self.top().position = instruction.next;
        Ok(())
    }
}

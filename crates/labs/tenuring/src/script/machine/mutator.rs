//! Runs the program's own statements. Each is carried out on the graph and on memory alike.

use super::Machine;
use crate::conditions;
use crate::script::events::{Event, StatementRun};
use crate::script::graph::ObjectId;
use crate::script::input::Collector;
use crate::script::language::{Action, FieldName, Path, Source, Statement};
use crate::script::memory::{BlockId, Pointer, Slot, Space};
use faultline_base::sentence::{monospace, strong};
use faultline_base::words::clipped;
use faultline_base::{Error, ErrorCode, Halt, OrHalt, sentence};

/// The program has been checked before it is run, so the graph finds no mistake in it.
fn as_halt(error: Error) -> Halt {
    Halt::new(error.code(), error.to_string())
}

impl Machine<'_> {
    pub(super) fn execute(&mut self, statement: &Statement) -> OrHalt {
        self.line = statement.line;
        if self.recorder.keep().covers(self.step() as usize) {
            self.statements.push(StatementRun { first_step: self.step(), line: self.line, offset: statement.offset });
        }
        match &statement.action {
            Action::MinorCollection => self.collect(false, None),
            Action::FullCollection => self.collect(true, None),
            Action::Assign(path, source) => self.assign(statement, path, path.fields.len().checked_sub(1), source),
            Action::Append(path, source) => self.assign(statement, path, Some(path.fields.len()), source),
        }
    }

    /// `to_holder` is the number of the path's fields that lead to the object which is written to, if one is.
    fn assign(&mut self, statement: &Statement, path: &Path, to_holder: Option<usize>, source: &Source) -> OrHalt {
        let object = self.graph.evaluate(source).map_err(as_halt)?;
        let pointer = match (source, object) {
            (Source::New { size, .. }, Some(object)) => Some(self.allocate(object, *size)?),
            (Source::Read(path), _) => self.follow(path, path.fields.len())?,
            _ => None,
        };
        let holder = match to_holder {
            Some(length) => Some(self.object_at(self.follow(path, length)?, path, length)?),
            None => None,
        };
        let field = self.graph.store(&statement.action, object).map_err(as_halt)?;
        let position = match holder.zip(field) {
            Some((holder, field)) => self.graph.position_for(self.memory.block(holder).object, field),
            None => self.graph.root_position(path.variable).unwrap_or(0),
        };
        self.store(Slot { holder, position }, pointer)
    }

    fn allocate(&mut self, object: ObjectId, size: u64) -> OrHalt<BlockId> {
        let space = match self.script.collector {
            Collector::Generational => Space::Eden,
            Collector::Copying => Space::Half(self.half),
            Collector::MarkSweep | Collector::Counting => Space::Heap,
        };
        if space == Space::Eden && self.memory.usage(space).bytes + size > self.script.eden {
            self.collect(false, Some(size))?;
        }
        self.place(object, space, 0)
    }

    fn store(&mut self, slot: Slot, pointer: Pointer) -> OrHalt {
        let before = self.memory.read(slot);
        self.memory.write(slot, pointer, self.step());
        let has_twin = slot.holder.is_some_and(|holder| self.copies[self.memory.block(holder).object as usize] > 1);
        let event = Event::Store { slot, has_twin };
        if self.script.collector == Collector::Counting {
            return self.count_store(event, slot, pointer, before);
        }
        self.recorder.record(event)?;
        slot.holder.zip(pointer).map_or(Ok(()), |(holder, target)| self.write_barrier(slot, holder, target))
    }

    /// Only an old object can be remembered, so a store in a young one takes no step for the barrier.
    fn write_barrier(&mut self, slot: Slot, holder: BlockId, target: BlockId) -> OrHalt {
        if self.memory.block(holder).space != Space::Old {
            return Ok(());
        }
        let is_remembered = self.code.holds(conditions::barrier(self.memory.block(target).space != Space::Old))?;
        if is_remembered {
            self.set_remembered(holder, true);
        }
        self.recorder.record(Event::Barrier { slot, is_remembered })
    }

    /// Follows a path's variable and as many of its fields as `length` says, through memory.
    fn follow(&self, path: &Path, length: usize) -> OrHalt<Pointer> {
        let root = self.graph.root_position(path.variable);
        let mut pointer = root.and_then(|position| self.memory.read(Slot { holder: None, position }));
        for (followed, &field) in path.fields[..length].iter().enumerate() {
            pointer = self.read_field(self.object_at(pointer, path, followed)?, field);
        }
        Ok(pointer)
    }

    fn read_field(&self, holder: BlockId, field: FieldName) -> Pointer {
        let position = self.graph.field_position(self.memory.block(holder).object, field)?;
        self.memory.read(Slot { holder: Some(holder), position })
    }

    /// Gives the block that the start of a path has led to. The program crashes if a wrong collector has left none there.
    fn object_at(&self, pointer: Pointer, path: &Path, length: usize) -> OrHalt<BlockId> {
        let what = match pointer {
            Some(block) if !self.memory.block(block).is_freed() => return Ok(block),
            Some(block) => {
                let name = self.graph.objects.label(&self.script.program, self.memory.block(block).object);
                sentence!("a {}: the memory where {name} lay has been emptied", strong("dangling pointer"))
            }
            None => "which is null, because a write has gone to another copy of an object".into(),
        };
        let path = monospace(clipped(&self.script.program.path_text(path, length), 40));
        Err(Halt::new(ErrorCode::Fault, sentence!("line {} follows {path}, {what}", self.line)))
    }
}

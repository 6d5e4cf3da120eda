//! The machine that carries out instructions. A copy of it is a checkpoint, from which the run goes on in the same way.

mod access;
mod calls;
mod instructions;
pub mod memory;
mod memory_primitives;
mod number_primitives;
pub mod panics;
pub mod steps;
mod text_primitives;
mod type_primitives;

use crate::cell::Cell;
use crate::code::{Instance, Instruction, Variable};
use crate::ending::Panic;
use crate::ids::{BlockId, GlobalId, InstanceId};
use crate::link::Linker;
use crate::link::byte_size::ByteSizes;
use crate::stop::Stop;
use index_vec::IndexVec;
use memory::{BlockKind, Memory, Moment};
use std::rc::Rc;
use steps::{Observations, StepState};

/// What all copies of a machine share. Nothing in it is ever taken back.
pub struct World {
    pub linker: Linker,
    /// All that the run has printed, on both streams, as far as any copy has got.
    pub console: String,
    /// The part of that which went to standard output.
    pub stdout: String,
    /// For each line of the program, whether any of its code has been carried out. It is empty unless that is wanted.
    pub lines_run: Vec<bool>,
    byte_sizes: ByteSizes,
}

impl World {
    pub fn new(linker: Linker) -> Self {
        Self {
            linker,
            console: String::new(),
            stdout: String::new(),
            lines_run: Vec::new(),
            byte_sizes: ByteSizes::default(),
        }
    }
}

/// A call that is under way.
#[derive(Clone)]
pub struct Frame {
    pub id: InstanceId,
    pub instance: Rc<Instance>,
    /// The position of the instruction that is being carried out.
    pub position: u32,
    pub block: BlockId,
    /// The index in memory of the block's first cell.
    base: usize,
    /// The index of the innermost frame, from this one down, that runs the user's own code.
    pub own_frame: Option<u32>,
    /// The number of such frames from this one down.
    pub own_depth: u32,
    /// The line that the frame's step is on.
    pub line: u32,
    pub is_unwinding: bool,
    /// Whether the frame is working out a constant, which makes no steps.
    is_quiet: bool,
}

impl Frame {
    pub fn instruction(&self) -> Option<&Instruction> {
        self.instance.instructions.get(self.position as usize)
    }
}

#[derive(Clone, Default)]
pub struct Machine {
    pub memory: Memory,
    pub frames: Vec<Frame>,
    globals: IndexVec<GlobalId, Option<BlockId>>,
    pub step: StepState,
    /// The number of instructions so far. One that handles many cells counts for several.
    pub work: usize,
    /// The number of bytes of the console that have been printed so far.
    pub printed: usize,
    /// The line of the last step that was in the user's code.
    pub last_line: u32,
    /// The panic that is under way.
    pub panic: Option<Panic>,
    /// The same, unless a destructor has panicked since.
    pub latest_panic: Option<Panic>,
    /// Whether a panic has started, and no frame has begun to unwind for it yet.
    must_unwind: bool,
    /// This is set once the run has ended.
    pub end: Option<End>,
    /// What the present step has done. This is only kept for a step that is to be shown.
    pub observations: Option<Observations>,
    /// The cells that the present instruction has read, or the result that it has made of them.
    operands: Vec<Cell>,
}

#[derive(Clone)]
pub enum End {
    Returned,
    Unwound,
    /// A destructor has panicked during another panic, which ends the program at once.
    Aborted,
    Stopped(Stop),
}

impl Machine {
    /// Returns the innermost frame of the user's own code.
    pub fn own_frame(&self) -> Option<&Frame> {
        self.frames.get(self.frames.last()?.own_frame? as usize)
    }

    /// Returns the instruction of the user's code that is being carried out, or whose call is under way.
    pub fn moment(&self) -> Option<Moment> {
        self.own_frame().map(|frame| Moment {
            step: self.step.number,
            frame: self.memory.blocks[frame.block].serial,
            instance: frame.id,
            position: frame.position,
        })
    }

    /// Returns the block that a variable of this frame has, or last had.
    pub fn block_of(&self, frame: &Frame, variable: &Variable) -> Option<BlockId> {
        let block = self.memory.cells[frame.base + variable.slot as usize].as_pointer()?.block;
        (self.memory.blocks[block].kind == BlockKind::Variable).then_some(block)
    }

    /// Returns the blocks that the run can still get at by itself.
    pub fn roots(&self) -> Vec<BlockId> {
        self.frames.iter().map(|frame| frame.block).chain(self.globals.iter().flatten().copied()).collect()
    }

    fn top(&mut self) -> &mut Frame {
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }

    /// Counts the work of an instruction that handles so many cells.
    fn count_cells(&mut self, cells: usize) {
        self.work += cells / 8;
    }
}

//! The instructions that the machine carries out. They are a function's graph with all types replaced by sizes and offsets.

use crate::cell::Cell;
use crate::ids::{GlobalId, InstanceId, LayoutId};
use crate::number::NumberType;
use crate::primitive::Primitive;
use faultline_rust::runnable::{BinaryOperator, CfgNode, FunctionCode, FunctionId, Graph, LocalId, PointId, Ty};
use std::cell::OnceCell;
use std::rc::Rc;

/// A function or a closure with concrete types. Its frame has the cells of its result, of its parameters, and of the rest.
#[derive(Default)]
pub struct Instance {
    pub instructions: Vec<Instruction>,
    pub result_size: u32,
    pub frame_size: u32,
    /// Whether a pointer into the frame can outlast an instruction.
    pub is_pointed_into: bool,
    /// Whether a panic here names the line of the call, as `#[track_caller]` asks.
    pub tracks_caller: bool,
    /// Whether this drops several things, and goes on with the rest if dropping one of them panics.
    pub goes_on_after_a_panic: bool,
    /// This is None for a function of the library.
    pub own: Option<OwnFunction>,
}

impl Instance {
    /// Returns the node of the user's graph that the instruction at this position comes from.
    pub fn node_at(&self, position: u32) -> Option<&CfgNode> {
        let source = self.instructions.get(position as usize)?.source?;
        self.own.as_ref()?.graph()?.nodes.get(source.point)
    }
}

/// What is known of one of the program's own functions or closures.
pub struct OwnFunction {
    pub function: FunctionId,
    pub code: Rc<FunctionCode>,
    /// The line on which it starts.
    pub line: u32,
    /// For a closure, its position among those of the function.
    pub closure: Option<usize>,
    /// The locals that have a block of their own: each variable, and each temporary that is borrowed.
    pub variables: Vec<Variable>,
}

impl OwnFunction {
    pub fn graph(&self) -> Option<&Graph> {
        match self.closure {
            Some(index) => Some(&self.code.closures[index].1),
            None => self.code.graph.as_ref(),
        }
    }
}

pub struct Variable {
    pub local: LocalId,
    /// The cell of the frame that points at the variable's block.
    pub slot: u32,
}

/// The position of an instruction that cannot be reached in a program whose borrows are right.
pub const NOWHERE: u32 = u32::MAX;

pub struct Instruction {
    pub task: Task,
    pub next: u32,
    /// The instruction that follows where a test fails.
    pub otherwise: u32,
    /// The instruction that follows after a panic.
    pub unwind: u32,
    /// This is None in the library.
    pub source: Option<SourcePoint>,
}

impl Instruction {
    /// Tells whether the instruction ends its function.
    pub fn leaves(&self) -> bool {
        matches!(self.task, Task::Return | Task::Unwind)
    }
}

/// Where an instruction is in the user's program.
#[derive(Clone, Copy)]
pub struct SourcePoint {
    pub point: PointId,
    /// The line of the step that the instruction belongs to, or 0 for whichever step is under way.
    pub step_line: u32,
    /// Whether a step must end before this instruction, even if it is on the same line.
    pub starts_a_step: bool,
    /// Whether it drops or ends one of the user's variables. What the line has done before that gets a step of its own.
    pub ends_a_variable: bool,
    /// Whether the instruction does something that is worth a step.
    pub is_notable: bool,
    /// Whether storing its result is worth a step too, if a call has taken steps of its own in between.
    pub is_result_seen: bool,
}

pub enum Task {
    Assign(Target, Value),
    /// Goes on to `next` if the test passes.
    Branch(Test),
    /// Gives a local a new block, and stores the pointer to it in this cell of the frame.
    Start {
        slot: u32,
        layout: LayoutId,
        is_constant: bool,
    },
    End {
        slot: u32,
    },
    Drop(Place, LayoutId),
    /// Drops a local that has a block of its own, at the end of its scope.
    DropVariable {
        slot: u32,
        layout: LayoutId,
        is_named: bool,
    },
    /// Marks a value as dropped.
    Discard(Place, LayoutId),
    /// Works out a constant or a static, unless that has been done.
    Evaluate(GlobalId),
    /// Marks the end of the instructions that set up the frame of one of the program's functions.
    Enter,
    Nothing,
    Return,
    /// Leaves the function because of a panic.
    Unwind,
    Decline(String),
}

/// Where a value is. That is a cell of the frame, or is reached from one.
#[derive(Clone)]
pub struct Place {
    pub slot: u32,
    pub path: Vec<Hop>,
}

#[derive(Clone, Copy)]
pub enum Hop {
    Follow,
    Skip(u32),
    /// Goes to the element of a slice that is so many from its end.
    FromEnd {
        back: u32,
        stride: u32,
    },
    /// Takes so many elements off the end of a slice.
    Shorten(u32),
}

impl Place {
    pub fn at(slot: u32) -> Self {
        Self { slot, path: Vec::new() }
    }

    pub fn then(mut self, hop: Hop) -> Self {
        match (self.path.last_mut(), hop) {
            (None, Hop::Skip(cells)) => self.slot = self.slot.saturating_add(cells),
            (_, Hop::Skip(0)) => {}
            (Some(Hop::Skip(before)), Hop::Skip(cells)) => *before = before.saturating_add(cells),
            _ => self.path.push(hop),
        }
        self
    }
}

/// A place with the size of its value.
#[derive(Clone)]
pub struct Target {
    pub place: Place,
    pub layout: LayoutId,
    pub size: u32,
    /// Whether the function owns the place, rather than reaching it through a reference.
    pub is_owned: bool,
}

/// Some cells that an instruction reads.
#[derive(Clone)]
pub enum Source {
    Cell(Cell),
    Copy(Place, u32),
    Move(Place, u32),
    /// A pointer to the place.
    Address(Place),
    /// A pointer to a string literal, a constant or a static.
    Global(GlobalId),
    /// So many cells that an enum's variant does not use.
    Unused(u32),
}

/// The cells of all sources are read one after the other, and the formula makes the result of them.
pub struct Value {
    pub sources: Vec<Source>,
    pub formula: Formula,
}

pub enum Formula {
    /// The result is the cells themselves.
    Same,
    /// The cells are repeated so many times.
    Repeat(u32),
    /// A pointer gets this length or this layout.
    Unsize(u32),
    Binary {
        operator: BinaryOperator,
        left: NumberType,
        right: NumberType,
        result: NumberType,
    },
    Negate(NumberType),
    Not(NumberType),
    Cast(NumberType, NumberType),
    /// Gives the number of the variant of an enum, as this type.
    VariantNumber(Vec<i64>, NumberType),
    /// Gives a pointer to an element, from a pointer and an index. The length is None for a slice.
    Element {
        stride: u32,
        length: Option<u64>,
    },
    /// The cells are the arguments.
    Call(CallSite),
}

pub struct CallSite {
    pub function: FunctionId,
    pub types: Vec<Ty>,
    /// This is looked up when the call is first made.
    pub callee: OnceCell<Callable>,
}

impl CallSite {
    pub fn new(function: FunctionId, types: Vec<Ty>) -> Self {
        Self { function, types, callee: OnceCell::new() }
    }
}

#[derive(Clone)]
pub enum Callable {
    Instance(InstanceId),
    /// A primitive, with the layouts of its type arguments.
    Primitive(Primitive, Rc<[LayoutId]>),
    /// A method of a `dyn`. The number tells it apart from every other such method.
    Dynamic(usize),
    /// The constructor of a tuple struct or a variant. It has the tag, if any, and the size of the whole value.
    Constructor(Option<u64>, u32),
}

pub enum Test {
    /// The cell has these bits. This serves for a `bool` and for the tag of an enum.
    Is(Source, u64),
    Within(Source, NumberType, i128, i128),
    /// The length of the slice is within this inclusive range.
    Length(Place, usize, usize),
}

//! The control-flow graph. It is like rustc's MIR, but has one statement at each node. A node's id is its point.

use crate::ids::{ClosureId, FieldId, LocalId, OpaqueId, PointId, VariableId, VariantId, ids_in};
pub use crate::infer::tree::{BorrowKind, CallOrigin, Callee};
use crate::operations::{Constant, Operation, PatternTest};
use crate::source::Span;
use crate::types::declarations::{CallKind, FunctionDef, Variance};
use crate::types::environment::Environment;
use crate::types::ty::{Ty, TyHead};
use index_vec::{IndexVec, index_vec};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The point at which the function starts. Its span is the whole function.
pub const ENTRY: PointId = PointId::from_raw_unchecked(0);

/// The local that holds the result. The parameters follow it.
pub const RESULT: LocalId = LocalId::from_raw_unchecked(0);

#[derive(Serialize, Deserialize)]
pub struct LocalDecl {
    /// The name of a variable, or None for a temporary.
    pub name: Option<String>,
    pub ty: Ty,
    pub is_mutable: bool,
    pub origin: LocalOrigin,
    pub span: Span,
}

impl LocalDecl {
    /// Returns the name that the user gave to the local. Those that desugaring makes up have a space in them.
    pub fn written_name(&self) -> Option<&str> {
        self.name.as_deref().filter(|name| !name.contains(' '))
    }
}

/// How a local came to be, as far as that matters for errors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LocalOrigin {
    Plain,
    /// A variable that is declared without a value.
    Late,
    /// A variable that is bound by reference, so that no `mut` could be added to it.
    Reference,
    /// A temporary for a field of a struct.
    Field,
    /// The reference through which a guard sees a variable of its pattern.
    GuardView,
    /// A temporary whose borrow is promoted, so that it lasts as a constant does. Only a graph for running has these.
    Promoted,
    /// A temporary that refers to a static.
    Static,
    /// A temporary that holds the reference which a call of `Index` gave.
    Indexed,
    /// A temporary that holds the reference which a call of `Deref` gave.
    Dereferenced,
    /// A parameter of a closure's body that stands for one of its captures. What the user's name means lies behind this
    /// many references: one if the closure is called by reference, and one if it captures by reference.
    Captured {
        references: usize,
    },
    /// Stands for a variable from outside the closure while its body is built. No finished statement names it.
    Outer(VariableId),
}

impl LocalOrigin {
    /// Returns how many of the first projections of a place in this local the user has not written.
    pub fn hidden_projections(self) -> usize {
        if let Self::Captured { references } = self { references } else { 0 }
    }
}

/// One step from a place to a place within or behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Projection {
    Deref,
    Field {
        variant: VariantId,
        index: FieldId,
    },
    /// Any element, since an index is not known until the program runs.
    Index,
    /// An element that a pattern names. Counted from the end, the last has offset 1. The length is at least `least`.
    Element {
        offset: usize,
        is_from_end: bool,
        least: usize,
    },
    /// The part of a slice that a pattern's `..` matches: all but so many elements at the start and at the end.
    Middle(usize, usize),
    /// The part of an array that a pattern's `..` matches: from the first index up to, but not including, the second.
    Subarray(usize, usize),
}

impl Projection {
    /// Returns whether the two certainly lead to the same place, or to parts of an array with an element in common.
    pub fn shares_with(self, other: Self) -> bool {
        let elements = |projection| match projection {
            Self::Element { offset, is_from_end: false, .. } => Some(offset..offset.saturating_add(1)),
            Self::Subarray(start, end) => Some(start..end),
            _ => None,
        };
        match (elements(self), elements(other)) {
            (Some(ours), Some(theirs)) => ours.start.max(theirs.start) < ours.end.min(theirs.end),
            _ => self == other,
        }
    }
}

/// A location in memory: a local, or something that is reached from one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MemoryPlace {
    pub local: LocalId,
    pub projections: Vec<Projection>,
}

impl From<LocalId> for MemoryPlace {
    fn from(local: LocalId) -> Self {
        Self { local, projections: Vec::new() }
    }
}

impl MemoryPlace {
    pub fn then(&self, projection: Projection) -> Self {
        Self { local: self.local, projections: [&self.projections[..], &[projection]].concat() }
    }

    /// Returns the place with only its first `length` projections.
    pub fn prefix(&self, length: usize) -> Self {
        Self { local: self.local, projections: self.projections[..length].into() }
    }

    pub fn is_prefix_of(&self, other: &Self) -> bool {
        self.local == other.local && other.projections.starts_with(&self.projections)
    }

    /// Does the same as `is_prefix_of`, except that two parts of an array only need an element in common.
    pub fn reaches_into(&self, other: &Self) -> bool {
        self.local == other.local
            && self.projections.len() <= other.projections.len()
            && self.projections.iter().zip(&other.projections).all(|(ours, theirs)| ours.shares_with(*theirs))
    }

    pub fn as_local(&self) -> Option<LocalId> {
        self.projections.is_empty().then_some(self.local)
    }

    /// Returns the type before each projection, and last the type of the whole place.
    pub fn types(&self, of_local: &Ty, environment: &Environment) -> Vec<Ty> {
        let mut types = vec![of_local.clone()];
        for projection in &self.projections {
            let ty = &types[types.len() - 1];
            types.push(match *projection {
                Projection::Field { variant, index } => environment.field(ty, variant, index),
                Projection::Subarray(start, end) => Ty::of(
                    TyHead::Array,
                    vec![ty.args[0].clone(), TyHead::Length(end.wrapping_sub(start) as u64).into()],
                ),
                Projection::Middle(..) => ty.clone(),
                Projection::Deref | Projection::Index | Projection::Element { .. } => ty.args[0].clone(),
            });
        }
        types
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Operand {
    Copy(MemoryPlace),
    Move(MemoryPlace),
    /// A constant, which outlives whatever lifetimes its type has.
    Constant(Rc<(Constant, Ty)>),
}

impl Operand {
    pub fn constant(value: Constant, ty: Ty) -> Self {
        Self::Constant(Rc::new((value, ty)))
    }

    /// Makes `()`. A graph for checking also has this for any constant whose value it leaves out.
    pub fn unit() -> Self {
        Self::constant(Constant::Empty, Ty::unit())
    }

    pub fn place(&self) -> Option<&MemoryPlace> {
        match self {
            Self::Copy(place) | Self::Move(place) => Some(place),
            Self::Constant(_) => None,
        }
    }
}

/// The right-hand side of an assignment.
#[derive(Clone, Serialize, Deserialize)]
pub enum Rvalue {
    Use(Operand),
    Borrow(BorrowKind, MemoryPlace),
    Unsize(Operand),
    ToPointer(Operand),
    /// Makes a closure from its captures.
    Closure(ClosureId, Vec<Operand>),
    /// A built-in operation, whose result holds no reference.
    Compute(Operation, Vec<Operand>),
    Call(Callee, Vec<Operand>),
    /// A tuple, an array, a struct or a variant. `written` is the type that the user wrote, if that names a lifetime.
    Build {
        variant: VariantId,
        fields: Vec<(FieldId, Operand)>,
        written: Option<Ty>,
    },
}

impl Rvalue {
    pub fn operands(&self) -> Vec<&Operand> {
        match self {
            Self::Use(operand) | Self::Unsize(operand) | Self::ToPointer(operand) => vec![operand],
            Self::Borrow(..) => Vec::new(),
            Self::Compute(_, operands) | Self::Call(_, operands) | Self::Closure(_, operands) => {
                operands.iter().collect()
            }
            Self::Build { fields, .. } => fields.iter().map(|(_, operand)| operand).collect(),
        }
    }

    pub fn operands_mut(&mut self) -> Vec<&mut Operand> {
        match self {
            Self::Use(operand) | Self::Unsize(operand) | Self::ToPointer(operand) => vec![operand],
            Self::Borrow(..) => Vec::new(),
            Self::Compute(_, operands) | Self::Call(_, operands) | Self::Closure(_, operands) => {
                operands.iter_mut().collect()
            }
            Self::Build { fields, .. } => fields.iter_mut().map(|(_, operand)| operand).collect(),
        }
    }

    fn places_mut(&mut self) -> Vec<&mut MemoryPlace> {
        if let Self::Borrow(_, place) = self {
            return vec![place];
        }
        let places = self.operands_mut().into_iter().filter_map(|operand| match operand {
            Operand::Copy(place) | Operand::Move(place) => Some(place),
            Operand::Constant(_) => None,
        });
        places.collect()
    }
}

/// The ways in which a statement can inspect a place without taking a value from it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Inspection {
    /// The place is only mentioned, as by `let _ = x`. Its lifetimes must still be valid.
    Mention,
    /// The place must be fully initialised, but is not read.
    Initialised,
    /// The variant of an enum is read.
    Discriminant,
    /// The length of a slice is read.
    Length,
    /// The value is read, to compare it with a literal or a bound.
    Value,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum CfgStatement {
    Assign(MemoryPlace, Rvalue),
    Inspect(Inspection, MemoryPlace),
    /// The user wrote this type for the place. The variance is invariant for a `let`, and covariant for a pattern.
    Annotate(MemoryPlace, Ty, Variance),
    /// The local's memory is allocated, with no value in it yet.
    StorageLive(LocalId),
    StorageDead(LocalId),
    /// Drops the place's value, if it has one. The `bool` says whether a new value is about to be assigned.
    Drop(MemoryPlace, bool),
    /// Does nothing. It marks the start, a fork, a jump or the head of a loop.
    Pass,
    Return,
    /// A panic leaves the function.
    Unwind,
}

impl CfgStatement {
    pub fn places_mut(&mut self) -> Vec<&mut MemoryPlace> {
        match self {
            Self::Assign(target, value) => value.places_mut().into_iter().chain([target]).collect(),
            Self::Inspect(_, place) | Self::Annotate(place, ..) | Self::Drop(place, _) => vec![place],
            _ => Vec::new(),
        }
    }
}

/// What decides a fork. A fork that only exists for the checker has none, and always leads to `next`.
#[derive(Clone, Serialize, Deserialize)]
pub enum Decision {
    /// A `bool`, which leads to `alternative` if it is true.
    Condition(Operand),
    /// A test of the place that the node inspects, which leads to `next` if it passes.
    Pattern(PatternTest),
}

#[derive(Serialize, Deserialize)]
pub struct CfgNode {
    pub statement: CfgStatement,
    pub span: Span,
    /// If the statement binds a pattern's variable, the span of the expression that the pattern is matched against.
    pub matched: Option<Span>,
    /// If the statement captures something for a closure, the span at which the closure's body uses that.
    pub capture: Option<Span>,
    /// The point that follows. At a fork, that is where a condition is false, or where the test of a pattern passes.
    pub next: Option<PointId>,
    /// The other point that can follow at a fork.
    pub alternative: Option<PointId>,
    /// The point that follows if the statement panics.
    pub unwind: Option<PointId>,
    /// Whether the node only runs after a panic.
    pub is_cleanup: bool,
    pub decision: Option<Decision>,
    /// Whether each round of a loop starts here.
    pub starts_a_round: bool,
    /// The line that a debugger is on here: that of the statement, or of the closing brace that ends a variable. It is 0
    /// at the end of a statement's temporaries, where a debugger stays on the line that it was on.
    pub step_line: u32,
}

impl CfgNode {
    /// Makes a node without successors.
    pub fn new(statement: CfgStatement, span: Span) -> Self {
        Self {
            statement,
            span,
            matched: None,
            capture: None,
            next: None,
            alternative: None,
            unwind: None,
            is_cleanup: false,
            decision: None,
            starts_a_round: false,
            step_line: span.line(),
        }
    }

    pub fn successors(&self) -> impl DoubleEndedIterator<Item = PointId> + use<> {
        [self.next, self.alternative, self.unwind].into_iter().flatten()
    }

    /// Returns the locals whose values the statement needs. Assigning to a field of a local, or through it, needs it
    /// too.
    pub fn used_locals(&self) -> Vec<LocalId> {
        match &self.statement {
            CfgStatement::Assign(target, value) => {
                let read = value.operands().into_iter().filter_map(Operand::place);
                let mut used: Vec<LocalId> = read.map(|place| place.local).collect();
                if let Rvalue::Borrow(_, borrowed) = value {
                    used.push(borrowed.local);
                }
                if !target.projections.is_empty() {
                    used.push(target.local);
                }
                used
            }
            CfgStatement::Inspect(_, place) => vec![place.local],
            CfgStatement::Return => vec![RESULT],
            _ => Vec::new(),
        }
    }

    pub fn moved_places(&self) -> Vec<&MemoryPlace> {
        let CfgStatement::Assign(_, value) = &self.statement else { return Vec::new() };
        value
            .operands()
            .into_iter()
            .filter(|operand| matches!(operand, Operand::Move(_)))
            .filter_map(Operand::place)
            .collect()
    }

    /// Returns whether the statement discards the local's earlier value, so that the local is not live before it.
    pub fn overwrites(&self, local: LocalId) -> bool {
        match &self.statement {
            CfgStatement::Assign(target, _) => target.as_local() == Some(local),
            CfgStatement::StorageLive(own) | CfgStatement::StorageDead(own) => *own == local,
            _ => false,
        }
    }
}

/// What a control-flow graph belongs to.
pub struct BodyOwner {
    /// The signature, without associated types. That of a closure has its captures as the first inputs.
    pub function: Rc<FunctionDef>,
    /// The type that is hidden behind each `impl Trait` in the output.
    pub hidden_types: Vec<(OpaqueId, Ty)>,
    pub closure: Option<ClosureFrame>,
}

/// How a closure's body is tied to the code around it.
///
/// The lifetime parameters of the body are those of the outermost function, then one for each lifetime in the closure's
/// type, and last those that each call chooses.
#[derive(Clone, Copy)]
pub struct ClosureFrame {
    pub kind: CallKind,
    /// The number of lifetime parameters of the outermost function.
    pub function_lifetimes: usize,
    /// That number, and that of the lifetimes in the closure's type. The code around the closure decides all of these.
    pub outer_lifetimes: usize,
}

/// The control-flow graph of one function or closure.
pub struct Body<'a> {
    pub environment: &'a Environment<'a>,
    pub owner: BodyOwner,
    /// The number of parameters. Their locals follow `RESULT`.
    pub parameters: usize,
    pub locals: IndexVec<LocalId, LocalDecl>,
    pub nodes: IndexVec<PointId, CfgNode>,
    pub successors: IndexVec<PointId, Vec<PointId>>,
    pub predecessors: IndexVec<PointId, Vec<PointId>>,
    /// The points in reverse postorder, in which rustc checks them: each comes before its successors, except in a loop.
    pub order: Vec<PointId>,
    /// Each point's position in `order`.
    pub rank: IndexVec<PointId, usize>,
    /// The points after the entry in depth-first preorder, in which rustc numbers its loans.
    pub discovered: Vec<PointId>,
}

impl<'a> Body<'a> {
    pub fn new(
        environment: &'a Environment<'a>,
        owner: BodyOwner,
        locals: IndexVec<LocalId, LocalDecl>,
        nodes: IndexVec<PointId, CfgNode>,
    ) -> Self {
        let mut order = Vec::new();
        let mut discovered = Vec::new();
        let mut is_seen: IndexVec<PointId, bool> = index_vec![false; nodes.len()];
        let mut stack = vec![(ENTRY, nodes[ENTRY].successors())];
        while let Some((point, successors)) = stack.last_mut() {
            match successors.next_back() {
                Some(next) if is_seen[next] => {}
                Some(next) => {
                    is_seen[next] = true;
                    discovered.push(next);
                    stack.push((next, nodes[next].successors()));
                }
                None => {
                    order.push(*point);
                    stack.pop();
                }
            }
        }
        order.reverse();

        let mut predecessors = index_vec![Vec::new(); nodes.len()];
        let mut rank = index_vec![0; nodes.len()];
        for (position, &point) in order.iter().enumerate() {
            rank[point] = position;
            for next in nodes[point].successors() {
                predecessors[next].push(point);
            }
        }
        let successors = nodes.iter().map(|node| node.successors().collect()).collect();
        let parameters = owner.function.inputs.len();
        Self { environment, owner, parameters, locals, nodes, successors, predecessors, order, rank, discovered }
    }

    pub fn parameter_locals(&self) -> impl Iterator<Item = LocalId> {
        ids_in(1..1 + self.parameters)
    }

    pub fn is_parameter(&self, local: LocalId) -> bool {
        (1..=self.parameters).contains(&local.index())
    }

    /// Returns whether control can only get from `from` to `to` by going round a loop, given that it can get there.
    pub fn goes_round_a_loop(&self, from: PointId, to: PointId) -> bool {
        self.rank[from] >= self.rank[to]
    }

    /// Returns whether one loop of the source has all of these spans in it.
    pub fn is_in_one_loop(&self, spans: &[Span]) -> bool {
        self.nodes.iter().any(|node| node.starts_a_round && spans.iter().all(|&span| node.span.contains(span)))
    }

    /// Returns whether what happens at `from` reaches `to` only in a later round of a loop that both are in.
    pub fn is_a_round_earlier(&self, from: PointId, to: PointId) -> bool {
        self.goes_round_a_loop(from, to) && self.is_in_one_loop(&[self.nodes[from].span, self.nodes[to].span])
    }

    pub fn types_along(&self, place: &MemoryPlace) -> Vec<Ty> {
        place.types(&self.locals[place.local].ty, self.environment)
    }
}

//! The control-flow graph. It is like rustc's MIR, but has one statement at each node. A node's id is its point.

use crate::ids::{FieldId, FunctionId, LocalId, PointId, VariantId, ids_in};
pub use crate::infer::tree::{BorrowKind, Callee};
use crate::source::Span;
use crate::types::declarations::{DeclarationTable, Variance};
use crate::types::ty::{Ty, TyHead};
use index_vec::{IndexVec, index_vec};

/// The point at which the function starts. Its span is the whole function.
pub const ENTRY: PointId = PointId::from_raw_unchecked(0);

/// The local that holds the result. The parameters follow it.
pub const RESULT: LocalId = LocalId::from_raw_unchecked(0);

pub struct LocalDecl {
    /// The name of a variable, or None for a temporary.
    pub name: Option<String>,
    pub ty: Ty,
    pub is_mutable: bool,
    pub origin: LocalOrigin,
    pub span: Span,
}

/// How a local came to be, as far as that matters for errors.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// A temporary that refers to a static.
    Static,
    /// A temporary that holds the reference which a call of `Index` gave.
    Indexed,
    /// A temporary that holds the reference which a call of `Deref` gave.
    Dereferenced,
}

/// One step from a place to a place within or behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
    pub fn types(&self, of_local: &Ty, declarations: &DeclarationTable) -> Vec<Ty> {
        let mut types = vec![of_local.clone()];
        for projection in &self.projections {
            let ty = &types[types.len() - 1];
            types.push(match *projection {
                Projection::Field { variant, index } => declarations.field(ty, variant, index),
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

#[derive(Clone)]
pub enum Operand {
    Copy(MemoryPlace),
    Move(MemoryPlace),
    /// A constant, which outlives whatever lifetimes its type has.
    Constant,
}

impl Operand {
    pub fn place(&self) -> Option<&MemoryPlace> {
        match self {
            Self::Copy(place) | Self::Move(place) => Some(place),
            Self::Constant => None,
        }
    }
}

/// The right-hand side of an assignment.
#[derive(Clone)]
pub enum Rvalue {
    Use(Operand),
    Borrow(BorrowKind, MemoryPlace),
    Unsize(Operand),
    /// A built-in operation, whose result holds no reference.
    Compute(Vec<Operand>),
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
            Self::Use(operand) | Self::Unsize(operand) => vec![operand],
            Self::Borrow(..) => Vec::new(),
            Self::Compute(operands) | Self::Call(_, operands) => operands.iter().collect(),
            Self::Build { fields, .. } => fields.iter().map(|(_, operand)| operand).collect(),
        }
    }
}

/// The ways in which a statement can inspect a place without taking a value from it.
#[derive(Clone, Copy, Debug, PartialEq)]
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

#[derive(Clone)]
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

pub struct CfgNode {
    pub statement: CfgStatement,
    pub span: Span,
    /// If the statement binds a pattern's variable, the span of the expression that the pattern is matched against.
    pub matched: Option<Span>,
    /// The point that follows. At a fork, that is where a condition is false, or where the test of a pattern passes.
    pub next: Option<PointId>,
    /// The other point that can follow at a fork.
    pub alternative: Option<PointId>,
    /// The point that follows if the statement panics.
    pub unwind: Option<PointId>,
    /// Whether the node only runs after a panic.
    pub is_cleanup: bool,
}

impl CfgNode {
    /// Makes a node without successors.
    pub fn new(statement: CfgStatement, span: Span) -> Self {
        Self { statement, span, matched: None, next: None, alternative: None, unwind: None, is_cleanup: false }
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

/// The control-flow graph of one function.
pub struct Body {
    pub function: FunctionId,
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

impl Body {
    pub fn new(
        function: FunctionId,
        parameters: usize,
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
        Self { function, parameters, locals, nodes, successors, predecessors, order, rank, discovered }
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

    pub fn types_along(&self, place: &MemoryPlace, declarations: &DeclarationTable) -> Vec<Ty> {
        place.types(&self.locals[place.local].ty, declarations)
    }
}

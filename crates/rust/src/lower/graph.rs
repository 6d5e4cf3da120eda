//! A function as rustc's MIR has it, but with one statement at each node. A node's number is its point.

pub use crate::infer::tree::{BorrowKind, Callee};
use crate::source::Span;
use crate::types::declarations::{Declarations, Variance};
use crate::types::ty::{Head, Ty};

pub type Point = usize;

/// The local that holds the result. The parameters follow it.
pub const RESULT: usize = 0;

pub struct Local {
    /// None for a temporary.
    pub name: Option<String>,
    pub ty: Ty,
    pub is_mutable: bool,
    pub origin: Origin,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Plain,
    /// Declared without a value.
    Late,
    /// Bound by `ref`, so no `mut` could be added to it.
    Reference,
    /// A temporary for a field of a struct.
    Field,
    /// Through this reference a guard sees a variable of its pattern.
    GuardView,
    /// A temporary that refers to a static.
    Static,
    /// A temporary that holds the reference which a call of `Index` gave.
    Indexed,
    /// A temporary that holds the reference which a call of `Deref` gave.
    Dereferenced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Deref,
    Field {
        variant: usize,
        index: usize,
    },
    /// Any element, since an index is not known until the program runs.
    Index,
    /// An element that a pattern names. From the end, the last one is 1. There are at least `least` in all.
    Element {
        offset: usize,
        is_from_end: bool,
        least: usize,
    },
    /// What a pattern's `..` leaves of a slice, without so many elements at each end.
    Middle(usize, usize),
    /// What it leaves of an array: the elements from the first index up to, but not including, the second.
    Subarray(usize, usize),
}

impl Step {
    /// Whether the two are certain to lead to the same part, or to parts of an array that have an element in common.
    pub fn shares_with(self, other: Self) -> bool {
        let elements = |step| match step {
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

/// A local, or something that is reached from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub local: usize,
    pub steps: Vec<Step>,
}

impl From<usize> for Place {
    fn from(local: usize) -> Self {
        Self { local, steps: Vec::new() }
    }
}

impl Place {
    pub fn then(&self, step: Step) -> Self {
        Self { local: self.local, steps: [&self.steps[..], &[step]].concat() }
    }

    pub fn prefix(&self, steps: usize) -> Self {
        Self { local: self.local, steps: self.steps[..steps].into() }
    }

    pub fn is_prefix_of(&self, other: &Self) -> bool {
        self.local == other.local && other.steps.starts_with(&self.steps)
    }

    /// As `is_prefix_of`, but two parts of an array only need an element in common.
    pub fn reaches_into(&self, other: &Self) -> bool {
        self.local == other.local
            && self.steps.len() <= other.steps.len()
            && self.steps.iter().zip(&other.steps).all(|(ours, theirs)| ours.shares_with(*theirs))
    }

    pub fn as_local(&self) -> Option<usize> {
        self.steps.is_empty().then_some(self.local)
    }

    /// The type before each step, and last that of the whole place.
    pub fn types(&self, of_local: &Ty, declarations: &Declarations) -> Vec<Ty> {
        let mut types = vec![of_local.clone()];
        for step in &self.steps {
            let ty = &types[types.len() - 1];
            types.push(match *step {
                Step::Field { variant, index } => declarations.field(ty, variant, index),
                Step::Subarray(start, end) => {
                    Ty::of(Head::Array, vec![ty.args[0].clone(), Head::Length(end.wrapping_sub(start) as u64).into()])
                }
                Step::Middle(..) => ty.clone(),
                Step::Deref | Step::Index | Step::Element { .. } => ty.args[0].clone(),
            });
        }
        types
    }
}

#[derive(Clone)]
pub enum Operand {
    Copy(Place),
    Move(Place),
    /// Whatever lifetimes its type has, it outlives them.
    Constant,
}

impl Operand {
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Copy(place) | Self::Move(place) => Some(place),
            Self::Constant => None,
        }
    }
}

#[derive(Clone)]
pub enum Value {
    Use(Operand),
    Borrow(BorrowKind, Place),
    Unsize(Operand),
    /// Holds no reference.
    Compute(Vec<Operand>),
    Call(Callee, Vec<Operand>),
    /// A tuple, an array, a struct or a variant. With the type that the user wrote, if that names a lifetime.
    Build {
        variant: usize,
        fields: Vec<(usize, Operand)>,
        written: Option<Ty>,
    },
}

impl Value {
    pub fn operands(&self) -> Vec<&Operand> {
        match self {
            Self::Use(operand) | Self::Unsize(operand) => vec![operand],
            Self::Borrow(..) => Vec::new(),
            Self::Compute(operands) | Self::Call(_, operands) => operands.iter().collect(),
            Self::Build { fields, .. } => fields.iter().map(|(_, operand)| operand).collect(),
        }
    }
}

/// How much of a place is looked at, where no value is taken from it.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// Nothing, as by `let _ = x`. Its lifetimes must still be valid.
    Name,
    /// It must be whole, but is not read.
    Presence,
    Variant,
    Length,
    /// It is compared with a literal.
    Value,
}

#[derive(Clone)]
pub enum Statement {
    Assign(Place, Value),
    Look(Look, Place),
    /// The user gave the place this type: exactly in a `let`, and as one that it must fit in a pattern.
    Annotate(Place, Ty, Variance),
    /// The local's memory comes to be, with nothing in it.
    StorageLive(usize),
    StorageDead(usize),
    /// Runs a value's destructor if there is a value. With whether a new one is about to be assigned.
    Drop(Place, bool),
    /// The start, a fork or the head of a loop.
    Pass,
    Return,
    /// A panic leaves the function.
    Unwind,
}

pub struct Node {
    pub statement: Statement,
    pub span: Span,
    /// For a move into a pattern's variable: what the pattern is matched against.
    pub matched: Option<Span>,
    /// Two ways on, and where a panic leads.
    pub next: [Option<Point>; 3],
    /// It only runs after a panic.
    pub is_cleanup: bool,
}

impl Node {
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = Point> + use<> {
        self.next.into_iter().flatten()
    }

    /// The locals whose values it needs. Assigning through a reference, or to a field, needs what that is part of.
    pub fn used_locals(&self) -> Vec<usize> {
        match &self.statement {
            Statement::Assign(target, value) => {
                let borrowed = if let Value::Borrow(_, place) = value { Some(place) } else { None };
                let read = value.operands().into_iter().filter_map(Operand::place).chain(borrowed);
                read.chain(Some(target).filter(|target| !target.steps.is_empty())).map(|place| place.local).collect()
            }
            Statement::Look(_, place) => vec![place.local],
            Statement::Return => vec![RESULT],
            _ => Vec::new(),
        }
    }

    pub fn moved_places(&self) -> Vec<&Place> {
        let Statement::Assign(_, value) = &self.statement else { return Vec::new() };
        value
            .operands()
            .into_iter()
            .filter(|operand| matches!(operand, Operand::Move(_)))
            .filter_map(Operand::place)
            .collect()
    }

    /// Whether the local's earlier value is of no more interest.
    pub fn overwrites(&self, local: usize) -> bool {
        match &self.statement {
            Statement::Assign(target, _) => target.as_local() == Some(local),
            Statement::StorageLive(own) | Statement::StorageDead(own) => *own == local,
            _ => false,
        }
    }
}

pub struct Body {
    pub function: usize,
    pub parameters: usize,
    pub locals: Vec<Local>,
    /// The function starts at the first.
    pub nodes: Vec<Node>,
    pub predecessors: Vec<Vec<Point>>,
    /// The order in which rustc visits the points: each before those that it leads to, but for the ends of loops.
    pub order: Vec<Point>,
    /// Each point's place in that order.
    pub rank: Vec<usize>,
    /// The order in which a depth-first search first meets the points. rustc numbers its loans so.
    pub discovered: Vec<Point>,
}

impl Body {
    pub fn new(function: usize, parameters: usize, locals: Vec<Local>, nodes: Vec<Node>) -> Self {
        let (mut order, mut is_seen, mut way) =
            (Vec::new(), vec![false; nodes.len()], vec![(0, nodes[0].successors())]);
        let mut discovered = Vec::new();
        while let Some((point, successors)) = way.last_mut() {
            match successors.next_back() {
                Some(next) if !std::mem::replace(&mut is_seen[next], true) => {
                    discovered.push(next);
                    way.push((next, nodes[next].successors()));
                }
                Some(_) => {}
                None => {
                    order.push(*point);
                    way.pop();
                }
            }
        }
        order.reverse();
        let (mut predecessors, mut rank) = (vec![Vec::new(); nodes.len()], vec![0; nodes.len()]);
        for (place, &point) in order.iter().enumerate() {
            rank[point] = place;
            nodes[point].successors().for_each(|next| predecessors[next].push(point));
        }
        Self { function, parameters, locals, nodes, predecessors, order, rank, discovered }
    }

    pub fn is_parameter(&self, local: usize) -> bool {
        (1..=self.parameters).contains(&local)
    }

    pub fn types_along(&self, place: &Place, declarations: &Declarations) -> Vec<Ty> {
        place.types(&self.locals[place.local].ty, declarations)
    }
}

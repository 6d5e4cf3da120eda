//! A function with its types, and with nothing left silent. A type may hold variables, which its solver resolves.

use crate::source::Span;
use crate::types::ty::Ty;

pub struct Typed {
    pub variables: Vec<Variable>,
    pub parameters: Vec<Pattern>,
    pub body: Expr,
}

pub struct Variable {
    pub name: String,
    pub ty: Ty,
    pub is_mutable: bool,
    pub is_bound_by_reference: bool,
    pub span: Span,
}

#[derive(Clone)]
pub struct Pattern {
    pub kind: PatternKind,
    pub ty: Ty,
    pub span: Span,
}

#[derive(Clone)]
pub enum PatternKind {
    Wild,
    /// `by_reference` tells whether the reference is mutable.
    Binding {
        variable: usize,
        by_reference: Option<bool>,
        inner: Option<Box<Pattern>>,
    },
    Deref(Box<Pattern>),
    /// A tuple, a struct, or a variant of an enum. `written` is its type, if the path fixes a lifetime as `Self` does.
    Parts {
        variant: usize,
        written: Option<Ty>,
        fields: Vec<(usize, Pattern)>,
    },
    /// Whole numbers, characters or truths, with both ends.
    Range(i128, i128),
    /// One of endlessly many values: a string, a float, or a constant whose value is not known.
    Value,
    Slice {
        before: Vec<Pattern>,
        rest: Option<Box<Pattern>>,
        after: Vec<Pattern>,
    },
    Or(Vec<Pattern>),
}

impl Pattern {
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            PatternKind::Wild | PatternKind::Range(..) | PatternKind::Value => Vec::new(),
            PatternKind::Binding { inner, .. } => inner.as_deref().into_iter().collect(),
            PatternKind::Deref(inner) => vec![inner],
            PatternKind::Parts { fields, .. } => fields.iter().map(|(_, field)| field).collect(),
            PatternKind::Slice { before, rest, after } => before.iter().chain(rest.as_deref()).chain(after).collect(),
            PatternKind::Or(cases) => cases.iter().collect(),
        }
    }

    /// Those of all its alternatives, each once.
    pub fn variables(&self) -> Vec<usize> {
        let own = if let PatternKind::Binding { variable, .. } = self.kind { Some(variable) } else { None };
        let mut variables: Vec<usize> = self.children().into_iter().flat_map(Self::variables).chain(own).collect();
        variables.sort_unstable();
        variables.dedup();
        variables
    }
}

/// A function as one call uses it.
#[derive(Clone)]
pub struct Callee {
    pub function: usize,
    pub types: Vec<Ty>,
    /// A type in terms of the function's parameters, with what the user wrote for it. `Self::new` fixes lifetimes so.
    pub written: Vec<(Ty, Ty)>,
    /// It stands for an operator, a loop or a macro.
    pub is_generated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BorrowKind {
    Shared,
    Mutable,
    /// An implicit mutable borrow, which only takes hold when the call is made: `v.push(v.len())` is allowed.
    TwoPhase,
    /// Keeps a guard from changing what its `match` has tested.
    Guard,
}

impl BorrowKind {
    pub fn of(is_mutable: bool) -> Self {
        if is_mutable { Self::Mutable } else { Self::Shared }
    }

    pub fn is_mutable(self) -> bool {
        matches!(self, Self::Mutable | Self::TwoPhase)
    }
}

/// What a built-in operation may do besides giving a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    None,
    /// Panic on overflow.
    Overflows,
    /// Panic on a zero.
    Divides,
    /// Anything that a function may.
    Calls,
}

pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    pub span: Span,
    /// The user did not write it.
    pub is_implicit: bool,
    /// Of a whole number that is known while compiling.
    pub value: Option<i128>,
}

pub enum ExprKind {
    /// A literal or a named constant.
    Constant,
    /// A reference to a static.
    Static,
    Variable(usize),
    Field(Box<Expr>, usize),
    /// Of a reference or a `Box`.
    Deref(Box<Expr>),
    /// Of an array or a slice.
    Index(Box<Expr>, Box<Expr>),
    /// `*base` or `base[index]` as a call of the library's `Deref` or `Index`.
    Overloaded(Box<Expr>, Option<Box<Expr>>),
    Borrow(BorrowKind, Box<Expr>),
    /// From a reference to an array to one to a slice.
    Unsize(Box<Expr>),
    /// Uses up its operands, and gives a value that holds no reference.
    Compute(Effect, Vec<Expr>),
    Call(Callee, Vec<Expr>),
    /// A tuple, an array, a struct or a variant. `base` has the fields that are not given.
    Build {
        variant: usize,
        fields: Vec<(usize, Expr)>,
        base: Option<Box<Expr>>,
        written: Option<Ty>,
    },
    Assign(Box<Expr>, Box<Expr>),
    /// `+=` and its like, on numbers.
    Update(Effect, Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    /// `&&` if true, and `||` if false.
    Logic(bool, Box<Expr>, Box<Expr>),
    /// A labelled one has the number that its `break`s name.
    Block(Option<usize>, Vec<Statement>, Option<Box<Expr>>),
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    Let(Pattern, Scrutinee),
    Match(Scrutinee, Vec<Arm>),
    Loop(usize, Box<Expr>),
    Break(usize, Option<Box<Expr>>),
    Continue(usize),
    Return(Option<Box<Expr>>),
    /// Gives no value, so it may stand for any type.
    Never(Box<Expr>),
    /// Drops the temporaries of an expression as soon as it has its value.
    Scope(Box<Expr>),
}

impl ExprKind {
    pub fn typed(self, ty: Ty, span: Span) -> Expr {
        Expr { kind: self, ty, span, is_implicit: false, value: None }
    }
}

impl Expr {
    pub fn constant(value: Option<i128>, ty: Ty, span: Span) -> Self {
        Self { value, ..ExprKind::Constant.typed(ty, span) }
    }

    /// Wraps it in something that the user did not write. For a block, rustc points at its last expression.
    pub fn adjusted(self, ty: Ty, make: impl FnOnce(Box<Self>) -> ExprKind) -> Self {
        let span = if let ExprKind::Block(_, _, Some(tail)) = &self.kind { tail.as_written().span } else { self.span };
        Self { ty, span, kind: make(Box::new(self)), is_implicit: true, value: None }
    }

    /// Without what was wrapped around it.
    pub fn as_written(&self) -> &Self {
        use ExprKind::*;
        match &self.kind {
            Borrow(_, inner) | Deref(inner) | Overloaded(inner, None) | Unsize(inner) if self.is_implicit => {
                inner.as_written()
            }
            _ => self,
        }
    }

    pub fn borrowed(self, kind: BorrowKind) -> Self {
        let ty = self.ty.borrowed(kind.is_mutable());
        self.adjusted(ty, |place| ExprKind::Borrow(kind, place))
    }

    /// Whether it names a place in memory, rather than making a value.
    pub fn is_place(&self) -> bool {
        use ExprKind::*;
        matches!(self.kind, Variable(_) | Field(..) | Deref(_) | Index(..) | Overloaded(..))
    }
}

/// What a pattern is matched against.
pub struct Scrutinee {
    pub value: Box<Expr>,
    /// A pattern has a `ref` in it, and this tells whether one is a `ref mut`.
    pub by_reference: Option<bool>,
}

pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

pub enum Statement {
    /// `written` is the type that the user gave, with its lifetimes.
    Let {
        pattern: Pattern,
        written: Option<Ty>,
        value: Option<Scrutinee>,
        otherwise: Option<Expr>,
        span: Span,
    },
    Expr(Expr),
}

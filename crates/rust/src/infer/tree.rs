//! The typed tree: a function in which every expression has a type, and every borrow and dereference is explicit.
//! A type in it may hold variables, which the function's solver resolves.

use crate::ids::{BreakTargetId, ClosureId, FieldId, FunctionId, OpaqueId, VariableId, VariantId};
use crate::operations::{BinaryOperator, Constant, Operation};
use crate::source::Span;
use crate::types::ty::Ty;
use index_vec::IndexVec;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;

pub struct TypedFunction {
    pub variables: IndexVec<VariableId, UserVariable>,
    pub closures: IndexVec<ClosureId, TypedClosure>,
    /// The type that the body gives for each `impl Trait` in the function's output.
    pub hidden_types: Vec<(OpaqueId, Ty)>,
    pub parameters: Vec<TypedPattern>,
    pub body: TypedExpr,
}

pub struct TypedClosure {
    /// The variables from outside that the body names but does not capture, as in `let _ = x;`. They are filled in when
    /// the captures are found.
    pub only_named: OnceCell<Vec<VariableId>>,
    pub ty: Ty,
    pub is_move: bool,
    /// The types that the user gave for the parameters and the result, as a function pointer.
    pub written: Ty,
    pub parameters: Vec<TypedPattern>,
    pub body: TypedExpr,
    /// The span from `move` or the first `|` to the second `|`.
    pub head: Span,
    /// The span of the whole closure.
    pub span: Span,
}

pub struct UserVariable {
    pub name: String,
    pub ty: Ty,
    pub is_mutable: bool,
    pub is_bound_by_reference: bool,
    pub span: Span,
}

#[derive(Clone)]
pub struct TypedPattern {
    pub kind: TypedPatternKind,
    pub ty: Ty,
    pub span: Span,
}

#[derive(Clone)]
pub enum TypedPatternKind {
    Wild,
    /// A binding. `by_reference` is None if it binds by value, and otherwise says whether the reference is mutable.
    Binding {
        variable: VariableId,
        by_reference: Option<bool>,
        inner: Option<Box<TypedPattern>>,
    },
    Deref(Box<TypedPattern>),
    /// A tuple, a struct, or a variant of an enum. `written` is its type, if the path fixes a lifetime as `Self` does.
    Parts {
        variant: VariantId,
        written: Option<Ty>,
        fields: Vec<(FieldId, TypedPattern)>,
    },
    /// An inclusive range of whole numbers, characters or `bool`s. A literal is a range of one value.
    Range(i128, i128),
    /// A value of a type whose values cannot be listed: a string, a float, or a constant whose value is not known.
    Value(Constant),
    Slice {
        before: Vec<TypedPattern>,
        rest: Option<Box<TypedPattern>>,
        after: Vec<TypedPattern>,
    },
    Or(Vec<TypedPattern>),
}

impl TypedPattern {
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            TypedPatternKind::Wild | TypedPatternKind::Range(..) | TypedPatternKind::Value(_) => Vec::new(),
            TypedPatternKind::Binding { inner, .. } => inner.as_deref().into_iter().collect(),
            TypedPatternKind::Deref(inner) => vec![inner],
            TypedPatternKind::Parts { fields, .. } => fields.iter().map(|(_, field)| field).collect(),
            TypedPatternKind::Slice { before, rest, after } => {
                before.iter().chain(rest.as_deref()).chain(after).collect()
            }
            TypedPatternKind::Or(cases) => cases.iter().collect(),
        }
    }

    /// Returns the variables that the pattern binds, each once even if several alternatives bind it.
    pub fn variables(&self) -> Vec<VariableId> {
        let own = if let TypedPatternKind::Binding { variable, .. } = self.kind { Some(variable) } else { None };
        let mut variables: Vec<VariableId> = self.children().into_iter().flat_map(Self::variables).chain(own).collect();
        variables.sort_unstable();
        variables.dedup();
        variables
    }
}

/// The function that a call calls, with the type arguments of that call.
#[derive(Clone, Serialize, Deserialize)]
pub struct Callee {
    pub function: FunctionId,
    pub types: Vec<Ty>,
    /// Pairs of a type from the signature and the type that the user wrote for it. This is how `Self::new` fixes
    /// lifetimes.
    pub written: Vec<(Ty, Ty)>,
    pub origin: CallOrigin,
    /// The line of the function's name, which is the one that a panic names.
    pub line: u32,
}

/// How a call is written.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum CallOrigin {
    /// The user named the function.
    Named,
    /// The user called a value, such as a closure.
    Value,
    /// The call stands for a compound assignment. That is built in after all if both sides turn out to be numbers.
    Update(BinaryOperator),
    /// The call stands for another operator, a loop or a macro.
    Generated,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BorrowKind {
    Shared,
    Mutable,
    /// An implicit mutable borrow that is only activated by its call, so that `v.push(v.len())` is allowed.
    TwoPhase,
    /// rustc's fake borrow, which keeps a guard from changing what its `match` has tested.
    Guard,
    /// A closure's mutable borrow of something whose variable is not `mut`, such as `self.count` behind `&mut self`.
    Unique,
}

impl BorrowKind {
    pub fn of(is_mutable: bool) -> Self {
        if is_mutable { Self::Mutable } else { Self::Shared }
    }

    pub fn is_mutable(self) -> bool {
        matches!(self, Self::Mutable | Self::TwoPhase | Self::Unique)
    }
}

/// What a built-in operation may do besides giving a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OperatorEffect {
    None,
    /// The operation panics on overflow.
    Overflows,
    /// The operation panics if the divisor is zero.
    Divides,
    /// The operation calls a function, which may do anything.
    Calls,
}

pub struct TypedExpr {
    pub kind: TypedExprKind,
    pub ty: Ty,
    pub span: Span,
    /// Whether inference added this expression, which the user did not write.
    pub is_implicit: bool,
    /// The value, if the expression is a whole number that is known while compiling.
    pub value: Option<i128>,
}

pub enum TypedExprKind {
    /// A literal or a named constant.
    Constant(Constant),
    /// A reference to a static.
    Static(FunctionId),
    Variable(VariableId),
    Field(Box<TypedExpr>, FieldId),
    /// The built-in dereference of a reference or a `Box`.
    Deref(Box<TypedExpr>),
    /// The built-in indexing of an array or a slice.
    Index(Box<TypedExpr>, Box<TypedExpr>),
    /// `*base` or `base[index]` as a call of the library's `Deref` or `Index`.
    Overloaded(Box<TypedExpr>, Option<Box<TypedExpr>>),
    Borrow(BorrowKind, Box<TypedExpr>),
    /// Turns a pointer to an array into one to a slice, or a pointer to anything into one to a trait object.
    Unsize(Box<TypedExpr>),
    /// Turns a function, or a closure that captures nothing, into a function pointer.
    ToPointer(Box<TypedExpr>),
    /// A value that is cast to a type which names a lifetime.
    Annotated(Box<TypedExpr>, Ty),
    /// A function as a value. Its type says which one.
    Function,
    Closure(ClosureId),
    /// A call of a closure or another value. The second expression is the tuple of the arguments.
    CallValue(Box<TypedExpr>, Box<TypedExpr>),
    /// A built-in operation, which consumes its operands and gives a value that holds no reference.
    Compute(Operation, OperatorEffect, Vec<TypedExpr>),
    Call(Callee, Vec<TypedExpr>),
    /// A tuple, an array, a struct or a variant. `base` has the fields that are not given.
    Build {
        variant: VariantId,
        fields: Vec<(FieldId, TypedExpr)>,
        base: Option<Box<TypedExpr>>,
        written: Option<Ty>,
    },
    Assign(Box<TypedExpr>, Box<TypedExpr>),
    /// A compound assignment on numbers, such as `+=`.
    Update(BinaryOperator, OperatorEffect, Box<TypedExpr>, Box<TypedExpr>),
    Not(Box<TypedExpr>),
    /// A short-circuiting operator: `&&` if the `bool` is true, and otherwise `||`.
    Logic(bool, Box<TypedExpr>, Box<TypedExpr>),
    /// A block. If it has a label, it has the id that its `break`s name.
    Block(Option<BreakTargetId>, Vec<TypedStmt>, Option<Box<TypedExpr>>),
    If(Box<TypedExpr>, Box<TypedExpr>, Option<Box<TypedExpr>>),
    Let(TypedPattern, Scrutinee),
    Match(Scrutinee, Vec<TypedArm>),
    Loop(BreakTargetId, Box<TypedExpr>),
    Break(BreakTargetId, Option<Box<TypedExpr>>),
    Continue(BreakTargetId),
    Return(Option<Box<TypedExpr>>),
    /// Coerces an expression that never gives a value to any type.
    Never(Box<TypedExpr>),
    /// Drops the temporaries of an expression as soon as it has its value.
    Scope(Box<TypedExpr>),
}

impl TypedExprKind {
    pub fn typed(self, ty: Ty, span: Span) -> TypedExpr {
        TypedExpr { kind: self, ty, span, is_implicit: false, value: None }
    }
}

impl TypedExpr {
    pub fn constant(constant: Constant, ty: Ty, span: Span) -> Self {
        let value = if let Constant::Number(number) = constant { Some(number) } else { None };
        Self { value, ..TypedExprKind::Constant(constant).typed(ty, span) }
    }

    /// Wraps the expression in an implicit one. If it is a block, the new span is that of its last expression, as in
    /// rustc.
    pub fn adjusted(self, ty: Ty, make: impl FnOnce(Box<Self>) -> TypedExprKind) -> Self {
        let span =
            if let TypedExprKind::Block(_, _, Some(tail)) = &self.kind { tail.as_written().span } else { self.span };
        Self { ty, span, kind: make(Box::new(self)), is_implicit: true, value: None }
    }

    /// Returns the expression without the implicit borrows and dereferences around it.
    pub fn as_written(&self) -> &Self {
        use TypedExprKind::*;
        match &self.kind {
            Borrow(_, inner) | Deref(inner) | Overloaded(inner, None) | Unsize(inner) if self.is_implicit => {
                inner.as_written()
            }
            _ => self,
        }
    }

    pub fn borrowed(self, kind: BorrowKind) -> Self {
        let ty = self.ty.borrowed(kind.is_mutable());
        self.adjusted(ty, |place| TypedExprKind::Borrow(kind, place))
    }

    /// Returns whether the expression names a place in memory, rather than making a value.
    pub fn is_place(&self) -> bool {
        use TypedExprKind::*;
        matches!(self.kind, Variable(_) | Field(..) | Deref(_) | Index(..) | Overloaded(..))
    }
}

/// What a pattern is matched against.
pub struct Scrutinee {
    pub value: Box<TypedExpr>,
    /// `Some(true)` if a pattern has a `ref mut`, `Some(false)` if the patterns have only `ref`, and otherwise None.
    pub by_reference: Option<bool>,
}

pub struct TypedArm {
    pub pattern: TypedPattern,
    pub guard: Option<TypedExpr>,
    pub body: TypedExpr,
}

pub enum TypedStmt {
    /// A `let`. `written` is the type that the user gave, with its lifetimes.
    Let {
        pattern: TypedPattern,
        written: Option<Ty>,
        value: Option<Scrutinee>,
        otherwise: Option<TypedExpr>,
        span: Span,
    },
    Expr(TypedExpr),
}

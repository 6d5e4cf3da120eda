//! The subset as a tree. Macros, `for`, `while`, `?` and ranges are spelt out in simpler terms.

use crate::source::Span;

#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone)]
pub struct Path {
    pub segments: Vec<Segment>,
    /// Written by the parser, so it means the library's item whatever the user has declared.
    pub is_generated: bool,
    pub span: Span,
}

impl Path {
    pub fn of(name: &str, span: Span) -> Self {
        let segment = Segment { name: name.into(), lifetimes: Vec::new(), types: Vec::new(), bindings: Vec::new() };
        Self { segments: vec![segment], is_generated: false, span }
    }

    pub fn library(name: &str, span: Span) -> Self {
        Self { is_generated: true, ..Self::of(name, span) }
    }

    /// If it is one name alone.
    pub fn word(&self) -> Option<&str> {
        match &self.segments[..] {
            [only] if only.is_bare() && !self.is_generated => Some(&only.name),
            _ => None,
        }
    }

    pub fn text(&self) -> String {
        self.segments.iter().map(|segment| segment.name.as_str()).collect::<Vec<_>>().join("::")
    }
}

#[derive(Clone)]
pub struct Segment {
    pub name: String,
    pub lifetimes: Vec<Name>,
    pub types: Vec<Type>,
    /// As in `Item = T`.
    pub bindings: Vec<(String, Type)>,
}

impl Segment {
    pub fn is_bare(&self) -> bool {
        self.lifetimes.is_empty() && self.types.is_empty() && self.bindings.is_empty()
    }
}

#[derive(Clone)]
pub enum Type {
    Path(Path),
    Reference {
        lifetime: Option<Name>,
        is_mutable: bool,
        target: Box<Type>,
        span: Span,
    },
    Tuple(Vec<Type>),
    /// The element and the length.
    Array(Box<Type>, Box<Type>),
    Length(u64),
    Slice(Box<Type>),
    Never,
    Hole(Span),
}

#[derive(Clone)]
pub enum Literal {
    /// With its suffix, which may be empty. Negative only in a pattern.
    Integer(i128, String),
    Float(String),
    Bool(bool),
    Char(char),
    Text,
    Bytes(u64),
}

#[derive(Clone)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone)]
pub enum PatternKind {
    Wild,
    /// `..` in a list of patterns.
    Rest,
    /// `by_reference` tells whether a `ref` is a `ref mut`.
    Name {
        name: String,
        is_mutable: bool,
        by_reference: Option<bool>,
        inner: Option<Box<Pattern>>,
    },
    Literal(Literal),
    Range {
        low: Option<Literal>,
        high: Option<Literal>,
        is_closed: bool,
    },
    Reference(bool, Box<Pattern>),
    Tuple(Vec<Pattern>),
    Slice(Vec<Pattern>),
    Path(Path),
    TupleStruct(Path, Vec<Pattern>),
    Struct {
        path: Path,
        fields: Vec<(String, Pattern)>,
        has_rest: bool,
    },
    Or(Vec<Pattern>),
}

impl PatternKind {
    pub fn at(self, span: Span) -> Pattern {
        Pattern { kind: self, span }
    }

    pub fn variable(name: &str, is_mutable: bool) -> Self {
        Self::Name { name: name.into(), is_mutable, by_reference: None, inner: None }
    }
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// Whether it is a `let`, or a chain of `&&` with a `let` in it.
    pub fn has_let(&self) -> bool {
        match &self.kind {
            ExprKind::Binary("&&", left, right) => left.has_let() || right.has_let(),
            kind => matches!(kind, ExprKind::Let(..)),
        }
    }

    /// Marks it as a value, as parentheses do, so that a `let` in it is no longer part of a condition.
    pub fn into_value(self) -> Self {
        let span = self.span;
        if self.has_let() { ExprKind::Scope(Box::new(self)).at(span) } else { self }
    }
}

pub enum ExprKind {
    Literal(Literal),
    Path(Path),
    Deref(Box<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Borrow(bool, Box<Expr>),
    Binary(&'static str, Box<Expr>, Box<Expr>),
    Assign(Box<Expr>, Box<Expr>),
    /// `+=` and its like, by the operator without the `=`.
    Update(&'static str, Box<Expr>, Box<Expr>),
    Cast(Box<Expr>, Type),
    Field(Box<Expr>, String),
    Index(Box<Expr>, Box<Expr>),
    Call(Path, Vec<Expr>),
    Method(Box<Expr>, Path, Vec<Expr>),
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Repeat(Box<Expr>, Type),
    Struct(Path, Vec<(String, Expr)>, Option<Box<Expr>>),
    Block(Option<String>, Vec<Statement>, Option<Box<Expr>>),
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    Let(Pattern, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>),
    Loop(Option<String>, Box<Expr>),
    Break(Option<String>, Option<Box<Expr>>),
    Continue(Option<String>),
    Return(Option<Box<Expr>>),
    /// Borrows each argument, which must have the traits beside it, and gives a value of the type.
    Format(Vec<(Expr, Vec<&'static str>)>, Type),
    /// Drops the temporaries of an expression as soon as it has its value.
    Scope(Box<Expr>),
}

impl ExprKind {
    pub fn at(self, span: Span) -> Expr {
        Expr { kind: self, span }
    }

    pub fn boxed(self, span: Span) -> Box<Expr> {
        Box::new(self.at(span))
    }

    pub fn variable(name: &str, span: Span) -> Expr {
        Self::Path(Path::of(name, span)).at(span)
    }

    pub fn library_call(name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
        Self::Call(Path::library(name, span), arguments).at(span)
    }
}

pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

pub enum Statement {
    Let {
        pattern: Pattern,
        ty: Option<Type>,
        value: Option<Box<Expr>>,
        otherwise: Option<Box<Expr>>,
        span: Span,
    },
    /// With whether a semicolon follows.
    Expr(Expr, bool),
}

#[derive(Default)]
pub struct Generics {
    pub lifetimes: Vec<Name>,
    /// Each with its default.
    pub types: Vec<(Name, Option<Type>)>,
    pub may_be_unsized: Vec<String>,
    pub bounds: Vec<(Type, Path)>,
    pub outlives: Vec<(Name, Name)>,
    pub type_outlives: Vec<(Type, Name)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FunctionKind {
    Function,
    Constant,
    Static,
}

/// Also a constant or a static, which has a value and no parameters.
pub struct Function {
    pub name: Name,
    pub kind: FunctionKind,
    pub generics: Generics,
    pub has_self: bool,
    pub parameters: Vec<(Pattern, Type)>,
    pub output: Type,
    pub body: Expr,
    pub span: Span,
}

/// How the fields of a struct or a variant are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Named,
    Numbered,
    Unit,
}

pub struct Variant {
    pub name: Name,
    pub shape: Shape,
    pub fields: Vec<(String, Type)>,
}

pub struct Item {
    pub kind: ItemKind,
    /// The block in which its name is known.
    pub scope: Span,
    /// For the library: the module of `std` that it is in.
    pub module: String,
}

pub enum ItemKind {
    Function(Function),
    /// A struct or an enum.
    Adt(Adt),
    Impl(Impl),
    Trait(Trait),
    Alias(Name, Type),
    /// With no name, it imports all that the path holds.
    Use(Path, Option<String>),
}

pub struct Adt {
    pub name: Name,
    pub is_enum: bool,
    pub generics: Generics,
    pub variants: Vec<Variant>,
    pub derives: Vec<Path>,
    /// The library's own attributes, which the prelude file explains.
    pub marks: Vec<String>,
}

pub struct Impl {
    pub generics: Generics,
    pub of_trait: Option<Path>,
    pub owner: Type,
    pub types: Vec<(String, Type)>,
    pub functions: Vec<Function>,
    pub span: Span,
}

pub struct Trait {
    pub name: Name,
    /// Its first type is `Self`.
    pub generics: Generics,
    /// It is marked `#[complete]`, which the prelude file explains.
    pub is_complete: bool,
    pub types: Vec<String>,
    pub functions: Vec<Function>,
}

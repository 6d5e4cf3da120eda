//! The syntax tree. Macros, `for`, `while`, `?` and ranges have been desugared into simpler expressions.

use crate::source::Span;

#[derive(Clone)]
pub struct Ident {
    pub text: String,
    pub span: Span,
}

#[derive(Clone)]
pub struct Path {
    pub segments: Vec<PathSegment>,
    /// Whether desugaring made this path. It then means the library's item, whatever the user has declared.
    pub is_generated: bool,
    pub span: Span,
}

impl Path {
    pub fn of(name: &str, span: Span) -> Self {
        let segment = PathSegment { name: name.into(), lifetimes: Vec::new(), types: Vec::new(), bindings: Vec::new() };
        Self { segments: vec![segment], is_generated: false, span }
    }

    pub fn library(name: &str, span: Span) -> Self {
        Self { is_generated: true, ..Self::of(name, span) }
    }

    /// Returns the name if the path is a single name that the user wrote, without generic arguments.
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
pub struct PathSegment {
    pub name: String,
    pub lifetimes: Vec<Ident>,
    pub types: Vec<TypeExpr>,
    /// The associated types that are given, as in `Item = T`.
    pub bindings: Vec<(String, TypeExpr)>,
}

impl PathSegment {
    pub fn is_bare(&self) -> bool {
        self.lifetimes.is_empty() && self.types.is_empty() && self.bindings.is_empty()
    }
}

#[derive(Clone)]
pub enum TypeExpr {
    Path(Path),
    Reference {
        lifetime: Option<Ident>,
        is_mutable: bool,
        target: Box<TypeExpr>,
        span: Span,
    },
    Tuple(Vec<TypeExpr>),
    /// An array, with the type of its elements and its length.
    Array(Box<TypeExpr>, Box<TypeExpr>),
    Length(u64),
    Slice(Box<TypeExpr>),
    Never,
    Hole(Span),
}

#[derive(Clone)]
pub enum Literal {
    /// An integer and its suffix, which may be empty. The value is negative only in a pattern.
    Integer(i128, String),
    /// A float, of which only the suffix is kept.
    Float(String),
    Bool(bool),
    Char(char),
    Text,
    /// A byte string, of which only the length is kept.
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
    /// A binding. `by_reference` is `Some(false)` for `ref`, and `Some(true)` for `ref mut`.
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
    /// Returns whether this is a `let`, or a chain of `&&` with a `let` in it.
    pub fn has_let(&self) -> bool {
        match &self.kind {
            ExprKind::Binary("&&", left, right) => left.has_let() || right.has_let(),
            kind => matches!(kind, ExprKind::Let(..)),
        }
    }

    /// Marks the expression as a value, as parentheses do, so that a `let` in it is no longer part of a condition.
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
    /// A compound assignment such as `+=`. The operator is given without the `=`.
    Update(&'static str, Box<Expr>, Box<Expr>),
    Cast(Box<Expr>, TypeExpr),
    Field(Box<Expr>, String),
    Index(Box<Expr>, Box<Expr>),
    Call(Path, Vec<Expr>),
    Method(Box<Expr>, Path, Vec<Expr>),
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    Repeat(Box<Expr>, TypeExpr),
    Struct(Path, Vec<(String, Expr)>, Option<Box<Expr>>),
    Block(Option<String>, Vec<Stmt>, Option<Box<Expr>>),
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    Let(Pattern, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>),
    Loop(Option<String>, Box<Expr>),
    Break(Option<String>, Option<Box<Expr>>),
    Continue(Option<String>),
    Return(Option<Box<Expr>>),
    /// A formatting macro. It borrows each argument, which must implement the listed traits, and has the given type.
    Format(Vec<(Expr, Vec<&'static str>)>, TypeExpr),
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

pub enum Stmt {
    Let {
        pattern: Pattern,
        ty: Option<TypeExpr>,
        value: Option<Box<Expr>>,
        otherwise: Option<Box<Expr>>,
        span: Span,
    },
    /// An expression, and whether a semicolon follows it.
    Expr(Expr, bool),
}

#[derive(Default)]
pub struct Generics {
    pub lifetimes: Vec<Ident>,
    /// The type parameters, each with its default if it has one.
    pub types: Vec<(Ident, Option<TypeExpr>)>,
    pub may_be_unsized: Vec<String>,
    pub bounds: Vec<(TypeExpr, Path)>,
    pub outlives: Vec<(Ident, Ident)>,
    pub type_outlives: Vec<(TypeExpr, Ident)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FunctionKind {
    Function,
    Constant,
    Static,
}

/// A function. A constant or a static is stored as a function without parameters, whose body is its value.
pub struct Function {
    pub name: Ident,
    pub kind: FunctionKind,
    pub generics: Generics,
    pub has_self: bool,
    pub parameters: Vec<(Pattern, TypeExpr)>,
    pub output: TypeExpr,
    pub body: Expr,
    pub span: Span,
}

/// How the fields of a struct or a variant are written.
#[derive(Clone, Copy, PartialEq)]
pub enum VariantShape {
    Named,
    Numbered,
    Unit,
}

pub struct Variant {
    pub name: Ident,
    pub shape: VariantShape,
    pub fields: Vec<(String, TypeExpr)>,
}

pub struct Item {
    pub kind: ItemKind,
    /// The block in which the item's name is in scope.
    pub scope: Span,
    /// The module of `std` that holds the item. It is empty for the program's own items.
    pub module: String,
}

pub enum ItemKind {
    Function(Function),
    /// A struct or an enum.
    Adt(Adt),
    Impl(Impl),
    Trait(Trait),
    Alias(Ident, TypeExpr),
    /// An import, with the name that it introduces. A glob import has no name.
    Use(Path, Option<String>),
}

pub struct Adt {
    pub name: Ident,
    pub is_enum: bool,
    pub generics: Generics,
    pub variants: Vec<Variant>,
    pub derives: Vec<Path>,
    /// The attributes that only the library may use. `prelude.txt` explains them.
    pub marks: Vec<String>,
}

pub struct Impl {
    pub generics: Generics,
    pub of_trait: Option<Path>,
    pub owner: TypeExpr,
    pub types: Vec<(String, TypeExpr)>,
    pub functions: Vec<Function>,
    pub span: Span,
}

pub struct Trait {
    pub name: Ident,
    /// The trait's generics, whose first type parameter is `Self`.
    pub generics: Generics,
    /// Whether the trait is marked `#[complete]`, which `prelude.txt` explains.
    pub is_complete: bool,
    pub types: Vec<String>,
    pub functions: Vec<Function>,
}

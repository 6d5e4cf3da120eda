//! The syntax tree. Macros, `for`, `while`, `?` and ranges have been desugared into simpler expressions.

use crate::ids::ScopeId;
use crate::source::Span;
use crate::template::{Sink, Template};
use index_vec::IndexVec;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone)]
pub struct Ident {
    pub text: String,
    pub span: Span,
}

#[derive(Clone)]
pub struct Path {
    /// The `<Type as Trait>` that the path starts with, if it has one.
    pub qualifier: Option<Box<Qualifier>>,
    pub segments: Vec<PathSegment>,
    /// Whether desugaring made this path. It then means the library's item, whatever the user has declared.
    pub is_generated: bool,
    pub span: Span,
}

#[derive(Clone)]
pub struct Qualifier {
    pub ty: TypeExpr,
    pub of_trait: Option<Path>,
}

impl Path {
    pub fn new(segments: Vec<PathSegment>, span: Span) -> Self {
        Self { qualifier: None, segments, is_generated: false, span }
    }

    pub fn of(name: &str, span: Span) -> Self {
        Self::new(vec![PathSegment::named(name.into())], span)
    }

    pub fn library(name: &str, span: Span) -> Self {
        Self { is_generated: true, ..Self::of(name, span) }
    }

    /// Returns the name if the path is a single name that the user wrote, without generic arguments.
    pub fn word(&self) -> Option<&str> {
        match &self.segments[..] {
            [only] if only.is_bare() && !self.is_generated && self.qualifier.is_none() => Some(&only.name),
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
    /// Whether the arguments are written as in `Fn(A, B) -> C`. They are stored as `Fn<(A, B), Output = C>`.
    pub is_like_a_call: bool,
}

impl PathSegment {
    pub fn named(name: String) -> Self {
        Self { name, lifetimes: Vec::new(), types: Vec::new(), bindings: Vec::new(), is_like_a_call: false }
    }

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
    Dyn(Bounds, Span),
    Impl(Bounds, Span),
    /// A function pointer. `binder` has the lifetimes of its `for<…>`.
    Function {
        binder: Vec<Ident>,
        inputs: Vec<TypeExpr>,
        output: Box<TypeExpr>,
    },
}

/// A list of bounds, such as `Display + Clone + 'a`.
#[derive(Clone, Default)]
pub struct Bounds {
    pub traits: Vec<BoundExpr>,
    pub lifetimes: Vec<Ident>,
    /// Whether the list has `?Sized`.
    pub may_be_unsized: bool,
    /// The lifetimes and the types in a `use<…>`.
    pub captured: Option<Vec<Ident>>,
}

#[derive(Clone)]
pub struct BoundExpr {
    /// The lifetimes of the bound's `for<…>`.
    pub binder: Vec<Ident>,
    pub path: Path,
}

#[derive(Clone)]
pub enum Literal {
    /// An integer and its suffix, which may be empty. The value is negative only in a pattern.
    Integer(i128, String),
    /// The digits of a float, and its suffix.
    Float(String, String),
    Bool(bool),
    Char(char),
    Text(Rc<str>),
    Bytes(Rc<[u8]>),
    /// A text that only the compiler knows, with the name of the macro that asks for it.
    UnknownText(String),
    /// The format string of a `format_args!`. Its type is `()`.
    Template(Rc<Template>),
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
    Call(Box<Expr>, Vec<Expr>),
    Closure(Box<Closure>),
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
    Format(Box<Format>),
    /// Drops the temporaries of an expression as soon as it has its value.
    Scope(Box<Expr>),
    /// A block that declares items. They are in the list of all items, with this scope.
    WithItems(ScopeId, Box<Expr>),
}

/// A formatting macro, such as `println!`.
pub struct Format {
    pub sink: Sink,
    pub template: Template,
    /// The values that it borrows, each with the traits that it must implement.
    pub arguments: Vec<(Expr, Vec<&'static str>)>,
}

pub struct Closure {
    pub is_move: bool,
    /// Each parameter with its type, which is `_` if none is written.
    pub parameters: Vec<(Pattern, TypeExpr)>,
    pub output: TypeExpr,
    pub body: Expr,
    /// The span from `move` or the first `|` to the second `|`.
    pub head: Span,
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
        Self::Call(Self::Path(Path::library(name, span)).boxed(span), arguments).at(span)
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
    pub types: Vec<TypeParameter>,
    /// The bounds on types, whether they stand beside a parameter or after `where`.
    pub bounds: Vec<(TypeExpr, Bounds)>,
    pub outlives: Vec<(Ident, Ident)>,
}

pub struct TypeParameter {
    pub name: Ident,
    pub default: Option<TypeExpr>,
    /// Whether this is a `const N: usize`.
    pub is_constant: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum FunctionKind {
    Function,
    Constant,
    Static,
}

/// A function. A constant or a static is stored as a function without parameters, whose body is its value.
pub struct Function {
    pub name: Ident,
    pub kind: FunctionKind,
    pub visibility: VisibilityExpr,
    pub generics: Generics,
    pub has_self: bool,
    pub is_const: bool,
    pub is_test: bool,
    /// The names of its attributes, such as `track_caller`.
    pub marks: Vec<String>,
    pub parameters: Vec<(Pattern, TypeExpr)>,
    pub output: TypeExpr,
    /// The body, which a function in a trait may lack.
    pub body: Option<Expr>,
    pub span: Span,
}

impl Function {
    /// Makes a private function without generics or parameters.
    pub fn plain(name: Ident, kind: FunctionKind, output: TypeExpr, body: Option<Expr>) -> Self {
        Self {
            span: body.as_ref().map_or(name.span, |body| name.span.to(body.span)),
            name,
            kind,
            visibility: VisibilityExpr::Private,
            generics: Generics::default(),
            has_self: false,
            is_const: false,
            is_test: false,
            marks: Vec::new(),
            parameters: Vec::new(),
            output,
            body,
        }
    }
}

#[derive(Clone)]
pub enum VisibilityExpr {
    Private,
    Public,
    /// `pub(crate)`, `pub(super)` or `pub(in path)`.
    Within(Path),
    /// An item that only the library itself may name.
    Library,
}

/// How the fields of a struct or a variant are written.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum VariantShape {
    Named,
    Numbered,
    Unit,
}

pub struct Variant {
    pub name: Ident,
    pub shape: VariantShape,
    pub fields: Vec<Field>,
    /// Whether the variant is marked `#[default]`.
    pub is_default: bool,
    /// The number that a cast gives.
    pub number: i64,
}

pub struct Field {
    pub name: String,
    pub ty: TypeExpr,
    pub visibility: VisibilityExpr,
}

/// All the items of a text in one list, whichever module or block each is in.
#[derive(Default)]
pub struct Program {
    pub items: Vec<Item>,
    /// The modules, and the blocks that have items. Each comes after the one around it.
    pub scopes: IndexVec<ScopeId, ScopeOutline>,
}

pub struct ScopeOutline {
    pub parent: Option<ScopeId>,
    /// The name of a module, or None for a block.
    pub module: Option<String>,
}

pub struct Item {
    pub kind: ItemKind,
    /// The module or the block that the item is in.
    pub scope: ScopeId,
    pub visibility: VisibilityExpr,
}

pub enum ItemKind {
    Function(Box<Function>),
    /// A struct or an enum.
    Adt(Adt),
    Impl(Impl),
    Trait(Trait),
    Alias(Ident, Generics, TypeExpr),
    Module(Ident, ScopeId),
    /// An import, with the name that it introduces. A glob import has no name.
    Use(Path, Option<String>),
}

pub struct Adt {
    pub name: Ident,
    pub is_enum: bool,
    pub generics: Generics,
    pub variants: Vec<Variant>,
    pub derives: Vec<Path>,
    /// The attributes that only the library may use. `library/README.md` explains them.
    pub marks: Vec<String>,
}

pub struct Impl {
    pub generics: Generics,
    pub of_trait: Option<Path>,
    /// Whether the trait has a `!` before it, which only the library may write.
    pub is_negative: bool,
    pub owner: TypeExpr,
    pub types: Vec<(Ident, TypeExpr)>,
    pub functions: Vec<Function>,
    pub span: Span,
}

pub struct Trait {
    pub name: Ident,
    /// The trait's generics, whose first type parameter is `Self`.
    pub generics: Generics,
    /// Whether the trait is marked `#[complete]`, which `library/README.md` explains.
    pub is_complete: bool,
    pub types: Vec<(Ident, Bounds)>,
    pub functions: Vec<Function>,
}

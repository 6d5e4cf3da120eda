//! A program's syntax as a plain tree. Each node has a kind and its bytes in the text, and that is all that a repair needs.

mod layout;
mod reading;

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The whole text. If it has statements outside any function, it serves as their block.
    Root,
    Function,
    /// A struct or an enum.
    Adt,
    Impl,
    /// The name of a function, a type, a method or a field.
    Name,
    /// The angle brackets in which an item declares its parameters.
    Generics,
    TypeParameter,
    Bound,
    Lifetime,
    /// `self` as a parameter, with any `&` and `mut` before it.
    Receiver,
    Parameter,
    /// The type of a function's result.
    Output,
    ReferenceType,
    /// `dyn Trait` or `impl Trait`.
    TraitType,
    PathType,
    OtherType,
    Block,
    Let,
    /// Any statement but a `let`.
    Statement,
    Arm,
    /// A variable in a pattern, with any `ref` and `mut` before it.
    Binding,
    Pattern,
    /// A field of a struct's literal that is written without its value, as in `Point { x }`.
    Shorthand,
    Expression(Form),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Path,
    Literal,
    Borrow,
    Deref,
    Field,
    Index,
    Call,
    Method,
    Macro,
    Closure,
    /// An assignment, which may be a compound one.
    Assign,
    Operator,
    Range,
    For,
    /// A `loop` or a `while`.
    Loop,
    If,
    /// The `let` in an `if let` or a `while let`.
    Test,
    Match,
    Block,
    Return,
    /// A `break`, a `continue` or a `?`.
    Jump,
    Other,
}

struct Entry {
    kind: Kind,
    range: Range<usize>,
    parent: usize,
    /// The index after that of its last descendant.
    end: usize,
}

/// The nodes are in the order of the text, each before its children.
pub struct Outline<'t> {
    pub text: &'t str,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
pub struct Node<'o> {
    outline: &'o Outline<'o>,
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Outline<'_> {
    pub fn root(&self) -> Node<'_> {
        Node { outline: self, index: 0 }
    }

    /// Returns the innermost node that has all these bytes.
    pub fn node_at(&self, range: &Range<usize>) -> Node<'_> {
        self.root()
            .descendants()
            .rfind(|node| node.start() <= range.start && range.end <= node.end())
            .unwrap_or(self.root())
    }
}

impl<'o> Node<'o> {
    fn entry(self) -> &'o Entry {
        &self.outline.entries[self.index]
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    pub fn is(self, form: Form) -> bool {
        self.kind() == Kind::Expression(form)
    }

    pub fn is_an_expression(self) -> bool {
        matches!(self.kind(), Kind::Expression(_))
    }

    pub fn is_a_statement(self) -> bool {
        matches!(self.kind(), Kind::Let | Kind::Statement)
    }

    pub fn is_a_type(self) -> bool {
        matches!(self.kind(), Kind::ReferenceType | Kind::TraitType | Kind::PathType | Kind::OtherType)
    }

    /// Tells whether it is a variable, or a field, an element or a target of something.
    pub fn is_a_place(self) -> bool {
        [Form::Path, Form::Field, Form::Index, Form::Deref].into_iter().any(|form| self.is(form))
    }

    pub fn is_a_call(self) -> bool {
        self.is(Form::Call) || self.is(Form::Method)
    }

    pub fn is_a_move_closure(self) -> bool {
        self.is(Form::Closure) && self.text().starts_with("move ")
    }

    /// Tells whether it is a whole statement, whose value a semicolon throws away.
    pub fn is_discarded(self) -> bool {
        self.parent().is_some_and(|outer| outer.kind() == Kind::Statement && outer.text().ends_with(';'))
    }

    /// For a binding, returns what its pattern belongs to, such as a `let`, a parameter or an arm.
    pub fn binder(self) -> Option<Self> {
        self.outward().find(|node| !matches!(node.kind(), Kind::Binding | Kind::Pattern))
    }

    pub fn range(self) -> Range<usize> {
        self.entry().range.clone()
    }

    pub fn start(self) -> usize {
        self.entry().range.start
    }

    pub fn end(self) -> usize {
        self.entry().range.end
    }

    pub fn text(self) -> &'o str {
        self.outline.text.get(self.range()).unwrap_or_default()
    }

    pub fn contains(self, inner: Self) -> bool {
        (self.index..self.entry().end).contains(&inner.index)
    }

    pub fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| Self { index: self.entry().parent, ..self })
    }

    /// Lists the node itself, and then all that it is in.
    pub fn outward(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    pub fn enclosing(self, kind: Kind) -> Option<Self> {
        self.outward().find(|node| node.kind() == kind)
    }

    pub fn statement(self) -> Option<Self> {
        self.outward().find(|node| node.is_a_statement())
    }

    /// Lists the node itself, and then all that is in it.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.index..self.entry().end).map(move |index| Self { index, ..self })
    }

    pub fn all(self, kind: Kind) -> impl DoubleEndedIterator<Item = Self> {
        self.descendants().filter(move |node| node.kind() == kind)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index: usize| (index < self.entry().end).then_some(Self { index, ..self });
        std::iter::successors(within(self.index + 1), move |child| within(child.entry().end))
    }

    pub fn child(self, kind: Kind) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }

    /// Lists the children that are expressions. For a call, the first is the function or the receiver.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_an_expression())
    }

    pub fn first_operand(self) -> Option<Self> {
        self.operands().next()
    }

    /// Returns the type that is written in a parameter, a `let` or a reference's type.
    pub fn written_type(self) -> Option<Self> {
        self.children().find(|child| child.is_a_type())
    }

    /// Returns the name of an item, a method, a field or a binding, or the last part of a path.
    pub fn name(self) -> &'o str {
        let last_word = || words(self.text().split('<').next().unwrap_or_default()).last().unwrap_or_default();
        self.child(Kind::Name).map_or_else(last_word, Self::text)
    }

    /// Returns the variable at the head of a place or of a chain of calls.
    pub fn head(self) -> Option<Self> {
        std::iter::successors(Some(self), |node| node.first_operand().filter(|_| !node.is(Form::Call)))
            .find(|node| node.is(Form::Path))
    }

    /// Tells whether the word is in its text. That also finds a variable in a format string.
    pub fn mentions(self, word: &str) -> bool {
        words(self.text()).any(|other| other == word)
    }

    /// Lists the uses of a variable within this node.
    pub fn uses_of(self, name: &str) -> impl Iterator<Item = Self> {
        self.all(Kind::Expression(Form::Path)).filter(move |path| path.text() == name)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

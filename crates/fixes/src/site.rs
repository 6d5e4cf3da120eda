//! The nodes that an error is about.

use crate::outline::{Form, Kind, Node, Outline};
use faultline_rust::errors::Diagnostic;
use faultline_rust::source::{SourcePosition, Span};

pub struct Site<'o> {
    pub root: Node<'o>,
    /// rustc's code. It is empty for “lifetime may not live long enough”.
    pub code: &'o str,
    /// What rustc points at.
    pub blamed: Node<'o>,
    /// The borrow or the move that the error goes back to, or else `blamed`.
    pub origin: Node<'o>,
    pub is_origin_mutable: bool,
    /// The innermost statement on each line that the error has a note for.
    pub noted: Vec<Node<'o>>,
    /// The function that the error is in. For statements outside any, that is the root.
    pub function: Node<'o>,
}

impl<'o> Site<'o> {
    pub fn new(outline: &'o Outline<'o>, error: &'o Diagnostic) -> Self {
        let node_at = |span: Span| outline.node_at(&(offset(outline.text, span.start)..offset(outline.text, span.end)));
        let (root, blamed) = (outline.root(), node_at(error.span));
        let function = blamed.enclosing(Kind::Function).unwrap_or(root);
        let statement_on = |line: u32| {
            let [start, end] = [line, line + 1].map(|line| offset(outline.text, SourcePosition { line, column: 0 }));
            function.descendants().rfind(|node| node.is_a_statement() && node.start() < end && node.end() > start)
        };
        Self {
            root,
            code: error.code.as_deref().unwrap_or_default(),
            blamed,
            origin: error.origin.map_or(blamed, |origin| node_at(origin.span)),
            is_origin_mutable: error.origin.is_some_and(|origin| origin.is_mutable),
            noted: error.notes.iter().filter_map(|note| statement_on(note.line)).collect(),
            function,
        }
    }

    pub fn is(&self, codes: &[&str]) -> bool {
        codes.contains(&self.code)
    }

    /// Tells whether an access meets a borrow that has not ended.
    pub fn is_a_conflict(&self) -> bool {
        self.is(&["E0499", "E0500", "E0501", "E0502", "E0503", "E0505", "E0506", "E0510", "E0524"])
    }

    /// Tells whether a borrow would outlast what it borrows.
    pub fn is_too_short(&self) -> bool {
        self.is(&["E0373", "E0515", "E0521", "E0597", "E0713", "E0716", ""])
    }

    /// Lists the program's functions of this name. There are several if a trait declares it.
    pub fn functions_named(&self, name: &str) -> Vec<Node<'o>> {
        self.root.all(Kind::Function).filter(|function| function.name() == name).collect()
    }

    /// Lists the calls of functions and methods of this name.
    pub fn calls_of(&self, name: &str) -> Vec<Node<'o>> {
        self.root.descendants().filter(|node| callee_name(*node) == Some(name)).collect()
    }

    /// Finds the binding that a variable has at this node, which is the last one before it whose scope is still open.
    pub fn binding_of(&self, variable: Node<'o>) -> Option<Node<'o>> {
        let is_in_scope = |binding: Node| {
            binding.binder().is_some_and(|owner| match owner.kind() {
                Kind::Let => !owner.contains(variable) && owner.parent().is_some_and(|block| block.contains(variable)),
                Kind::Parameter => true,
                Kind::Expression(Form::Test) => owner.statement().is_some_and(|statement| statement.contains(variable)),
                _ => owner.contains(variable),
            })
        };
        self.function.all(Kind::Binding).rfind(|binding| {
            binding.name() == variable.text() && binding.start() <= variable.start() && is_in_scope(*binding)
        })
    }

    /// Lists the type parameters of the function, and of the impl around it.
    pub fn type_parameters(&self) -> Vec<Node<'o>> {
        let generics = self.function.outward().filter_map(|item| item.child(Kind::Generics));
        generics.flat_map(|generics| generics.all(Kind::TypeParameter)).collect()
    }

    /// Returns a name that the function does not use yet.
    pub fn fresh_name(&self, wanted: &str) -> String {
        let is_taken = |name: &str| {
            self.function
                .descendants()
                .any(|node| (node.is(Form::Path) || node.kind() == Kind::Binding) && node.name() == name)
        };
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        [wanted.to_string()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
    }
}

/// Returns the name of the function or the method that a node calls.
pub fn callee_name<'o>(call: Node<'o>) -> Option<&'o str> {
    match call.kind() {
        Kind::Expression(Form::Method) => Some(call.name()),
        Kind::Expression(Form::Call) => call.first_operand().map(Node::name),
        _ => None,
    }
}

/// Lists a call's arguments, with a method's receiver first.
pub fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    call.operands().skip(usize::from(call.is(Form::Call))).collect()
}

/// Lists a function's parameters, with `self` first.
pub fn parameters(function: Node<'_>) -> Vec<Node<'_>> {
    function.children().filter(|child| matches!(child.kind(), Kind::Receiver | Kind::Parameter)).collect()
}

/// Lists the expressions that a node is a part of, from itself outward to the end of its statement.
pub fn around(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.outward()
        .take_while(|outer| !outer.is_a_statement() && outer.kind() != Kind::Function)
        .filter(|outer| outer.is_an_expression())
}

/// Returns the whole chain of fields, indexes and calls that starts with this node.
pub fn chain_from(node: Node<'_>) -> Node<'_> {
    let onward = |link: &Node<'_>| {
        let is_a_link = |outer: &Node| [Form::Method, Form::Field, Form::Index].into_iter().any(|form| outer.is(form));
        link.parent().is_some_and(|outer| is_a_link(&outer) && outer.first_operand() == Some(*link))
    };
    node.outward().find(|link| !onward(link)).unwrap_or(node)
}

fn offset(text: &str, SourcePosition { line, column }: SourcePosition) -> usize {
    let start: usize = text.split_inclusive('\n').take((line as usize).saturating_sub(1)).map(str::len).sum();
    start + text[start..].chars().take(column as usize).map(char::len_utf8).sum::<usize>()
}

//! Follows a value through the temporaries of a function, to tell what the user's code does with it or got it from.

use crate::ids::{LocalId, PointId};
use crate::lower::graph::{Body, CallOrigin, Callee, CfgStatement, LocalOrigin, Operand, RESULT, Rvalue};
use crate::types::declarations::FunctionDef;
use crate::types::ty::TyHead;
use index_vec::{IndexVec, index_vec};

/// The most temporaries that a value is followed through.
const FARTHEST: usize = 24;

/// The library's functions for the operators that take their operands by value, with their signs.
const OPERATORS: [(&str, &str); 5] = [("add", "+"), ("sub", "-"), ("mul", "*"), ("div", "/"), ("rem", "%")];

/// What the code that the user wrote does with a value.
#[derive(Clone, Copy)]
pub enum Destination<'a> {
    /// It is stored in a variable, or in a part of one.
    Variable(LocalId),
    Call(NamedCall<'a>),
    /// A `for` loop goes through it.
    Loop,
    /// A closure captures it.
    Closure,
    /// It is a closure, and is called.
    Called,
    /// It is an operand of the operator with this sign.
    Operator(&'static str),
    Indexing,
    /// It becomes a part of a new struct, variant, tuple or array.
    Part,
    Returned,
    Other,
}

/// A call of a function that the user has named, and one of its arguments.
#[derive(Clone, Copy)]
pub struct NamedCall<'a> {
    pub function: &'a FunctionDef,
    /// Whether the program declares the function, and not the library.
    pub is_user_defined: bool,
    pub point: PointId,
    pub argument: usize,
}

impl NamedCall<'_> {
    pub fn is_receiver(&self) -> bool {
        self.function.has_self && self.argument == 0
    }

    /// Spells how the method takes `self`, if that is what the argument is.
    pub fn receiver(&self) -> Option<&'static str> {
        self.is_receiver().then(|| match self.function.inputs[0].head {
            TyHead::Reference(true) => "&mut self",
            TyHead::Reference(false) => "&self",
            _ => "self",
        })
    }
}

pub struct ValueFlow<'a> {
    body: &'a Body<'a>,
    first_use: IndexVec<LocalId, Option<PointId>>,
    first_assignment: IndexVec<LocalId, Option<PointId>>,
}

impl<'a> ValueFlow<'a> {
    pub fn new(body: &'a Body<'a>) -> Self {
        let mut first_use = index_vec![None; body.locals.len()];
        let mut first_assignment = first_use.clone();
        for &point in body.order.iter().rev().filter(|&&point| !body.nodes[point].is_cleanup) {
            if let CfgStatement::Assign(target, _) = &body.nodes[point].statement {
                for local in body.nodes[point].used_locals() {
                    first_use[local] = Some(point);
                }
                if let Some(local) = target.as_local() {
                    first_assignment[local] = Some(point);
                }
            }
        }
        Self { body, first_use, first_assignment }
    }

    /// Returns the call at this point, if the user has named its function.
    pub fn named_call(&self, point: PointId) -> Option<NamedCall<'a>> {
        let CfgStatement::Assign(_, Rvalue::Call(callee, _)) = &self.body.nodes[point].statement else { return None };
        let declarations = self.body.environment.declarations;
        (callee.origin == CallOrigin::Named).then(|| NamedCall {
            function: &declarations.functions[callee.function],
            is_user_defined: callee.function.index() >= declarations.library.function_count,
            point,
            argument: 0,
        })
    }

    /// Returns what becomes of the value that the statement at this point gives.
    pub fn destination(&self, mut point: PointId) -> Destination<'a> {
        for _ in 0..FARTHEST {
            let CfgStatement::Assign(target, _) = &self.body.nodes[point].statement else { break };
            if target.local == RESULT {
                return Destination::Returned;
            } else if self.body.locals[target.local].written_name().is_some() {
                return Destination::Variable(target.local);
            }
            let Some(next) = self.first_use[target.local] else { break };
            if let Some(destination) = self.use_at(next, target.local) {
                return destination;
            }
            point = next;
        }
        Destination::Other
    }

    /// Returns what a statement does with a temporary, or None if it only passes the value or a reborrow on.
    fn use_at(&self, point: PointId, temporary: LocalId) -> Option<Destination<'a>> {
        let CfgStatement::Assign(_, value) = &self.body.nodes[point].statement else { return None };
        let holds_it = |operand: &&Operand| operand.place().is_some_and(|place| place.local == temporary);
        let argument = value.operands().iter().position(holds_it).unwrap_or(0);
        Some(match value {
            Rvalue::Use(_) | Rvalue::Borrow(..) | Rvalue::Unsize(_) | Rvalue::ToPointer(_) => return None,
            Rvalue::Closure(..) => Destination::Closure,
            Rvalue::Build { .. } => Destination::Part,
            Rvalue::Compute(..) => Destination::Other,
            Rvalue::Call(callee, _) => match (self.named_call(point), self.name_of(callee)) {
                (Some(call), _) => Destination::Call(NamedCall { argument, ..call }),
                _ if callee.origin == CallOrigin::Value && argument == 0 => Destination::Called,
                (_, "dereference" | "dereference_mut" | "branch") => return None,
                (_, "element" | "element_mut") if argument == 0 => Destination::Indexing,
                (_, "iterate") => Destination::Loop,
                (_, name) => OPERATORS
                    .iter()
                    .find(|(function, _)| *function == name)
                    .map_or(Destination::Other, |(_, sign)| Destination::Operator(sign)),
            },
        })
    }

    fn name_of(&self, callee: &Callee) -> &'a str {
        &self.body.environment.declarations.functions[callee.function].name
    }

    /// Lists the statements that lead to a local's first value, the last one first. It follows the first operand of
    /// each, and stops at the next variable that the user has named.
    pub fn history(&self, local: LocalId) -> Vec<PointId> {
        let earlier = |&point: &PointId| {
            let source = *self.body.nodes[point].used_locals().first()?;
            self.first_assignment[source].filter(|_| self.body.locals[source].written_name().is_none())
        };
        std::iter::successors(self.first_assignment[local], earlier).take(FARTHEST).collect()
    }

    /// For a temporary that an overloaded index or `*` has given, returns the call that has done so.
    pub fn overloading_call(&self, local: LocalId) -> Option<&'a Callee> {
        let is_overloaded = matches!(self.body.locals[local].origin, LocalOrigin::Indexed | LocalOrigin::Dereferenced);
        match &self.body.nodes[self.first_assignment[local].filter(|_| is_overloaded)?].statement {
            CfgStatement::Assign(_, Rvalue::Call(callee, _)) => Some(callee),
            _ => None,
        }
    }
}

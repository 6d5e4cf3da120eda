//! The constants, the built-in operations and the tests of a function. The checker carries them along, and only the
//! interpreter looks into them.

use crate::ids::{FunctionId, VariantId};
use crate::template::{Sink, Template};
use crate::types::ty::Ty;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Serialize, Deserialize)]
pub enum Constant {
    /// A value that its type says everything about: `()`, or a function.
    Empty,
    /// A whole number, a character or a `bool`.
    Number(i128),
    /// The digits of a float.
    Float(String),
    Text(Rc<str>),
    Bytes(Rc<[u8]>),
    /// A text that only the compiler knows, with the name of the macro that asks for it.
    UnknownText(String),
    /// The format string of a `format_args!`.
    Template(Rc<Template>),
    /// A named constant, with its type arguments.
    Item(FunctionId, Vec<Ty>),
    /// A reference to a static.
    Static(FunctionId),
    /// A `const N: usize` among the generics.
    Parameter(Ty),
}

impl Constant {
    /// Returns a copy in which each type is replaced.
    pub fn map(&self, mut change: impl FnMut(&Ty) -> Ty) -> Self {
        match self {
            Self::Item(id, types) => Self::Item(*id, types.iter().map(change).collect()),
            Self::Parameter(ty) => Self::Parameter(change(ty)),
            other => other.clone(),
        }
    }
}

/// A built-in operation. An operand of an operator may also be a shared reference to a number.
#[derive(Clone, Serialize, Deserialize)]
pub enum Operation {
    Binary(BinaryOperator),
    /// A compound assignment. The first operand is a mutable reference to the number that changes.
    Update(BinaryOperator),
    Negate,
    Not,
    Cast,
    /// Makes a named constant anew.
    Evaluate(Constant),
    /// Takes a reference to an array or a slice and an index, and gives a reference to that element.
    Element,
    /// A formatting macro. Its operands are references to its arguments.
    Format(Sink, Rc<Template>),
    /// Any operation in a graph from elsewhere, which is only checked.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl BinaryOperator {
    /// Returns the operator with this sign, which is one that the parser gives for anything but `&&` and `||`.
    pub fn of(sign: &str) -> Self {
        match sign {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "&" => Self::And,
            "|" => Self::Or,
            "^" => Self::Xor,
            "<<" => Self::ShiftLeft,
            ">>" => Self::ShiftRight,
            "==" => Self::Equal,
            "!=" => Self::Unequal,
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            _ => Self::AtLeast,
        }
    }

    /// Names the library's function for the operator. That for its compound assignment has `_assign` after the name.
    pub fn function(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Subtract => "sub",
            Self::Multiply => "mul",
            Self::Divide => "div",
            Self::Remainder => "rem",
            Self::And => "bitand",
            Self::Or => "bitor",
            Self::Xor => "bitxor",
            Self::ShiftLeft => "shl",
            Self::ShiftRight => "shr",
            Self::Equal => "equal",
            Self::Unequal => "unequal",
            Self::Less => "less",
            Self::AtMost => "at_most",
            Self::Greater => "greater",
            Self::AtLeast => "at_least",
        }
    }
}

/// What a pattern asks of one place.
#[derive(Clone, Serialize, Deserialize)]
pub enum PatternTest {
    Variant(VariantId),
    /// The whole number, character or `bool` is within this inclusive range.
    Range(i128, i128),
    Equals(Constant),
    ExactLength(usize),
    LeastLength(usize),
}

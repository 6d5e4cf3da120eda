//! The result of name resolution.

use super::scope::{ArrayLengths, TypeScope};
use crate::ids::{AdtId, FunctionId};
use crate::parse::ast::{self, FunctionKind};
use crate::source::Span;
use crate::types::declarations::{DeclarationTable, ImplDef};
use faultline_base::Result;
use std::rc::Rc;

/// One of the program's functions, constants or statics, with its syntax tree.
pub struct FunctionSource<'a> {
    pub id: FunctionId,
    pub tree: &'a ast::Function,
}

impl FunctionSource<'_> {
    /// Returns whether this is a constant or a static.
    pub fn is_constant(&self) -> bool {
        self.tree.kind != FunctionKind::Function
    }
}

/// Where a lifetime has to be written, and is not (E0106).
#[derive(Clone, Copy, Debug)]
pub enum LifetimeSite {
    Field,
    /// The lifetime is missing from a return type, and no parameter has one.
    ResultOfNone,
    /// The lifetime is missing from a return type, and the parameters have several.
    ResultOfSeveral,
}

#[derive(Default)]
pub struct ResolvedProgram<'a> {
    pub declarations: DeclarationTable,
    pub lengths: ArrayLengths,
    pub functions: Vec<FunctionSource<'a>>,
    pub missing_lifetimes: Vec<(Span, LifetimeSite)>,
    /// The impls that `derive` asks for, each with its type.
    pub derived: Vec<(AdtId, Rc<ImplDef>)>,
    pub in_library: bool,
}

impl<'a> ResolvedProgram<'a> {
    /// Returns the functions in the order in which they are checked. Constants come first, since a function may use
    /// the value of one that is declared after it.
    pub fn constants_first(&self) -> Vec<&FunctionSource<'a>> {
        let mut sources = Vec::from_iter(&self.functions);
        sources.sort_by_key(|source| !source.is_constant());
        sources
    }

    pub fn scope(&self) -> TypeScope<'_> {
        TypeScope::new(&self.declarations, &self.lengths, self.in_library)
    }

    /// Returns a scope in which the given generic parameters are declared.
    pub fn parameters(&self, given: &ast::Generics) -> Result<TypeScope<'_>> {
        let mut scope = self.scope();
        scope.add_parameters(given)?;
        Ok(scope)
    }
}

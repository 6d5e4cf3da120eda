//! The result of name resolution.

use super::names::NameScope;
use super::scope::{ArrayLengths, TypeScope};
use crate::edition::Edition;
use crate::ids::{AdtId, FunctionId, ScopeId, TraitId};
use crate::parse::ast::{self, FunctionKind};
use crate::source::Span;
use crate::types::declarations::{DeclarationTable, GenericsDef, ImplDef};
use crate::types::ty::Ty;
use std::rc::Rc;

/// One of the program's functions, constants or statics, with its syntax tree.
pub struct FunctionSource<'a> {
    pub id: FunctionId,
    pub tree: &'a ast::Function,
    /// The module or the block that it is in.
    pub scope: ScopeId,
}

impl FunctionSource<'_> {
    /// Returns whether this is a constant or a static.
    pub fn is_constant(&self) -> bool {
        self.tree.kind != FunctionKind::Function
    }
}

/// One of the program's impls, with or without a trait.
pub struct ImplSource<'a> {
    pub tree: &'a ast::Impl,
    pub generics: GenericsDef,
    pub owner: Ty,
    pub of_trait: Option<Rc<ImplDef>>,
    pub functions: Vec<FunctionId>,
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
    pub edition: Edition,
    pub lengths: ArrayLengths,
    pub functions: Vec<FunctionSource<'a>>,
    pub impls: Vec<ImplSource<'a>>,
    pub traits: Vec<(TraitId, &'a ast::Trait)>,
    pub missing_lifetimes: Vec<(Span, LifetimeSite)>,
    /// The impls that `derive` asks for, each with its type.
    pub derived: Vec<(AdtId, Rc<ImplDef>)>,
    pub in_library: bool,
}

impl ResolvedProgram<'_> {
    /// Returns the id among the declarations of a scope of the syntax tree.
    pub fn scope_id(&self, parsed: ScopeId) -> ScopeId {
        parsed + self.declarations.library.scope_count
    }

    pub fn names(&self, scope: ScopeId) -> NameScope<'_> {
        NameScope { declarations: &self.declarations, id: scope, in_library: self.in_library }
    }

    pub fn scope(&self, scope: ScopeId) -> TypeScope<'_> {
        TypeScope::new(self.names(scope), &self.lengths, self.edition)
    }

    /// Returns a scope in which the given generic parameters are declared.
    pub fn parameters(&self, scope: ScopeId, given: &ast::Generics) -> faultline_base::Result<TypeScope<'_>> {
        let mut scope = self.scope(scope);
        scope.add_parameters(given)?;
        Ok(scope)
    }
}

//! What this stage gives.

use super::scope::{Lengths, Scope};
use crate::parse::ast::{self};
use crate::source::Span;
use crate::types::declarations::{Declarations, Impl};
use faultline_base::Result;
use std::rc::Rc;

/// One of the program's functions, with its text.
pub struct Source<'a> {
    pub id: usize,
    pub tree: &'a ast::Function,
}

/// Where a lifetime has to be written, and is not (E0106).
#[derive(Clone, Copy)]
pub enum LifetimeSite {
    Field,
    /// In a return type, when no parameter has a lifetime.
    ResultOfNone,
    /// In a return type, when the parameters have several.
    ResultOfSeveral,
}

pub struct Resolved<'a> {
    pub declarations: Declarations,
    pub lengths: Lengths,
    pub functions: Vec<Source<'a>>,
    pub missing_lifetimes: Vec<(Span, LifetimeSite)>,
    /// The impls that `derive` asks for, by type.
    pub derived: Vec<(usize, Rc<Impl>)>,
    pub in_library: bool,
}

impl Resolved<'_> {
    pub fn scope(&self) -> Scope<'_> {
        Scope::new(&self.declarations, &self.lengths, self.in_library)
    }

    pub fn parameters(&self, given: &ast::Generics) -> Result<Scope<'_>> {
        let mut scope = self.scope();
        scope.add_parameters(given).map(|()| scope)
    }
}

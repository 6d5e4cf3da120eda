//! What is known while `syn`'s tree is converted to ours. `items.rs`, `functions.rs` and `expressions.rs` do the work.

use super::ast::{Program, ScopeOutline};
use super::attributes::Reading;
use crate::ids::ScopeId;
use crate::limits::MOST_TYPES;
use crate::source::Span;
use faultline_base::Result;

pub struct Converter {
    pub program: Program,
    /// The module or the block that is being read.
    pub scope: ScopeId,
    pub reading: Reading,
    /// The span that was read last. An error about something without a span of its own points here.
    pub near: Span,
    /// The number of `break` and `continue` expressions that have been read.
    pub jumps: usize,
    /// The number of expressions around the one that is being read.
    pub depth: usize,
}

impl Converter {
    pub fn new(reading: Reading, near: Span) -> Self {
        let mut program = Program::default();
        let module = Some(if reading.is_library() { "std" } else { "crate" }.into());
        let scope = program.scopes.push(ScopeOutline { parent: None, module });
        Self { program, scope, reading, near, jumps: 0, depth: 0 }
    }

    /// Adds a module with this name, or else a block, inside the scope that is being read.
    pub fn add_scope(&mut self, module: Option<String>) -> Result<ScopeId> {
        if self.program.scopes.len() > MOST_TYPES {
            return Err(self
                .near
                .too_large(format!("the program has more than {MOST_TYPES} modules and blocks with items")));
        }
        Ok(self.program.scopes.push(ScopeOutline { parent: Some(self.scope), module }))
    }

    pub fn within<T>(&mut self, scope: ScopeId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let outcome = read(self);
        self.scope = outer;
        outcome
    }
}

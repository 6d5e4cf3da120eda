//! The library with its bodies. The interpreter's build script makes it, so a run only has to decode what it uses.

use super::code::FunctionCode;
use crate::check::InferredFunction;
use crate::edition::Edition;
use crate::ids::FunctionId;
use crate::infer::infer;
use crate::limits::Budget;
use crate::lower::captures::find_captures;
use crate::parse::ast::ExprKind;
use crate::parse::text::parse_library;
use crate::purpose::Purpose;
use crate::resolve::{FunctionSource, ResolvedProgram, declare};
use crate::types::declarations::DeclarationTable;
use crate::types::environment::Environment;
use crate::types::lazy_table::LazyTable;
use faultline_base::{Error, Result};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub struct RunnableLibrary {
    pub declarations: DeclarationTable,
    pub code: LazyTable<FunctionId, FunctionCode>,
}

impl RunnableLibrary {
    /// Checks the types of the library's bodies, and builds their graphs. Fails with all the mistakes that it finds.
    pub fn build(text: &str) -> std::result::Result<Self, Vec<Error>> {
        let tree = parse_library(text, Purpose::Running).map_err(|error| vec![error])?;
        let resolved = declare(&tree, None, Edition::default()).map_err(|error| vec![error])?;
        let mut code = LazyTable::default();
        for _ in 0..resolved.declarations.functions.count() {
            code.push(Rc::default());
        }
        let mut mistakes = Vec::new();
        for source in &resolved.functions {
            match code_of(&resolved, source) {
                Ok(function) => code.set(source.id, Rc::new(function)),
                Err(mistake) => mistakes.push(mistake),
            }
        }
        mistakes.dedup_by(|one, other| one.place() == other.place());
        if mistakes.is_empty() { Ok(Self { declarations: resolved.declarations, code }) } else { Err(mistakes) }
    }
}

fn code_of(resolved: &ResolvedProgram, source: &FunctionSource) -> Result<FunctionCode> {
    let is_empty = |body: &ExprKind| matches!(body, ExprKind::Block(_, statements, None) if statements.is_empty());
    if source.tree.body.as_ref().is_none_or(|body| is_empty(&body.kind)) {
        return Ok(FunctionCode { marks: source.tree.marks.clone(), ..FunctionCode::default() });
    }
    let budget = Budget::unlimited();
    let generics = &resolved.declarations.functions[source.id].generics;
    let environment =
        Environment { assumes_sizes: true, ..Environment::new(&resolved.declarations, generics, &budget) };
    let Some((typed, mut solver)) = infer(resolved, source, &environment, &Rc::default())? else {
        return Err(source.tree.span.mistake("this function, or an item that it uses, lacks a lifetime"));
    };
    let captures = find_captures(&typed, &mut solver, resolved.edition)?;
    FunctionCode::of(&mut InferredFunction { source, typed, captures, solver }, resolved.edition)
}

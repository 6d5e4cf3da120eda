//! The library, which is read once from `prelude.txt`, and a program's items on top of it.

use super::declare::declare;
use super::resolved::ResolvedProgram;
use super::validity;
use crate::limits::Budget;
use crate::parse::{self, ast::Item};
use crate::types::declarations::DeclarationTable;
use faultline_base::Result;

thread_local! {
    static LIBRARY: Result<DeclarationTable> = library().map_err(|error| error.within("the prelude"));
}

fn library() -> Result<DeclarationTable> {
    Ok(declare(&parse::parse_library(include_str!("../prelude.txt"))?, None)?.declarations)
}

pub fn resolve<'a>(items: &'a [Item], budget: &Budget) -> Result<ResolvedProgram<'a>> {
    let library = LIBRARY.with(Clone::clone)?;
    let first_adt = library.adts.next_idx();
    let resolved = declare(items, Some(library))?;
    validity::check(&resolved, first_adt, budget)?;
    Ok(resolved)
}

//! The library, which is read once from `prelude.txt`, and a program's items on top of it.

use super::declare::declare;
use super::resolved::Resolved;
use super::validity;
use crate::limits::Budget;
use crate::parse::{self, ast::Item};
use crate::types::declarations::Declarations;
use faultline_base::Result;

thread_local! {
    static LIBRARY: Result<Declarations> = library().map_err(|error| error.within("the prelude"));
}

fn library() -> Result<Declarations> {
    Ok(declare(&parse::library(include_str!("../prelude.txt"))?, None)?.declarations)
}

pub fn resolve<'a>(items: &'a [Item], budget: &Budget) -> Result<Resolved<'a>> {
    let library = LIBRARY.with(Clone::clone)?;
    let first_adt = library.adts.len();
    let resolved = declare(items, Some(library))?;
    validity::check(&resolved, first_adt, budget).map(|()| resolved)
}

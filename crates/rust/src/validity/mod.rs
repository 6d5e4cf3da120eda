//! Checks that a program's items are well formed, as rustc does. A program that fails here gets no verdict on its
//! borrows.

mod adts;
mod coherence;
mod conformance;
mod functions;
mod impls;
mod written_types;

use crate::ids::{AdtId, ids_in};
use crate::limits::Budget;
use crate::resolve::ResolvedProgram;
use faultline_base::Result;
pub use written_types::check_type;

pub fn check_items(resolved: &ResolvedProgram, budget: &Budget) -> Result<()> {
    let declarations = &resolved.declarations;
    for id in ids_in::<AdtId>(0..declarations.adts.len()).filter(|&id| declarations.adts[id].is_user_defined) {
        adts::check_adt(declarations, id, budget)?;
    }
    coherence::check(resolved, budget)?;
    for (id, derived) in &resolved.derived {
        adts::check_derived(declarations, *id, derived, budget)?;
    }
    for &(id, tree) in &resolved.traits {
        impls::check_trait(declarations, id, tree.name.span, budget)?;
    }
    for source in &resolved.impls {
        impls::check_impl(declarations, source, budget)?;
    }
    for source in &resolved.functions {
        functions::check_signature(resolved, source, budget)?;
    }
    Ok(())
}

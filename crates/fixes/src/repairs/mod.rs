//! The families of repairs. Each proposes whatever might help, since the checker throws out what does not.
//!
//! The checker cannot tell whether an edit keeps the program's meaning, so each family must see to that itself. None
//! deletes what the program does, and none makes a copy of a value in order to change the copy in its place.

mod clones;
mod copies;
mod fields;
mod hoisting;
mod lending;
mod lifetimes;
mod lookups;
mod mutability;
mod order;
mod owned_results;
mod scopes;
mod splitting;

use crate::edit::Repair;
use crate::site::Site;

pub fn proposals(site: &Site) -> Vec<Repair> {
    let families: [fn(&Site, &mut Vec<Repair>); 14] = [
        mutability::propose,
        lookups::propose,
        splitting::propose,
        fields::propose,
        lending::propose,
        lending::propose_taking,
        scopes::propose,
        hoisting::propose,
        lifetimes::propose,
        order::propose,
        order::propose_a_later_borrow,
        owned_results::propose,
        copies::propose,
        clones::propose,
    ];
    let mut repairs = Vec::new();
    for (family, propose) in families.into_iter().enumerate() {
        let known = repairs.len();
        propose(site, &mut repairs);
        repairs[known..].iter_mut().for_each(|repair| repair.family = family);
    }
    repairs
}

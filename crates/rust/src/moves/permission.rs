//! What the way to a place allows, whatever is borrowed.

use crate::lower::graph::{Body, Place, Step};
use crate::types::declarations::Declarations;
use crate::types::ty::Head;

/// Why a value cannot be moved out of its place.
#[derive(Clone, Copy, PartialEq)]
pub enum Immovable {
    BehindReference,
    Element,
    BeforeDestructor,
}

pub fn immovable(body: &Body, place: &Place, declarations: &Declarations) -> Option<Immovable> {
    let types = if place.steps.is_empty() { Vec::new() } else { body.types_along(place, declarations) };
    place.steps.iter().zip(types.windows(2)).find_map(|(step, pair)| match (step, pair[0].head, pair[1].head) {
        (Step::Index, ..) | (_, Head::Slice, _) | (_, Head::Reference(_), Head::Array | Head::Slice) => {
            Some(Immovable::Element)
        }
        (_, Head::Reference(_), _) => Some(Immovable::BehindReference),
        _ => declarations.adt_of(&pair[0]).is_some_and(|adt| adt.has_destructor).then_some(Immovable::BeforeDestructor),
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReadOnly {
    /// Its local is not declared `mut`.
    Local,
    /// It is behind a shared reference, which is the place with so many steps.
    Shared(usize),
}

/// A mutable reference can be written through even if the variable that holds it is not `mut`.
pub fn read_only(body: &Body, place: &Place, declarations: &Declarations) -> Option<ReadOnly> {
    let types = body.types_along(place, declarations);
    let followed =
        |is_mutable| types[..place.steps.len()].iter().rposition(|base| base.head == Head::Reference(is_mutable));
    let is_own = !body.locals[place.local].is_mutable && followed(true).is_none();
    followed(false).map(ReadOnly::Shared).or(is_own.then_some(ReadOnly::Local))
}

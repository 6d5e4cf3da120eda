//! Decides whether the path to a place allows moving out of it or changing it, regardless of any loan.

use crate::lower::graph::{Body, MemoryPlace, Projection};
use crate::types::declarations::DeclarationTable;
use crate::types::ty::TyHead;

/// Why a value cannot be moved out of its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Immovable {
    BehindReference,
    Element,
    BeforeDestructor,
}

pub fn immovable(body: &Body, place: &MemoryPlace, declarations: &DeclarationTable) -> Option<Immovable> {
    let types = if place.projections.is_empty() { Vec::new() } else { body.types_along(place) };
    if body.locals[place.local].origin.hidden_projections() > 0 {
        return Some(Immovable::BehindReference);
    }
    place.projections.iter().zip(types.windows(2)).find_map(|(projection, pair)| {
        match (projection, pair[0].head, pair[1].head) {
            (Projection::Index, ..)
            | (_, TyHead::Slice, _)
            | (_, TyHead::Reference(_), TyHead::Array | TyHead::Slice) => Some(Immovable::Element),
            (_, TyHead::Reference(_), _) => Some(Immovable::BehindReference),
            _ => declarations
                .adt_of(&pair[0])
                .is_some_and(|adt| adt.has_destructor)
                .then_some(Immovable::BeforeDestructor),
        }
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReadOnly {
    /// The place's local is not declared `mut`.
    Local,
    /// The place is behind a shared reference, which is its prefix with this many projections.
    Shared(usize),
}

/// Returns why the place cannot be changed, or None if it can. A mutable reference can be written through even if the
/// variable that holds it is not `mut`.
pub fn read_only(body: &Body, place: &MemoryPlace) -> Option<ReadOnly> {
    let types = body.types_along(place);
    let followed = |is_mutable| {
        types[..place.projections.len()].iter().rposition(|base| base.head == TyHead::Reference(is_mutable))
    };
    if let Some(length) = followed(false) {
        Some(ReadOnly::Shared(length))
    } else if !body.locals[place.local].is_mutable
        && followed(true).is_none_or(|last| last < body.locals[place.local].origin.hidden_projections())
    {
        Some(ReadOnly::Local)
    } else {
        None
    }
}

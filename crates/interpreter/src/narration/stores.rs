//! The sentence of an assignment, which tells where its value comes from.

use super::deeds::Deed;
use super::origins::Origin;
use super::{Narrator, is_or_are, variable, variables};
use crate::snapshot::{PointerRole, PointerView, ValueShape, ValueView};
use faultline_base::sentence::strong;
use faultline_base::{Sentence, sentence};

impl Narrator<'_> {
    /// `name` is how the sentence calls the place that has got the value.
    pub(super) fn stored(&self, deed: &Deed, name: &Sentence, origin: &Origin) -> Sentence {
        handed_over(deed, name, origin)
            .or_else(|| self.cloned(deed, name, origin))
            .or_else(|| self.moved_into(deed, name, origin))
            .or_else(|| library_pointer(deed, name, origin))
            .unwrap_or_else(|| self.made(deed, name, origin))
    }

    /// Tells whether the stored value points at a heap block that this step has made.
    fn owns_a_new_block(&self, deed: &Deed) -> bool {
        let newest = self.observed.newest_block_before;
        let mut arrows = deed.value.iter().flat_map(ValueView::all).filter_map(ValueView::arrow);
        arrows.any(|(pointer, target)| pointer.kind == PointerRole::Owner && target.block > newest)
    }

    fn cloned(&self, deed: &Deed, name: &Sentence, origin: &Origin) -> Option<Sentence> {
        let (old, clone) = (variable(origin.cloned()?), strong("clone"));
        let mut arrows = deed.value.iter().flat_map(ValueView::all).filter_map(ValueView::arrow);
        let counted = arrows.find(|(pointer, _)| ["Rc", "Arc", "Weak"].contains(&&*pointer.title));
        let count = counted.map(|(pointer, _)| if pointer.kind == PointerRole::Weak { "weak" } else { "strong" });
        Some(match (origin, count) {
            (Origin::Call(..), _) if deed.is_a_reference => {
                sentence!("{name} gets a copy of the reference {old}. What that points at is not cloned.")
            }
            (Origin::Call(..), _) if self.owns_a_new_block(deed) => {
                sentence!("{name} gets a {clone} of {old}, which is a second value with its own memory on the heap.")
            }
            (Origin::Call(..), Some(count)) => {
                sentence!("{name} shares the block of {old}. Nothing is copied, and the {count} count goes up by one.")
            }
            (Origin::Call(..), None) => sentence!("{name} gets a {clone} of {old}, which is a second value."),
            _ if !origin.moved().is_empty() => return None,
            (_, Some(count)) if !self.owns_a_new_block(deed) => {
                sentence!("{name} gets a new value that shares the block of {old}, whose {count} count goes up by one.")
            }
            _ => sentence!("{name} gets a new value, which holds a {clone} of {old}."),
        })
    }

    fn moved_into(&self, deed: &Deed, name: &Sentence, origin: &Origin) -> Option<Sentence> {
        let moved = Some(origin.moved()).filter(|moved| !moved.is_empty())?;
        let listed = variables(&moved);
        match origin {
            Origin::Call(..) if self.observed.has_come_back => None,
            Origin::Call(function, _) if !(function.ends_with("::new") && self.owns_a_new_block(deed)) => {
                Some(sentence!(
                    "{listed} {} moved into {}, and {name} gets the result.",
                    is_or_are(&moved),
                    strong(function)
                ))
            }
            _ if moved == [name.plain()] => {
                Some(sentence!("{name} gets a new value, which takes ownership of its old value."))
            }
            _ => Some(sentence!("{name} gets a new value, which takes ownership of {listed}.")),
        }
    }

    fn made(&self, deed: &Deed, name: &Sentence, origin: &Origin) -> Sentence {
        if self.owns_a_new_block(deed) {
            let what = pointer_of(deed).map_or("value", |pointer| &pointer.title);
            return sentence!("{name} gets a new {what}, which owns memory on the heap.");
        }
        match (origin, deed.value_text()) {
            (_, Some(text)) => sentence!("{name} is set to {text}."),
            (Origin::Call(function, _), _) if ["call", "call_mut", "call_once"].contains(&function.as_str()) => {
                sentence!("{name} gets the result of the call.")
            }
            // Which of several borrowed arguments the result points into is for the picture to show.
            (Origin::Call(function, arguments), _)
                if deed.holds_a_borrow() && arguments.iter().filter_map(Origin::receiver).count() > 1 =>
            {
                sentence!("{name} gets the result of {}, which holds a borrow.", strong(function))
            }
            (Origin::Call(function, _), _) => match origin.receiver().filter(|_| deed.holds_a_borrow()) {
                Some((whole, _)) => {
                    sentence!("{name} gets the result of {}, which borrows from {}.", strong(function), variable(whole))
                }
                None => sentence!("{name} gets the result of {}.", strong(function)),
            },
            (Origin::Made(parts), _) => match parts.iter().find_map(Origin::receiver).filter(|_| deed.holds_a_borrow())
            {
                Some((whole, _)) => sentence!("{name} gets a new value, which borrows from {}.", variable(whole)),
                None => sentence!("{name} gets a new value."),
            },
            _ => sentence!("{name} gets a new value."),
        }
    }
}

fn pointer_of(deed: &Deed) -> Option<&PointerView> {
    if let ValueShape::Pointer(pointer) = &deed.value.as_ref()?.shape { Some(pointer) } else { None }
}

/// Words a value that comes straight from a variable: by a move, a copy, a borrow or a capture.
fn handed_over(deed: &Deed, name: &Sentence, origin: &Origin) -> Option<Sentence> {
    Some(match origin {
        Origin::Moved(old) => {
            let old = variable(old);
            sentence!("The value of {old} {} to {name}, so {old} no longer owns it.", strong("moves"))
        }
        Origin::Taken(old) => sentence!("{name} takes the value of {}, whose owner keeps it too.", variable(old)),
        Origin::Copied(old) if deed.is_a_reference => {
            sentence!("{name} gets a copy of the reference {}, so both point at the same place.", variable(old))
        }
        Origin::Copied(old) => match deed.value_text() {
            Some(text) => sentence!("{name} gets a {} of {}, which is {text}.", strong("copy"), variable(old)),
            None => sentence!("{name} gets a {} of {}.", strong("copy"), variable(old)),
        },
        Origin::Borrowed(place, true) => {
            sentence!("{name} is a mutable reference to {}, so it may change that value.", variable(place))
        }
        Origin::Borrowed(place, false) => {
            sentence!("{name} is a shared reference to {}. It only borrows that value.", variable(place))
        }
        Origin::Closure(captures) => sentence!("{name} is a closure that {}.", capturing(captures)),
        Origin::Call(..) | Origin::Made(_) => return None,
    })
}

/// Words a guard of a `RefCell`, a `Weak`, or a collection that has no buffer yet.
fn library_pointer(deed: &Deed, name: &Sentence, origin: &Origin) -> Option<Sentence> {
    let pointer = pointer_of(deed)?;
    let source = origin.receiver().map(|(source, _)| variable(source));
    Some(match (pointer.title.as_str(), source) {
        ("Ref", Some(cell)) => {
            sentence!("{name} borrows {cell} for reading. The RefCell counts that borrow until {name} is dropped.")
        }
        ("RefMut", Some(cell)) => {
            sentence!("{name} borrows {cell} mutably. The RefCell allows no other borrow until {name} is dropped.")
        }
        ("Weak", Some(owner)) if pointer.target.is_some() => {
            sentence!("{name} points weakly at the block of {owner}, which does not keep that value alive.")
        }
        (title, _) if pointer.target.is_none() && pointer.notes.iter().any(|note| note == "len 0") => {
            sentence!("{name} is an empty {title}, which has no memory on the heap yet.")
        }
        _ => return None,
    })
}

fn capturing(captures: &[Origin]) -> Sentence {
    let described = captures.iter().take(super::MOST_NAMES).filter_map(|capture| match capture {
        Origin::Moved(name) => Some(sentence!("takes ownership of {}", variable(name))),
        Origin::Copied(name) => Some(sentence!("has its own copy of {}", variable(name))),
        Origin::Borrowed(name, is_mutable) => {
            Some(sentence!("borrows {}{}", variable(name), if *is_mutable { " mutably" } else { "" }))
        }
        _ => None,
    });
    let described: Vec<Sentence> = described.collect();
    if described.is_empty() { "captures nothing".into() } else { Sentence::series(&described, "and") }
}

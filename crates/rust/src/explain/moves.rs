//! Explains what has moved a value, and why a value cannot be moved from where it is.

use super::Explanation;
use super::explainer::Explainer;
use crate::ids::PointId;
use crate::lower::graph::{CfgNode, CfgStatement, LocalOrigin, MemoryPlace, Projection, Rvalue};
use crate::moves::Immovable;
use crate::types::ty::{Ty, TyHead};
use crate::value_flow::{Destination, NamedCall};
use faultline_base::{Sentence, sentence};

/// A statement that takes a value out of a place.
struct Move<'a> {
    explainer: &'a Explainer<'a>,
    point: PointId,
    name: Sentence,
    /// The place as it can be written, if it can.
    code: Option<String>,
    ty: Ty,
    destination: Destination<'a>,
    is_by_a_pattern: bool,
    /// Whether the place is behind a reference, so that a borrow of it could be returned.
    is_borrowed_from_outside: bool,
}

pub fn used_after_move(
    explainer: &Explainer,
    point: PointId,
    used: &MemoryPlace,
    moved_at: PointId,
    moved: &MemoryPlace,
) -> Explanation {
    let taking = Move::at(explainer, moved_at, moved);
    let (extent, otherwise) = if explainer.analysis.body.is_a_round_earlier(moved_at, point) {
        (
            sentence!("The first round of the loop moves it, so the next round finds nothing there."),
            sentence!("Make a new value in each round."),
        )
    } else {
        // Two operands of one operator cannot be put in another order.
        let is_needed_twice = matches!(
            (taking.destination, explainer.flow.destination(point)),
            (Destination::Operator(_), Destination::Operator(_))
        );
        let reordering =
            if is_needed_twice { Sentence::default() } else { sentence!("Do what needs it before it is moved.") };
        let whole = sentence!("Once a part is gone, {} cannot be used as a whole.", explainer.place(used, point));
        (if moved.projections.len() > used.projections.len() { whole } else { Sentence::default() }, reordering)
    };
    let advice = Sentence::paragraph(&[&taking.lending().unwrap_or(otherwise), &taking.copying()]);
    Explanation::new(&[&taking.taker(), &taking.why_no_copy(), &extent], advice)
}

pub fn immovable(explainer: &Explainer, point: PointId, place: &MemoryPlace, cause: Immovable) -> Explanation {
    let taking = Move::at(explainer, point, place);
    let body = &explainer.analysis.body;
    let container = explainer.flow.overloading_call(place.local).map(|call| &call.types[0]);
    let mut lending = taking.lending().unwrap_or_default();
    let mut taking_out = Sentence::default();
    let obstacle = match (cause, body.locals[place.local].origin, container) {
        (Immovable::BehindReference, LocalOrigin::Captured { references }, _)
            if !place.projections[references..].contains(&Projection::Deref) =>
        {
            lending = sentence!("Only borrow it in the closure, or let each call make its own value.");
            sentence!("The closure may be called more than once, and only the first call would find the value there.")
        }
        (_, LocalOrigin::Static, _) => sentence!("A static must keep its value for the whole program."),
        (_, LocalOrigin::GuardView, _) => sentence!("If the guard failed, the next arm would still need the value."),
        (_, LocalOrigin::Indexed, Some(container)) => {
            taking_out = sentence!("If the collection may be changed, `remove` takes an element out for good.");
            sentence!(
                "The {} still owns the element, and must keep a value in its place.",
                explainer.type_name(container)
            )
        }
        (_, LocalOrigin::Dereferenced, Some(pointer)) => {
            taking_out = match explainer.library_name(pointer) {
                name @ ("Rc" | "Arc") => sentence!("`{name}::into_inner` takes the value out of its last owner."),
                "MutexGuard" | "RefMut" | "RwLockWriteGuard" => taking.swapping(),
                _ => Sentence::default(),
            };
            sentence!(
                "The {} only lends the value, which must still be there afterwards.",
                explainer.type_name(pointer)
            )
        }
        (Immovable::Element, ..) => {
            taking_out =
                sentence!("`swap` exchanges two elements, and `mem::replace` takes one out and leaves another.");
            sentence!("The element still belongs to its array or slice.")
        }
        (Immovable::BeforeDestructor, ..) => {
            taking_out = taking.swapping();
            let types = body.types_along(place);
            let has_a_drop =
                |ty: &&Ty| explainer.analysis.declarations.adt_of(ty).is_some_and(|adt| adt.has_destructor);
            let around = types.iter().find(has_a_drop).map(|ty| explainer.type_name(ty)).unwrap_or_default();
            sentence!("The `drop` of {around} will run later, and needs every field.")
        }
        (Immovable::BehindReference, ..) => {
            if !body.types_along(place).iter().any(|ty| ty.head == TyHead::Reference(false)) {
                taking_out = taking.swapping();
            }
            // A sentence before this one may speak of another method's `self`.
            let name = explainer.variable(place.local).filter(|name| name.plain() != "self");
            let reference = name.unwrap_or_else(|| "This code".into());
            sentence!("{reference} only borrows it, and the real owner must still have it afterwards.")
        }
    };
    let mut advice = Sentence::paragraph(&[&lending, &taking_out, &taking.copying()]);
    if advice.is_empty() {
        advice = sentence!("Work with a reference to it, or get hold of its owner by value.");
    }
    Explanation::new(&[&taking.taker(), &taking.why_no_copy(), &obstacle], advice)
}

impl<'a> Move<'a> {
    fn at(explainer: &'a Explainer<'a>, point: PointId, place: &MemoryPlace) -> Self {
        Self {
            explainer,
            point,
            name: explainer.place(place, point),
            code: explainer.code(place, point),
            ty: explainer.type_of(place),
            destination: explainer.flow.destination(point),
            is_by_a_pattern: explainer.analysis.body.nodes[point].matched.is_some(),
            is_borrowed_from_outside: matches!(
                explainer.analysis.body.locals[place.local].ty.head,
                TyHead::Reference(_)
            ),
        }
    }

    /// Says what takes the value.
    fn taker(&self) -> Sentence {
        let name = &self.name;
        match self.destination {
            _ if self.is_left_over() => sentence!("The `..` moves every field that is not listed into the new struct."),
            Destination::Loop => sentence!("`for` takes {name} by value, and uses it up."),
            Destination::Call(call) if call.is_receiver() => {
                sentence!("{} takes `self` by value, so calling it uses up {name}.", self.explainer.callee(&call))
            }
            Destination::Call(call) => {
                sentence!("{} takes its argument by value, so it becomes the owner.", self.explainer.callee(&call))
            }
            Destination::Variable(local) => {
                let variable = self.explainer.variable(local).unwrap_or_default();
                if self.is_by_a_pattern {
                    sentence!("The pattern binds {variable} by value, so {variable} becomes the owner.")
                } else {
                    sentence!("Storing the value in {variable} makes {variable} its owner.")
                }
            }
            Destination::Closure if self.is_marked_move() => {
                sentence!("A `move` closure becomes the owner of all that it uses.")
            }
            Destination::Closure => {
                sentence!("The closure’s body takes {name} by value, so the closure becomes its owner.")
            }
            Destination::Called if matches!(self.ty.head, TyHead::Closure(_)) => {
                sentence!("{name} gives away {}, so it is an `FnOnce`, and one call uses it up.", self.given_away())
            }
            Destination::Called => sentence!("{name} is only known to be an `FnOnce`, so one call uses it up."),
            Destination::Operator(sign) => sentence!("`{sign}` takes {name} by value."),
            Destination::Part => sentence!("Putting {name} into a new value makes that its owner."),
            Destination::Returned => sentence!("Returning the value would make the caller its owner."),
            Destination::Indexing | Destination::Other => Sentence::default(),
        }
    }

    /// Names what the closure that is called has moved into itself, and so may give away.
    fn given_away(&self) -> Sentence {
        let analysis = self.explainer.analysis;
        let is_its_capture =
            |node: &CfgNode| node.capture.is_some() && self.ty.head == TyHead::Closure(node.span.start);
        let captures = analysis.body.nodes.iter_enumerated().filter(|(_, node)| is_its_capture(node));
        let moved: Vec<_> =
            captures.filter_map(|(point, node)| Some((point, *node.moved_places().first()?, node.capture?))).collect();
        match moved[..] {
            [(point, place, used_at)] => sentence!(
                "{}, which it has captured and uses on line {}",
                self.explainer.place(place, point),
                used_at.line()
            ),
            _ => "something that it has captured".into(),
        }
    }

    fn is_marked_move(&self) -> bool {
        let analysis = self.explainer.analysis;
        analysis.span(self.point).text(analysis.lines).starts_with("move")
    }

    fn why_no_copy(&self) -> Sentence {
        if matches!(self.destination, Destination::Called) {
            Sentence::default()
        } else {
            self.explainer.not_copy(&self.ty)
        }
    }

    /// Says how the same code could do without the move, if there is a usual way.
    fn lending(&self) -> Option<Sentence> {
        let reference = match (&self.code, self.ty.head) {
            (Some(code), TyHead::Reference(_)) => sentence!("`&mut *{code}`"),
            (Some(code), _) => sentence!("`&{code}`"),
            (None, _) => "a reference to it".into(),
        };
        let is_in_a_closure = self.explainer.analysis.body.owner.closure.is_some();
        Some(match self.destination {
            Destination::Called => {
                sentence!("Let the closure borrow or clone what it gives away, so that it can be called again.")
            }
            _ if self.is_shared() => Sentence::default(),
            _ if self.is_left_over() => return None,
            Destination::Loop => sentence!("Loop over {reference} to borrow it."),
            Destination::Variable(_) if self.is_by_a_pattern => {
                sentence!("Match on a reference, or write `ref` before the name, to borrow it.")
            }
            Destination::Variable(_) if self.code.is_none() => {
                sentence!("Write `&` before it if you only need to read it.")
            }
            Destination::Variable(_) => sentence!("Write {reference} if you only need to read it."),
            Destination::Call(call) => return self.lending_to(&call, &reference),
            Destination::Returned if self.explainer.is_a_sorting_key() => {
                sentence!("A key has to be owned, but `sort_by` can compare two references.")
            }
            Destination::Returned if !self.is_borrowed_from_outside => return None,
            Destination::Returned if is_in_a_closure => sentence!("Return {reference} if a reference will do."),
            Destination::Returned => sentence!("Change the return type to a reference, and return {reference}."),
            Destination::Operator(_) if self.explainer.library_name(&self.ty) == "String" => {
                sentence!("`format!` joins strings without taking any of them.")
            }
            _ => return None,
        })
    }

    fn lending_to(&self, call: &NamedCall, reference: &Sentence) -> Option<Sentence> {
        let (name, function) = (self.explainer.callee(call), call.function);
        Some(match (call.is_receiver(), call.is_user_defined) {
            (true, true) if function.owner.as_ref() == Some(&function.output) => {
                sentence!("Keep the value that {name} returns, and go on with that.")
            }
            (true, true) => sentence!("Let {name} take `&self` if it only reads."),
            (false, true) => {
                sentence!("If {name} only reads the value, let it take a reference, and pass {reference}.")
            }
            (true, false) if function.name == "into_iter" => sentence!("Call `iter()` to borrow the elements."),
            (true, false)
                if matches!(self.explainer.library_name(&self.ty), "Option" | "Result") && function.name != "into" =>
            {
                sentence!("Call `as_ref()` or `as_mut()` before {name}, to borrow what is inside.")
            }
            (true, false) if matches!(&*function.name, "take" | "take_while" | "map_while" | "zip") => {
                sentence!("Call `by_ref()` before {name}, to go on afterwards where it has stopped.")
            }
            (true, false) if self.explainer.implements(&self.ty, "Iterator") => {
                sentence!("To go through the items twice, collect them into a vector first.")
            }
            _ => return None,
        })
    }

    /// Tells whether a clone of the value shares what is in it.
    fn is_shared(&self) -> bool {
        matches!(self.explainer.library_name(&self.ty), "Rc" | "Arc" | "Sender" | "SyncSender")
    }

    /// Tells whether the value is one of the fields that the `..` in a struct expression takes.
    fn is_left_over(&self) -> bool {
        matches!(
            self.explainer.analysis.body.nodes[self.point].statement,
            CfgStatement::Assign(_, Rvalue::Build { .. })
        )
    }

    /// Says how to take the value out of a place that has to keep one.
    fn swapping(&self) -> Sentence {
        if self.explainer.library_name(&self.ty) == "Option" {
            sentence!("`take()` moves the value out and leaves `None`.")
        } else if self.explainer.implements(&self.ty, "Default") {
            sentence!("Given a `&mut` to it, `mem::take` moves it out and leaves a default value.")
        } else {
            sentence!(
                "To move it out, keep it in an `Option` and call `take()`, or leave another value with `mem::replace`."
            )
        }
    }

    /// Says how to get a second value, if the type allows that.
    fn copying(&self) -> Sentence {
        let (explainer, name) = (self.explainer, self.explainer.type_name(&self.ty));
        let own = explainer.analysis.declarations.adt_of(&self.ty).filter(|adt| adt.is_user_defined);
        let could_be_copy = own.is_some_and(|adt| {
            !adt.has_destructor
                && adt.generics.types.is_empty()
                && adt.field_types().all(|field| explainer.implements(field, "Copy"))
        });
        match self.ty.head {
            TyHead::Closure(_) => Sentence::default(),
            _ if self.is_shared() => {
                sentence!("Give each user a `clone()` of its own. That is cheap, and they all share the one value.")
            }
            _ if could_be_copy => {
                sentence!("With `#[derive(Clone, Copy)]` on {name}, it would be copied and not moved.")
            }
            _ if explainer.implements(&self.ty, "Clone") => {
                sentence!("If you need a second value, move a `clone()` of it.")
            }
            TyHead::Parameter(_) => sentence!(
                "With the bound `Copy` on {name} it would be copied, and with `Clone` you could move a clone."
            ),
            _ if own.is_some() => sentence!("If you need a second value, implement `Clone` for {name}."),
            _ => Sentence::default(),
        }
    }
}

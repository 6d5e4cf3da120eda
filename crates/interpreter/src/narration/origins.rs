//! Traces a value back through the temporaries of its statement, to the variable or the call that it comes from.

use crate::causes::Namer;
use faultline_rust::runnable::{CallOrigin, LocalOrigin, MemoryPlace, Operand, Rvalue, TyHead};

/// No more temporaries than this are followed.
const MOST_HOPS: usize = 12;

pub enum Origin {
    Moved(String),
    /// The value is moved out from behind a reference, which only a rejected program does.
    Taken(String),
    Copied(String),
    /// The `bool` says whether the borrow is mutable.
    Borrowed(String, bool),
    /// The result of the function of this name, with the origins of its arguments.
    Call(String, Vec<Origin>),
    Closure(Vec<Origin>),
    /// Anything else, with the origins of what it is made from.
    Made(Vec<Origin>),
}

impl Origin {
    /// Lists the variables that are moved into the value.
    pub fn moved(&self) -> Vec<&str> {
        match self {
            Self::Moved(name) => vec![name],
            Self::Taken(_) | Self::Copied(_) | Self::Borrowed(..) => Vec::new(),
            Self::Call(_, parts) | Self::Closure(parts) | Self::Made(parts) => {
                parts.iter().flat_map(Self::moved).collect()
            }
        }
    }

    /// For a call, lists the variables that it borrows mutably.
    pub fn lent_mutably(&self) -> Vec<&str> {
        let Self::Call(_, arguments) = self else { return Vec::new() };
        arguments
            .iter()
            .filter_map(Self::receiver)
            .filter(|(_, is_mutable)| *is_mutable)
            .map(|(name, _)| name)
            .collect()
    }

    /// Returns the first variable of which a clone is built into the value.
    pub fn cloned(&self) -> Option<&str> {
        match self {
            Self::Call(function, _) if function.ends_with("clone") => self.receiver().map(|(name, _)| name),
            Self::Made(parts) => parts.iter().find_map(Self::cloned),
            _ => None,
        }
    }

    /// For a call, returns the variable that its first argument borrows, and whether it does so mutably. That may be
    /// at the start of a chain of calls.
    pub fn receiver(&self) -> Option<(&str, bool)> {
        match self {
            Self::Borrowed(name, is_mutable) => Some((name, *is_mutable)),
            Self::Call(_, arguments) => arguments.first()?.receiver(),
            _ => None,
        }
    }
}

impl Namer<'_> {
    pub fn origin(self, value: &Rvalue) -> Origin {
        self.origin_within(value, 0)
    }

    fn origin_within(self, value: &Rvalue, hops: usize) -> Origin {
        let parts = || {
            value
                .operands()
                .into_iter()
                .take(MOST_HOPS)
                .map(|operand| self.origin_of_argument(operand, hops + 1))
                .collect()
        };
        match value {
            _ if hops > MOST_HOPS => Origin::Made(Vec::new()),
            Rvalue::Use(operand) | Rvalue::Unsize(operand) => self.origin_of(operand, hops + 1),
            Rvalue::Borrow(kind, place) => match self.place(place) {
                Some(name) => Origin::Borrowed(name.trim_start_matches(['*', '&']).into(), kind.is_mutable()),
                None => self.behind(place, hops + 1),
            },
            Rvalue::Call(callee, _) => {
                let name = self.callee(callee);
                let is_a_place = callee.origin == CallOrigin::Generated
                    && (name.starts_with("dereference") || name.starts_with("element"));
                let mut arguments: Vec<Origin> = parts();
                // A mutable reference may be passed where a shared one is enough.
                for (argument, input) in
                    arguments.iter_mut().zip(&self.linker.declarations().functions[callee.function].inputs)
                {
                    if let Origin::Borrowed(_, is_mutable) = argument {
                        *is_mutable &= input.head != TyHead::Reference(false);
                    }
                }
                if is_a_place && !arguments.is_empty() {
                    arguments.swap_remove(0)
                } else {
                    Origin::Call(name, arguments)
                }
            }
            Rvalue::Closure(..) => Origin::Closure(parts()),
            _ => Origin::Made(parts()),
        }
    }

    /// Does the same as `origin_of`, but takes a reference that is passed on for a borrow of what it points at.
    fn origin_of_argument(self, operand: &Operand, hops: usize) -> Origin {
        let ty = operand.place().and_then(MemoryPlace::as_local).map(|local| self.graph.locals[local].ty.head);
        match (self.origin_of(operand, hops), ty) {
            (Origin::Copied(name), Some(TyHead::Reference(is_mutable))) => Origin::Borrowed(name, is_mutable),
            (origin, _) => origin,
        }
    }

    fn origin_of(self, operand: &Operand, hops: usize) -> Origin {
        let Some(place) = operand.place() else { return Origin::Made(Vec::new()) };
        let declared = &self.graph.locals[place.local];
        match (self.place(place), operand) {
            // Such a temporary is a reference to the element or the target that its name stands for.
            (Some(name), _)
                if place.projections.is_empty()
                    && matches!(declared.origin, LocalOrigin::Indexed | LocalOrigin::Dereferenced) =>
            {
                Origin::Borrowed(
                    name.trim_start_matches(['*', '&']).into(),
                    declared.ty.head == TyHead::Reference(true),
                )
            }
            (Some(name), Operand::Move(_)) if self.is_behind_a_reference(place) => Origin::Taken(name),
            (Some(name), Operand::Move(_)) => Origin::Moved(name),
            (Some(name), _) => Origin::Copied(name),
            (None, _) if place.projections.is_empty() => self.behind(place, hops),
            (None, _) => Origin::Made(Vec::new()),
        }
    }

    /// Returns the origin of the temporary that a place is in.
    fn behind(self, place: &MemoryPlace, hops: usize) -> Origin {
        self.value_of(place.local).map_or(Origin::Made(Vec::new()), |value| self.origin_within(value, hops))
    }
}

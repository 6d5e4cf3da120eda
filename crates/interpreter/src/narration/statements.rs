//! The sentence of a step that stays within its function.

use super::deeds::{Assignment, Deed};
use super::origins::Origin;
use super::{Narrator, is_or_are, variable, variables};
use crate::causes::cause_of;
use crate::ending::Action;
use crate::link::notable::is_seen;
use crate::snapshot::ValueView;
use faultline_base::sentence::strong;
use faultline_base::{Sentence, sentence};
use faultline_rust::runnable::{CfgStatement, RESULT};

impl Narrator<'_> {
    pub(super) fn growth(&self) -> Option<Sentence> {
        let blocks = &self.machine.memory.blocks;
        let (old, new) = self.observed.grown?;
        let subject = match cause_of(self.linker, blocks[old].ended?)?.action {
            Action::Call(name) => strong(name),
            _ => sentence!("Line {}", self.line),
        };
        Some(if blocks[new].size > blocks[old].size {
            sentence!("{subject} needs more room, so it copies the contents to a larger buffer and frees the old one.")
        } else {
            sentence!("{subject} copies the contents to a smaller buffer and frees the old one.")
        })
    }

    pub(super) fn statement(&self) -> Option<Sentence> {
        self.loop_round()
            .or_else(|| self.assigned())
            .or_else(|| self.decision())
            .or_else(|| self.call())
            .or_else(|| self.declaration())
    }

    fn assigned(&self) -> Option<Sentence> {
        let is_told = |assignment: &Assignment| {
            assignment.deed.value.is_some() && is_seen(assignment.namer.graph, assignment.target)
        };
        let last = self.assignments().rfind(is_told)?;
        let Assignment { deed, namer, target, value, is_a_binding } = last;
        let origin = namer.origin(value);
        if is_a_binding {
            return self
                .condition()
                .or_else(|| self.bindings())
                .map(|rest| sentence!("The value fits the pattern, and {rest}."));
        } else if target.local == RESULT {
            return Some(self.result(deed, &origin));
        }
        let name = match (namer.place(target), namer.value_of(target.local).map(|pointer| namer.origin(pointer))) {
            (Some(name), _) => variable(&name),
            (None, Some(Origin::Call(function, _))) => sentence!("The value that {} refers to", strong(function)),
            (None, _) => "The value that is pointed at".into(),
        };
        let told = self.stored(deed, name, &origin);
        Some(if self.has_overwritten() {
            sentence!("{told} Its old value is dropped{}.", self.freeing())
        } else {
            told
        })
    }

    /// Tells whether the step has freed something by assigning to the place that owned it.
    fn has_overwritten(&self) -> bool {
        let mut causes =
            self.observed.ended.iter().filter_map(|&id| cause_of(self.linker, self.machine.memory.blocks[id].ended?));
        causes.any(|cause| matches!(cause.action, Action::Overwrite(_)))
    }

    fn result(&self, deed: &Deed, origin: &Origin) -> Sentence {
        let function = strong(self.function());
        match (origin, deed.value_text()) {
            (Origin::Moved(name), _) => {
                sentence!("{function} returns {}, whose value moves to the caller.", variable(name))
            }
            (_, Some(text)) => sentence!("{function} returns {text}."),
            _ if deed.is_a_reference() => match origin.receiver() {
                Some((name, _)) => sentence!("{function} returns a reference into {}.", variable(name)),
                None => sentence!("{function} returns a reference."),
            },
            _ => sentence!("{function} returns a value, which the caller then owns."),
        }
    }

    fn stored(&self, deed: &Deed, name: Sentence, origin: &Origin) -> Sentence {
        let (text, is_a_reference) = (deed.value_text(), deed.is_a_reference());
        let is_new = deed.value.as_ref().is_some_and(|value| self.owns_a_new_block(value));
        let moved = origin.moved();
        match (origin, text) {
            (Origin::Moved(old), _) => {
                let old = variable(old);
                sentence!("The value of {old} {} to {name}, so {old} no longer owns it.", strong("moves"))
            }
            (Origin::Copied(old), _) if is_a_reference => {
                sentence!("{name} gets a copy of the reference {}, so both point at the same place.", variable(old))
            }
            (Origin::Copied(old), Some(text)) => {
                sentence!("{name} gets a {} of {}, which is {text}.", strong("copy"), variable(old))
            }
            (Origin::Copied(old), None) => sentence!("{name} gets a {} of {}.", strong("copy"), variable(old)),
            (Origin::Borrowed(place, true), _) => {
                sentence!("{name} is a mutable reference to {}, so it may change that value.", variable(place))
            }
            (Origin::Borrowed(place, false), _) => {
                sentence!("{name} is a shared reference to {}, so it may only read that value.", variable(place))
            }
            (Origin::Closure(captures), _) => sentence!("{name} is a closure that {}.", capturing(captures)),
            (Origin::Call(function, _), _) if function.ends_with("clone") && origin.receiver().is_some() => {
                let (old, clone) = (variable(origin.receiver().map_or("", |(old, _)| old)), strong("clone"));
                let is_counted = deed
                    .value
                    .as_ref()
                    .and_then(ValueView::arrow)
                    .is_some_and(|(pointer, _)| ["Rc", "Arc"].contains(&&*pointer.title));
                match (is_counted, is_new) {
                    (true, _) => sentence!(
                        "{name} shares the block of {old}. Nothing is copied, and the strong count goes up by one."
                    ),
                    (_, true) => sentence!(
                        "{name} gets a {clone} of {old}, which is a second value with its own memory on the heap."
                    ),
                    _ => sentence!("{name} gets a {clone} of {old}, which is a second value."),
                }
            }
            _ if !moved.is_empty() && (is_new || !matches!(origin, Origin::Call(..))) => {
                let taken = match moved[..] {
                    [only] if only == name.plain() => "its old value".into(),
                    _ => variables(&moved),
                };
                sentence!("{name} gets a new value, which takes ownership of {taken}.")
            }
            (Origin::Call(function, _), _) if !moved.is_empty() && !self.observed.has_come_back => {
                sentence!(
                    "{} {} moved into {}, and {name} gets the result.",
                    variables(&moved),
                    is_or_are(&moved),
                    strong(function)
                )
            }
            _ if is_new => {
                let what =
                    deed.value.as_ref().and_then(ValueView::arrow).map_or("value", |(pointer, _)| &pointer.title);
                sentence!("{name} gets a new {what}, which owns memory on the heap.")
            }
            (Origin::Call(function, _), _) if is_a_reference => match origin.receiver() {
                Some((whole, _)) => {
                    sentence!("{name} gets the result of {}, which borrows from {}.", strong(function), variable(whole))
                }
                None => sentence!("{name} gets the reference that {} returns.", strong(function)),
            },
            (_, Some(text)) => sentence!("{name} is set to {text}."),
            (Origin::Call(function, _), None)
                if function != "call" && function != "call_mut" && function != "call_once" =>
            {
                sentence!("{name} gets the result of {}.", strong(function))
            }
            (_, None) => match origin.cloned() {
                Some(old) => sentence!("{name} gets a new value, which holds a clone of {}.", variable(old)),
                None => sentence!("{name} gets a new value."),
            },
        }
    }

    /// Words a call whose result is not kept.
    fn call(&self) -> Option<Sentence> {
        let (assignment, function) = self
            .assignments()
            .rev()
            .find_map(|assignment| Some((assignment, assignment.namer.called(assignment.deed.node()?)?)))?;
        let origin = assignment.namer.origin(assignment.value);
        let (moved, freeing) = (origin.moved(), self.freeing());
        let called = strong(&function);
        Some(match origin.receiver() {
            _ if function == "drop" && !moved.is_empty() => {
                sentence!("{} is moved into {called}, and is dropped there{freeing}.", variables(&moved))
            }
            Some((name, _)) if !moved.is_empty() => {
                sentence!("{called} moves {} into {}{freeing}.", variables(&moved), variable(name))
            }
            None if !moved.is_empty() => {
                sentence!("{} {} moved into {called}{freeing}.", variables(&moved), is_or_are(&moved))
            }
            Some((name, true)) if self.observed.allocated_count > 0 && freeing.is_empty() => {
                sentence!("{called} changes {}, and allocates memory on the heap.", variable(name))
            }
            Some((name, true)) => sentence!("{called} changes {}{freeing}.", variable(name)),
            _ => sentence!("Line {} calls {called}{freeing}.", self.line),
        })
    }

    fn declaration(&self) -> Option<Sentence> {
        self.deeds.iter().find_map(|deed| match deed.node()? {
            node if node.starts_a_round => Some(sentence!("The loop starts a round.")),
            node => match node.statement {
                CfgStatement::StorageLive(local) => Some(sentence!(
                    "{} is declared, and has no value yet.",
                    variable(&self.namer(deed)?.place(&local.into())?)
                )),
                _ => None,
            },
        })
    }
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

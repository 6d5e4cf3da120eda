//! The sentence of a step that stays within its function.

use super::origins::Origin;
use super::{Deed, Narrator, variable, variables};
use crate::causes::{Namer, cause_of};
use crate::ending::Action;
use crate::link::notable::is_seen;
use crate::machine::steps::Progress;
use crate::snapshot::{PointerRole, ValueShape, ValueView};
use faultline_base::sentence::{monospace, strong};
use faultline_base::{Sentence, sentence};
use faultline_rust::runnable::{CfgStatement, Decision, MemoryPlace, RESULT, Rvalue};

/// A deed that is an assignment or a call.
#[derive(Clone, Copy)]
struct Assignment<'a> {
    deed: &'a Deed,
    namer: Namer<'a>,
    target: &'a MemoryPlace,
    value: &'a Rvalue,
    /// Whether it binds a variable of a pattern.
    is_a_binding: bool,
}

impl Narrator<'_> {
    fn assignments(&self) -> impl DoubleEndedIterator<Item = Assignment<'_>> {
        self.deeds.iter().filter_map(|deed| {
            let node = deed.node()?;
            let CfgStatement::Assign(target, value) = &node.statement else { return None };
            Some(Assignment { deed, namer: self.namer(deed)?, target, value, is_a_binding: node.matched.is_some() })
        })
    }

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
        self.loop_round().or_else(|| self.assigned()).or_else(|| self.decision()).or_else(|| self.call()).or_else(|| self.declaration())
    }

    /// Words the variables that the step's pattern has bound, with their values.
    fn bindings(&self) -> Option<Sentence> {
        let mut bound = Vec::new();
        for Assignment { deed, namer, target, value, .. } in self.assignments().filter(|assignment| assignment.is_a_binding) {
            let Some(name) = namer.place(target).map(|name| variable(&name)) else { continue };
            bound.push(match (deed.value_text(), deed.value.as_ref().and_then(role), namer.origin(value)) {
                (Some(text), ..) => sentence!("{name} is {text}"),
                (_, _, Origin::Moved(whole)) => sentence!("{name} takes its value out of {}", variable(&whole)),
                (_, _, Origin::Borrowed(whole, _)) => sentence!("{name} points into {}", variable(&whole)),
                (_, Some(PointerRole::Shared | PointerRole::Mutable), _) => sentence!("{name} points at it"),
                _ => sentence!("{name} owns it"),
            });
        }
        bound.truncate(super::MOST_NAMES);
        (!bound.is_empty()).then(|| Sentence::series(&bound, "and"))
    }

    fn loop_round(&self) -> Option<Sentence> {
        let is_of_a_for = |deed: &&Deed| {
            let tested = deed.node().and_then(|node| if let CfgStatement::Inspect(_, place) = &node.statement { place.as_local() } else { None });
            let value = self.namer(deed).and_then(|namer| Some(namer.origin(namer.value_of(tested?)?)));
            matches!(value, Some(Origin::Call(name, _)) if name == "for")
        };
        // A `for` first tests whether there is no next item.
        let is_over = self.deeds.iter().find(is_of_a_for).map(|deed| deed.progress == Progress::Decided(true));
        let start = self.assignments().find_map(|assignment| match assignment.namer.origin(assignment.value) {
            Origin::Call(name, mut arguments) if name == "for" => arguments.pop().filter(|items| !matches!(items, Origin::Made(parts) if parts.is_empty())),
            _ => None,
        });
        let taken = start.map(|items| match items {
            Origin::Moved(name) => sentence!("The loop takes ownership of {}.", variable(&name)),
            items => items.receiver().map_or_else(Sentence::default, |(name, is_mutable)| {
                sentence!("The loop borrows {}{}.", variable(name), if is_mutable { " mutably" } else { "" })
            }),
        });
        let taken = taken.filter(|taken| !taken.is_empty());
        let round = match (is_over, self.bindings(), &taken) {
            (None, ..) => return taken,
            (Some(true), ..) => sentence!("There are no more items, so the loop ends."),
            (_, Some(bound), Some(_)) => sentence!("It takes the first item, and {bound}."),
            (_, Some(bound), None) => sentence!("The loop takes its next item, and {bound}."),
            (_, None, _) => sentence!("The loop takes its next item."),
        };
        Some(taken.map_or(round.clone(), |taken| sentence!("{taken} {round}")))
    }

    fn assigned(&self) -> Option<Sentence> {
        let is_told = |assignment: &Assignment| assignment.deed.value.is_some() && is_seen(assignment.namer.graph, assignment.target);
        let last = self.assignments().rfind(is_told)?;
        let Assignment { deed, namer, target, value, is_a_binding } = last;
        let origin = namer.origin(value);
        if is_a_binding {
            return self.bindings().map(|bound| sentence!("The value fits the pattern, and {bound}."));
        } else if target.local == RESULT {
            return Some(self.result(deed, &origin));
        }
        let name = namer.place(target).map_or_else(|| "The value that is pointed at".into(), |name| variable(&name));
        let told = self.stored(deed, name, &origin);
        Some(if self.has_overwritten() {
            sentence!("{told} Its old value is dropped{}.", self.freeing())
        } else {
            told
        })
    }

    /// Tells whether the step has freed something by assigning to the place that owned it.
    fn has_overwritten(&self) -> bool {
        let mut causes = self.observed.ended.iter().filter_map(|&id| cause_of(self.linker, self.machine.memory.blocks[id].ended?));
        causes.any(|cause| matches!(cause.action, Action::Overwrite(_)))
    }

    fn result(&self, deed: &Deed, origin: &Origin) -> Sentence {
        let function = strong(self.function());
        match (origin, deed.value_text(), deed.value.as_ref().and_then(role)) {
            (Origin::Moved(name), ..) => sentence!("{function} returns {}, whose value moves to the caller.", variable(name)),
            (_, Some(text), _) => sentence!("{function} returns {text}."),
            (_, _, Some(PointerRole::Shared | PointerRole::Mutable)) => match origin.receiver() {
                Some((name, _)) => sentence!("{function} returns a reference into {}.", variable(name)),
                None => sentence!("{function} returns a reference."),
            },
            _ => sentence!("{function} returns a value, which the caller then owns."),
        }
    }

    fn stored(&self, deed: &Deed, name: Sentence, origin: &Origin) -> Sentence {
        let (text, role) = (deed.value_text(), deed.value.as_ref().and_then(role));
        let is_a_reference = matches!(role, Some(PointerRole::Shared | PointerRole::Mutable));
        let is_new = deed.value.as_ref().is_some_and(|value| self.owns_a_new_block(value));
        let moved = origin.moved();
        match (origin, text) {
            (Origin::Moved(old), _) => {
                let old = variable(old);
                sentence!("The value of {old} {} to {name}, so {old} no longer owns it.", strong("moves"))
            },
            (Origin::Copied(old), _) if is_a_reference => sentence!("{name} gets a copy of the reference {}, so both point at the same place.", variable(old)),
            (Origin::Copied(old), Some(text)) => sentence!("{name} gets a {} of {}, which is {text}.", strong("copy"), variable(old)),
            (Origin::Copied(old), None) => sentence!("{name} gets a {} of {}.", strong("copy"), variable(old)),
            (Origin::Borrowed(place, true), _) => sentence!("{name} is a mutable reference to {}, through which it can be changed.", variable(place)),
            (Origin::Borrowed(place, false), _) => sentence!("{name} is a shared reference to {}, through which it can be read.", variable(place)),
            (Origin::Closure(captures), _) => sentence!("{name} is a closure that {}.", capturing(captures)),
            (Origin::Call(function, _), _) if function.ends_with("clone") && origin.receiver().is_some() => {
                let (old, clone) = (variable(origin.receiver().map_or("", |(old, _)| old)), strong("clone"));
                let is_counted = deed.value.as_ref().and_then(ValueView::arrow).is_some_and(|(pointer, _)| ["Rc", "Arc"].contains(&&*pointer.title));
                match (is_counted, is_new) {
                    (true, _) => sentence!("{name} shares the block of {old}. Nothing is copied, and the strong count goes up by one."),
                    (_, true) => sentence!("{name} gets a {clone} of {old}, which is a second value with its own memory on the heap."),
                    _ => sentence!("{name} gets a {clone} of {old}, which is a second value."),
                }
            }
            _ if !moved.is_empty() && !matches!(origin, Origin::Call(..)) => sentence!("{name} gets a new value, into which {} {} moved.", variables(&moved), is_or_are(&moved)),
            (Origin::Call(function, _), _) if !moved.is_empty() && !self.observed.has_come_back => {
                sentence!("{} {} moved into {}, and {name} gets the result.", variables(&moved), is_or_are(&moved), strong(function))
            }
            _ if is_new => sentence!("{name} gets a new value, and owns the memory that was allocated for it on the heap."),
            (Origin::Call(function, _), _) if is_a_reference => match origin.receiver() {
                Some((whole, _)) => sentence!("{name} gets the result of {}, which borrows from {}.", strong(function), variable(whole)),
                None => sentence!("{name} gets the reference that {} returns.", strong(function)),
            },
            (_, Some(text)) => sentence!("{name} is set to {text}."),
            (Origin::Call(function, _), None) if function != "call" && function != "call_mut" && function != "call_once" => sentence!("{name} gets the result of {}.", strong(function)),
            (_, None) => sentence!("{name} gets a new value."),
        }
    }

    fn decision(&self) -> Option<Sentence> {
        let deed = self.deeds.iter().rfind(|deed| matches!(deed.progress, Progress::Decided(_)))?;
        let (node, holds) = (deed.node()?, deed.progress == Progress::Decided(true));
        let quoted = monospace(self.namer(deed)?.quote(node.span));
        if let Some(Decision::Condition(_)) = node.decision {
            return Some(sentence!("{quoted} is {holds}."));
        }
        let tested = if let CfgStatement::Inspect(_, place) = &node.statement { place.local } else { RESULT };
        let value = self.assignments().rfind(|assignment| assignment.target.as_local() == Some(tested)).and_then(|assignment| assignment.deed.value_text());
        Some(match value {
            Some(value) => sentence!("{quoted} is {value}, which decides the branch that runs."),
            None => sentence!("The value of {quoted} decides the branch that runs."),
        })
    }

    /// Words a call whose result is not kept.
    fn call(&self) -> Option<Sentence> {
        let (assignment, function) = self.assignments().rev().find_map(|assignment| Some((assignment, assignment.namer.called(assignment.deed.node()?)?)))?;
        let origin = assignment.namer.origin(assignment.value);
        let (moved, freeing) = (origin.moved(), self.freeing());
        let called = strong(&function);
        Some(match origin.receiver() {
            _ if function == "drop" && !moved.is_empty() => sentence!("{} is moved into {called}, and is dropped there{freeing}.", variables(&moved)),
            Some((name, _)) if !moved.is_empty() => sentence!("{called} moves {} into {}{freeing}.", variables(&moved), variable(name)),
            None if !moved.is_empty() => sentence!("{} {} moved into {called}{freeing}.", variables(&moved), is_or_are(&moved)),
            Some((name, true)) if self.observed.allocated_count > 0 && freeing.is_empty() => sentence!("{called} changes {}, and allocates memory on the heap.", variable(name)),
            Some((name, true)) => sentence!("{called} changes {}{freeing}.", variable(name)),
            _ => sentence!("Line {} calls {called}{freeing}.", self.line),
        })
    }

    fn declaration(&self) -> Option<Sentence> {
        self.deeds.iter().find_map(|deed| match deed.node()? {
            node if node.starts_a_round => Some(sentence!("The loop starts a round.")),
            node => match node.statement {
                CfgStatement::StorageLive(local) => {
                    Some(sentence!("{} is declared, and has no value yet.", variable(&self.namer(deed)?.place(&local.into())?)))
                }
                _ => None,
            },
        })
    }

    /// Words the end of a block.
    pub(super) fn scope_end(&self) -> Option<Sentence> {
        let (mut dropped, mut ended) = (Vec::new(), Vec::new());
        for deed in self.deeds {
            match (&deed.node()?.statement, self.namer(deed)?) {
                (CfgStatement::Drop(place, _), namer) => dropped.extend(namer.place(place)),
                (&CfgStatement::StorageDead(local), namer) => ended.extend(namer.place(&local.into())),
                _ => {}
            }
        }
        let names: Vec<&str> = if dropped.is_empty() { &ended } else { &dropped }.iter().map(String::as_str).collect();
        let (listed, freeing, go) = (variables(&names), self.freeing(), if names.len() == 1 { "goes" } else { "go" });
        let is_unwinding = self.machine.own_frame().is_some_and(|frame| frame.is_unwinding);
        Some(match (names.len(), dropped.is_empty()) {
            (0, _) if freeing.is_empty() => return None,
            (0, _) if self.observed.has_come_back => sentence!("After its destructor, the rest of the value is dropped{freeing}."),
            (0, _) => sentence!("A value that no variable owns any more is dropped{freeing}."),
            (_, true) => sentence!("{listed} {go} out of scope."),
            _ if is_unwinding => sentence!("The panic leaves this scope, so {listed} {} dropped{freeing}.", is_or_are(&names)),
            _ => sentence!("{listed} {go} out of scope and {} dropped{freeing}.", is_or_are(&names)),
        })
    }
}

fn is_or_are(names: &[&str]) -> &'static str {
    if names.len() == 1 { "is" } else { "are" }
}

/// Returns what the value is, if it is a pointer.
fn role(value: &ValueView) -> Option<PointerRole> {
    if let ValueShape::Pointer(pointer) = &value.shape { Some(pointer.kind) } else { None }
}

fn capturing(captures: &[Origin]) -> Sentence {
    let described = captures.iter().take(super::MOST_NAMES).filter_map(|capture| match capture {
        Origin::Moved(name) => Some(sentence!("takes ownership of {}", variable(name))),
        Origin::Copied(name) => Some(sentence!("has its own copy of {}", variable(name))),
        Origin::Borrowed(name, is_mutable) => Some(sentence!("borrows {}{}", variable(name), if *is_mutable { " mutably" } else { "" })),
        _ => None,
    });
    let described: Vec<Sentence> = described.collect();
    if described.is_empty() { "captures nothing".into() } else { Sentence::series(&described, "and") }
}

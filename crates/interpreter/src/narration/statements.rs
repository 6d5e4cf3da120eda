//! The sentence of a step that stays within its function.

use super::deeds::{Assignment, Deed};
use super::origins::Origin;
use super::{Narrator, is_or_are, variable, variables};
use crate::causes::cause_of;
use crate::ending::Action;
use crate::link::notable::is_seen;
use faultline_base::sentence::strong;
use faultline_base::{Sentence, sentence};
use faultline_rust::runnable::{CfgStatement, RESULT, Rvalue};

impl Narrator<'_> {
    pub(super) fn growth(&self) -> Option<Sentence> {
        let blocks = &self.machine.memory.blocks;
        let (old, new) = self.observed.grown?;
        let subject = match cause_of(self.linker, blocks[old].ended?)?.action {
            Action::Call(name) if name == "+" => sentence!("{} takes over the String on its left. That", strong("+")),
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
            let joint = if self.condition().is_some() { ", and" } else { ", so" };
            return self
                .condition()
                .or_else(|| self.bindings())
                .map(|rest| sentence!("The value fits the pattern{joint} {rest}."));
        } else if target.local == RESULT {
            return Some(self.result(deed, &origin));
        }
        let name = match (namer.place(target), namer.value_of(target.local).map(|pointer| namer.origin(pointer))) {
            (Some(name), _) => variable(&name),
            (None, Some(Origin::Call(function, _))) => sentence!("The value that {} refers to", strong(function)),
            (None, _) => "The value that is pointed at".into(),
        };
        let told = self.stored(deed, &name, &origin);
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
            _ if deed.is_a_reference => match origin.receiver() {
                Some((name, _)) => sentence!("{function} returns a reference into {}.", variable(name)),
                None => sentence!("{function} returns a reference."),
            },
            _ => sentence!("{function} returns a value, which the caller then owns."),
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
                let is_counted = matches!(assignment.value, Rvalue::Call(callee, _) if callee.types.iter().any(|ty| self.is_counted(ty)));
                sentence!(
                    "{} is moved into {called}, and is dropped there{freeing}.{}",
                    variables(&moved),
                    self.still_shared(is_counted)
                )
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
            Some((_, true)) => sentence!("{called} changes {}{freeing}.", variables(&origin.lent_mutably())),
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

//! The sentence of a step that enters one of the user's functions.

use super::deeds::{quotable, read};
use super::origins::Origin;
use super::{Narrator, variable, variables};
use crate::causes::{Namer, cause_of, function_name, variable_of};
use crate::cell::Pointer;
use crate::ending::Action;
use crate::link::Linker;
use crate::machine::memory::Moment;
use crate::machine::{Frame, Machine};
use crate::snapshot::ValueView;
use faultline_base::sentence::strong;
use faultline_base::{Sentence, sentence};
use faultline_rust::runnable::{CfgStatement, LocalId, LocalOrigin, Operation, Rvalue};

/// Returns the name and the value of each parameter of the innermost function, without a closure's captures.
pub(super) fn parameters(linker: &mut Linker, machine: &Machine) -> Vec<(String, ValueView)> {
    let Some((frame, own)) = machine.own_frame().and_then(|frame| Some((frame, frame.instance.own.as_ref()?))) else {
        return Vec::new();
    };
    let is_captured = |local: LocalId| {
        own.graph().is_some_and(|graph| matches!(graph.locals[local].origin, LocalOrigin::Captured { .. }))
    };
    let mut parameters = Vec::new();
    for id in own
        .variables
        .iter()
        .filter(|variable| !is_captured(variable.local))
        .filter_map(|variable| machine.block_of(frame, variable))
    {
        let block = &machine.memory.blocks[id];
        if let (Some(name), Some((layout, _))) = (variable_of(linker, block), block.contents) {
            parameters.push((name, read(linker, machine, Pointer::to(id), layout)));
        }
    }
    parameters
}

impl Narrator<'_> {
    pub(super) fn entry(&self) -> Sentence {
        let frames = &self.machine.frames;
        let Some(own) = frames.last().and_then(|top| top.instance.own.as_ref()) else { return Sentence::default() };
        let name = function_name(self.linker, own);
        let callee = if own.closure.is_some() { sentence!("the {name}") } else { strong(name) };
        let below = frames[..frames.len() - 1].last();
        let Some(caller) = below.and_then(|below| frames.get(below.own_frame? as usize)) else {
            return sentence!("{callee} starts. It has a frame on the stack, which will hold its variables.");
        };
        let moment = Moment { step: 0, frame: 0, instance: caller.id, position: caller.position };
        let Some(cause) = cause_of(self.linker, moment) else { return sentence!("{callee} is called.") };
        let (line, with) = (cause.line, self.parameter_values());
        let is_direct = below.is_some_and(|below| below.instance.own.is_some());
        let is_formatting = matches!(
            caller.node().map(|node| &node.statement),
            Some(CfgStatement::Assign(_, Rvalue::Compute(Operation::Format(..), _)))
        );
        let why = if caller.is_unwinding { sentence!("Because of the panic") } else { sentence!("On line {line}") };
        match cause.action {
            _ if is_direct => sentence!("Line {line} calls {callee}{}.", self.handing_over(caller).unwrap_or(with)),
            Action::Call(name) if name == "drop" => {
                sentence!("On line {line}, {} drops its argument, which runs {callee}.", strong("drop"))
            }
            _ if is_formatting => sentence!("Line {line} calls {callee} to turn a value into text."),
            Action::Drop(Some(name)) => sentence!("{why}, {} is dropped, which runs {callee}.", variable(&name)),
            Action::Drop(None) => sentence!("{why}, a temporary value is dropped, which runs {callee}."),
            Action::LoopEnd => {
                sentence!("{why}, the items that the loop has not used are dropped, which runs {callee}.")
            }
            Action::Overwrite(name) => {
                sentence!("{why}, the old value of {} is dropped, which runs {callee}.", variable(&name))
            }
            Action::Call(name) if name == "for" => {
                sentence!("To get its next item, the loop on line {line} calls {callee}{with}.")
            }
            Action::Call(name) => sentence!("On line {line}, {} calls {callee}{with}.", strong(name)),
            Action::Other => sentence!("Line {line} calls {callee}{with}."),
        }
    }

    /// Words the plain values of the first parameters, as the end of a sentence.
    fn parameter_values(&self) -> Sentence {
        let described = self
            .parameters
            .iter()
            .filter_map(|(name, value)| Some(sentence!("{} = {}", variable(name), quotable(value)?)));
        let described: Vec<Sentence> = described.take(super::MOST_NAMES).collect();
        if described.is_empty() {
            Sentence::default()
        } else {
            sentence!(" with {}", Sentence::series(&described, "and"))
        }
    }

    /// Words which of the caller's variables the call moves or borrows, as the end of a sentence.
    fn handing_over(&self, caller: &Frame) -> Option<Sentence> {
        let CfgStatement::Assign(_, value) = &caller.node()?.statement else { return None };
        let call = Namer::of(self.linker, &caller.instance)?.origin(value);
        let Origin::Call(_, arguments) = &call else { return None };
        let is_a_closure = self.machine.frames.last()?.instance.own.as_ref()?.closure.is_some();
        // A closure's first argument is the closure itself, and its second is the tuple of the others.
        let arguments = match &arguments[..] {
            [_, Origin::Made(listed)] if is_a_closure => listed,
            all => all,
        };
        let moved: Vec<&str> =
            arguments.iter().filter(|argument| !matches!(argument, Origin::Call(..))).flat_map(Origin::moved).collect();
        let lent = |wanted: bool| -> Vec<&str> {
            arguments
                .iter()
                .filter_map(|argument| {
                    if let Origin::Borrowed(name, is_mutable) = argument {
                        (*is_mutable == wanted).then_some(name.as_str())
                    } else {
                        None
                    }
                })
                .collect()
        };
        let mut parts = Vec::new();
        if !moved.is_empty() {
            parts.push(sentence!("takes ownership of {}", variables(&moved)));
        }
        for (names, how) in [(lent(true), " mutably"), (lent(false), "")] {
            if !names.is_empty() {
                parts.push(sentence!("borrows {}{how}", variables(&names)));
            }
        }
        (!parts.is_empty()).then(|| sentence!(", which {}", Sentence::series(&parts, "and")))
    }
}

//! The sentence of each step. A line may do many things, and its sentence tells the one that matters most for memory.

mod branches;
mod calls;
mod deeds;
mod origins;
mod scopes;
mod statements;
mod stores;

use crate::causes::{Namer, function_name};
use crate::link::Linker;
use crate::machine::steps::Observations;
use crate::machine::{End, Machine, World};
use crate::snapshot::gather::leaked_blocks;
use crate::snapshot::{MemorySnapshot, PointerRole, ValueView, VariableName};
use deeds::Deed;
use faultline_base::sentence::{item, strong};
use faultline_base::words::{clipped, count};
use faultline_base::{Sentence, sentence};
use faultline_rust::runnable::Ty;

/// A sentence lists no more than so many variables.
const MOST_NAMES: usize = 3;

/// Returns the token that a variable's name in a sentence shares with its box in the picture.
pub fn variable_token(name: &str) -> String {
    let variable: String =
        name.trim_start_matches('*').chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect();
    format!("variable-{variable}")
}

fn variable(name: &str) -> Sentence {
    item(&variable_token(name), name)
}

fn variables(names: &[&str]) -> Sentence {
    let shown: Vec<Sentence> = names.iter().take(MOST_NAMES).map(|name| variable(name)).collect();
    if names.len() > MOST_NAMES { Sentence::listed_of(&shown, names.len()) } else { Sentence::series(&shown, "and") }
}

fn is_or_are(names: &[&str]) -> &'static str {
    if names.len() == 1 { "is" } else { "are" }
}

struct Narrator<'n> {
    linker: &'n Linker,
    machine: &'n Machine,
    observed: &'n Observations,
    deeds: &'n [Deed],
    /// The name and the value of each parameter, if the step has entered a function.
    parameters: &'n [(String, ValueView)],
    printed: &'n str,
    line: u32,
}

/// Tells what the step that the machine has just taken did. A fault or a limit that ends the run is not told here.
pub fn narrate(world: &mut World, machine: &Machine) -> Sentence {
    let Some(observed) = &machine.observations else { return Sentence::default() };
    let deeds: Vec<Deed> = observed.acts.iter().map(|act| Deed::of(act, &mut world.linker, machine)).collect();
    let parameters = if observed.has_entered { calls::parameters(&mut world.linker, machine) } else { Vec::new() };
    let printed = &world.console[observed.printed_before..machine.printed];
    let line = machine.last_line;
    Narrator { linker: &world.linker, machine, observed, deeds: &deeds, parameters: &parameters, printed, line }
        .sentence()
}

impl Narrator<'_> {
    fn sentence(&self) -> Sentence {
        let line = self.line;
        if let Some(panic) = self.machine.latest_panic.as_ref().filter(|_| self.observed.has_panicked) {
            let message = clipped(&panic.message.split_whitespace().collect::<Vec<_>>().join(" "), 120);
            return sentence!("Line {line} {}: “{message}”.", strong("panics"));
        } else if self.observed.has_entered {
            return self.entry();
        }
        let told = self.growth().or_else(|| self.print()).or_else(|| self.statement()).or_else(|| self.scope_end());
        let function = strong(self.function());
        let leaks = if self.machine.end.is_some() { leaked_blocks(self.machine).len() } else { 0 };
        let ending = match self.machine.end {
            Some(End::Returned) if leaks > 0 => sentence!(
                "The program ends with {} on the heap that nothing has freed, which is a {}.",
                count(leaks, "block"),
                strong("leak")
            ),
            Some(End::Returned) if told.is_some() => sentence!("Then the program ends."),
            Some(End::Returned) if self.machine.own_frame().is_some() => {
                sentence!("{function} returns, and the program ends.")
            }
            Some(End::Returned) => sentence!("The program ends."),
            Some(End::Unwound) => sentence!("Nothing is left to drop, and the panic ends the program."),
            Some(End::Aborted) => {
                sentence!("A destructor has panicked during another panic, so the program is aborted.")
            }
            Some(End::Stopped(_)) => sentence!("Line {line} ends the program at once, without dropping anything."),
            None => return told.unwrap_or_else(|| sentence!("Line {line} runs{}.", self.freeing())),
        };
        told.map_or(ending.clone(), |told| sentence!("{told} {ending}"))
    }

    fn namer<'d>(&'d self, deed: &'d Deed) -> Option<Namer<'d>> {
        Namer::of(self.linker, &deed.instance)
    }

    /// Names the innermost of the user's functions.
    fn function(&self) -> String {
        match self.machine.own_frame().and_then(|frame| frame.instance.own.as_ref()) {
            Some(own) if own.closure.is_some() => "The closure".into(),
            Some(own) => function_name(self.linker, own),
            None => "main".into(),
        }
    }

    fn is_counted(&self, ty: &Ty) -> bool {
        self.linker
            .declarations()
            .adt_of(ty)
            .is_some_and(|adt| !adt.is_user_defined && ["Rc", "Arc"].contains(&adt.name.as_str()))
    }

    /// If the step has dropped an `Rc` and has freed nothing, gives a further sentence that says why.
    fn still_shared(&self, has_dropped_an_rc: bool) -> &'static str {
        let has_another_owner = has_dropped_an_rc && self.observed.freed_count == 0 && self.machine.end.is_none();
        if has_another_owner {
            " The strong count goes down, and the block stays while anything counts on it."
        } else {
            ""
        }
    }

    /// Words what the step has freed, as the end of a sentence.
    fn freeing(&self) -> String {
        match self.observed.freed_count {
            0 => String::new(),
            1 => ", which frees a block on the heap".into(),
            blocks => format!(", which frees {} on the heap", count(blocks, "block")),
        }
    }

    fn print(&self) -> Option<Sentence> {
        let text = Some(self.printed.trim_end_matches('\n')).filter(|_| !self.printed.is_empty())?;
        Some(match text.lines().count() {
            0 => sentence!("Line {} prints an empty line.", self.line),
            1 => sentence!("Line {} prints “{}”.", self.line, clipped(text, 70)),
            lines => sentence!("Line {} prints {lines} lines.", self.line),
        })
    }
}

/// Names a variable that points at a block, for the step that ends the block.
pub fn still_pointing(memory: &MemorySnapshot, block: u32) -> Option<Sentence> {
    let leads_there = |value: &&ValueView| {
        value.arrow().is_some_and(|(pointer, target)| pointer.kind != PointerRole::FormerOwner && target.block == block)
    };
    let holder = memory
        .frames
        .iter()
        .rev()
        .flat_map(|frame| &frame.variables)
        .find(|variable| variable.value.all().iter().any(leads_there))?;
    match &holder.name {
        VariableName::Written(name) => {
            Some(sentence!("But {} still points at the memory that is gone.", variable(name)))
        }
        VariableName::Iterator => Some(sentence!("But the loop still points at the memory that is gone.")),
        VariableName::Temporary => None,
    }
}

//! The sentence of a step that ends a block, and so drops its variables.

use super::{Narrator, is_or_are, variables};
use crate::cell::CellState;
use faultline_base::{Sentence, sentence};
use faultline_rust::runnable::{CfgStatement, LocalId};

impl Narrator<'_> {
    pub(super) fn scope_end(&self) -> Option<Sentence> {
        let (mut dropped, mut ended) = (Vec::new(), Vec::new());
        let (mut has_dropped_an_rc, mut is_partly_moved) = (false, false);
        for deed in self.deeds {
            match (&deed.node()?.statement, self.namer(deed)?) {
                (CfgStatement::Drop(place, _), namer) => {
                    dropped.extend(namer.place(place));
                    has_dropped_an_rc |= self.is_counted(&namer.graph.locals[place.local].ty);
                    is_partly_moved |= self.was_partly_moved(place.local);
                }
                (&CfgStatement::StorageDead(local), namer) => ended.extend(namer.place(&local.into())),
                _ => {}
            }
        }
        let names: Vec<&str> = if dropped.is_empty() { &ended } else { &dropped }.iter().map(String::as_str).collect();
        let (listed, freeing, go) = (variables(&names), self.freeing(), if names.len() == 1 { "goes" } else { "go" });
        let is_unwinding = self.machine.own_frame().is_some_and(|frame| frame.is_unwinding);
        Some(match (names.len(), dropped.is_empty()) {
            (0, _) if freeing.is_empty() => return None,
            (0, _) if self.observed.has_come_back => {
                sentence!("After its destructor, the rest of the value is dropped{freeing}.")
            }
            (0, _) => sentence!("A value that no variable owns any more is dropped{freeing}."),
            (_, true) => sentence!("{listed} {go} out of scope."),
            _ if is_unwinding => {
                sentence!("The panic leaves this scope, so {listed} {} dropped{freeing}.", is_or_are(&names))
            }
            _ if is_partly_moved => {
                sentence!("{listed} {go} out of scope, and whatever was not moved out is dropped{freeing}.")
            }
            _ => {
                let shared = self.still_shared(has_dropped_an_rc);
                sentence!("{listed} {go} out of scope and {} dropped{freeing}.{shared}", is_or_are(&names))
            }
        })
    }

    /// Tells whether a part of a variable of the innermost function has been moved away.
    fn was_partly_moved(&self, local: LocalId) -> bool {
        let memory = &self.machine.memory;
        let block = self.machine.own_frame().and_then(|frame| {
            let variable = frame.instance.own.as_ref()?.variables.iter().find(|variable| variable.local == local)?;
            self.machine.block_of(frame, variable)
        });
        block
            .is_some_and(|id| memory.cells[memory.blocks[id].range()].iter().any(|cell| cell.state == CellState::Moved))
    }
}

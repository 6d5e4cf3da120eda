//! The sentence of a step that ends a block, and so drops its variables.

use super::{Narrator, is_or_are, variables};
use faultline_base::{Sentence, sentence};
use faultline_rust::runnable::CfgStatement;

impl Narrator<'_> {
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
            (0, _) if self.observed.has_come_back => {
                sentence!("After its destructor, the rest of the value is dropped{freeing}.")
            }
            (0, _) => sentence!("A value that no variable owns any more is dropped{freeing}."),
            (_, true) => sentence!("{listed} {go} out of scope."),
            _ if is_unwinding => {
                sentence!("The panic leaves this scope, so {listed} {} dropped{freeing}.", is_or_are(&names))
            }
            _ => sentence!("{listed} {go} out of scope and {} dropped{freeing}.", is_or_are(&names)),
        })
    }
}

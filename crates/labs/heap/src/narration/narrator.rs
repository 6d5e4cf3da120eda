//! Names the elements of one step, for that step's sentence.

use crate::convention::Convention;
use crate::instance::{Instance, Node};
use crate::listing::ListingLine;
use crate::order::true_parent;
use crate::run::HeapRecording;
use crate::snapshot::Snapshot;
use faultline_base::sentence::item;
use faultline_base::{Sentence, sentence};
use faultline_core::run::Narration;

pub struct HeapNarrator<'a> {
    pub run: &'a HeapRecording,
    pub instance: &'a Instance,
    pub convention: Convention,
    pub snapshot: Snapshot<'a>,
}

impl HeapNarrator<'_> {
    pub fn say(&self, line: ListingLine, sentence: impl Into<Sentence>) -> Narration {
        Narration::new(line.number(self.instance), sentence)
    }

    pub fn at(&self, index: u32) -> Node {
        self.snapshot.node(index as usize).unwrap_or(Node { id: 0, key: f64::NAN })
    }

    pub fn shown_index(&self, index: u32) -> usize {
        self.convention.shown_index(index as usize)
    }

    pub fn key(&self, node: Node) -> Sentence {
        item(&self.instance.name(node.id).token(), self.instance.key(node))
    }

    pub fn named(&self, node: Node) -> Sentence {
        self.key(node) + &self.instance.tag_after_key(node)
    }

    pub fn who(&self, index: u32) -> Sentence {
        self.named(self.at(index))
    }

    /// Returns the element that the present command removed, or the one whose key it changed, with its old key.
    pub fn old(&self) -> Node {
        self.snapshot.command().and_then(|(_, start)| start.old).unwrap_or(self.at(0))
    }

    /// Describes a child and its real parent, as in "5 above 4".
    pub fn above(&self, child: usize) -> Sentence {
        sentence!("{} above {}", self.key(self.at(true_parent(child) as u32)), self.key(self.at(child as u32)))
    }
}

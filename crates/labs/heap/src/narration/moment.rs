//! One step of a run, and the words for what it holds.

use crate::convention::Convention;
use crate::instance::{Instance, Node};
use crate::listing::Line;
use crate::order::true_parent;
use crate::run::Run;
use crate::snapshot::Snapshot;
use faultline_base::words::item;
use faultline_core::run::Narration;

pub struct Moment<'a> {
    pub run: &'a Run,
    pub instance: &'a Instance,
    pub convention: Convention,
    pub snapshot: Snapshot<'a>,
}

impl Moment<'_> {
    pub fn say(&self, line: Line, sentence: impl Into<String>) -> Narration {
        Narration::new(line.number(self.instance), sentence)
    }

    pub fn at(&self, slot: u32) -> Node {
        self.snapshot.node(slot as usize).unwrap_or(Node { id: 0, key: f64::NAN })
    }

    pub fn index(&self, slot: u32) -> usize {
        self.convention.index(slot as usize)
    }

    pub fn key(&self, node: Node) -> String {
        item(&self.instance.name(node.id).token(), self.instance.key(node))
    }

    pub fn named(&self, node: Node) -> String {
        self.key(node) + &self.instance.tag_after_key(node)
    }

    pub fn who(&self, slot: u32) -> String {
        self.named(self.at(slot))
    }

    /// The element that the present command took out, or as it was before its key changed.
    pub fn old(&self) -> Node {
        self.snapshot.command().and_then(|(_, start)| start.old).unwrap_or(self.at(0))
    }

    /// "5 above 4", for a child and its true parent.
    pub fn above(&self, child: usize) -> String {
        format!("{} above {}", self.key(self.at(true_parent(child) as u32)), self.key(self.at(child as u32)))
    }
}

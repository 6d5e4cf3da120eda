//! A sample of the search: one operation on a valid heap, or a build. A script always goes wrong first in one such
//! operation, so longer scripts are not tried.

use crate::instance::Node;
use crate::order::true_parent;
use crate::random::heapified;
use faultline_core::search::space::{cuts, smaller_numbers, without};

#[derive(Clone)]
pub struct HeapSample {
    pub keys: Vec<f64>,
    /// The index of the element that is deleted, or whose key is changed.
    pub index: usize,
    pub operation: SampleOperation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SampleOperation {
    Delete,
    /// To the conditions, an extract is just a delete at index 0, so only Python is tried with this.
    Extract,
    ChangeKey(f64),
    Insert(f64),
    /// Conditions make the same moves in this and the next as in a change of key, so only Python is tried with them.
    Replace(f64),
    PushPop(f64),
    Build,
    /// A build, then a sort.
    Sort,
}

impl SampleOperation {
    pub fn key(self) -> Option<f64> {
        match self {
            Self::Delete | Self::Extract | Self::Build | Self::Sort => None,
            Self::ChangeKey(key) | Self::Insert(key) | Self::Replace(key) | Self::PushPop(key) => Some(key),
        }
    }

    pub fn with_key(self, key: impl Fn(f64) -> f64) -> Self {
        match self {
            Self::Delete | Self::Extract | Self::Build | Self::Sort => self,
            Self::ChangeKey(old) => Self::ChangeKey(key(old)),
            Self::Insert(old) => Self::Insert(key(old)),
            Self::Replace(old) => Self::Replace(key(old)),
            Self::PushPop(old) => Self::PushPop(key(old)),
        }
    }
}

impl HeapSample {
    pub fn delete(keys: Vec<f64>, index: usize) -> Self {
        Self { keys, index, operation: SampleOperation::Delete }
    }

    pub fn nodes(&self) -> Vec<Node> {
        Node::numbered(self.keys.iter().copied())
    }

    /// Makes a sample of the same operation on a heap of these elements. Returns None if the element to operate on is
    /// not among them. For a build or a sort, the elements are taken as they are.
    fn rebuilt(&self, nodes: Vec<Node>) -> Option<Self> {
        if matches!(self.operation, SampleOperation::Build | SampleOperation::Sort) {
            return Some(Self { keys: nodes.iter().map(|node| node.key).collect(), ..*self });
        }
        let nodes = heapified(&nodes, |node| node.key);
        let index = nodes.iter().position(|node| node.id as usize == self.index)?;
        Some(Self { keys: nodes.iter().map(|node| node.key).collect(), index, operation: self.operation })
    }
}

pub fn smaller(sample: &HeapSample, visit: &mut dyn FnMut(HeapSample) -> bool) {
    let nodes = sample.nodes();
    let size = sample.keys.len();
    let rekeyed = |key: &dyn Fn(&Node) -> f64| {
        sample.rebuilt(nodes.iter().map(|node| Node { key: key(node), ..*node }).collect())
    };
    let fewer = cuts(size).map(|cut| sample.rebuilt(without(&nodes, &cut)));
    // These candidates shorten the array but keep its last key, so that this key still sifts along the same path.
    let shorter = (sample.index + 2..size).map(|length| {
        let mut kept = nodes[..length].to_vec();
        let mut index = length - 1;
        while index > 0 && (index == length - 1 || kept[index].key > sample.keys[size - 1]) {
            kept[index].key = sample.keys[size - 1];
            index = true_parent(index);
        }
        sample.rebuilt(kept)
    });
    let ranked = std::iter::once_with(|| {
        let mut distinct: Vec<f64> = sample.keys.iter().copied().chain(sample.operation.key()).collect();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        let rank = |key: f64| distinct.partition_point(|other| *other < key) as f64 + 1.0;
        Some(HeapSample { operation: sample.operation.with_key(rank), ..rekeyed(&|node| rank(node.key))? })
    });
    let lowered = nodes.iter().flat_map(|one| {
        let keys = smaller_numbers(one.key.abs().ceil() as u64).map(|key| (key as f64).copysign(one.key) + 0.0);
        keys.chain([1.0, sample.keys[true_parent(one.id as usize)]])
            .map(|key| rekeyed(&|node| if node.id == one.id { key } else { node.key }))
    });
    _ = fewer.chain(shorter).chain(ranked).chain(lowered).flatten().all(visit);
}

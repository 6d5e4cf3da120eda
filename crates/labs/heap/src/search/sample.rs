//! One operation on a valid heap, or a build. A script can first go wrong only in such a one, so no longer scripts
//! are tried.

use crate::instance::Node;
use crate::order::true_parent;
use crate::random::heapified;
use faultline_core::search::space::{cuts, smaller_numbers, without};

#[derive(Clone)]
pub struct Sample {
    pub keys: Vec<f64>,
    /// The slot that is erased or updated.
    pub index: usize,
    pub change: Change,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Erase,
    /// To the conditions, this is only the erase of slot 0.
    Pop,
    Update(f64),
    Push(f64),
    Build,
    /// A build, then a sort.
    Sort,
}

impl Change {
    pub fn key(self) -> Option<f64> {
        match self {
            Self::Erase | Self::Pop | Self::Build | Self::Sort => None,
            Self::Update(key) | Self::Push(key) => Some(key),
        }
    }

    fn with_key(self, key: impl Fn(f64) -> f64) -> Self {
        match self {
            Self::Erase | Self::Pop | Self::Build | Self::Sort => self,
            Self::Update(old) => Self::Update(key(old)),
            Self::Push(old) => Self::Push(key(old)),
        }
    }
}

impl Sample {
    pub fn erase(keys: Vec<f64>, index: usize) -> Self {
        Self { keys, index, change: Change::Erase }
    }

    pub fn nodes(&self) -> Vec<Node> {
        (0..).zip(&self.keys).map(|(id, &key)| Node { id, key }).collect()
    }

    /// The heap that these nodes make, if the one at `index` is among them. A build takes them as they are.
    fn rebuilt(&self, nodes: Vec<Node>) -> Option<Self> {
        if matches!(self.change, Change::Build | Change::Sort) {
            return Some(Self { keys: nodes.iter().map(|node| node.key).collect(), ..*self });
        }
        let nodes = heapified(&nodes, |node| node.key);
        let index = nodes.iter().position(|node| node.id as usize == self.index)?;
        Some(Self { keys: nodes.iter().map(|node| node.key).collect(), index, change: self.change })
    }
}

pub fn smaller(sample: &Sample, visit: &mut dyn FnMut(Sample) -> bool) {
    let (nodes, size) = (sample.nodes(), sample.keys.len());
    let rekeyed = |key: &dyn Fn(&Node) -> f64| {
        sample.rebuilt(nodes.iter().map(|node| Node { key: key(node), ..*node }).collect())
    };
    let fewer = cuts(size).map(|cut| sample.rebuilt(without(&nodes, &cut)));
    // A shorter array with the same last key keeps the path that this key takes.
    let shorter = (sample.index + 2..size).map(|length| {
        let mut kept = nodes[..length].to_vec();
        let mut slot = length - 1;
        while slot > 0 && (slot == length - 1 || kept[slot].key > sample.keys[size - 1]) {
            kept[slot].key = sample.keys[size - 1];
            slot = true_parent(slot);
        }
        sample.rebuilt(kept)
    });
    let ranked = std::iter::once_with(|| {
        let mut distinct: Vec<f64> = sample.keys.iter().copied().chain(sample.change.key()).collect();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        let rank = |key: f64| distinct.partition_point(|other| *other < key) as f64 + 1.0;
        Some(Sample { change: sample.change.with_key(rank), ..rekeyed(&|node| rank(node.key))? })
    });
    let lowered = nodes.iter().flat_map(|one| {
        let keys = smaller_numbers(one.key.abs().ceil() as u64).map(|key| (key as f64).copysign(one.key) + 0.0);
        keys.chain([1.0, sample.keys[true_parent(one.id as usize)]])
            .map(|key| rekeyed(&|node| if node.id == one.id { key } else { node.key }))
    });
    _ = fewer.chain(shorter).chain(ranked).chain(lowered).flatten().all(visit);
}

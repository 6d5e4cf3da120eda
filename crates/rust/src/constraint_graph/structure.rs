//! The structure of the graph: the constraints of each lifetime, and the cycles.

use super::model::Outlives;
use std::ops::Range;

/// Numbers that are sorted into numbered buckets, in ascending order within each. It holds the constraints of each
/// lifetime, or the lifetimes of each cycle.
pub struct Buckets {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Buckets {
    /// Puts each of `0..length` into the bucket that `bucket_of` gives.
    pub fn new(buckets: usize, length: usize, bucket_of: impl Fn(usize) -> u32) -> Self {
        let mut starts = vec![0; buckets + 2];
        for item in 0..length {
            starts[bucket_of(item) as usize + 2] += 1;
        }
        for bucket in 2..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        let mut items = vec![0; length];
        for item in 0..length {
            let next = &mut starts[bucket_of(item) as usize + 1];
            items[*next as usize] = item as u32;
            *next += 1;
        }
        starts.pop();
        Self { starts, items }
    }

    /// Groups the constraints by the lifetime that points flow into.
    pub fn incoming(lifetimes: usize, constraints: &[Outlives]) -> Self {
        Self::new(lifetimes, constraints.len(), |constraint| constraints[constraint].into)
    }

    /// Groups the constraints by the lifetime that points flow out of.
    pub fn outgoing(lifetimes: usize, constraints: &[Outlives]) -> Self {
        Self::new(lifetimes, constraints.len(), |constraint| constraints[constraint].from)
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, bucket: u32) -> &[u32] {
        &self.items[self.starts[bucket as usize] as usize..self.starts[bucket as usize + 1] as usize]
    }
}

/// The strongly connected components, numbered so that points only flow from lower to higher.
pub struct Components {
    pub of_lifetime: Vec<u32>,
    pub members: Buckets,
}

impl Components {
    /// Runs Tarjan's algorithm without recursion, since a chain may be 100,000 lifetimes long.
    pub fn new(lifetimes: usize, constraints: &[Outlives], incoming: &Buckets) -> Self {
        const NONE: u32 = u32::MAX;
        // This is the lowlink of a lifetime whose component is known. It is too high to lower any other.
        const FINISHED: u32 = NONE - 1;
        let mut of_lifetime = vec![NONE; lifetimes];
        let mut lowlink = vec![NONE; lifetimes];
        let mut stack = Vec::new();
        let mut count = 0;
        // Each entry is a lifetime, its position in `stack`, and its constraints that are still to be followed.
        let mut path: Vec<(usize, u32, &[u32])> = Vec::new();
        for root in 0..lifetimes {
            let mut entering = Some(root).filter(|_| lowlink[root] == NONE);
            loop {
                if let Some(lifetime) = entering.take() {
                    lowlink[lifetime] = stack.len() as u32;
                    path.push((lifetime, stack.len() as u32, incoming.of(lifetime as u32)));
                    stack.push(lifetime);
                }
                let Some(&mut (lifetime, place, ref mut waiting)) = path.last_mut() else { break };
                match waiting
                    .split_first()
                    .map(|(&constraint, rest)| (constraints[constraint as usize].from as usize, rest))
                {
                    Some((source, _)) if lowlink[source] == NONE => entering = Some(source),
                    Some((source, rest)) => {
                        *waiting = rest;
                        lowlink[lifetime] = lowlink[lifetime].min(lowlink[source]);
                    }
                    None => {
                        path.pop();
                        if lowlink[lifetime] == place {
                            for member in stack.drain(place as usize..) {
                                (of_lifetime[member], lowlink[member]) = (count, FINISHED);
                            }
                            count += 1;
                        }
                    }
                }
            }
        }
        Self { members: Buckets::new(count as usize, lifetimes, |lifetime| of_lifetime[lifetime]), of_lifetime }
    }

    pub fn in_order(&self) -> Range<u32> {
        0..self.members.count() as u32
    }

    pub fn is_cycle(&self, component: u32) -> bool {
        self.members.of(component).len() > 1
    }
}

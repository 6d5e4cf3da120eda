//! The shape of the graph: who is linked to whom, and its cycles.

use super::graph::Link;
use std::ops::Range;

/// Numbers put into numbered buckets, each in ascending order. It holds the links of each region, or the regions of
/// each cycle.
pub struct Buckets {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Buckets {
    /// Puts each of `0..length` into the group that `group_of` gives.
    pub fn new(groups: usize, length: usize, group_of: impl Fn(usize) -> u32) -> Self {
        let mut starts = vec![0; groups + 2];
        (0..length).for_each(|item| starts[group_of(item) as usize + 2] += 1);
        (2..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        let mut items = vec![0; length];
        for item in 0..length {
            let next = &mut starts[group_of(item) as usize + 1];
            items[*next as usize] = item as u32;
            *next += 1;
        }
        starts.pop();
        Self { starts, items }
    }

    /// The links that lead into each region.
    pub fn incoming(regions: usize, links: &[Link]) -> Self {
        Self::new(regions, links.len(), |link| links[link].into)
    }

    /// The links that lead out of each region.
    pub fn outgoing(regions: usize, links: &[Link]) -> Self {
        Self::new(regions, links.len(), |link| links[link].from)
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn of(&self, group: u32) -> &[u32] {
        &self.items[self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize]
    }
}

/// The strongly connected components, numbered so that points only flow from lower to higher.
pub struct Components {
    pub of_region: Vec<u32>,
    pub members: Buckets,
}

impl Components {
    /// Tarjan's algorithm, with a stack of its own: a chain may be 100,000 regions long.
    pub fn new(regions: usize, links: &[Link], incoming: &Buckets) -> Self {
        const NONE: u32 = u32::MAX;
        let (mut of_region, mut lowest) = (vec![NONE; regions], vec![NONE; regions]);
        let (mut open, mut count) = (Vec::new(), 0);
        // A region, its place in `open`, and how many of its links are done.
        let mut path: Vec<(u32, u32, usize)> = Vec::new();
        for root in 0..regions as u32 {
            let mut entering = Some(root).filter(|_| lowest[root as usize] == NONE);
            loop {
                if let Some(region) = entering.take() {
                    lowest[region as usize] = open.len() as u32;
                    path.push((region, open.len() as u32, 0));
                    open.push(region);
                }
                let Some(&mut (region, place, ref mut done)) = path.last_mut() else { break };
                match incoming.of(region).get(*done).map(|&link| links[link as usize].from as usize) {
                    Some(source) if lowest[source] == NONE => entering = Some(source as u32),
                    Some(source) => {
                        *done += 1;
                        if of_region[source] == NONE {
                            lowest[region as usize] = lowest[region as usize].min(lowest[source]);
                        }
                    }
                    None => {
                        path.pop();
                        if lowest[region as usize] == place {
                            open.drain(place as usize..).for_each(|member| of_region[member as usize] = count);
                            count += 1;
                        }
                    }
                }
            }
        }
        Self { members: Buckets::new(count as usize, regions, |region| of_region[region]), of_region }
    }

    pub fn in_order(&self) -> Range<u32> {
        0..self.members.count() as u32
    }

    pub fn is_cycle(&self, component: u32) -> bool {
        self.members.of(component).len() > 1
    }
}

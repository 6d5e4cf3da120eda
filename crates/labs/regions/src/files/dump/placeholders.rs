//! The region that each placeholder starts in. The dump does not say, so it is read from rustc's answer.

use super::contents::Dump;
use std::collections::HashSet;

/// Returns each placeholder with the region that it starts in, as a pair of the region and the placeholder.
pub fn seeds(dump: &Dump) -> Vec<(u32, u32)> {
    let first = dump.elements.first_placeholder;
    let mut holders = vec![Vec::new(); dump.elements.names.len() - first as usize];
    for (region, value) in (0..).zip(&dump.values) {
        for placeholder in value.from(first) {
            holders[(placeholder - first) as usize].push(region);
        }
    }
    let mut containers = vec![Vec::new(); dump.values.len()];
    for (left, right) in dump.preamble.all_constraints() {
        containers[right as usize].push(left);
    }
    (first..)
        .zip(&holders)
        .filter_map(|(placeholder, holders)| Some((source(dump, holders, &containers)?, placeholder)))
        .collect()
}

/// Returns the first region, other than a universal one, from which the placeholder flows to all that hold it.
/// `containers` has, for each region, the regions that outlive it.
fn source(dump: &Dump, holders: &[u32], containers: &[Vec<u32>]) -> Option<u32> {
    // Removes all that `start` reaches from the set. Returns false if `start` had already been reached itself.
    let reach_from = |start: u32, unreached: &mut HashSet<u32>| {
        if !unreached.remove(&start) {
            return false;
        }
        let mut waiting = vec![start];
        while let Some(region) = waiting.pop() {
            for &container in &containers[region as usize] {
                if unreached.remove(&container) {
                    waiting.push(container);
                }
            }
        }
        true
    };
    let all: HashSet<u32> = holders.iter().copied().collect();
    // A holder that reaches all others leaves none for a later search, so only the last that starts one can be it.
    let mut unreached = all.clone();
    let mut last = None;
    for &region in holders {
        if region as usize >= dump.preamble.universals.len() && reach_from(region, &mut unreached) {
            last = Some(region);
        }
    }
    let mut unreached = all;
    let reaches_all = last.filter(|&region| reach_from(region, &mut unreached) && unreached.is_empty());
    // Older compilers stop a placeholder at the boundary of its universe.
    let in_a_universe = || holders.iter().copied().find(|&region| dump.preamble.regions[region as usize].universe > 0);
    reaches_all.or_else(in_a_universe).or(holders.first().copied())
}

//! The region that each placeholder starts in. The dump does not say, so it is read from rustc's answer.

use super::contents::Dump;
use std::collections::HashSet;

/// Pairs of a region and its placeholder.
pub fn seeds(dump: &Dump) -> Vec<(u32, u32)> {
    let first = dump.elements.first_placeholder;
    let mut holders = vec![Vec::new(); dump.elements.names.len() - first as usize];
    for (region, value) in (0..).zip(&dump.values) {
        value.from(first).for_each(|placeholder| holders[(placeholder - first) as usize].push(region));
    }
    let mut containers = vec![Vec::new(); dump.values.len()];
    dump.preamble.links().for_each(|(left, right)| containers[right as usize].push(left));
    (first..)
        .zip(&holders)
        .filter_map(|(placeholder, holders)| Some((source(dump, holders, &containers)?, placeholder)))
        .collect()
}

/// The first holder, universal regions aside, from which the placeholder flows to all the others.
fn source(dump: &Dump, holders: &[u32], containers: &[Vec<u32>]) -> Option<u32> {
    let flood = |start: u32, dry: &mut HashSet<u32>| {
        let was_dry = dry.remove(&start);
        let mut waiting = Vec::from_iter(was_dry.then_some(start));
        while let Some(region) = waiting.pop() {
            waiting.extend(containers[region as usize].iter().filter(|container| dry.remove(container)));
        }
        was_dry
    };
    let all: HashSet<u32> = holders.iter().copied().collect();
    // A holder that reaches all others leaves none dry, so only the last that starts a flood can be it.
    let (mut dry, mut last) = (all.clone(), None);
    for &region in holders.iter().filter(|&&region| region as usize >= dump.preamble.universals.len()) {
        last = flood(region, &mut dry).then_some(region).or(last);
    }
    let mut dry = all;
    let reaches_all = last.filter(|&region| flood(region, &mut dry) && dry.is_empty());
    // Older compilers stop a placeholder at the boundary of its universe.
    let in_a_universe = || holders.iter().copied().find(|&region| dump.preamble.regions[region as usize].universe > 0);
    reaches_all.or_else(in_a_universe).or(holders.first().copied())
}

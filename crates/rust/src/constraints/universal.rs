//! The lifetimes that come from the caller, and what the signature promises about them.

use super::set::{Constraints, STATIC};
use crate::types::declarations::{Declarations, Function};
use crate::types::properties::{Part, parts, requirements};
use crate::types::ty::{Region, Ty};

pub struct Universals {
    /// As rustc numbers them, which decides which of several errors it reports.
    pub order: Vec<usize>,
    /// Each promise says that a lifetime or a type parameter outlives a lifetime.
    promises: Vec<(Part, usize)>,
}

fn region_at(index: usize) -> Region {
    index.checked_sub(1).map_or(Region::Static, |parameter| Region::Parameter(parameter as u32))
}

impl Universals {
    pub fn new(function: &Function, constraints: &Constraints, declarations: &Declarations) -> Self {
        let (generics, mut promises) = (&function.generics, Vec::new());
        let mut promise = |part, region| promises.extend(constraints.index(region).map(|shorter| (part, shorter)));
        generics.outlives.iter().for_each(|&(longer, shorter)| promise(Part::Region(longer), shorter));
        generics.type_outlives.iter().for_each(|(ty, shorter)| parts(ty, &mut |part| promise(part, *shorter)));
        let signature = || function.inputs.iter().chain([&function.output]);
        signature().chain(&function.owner).for_each(|ty| requirements(declarations, ty, &mut promise));

        // Those of the impl, those in a bound and those in no input come first. The rest follow as they are used.
        let in_inputs: Vec<Region> = function.inputs.iter().flat_map(Ty::all_regions).collect();
        let in_bounds: Vec<Region> = generics
            .outlives
            .iter()
            .flat_map(|&(a, b)| [a, b])
            .chain(generics.type_outlives.iter().map(|pair| pair.1))
            .collect();
        let mut order: Vec<usize> = (0..constraints.universals).collect();
        order.sort_by_key(|&index| {
            let is_early = index <= function.inherited.0 || in_bounds.contains(&region_at(index));
            in_inputs.iter().position(|used| *used == region_at(index)).filter(|_| !is_early)
        });
        Self { order, promises }
    }

    pub fn outlives(&self, longer: usize, shorter: usize) -> bool {
        self.part_outlives(Part::Region(region_at(longer)), shorter)
    }

    pub fn part_outlives(&self, part: Part, shorter: usize) -> bool {
        let (mut outlived, mut next) = (vec![part], 0);
        while let Some(&known) = outlived.get(next) {
            if [STATIC, shorter].iter().any(|&enough| known == Part::Region(region_at(enough))) {
                return true;
            }
            for &(_, region) in self.promises.iter().filter(|(longer, _)| *longer == known) {
                let further = Part::Region(region_at(region));
                outlived.extend((!outlived.contains(&further)).then_some(further));
            }
            next += 1;
        }
        false
    }
}

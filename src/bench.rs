//! A region problem as numbers, so that the solver can be timed against another on equal terms.

use crate::engine::{Error, Scene, map};
use crate::formats::read::read;
use crate::labs::regions::{Graph, Input, least_solution};

pub struct Constraints {
    scene: Scene,
    graph: Graph,
}

impl Constraints {
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let scene = read(file, &map! {})?.scenes.swap_remove(0);
        Ok(Self { graph: Input::read(&scene.input)?.graph, scene })
    }

    /// From a region into another.
    pub fn flows(&self) -> Vec<(u32, u32)> {
        self.graph.links.iter().map(|link| (link.from, link.into)).collect()
    }

    pub fn seeds(&self) -> Vec<(u32, u32)> {
        self.graph.seeds().collect()
    }

    /// Solves, and gives a way to list each region and point that is held.
    pub fn solve(&self) -> Result<impl Fn() -> Vec<(u32, u32)>, Error> {
        let points = least_solution(&self.graph, &self.scene.rules.compile(self.scene.about())?);
        Ok(move || {
            (0..self.graph.regions as u32)
                .flat_map(|region| points.of(region).map(move |point| (region, point)))
                .collect()
        })
    }

    /// Records the whole trace, and gives its length.
    pub fn trace(&self) -> Result<usize, Error> {
        Ok(self.scene.run(&self.scene.rules)?.outline().last + 1)
    }
}

//! What `benches/` and `fuzz/` need beyond the public API.

use crate::Error;
use crate::engine::drawing::Viewport;
use crate::engine::{Scene, map};
use crate::formats::read::read;
use crate::formats::{json, notation};
use crate::labs::regions::{Graph, Input, least_solution};
use crate::page::stage::Outlook;
use crate::page::wire::encode;
use crate::{labs, service};

/// Any call that the page makes of its worker, with a JSON list of arguments.
pub fn call(name: &str, arguments: &str, file: &[u8]) -> Result<String, Error> {
    Ok(service::dispatch(name, &json::parse(arguments)?, file)?.to_string())
}

/// A scene's frame, as the worker sends it to the page.
pub fn frame(scene: &str, width: f64, editing: bool) -> Result<Vec<u8>, Error> {
    let outlook = Outlook::of(Viewport { editing, ..Viewport::sized(width, 450.0) });
    Ok(service::serve("frame", &encode(&(json::parse(scene)?, outlook)), &[]))
}

/// What the editor's text view makes of some text: the input as JSON, and as the view would write it.
pub fn type_in(lab: &str, text: &str) -> Result<(String, String), Error> {
    let lab = labs::find(lab)?;
    let input = notation::read_either(lab, text)?.input;
    Ok((input.to_string(), notation::write(lab.form(&input), &input)))
}

/// A region problem as numbers, so that the solver can be timed against another on equal terms.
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

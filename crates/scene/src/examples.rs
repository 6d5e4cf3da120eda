//! A lab's examples, which are written as links.

use super::link;
use crate::{LabId, Perspective, Scene};
use faultline_core::lab::{Example, ExampleKind};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

thread_local! {
    static OPENED: RefCell<HashMap<LabId, Rc<[Scene]>>> = RefCell::default();
}

/// Gives the scenes of a lab's examples, in the order of `About::examples`. They are read only once.
pub fn example_scenes(lab: LabId) -> Rc<[Scene]> {
    let open = |example: &Example| match lab.about().inputs.source.filter(|_| example.kind == ExampleKind::Source) {
        Some(source) => Scene::new(lab, source.input(example.query)),
        None => link::read_query(lab, example.query).expect("tests open every example"),
    };
    let open_all = || lab.about().examples.iter().map(open).collect();
    OPENED.with_borrow_mut(|opened| opened.entry(lab).or_insert_with(open_all).clone())
}

/// Gives an example in the convention of another scene, unless it states its own.
pub fn example_for(scene: &Scene, index: usize) -> Scene {
    let mut example = example_scenes(scene.lab)[index].clone();
    if example.convention().entries().is_empty() {
        example.input = scene.about().translated(&example.input, &scene.input);
    }
    example
}

/// Finds the example whose input this scene has.
pub fn example_in(scene: &Scene) -> Option<usize> {
    (0..scene.about().examples.len()).find(|&index| example_for(scene, index).input == scene.input)
}

/// Lists the indices of the examples that the menu offers beside this scene. Programs have a menu of their own, and so has
/// each kind of input if the lab has a switch between kinds.
pub fn menu_of_examples(scene: &Scene, has_kinds: bool) -> Vec<usize> {
    let scenes = example_scenes(scene.lab);
    let is_alike = |other: &Scene| match has_kinds {
        true => other.schema() == scene.schema(),
        false => other.source().is_some() == scene.source().is_some(),
    };
    (0..scenes.len())
        .filter(|&index| scene.about().examples[index].is_in_the_menu && is_alike(&scenes[index]))
        .collect()
}

/// Gives the scene that a lab opens on: the borrows of its first program if it takes programs, and else its first example.
pub fn opening_scene(lab: LabId) -> Scene {
    let program = lab.about().examples.iter().position(|example| example.kind == ExampleKind::Source);
    example_scenes(lab)[program.unwrap_or(0)].clone().seen_as(Perspective::Borrows)
}

/// Gives a lab's first example, which has the plain form of input and shows the bug.
pub fn first_example(lab: LabId) -> Scene {
    example_scenes(lab)[0].clone()
}

//! Switching between the kinds of input that a lab offers side by side.

use super::action::Change;
use super::session::Document;
use faultline_core::lab::InputKind;
use faultline_scene::Scene;
use faultline_scene::examples::example_scenes;

pub fn is_of_kind(scene: &Scene, kind: &InputKind) -> bool {
    scene.schema()[0].key == kind.main_field.key
}

/// Gives the change that goes back to the user's latest input of this kind, or else to the first example of it.
pub fn switch_to(document: &Document, kind: &InputKind) -> Option<Change> {
    let own = document.earlier.inputs.iter().position(|earlier| is_of_kind(&earlier.work.scene, kind));
    let example = || example_scenes(document.scene().lab).iter().position(|example| is_of_kind(example, kind));
    own.map(Change::EarlierInput).or_else(|| example().map(Change::Example))
}

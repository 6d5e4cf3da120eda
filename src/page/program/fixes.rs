//! The edits that make a rejected program compile. The worker looks for them once the typing pauses.

use super::source::notes;
use crate::page::action::Change;
use crate::page::session::Document;
use faultline_base::fix::Fix;
use faultline_base::{Edit, Place};
use faultline_scene::{Activity, Scene};
use faultline_service::worker::Request;

/// Gives the request for fixes, if they may be offered. In a lesson or a question they would give the answer away,
/// and so they would under wrong code that has missed the errors.
pub fn fixes_request(document: &Document) -> Option<Request> {
    let scene = document.scene();
    let is_offered = scene.activity == Activity::Exploring
        && scene.shows_borrows()
        && !scene.embed.is_on
        && !notes(document)?.marks.is_empty();
    is_offered.then(|| Request::Fixes(Scene::new(scene.lab, scene.input.clone())))
}

/// Gives the change that applies a fix. Undo takes it back by itself, and not together with what was typed before.
pub fn applying(document: &Document, fix: &Fix) -> Option<Change> {
    let source = document.scene().about().inputs.source?;
    Some(Change::Edit(Edit::Set(Place::field(source.field.key), fix.program.as_str().into())))
}

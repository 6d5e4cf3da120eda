//! The one function of the interpreter's wasm module. It also draws the memory and finds fixes, so that the code for
//! those is no part of the download for a check.

use super::picture::{self, Situation};
use super::trial::trial;
use faultline_base::Result;
use faultline_core::lab::programs::TrialRequest;
use faultline_core::picture::{Drawing, Viewport};
use faultline_interpreter::requests::{self, Question, Subject, encoded, memory_at};
use faultline_rust::source::split_lines;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    Ask(Question),
    /// Asks for the room in which all steps up to this one are to be drawn.
    Room(u32, Viewport),
    Draw(u32, Situation, Viewport),
    /// Asks for edits after which the program compiles.
    Fixes,
    /// Asks for `main` and all the tests to be run, for homework.
    Trial(TrialRequest),
}

/// Answers a subject and a [`Request`] in postcard's encoding. Returns no bytes if it is given anything else.
pub fn answer(bytes: &[u8]) -> Vec<u8> {
    let Ok((subject, request)) = postcard::from_bytes::<(Subject, Request)>(bytes) else { return Vec::new() };
    match request {
        Request::Ask(question) => requests::answer(subject, question),
        Request::Fixes => encoded(faultline_fixes::fixes(&subject.program, subject.edition)),
        Request::Trial(request) => encoded(Ok(trial(&subject, &request))),
        Request::Room(last_step, viewport) => encoded(room(&subject, last_step, viewport)),
        Request::Draw(step, situation, viewport) => encoded(draw(&subject, step, &situation, viewport)),
    }
}

fn room(subject: &Subject, last_step: u32, viewport: Viewport) -> Result<Viewport> {
    let snapshots: Vec<_> = (0..=last_step).map(|step| memory_at(subject, step)).collect::<Result<_>>()?;
    Ok(picture::room_for(&snapshots, viewport))
}

fn draw(subject: &Subject, step: u32, situation: &Situation, viewport: Viewport) -> Result<Drawing> {
    Ok(picture::draw(&memory_at(subject, step)?, &split_lines(&subject.program), situation, viewport))
}

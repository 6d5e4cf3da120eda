//! Makes an input of a program or a textbook's graph that comes as plain text, and so has no sizes.

use super::input::GcProgramInput;
use super::language::{Action, Instruction, Source, USUAL_SIZE, looks_like_a_program, parse, textbook};
use crate::limits::MOST_BYTES;
use crate::words::{amount, rounded_up};
use faultline_base::{Draft, Result};
use faultline_core::text::parsed::Parsed;

const USUAL_EDEN: u64 = 100;

pub fn recognises(text: &str) -> bool {
    looks_like_a_program(text) || textbook::recognises(text)
}

fn largest_object(script: &str) -> Option<u64> {
    let size = |instruction: &Instruction| match instruction {
        Instruction::Run(statement) => match statement.action {
            Action::Assign(_, Source::New { size, .. }) | Action::Append(_, Source::New { size, .. }) => Some(size),
            _ => None,
        },
        _ => None,
    };
    parse(script).ok()?.instructions.iter().filter_map(size).max()
}

/// A program with a mistake is read all the same, so that it can be mended in its editor.
pub fn read(text: &str) -> Result<Parsed> {
    let (script, needed) = if looks_like_a_program(text) {
        (text.trim_matches(['\r', '\n']).to_string(), largest_object(text).unwrap_or(0).saturating_mul(2))
    } else {
        // All of a graph has to fit, so that its one collection comes when it is complete.
        let (program, objects) = textbook::to_program(text)?;
        (program, objects as u64 * USUAL_SIZE * 2)
    };
    let eden = rounded_up(needed.clamp(USUAL_EDEN, MOST_BYTES / 2));
    let capacity = eden * 6 / 10;
    let input = GcProgramInput { script, eden, capacity, ratio: 50, max_threshold: 15, collector: None };
    let [eden, capacity] = [eden, capacity].map(amount);
    let warning =
        format!("A program does not state its sizes, so Eden was given {eden} and the survivor space {capacity}.");
    Ok(Parsed { warnings: vec![warning], ..Parsed::new(Draft::of(&input)) })
}

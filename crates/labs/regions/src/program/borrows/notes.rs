//! Chooses the few words that stand beside each line.

use super::layout::LaneLayout;
use super::report::errors;
use crate::program::run::output::ERRORS_SHOWN;
use crate::program::run::solved::Solved;
use faultline_base::sorting::indices_by;
use faultline_core::picture::Hue;
use faultline_rust::lanes::{Lane, LaneKind, NoteTopic};

#[derive(Clone)]
pub struct MarginNote {
    pub text: String,
    pub hue: Hue,
    /// Whether the note is shown even if the margin has no room. That is so if it is part of the story of the first
    /// error, or spells out a name that its lane has no room for.
    pub is_essential: bool,
}

pub fn hue_of(lane: &Lane) -> Hue {
    match (lane.tie, lane.kind) {
        (Some(tie), _) => Hue::Lifetime(tie as u8),
        (None, LaneKind::Owner) => Hue::Ink,
        (None, _) => Hue::Held,
    }
}

/// Gives the note of each line, counted from 1. The first that is offered for a line is the one that it keeps.
pub fn notes(solved: Solved, layout: &LaneLayout) -> Vec<Option<MarginNote>> {
    let (facts, lanes) = (solved.facts, &solved.facts.lanes);
    let mut notes: Vec<Option<MarginNote>> = vec![None; facts.lines.len() + 1];
    let first_error = errors(solved).next().map(|problem| &problem.diagnostic);
    let story = || first_error.into_iter().flat_map(|error| &error.notes);
    let placed = lanes.lanes.iter().zip(&layout.x).filter(|(lane, x)| x.is_some() && layout.shortens(lane));
    let shortened_on: Vec<u32> = placed.map(|(lane, _)| lane.first_line()).collect();
    let mut offer = |line: u32, text: String, hue: Hue| {
        let is_essential = hue == Hue::Broken || shortened_on.contains(&line) || story().any(|note| note.line == line);
        notes[line as usize].get_or_insert(MarginNote { text, hue, is_essential });
    };
    for problem in errors(solved).take(ERRORS_SHOWN) {
        let (note, missed) = (&problem.diagnostic.conflict, if solved.is_reported(problem) { "" } else { "missed: " });
        offer(note.line, format!("{missed}{}", note.text), Hue::Broken);
    }
    let by_topic = indices_by(lanes.notes.len(), |index| lanes.notes[index].topic);
    let shown = by_topic
        .iter()
        .map(|&index| &lanes.notes[index as usize])
        .filter(|note| layout.x[note.lane as usize].is_some());
    let (events, others): (Vec<_>, Vec<_>) = shown.partition(|note| note.topic <= NoteTopic::Move);
    for note in events {
        offer(note.line, note.text.clone(), hue_of(&lanes.lanes[note.lane as usize]));
    }
    story().for_each(|note| offer(note.line, note.text.clone(), Hue::Held));
    for alike in others.chunk_by(|one, other| one.topic == other.topic) {
        let mut drops = vec![0_u32; if alike[0].topic == NoteTopic::Drop { facts.lines.len() + 1 } else { 0 }];
        alike.iter().for_each(|note| drops.get_mut(note.line as usize).into_iter().for_each(|count| *count += 1));
        for note in alike {
            let text = match drops.get(note.line as usize) {
                Some(&several @ 2..) => format!("{several} values are dropped"),
                _ => note.text.clone(),
            };
            let hue = if note.topic == NoteTopic::EndOfBorrow {
                hue_of(&lanes.lanes[note.lane as usize])
            } else {
                Hue::Neutral
            };
            offer(note.line, text, hue);
        }
    }
    for avoided in facts.avoided_conflicts.iter().filter(|_| first_error.is_none()) {
        let line = facts.lifetimes[avoided.lifetime as usize].line;
        offer(avoided.access.line, format!("the borrow from line {line} is over"), Hue::Holds);
    }
    notes
}

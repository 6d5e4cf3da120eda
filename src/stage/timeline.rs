//! What the player needs of a run: its phases, and where its buttons lead.

use crate::engine::About;
use crate::run::{Outline, Phase};
use serde::{Deserialize, Serialize};

/// With more phases than this, the scrubber does not mark them.
const MOST_SEGMENTS: usize = 30;
/// How many characters fit under the scrubber, with one and a half between two names.
const ROOM: usize = 36;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub steps: std::ops::Range<usize>,
    pub name: String,
    /// The name, or only its number if room is short.
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub segments: Vec<Segment>,
    /// Whether all the segments' labels fit. If not, only the current phase is named.
    pub names_all: bool,
    pub phase: String,
    pub previous: usize,
    pub next: usize,
    pub previous_phase: usize,
    pub next_phase: usize,
}

impl Timeline {
    pub fn new(
        outline: &Outline,
        about: &About,
        step: usize,
        reach: std::ops::RangeInclusive<usize>,
        is_skipped: &dyn Fn(usize) -> bool,
    ) -> Self {
        let (phases, last) = (&outline.phases, *reach.end());
        let start = |index: Option<usize>| index.and_then(|index| phases.get(index)).map(|phase| phase.start as usize);
        let shown = if phases.len() <= MOST_SEGMENTS { &phases[..] } else { &[] };
        let label = |phase: &Phase| Phase { name: about.shown_name(phase.name), ..*phase }.label();
        let segment = |(index, phase): (usize, &Phase)| {
            let end = start(Some(index + 1)).unwrap_or(last + 1).min(last + 1);
            let steps = (phase.start as usize).max(reach.start() + 1)..end;
            Segment { steps, name: label(phase), label: label(phase) }
        };
        let mut segments: Vec<Segment> = shown.iter().enumerate().map(segment).collect();
        let fit =
            |segments: &[Segment]| segments.iter().map(|one| one.label.len().max(2) * 2 + 3).sum::<usize>() <= ROOM * 2;
        if !fit(&segments) {
            let numbered = segments.iter_mut().zip(shown).filter(|(_, phase)| phase.number > 1);
            numbered.for_each(|(segment, phase)| segment.label = phase.number.to_string());
        }
        segments.retain(|segment| !segment.steps.is_empty());
        Self {
            names_all: !segments.is_empty() && fit(&segments),
            segments,
            phase: outline.phase_at(step).map_or_else(|| "start".into(), |phase| label(&phases[phase])),
            previous: (0..step).rev().find(|&step| !is_skipped(step)).unwrap_or(0),
            next: (step + 1..last).find(|&step| !is_skipped(step)).unwrap_or(last),
            previous_phase: start(step.checked_sub(1).and_then(|step| outline.phase_at(step))).unwrap_or(0),
            next_phase: start(Some(outline.phase_at(step).map_or(0, |phase| phase + 1))).unwrap_or(last),
        }
    }
}

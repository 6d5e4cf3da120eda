//! What the player needs of a run: its phases, and where its buttons lead.

use crate::engine::trace::Outline;

/// With more phases than this, the scrubber names only the current one.
const MOST_SEGMENTS: usize = 14;

#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// The first step and the name of each phase, if they are few.
    pub segments: Vec<(usize, String)>,
    pub phase: String,
    pub previous: usize,
    pub next: usize,
    pub previous_phase: usize,
    pub next_phase: usize,
}

impl Timeline {
    pub fn new(outline: &Outline, step: usize, is_skipped: &dyn Fn(usize) -> bool) -> Self {
        let (phases, last) = (&outline.phases, outline.last);
        let start = |index: Option<usize>| index.and_then(|index| phases.get(index)).map(|phase| phase.start as usize);
        let shown = if phases.len() <= MOST_SEGMENTS { &phases[..] } else { &[] };
        Self {
            segments: shown.iter().map(|phase| (phase.start as usize, phase.label())).collect(),
            phase: outline.phase_at(step).map_or_else(|| "start".into(), |phase| phases[phase].label()),
            previous: (0..step).rev().find(|&step| !is_skipped(step)).unwrap_or(0),
            next: (step + 1..last).find(|&step| !is_skipped(step)).unwrap_or(last),
            previous_phase: start(step.checked_sub(1).and_then(|step| outline.phase_at(step))).unwrap_or(0),
            next_phase: start(Some(outline.phase_at(step).map_or(0, |phase| phase + 1))).unwrap_or(last),
        }
    }
}

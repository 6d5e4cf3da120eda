//! What the player needs of a run: its phases, and where its buttons lead.

use faultline_core::lab::About;
use faultline_core::picture::text_width;
use faultline_core::run::{Outline, Phase};
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};

/// With more phases than this, the scrubber does not mark them.
const MOST_SEGMENTS: usize = 30;
/// Pixels between two names under the scrubber.
const GAP: f64 = 8.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub steps: Range<usize>,
    pub name: String,
    /// The name or, for a phase that repeats, only its number.
    pub short_name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub segments: Vec<Segment>,
    pub phase: String,
    pub previous: usize,
    pub next: usize,
    pub previous_phase: usize,
    pub next_phase: usize,
    /// The label of the button that leads to the next phase, if this run has one.
    pub skip_label: Option<String>,
}

/// A phase's name under the scrubber.
#[derive(Debug, PartialEq)]
pub struct PhaseLabel<'a> {
    pub segment: &'a Segment,
    pub text: &'a str,
    /// Where the text stands under the scrubber, in pixels.
    pub span: Range<f64>,
}

impl Timeline {
    pub fn new(
        outline: &Outline,
        about: &About,
        step: usize,
        reach: RangeInclusive<usize>,
        is_skipped: &dyn Fn(usize) -> bool,
    ) -> Self {
        let (phases, last) = (&outline.phases, *reach.end());
        let start = |index: Option<usize>| index.and_then(|index| phases.get(index)).map(|phase| phase.start as usize);
        let shown = if phases.len() <= MOST_SEGMENTS { &phases[..] } else { &[] };
        let label = |phase: &Phase| Phase { name: about.shown_name(phase.name), ..*phase }.label();
        let segment = |(index, phase): (usize, &Phase)| {
            let end = start(Some(index + 1)).unwrap_or(last + 1).min(last + 1);
            let steps = (phase.start as usize).max(reach.start() + 1)..end;
            let short_name = if phase.number > 1 { phase.number.to_string() } else { label(phase) };
            Segment { steps, name: label(phase), short_name }
        };
        Self {
            segments: shown.iter().enumerate().map(segment).filter(|segment| !segment.steps.is_empty()).collect(),
            phase: outline.phase_at(step).map_or_else(|| "start".into(), |phase| label(&phases[phase])),
            previous: (0..step).rev().find(|&step| !is_skipped(step)).unwrap_or(0),
            next: (step + 1..last).find(|&step| !is_skipped(step)).unwrap_or(last),
            previous_phase: start(step.checked_sub(1).and_then(|step| outline.phase_at(step))).unwrap_or(0),
            next_phase: start(Some(outline.phase_at(step).map_or(0, |phase| phase + 1))).unwrap_or(last),
            skip_label: about
                .wording
                .skipping
                .filter(|(name, _)| phases.first().is_some_and(|phase| phase.name == *name))
                .map(|(_, label)| label.into()),
        }
    }

    /// Chooses the names that fit under a scrubber of this width, each at the start of its phase. The phase of `step`
    /// always has its name.
    pub fn labels(&self, step: usize, width: f64) -> Vec<PhaseLabel<'_>> {
        let (Some(first), Some(last)) = (self.segments.first(), self.segments.last()) else { return Vec::new() };
        let left =
            |step: usize| (step - first.steps.start) as f64 / (last.steps.end - first.steps.start) as f64 * width;
        let current = self.segments.iter().filter(|segment| segment.steps.contains(&step));
        // Proportional letters are narrower than the estimate.
        let needs = |text: &str| text_width(text, 14.0) * 0.9;
        let has_room =
            |segment: &Segment| needs(&segment.name) + GAP <= left(segment.steps.end) - left(segment.steps.start);
        // Numbered phases of one kind are all named in the same way.
        let is_of_kind = |one: &Segment, other: &Segment| one.name.split(' ').next() == other.name.split(' ').next();
        let mut labels: Vec<PhaseLabel> = Vec::new();
        for segment in current.chain(&self.segments) {
            let is_roomy = self.segments.iter().filter(|other| is_of_kind(segment, other)).all(has_room);
            let text = if is_roomy { &segment.name } else { &segment.short_name };
            // A name may make way for the one before it, as long as it starts within its own phase.
            let after = labels
                .iter()
                .filter(|other| other.segment.steps.start < segment.steps.start)
                .map(|other| other.span.end + GAP);
            let start = after
                .filter(|after| after + GAP < left(segment.steps.end) && segment.name == segment.short_name)
                .fold(left(segment.steps.start), f64::max);
            let start = start.min(width - needs(text)).max(0.0);
            let span = start..start + needs(text);
            if labels.iter().all(|other| other.span.end + GAP <= span.start || span.end + GAP <= other.span.start) {
                labels.push(PhaseLabel { segment, text, span });
            }
        }
        labels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_under_the_scrubber_never_overlap_and_the_current_one_is_always_there() {
        let segment = |pass: usize| Segment {
            steps: 3 * pass - 2..3 * pass + 1,
            name: format!("pass {pass}"),
            short_name: pass.to_string(),
        };
        let segments = (1..=30).map(segment).collect();
        let timeline = Timeline {
            segments,
            phase: String::new(),
            previous: 0,
            next: 0,
            previous_phase: 0,
            next_phase: 0,
            skip_label: None,
        };
        for (step, width) in (1..=90).flat_map(|step| [(step, 120.0), (step, 500.0)]) {
            let mut labels = timeline.labels(step, width);
            assert!(labels.iter().any(|label| label.segment.steps.contains(&step)));
            labels.sort_by_key(|label| label.segment.steps.start);
            assert!(labels.is_sorted_by(|left, right| left.span.end < right.span.start), "{labels:?}");
            assert!(labels.len() > 3 && labels.iter().all(|label| label.span.end <= width + 0.01));
        }
    }
}

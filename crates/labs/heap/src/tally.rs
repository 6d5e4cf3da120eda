//! Counts the comparisons of keys and the swaps that a run has made by some step.

use super::conditions::{RIGHT, RISE, SINK, UP};
use super::event::Event;
use faultline_core::code::CompiledCode;
use faultline_core::run::Steps;

/// The tally is stored for every step that is a multiple of this. For other steps it is counted on from the last stored
/// one.
const STRIDE: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub comparisons: u32,
    pub swaps: u32,
}

pub struct Tallies {
    /// Whether each condition looks at keys. A condition that is just `false` makes no comparison.
    compares: Vec<bool>,
    kept: Vec<Tally>,
}

impl Tallies {
    pub fn of(steps: &Steps<Event>, code: &CompiledCode) -> Self {
        let compares = code.conditions.iter().map(|condition| condition.mentions_a_key()).collect();
        let mut tallies = Self { compares, kept: vec![Tally::default()] };
        let mut tally = Tally::default();
        for (step, event) in steps.events() {
            tally = tallies.after(tally, event);
            if step.is_multiple_of(STRIDE) {
                tallies.kept.push(tally);
            }
        }
        tallies
    }

    pub fn at(&self, step: usize, steps: &Steps<Event>) -> Tally {
        let place = (step / STRIDE).min(self.kept.len() - 1);
        let later = (place * STRIDE + 1..=step).map_while(|step| steps.event(step));
        later.fold(self.kept[place], |tally, event| self.after(tally, event))
    }

    fn after(&self, tally: Tally, event: Event) -> Tally {
        let condition = match event {
            Event::Swap { .. } | Event::SwapOutRoot => return Tally { swaps: tally.swaps + 1, ..tally },
            Event::Replace { was_compared } | Event::HandBack { was_compared } => {
                return Tally { comparisons: tally.comparisons + u32::from(was_compared), ..tally };
            }
            Event::Direction { index: 1.., .. } => UP,
            Event::CompareWithParent { .. } => RISE,
            Event::PickChild { .. } => RIGHT,
            Event::CompareWithChild { .. } => SINK,
            _ => return tally,
        };
        Tally { comparisons: tally.comparisons + u32::from(self.compares[condition]), ..tally }
    }
}

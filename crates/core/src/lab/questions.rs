//! What a lab provides so that a lecturer can set homework on it. The classroom in `faultline-service` does the rest.
//!
//! A hand-in is marked by setting its questions again. So once a lab is released, its rounds, the meaning of their
//! picks and the variant that a seed gives must not change.

use crate::picture::{Drawing, Viewport};
use faultline_base::{Draft, Result, Sentence};

pub type Rounds = Vec<Box<dyn Round>>;

/// One part of a run that is done by hand, such as one operation. It starts from the right state, so an
/// earlier mistake does not spoil it.
///
/// A *pick* is the number of a `Gesture::Choose` in its picture. Picks come from links, so any number may turn up.
pub trait Round {
    /// Says in a sentence what has happened so far.
    fn situation(&self) -> Sentence;
    fn instruction(&self) -> &'static str;
    /// Encodes the state that the round starts from. Two rounds give the same exactly if they start alike.
    fn start(&self) -> Vec<u32>;
    /// Gives picks that do what the code does.
    fn solution(&self) -> Vec<u32>;
    /// Encodes what some picks amount to. All ways of giving one answer have the same outcome.
    fn outcome(&self, picks: &[u32]) -> Vec<u32>;
    /// Says where a wrong answer goes wrong, and why.
    fn correction(&self, picks: &[u32]) -> Sentence;
    fn draw(&self, picks: &[u32], viewport: Viewport) -> Drawing;

    fn is_complete(&self, _picks: &[u32]) -> bool {
        true
    }

    /// If these picks differ from the solution but are right all the same, gives a remark that says so.
    fn also_right(&self, _picks: &[u32]) -> Option<&'static str> {
        None
    }

    /// Lists the picks, from 0 up, that get a button. Each has its label, and the tokens of the marks that stand for
    /// it.
    fn options(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Gives a known wrong answer that no preset makes. It has words like those of `Preset::mistake`, and its picks.
    fn misconception(&self) -> Option<(&'static str, Vec<u32>)> {
        None
    }
}

/// Where each pick switches something on or off, this tells which of the offered picks end up on.
pub fn switched_on(picks: &[u32], offered: impl Iterator<Item = u32>) -> Vec<u32> {
    offered.filter(|one| picks.iter().filter(|pick| *pick == one).count() % 2 == 1).collect()
}

/// What a lab's sliders trade against each other, all in bytes. A list of figures has one for each kind.
pub trait Costs: Sync {
    fn kinds(&self) -> &'static [Cost];

    fn of(&self, input: &Draft) -> Result<Vec<u64>>;

    /// Finds limits that other settings meet and the input's own do not, if there are such.
    fn fair_limits(&self, input: &Draft) -> Result<Vec<u64>>;

    /// Gives the input with settings that keep within these limits, if a search finds any.
    fn settings_within(&self, input: &Draft, limits: &[u64]) -> Option<Draft>;

    /// Writes a figure with its unit.
    fn shown(&self, figure: u64) -> String;
}

pub struct Cost {
    /// The cost's name in a lecturer's sheet, so it must never change.
    pub name: &'static str,
    /// A sentence on what makes this cost high.
    pub cause: &'static str,
}

pub fn is_within(costs: &[u64], limits: &[u64]) -> bool {
    costs.iter().zip(limits).all(|(cost, limit)| cost <= limit)
}

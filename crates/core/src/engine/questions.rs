//! What a lab gives for a lecturer's own homework. `classroom::homework` does the rest.
//!
//! A hand-in is marked by posing its questions again. So once a lab is released, its rounds, the meaning of their
//! picks and the variant that some dice give must not change.

use crate::picture::{Drawing, Viewport};
use crate::rules::CompiledRules;
use faultline_base::{Dice, Draft, Result};

pub type Rounds = Vec<Box<dyn Round>>;

pub struct Questions {
    /// For “do it yourself”: a run, cut into the parts that a student does by hand.
    pub rounds: Option<fn(&Draft, CompiledRules) -> Result<Rounds>>,
    /// Gives an input other values, and keeps its size and its operations. The result need not be valid.
    pub vary: Option<fn(&mut Draft, &mut Dice)>,
    /// For “tune it”.
    pub costs: Option<&'static Costs>,
    /// For “make it compile”.
    pub compile: Option<fn(&Draft) -> Result<Compiled>>,
}

impl Questions {
    pub const NONE: Self = Self { rounds: None, vary: None, costs: None, compile: None };
}

/// One part of a run that is done by hand, such as one operation. It starts from the right state, so an
/// earlier mistake does not spoil it.
///
/// A *pick* is the number of a `Gesture::Choose` in its picture. Picks come from links, so any number may turn up.
pub trait Round {
    /// What has happened so far, in a sentence.
    fn situation(&self) -> String;
    fn instruction(&self) -> &'static str;
    /// The same for two rounds exactly if they start alike.
    fn start(&self) -> Vec<u32>;
    /// Picks that do what the code does.
    fn solution(&self) -> Vec<u32>;
    /// What some picks amount to. It is the same for all ways of giving one answer.
    fn outcome(&self, picks: &[u32]) -> Vec<u32>;
    /// Where a wrong answer goes wrong, and why.
    fn correction(&self, picks: &[u32]) -> String;
    fn draw(&self, picks: &[u32], viewport: Viewport) -> Drawing;

    fn is_complete(&self, _picks: &[u32]) -> bool {
        true
    }

    /// If some picks differ from the solution and are right all the same: a remark that says so.
    fn also_right(&self, _picks: &[u32]) -> Option<&'static str> {
        None
    }

    /// Picks from 0 up that get a button: its label, and the tokens of the marks that stand for it.
    fn options(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// A known wrong answer that no preset gives: its words, as a `Preset` has them, and its picks.
    fn misconception(&self) -> Option<(&'static str, Vec<u32>)> {
        None
    }
}

/// For picks that each switch something on or off: which of those on offer are on.
pub fn switched_on(picks: &[u32], offered: impl Iterator<Item = u32>) -> Vec<u32> {
    offered.filter(|one| picks.iter().filter(|pick| *pick == one).count() % 2 == 1).collect()
}

/// What a lab's sliders trade against each other, all in bytes. A list of figures has one for each kind.
pub struct Costs {
    pub kinds: &'static [Cost],
    pub of: fn(&Draft) -> Result<Vec<u64>>,
    /// Limits that other settings meet and the input's own do not, if there are such.
    pub fair_limits: fn(&Draft) -> Result<Vec<u64>>,
    /// The input with settings that keep within these limits, if a search finds any.
    pub settings_within: fn(&Draft, &[u64]) -> Option<Draft>,
    pub shown: fn(u64) -> String,
}

pub struct Cost {
    /// Part of the format of a sheet.
    pub name: &'static str,
    /// What makes it high, in a sentence.
    pub cause: &'static str,
}

pub fn is_within(costs: &[u64], limits: &[u64]) -> bool {
    costs.iter().zip(limits).all(|(cost, limit)| cost <= limit)
}

/// What the compiler makes of a program.
pub struct Compiled {
    /// By line.
    pub errors: Vec<CompileError>,
    /// For each line on which something happens: the function that it is in.
    pub functions: Vec<Option<String>>,
}

pub struct CompileError {
    /// The compiler's code for it, if it has one.
    pub code: Option<String>,
    /// Counted from 1.
    pub line: usize,
    pub message: String,
    /// Whether an error of this kind is usually mended on another line.
    pub may_stay: bool,
}

//! Changes to a scene, as data. Pictures, buttons and remedies all offer these.

use super::error::Place;
use super::name::{Name, Numbering};
use super::scene::Scene;
use super::value::Value;
use oorandom::Rand32;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets a field of the input, or one cell if the field is a table.
    Set(Place, Value),
    /// Sets an option of the view; null removes it.
    View(&'static str, Value),
    Seek(usize),
    Strategy(&'static str),
    /// Uses one of the lab's own tools on some subject.
    Tool(&'static str, Value),
    All(Vec<Edit>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub label: String,
    pub edit: Edit,
}

impl Button {
    pub fn new(label: impl Into<String>, edit: Edit) -> Self {
        Self { label: label.into(), edit }
    }

    pub fn tool(label: &str, tool: &'static str) -> Self {
        Self::new(label, Edit::Tool(tool, Value::Null))
    }
}

impl Edit {
    /// Whether it uses up a seed.
    pub fn is_random(&self) -> bool {
        matches!(self, Self::Tool(tool, _) if tool.starts_with("random"))
    }

    /// Whether it leaves the run as it is.
    pub fn only_looks(&self) -> bool {
        match self {
            Self::All(edits) => edits.iter().all(Self::only_looks),
            edit => matches!(edit, Self::View(..) | Self::Seek(_)),
        }
    }

    /// `seed` decides what a random tool makes.
    pub fn apply(&self, scene: &mut Scene, seed: u64) {
        match self {
            Self::Set(place, value) => match scene.input.entry(place.field) {
                rows @ Value::List(_) => {
                    let row = rows.items_mut().get_mut(place.row);
                    if let Some(cell) = row.and_then(|row| row.items_mut().get_mut(place.column)) {
                        *cell = value.clone();
                    }
                }
                single => *single = value.clone(),
            },
            Self::View(option, value) => scene.view.set(option, value.clone()),
            Self::Seek(step) => scene.step = *step,
            Self::Strategy(strategy) => scene.strategy = strategy,
            Self::Tool(tool, subject) => scene.lab.use_tool(tool, subject, scene, &mut Dice::new(seed)),
            Self::All(edits) => edits.iter().for_each(|edit| edit.apply(scene, seed)),
        }
    }
}

/// A whole number above every one in a column of some rows.
pub fn unused_number(rows: &Value, column: usize) -> f64 {
    rows.items().iter().filter_map(|row| row.at(column).number()).fold(0.0, f64::max).floor() + 1.0
}

/// The first of `a`, `b`, … that is not taken, behind a prefix.
pub fn unused_letters<'a>(prefix: &str, taken: impl Iterator<Item = &'a Value>) -> String {
    let mut names = Numbering::default();
    taken.filter_map(|name| Name::read(name).ok()).for_each(|name| _ = names.add(name));
    let mut candidates = (0..).map(|index| format!("{prefix}{}", Name::letters(index)));
    candidates.find(|name| names.find(&Name::Text(name.as_str().into())).is_none()).unwrap_or_default()
}

/// Seeded randomness that gives the same on every machine.
pub struct Dice(Rand32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rand32::new(seed))
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        self.0.rand_range(low..high.max(low) + 1)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.between(0, bound.saturating_sub(1) as u32) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

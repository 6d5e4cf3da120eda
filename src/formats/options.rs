//! What the caller knows about a text before it is read.

use super::gc_log::Pairing;
use crate::engine::form::known_keys;
use crate::engine::lab::Lab;
use crate::engine::scene::choose;
use crate::engine::{Result, Scene, Value};
use crate::labs::LABS;

#[derive(Default)]
pub struct Options {
    /// The lab that the text must be for.
    pub lab: Option<&'static dyn Lab>,
    pub pairing: Option<Pairing>,
    /// What the page has open.
    pub current: Option<Scene>,
}

impl Options {
    pub fn read(options: &Value) -> Result<Self> {
        if options.is_null() {
            return Ok(Self::default());
        }
        known_keys(options, &["lab", "pairing", "current"], "options")?;
        let choice = |key, known: &[&str]| options.has(key).then(|| choose(options.get(key), known, key)).transpose();
        let current = options.has("current").then(|| Scene::read(options.get("current"), &LABS));
        Ok(Self {
            lab: choice("lab", &LABS.map(|lab| lab.about().id))?.map(|index| LABS[index]),
            pairing: choice("pairing", &Pairing::NAMES)?.map(|index| Pairing::ALL[index]),
            current: current.transpose().map_err(|error| error.within("current"))?,
        })
    }

    /// The labs that the text may be for, the open one first.
    pub fn labs(&self) -> Vec<&'static dyn Lab> {
        let (open, others): (Vec<_>, Vec<_>) = LABS.into_iter().partition(|lab| self.current_input(*lab).is_some());
        self.lab.map_or_else(|| [open, others].concat(), |lab| vec![lab])
    }

    pub fn allows(&self, lab: &dyn Lab) -> bool {
        self.lab.is_none_or(|forced| forced.about().id == lab.about().id)
    }

    pub fn current_input(&self, lab: &dyn Lab) -> Option<&Value> {
        self.current.as_ref().filter(|scene| scene.about().id == lab.about().id).map(|scene| &scene.input)
    }
}

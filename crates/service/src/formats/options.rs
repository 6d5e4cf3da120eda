use faultline_base::{Draft, Result, Value};
use faultline_core::draft::typed::{choose, known_keys};
use faultline_core::lab::Ambiguity;
use faultline_scene::LabId;
use faultline_scene::Scene;
use faultline_scene::saved::read_scene;
use serde::{Deserialize, Serialize};

/// What the caller knows about a text before it is read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadOptions {
    /// The lab that the text must be for.
    pub lab: Option<LabId>,
    /// The scene that the page has open.
    pub current: Option<Scene>,
    /// For each lab that the page has had open, the fields of its input that state its convention.
    pub conventions: Vec<(LabId, Draft)>,
    /// The option of each `Ambiguity` that the user has settled, and the index of the answer.
    pub answers: Vec<(String, usize)>,
}

impl ReadOptions {
    pub fn from_json(options: &Value) -> Result<Self> {
        if options.is_null() {
            return Ok(Self::default());
        }
        let known: Vec<&str> =
            ["lab"].into_iter().chain(ambiguities().map(|one| one.option)).chain(["current"]).collect();
        known_keys(options, &known, "options")?;
        let given = |key| Some(options.get(key)).filter(|value| !value.is_null());
        let mut answers = Vec::new();
        for Ambiguity { option, answers: known, .. } in ambiguities().filter(|one| options.has(one.option)) {
            let names: Vec<&str> = known.iter().map(|(name, _)| *name).collect();
            answers.push((option.to_string(), choose(options.get(option), &names, option)?));
        }
        Ok(Self {
            lab: given("lab").map(LabId::from_json).transpose()?,
            current: given("current").map(read_scene).transpose().map_err(|error| error.within("current"))?,
            conventions: Vec::new(),
            answers,
        })
    }

    /// Lists the labs that the text may be for, with the open one first.
    pub fn labs(&self) -> Vec<LabId> {
        let (open, others): (Vec<_>, Vec<_>) = LabId::all().partition(|lab| self.current_input(*lab).is_some());
        self.lab.map_or_else(|| [open, others].concat(), |lab| vec![lab])
    }

    pub fn current_input(&self, lab: LabId) -> Option<&Draft> {
        self.current.as_ref().filter(|scene| scene.lab == lab).map(|scene| &scene.input)
    }

    /// Gives a draft that states the convention which the user chose in a lab, if they chose one. It may be null.
    pub fn convention_in(&self, lab: LabId) -> &Draft {
        let left = || self.conventions.iter().find(|(other, _)| *other == lab).map(|(_, convention)| convention);
        self.current_input(lab).or_else(left).unwrap_or(Draft::NULL)
    }

    pub fn answer_to(&self, ambiguity: &Ambiguity) -> Option<usize> {
        self.answers.iter().find(|(option, _)| option == ambiguity.option).map(|(_, answer)| *answer)
    }
}

pub fn ambiguities() -> impl Iterator<Item = &'static Ambiguity> {
    LabId::all().flat_map(|lab| lab.whole().importing.tool_formats()).filter_map(|format| format.ambiguity)
}

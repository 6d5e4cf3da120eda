//! A file that was opened: what was read, and the scenes that it holds.

use super::log_chart;
use crate::engine::drawing::{Drawing, Viewport};
use crate::engine::rules::Rules;
use crate::engine::{Scene, Value};
use crate::labs::{self, LABS};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum ImportAction {
    Open(usize),
    /// The ratio that the JVM ran with, which its log does not say.
    TrueRatio(String),
    ToggleChart,
    Close,
}

#[derive(Clone)]
pub struct Import {
    /// As the worker gave it.
    pub reading: Value,
    pub lab: usize,
    pub chosen: usize,
    pub true_ratio: String,
    pub shows_chart: bool,
    /// For a log: the rules, and the model's threshold for each collection under them.
    judged: Option<(Rules, Rc<[Option<f64>]>)>,
    chart: Option<(Viewport, Rc<Drawing>)>,
}

impl Import {
    pub fn new(reading: &Value) -> Option<Self> {
        let lab = labs::index_of(labs::find(reading.get("scenes").at(0).get("lab").text()?).ok()?);
        let import = Self {
            reading: reading.clone(),
            lab,
            chosen: 0,
            true_ratio: "50".into(),
            shows_chart: false,
            judged: None,
            chart: None,
        };
        // A log's first collection often has nothing to show.
        let chosen = import.scenes().iter().position(|scene| !scene.get("input").get("survivors").items().is_empty());
        Some(Self { shows_chart: import.is_log() && import.scenes().len() > 1, chosen: chosen.unwrap_or(0), ..import })
    }

    pub fn scenes(&self) -> &[Value] {
        self.reading.get("scenes").items()
    }

    pub fn is_log(&self) -> bool {
        self.reading.get("scenes").at(0).get("recorded").has("threshold")
    }

    /// None while the field does not hold a ratio that a JVM can have.
    pub fn ratio(&self) -> Option<u64> {
        self.true_ratio.trim().parse().ok().filter(|ratio| (1..=100).contains(ratio))
    }

    pub fn scene(&self) -> Option<Scene> {
        self.scene_at(self.chosen)
    }

    fn scene_at(&self, index: usize) -> Option<Scene> {
        let mut scene = Scene::read(self.scenes().get(index)?, &LABS).ok()?;
        if let Some(ratio) = self.ratio().filter(|ratio| *ratio != 50 && self.is_log()) {
            // The capacity that gives the logged desired size at this ratio.
            let desired = scene.input.get("capacity").number()? as u64 / 2;
            scene.input.set("capacity", (desired * 100).div_ceil(ratio).into());
            scene.input.set("ratio", ratio.into());
        }
        Some(scene)
    }

    /// Gives the scene to show, if that changes.
    pub fn apply(&mut self, action: ImportAction) -> Option<Scene> {
        self.chart = None;
        match action {
            ImportAction::Open(index) => (self.chosen, self.shows_chart) = (index.min(self.scenes().len() - 1), false),
            ImportAction::TrueRatio(text) => (self.true_ratio, self.judged) = (text, None),
            ImportAction::ToggleChart | ImportAction::Close => {
                self.shows_chart ^= true;
                return None;
            }
        }
        self.scene()
    }

    /// Keeps a log's figures and chart true to the rules of the scene on screen.
    pub fn follow(import: &mut Rc<Self>, shown: &Scene, viewport: Viewport) {
        let is_judged = import.judged.as_ref().is_some_and(|(rules, _)| *rules == shown.rules);
        let is_drawn = !import.shows_chart || import.chart.as_ref().is_some_and(|(drawn, _)| *drawn == viewport);
        let Some(program) = (import.is_log() && !(is_judged && is_drawn) && labs::index_of(shown.lab) == import.lab)
            .then(|| shown.rules.compile(shown.about()).ok())
            .flatten()
        else {
            return;
        };
        let import = Rc::make_mut(import);
        let threshold = |index| shown.lab.solve(&import.scene_at(index)?, &program).ok()?.get("threshold").number();
        let thresholds = import
            .judged
            .clone()
            .filter(|_| is_judged)
            .map_or_else(|| (0..import.scenes().len()).map(threshold).collect(), |judged| judged.1);
        import.chart = import.shows_chart.then(|| (viewport, Rc::new(log_chart::draw(import, &thresholds, viewport))));
        import.judged = Some((shown.rules.clone(), thresholds));
    }

    pub fn chart(&self) -> Option<Rc<Drawing>> {
        self.chart.as_ref().map(|(_, chart)| chart.clone())
    }

    pub fn recorded(&self, index: usize) -> Option<f64> {
        self.scenes()[index].get("recorded").get("threshold").number()
    }

    pub fn label(&self, index: usize) -> &str {
        self.reading.get("labels").at(index).text().unwrap_or_default()
    }

    /// For a log: the collections in which the model's threshold is not the JVM's.
    pub fn mismatches(&self) -> Option<Vec<usize>> {
        let (_, thresholds) = self.judged.as_ref()?;
        Some((0..thresholds.len()).filter(|&index| thresholds[index] != self.recorded(index)).collect())
    }
}

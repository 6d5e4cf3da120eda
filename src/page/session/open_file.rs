use faultline_base::memo::Memo;
use faultline_core::code::Code;
use faultline_core::lab::{FilePart, LogViewer};
use faultline_core::picture::{Drawing, Viewport};
use faultline_scene::Scene;
use faultline_service::formats::reading::Reading;
use std::rc::Rc;

/// A file that was opened, and which of its scenes is shown.
#[derive(Clone)]
pub struct OpenFile {
    /// A reading has at least one scene.
    pub reading: Rc<Reading>,
    pub chosen: usize,
    /// What the user has typed for the setting that a log does not state.
    pub setting: String,
    pub shows_chart: bool,
    /// The code that the user has written for some of the file's parts, each after the index of its part.
    edited_code: Vec<(usize, Code)>,
    /// How many of the user's own tests gave way to the file's.
    pub replaced_tests: usize,
    log: Option<&'static dyn LogViewer>,
    memos: Rc<Memos>,
}

/// The figure that the code gives for each part of a log. A part whose run halts has none.
type Figures = Vec<Option<f64>>;

/// Judging a log runs each of its parts, so that is not done again for every step.
#[derive(Default)]
struct Memos {
    modelled: Memo<(Code, Option<u64>), Figures>,
    chart: Memo<(Rc<Figures>, Viewport), Drawing>,
    headline: Memo<(), [String; 2]>,
}

impl OpenFile {
    pub fn new(reading: Reading, log: Option<&'static dyn LogViewer>) -> Self {
        let is_a_log =
            |log: &&dyn LogViewer| reading.scenes.iter().all(|scene| log.recorded_figure(&scene.recorded).is_some());
        let log = log.filter(is_a_log);
        let mut file = Self {
            replaced_tests: 0,
            edited_code: Vec::new(),
            log,
            reading: Rc::new(reading),
            chosen: 0,
            setting: String::new(),
            shows_chart: false,
            memos: Rc::default(),
        };
        if let Some(log) = file.log() {
            file.chosen = file.reading.scenes.iter().position(|scene| log.is_worth_seeing(&scene.input)).unwrap_or(0);
            file.setting = log.setting().assumed.to_string();
            file.shows_chart = file.reading.scenes.len() > 1;
        }
        file
    }

    /// Returns None unless the file is a log.
    pub fn log(&self) -> Option<&'static dyn LogViewer> {
        self.log
    }

    /// Returns None while the typed text is no value that the setting can have.
    pub fn setting_value(&self) -> Option<u64> {
        self.setting
            .trim()
            .parse()
            .ok()
            .filter(|value| self.log().is_some_and(|log| log.setting().range.contains(value)))
    }

    /// Chooses a part. `own_code` is the user's code for the part that is left, which that part will come back with.
    /// Choosing the same part once more shows it as it was read.
    pub fn choose(&mut self, index: usize, own_code: Option<&Code>) {
        if self.reading.states_code && (own_code.is_some() || index == self.chosen) {
            self.edited_code.retain(|(part, _)| *part != self.chosen);
            if let Some(code) = own_code.filter(|_| index != self.chosen) {
                self.edited_code.push((self.chosen, code.clone()));
            }
        }
        self.chosen = index.min(self.reading.scenes.len() - 1);
        self.shows_chart = false;
    }

    pub fn scene(&self) -> Scene {
        self.scene_at(self.chosen)
    }

    fn scene_at(&self, index: usize) -> Scene {
        let mut scene = self.reading.scenes[index].clone();
        if let Some((_, code)) = self.edited_code.iter().find(|(part, _)| *part == index) {
            scene.code = code.clone();
        }
        if let Some((log, value)) =
            self.log().zip(self.setting_value()).filter(|(log, value)| *value != log.setting().assumed)
        {
            log.apply_setting(&mut scene.input, value);
        }
        scene
    }

    /// Runs this code on each part of a log. Returns None while the code does not compile.
    fn modelled(&self, code: &Code) -> Option<Rc<Figures>> {
        let log = self.log()?;
        let compiled = self.reading.scenes[0].code_template().compile(code).ok()?;
        let figure = |index| log.modelled_figure(&self.scene_at(index).input, &compiled);
        Some(
            self.memos
                .modelled
                .get(&(code.clone(), self.setting_value()), || (0..self.reading.scenes.len()).map(figure).collect()),
        )
    }

    /// Lists the parts of a log for which this code does not give the figure that was recorded.
    pub fn mismatches(&self, code: &Code) -> Option<Vec<usize>> {
        let (log, modelled) = (self.log()?, self.modelled(code)?);
        let differs = |&index: &usize| modelled[index] != log.recorded_figure(&self.reading.scenes[index].recorded);
        Some((0..modelled.len()).filter(differs).collect())
    }

    pub fn chart(&self, code: &Code, viewport: Viewport) -> Option<Rc<Drawing>> {
        let (log, modelled) = (self.log().filter(|_| self.shows_chart)?, self.modelled(code)?);
        let draw = || log.draw(&self.parts(|index| self.reading.scenes[index].clone()), &modelled, viewport);
        Some(self.memos.chart.get(&(modelled.clone(), viewport), draw))
    }

    /// Gives the two lines above the chart of a log, which say what it shows about the program.
    pub fn headline(&self) -> Option<Rc<[String; 2]>> {
        let log = self.log()?;
        Some(self.memos.headline.get(&(), || {
            let parts = self.parts(|index| self.scene_at(index));
            [log.headline(&parts).into(), log.finding(&parts)]
        }))
    }

    pub fn estimate(&self) -> Option<Scene> {
        let FilePart { input, view, recorded, .. } =
            self.log()?.estimate(&self.parts(|index| self.scene_at(index)), &self.reading.about_the_whole)?;
        Some(Scene { view, recorded, ..Scene::new(self.reading.scenes[0].lab, input) })
    }

    pub fn without_chart(self) -> Self {
        Self { shows_chart: false, ..self }
    }

    fn parts(&self, scene_at: impl Fn(usize) -> Scene) -> Vec<FilePart> {
        let part = |(index, label): (usize, &String)| {
            let Scene { input, view, recorded, .. } = scene_at(index);
            FilePart { label: label.clone(), input, view, recorded }
        };
        self.reading.labels.iter().enumerate().map(part).collect()
    }
}

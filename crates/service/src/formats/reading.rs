//! What came of reading a text.

use super::options::ReadOptions;
use faultline_base::number::number;
use faultline_base::words::count;
use faultline_base::{Result, Value};
use faultline_core::draft::FieldShape;
use faultline_core::draft::editing::merge_groups;
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_core::lab::{ExampleKind, FilePart, Guess, Imported, ToolFormat};
use faultline_core::text::parsed::Parsed;
use faultline_scene::LabId;
use faultline_scene::Scene;
use faultline_scene::examples::example_in;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub scenes: Vec<Scene>,
    /// There is a label for each scene, such as a test's name.
    pub labels: Vec<String>,
    pub warnings: Vec<String>,
    /// One sentence on what was recognised and read.
    pub summary: String,
    /// What the text leaves open, even if the user has settled it.
    pub open_point: Option<OpenPoint>,
    /// Whether the text says which code to run, even if that is the correct code. If not, the text is only an input.
    pub states_code: bool,
    /// Whether the text is only code, so that its input is one of our examples and may yet give way to a better one.
    pub guesses_the_input: bool,
    /// Whether only the number of its columns tells which lab it is for.
    pub is_lab_guessed: bool,
    /// What a lab's importer found out about the file as a whole, such as the settings of a log.
    pub about_the_whole: Value,
    /// The lines that the rows came from, for errors.
    #[serde(skip)]
    origin: Option<Parsed>,
}

/// A lab's `Ambiguity`, as the page is told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenPoint {
    pub option: String,
    pub labels: Vec<String>,
}

impl Reading {
    /// `source` is what the text turned out to be, such as "a table".
    pub(super) fn of(mut scene: Scene, source: &str) -> Self {
        let about = scene.about();
        scene.input = merge_groups(about.inputs.fields, &scene.input);
        let tables = about.inputs.fields.iter().filter_map(|field| {
            let rows = scene.input.get(field.key).items().len();
            field.rows().filter(|_| rows > 0).map(|layout| count(rows, layout.noun))
        });
        let contents = Some(tables.collect::<Vec<_>>().join(", ")).filter(|contents| !contents.is_empty());
        let summary =
            format!("Read {source} for the lab “{}”: {}.", about.title, contents.as_deref().unwrap_or("no rows"));
        Self::of_several(vec![(about.title.into(), scene)], summary)
    }

    /// Makes a reading of scenes, each of which is given after its label.
    pub fn of_several(scenes: Vec<(String, Scene)>, summary: String) -> Self {
        let (labels, scenes) = scenes.into_iter().unzip();
        Self { scenes, labels, summary, ..Self::default() }
    }

    pub(super) fn of_guess(lab: LabId, guess: Guess, source: &str) -> Self {
        Self::of(Scene::new(lab, guess.input), source).with_warnings(guess.warnings)
    }

    pub(super) fn of_imported(lab: LabId, format: &ToolFormat, imported: Imported) -> Self {
        let scene =
            |FilePart { label, input, view, recorded }| (label, Scene { view, recorded, ..Scene::new(lab, input) });
        let open_point = format.ambiguity.filter(|_| imported.is_ambiguous).map(|ambiguity| OpenPoint {
            option: ambiguity.option.into(),
            labels: ambiguity.answers.iter().map(|&(_, label)| label.into()).collect(),
        });
        let scenes = imported.parts.into_iter().map(scene).collect();
        let Imported { warnings, about_the_whole, .. } = imported;
        Self { warnings, open_point, about_the_whole, ..Self::of_several(scenes, imported.summary) }
    }

    /// Fills in the parameters that a text has left out. They keep their present values, or else get the usual ones.
    pub(super) fn completed(lab: LabId, parsed: Parsed, source: &str, options: &ReadOptions) -> Self {
        let mut input = parsed.input.clone();
        let form = lab.about().schema(&parsed.input);
        let mut tidied = lab.whole().importing.tidy(&mut input, options.convention_in(lab));
        // Typed text has been tidied once already.
        tidied.retain(|warning| !parsed.warnings.contains(warning));
        let first = form[0].first_row();
        let rows = first as f64..(first + input.get(form[0].key).items().len()) as f64;
        let example = options.current.as_ref().filter(|current| current.lab == lab).and_then(example_in);
        let is_story = example.is_some_and(|index| lab.about().examples[index].kind == ExampleKind::Story);
        let (mut kept, mut assumed) = (Vec::new(), Vec::new());
        for field in form.iter().filter(|field| !parsed.input.has(field.key)) {
            let Some(usual) = lab.whole().importing.usual_value(field, &input) else { continue };
            let present = options.current_input(lab).and_then(|current| current.get(field.key).number());
            // A story's settings are made for its own sizes, and were not chosen by the user.
            let present = present
                .filter(|value| if field.shape == FieldShape::Choice { rows.contains(value) } else { !is_story });
            let value = present.unwrap_or(usual);
            (if present.is_some() { &mut kept } else { &mut assumed }).push(format!("{} {}", field.key, number(value)));
            input.set(field.key, value.into());
        }
        let mut warnings = [parsed.warnings.clone(), tidied].concat();
        if !kept.is_empty() {
            warnings.push(format!("Not given, and so kept as at present: {}.", kept.join(", ")));
        }
        if !assumed.is_empty() {
            warnings.push(format!("Not given, and so set by default: {}.", assumed.join(", ")));
        }
        warnings.extend(lab.whole().importing.suspicion(&input));
        Self { warnings, origin: Some(parsed), ..Self::of(Scene::new(lab, input), source) }
    }

    pub(super) fn with_lab_guessed(self, is_lab_guessed: bool) -> Self {
        Self { is_lab_guessed, ..self }
    }

    pub(super) fn stating_code(self, states_code: bool) -> Self {
        Self { states_code, ..self }
    }

    /// Joins the readings of several files or worksheets. One that could not be read is skipped, unless none could.
    pub fn joined(mut named: Vec<(String, Result<Self>)>, noun: &str) -> Result<Self> {
        let read = named.iter().filter(|(_, reading)| reading.is_ok()).count();
        if read == 0 || named.len() == 1 {
            let (name, reading) = named.swap_remove(0);
            return if named.is_empty() {
                reading
            } else {
                reading.map_err(|error| error.within(&format!("{noun} “{name}”")))
            };
        }
        let mut all = Self { summary: format!("Read {read} of {}.", count(named.len(), noun)), ..Self::default() };
        let mut given = HashSet::new();
        for (name, reading) in named {
            match reading {
                Ok(Self { scenes, labels, warnings, states_code, open_point, .. }) => {
                    let is_alone = scenes.len() == 1;
                    for label in labels {
                        all.labels.push(if is_alone { name.clone() } else { format!("{name}: {label}") });
                    }
                    for warning in warnings {
                        if given.insert(warning.clone()) {
                            all.warnings.push(format!("{name}: {warning}"));
                        }
                    }
                    all.scenes.extend(scenes);
                    all.states_code |= states_code;
                    all.open_point = all.open_point.or(open_point);
                }
                Err(error) => all.warnings.insert(0, format!("Skipped “{name}”: {error}.")),
            }
        }
        Ok(all)
    }

    /// Adds warnings in front of those that the reading has already.
    pub fn with_warnings(mut self, warnings: impl IntoIterator<Item = String>) -> Self {
        self.warnings.splice(0..0, warnings);
        self
    }

    /// Among several scenes an invalid one is skipped, so that it does not cost the others.
    pub async fn validated(mut self, runner: &Runner) -> Result<Self> {
        let is_alone = self.scenes.len() == 1;
        let mut first_error = None;
        for (scene, label) in std::mem::take(&mut self.scenes).into_iter().zip(std::mem::take(&mut self.labels)) {
            match unless_the_host_failed(scene.validate(runner).await)? {
                Ok(warnings) => {
                    let named = |warning| if is_alone { warning } else { format!("{label}: {warning}") };
                    self.warnings.extend(warnings.into_iter().map(named));
                    self.scenes.push(scene);
                    self.labels.push(label);
                }
                Err(error) => {
                    self.warnings.push(format!("Skipped “{label}”: {error}."));
                    first_error.get_or_insert(if is_alone { error } else { error.within(&label) });
                }
            }
        }
        match (first_error.filter(|_| self.scenes.is_empty()), &self.origin) {
            (Some(error), Some(origin)) => Err(origin.locate(error)),
            (Some(error), None) => Err(error),
            (None, _) => Ok(self),
        }
    }
}

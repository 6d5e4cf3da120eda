//! A scene as JSON, which is how files and the API have it. This is a released format: see `docs/links.md`.

use super::model::Scene;
use super::own_test::OwnTest;
use super::saved_activity::SavedActivity;
use crate::LabId;
use faultline_base::RealFigures;
use faultline_base::ViewOptions;
use faultline_base::{Draft, Error, Result, Value, limits};
use faultline_core::code::Code;
use faultline_core::draft::check::check_options;
use faultline_core::draft::typed::{choose, deserialize_count, from_object};
use serde::{Deserialize, Serialize};

/// The version of links and saved scenes.
pub const VERSION: u32 = 2;

/// A scene holds everything that a link does.
#[serde_with::skip_serializing_none]
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Scene<I extends Input = Input>", optional_fields))]
#[serde(expecting = "the scene")]
pub struct SavedScene {
    /// Only a saved file has a version. With 1, a workload or a program gets the default timing or edition of that version.
    #[cfg_attr(feature = "typescript", ts(optional, type = "1 | 2"))]
    version: Option<u32>,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "Lab"))]
    lab: Value,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "I"))]
    input: Draft,
    #[cfg_attr(feature = "typescript", ts(optional, type = "Rules"))]
    #[serde(rename = "rules")]
    code: Option<Code>,
    /// Source text that runs in place of `rules`. It needs `python.js`.
    python: Option<String>,
    #[cfg_attr(feature = "typescript", ts(optional, type = "Strategy"))]
    strategy: Option<String>,
    #[serde(default, deserialize_with = "deserialize_count")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "number"))]
    step: usize,
    /// The code that the page runs beside `rules`.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Rules"))]
    compare: Option<Code>,
    /// Options of the picture, and annotations.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Record<string, Name | Name[][]>"))]
    view: Option<ViewOptions>,
    /// Inputs that the user has added as tests.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "Input[]"))]
    #[serde(rename = "cases")]
    tests: Vec<Draft>,
    /// What a real system did with this input.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Recorded"))]
    recorded: Option<RealFigures>,
    /// The lesson, exercise or embed that the scene is part of.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Record<string, Name | Name[][]>"))]
    activity: Option<SavedActivity>,
}

impl From<&Scene> for SavedScene {
    fn from(scene: &Scene) -> Self {
        Self {
            version: None,
            lab: scene.lab.id().into(),
            input: scene.input.clone(),
            code: Some(scene.code.clone()).filter(|code| code.python().is_none()),
            python: scene.code.python().map(|source| source.to_string()),
            strategy: Some(scene.strategy.clone()).filter(|strategy| !strategy.is_empty()),
            step: scene.step,
            compare: scene.compare.clone(),
            view: Some(scene.view.clone()).filter(|view| !view.entries().is_empty()),
            tests: scene.tests.iter().map(OwnTest::input).collect(),
            recorded: Some(scene.recorded.clone()).filter(|recorded| !recorded.is_null()),
            activity: Some(SavedActivity::from(scene)).filter(|activity| *activity != SavedActivity::default()),
        }
    }
}

impl SavedScene {
    /// Adds the version of the format, which a saved file must carry.
    pub fn with_version(self) -> Self {
        Self { version: Some(VERSION), ..self }
    }
}

/// Checks all but the input and the conditions' expressions, which are left to `Scene::validate` or to a run.
pub fn read_scene(json: &Value) -> Result<Scene> {
    // A newer version may have fields that this one would refuse less helpfully.
    check_version(json.get("version"))?;
    let mut saved: SavedScene = from_object(json, "the scene")?;
    let lab = LabId::from_json(&saved.lab)?;
    let about = lab.about();
    if let (Some(1), Some(default)) = (saved.version, about.inputs.changed_default) {
        for input in saved.tests.iter_mut().chain([&mut saved.input]) {
            default.migrate(input);
        }
    }
    if let (Some(1), Some(source)) = (saved.version, &mut saved.python)
        && let Some(migrated) = (about.inputs.migrated_python)(&saved.input, source)
    {
        *source = migrated;
    }
    let mut scene = Scene::new(lab, saved.input);

    scene.code = match (saved.code.unwrap_or_default(), saved.python) {
        (code, None) => about.code_template.checked(&code)?,
        (code, Some(source)) if code == Code::correct() => Code::Python(source.into()),
        _ => return Err(Error::invalid("python: it runs in place of rules, so give only one of the two")),
    };
    scene.compare = saved
        .compare
        .map(|code| about.code_template.checked(&code))
        .transpose()
        .map_err(|error| error.within("compare"))?;
    if let Some(strategy) = saved.strategy {
        scene.strategy = about.strategies[choose(&strategy.into(), about.strategies, "strategy")?].into();
    }
    if let Some(view) = saved.view {
        check_options(about.inputs.view_options, &view, "view")?;
        scene.view = view;
    }
    limits::at_most(saved.tests.len(), limits::TESTS, "tests")?;
    scene.tests = saved.tests.iter().map(OwnTest::new).collect();
    scene.step = saved.step;
    scene.recorded = saved.recorded.unwrap_or_default();
    saved.activity.unwrap_or_default().put_into(&mut scene);
    Ok(scene)
}

pub fn check_version(version: &Value) -> Result<()> {
    match version.number() {
        _ if version.is_null() => Ok(()),
        Some(version) if (1..=VERSION).any(|known| version == f64::from(known)) => Ok(()),
        Some(newer) if newer > f64::from(VERSION) => Err(Error::unreadable(format!(
            "this was made by a newer version of Faultline (format {version}); this one reads formats up to {VERSION}"
        ))),
        _ => Err(Error::unreadable(format!("the version mark is damaged: it reads {}", version.describe()))),
    }
}

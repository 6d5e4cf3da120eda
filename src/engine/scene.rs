use super::activity;
use super::error::{Error, Result};
use super::form::{Form, Shape, known_keys};
use super::lab::{About, Lab, Run};
use super::limits;
use super::rules::Rules;
use super::value::{Value, map};
use super::words::{clipped, suggestion};

/// The version of links and saved scenes.
pub const VERSION: u32 = 1;

const LARGE_VALUES: usize = 10_000;

const KEYS: [&str; 11] =
    ["lab", "input", "rules", "strategy", "step", "compare", "view", "cases", "recorded", "activity", "version"];

/// All that a link holds. Everything else is derived from it. Its input and conditions need not be valid.
#[derive(Clone)]
pub struct Scene {
    pub lab: &'static dyn Lab,
    pub input: Value,
    pub rules: Rules,
    pub strategy: &'static str,
    pub step: usize,
    /// The rules that run beside `rules`.
    pub compare: Option<Rules>,
    /// Options of the picture, and annotations.
    pub view: Value,
    /// Inputs that the user added to the cases table.
    pub cases: Vec<Value>,
    /// What a real system did with this input.
    pub recorded: Value,
    /// The lesson, exercise or embed that this is part of.
    pub activity: Value,
}

impl Scene {
    pub fn new(lab: &'static dyn Lab, input: Value) -> Self {
        let (rules, strategy) = (Rules::correct(), lab.about().default_strategy());
        Self {
            lab,
            input,
            rules,
            strategy,
            step: 0,
            compare: None,
            view: map! {},
            cases: Vec::new(),
            recorded: Value::Null,
            activity: map! {},
        }
    }

    pub fn about(&self) -> &'static About {
        self.lab.about()
    }

    /// Reads all but the input and the expressions, which [`Scene::validate`] and a run look at.
    pub fn read(value: &Value, labs: &[&'static dyn Lab]) -> Result<Self> {
        check_version(value.get("version"))?;
        known_keys(value, &KEYS, "the scene")?;
        let ids: Vec<&str> = labs.iter().map(|lab| lab.about().id).collect();
        let lab = labs[choose(value.get("lab"), &ids, "lab")?];
        let about = lab.about();
        let mut scene = Self::new(lab, value.get("input").clone());
        scene.rules = Rules::read(about, value.get("rules"))?;
        if value.has("compare") {
            scene.compare = Some(Rules::read(about, value.get("compare")).map_err(|error| error.within("compare"))?);
        }
        if value.has("strategy") {
            scene.strategy = about.strategies[choose(value.get("strategy"), about.strategies, "strategy")?];
        }
        if value.has("step") {
            scene.step = read_count(value.get("step"), "step")?;
        }
        if value.has("view") {
            scene.view = read_options(about.view_options, value.get("view"), "view")?;
        }
        if value.has("activity") {
            scene.activity = read_options(&activity::FIELDS, value.get("activity"), "activity")?;
        }
        scene.cases = match value.get("cases") {
            cases @ (Value::Null | Value::List(_)) => cases.items().to_vec(),
            other => return Err(Error::invalid(format!("cases: must be a list of inputs, not {}", other.describe()))),
        };
        limits::at_most(scene.cases.len(), limits::CASES, "cases")?;
        scene.recorded = value.get("recorded").clone();
        Ok(scene)
    }

    pub fn to_value(&self) -> Value {
        let mut value = map! { "lab": self.about().id, "input": &self.input, "rules": self.rules.to_value() };
        value.set("strategy", Some(self.strategy).filter(|strategy| !strategy.is_empty()).into());
        value.set("step", self.step.into());
        value.set("compare", self.compare.as_ref().map(Rules::to_value).into());
        value.set("view", Some(&self.view).filter(|view| !view.entries().is_empty()).into());
        value.set("cases", Some(self.cases.clone()).filter(|cases| !cases.is_empty()).into());
        value.set("recorded", self.recorded.clone());
        value.set("activity", Some(&self.activity).filter(|activity| !activity.entries().is_empty()).into());
        value
    }

    /// Gives the input's warnings.
    pub fn validate(&self) -> Result<Vec<String>> {
        self.rules.compile(self.about())?;
        if let Some(rules) = &self.compare {
            rules.compile(self.about()).map_err(|error| error.within("compare"))?;
        }
        for (index, case) in self.cases.iter().enumerate() {
            self.lab.validate(case).map_err(|error| error.within(&format!("case {}", index + 1)))?;
        }
        if self.awaits_input() { Ok(Vec::new()) } else { self.lab.validate(&self.input) }
    }

    pub fn solve(&self) -> Result<Value> {
        self.lab.solve(self, &self.rules.compile(self.about())?)
    }

    pub fn run(&self, rules: &Rules) -> Result<Box<dyn Run>> {
        self.lab.run(self, rules.compile(self.about())?)
    }

    /// The same scene at step 0, which is how its link is compared and kept.
    pub fn rewound(&self) -> Self {
        Self { step: 0, ..self.clone() }
    }

    /// Takes an input that has nothing to do with the present one, whose annotations go with it.
    pub fn replace_input(&mut self, input: Value) {
        (self.input, self.view, self.recorded) = (input, map! {}, Value::Null);
    }

    /// Whether even writing its link could hold up the page.
    pub fn is_large(&self) -> bool {
        self.input.outweighs(LARGE_VALUES) || self.view.outweighs(LARGE_VALUES)
    }

    /// Whether the two have the same runs, whatever the step and the view.
    pub fn runs_like(&self, other: &Self) -> bool {
        self.about().id == other.about().id
            && (self.strategy, &self.rules, &self.compare) == (other.strategy, &other.rules, &other.compare)
            && self.input == other.input
    }
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.step == other.step
            && self.runs_like(other)
            && self.view == other.view
            && (&self.cases, &self.activity) == (&other.cases, &other.activity)
            && self.recorded == other.recorded
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.to_value())
    }
}

pub fn check_version(version: &Value) -> Result<()> {
    match version.number() {
        _ if version.is_null() => Ok(()),
        Some(version) if version == f64::from(VERSION) => Ok(()),
        Some(newer) if newer > f64::from(VERSION) => Err(Error::unreadable(format!(
            "this was made by a newer version of Faultline (format {version}); this one reads format {VERSION}"
        ))),
        _ => Err(Error::unreadable(format!("the version mark is damaged: it reads {}", version.describe()))),
    }
}

/// A whole number from 0 up. One too large to count stands for the largest.
pub fn read_count(value: &Value, what: &str) -> Result<usize> {
    match value.number() {
        Some(count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as u32 as usize),
        _ => Err(Error::invalid(format!("{what}: must be a whole number from 0 up, not {}", value.describe()))),
    }
}

/// The index of `value` among `known`.
pub fn choose(value: &Value, known: &[&str], what: &str) -> Result<usize> {
    let word = value.text().unwrap_or_default();
    known.iter().position(|candidate| *candidate == word).ok_or_else(|| {
        let found = if word.is_empty() { value.describe() } else { format!("“{}”", clipped(word, 40)) };
        Error::invalid(format!("{what}: {found} is not known; {}", suggestion(word, known)))
    })
}

/// The page passes over options that make no sense, so only their shapes are checked, for links to hold them.
fn read_options(options: &Form, view: &Value, what: &str) -> Result<Value> {
    known_keys(view, &options.iter().map(|option| option.key).collect::<Vec<_>>(), what)?;
    let is_atom = |value: &Value| value.number().is_some_and(f64::is_finite) || value.text().is_some();
    for option in options.iter().filter(|option| view.has(option.key)) {
        let fits = match option.shape {
            Shape::Single(_) => is_atom(view.get(option.key)),
            _ => option.rows(view, limits::LINKS)?.all(|row| row.value.items().iter().all(is_atom)),
        };
        if !fits {
            return Err(Error::invalid(format!("{what}, {}: may hold only numbers and text", option.key)));
        }
    }
    Ok(view.clone())
}

//! What came of reading a text.

use super::notation::{Parsed, merge_groups};
use super::options::Options;
use crate::engine::form::{Field, Shape};
use crate::engine::lab::Lab;
use crate::engine::words::{clipped, count, number};
use crate::engine::{Result, Scene, Value, limits};
use std::collections::HashMap;

#[derive(Default)]
pub struct Reading {
    pub scenes: Vec<Scene>,
    /// One for each scene, such as `GC(3)` or a case's name.
    pub labels: Vec<String>,
    pub warnings: Vec<String>,
    /// One sentence on what was recognised and read.
    pub summary: String,
    /// Whether this is a GC log that leaves open which table a threshold belongs to, even if the option settled it.
    pub ambiguous_pairing: bool,
    /// The lines that the rows came from, for errors.
    pub(super) origin: Option<Parsed>,
}

impl Reading {
    /// `source` is what the text turned out to be, such as "a table".
    pub(super) fn of(mut scene: Scene, source: &str) -> Self {
        scene.input = merge_groups(scene.lab, &scene.input);
        Self::of_merged(scene, source)
    }

    fn of_merged(scene: Scene, source: &str) -> Self {
        let about = scene.about();
        let tables = about.fields.iter().filter_map(|field| {
            let rows = scene.input.get(field.key).items().len();
            field
                .layout()
                .filter(|_| rows > 0)
                .map(|layout| count(rows, layout.noun).replace("equalitys", "equalities"))
        });
        let contents = Some(tables.collect::<Vec<_>>().join(", ")).filter(|contents| !contents.is_empty());
        Self {
            summary: format!("Read {source} for the {} lab: {}.", about.id, contents.as_deref().unwrap_or("no rows")),
            labels: vec![about.title.into()],
            scenes: vec![scene],
            ..Self::default()
        }
    }

    /// For formats that may leave parameters out. They keep their present values, or else get the usual ones.
    pub(super) fn completed(lab: &'static dyn Lab, parsed: Parsed, source: &str, options: &Options) -> Self {
        let mut input = parsed.input.clone();
        let (mut kept, mut assumed) = (Vec::new(), Vec::new());
        for field in lab.form(&parsed.input).iter().filter(|field| !parsed.input.has(field.key)) {
            let Some(usual) = usual_value(field, &input) else { continue };
            let slots = input.get("slots").items().len() as f64;
            let present = options.current_input(lab).and_then(|current| current.get(field.key).number());
            let present = present.filter(|index| field.shape != Shape::Choice || *index < slots);
            let value = present.unwrap_or(usual);
            (if present.is_some() { &mut kept } else { &mut assumed }).push(format!("{} {}", field.key, number(value)));
            input.set(field.key, value.into());
        }
        let notes = [(kept, "kept as at present"), (assumed, "set by default")].into_iter();
        let warnings = notes
            .filter(|(values, _)| !values.is_empty())
            .map(|(values, how)| format!("Not given, and so {how}: {}.", values.join(", ")));
        Self {
            warnings: warnings.chain(lookalikes(&input)).collect(),
            origin: Some(parsed),
            ..Self::of_merged(Scene::new(lab, input), source)
        }
    }

    pub(super) fn with_warnings(mut self, warnings: impl IntoIterator<Item = String>) -> Self {
        self.warnings.splice(0..0, warnings);
        self
    }

    /// Among several scenes an invalid one is skipped, so that it does not cost the others.
    pub(super) fn validated(mut self) -> Result<Self> {
        let (is_alone, mut first_error) = (self.scenes.len() == 1, None);
        for (scene, label) in std::mem::take(&mut self.scenes).into_iter().zip(std::mem::take(&mut self.labels)) {
            match scene.validate() {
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

/// Where regions are declared by being mentioned, a slip of the pen makes a new one.
fn lookalikes(input: &Value) -> Option<String> {
    let mut seen = HashMap::new();
    input.get("regions").items().iter().filter_map(Value::text).find_map(|name| {
        let plain = name.trim_start_matches(['\'', '‘', '’']).trim_end_matches(['.', ';', ',']).to_lowercase();
        let other = seen.insert(plain, name).filter(|other| *other != name)?;
        let (other, name) = (clipped(other, 40), clipped(name, 40));
        Some(format!("“{other}” and “{name}” look alike, but are different regions."))
    })
}

fn usual_value(field: &Field, input: &Value) -> Option<f64> {
    Some(match field.key {
        "capacity" => 100.0,
        "ratio" => 50.0,
        "max_threshold" => 15.0,
        "index" => 0.0,
        // Enough to see every birth and death.
        "collections" => {
            let times = input.get("objects").items().iter().flat_map(|object| object.items().iter().skip(2));
            times.filter_map(Value::number).fold(1.0, f64::max).min(limits::COLLECTIONS as f64)
        }
        _ => return None,
    })
}

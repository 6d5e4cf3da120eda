use super::packing::pack;
use super::spelling::{escape, key_in_link};
use crate::Scene;
use crate::saved::VERSION;
use crate::saved_activity::{ACTIVITY_KEYS, SavedActivity};
use faultline_base::Value;
use faultline_base::number::number;
use faultline_core::code::{Code, PYTHON};
use faultline_core::draft::{FieldShape, Kind, Schema};
use faultline_core::text::cell;

/// A query is compressed from this length on. Shorter ones stay legible.
const COMPRESS_FROM: usize = 1_000;

pub fn write(scene: &Scene) -> String {
    let query = query(scene);
    let query = if query.len() < COMPRESS_FROM { query } else { pack(query) };
    at_step(&format!("#/{}?{query}&v={VERSION}", scene.about().id), scene.step)
}

/// Moves a link from step 0 to another step. The step is never packed, so stepping does not pack a large scene again.
pub fn at_step(link: &str, step: usize) -> String {
    match link.rsplit_once("&v=") {
        Some((scene, version)) if step > 0 => format!("{scene}&step={step}&v={version}"),
        _ => link.into(),
    }
}

fn query(scene: &Scene) -> String {
    let about = scene.about();
    let mut pairs = Vec::new();
    write_fields(&mut pairs, "", about.inputs.fields, &scene.input);
    if scene.code != Code::correct() {
        write_code(&mut pairs, "rules", &scene.code);
    }
    if let Some(code) = &scene.compare {
        write_code(&mut pairs, "vs", code);
    }
    if scene.strategy != about.default_strategy() {
        pairs.push(format!("strategy={}", scene.strategy));
    }
    write_fields(&mut pairs, "", about.inputs.view_options, &scene.view);
    for (index, test) in scene.tests.iter().enumerate() {
        write_fields(&mut pairs, &format!("case{}.", index + 1), about.inputs.fields, &test.input());
    }
    if !scene.recorded.is_null() {
        pairs.push(format!("recorded={}", escape(&scene.recorded.to_string())));
    }
    write_fields(&mut pairs, "", &ACTIVITY_KEYS, &Value::of(&SavedActivity::from(scene)));
    pairs.join("&")
}

fn write_code(pairs: &mut Vec<String>, key: &str, code: &Code) {
    match code {
        Code::Preset(name) => pairs.push(format!("{key}={name}")),
        Code::Python(source) if key == "rules" => pairs.push(format!("{PYTHON}={}", escape(source))),
        Code::Python(source) => pairs.push(format!("{key}.{PYTHON}={}", escape(source))),
        Code::Custom(changes) if changes.is_empty() => pairs.push(format!("{key}=")),
        Code::Custom(changes) => {
            for (name, source) in changes.iter() {
                pairs.push(format!("{key}.{name}={}", escape(source)));
            }
        }
    }
}

fn write_fields(pairs: &mut Vec<String>, prefix: &str, fields: &Schema, values: &Value) {
    for field in fields.iter().filter(|field| values.has(field.key)) {
        let value = values.get(field.key);
        let row = |cells: &[Value]| {
            cells
                .iter()
                .enumerate()
                .map(|(column, cell)| write_atom(cell, field.kind(column)))
                .collect::<Vec<_>>()
                .join(":")
        };
        let rows: Vec<String> = match field.shape {
            FieldShape::Single(_) | FieldShape::Choice => vec![write_atom(value, field.kind(0))],
            FieldShape::List(_) => value.items().iter().map(|item| write_atom(item, field.kind(0))).collect(),
            FieldShape::Rows(_) => value.items().iter().map(|cells| row(cells.items())).collect(),
            FieldShape::Groups => value
                .entries()
                .iter()
                .map(|(key, items)| row(&[&[Value::Text(key.clone())], items.items()].concat()))
                .collect(),
        };
        pairs.push(format!("{prefix}{}={}", key_in_link(field), rows.join(",")));
    }
}

fn write_atom(value: &Value, kind: Kind) -> String {
    match value {
        Value::Number(value) => number(*value),
        Value::Text(text) if cell::bare(text, kind) == *value => escape(text),
        Value::Text(text) => format!(";{}", escape(text)),
        _ => String::new(),
    }
}

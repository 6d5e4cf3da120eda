//! Files to save. Reading one gives the same input back, with its timing or edition stated.

use super::spreadsheet;
use faultline_base::{Draft, Error, Result, Value, limits};
use faultline_core::draft::editing::merge_groups;
use faultline_core::rules::Rules;
use faultline_core::text::json;
use faultline_scene::Scene;
use faultline_scene::saved::{SavedScene, VERSION};
use serde::Serialize;

pub fn scene_file(scene: &Scene) -> String {
    // Work in progress may be saved, so the scene need not be valid.
    let merged = Scene { input: merge_groups(scene.about().fields, &scene.input), ..scene.clone() };
    json_file(&SavedScene::from(&merged).with_version())
}

pub fn input_json(scene: &Scene) -> Result<String> {
    Ok(json_file(&valid_input(scene)?))
}

#[derive(Serialize)]
struct ResultFile<'a> {
    version: u32,
    lab: &'a str,
    rules: &'a Rules,
    input: Draft,
    result: Value,
}

pub fn result_json(scene: &Scene) -> Result<String> {
    let (input, result) = (valid_input(scene)?, result_of(scene)?);
    Ok(json_file(&ResultFile { version: VERSION, lab: scene.lab.id(), rules: &scene.rules, input, result }))
}

pub fn input_csv(scene: &Scene) -> Result<String> {
    spreadsheet::write(scene.form(), &tabular_input(scene)?).finish()
}

pub fn result_csv(scene: &Scene) -> Result<String> {
    let mut sheet = spreadsheet::write(scene.form(), &tabular_input(scene)?);
    sheet.add_result(&scene.rules, &result_of(scene)?, scene.lab.importers().pairs_in_output);
    sheet.finish()
}

fn json_file(contents: &impl Serialize) -> String {
    json::pretty(&Value::of(contents)) + "\n"
}

fn valid_input(scene: &Scene) -> Result<Draft> {
    scene.lab.check(&scene.input)?;
    let mut input = merge_groups(scene.about().fields, &scene.input);
    if let Some(default) = scene.about().changed_default {
        default.state(&mut input);
    }
    Ok(input)
}

fn tabular_input(scene: &Scene) -> Result<Draft> {
    match scene.about().editor.source_in(&scene.input) {
        Some(_) => Err(Error::invalid("source code is no table; save it as JSON")),
        None => valid_input(scene),
    }
}

fn result_of(scene: &Scene) -> Result<Value> {
    serde_json::from_str(&scene.solve_to_json(limits::TEXT_BYTES)?).map_err(serde::de::Error::custom)
}

//! Files to save. Reading one gives the same input back, with its timing or edition stated.

use super::spreadsheet;
use faultline_base::{Draft, Error, Result, Value, limits};
use faultline_core::code::Code;
use faultline_core::draft::editing::merge_groups;
use faultline_core::host::Runner;
use faultline_core::text::json;
use faultline_scene::Scene;
use faultline_scene::saved::{SavedScene, VERSION};
use serde::Serialize;

pub fn scene_file(scene: &Scene) -> String {
    // Work in progress may be saved, so the scene need not be valid.
    let merged = Scene { input: merge_groups(scene.about().inputs.fields, &scene.input), ..scene.clone() };
    json_file(&SavedScene::from(&merged).with_version())
}

pub async fn input_json(scene: &Scene, runner: &Runner) -> Result<String> {
    Ok(json_file(&valid_input(scene, runner).await?))
}

#[derive(Serialize)]
struct ResultFile<'a> {
    version: u32,
    lab: &'a str,
    #[serde(rename = "rules")]
    code: &'a Code,
    input: Draft,
    result: Value,
}

pub async fn result_json(scene: &Scene, runner: &Runner) -> Result<String> {
    let (input, result) = (valid_input(scene, runner).await?, result_of(scene, runner).await?);
    Ok(json_file(&ResultFile { version: VERSION, lab: scene.lab.id(), code: &scene.code, input, result }))
}

pub async fn input_csv(scene: &Scene, runner: &Runner) -> Result<String> {
    spreadsheet::write(scene.schema(), &tabular_input(scene, runner).await?).finish()
}

pub async fn result_csv(scene: &Scene, runner: &Runner) -> Result<String> {
    let mut file = spreadsheet::write(scene.schema(), &tabular_input(scene, runner).await?);
    file.add_result(&scene.code, &result_of(scene, runner).await?, scene.lab.whole().importing.pairs_in_output());
    file.finish()
}

fn json_file(contents: &impl Serialize) -> String {
    json::pretty(&Value::of(contents)) + "\n"
}

async fn valid_input(scene: &Scene, runner: &Runner) -> Result<Draft> {
    scene.check(&scene.input, runner).await?;
    let mut input = merge_groups(scene.about().inputs.fields, &scene.input);
    if let Some(default) = scene.about().inputs.changed_default {
        default.state(&mut input);
    }
    Ok(input)
}

async fn tabular_input(scene: &Scene, runner: &Runner) -> Result<Draft> {
    match scene.about().inputs.text_in(&scene.input) {
        Some(_) => Err(Error::invalid("source code is no table; save it as JSON")),
        None => valid_input(scene, runner).await,
    }
}

async fn result_of(scene: &Scene, runner: &Runner) -> Result<Value> {
    serde_json::from_str(&scene.solve_to_json(limits::TEXT_BYTES, runner).await?).map_err(serde::de::Error::custom)
}

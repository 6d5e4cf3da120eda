//! Works out what a JSON value or a Python literal stands for: scenes, tests, an input, a call's arguments, rows or keys.

use super::options::ReadOptions;
use super::plain_inputs::is_valid;
use super::reading::Reading;
use super::{key_list, spreadsheet};
use faultline_base::Draft;
use faultline_base::words::{clipped, count, series};
use faultline_base::{Error, Result, Value};
use faultline_core::code::PYTHON;
use faultline_core::lab::Guess;
use faultline_core::text::array::Array;
use faultline_scene::LabId;
use faultline_scene::Scene;
use faultline_scene::saved::read_scene;

pub fn read(value: &Value, options: &ReadOptions) -> Result<Reading> {
    let items = value.items();
    let is_complete = |item: &Value| item.has("input") || lab_of(item, options).is_some();
    match items {
        _ if value.has("scenes") => read_several(value.get("scenes").items(), options),
        _ if matches!(value, Value::Map(_)) => read_object(value, options),
        [first, ..] if is_complete(first) => read_several(items, options),
        [Value::Map(_), ..] => spreadsheet::read_records(items, options),
        [_, ..]
            if items.iter().all(|item| item.number().is_some()) || items.iter().all(|item| item.text().is_some()) =>
        {
            let labs = options.labs().into_iter().chain(LabId::all());
            key_list::reading(Array::of(items.to_vec()), labs, options).ok_or_else(|| no_input(value))
        }
        // The outer list is the brackets of a call around its one argument.
        [Value::List(only)] if only.iter().all(Value::is_list) || only.len() > 3 => read(&items[0], options),
        _ => read_arguments(items, options)
            .map(Ok)
            .or_else(|| spreadsheet::read_rows(items, options))
            .unwrap_or_else(|| Err(no_input(value))),
    }
}

fn no_input(value: &Value) -> Error {
    Error::unreadable(format!(
        "{} is not an input: give an object with the input’s fields, a call’s arguments in order, rows, or keys",
        value.describe()
    ))
}

/// Finds the lab that has the most of this input's tables.
fn lab_of(input: &Value, options: &ReadOptions) -> Option<LabId> {
    let tables = |lab: &LabId| {
        let fields = lab.about().inputs.fields.iter().filter(|field| !field.is_parameter());
        fields.filter(|field| matches!(input.get(field.key), Value::List(_) | Value::Map(_))).count()
    };
    options.labs().into_iter().chain(LabId::all()).rev().max_by_key(tables).filter(|lab| tables(lab) > 0)
}

fn no_lab() -> Error {
    let fields = LabId::all().flat_map(|lab| lab.about().inputs.fields);
    let tables: Vec<&str> =
        fields.filter(|field| field.rows().is_some() && !field.holds_pairs()).map(|field| field.key).collect();
    Error::unreadable(format!("this object is no lab’s input: it has none of the fields {}", series(&tables, "and")))
}

fn read_object(value: &Value, options: &ReadOptions) -> Result<Reading> {
    if value.has("lab") {
        // An exported result is a scene with its output, which is worked out anew.
        let mut scene = value.clone();
        scene.set("result", Value::Null);
        return Ok(Reading::of(read_scene(&scene)?, "a saved scene")
            .stating_code(value.has("rules") || value.has(PYTHON) || value.has("version")));
    }
    let input = if value.has("input") { value.get("input") } else { value };
    let has_a_field = |lab: &LabId| lab.about().inputs.fields.iter().any(|field| input.has(field.key));
    let lab = lab_of(input, options).or(options.lab).or_else(|| LabId::all().find(has_a_field)).ok_or_else(no_lab)?;
    if !value.has("input") {
        let mut input = Draft(input.clone());
        let current = options.convention_in(lab);
        let warnings =
            if !is_valid(lab, &input) { lab.whole().importing.tidy(&mut input, current) } else { Vec::new() };
        return Ok(Reading::of_guess(
            lab,
            under_chosen_convention(lab, Guess { input, warnings }, options),
            "an input",
        ));
    }
    if !value.has("name") && !value.has("correct") {
        let mut scene = value.clone();
        scene.set("lab", lab.id().into());
        return read_object(&scene, options);
    }
    let mut reading = Reading::of(Scene::new(lab, Draft(input.clone())), "a test");
    if let Some(name) = value.get("name").text() {
        reading.labels = vec![clipped(name, 200)];
    }
    Ok(reading)
}

fn read_several(values: &[Value], options: &ReadOptions) -> Result<Reading> {
    let mut scenes = Vec::new();
    let mut states_code = false;
    for (index, value) in values.iter().enumerate() {
        let row = format!("row {}", index + 1);
        let one = read_object(value, options).map_err(|error| error.within(&row))?;
        states_code |= one.states_code;
        let labels = if value.has("name") { one.labels } else { vec![row] };
        scenes.extend(labels.into_iter().zip(one.scenes));
    }
    if scenes.is_empty() {
        return Err(Error::unreadable("the list of scenes is empty"));
    }
    Ok(Reading::of_several(scenes, format!("Read a list of {}.", count(values.len(), "test")))
        .stating_code(states_code))
}

fn read_arguments(arguments: &[Value], options: &ReadOptions) -> Option<Reading> {
    let (lab, guess) = LabId::all().find_map(|lab| Some((lab, lab.whole().importing.call_arguments(arguments)?)))?;
    Some(Reading::of_guess(lab, under_chosen_convention(lab, guess, options), "the arguments of a call"))
}

/// JSON and a call's arguments leave the default convention out. They get the one that the user chose, unless they are
/// valid only as they stand, as an exported input of the default convention may be.
fn under_chosen_convention(lab: LabId, Guess { input, mut warnings }: Guess, options: &ReadOptions) -> Guess {
    let adopted = lab.about().in_convention_of(&input, options.convention_in(lab));
    let Some(adopted) = adopted else { return Guess { input, warnings } };
    if !is_valid(lab, &adopted) && is_valid(lab, &input) {
        warnings.push("This input is valid only in the default convention, so it was opened in that.".into());
        return Guess { input, warnings };
    }
    warnings.push("This input states no convention, so the chosen one was kept.".into());
    Guess { input: adopted, warnings }
}

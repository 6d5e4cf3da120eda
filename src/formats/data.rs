//! What a JSON value or a Python literal stands for: scenes, cases, an input, a call's arguments, rows or keys.

use super::options::Options;
use super::reading::Reading;
use super::{keys, table};
use crate::engine::form::Shape;
use crate::engine::lab::Lab;
use crate::engine::words::{clipped, count};
use crate::engine::{Error, Result, Scene, Value};
use crate::labs::{LABS, heap::HeapErase, regions::Regions, tenuring::Tenuring};

const TENURING_ARGUMENTS: [&str; 4] = ["survivors", "capacity", "ratio", "max_threshold"];
const REGION_ARGUMENTS: [&str; 6] = ["regions", "edges", "equalities", "demands", "universal", "forbidden"];

pub fn read(value: &Value, options: &Options) -> Result<Reading> {
    let items = value.items();
    let is_whole = |item: &Value| item.has("input") || lab_of(item, options).is_some();
    match items {
        _ if value.has("scenes") => read_several(value.get("scenes").items(), options),
        _ if matches!(value, Value::Map(_)) => read_object(value, options),
        [first, ..] if is_whole(first) => read_several(items, options),
        [Value::Map(_), ..] => table::read_records(items, options),
        [_, ..] if items.iter().all(|item| item.number().is_some()) => Ok(keys::reading(items.to_vec())),
        // The brackets of a call around its one argument.
        [Value::List(only)] if only.iter().all(is_row) || only.len() > 3 => read(&items[0], options),
        _ => (read_arguments(items).map(Ok))
            .or_else(|| table::read_rows(items, options))
            .unwrap_or_else(|| Err(no_input(value))),
    }
}

fn no_input(value: &Value) -> Error {
    Error::unreadable(format!(
        "{} is not an input: give an object such as {{\"slots\": [[\"a\", 1]], \"index\": 0}}, a call’s arguments in \
         order, rows, or keys",
        value.describe()
    ))
}

fn is_row(value: &Value) -> bool {
    matches!(value, Value::List(_))
}

/// The lab that has the most of this input's tables.
fn lab_of(input: &Value, options: &Options) -> Option<&'static dyn Lab> {
    let tables = |lab: &&dyn Lab| {
        let fields = lab.about().fields.iter().filter(|field| !matches!(field.shape, Shape::Single(_) | Shape::Choice));
        fields.filter(|field| matches!(input.get(field.key), Value::List(_) | Value::Map(_))).count()
    };
    let labs = options.labs().into_iter().chain(LABS);
    labs.rev().max_by_key(tables).filter(|lab| tables(lab) > 0)
}

fn read_object(value: &Value, options: &Options) -> Result<Reading> {
    if value.has("lab") {
        // An exported result is a scene with its output, which is worked out anew.
        let mut scene = value.clone();
        scene.set("result", Value::Null);
        return Ok(Reading::of(Scene::read(&scene, &LABS)?, "a saved scene"));
    }
    let input = if value.has("input") { value.get("input") } else { value };
    let has_a_field = |lab: &&dyn Lab| lab.about().fields.iter().any(|field| input.has(field.key));
    let lab =
        lab_of(input, options).or(options.lab).or_else(|| LABS.into_iter().find(has_a_field)).ok_or_else(|| {
            Error::unreadable(
                "this object is no lab’s input: it has none of the fields survivors, objects, slots, ops and regions",
            )
        })?;
    if !value.has("input") {
        return Ok(Reading::of(Scene::new(lab, input.clone()), "an input"));
    }
    if !value.has("name") && !value.has("correct") {
        let mut scene = value.clone();
        scene.set("lab", lab.about().id.into());
        return read_object(&scene, options);
    }
    let mut reading = Reading::of(Scene::new(lab, input.clone()), "a case");
    if let Some(name) = value.get("name").text() {
        reading.labels = vec![clipped(name, 200)];
    }
    Ok(reading)
}

fn read_several(values: &[Value], options: &Options) -> Result<Reading> {
    let mut all = Reading::default();
    for (number, value) in (1..).zip(values) {
        let row = format!("row {number}");
        let mut one = read_object(value, options).map_err(|error| error.within(&row))?;
        all.scenes.append(&mut one.scenes);
        all.labels.extend(if value.has("name") { one.labels } else { vec![row] });
    }
    if all.scenes.is_empty() {
        return Err(Error::unreadable("the list of scenes is empty"));
    }
    Ok(Reading { summary: format!("Read a list of {}.", count(values.len(), "case")), ..all })
}

/// The arguments of a call, in the order of the contract's fields.
fn read_arguments(arguments: &[Value]) -> Option<Reading> {
    let all = |list: &[Value], fits: fn(&Value) -> bool| list.iter().all(fits);
    let is_operation = |row: &Value| row.at(0).text().is_some_and(table::is_verb);
    let (lab, keys): (&'static dyn Lab, &[&str]) = match arguments {
        [Value::List(_), Value::Number(_), Value::Number(_), Value::Number(_)] => (&Tenuring, &TENURING_ARGUMENTS),
        [Value::List(_), Value::Number(_)] => (&HeapErase, &["slots", "index"]),
        [Value::List(slots), Value::List(ops)] if all(slots, is_row) && !ops.is_empty() && all(ops, is_operation) => {
            (&HeapErase, &["slots", "ops"])
        }
        [Value::List(names), Value::List(edges), ..]
            if arguments.len() <= REGION_ARGUMENTS.len()
                && all(names, |name| name.text().is_some())
                && all(edges, is_row) =>
        {
            (&Regions, &REGION_ARGUMENTS)
        }
        _ => return None,
    };
    let fields = keys.iter().zip(arguments).filter(|(_, value)| !value.is_null());
    let mut input = Value::map(fields.map(|(key, value)| ((*key).into(), value.clone())).collect());
    let bare_keys = Some(input.get("slots").items())
        .filter(|slots| !slots.is_empty() && all(slots, |slot| slot.number().is_some()));
    let numbered = bare_keys.map(|slots| keys::numbered(slots.to_vec()));
    let warning = numbered.map(|slots| {
        input.set("slots", slots);
        keys::NUMBERED.to_string()
    });
    Some(Reading::of(Scene::new(lab, input), "the arguments of a call").with_warnings(warning))
}

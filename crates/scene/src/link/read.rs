use super::packing::unpack;
use super::spelling::{damaged, key_in_link, unescape};
use crate::LabId;
use crate::Scene;
use crate::saved::{VERSION, check_version, read_scene};
use crate::saved_activity::ACTIVITY_KEYS;
use faultline_base::words::{clipped, suggestion};
use faultline_base::{Error, ErrorCode, Result, Value, limits, list, map};
use faultline_core::code::PYTHON;
use faultline_core::draft::{Field, FieldShape, Kind, Schema};
use faultline_core::host::Runner;
use faultline_core::lab::About;
use faultline_core::text::{cell, json};
use serde::{Deserialize, Serialize};

/// A link as the page finds it. It may have both a scene and a problem, if the scene is not valid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspected {
    pub scene: Option<Scene>,
    pub problem: Option<Error>,
}

pub async fn inspect(link: &str, runner: &Runner) -> Inspected {
    match read(link) {
        Ok(scene) => Inspected { problem: scene.validate(runner).await.err(), scene: Some(scene) },
        Err(error) => Inspected { scene: None, problem: Some(error) },
    }
}

/// Reads a fragment, or a whole address. The input is not validated.
pub fn read(link: &str) -> Result<Scene> {
    limits::text_size(link.len())?;
    // Mail wraps long lines, and links copied from HTML keep their entities.
    let link = link.replace(['\r', '\n'], "").replace("&amp;", "&");
    let (_, route) = link.trim().split_once("#/").ok_or_else(|| damaged("it has no “#/”"))?;
    let (id, query) = route.split_once('?').unwrap_or((route, ""));
    let Some((query, version)) = query.rsplit_once("&v=").filter(|(_, version)| !version.is_empty()) else {
        return Err(Error::unreadable(format!(
            "the link was cut short: it does not end in a version mark such as “&v={VERSION}”"
        )));
    };
    if let Some((_, after)) = version.split_once('&') {
        return Err(damaged(&format!("“{}” must come before the version mark “&v={VERSION}”", clipped(after, 40))));
    }
    // A sentence's punctuation often sticks to the end of a link.
    let version = cell::bare(version.trim_end_matches(['.', ',', ')', '>', ';', '!']), Kind::Number);
    check_version(&version).map_err(|error| error.within("link"))?;
    let lab = LabId::named(id).map_err(|error| damaged(&error.to_string()))?;
    match query.strip_prefix("z=").map(|rest| rest.split_once('&').unwrap_or((rest, ""))) {
        Some((packed, rest)) => read_query_of(version, lab, &(unpack(packed, limits::TEXT_BYTES)? + "&" + rest)),
        None => read_query_of(version, lab, query),
    }
}

/// Finds the lab that a fragment leads to, without reading the rest of it.
pub fn lab_of(fragment: &str) -> Option<LabId> {
    LabId::named(fragment.trim_start_matches(['#', '/']).split('?').next()?).ok()
}

/// Reads a query that has no version mark, and so takes today's defaults.
pub fn read_query(lab: LabId, query: &str) -> Result<Scene> {
    read_query_of(Value::Null, lab, query)
}

fn read_query_of(version: Value, lab: LabId, query: &str) -> Result<Scene> {
    let mut scene = map! { "version": version, "lab": lab.about().id, "input": map! {} };
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (key, text) =
            pair.split_once('=').ok_or_else(|| damaged(&format!("“{}” has no “=”", clipped(pair, 40))))?;
        read_pair(lab.about(), &mut scene, key, text)?;
    }
    read_scene(&scene).map_err(|error| match error.code() {
        ErrorCode::Invalid => error.within("link"),
        _ => error,
    })
}

fn read_pair(about: &About, scene: &mut Value, key: &str, text: &str) -> Result<()> {
    let find =
        |fields: &'static Schema, key: &str| fields.iter().find(|field| key_in_link(field) == key || field.key == key);
    let unknown = || {
        let fields = about.inputs.fields.iter().chain(about.inputs.view_options).map(|field| key_in_link(field));
        let known: Vec<&str> = fields.chain(["rules", PYTHON, "vs", "strategy", "step"]).collect();
        damaged(&format!("it has no part “{}”; {}", clipped(key, 40), suggestion(key, &known)))
    };
    let twice = || damaged(&format!("it gives “{key}” twice"));
    let (head, tail) = key.split_once('.').unwrap_or((key, ""));
    let option = |group, fields| Some((group, find(fields, key)?));
    let option = option("view", about.inputs.view_options).or_else(|| option("activity", &ACTIVITY_KEYS));
    let (target, value) = match (head, find(about.inputs.fields, key), option) {
        (_, Some(field), _) => (scene.entry("input").entry(field.key), read_field(field, text)?),
        (_, _, Some((group, option))) => (scene.entry(group).entry(option.key), read_field(option, text)?),
        ("rules" | "vs", ..) => {
            let code = scene.entry(if head == "vs" { "compare" } else { "rules" });
            if code.text().is_some() || code.entries().len() > about.code_template.conditions.len() {
                return Err(twice());
            }
            match (tail, text) {
                ("", "") => (code, map! {}),
                ("", _) => (code, unescape(text)?.into()),
                _ => (code.entry(tail), unescape(text)?.into()),
            }
        }
        _ if key == PYTHON => (scene.entry(key), unescape(text)?.into()),
        _ if key == "strategy" => (scene.entry(key), text.into()),
        _ if key == "step" => (scene.entry(key), cell::bare(text, Kind::Number)),
        _ if key == "recorded" => (scene.entry(key), json::parse(&unescape(text)?)?),
        _ => {
            let number = head.strip_prefix("case").and_then(|number| number.parse::<usize>().ok());
            let (Some(number @ 1..=limits::TESTS), Some(field)) = (number, find(about.inputs.fields, tail)) else {
                return Err(unknown());
            };
            let tests = scene.entry("cases").items_mut();
            tests.resize(tests.len().max(number), map! {});
            (tests[number - 1].entry(field.key), read_field(field, text)?)
        }
    };
    if std::mem::replace(target, value).is_null() { Ok(()) } else { Err(twice()) }
}

fn read_field(field: &Field, text: &str) -> Result<Value> {
    let atom = |column: usize, text: &str| match text.strip_prefix(';') {
        Some(text) => Ok(unescape(text)?.into()),
        None => Ok(cell::bare(&unescape(text)?, field.kind(column))),
    };
    let cells =
        |row: &str| row.split(':').enumerate().map(|(column, text)| atom(column, text)).collect::<Result<Vec<_>>>();
    let rows = text.split(',').filter(|_| !text.is_empty());
    limits::at_most(rows.clone().count(), limits::ROWS, "rows").map_err(|error| field.blame(error))?;
    let mut value = if field.shape == FieldShape::Groups {
        map! {}
    } else {
        list![]
    };
    match field.shape {
        FieldShape::Single(_) | FieldShape::Choice => value = atom(0, text)?,
        FieldShape::List(_) => *value.items_mut() = rows.map(|row| atom(0, row)).collect::<Result<_>>()?,
        FieldShape::Rows(_) => *value.items_mut() = rows.map(|row| Ok(cells(row)?.into())).collect::<Result<_>>()?,
        FieldShape::Groups => {
            for row in rows {
                let mut cells = cells(row)?;
                value.entries_mut().push((cells.remove(0).text().unwrap_or_default().into(), cells.into()));
            }
        }
    }
    Ok(value)
}

/// Cuts off whatever follows a link, such as a closing quote or the next cell of a CSV.
pub fn up_to_version(link: &str) -> &str {
    let Some(mark) = ["&v=", "&amp;v="].iter().filter_map(|mark| Some(link.find(mark)? + mark.len())).min() else {
        return link;
    };
    // Further parts stay, so that a misplaced mark is refused and nothing is lost in silence.
    let rest = link[mark..].trim_start_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '&' | '='));
    &link[..link.len() - rest.len()]
}

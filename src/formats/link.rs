//! Scenes as URL fragments. `docs/links.md` is the specification.

use super::{cell, json};
use crate::engine::form::{Field, Form, Kind, Shape};
use crate::engine::lab::{About, Example, Lab};
use crate::engine::rules::Rules;
use crate::engine::scene::{VERSION, check_version};
use crate::engine::words::{clipped, number, suggestion};
use crate::engine::{Error, ErrorCode, Result, Scene, Value, activity, limits, list, map};
use crate::labs::{self, LABS};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// Shorter queries stay legible.
const COMPRESS_FROM: usize = 1_000;

pub fn write(scene: &Scene) -> String {
    let query = query(scene);
    let query = if query.len() < COMPRESS_FROM { query } else { pack(query) };
    at_step(&format!("#/{}?{query}&v={VERSION}", scene.about().id), scene.step)
}

fn pack(query: String) -> String {
    let packed = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(query.as_bytes(), 6));
    if packed.len() < query.len() / 5 * 4 { format!("z={packed}") } else { query }
}

/// A link to step 0, moved to another step. The step is never packed, so stepping does not pack a large scene again.
pub fn at_step(link: &str, step: usize) -> String {
    match link.rsplit_once("&v=") {
        Some((scene, version)) if step > 0 => format!("{scene}&step={step}&v={version}"),
        _ => link.into(),
    }
}

fn query(scene: &Scene) -> String {
    let about = scene.about();
    let mut pairs = Vec::new();
    write_fields(&mut pairs, "", about.fields, &scene.input);
    if scene.rules != Rules::correct() {
        write_rules(&mut pairs, "rules", &scene.rules);
    }
    if let Some(rules) = &scene.compare {
        write_rules(&mut pairs, "vs", rules);
    }
    if scene.strategy != about.default_strategy() {
        pairs.push(format!("strategy={}", scene.strategy));
    }
    write_fields(&mut pairs, "", about.view_options, &scene.view);
    for (index, case) in scene.cases.iter().enumerate() {
        write_fields(&mut pairs, &format!("case{}.", index + 1), about.fields, case);
    }
    if !scene.recorded.is_null() {
        pairs.push(format!("recorded={}", escape(&scene.recorded.to_string())));
    }
    write_fields(&mut pairs, "", &activity::FIELDS, &scene.activity);
    pairs.join("&")
}

fn write_rules(pairs: &mut Vec<String>, key: &str, rules: &Rules) {
    match rules {
        Rules::Preset(preset) => pairs.push(format!("{key}={}", preset.name)),
        Rules::Own(changes) if changes.is_empty() => pairs.push(format!("{key}=")),
        Rules::Own(changes) => {
            pairs.extend(changes.iter().map(|(name, source)| format!("{key}.{name}={}", escape(source))))
        }
    }
}

fn key_in_link(field: &Field) -> &'static str {
    if field.shape == Shape::Choice { field.label } else { field.key }
}

fn write_fields(pairs: &mut Vec<String>, prefix: &str, fields: &Form, values: &Value) {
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
            Shape::Single(_) | Shape::Choice => vec![write_atom(value, field.kind(0))],
            Shape::List(_) => value.items().iter().map(|item| write_atom(item, field.kind(0))).collect(),
            Shape::Rows(_) => value.items().iter().map(|cells| row(cells.items())).collect(),
            Shape::Groups => value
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

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for byte in text.bytes() {
        match byte {
            b'\'' => escaped.push('~'),
            b' ' => escaped.push('+'),
            b'-' | b'_' | b'.' | b'/' | b'?' => escaped.push(byte.into()),
            _ if byte.is_ascii_alphanumeric() => escaped.push(byte.into()),
            _ => escaped += &format!("%{byte:02X}"),
        }
    }
    escaped
}

fn damaged(cause: &str) -> Error {
    Error::unreadable(format!("the link is damaged: {cause}"))
}

fn unescape(text: &str) -> Result<String> {
    let broken = || damaged(&format!("“{}” has a broken % code", clipped(text, 40)));
    let (mut bytes, mut rest) = (Vec::with_capacity(text.len()), text.bytes());
    while let Some(byte) = rest.next() {
        let mut digit = || rest.next().and_then(|digit| char::from(digit).to_digit(16)).ok_or_else(broken);
        bytes.push(match byte {
            b'~' => b'\'',
            b'+' => b' ',
            b'%' => (digit()? * 16 + digit()?) as u8,
            other => other,
        });
    }
    String::from_utf8(bytes).map_err(|_| broken())
}

/// Whether reading it could hold up the page. Only so much of it is unpacked to find out.
pub fn is_long(link: &str) -> bool {
    const LONG: usize = 100_000;
    let packed = link.split_once("?z=").and_then(|(_, rest)| rest.split('&').next());
    link.len() > LONG
        || packed.is_some_and(|packed| unpack(packed, LONG).is_err_and(|error| error.code() == ErrorCode::TooLarge))
}

/// The scene if the link can be read at all, and what is wrong if anything is.
pub fn inspect(link: &str) -> (Option<Scene>, Option<String>) {
    let scene = read(link);
    let problem = scene.clone().and_then(|scene| scene.validate()).err();
    (scene.ok(), problem.map(|error| error.to_string()))
}

/// Reads a fragment, or a whole address. The input is not validated.
pub fn read(link: &str) -> Result<Scene> {
    limits::text_size(link.len())?;
    // Mail wraps long lines, and links copied from HTML keep their entities.
    let link = link.replace(['\r', '\n'], "").replace("&amp;", "&");
    let (_, route) = link.trim().split_once("#/").ok_or_else(|| damaged("it has no “#/”"))?;
    let (id, query) = route.split_once('?').unwrap_or((route, ""));
    let Some((query, version)) = query.rsplit_once("&v=").filter(|(_, version)| !version.is_empty()) else {
        return Err(Error::unreadable(format!("the link was cut short: it does not end in “&v={VERSION}”")));
    };
    // A sentence's punctuation often sticks to the end of a link.
    check_version(&cell::bare(version.trim_end_matches(['.', ',', ')', '>', ';', '!']), Kind::Number))
        .map_err(|error| error.within("link"))?;
    let lab = labs::find(id).map_err(|error| damaged(&error.to_string()))?;
    match query.strip_prefix("z=").map(|rest| rest.split_once('&').unwrap_or((rest, ""))) {
        Some((packed, rest)) => read_query(lab, &(unpack(packed, limits::TEXT_BYTES)? + "&" + rest)),
        None => read_query(lab, query),
    }
}

fn unpack(packed: &str, limit: usize) -> Result<String> {
    let broken = || damaged("its compressed part has been changed, or some of it is missing");
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| broken())?;
    let unpacked = decompress_to_vec_zlib_with_limit(&bytes, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::too_large("the link unpacks to more than the limit of 64 MB"),
        _ => broken(),
    })?;
    String::from_utf8(unpacked).map_err(|_| broken())
}

/// An example's scene. Tests open every one, so the empty scene is never given.
pub fn open_example(lab: &'static dyn Lab, example: &Example) -> Scene {
    read_query(lab, example.query).unwrap_or_else(|_| Scene::new(lab, map! {}))
}

pub fn read_query(lab: &'static dyn Lab, query: &str) -> Result<Scene> {
    let mut scene = map! { "lab": lab.about().id, "input": map! {} };
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (key, text) =
            pair.split_once('=').ok_or_else(|| damaged(&format!("“{}” has no “=”", clipped(pair, 40))))?;
        read_pair(lab.about(), &mut scene, key, text)?;
    }
    Scene::read(&scene, &LABS).map_err(|error| match error.code() {
        ErrorCode::Invalid => error.within("link"),
        _ => error,
    })
}

fn read_pair(about: &About, scene: &mut Value, key: &str, text: &str) -> Result<()> {
    let find =
        |fields: &'static Form, key: &str| fields.iter().find(|field| key_in_link(field) == key || field.key == key);
    let unknown = || {
        let fields = about.fields.iter().chain(about.view_options).map(|field| key_in_link(field));
        let known: Vec<&str> = fields.chain(["rules", "vs", "strategy", "step"]).collect();
        damaged(&format!("it has no part “{}”; {}", clipped(key, 40), suggestion(key, &known)))
    };
    let twice = || damaged(&format!("it gives “{key}” twice"));
    let (head, tail) = key.split_once('.').unwrap_or((key, ""));
    let option = |group, fields| Some((group, find(fields, key)?));
    let option = option("view", about.view_options).or_else(|| option("activity", &activity::FIELDS));
    let (target, value) = match (head, find(about.fields, key), option) {
        (_, Some(field), _) => (scene.entry("input").entry(field.key), read_field(field, text)?),
        (_, _, Some((group, option))) => (scene.entry(group).entry(option.key), read_field(option, text)?),
        ("rules" | "vs", ..) => {
            let rules = scene.entry(if head == "vs" { "compare" } else { "rules" });
            if rules.text().is_some() || rules.entries().len() > about.conditions.len() {
                return Err(twice());
            }
            match (tail, text) {
                ("", "") => (rules, map! {}),
                ("", _) => (rules, unescape(text)?.into()),
                _ => (rules.entry(tail), unescape(text)?.into()),
            }
        }
        _ if key == "strategy" => (scene.entry(key), text.into()),
        _ if key == "step" => (scene.entry(key), cell::bare(text, Kind::Number)),
        _ if key == "recorded" => (scene.entry(key), json::parse(&unescape(text)?)?),
        _ => {
            let number = head.strip_prefix("case").and_then(|number| number.parse::<usize>().ok());
            let (Some(number @ 1..=limits::CASES), Some(field)) = (number, find(about.fields, tail)) else {
                return Err(unknown());
            };
            let cases = scene.entry("cases").items_mut();
            cases.resize(cases.len().max(number), map! {});
            (cases[number - 1].entry(field.key), read_field(field, text)?)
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
    limits::at_most(rows.clone().count(), limits::LINKS, "rows").map_err(|error| field.blame(error))?;
    let mut value = if field.shape == Shape::Groups {
        map! {}
    } else {
        list![]
    };
    match field.shape {
        Shape::Single(_) | Shape::Choice => value = atom(0, text)?,
        Shape::List(_) => *value.items_mut() = rows.map(|row| atom(0, row)).collect::<Result<_>>()?,
        Shape::Rows(_) => *value.items_mut() = rows.map(|row| Ok(cells(row)?.into())).collect::<Result<_>>()?,
        Shape::Groups => {
            for row in rows {
                let mut cells = cells(row)?;
                value.entries_mut().push((cells.remove(0).text().unwrap_or_default().into(), cells.into()));
            }
        }
    }
    Ok(value)
}

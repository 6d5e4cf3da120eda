//! Works out what some text is, and reads it.

use super::{json, link, notation};
use crate::engine::lab::Lab;
use crate::engine::{Error, Result, Scene, Value, limits};
use crate::labs::{self, LABS};

pub struct Reading {
    pub scenes: Vec<Scene>,
    pub warnings: Vec<String>,
}

pub fn read(bytes: &[u8], options: &Value) -> Result<Reading> {
    limits::text_size(bytes.len())?;
    crate::engine::form::known_keys(options, &["lab", "pairing"], "options")?;
    let lab = options.get("lab").text().map(labs::find).transpose()?;
    let text = std::str::from_utf8(bytes).map_err(|_| Error::unreadable("the text is not UTF-8"))?;
    let text = text.trim_start_matches('\u{feff}').trim();
    let scene = if text.starts_with('{') {
        from_json(json::parse(text)?, lab)?
    } else if text.contains("#/") {
        link::read(text)?
    } else {
        let lab = lab.ok_or_else(|| Error::unreadable("this is neither a link nor JSON"))?;
        Scene::new(lab, notation::read(lab, text)?.input)
    };
    Ok(Reading { warnings: scene.validate()?, scenes: vec![scene] })
}

fn from_json(value: Value, lab: Option<&'static dyn Lab>) -> Result<Scene> {
    if value.has("lab") {
        return Scene::read(&value, &LABS);
    }
    let fits = |lab: &&'static dyn Lab| lab.about().fields.iter().any(|field| value.has(field.key));
    let lab = lab.or_else(|| LABS.into_iter().find(fits));
    Ok(Scene::new(lab.ok_or_else(|| Error::unreadable("the JSON has no field of any lab"))?, value))
}

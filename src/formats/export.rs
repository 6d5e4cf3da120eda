//! Files to save. `read` gives the same input back from each.

use super::notation::merge_groups;
use super::{cell, json, table};
use crate::engine::form::{Field, Kind, Shape};
use crate::engine::scene::VERSION;
use crate::engine::{Result, Scene, Value, map, quoted};

pub const KINDS: [&str; 5] = ["scene", "input-json", "input-csv", "result-json", "result-csv"];
pub const WRITERS: [fn(&Scene) -> Result<String>; 5] =
    [|scene| Ok(scene_file(scene)), input_json, input_csv, result_json, result_csv];

/// Work in progress may be saved, so the scene need not be valid.
fn scene_file(scene: &Scene) -> String {
    let mut file = scene.to_value();
    file.set("input", merge_groups(scene.lab, &scene.input));
    file.entries_mut().insert(0, ("version".into(), VERSION.into()));
    json::pretty(&file) + "\n"
}

fn input_json(scene: &Scene) -> Result<String> {
    Ok(json::pretty(&valid_input(scene)?) + "\n")
}

fn result_json(scene: &Scene) -> Result<String> {
    let file = map! {
        "version": VERSION, "lab": scene.about().id, "rules": scene.rules.to_value(),
        "input": valid_input(scene)?, "result": scene.solve()?,
    };
    Ok(json::pretty(&file) + "\n")
}

fn input_csv(scene: &Scene) -> Result<String> {
    Ok(Csv::of_input(scene)?.finish())
}

fn result_csv(scene: &Scene) -> Result<String> {
    let mut csv = Csv::of_input(scene)?;
    csv.header(&table::RESULT_HEADER);
    let rules = map! { "rules": scene.rules.to_value() };
    for (key, value) in rules.entries().iter().chain(scene.solve()?.entries()) {
        csv.result(key, value);
    }
    Ok(csv.finish())
}

fn valid_input(scene: &Scene) -> Result<Value> {
    scene.lab.validate(&scene.input)?;
    Ok(merge_groups(scene.lab, &scene.input))
}

/// A name that a spreadsheet would run or alter (`=1+1`, `007`, `'a`) is written within double quotes of its own.
fn spell(value: &Value) -> String {
    let is_safe = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '[' | ']'))
            && !["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text))
            && !table::is_keyword(text)
    };
    match value.text() {
        Some(text) if !is_safe(text) => quoted(text),
        _ => cell::write(value, Kind::Name),
    }
}

#[derive(Default)]
struct Csv(String);

impl Csv {
    fn of_input(scene: &Scene) -> Result<Self> {
        let (mut csv, input) = (Self::default(), valid_input(scene)?);
        let given = scene.lab.form(&input).iter().filter(|field| input.has(field.key));
        let (tables, parameters): (Vec<&Field>, Vec<&Field>) =
            given.partition(|field| !matches!(field.shape, Shape::Single(_) | Shape::Choice));
        parameters.iter().for_each(|field| csv.row(field.key, &[input.get(field.key)]));
        for field in tables {
            let value = input.get(field.key);
            match &field.shape {
                Shape::Rows(layout) if layout.sign.is_none() => {
                    csv.header(&layout.columns.iter().map(|column| column.label).collect::<Vec<_>>());
                    value.items().iter().for_each(|row| csv.record(field, row, layout.columns.len()));
                }
                Shape::List(_) => {
                    csv.header(&["field", "region", "value"]);
                    csv.statements(field.key, value);
                }
                _ => csv.statements(field.key, value),
            }
        }
        Ok(csv)
    }

    fn record(&mut self, field: &Field, row: &Value, width: usize) {
        // The only text that is not a name is an operation's verb.
        let verb = |column| row.at(column).text().filter(|_| field.kind(column) == Kind::Text).map(String::from);
        self.line((0..width).map(|column| verb(column).unwrap_or_else(|| spell(row.at(column)))));
    }

    /// A row for each region, constraint or point. What is empty gets a row too, so that it comes back.
    fn statements(&mut self, key: &str, value: &Value) {
        let nothing = &Value::Null;
        if value.items().is_empty() && value.entries().is_empty() {
            self.row(key, &[nothing, nothing]);
        }
        for item in value.items() {
            self.row(key, &if item.items().is_empty() { [item, nothing] } else { [item.at(0), item.at(1)] });
        }
        for (name, held) in value.entries() {
            let (name, alone) =
                (Value::Text(name.clone()), [if held.text().is_some() { held.clone() } else { Value::Null }]);
            let items = if held.items().is_empty() { &alone } else { held.items() };
            items.iter().for_each(|item| self.row(key, &[&name, item]));
        }
    }

    fn result(&mut self, key: &str, value: &Value) {
        match (value, value.at(0)) {
            (_, Value::Map(_)) => {
                for (number, figures) in (1_usize..).zip(value.items()) {
                    figures
                        .entries()
                        .iter()
                        .for_each(|(name, figure)| self.row(&format!("{key}.{name}"), &[&number.into(), figure]));
                }
            }
            (Value::List(_), _) if key == "replacement_location" => self.row(key, &[value.at(0), value.at(1)]),
            (Value::List(_) | Value::Map(_), _) => self.statements(key, value),
            _ => self.row(key, &[&Value::Null, value]),
        }
    }

    fn header(&mut self, titles: &[&str]) {
        if !self.0.is_empty() {
            self.0 += "\r\n";
        }
        self.line(titles.iter().map(|title| title.to_string()));
    }

    fn row(&mut self, key: &str, values: &[&Value]) {
        self.line(std::iter::once(key.into()).chain(values.iter().map(|value| spell(value))));
    }

    /// Only a cell with quotes of its own can hold a comma, and none holds a line end.
    fn line(&mut self, cells: impl Iterator<Item = String>) {
        let escape =
            |cell: String| if cell.contains('"') { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell };
        self.0 += &cells.map(escape).collect::<Vec<_>>().join(",");
        self.0 += "\r\n";
    }

    /// Excel takes a file for UTF-8 only if it has the mark.
    fn finish(self) -> String {
        if self.0.is_ascii() { self.0 } else { format!("\u{feff}{}", self.0) }
    }
}

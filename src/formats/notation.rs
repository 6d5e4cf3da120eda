//! The short text form of an input. `docs/formats.md` has the grammar.

use super::cell::{self, is_sign, words, write_word};
use super::json;
use crate::engine::form::{Field, Form, Kind, Shape};
use crate::engine::lab::Lab;
use crate::engine::name::Numbering;
use crate::engine::words::{clipped, suggestion};
use crate::engine::{Error, Name, Place, Result, Value, limits, list, map, quoted};

pub fn write(form: &Form, input: &Value) -> String {
    // A name that is also a keyword would be misread.
    let word = |value: &Value, kind| match value.text() {
        Some(text) if form.iter().any(|field| field.key == text) => quoted(text),
        _ => write_word(value, kind),
    };
    let row = |cells: &[Value], kind: &dyn Fn(usize) -> Kind| {
        let given = cells.iter().rposition(|cell| !cell.is_null()).map_or(0, |last| last + 1);
        // An empty cell has to take up a word, or the cells after it would move up a column.
        let word = |(column, cell): (usize, &Value)| if cell.is_null() { quoted("") } else { word(cell, kind(column)) };
        cells[..given].iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
    };
    let paragraphs = form.iter().map(|field| {
        let (key, value) = (field.key, input.get(field.key));
        let lines: Vec<String> = match &field.shape {
            Shape::Single(_) | Shape::Choice => return format!("{key} = {}\n", word(value, field.kind(0))),
            Shape::List(_) => vec![format!("{key} {}", row(value.items(), &|_| Kind::Text))],
            Shape::Groups => (value.entries().iter())
                .map(|(name, items)| {
                    format!("{} {key} {}", word(&(&**name).into(), Kind::Text), row(items.items(), &|_| Kind::Name))
                })
                .collect(),
            Shape::Rows(layout) => match layout.sign {
                Some(sign) => {
                    let sign = if sign == ':' { ": ".into() } else { format!(" {sign} ") };
                    value
                        .items()
                        .iter()
                        .map(|pair| word(pair.at(0), Kind::Text) + &sign + &word(pair.at(1), Kind::Text))
                        .collect()
                }
                None => {
                    let labels: Vec<&str> = layout.columns.iter().map(|column| column.label).collect();
                    let rows = value.items().iter().map(|cells| row(cells.items(), &|column| field.kind(column)));
                    std::iter::once(format!("{key}:  # {}", labels.join(" "))).chain(rows).collect()
                }
            },
        };
        if lines.is_empty() { String::new() } else { lines.join("\n") + "\n\n" }
    });
    paragraphs.collect::<String>().trim_end().to_string() + "\n"
}

/// An input as it was read, which may be invalid.
pub struct Parsed {
    pub input: Value,
    /// The line that each row came from.
    pub(super) lines: Vec<(Place, usize)>,
}

impl Parsed {
    /// Adds the line to an error about this input.
    pub fn locate(&self, error: Error) -> Error {
        let row = error.place().map(|place| Place { column: 0, ..place });
        match self.lines.iter().find(|(place, _)| Some(*place) == row) {
            Some((_, line)) => error.within(&format!("line {line}")),
            None => error,
        }
    }
}

/// Reads the text view of the editor, which takes the notation and JSON alike.
pub fn read_either(lab: &dyn Lab, text: &str) -> Result<Parsed> {
    if text.trim_start().starts_with('{') {
        return Ok(Parsed { input: merge_groups(lab, &json::parse(text)?), lines: Vec::new() });
    }
    read(lab, text)
}

pub fn read(lab: &dyn Lab, text: &str) -> Result<Parsed> {
    limits::text_size(text.len())?;
    let mut reader =
        Reader { fields: lab.about().fields, table: None, parsed: Parsed { input: map! {}, lines: Vec::new() } };
    for (number, line) in (1..).zip(text.lines()) {
        reader.line(number, &words(line)).map_err(|error| error.within(&format!("line {number}")))?;
    }
    reader.declare_mentioned();
    reader.parsed.input = merge_groups(lab, &reader.parsed.input);
    Ok(reader.parsed)
}

/// A region's points may come in several entries, but whoever parses JSON would keep only the last.
pub fn merge_groups(lab: &dyn Lab, input: &Value) -> Value {
    let mut merged = input.clone();
    for field in lab.about().fields.iter().filter(|field| field.shape == Shape::Groups) {
        let entries = input.get(field.key).entries();
        if entries.is_empty() || !entries.iter().all(|(_, points)| matches!(points, Value::List(_))) {
            continue;
        }
        let (mut groups, mut places) = (Vec::new(), Numbering::default());
        for (region, points) in entries {
            match groups.get_mut(places.add(Name::Text(region.clone())).0 as usize) {
                None => groups.push((region.clone(), points.clone())),
                Some((_, earlier)) => earlier.items_mut().extend_from_slice(points.items()),
            }
        }
        merged.set(field.key, Value::map(groups));
    }
    merged
}

struct Reader {
    fields: &'static Form,
    /// The table that bare rows go into.
    table: Option<&'static Field>,
    parsed: Parsed,
}

impl Reader {
    fn line(&mut self, number: usize, words: &[&str]) -> Result<()> {
        let fields = self.fields;
        let field = |key: &str| fields.iter().copied().find(|field| field.key == key);
        let signed = |word: &str| {
            fields
                .iter()
                .copied()
                .find(|field| field.layout().and_then(|rows| rows.sign).is_some_and(|sign| word.starts_with(sign)))
        };
        let [first, rest @ ..] = words else { return Ok(()) };
        let second = rest.first().copied().unwrap_or_default();
        let after_sign = if is_sign(second) { &rest[1..] } else { rest };

        if let Some(field) = field(first) {
            match (&field.shape, after_sign) {
                (Shape::Single(_) | Shape::Choice, [] | [_]) if is_sign(second) => {
                    if self.parsed.input.has(field.key) {
                        return Err(Error::invalid(format!("{} is given twice", field.key)));
                    }
                    self.parsed.lines.push((Place::field(field.key), number));
                    *self.parsed.input.entry(field.key) = cell::read(&after_sign.concat(), field.kind(0));
                    return Ok(());
                }
                (Shape::Rows(_), []) => {
                    self.table = Some(field);
                    return self.append(field, number, Vec::new());
                }
                (Shape::List(_), names) => return self.append(field, number, self.values(names, &|_| Kind::Text)?),
                _ => {}
            }
        }
        if let Some(field) = signed(second) {
            // `a: b + c` is two pairs.
            let is_sum = after_sign.len() % 2 == 1 && after_sign.iter().skip(1).step_by(2).all(|word| *word == "+");
            if is_sum {
                let names: Vec<&str> = [first].into_iter().chain(after_sign.iter().step_by(2)).copied().collect();
                let names = self.values(&names, &|_| Kind::Text)?;
                // The left name stands in every pair, so an overlong one would cost its length many times.
                let length = names[0].text().map_or(0, |name| name.chars().count());
                limits::at_most(length, limits::NAME_CHARS, "characters in a name")?;
                return self.append(field, number, names[1..].iter().map(|other| list![&names[0], other]).collect());
            }
        }
        if let Some(field) = field(second).filter(|field| field.shape == Shape::Groups) {
            let (name, items) = (cell::read(first, Kind::Text), self.values(&rest[1..], &|_| Kind::Name)?);
            let entry = (name.text().unwrap_or_default().into(), items.into());
            self.parsed.input.entry(field.key).entries_mut().push(entry);
            return Ok(());
        }
        match self.table {
            Some(table) if !words.iter().any(|word| is_sign(word)) => {
                self.append(table, number, vec![self.values(words, &|column| table.kind(column))?.into()])
            }
            _ => Err(self.puzzled(words)),
        }
    }

    fn values(&self, words: &[&str], kind: &dyn Fn(usize) -> Kind) -> Result<Vec<Value>> {
        match words.iter().find(|word| is_sign(word)) {
            Some(sign) => Err(Error::unreadable(format!(
                "“{sign}” does not belong here; put a name that holds it in double quotes"
            ))),
            None => Ok(words.iter().enumerate().map(|(column, word)| cell::read(word, kind(column))).collect()),
        }
    }

    fn append(&mut self, field: &'static Field, line: usize, new: Vec<Value>) -> Result<()> {
        let rows = self.parsed.input.entry(field.key).items_mut();
        limits::at_most(rows.len() + new.len(), limits::LINKS, "rows")?;
        self.parsed.lines.extend((0..new.len()).map(|index| (Place::cell(field.key, rows.len() + index, 0), line)));
        rows.extend(new);
        Ok(())
    }

    fn puzzled(&self, words: &[&str]) -> Error {
        let keys: Vec<&str> = self.fields.iter().map(|field| field.key).collect();
        let has_pairs = self.fields.iter().any(|field| field.shape == Shape::Groups);
        let cause = match words {
            [_, second, ..] if has_pairs && !is_sign(second) => {
                format!("“{}” is not a keyword; {}", clipped(second, 40), suggestion(second, &keys))
            }
            _ if has_pairs => "write a constraint as “'a: 'b”, “'a: 'b + 'c” or “'a = 'b”".into(),
            [first, sign, ..] if is_sign(sign) && !keys.contains(first) => {
                format!("there is no field “{}”; {}", clipped(first, 40), suggestion(first, &keys))
            }
            _ => format!(
                "in this notation, write “name = number”, or a heading such as “{}:” with a row on each line under it",
                keys[0]
            ),
        };
        Error::unreadable(cause)
    }

    /// Without a line that lists them, the regions are those that are mentioned.
    fn declare_mentioned(&mut self) {
        let input = &mut self.parsed.input;
        let Some(list) =
            self.fields.iter().find(|field| matches!(field.shape, Shape::List(_)) && !input.has(field.key))
        else {
            return;
        };
        let mut mentioned = Numbering::default();
        for (_, value) in input.entries() {
            let in_pairs = value.items().iter().flat_map(Value::items).filter_map(Value::text);
            for name in in_pairs.chain(value.entries().iter().map(|(name, _)| &**name)) {
                mentioned.add(Name::Text(name.into()));
            }
        }
        input.entries_mut().insert(0, (list.key.into(), mentioned.names.iter().collect()));
    }
}

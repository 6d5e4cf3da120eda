//! Reads tables of lifetimes, their constraints and their points.

use crate::schema::LIFETIMES;
use faultline_base::name::Numbering;
use faultline_base::number::number;
use faultline_base::words::clipped;
use faultline_base::{Error, Name, Place, Result, Value, limits, list};
use faultline_core::draft::Kind;
use faultline_core::text::cell::{APOSTROPHES, split_outside_quotes, stray_sign, without_comment};
use faultline_core::text::members::{MemberReader, NOTHING, member};
use faultline_core::text::parsed::Parsed;
use faultline_core::text::table::title::split_title;
use faultline_core::text::table::{Content, Heading, Headless, Row, RowReader, Table, TableKind, heading};
use faultline_core::text::{cell, members};
use std::collections::HashMap;

pub static TABLES: [TableKind; 1] = [TableKind {
    field: &LIFETIMES,
    cells: &[&LEFT, &RIGHT, &RELATION],
    extras: &[&POINT, &LIVE_AT, &UNIVERSAL, &FORBIDDEN],
    required: &[&LEFT],
    needs: "left and right (constraints), or lifetime and “live at” (points)",
    reader: RowReader::Custom(read),
    headless: &[Headless {
        columns: &[&LEFT, &RIGHT],
        widths: 2..=2,
        fits: |row| row.filled().all(|cell| cell.starts_with(APOSTROPHES)),
        takes_any_names: true,
    }],
}];

static LEFT: Heading = heading("left", "region regions left lifetime longer sup superset", Content::Name);
static RIGHT: Heading = heading("right", "right outlives contains shorter sub subset value", Content::Name);
static RELATION: Heading = heading("relation", "field relation kind type", Content::Name);
static POINT: Heading = heading("point", "point location", Content::Name);
// In the next three columns a cell lists several points, for the input's field of the same name.
static LIVE_AT: Heading = heading("demands", "demands demand live liveat points", Content::Name);
static UNIVERSAL: Heading = heading("universal", "universal univ fromthecaller", Content::Name);
static FORBIDDEN: Heading = heading("forbidden", "forbidden forbid mustendbefore", Content::Name);

/// The input's fields, each with the other names that a row may give it.
const RELATIONS: [(&str, &[&str]); 6] = [
    ("regions", &["region", "lifetime"]),
    ("edges", &["edge", ":", "outlives", "contains", "constraint"]),
    ("equalities", &["equality", "=", "==", "equals", "equal"]),
    ("demands", &["demand", "live", "live at"]),
    ("universal", &["univ", "from the caller"]),
    ("forbidden", &["forbid", "must end before"]),
];
const TAKEN_AS_LIVE: &str = "The table does not say what kind its points are, so they were read as “live at” points.";

fn read(tables: &[Table], parsed: &mut Parsed, warnings: &mut Vec<String>) -> Result<()> {
    let mut builder = InputBuilder {
        parsed,
        mentioned: Numbering::default(),
        with_points: HashMap::new(),
        members: MemberReader::default(),
    };
    for table in tables {
        for row in &table.rows {
            builder.add_row(table, row)?;
        }
    }
    let lacks_kinds = |table: &Table| {
        let is_points = |&(_, column): &(&Heading, usize)| {
            ["point", "points", "location"].contains(&&*split_title(&table.header.titles[column]).0)
        };
        table.header.column(&RELATION).is_none() && table.header.columns.iter().any(is_points)
    };
    if tables.iter().any(lacks_kinds) {
        warnings.push(TAKEN_AS_LIVE.into());
    }
    warnings.extend(tables.iter().find_map(about_grouped_points));
    // If no row declares a lifetime, the lifetimes are those that the table mentions.
    if !builder.parsed.input.has("regions") {
        builder.parsed.input.entries_mut().insert(0, ("regions".into(), builder.mentioned.names.iter().collect()));
    }
    Ok(())
}

/// Warns of a cell such as `1,200`. A spreadsheet may print the point 1200 like that, but it is also how one lists the
/// points 1 and 200.
fn about_grouped_points(table: &Table) -> Option<String> {
    let is_grouped = |cell: &&str| {
        let Some((first, last)) = cell.split_once([',', '.', ' ', '\u{a0}', '\u{202f}']) else { return false };
        let is_read_whole = cell.contains(",0");
        let is_digits = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
        (1..=2).contains(&first.len()) && last.len() == 3 && is_digits(first) && is_digits(last) && !is_read_whole
    };
    let columns = [&POINT, &LIVE_AT, &UNIVERSAL, &FORBIDDEN].map(|heading| table.header.column(heading));
    table.rows.iter().find_map(|row| {
        let cell = columns.iter().flatten().map(|&column| row.cell(column)).find(is_grouped)?;
        Some(format!(
            "In line {}, “{cell}” was not read as one number with its thousands grouped. If it is one, write it with \
             digits only.",
            row.line
        ))
    })
}

struct InputBuilder<'a> {
    parsed: &'a mut Parsed,
    mentioned: Numbering,
    /// For each field of points, the lifetimes that have an entry in it, in order.
    with_points: HashMap<&'static str, Numbering>,
    members: MemberReader,
}

impl InputBuilder<'_> {
    fn add_row(&mut self, table: &Table, row: &Row) -> Result<()> {
        let relation = relation(table.cell(row, &RELATION), row)?;
        let lifetime = lifetime_named(table.cell(row, &LEFT));
        let Some(name) = lifetime.text() else {
            // A row with only a field's name says that the field is there, and empty.
            let key = relation
                .filter(|_| row.filled().count() == 1)
                .ok_or_else(|| row.error("the lifetime is missing".into()))?;
            let field = self.parsed.input.entry(key);
            if is_of_points(key) {
                _ = field.entries_mut()
            } else {
                _ = field.items_mut()
            }
            return Ok(());
        };
        self.mentioned.add(Name::Text(name.into()));
        let mut is_bare = true;
        for &(heading, column) in table.header.columns.iter().filter(|(_, column)| !row.cell(*column).is_empty()) {
            let text = row.cell(column);
            let placed = |error: Error| error.within(&format!("line {}", row.line));
            let (key, others) = match (heading.name, relation) {
                // An exported table has exactly one name in such a cell, even if it looks like a list or a range.
                ("right", Some(key)) if is_of_points(key) => (key, vec![member(text)]),
                ("right" | "point", Some(key)) if !is_of_points(key) => (key, vec![lifetime_named(text)]),
                ("right", None) => ("edges", lifetimes_in(text).map_err(placed)?),
                ("point", key) if !text.starts_with('{') => {
                    (key.unwrap_or("demands"), self.members.one(text).map_err(placed)?)
                }
                ("point" | "demands", key) => {
                    (key.filter(|key| is_of_points(key)).unwrap_or("demands"), self.points_in(text).map_err(placed)?)
                }
                (key, _) if is_of_points(key) => (key, self.points_in(text).map_err(placed)?),
                _ => continue,
            };
            if others.is_empty() {
                continue;
            }
            is_bare = false;
            self.state(row, key, name, &others)?;
        }
        match relation {
            _ if !is_bare => Ok(()),
            Some(key) => self.state(row, key, name, &[]),
            None => check_bare_row(table, row, name),
        }
    }

    fn points_in(&mut self, text: &str) -> Result<Vec<Value>> {
        no_comment_in(text)?;
        self.members.list(text)
    }

    fn state(&mut self, row: &Row, key: &'static str, lifetime: &str, others: &[Value]) -> Result<()> {
        let field = self.parsed.input.entry(key);
        if is_of_points(key) {
            let points = others.iter().cloned();
            let (entry, _) = self.with_points.entry(key).or_default().add(Name::Text(lifetime.into()));
            match field.entries_mut().get_mut(entry as usize) {
                Some((_, earlier)) => earlier.items_mut().extend(points),
                None => field.entries_mut().push((lifetime.into(), points.collect())),
            }
            return Ok(());
        }
        limits::at_most(field.items().len() + others.len().max(1), limits::ROWS, "rows")?;
        // The constraints share one copy of the name.
        let lifetime = Value::from(lifetime);
        let new: Vec<Value> = match (key, others) {
            ("regions", []) => vec![lifetime],
            ("regions", _) => return Err(row.error("a row that declares a lifetime holds nothing else".into())),
            (_, []) => return Err(row.error("the second lifetime is missing".into())),
            _ => others.iter().map(|other| list![&lifetime, other]).collect(),
        };
        for item in new {
            if let Some(other) = item.at(1).text() {
                self.mentioned.add(Name::Text(other.into()));
            }
            self.parsed.lines.push((Place::cell(key, field.items().len(), 0), row.line));
            field.items_mut().push(item);
        }
        Ok(())
    }
}

/// Checks a row that has only a lifetime's name. A table of lifetimes may have such a row, but in a table of
/// constraints or of points it is half of an entry.
fn check_bare_row(table: &Table, row: &Row, lifetime: &str) -> Result<()> {
    let title = |heading| table.header.column(heading).map(|column| split_title(&table.header.titles[column]).0);
    let lists_lifetimes = title(&LEFT).is_some_and(|title| ["region", "regions", "lifetime"].contains(&&*title))
        && title(&RIGHT).is_none_or(|title| ["outlives", "contains", "value"].contains(&&*title));
    let has_lists_of_points = [&LIVE_AT, &UNIVERSAL, &FORBIDDEN].into_iter().any(|heading| title(heading).is_some());
    let missing = match (title(&RIGHT), title(&POINT)) {
        _ if has_lists_of_points => return Ok(()),
        (None, Some(_)) => "its point",
        _ if !lists_lifetimes => "the right side of its constraint",
        _ => return Ok(()),
    };
    Err(row.error(format!("“{}” lacks {missing}; fill the cell in, or remove the row", clipped(lifetime, 40))))
}

fn is_of_points(key: &str) -> bool {
    RELATIONS[3..].iter().any(|(known, _)| *known == key)
}

/// Reads a lifetime's name. That may be a number, which pandas prints as `2.0` in a column that has blanks.
fn lifetime_named(text: &str) -> Value {
    member(text).number().map_or_else(|| cell::read(text, Kind::Text), |whole| number(whole).into())
}

fn lifetimes_in(text: &str) -> Result<Vec<Value>> {
    no_comment_in(text)?;
    if members::in_scientific_format(text).is_some() {
        return Ok(vec![lifetime_named(text)]);
    }
    if text.ends_with('+') {
        return Err(Error::unreadable("the lifetime after “+” is missing"));
    }
    let inside = text.strip_prefix(['{', '[']).and_then(|text| text.strip_suffix(['}', ']'])).unwrap_or(text);
    let words = split_outside_quotes(inside, |c, _| c == ';').flat_map(cell::words);
    let names = words.filter(|word| *word != "+" && !NOTHING.contains(word));
    names
        .map(|word| {
            if cell::is_sign(word) {
                Err(stray_sign(word))
            } else {
                Ok(lifetime_named(if word.starts_with('"') { word } else { members::bare(word) }))
            }
        })
        .collect()
}

/// Refuses a `#` in a cell. It starts no comment there, and what follows it must not be dropped silently.
fn no_comment_in(text: &str) -> Result<()> {
    if without_comment(text).len() < text.trim_end_matches([',', ' ']).len() {
        Err(stray_sign(&clipped(text[without_comment(text).len()..].trim(), 40)))
    } else {
        Ok(())
    }
}

fn relation(text: &str, row: &Row) -> Result<Option<&'static str>> {
    let word = text.to_lowercase();
    match RELATIONS.iter().find(|(key, others)| *key == word || others.contains(&&*word)) {
        None if !text.is_empty() => {
            let known = RELATIONS.map(|(key, _)| key).join(", ");
            Err(row.error(format!("“{}” is not a kind of row; use one of: {known}", clipped(text, 40))))
        }
        found => Ok(found.map(|(key, _)| *key)),
    }
}

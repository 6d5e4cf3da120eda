//! Checks a draft against its schema, cell by cell, so that an error can name the cell.

use super::schema::{Field, FieldShape, Kind, Rows, Schema};
use super::typed::{from_value, index_among, known_keys};
use faultline_base::name::Numbering;
use faultline_base::number::{grouped, number, parse_number};
use faultline_base::{Draft, Error, Name, Place, Result, Value, limits};
use serde::de::DeserializeOwned;

/// Gives the typed input that a draft stands for. What a schema cannot say, such as that ids must differ, is left for
/// the lab to check.
pub fn read_input<T: DeserializeOwned>(schema: &Schema, draft: &Draft) -> Result<T> {
    check_draft(schema, draft)?;
    from_value(draft)
}

fn check_draft(schema: &Schema, draft: &Draft) -> Result<()> {
    known_keys(draft, &schema.iter().map(|field| field.key).collect::<Vec<_>>(), "the input")?;
    if let Some(field) = schema.iter().find(|field| !field.optional && !draft.has(field.key)) {
        return Err(field.blame(Error::invalid(format!("is missing. {}", field.help.trim_end_matches('.')))));
    }
    for field in schema.iter().filter(|field| draft.has(field.key)) {
        check_field(field, schema[0], draft)?;
    }
    Ok(())
}

/// Numbers the ids of a table's rows, and refuses one that an earlier row has.
pub fn distinct_ids(table: &Field, ids: impl Iterator<Item = Name>) -> Result<Numbering> {
    let mut numbering = Numbering::default();
    for (row, id) in ids.enumerate() {
        if let (earlier, false) = numbering.add(id) {
            let (id, earlier) = (&numbering.names[earlier as usize], table.name_row(earlier as usize));
            let cause = format!("{id} is a duplicate: {earlier} already has this id");
            return Err(table.blame_cell(row, 0, Error::invalid(cause)));
        }
    }
    Ok(numbering)
}

/// Checks the options of a view. The page ignores options that make no sense, so this only asks that a link can hold
/// them.
pub fn check_options(schema: &Schema, options: &Value, what: &str) -> Result<()> {
    known_keys(options, &schema.iter().map(|option| option.key).collect::<Vec<_>>(), what)?;
    let is_cell = |value: &Value| value.number().is_some_and(f64::is_finite) || value.text().is_some();
    for option in schema.iter().filter(|option| options.has(option.key)) {
        let value = options.get(option.key);
        let fits = match option.rows() {
            Some(layout) => rows_of(option, layout, value)?.iter().flat_map(Value::items).all(is_cell),
            None => is_cell(value),
        };
        if !fits {
            return Err(Error::invalid(format!("{what}, {}: may hold only numbers and text", option.key)));
        }
    }
    Ok(())
}

fn check_field(field: &Field, main_table: &Field, draft: &Draft) -> Result<()> {
    let value = draft.get(field.key);
    let noun = main_table.rows().map_or("row", |layout| layout.noun);
    let main_rows = draft.get(main_table.key).items();
    match &field.shape {
        FieldShape::Single(kind) => check_cell(value, *kind, noun).map_err(|error| field.blame(error)),
        FieldShape::Choice => {
            check_choice(value, main_table.first_row(), main_rows.len(), noun).map_err(|error| field.blame(error))
        }
        FieldShape::List(layout) => {
            for (row, item) in rows_of(field, layout, value)?.iter().enumerate() {
                check_cell(item, field.kind(0), noun).map_err(|error| field.blame_row(row, error))?;
            }
            Ok(())
        }
        FieldShape::Rows(layout) => {
            for (index, row) in rows_of(field, layout, value)?.iter().enumerate() {
                check_row(field, layout, index, row, noun)?;
            }
            Ok(())
        }
        FieldShape::Groups => check_groups(field, value, main_rows, noun),
    }
}

/// Gives the rows of a list, after checking that there are not too many and that each has the right number of cells.
fn rows_of<'a>(field: &Field, layout: &Rows, value: &'a Value) -> Result<&'a [Value]> {
    let Value::List(rows) = value else {
        return Err(field.blame(Error::invalid(format!("must be a list, not {}", value.describe()))));
    };
    limits::at_most(rows.len(), layout.limit, "rows").map_err(|error| field.blame(error))?;
    let is_misshapen = |row: &Value| !(layout.required..=layout.columns.len()).contains(&row.items().len());
    match rows.iter().position(is_misshapen).filter(|_| matches!(field.shape, FieldShape::Rows(_))) {
        Some(index) => {
            let labels: Vec<&str> = layout.columns.iter().map(|column| column.label).collect();
            let cause = format!("must be [{}], not {}", labels.join(", "), rows[index].describe());
            Err(field.blame_row(index, Error::invalid(cause)))
        }
        None => Ok(rows),
    }
}

fn check_row(field: &Field, layout: &Rows, index: usize, row: &Value, noun: &str) -> Result<()> {
    let blame = |column| move |error| field.blame_cell(index, column, error);
    let mut required = layout.required;
    if let kind @ Kind::Verb(usages) = field.kind(0) {
        let usage = usages[index_among(row.at(0), &kind.verbs()).map_err(blame(0))?];
        required = usage.split(' ').count();
        if let Some(extra) = (required..layout.columns.len()).find(|&column| !row.at(column).is_null()) {
            return Err(blame(extra)(Error::invalid(format!("must be empty: write “{usage}”"))));
        }
    }
    for column in 0..layout.columns.len() {
        if column < required || !row.at(column).is_null() {
            check_cell(row.at(column), field.kind(column), noun).map_err(blame(column))?;
        }
    }
    Ok(())
}

/// A group is edited in the row of its item, so an error in a group is placed in that row.
fn check_groups(field: &Field, groups: &Value, items: &[Value], noun: &str) -> Result<()> {
    let Value::Map(groups) = groups else {
        let cause = format!("must map each {noun} to a list, not be {}", groups.describe());
        return Err(field.blame(Error::invalid(cause)));
    };
    for (item, group) in groups.iter() {
        let checked = match group {
            Value::List(members) => members.iter().try_for_each(|member| Name::read(member).map(drop)),
            other => Err(Error::invalid(format!("must be a list of names, not {}", other.describe()))),
        };
        checked.map_err(|error| {
            let row = items.iter().position(|known| known.text() == Some(item)).unwrap_or(0);
            error.within(&format!("{} of {}", field.key, Name::Text(item.clone()))).at(Place::cell(field.key, row, 0))
        })?;
    }
    Ok(())
}

/// Checks one value. `noun` is what an item of this input is called, for the error's message.
fn check_cell(value: &Value, kind: Kind, noun: &str) -> Result<()> {
    match kind {
        Kind::Key if value.text().is_some_and(|word| !word.is_empty()) => Name::read(value).map(drop),
        Kind::Key if value.is_null() || value.text().is_some() => {
            Err(Error::invalid("is empty, and needs a number or a word"))
        }
        Kind::Number | Kind::Key => finite(value).map(drop),
        Kind::Whole(limit) | Kind::Bytes(limit) => check_whole(finite(value)?, limit),
        Kind::Lines if value.text().is_some() => Ok(()),
        Kind::Lines => Err(Error::invalid(format!("must be text in quotes, not {}", value.describe()))),
        Kind::Name | Kind::Verb(_) => Name::read(value).map(drop),
        Kind::Text => match Name::read(value)? {
            Name::Number(n) => Err(Error::invalid(format!("a {noun}’s name is text: write \"{n}\" in quotes"))),
            Name::Text(_) => Ok(()),
        },
    }
}

/// Checks the index of a chosen row. If the table has no rows, the lab gives the error, since it can word it better.
fn check_choice(value: &Value, first: usize, rows: usize, noun: &str) -> Result<()> {
    match (finite(value)?, rows.checked_sub(1).map(|last| last + first)) {
        (index, Some(last)) if index > last as f64 || (0.0..first as f64).contains(&index) => Err(Error::invalid(
            format!("{} is out of range: the {noun}s have the indexes {first} to {last}", number(index)),
        )),
        (index, _) => check_whole(index, u64::MAX),
    }
}

fn finite(value: &Value) -> Result<f64> {
    match value {
        Value::Number(value) if value.is_finite() => Ok(*value),
        Value::Null => Err(Error::invalid("is empty, and needs a number")),
        Value::Text(text) if parse_number(text.trim()).is_some() => Err(Error::invalid(format!(
            "must be a finite number, not {}, which is text because it stands in quotes",
            value.describe()
        ))),
        other => Err(Error::invalid(format!("must be a finite number, not {}", other.describe()))),
    }
}

fn check_whole(value: f64, limit: u64) -> Result<()> {
    if value < 0.0 {
        Err(Error::invalid(format!("{} is negative; it must be 0 or more", number(value))))
    } else if value.fract() != 0.0 {
        Err(Error::invalid(format!("{} is a fraction; it must be a whole number", number(value))))
    } else if value > limit as f64 {
        Err(Error::too_large(format!("{} is past the limit of {}", number(value), grouped(limit))))
    } else {
        Ok(())
    }
}

//! The shape of an input. Links, notations and the table editor are all driven by it,
//! and reading through it gives every error its place.

use super::error::{Error, Place, Result};
use super::limits;
use super::name::{Name, Numbering};
use super::value::Value;
use super::words::{clipped, grouped, number, suggestion};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    /// A whole number or some text.
    Name,
    /// Text, even if it looks like a number.
    Text,
}

#[derive(Debug, PartialEq)]
pub struct Column {
    pub label: &'static str,
    pub kind: Kind,
}

#[derive(Debug, PartialEq)]
pub struct Rows {
    /// What one row is called.
    pub noun: &'static str,
    /// The number by which people know the first row.
    pub first: usize,
    pub columns: &'static [Column],
    /// Cells past these may be left out.
    pub required: usize,
    /// For a pair that is written `a: b` or `a = b`, the sign between its cells.
    pub sign: Option<char>,
}

impl Rows {
    pub const fn new(noun: &'static str, columns: &'static [Column]) -> Self {
        Self { noun, first: 1, columns, required: columns.len(), sign: None }
    }
}

#[derive(Debug, PartialEq)]
pub enum Shape {
    Single(Kind),
    /// The index of one row of the form's first table.
    Choice,
    /// A list of texts.
    List(Rows),
    /// A list of lists.
    Rows(Rows),
    /// A map from an item of the form's list to some names.
    Groups,
}

#[derive(Debug, PartialEq)]
pub struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub shape: Shape,
    pub optional: bool,
}

pub type Form = [&'static Field];

pub const fn column(label: &'static str, kind: Kind) -> Column {
    Column { label, kind }
}

/// One value of an input, with its place.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub value: &'a Value,
    field: &'static Field,
    row: usize,
    column: usize,
}

impl Field {
    pub const fn new(key: &'static str, label: &'static str, help: &'static str, shape: Shape) -> Self {
        Self { key, label, help, shape, optional: false }
    }

    pub const fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    pub fn layout(&self) -> Option<&Rows> {
        match &self.shape {
            Shape::List(rows) | Shape::Rows(rows) => Some(rows),
            Shape::Single(_) | Shape::Choice | Shape::Groups => None,
        }
    }

    /// The kind of a row's cell.
    pub fn kind(&self, column: usize) -> Kind {
        match &self.shape {
            Shape::Single(kind) => *kind,
            Shape::Choice => Kind::Number,
            Shape::Groups if column == 0 => Kind::Text,
            Shape::Groups => Kind::Name,
            Shape::List(rows) | Shape::Rows(rows) => rows.columns.get(column).map_or(Kind::Name, |column| column.kind),
        }
    }

    /// Whether a value has this field's shape, so that a table can show all of it. It may still be invalid.
    pub fn can_hold(&self, value: &Value) -> bool {
        let is_atom = |value: &Value| matches!(value, Value::Null | Value::Number(_) | Value::Text(_));
        let is_row = |row: &Value, most: usize| matches!(row, Value::List(cells) if cells.len() <= most && cells.iter().all(is_atom));
        match (&self.shape, value) {
            (Shape::List(_), Value::List(_)) => is_row(value, usize::MAX),
            (Shape::Rows(layout), Value::List(rows)) => rows.iter().all(|row| is_row(row, layout.columns.len())),
            (Shape::Groups, Value::Map(groups)) => groups.iter().all(|(_, items)| is_row(items, usize::MAX)),
            (Shape::Single(_) | Shape::Choice, _) => is_atom(value),
            _ => value.is_null(),
        }
    }

    pub fn single<'a>(&'static self, input: &'a Value) -> Cell<'a> {
        Cell { value: input.get(self.key), field: self, row: 0, column: 0 }
    }

    /// The rows of a list, once it is known that each has the right number of cells.
    pub fn rows<'a>(&'static self, input: &'a Value, limit: usize) -> Result<impl Iterator<Item = Cell<'a>>> {
        let whole = self.single(input);
        if !matches!(whole.value, Value::List(_) | Value::Null) {
            return Err(self.blame(Error::invalid(format!("must be a list, not {}", whole.value.describe()))));
        }
        limits::at_most(whole.value.items().len(), limit, "rows").map_err(|error| self.blame(error))?;
        let rows = whole.value.items().iter().enumerate().map(move |(row, value)| Cell { value, row, ..whole });
        if let Shape::Rows(layout) = &self.shape {
            let fits = |row: &Cell| (layout.required..=layout.columns.len()).contains(&row.value.items().len());
            if let Some(row) = rows.clone().find(|row| !fits(row)) {
                let labels: Vec<&str> = layout.columns.iter().map(|column| column.label).collect();
                let cause = format!("must be [{}], not {}", labels.join(", "), row.value.describe());
                return Err(self.blame_row(row.row, Error::invalid(cause)));
            }
        }
        Ok(rows)
    }

    pub fn blame(&self, error: Error) -> Error {
        error.within(self.key).at(Place::field(self.key))
    }

    pub fn blame_row(&self, row: usize, error: Error) -> Error {
        error.within(&self.name_row(row)).at(Place::cell(self.key, row, 0))
    }

    pub fn blame_cell(&self, row: usize, column: usize, error: Error) -> Error {
        let Shape::Rows(layout) = &self.shape else { return self.blame_row(row, error) };
        let label = layout.columns.get(column).map_or("", |column| column.label);
        error.within(&format!("{}, {label}", self.name_row(row))).at(Place::cell(self.key, row, column))
    }

    fn name_row(&self, row: usize) -> String {
        match self.layout() {
            Some(layout) => format!("{}, {} {}", self.key, layout.noun, row + layout.first),
            None => self.key.into(),
        }
    }
}

impl<'a> Cell<'a> {
    pub fn at(self, column: usize) -> Cell<'a> {
        Cell { value: self.value.at(column), column, ..self }
    }

    pub fn blame(self, error: Error) -> Error {
        self.field.blame_cell(self.row, self.column, error)
    }

    pub fn invalid(self, cause: String) -> Error {
        self.blame(Error::invalid(cause))
    }

    pub fn finite(self) -> Result<f64> {
        match self.value {
            // Adding zero turns -0 into 0, which JSON could not tell apart.
            Value::Number(value) if value.is_finite() => Ok(value + 0.0),
            Value::Null => Err(self.invalid("is empty, and needs a number".into())),
            other => Err(self.invalid(format!("must be a finite number, not {}", other.describe()))),
        }
    }

    pub fn whole(self, limit: u64) -> Result<u64> {
        let value = self.finite()?;
        let shown = || number(value);
        if value < 0.0 {
            Err(self.invalid(format!("{} is negative; it must be 0 or more", shown())))
        } else if value.fract() != 0.0 {
            Err(self.invalid(format!("{} is a fraction; it must be a whole number", shown())))
        } else if value > limit as f64 {
            Err(self.blame(Error::too_large(format!("{} is past the limit of {}", shown(), grouped(limit)))))
        } else {
            Ok(value as u64)
        }
    }

    pub fn name(self) -> Result<Name> {
        Name::read(self.value).map_err(|error| self.blame(error))
    }

    /// Reads an id that no earlier row may have.
    pub fn distinct_name(self, ids: &mut Numbering) -> Result<()> {
        match ids.add(self.name()?) {
            (_, true) => Ok(()),
            (earlier, false) => {
                let (noun, first) = self.field.layout().map_or(("row", 1), |layout| (layout.noun, layout.first));
                let (id, earlier) = (&ids.names[earlier as usize], earlier as usize + first);
                Err(self.invalid(format!("{id} is a duplicate: {noun} {earlier} already has this id")))
            }
        }
    }
}

/// Refuses a map with a key that is not among `known`, or with the same key twice.
pub fn known_keys(map: &Value, known: &[&str], what: &str) -> Result<()> {
    if !matches!(map, Value::Map(_)) {
        return Err(Error::invalid(format!("{what} must be an object, not {}", map.describe())));
    }
    for (index, (key, _)) in map.entries().iter().enumerate() {
        if !known.contains(&&**key) {
            let hint = suggestion(key, known);
            return Err(Error::invalid(format!("{what} has no field “{}”; {hint}", clipped(key, 40))));
        }
        if map.entries()[..index].iter().any(|(earlier, _)| earlier == key) {
            return Err(Error::invalid(format!("{what} gives “{key}” twice")));
        }
    }
    Ok(())
}

/// Checks that an input has the form's fields and no others.
pub fn check_fields(form: &Form, input: &Value) -> Result<()> {
    known_keys(input, &form.iter().map(|field| field.key).collect::<Vec<_>>(), "the input")?;
    match form.iter().find(|field| !field.optional && !input.has(field.key)) {
        Some(field) => Err(field.blame(Error::invalid(format!("is missing. {}", field.help.trim_end_matches('.'))))),
        None => Ok(()),
    }
}

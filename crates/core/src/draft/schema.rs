//! The description of an input. It drives links, the notation and the table editor, and gives each error its place.

use faultline_base::{Error, Place, Value, limits};

/// The fields of one kind of input, with its main table first.
pub type Schema = [&'static Field];

#[derive(Debug, PartialEq)]
pub struct Field {
    /// The field's name in JSON and in links.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub shape: FieldShape,
    pub optional: bool,
    /// If links spell the field differently, this is their key for it. The notation reads that spelling too.
    pub other_spelling: Option<&'static str>,
}

#[derive(Debug, PartialEq)]
pub enum FieldShape {
    Single(Kind),
    /// The index of one row of the schema's main table.
    Choice,
    /// Single values. If they are text, they name the input's items, to which its other fields may refer.
    List(Rows),
    /// A list of rows, each of which is a list of cells.
    Rows(Rows),
    /// A map from an item to a group of names.
    Groups,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Any finite number.
    Number,
    /// A whole number from 0 up to this limit.
    Whole(u64),
    /// A whole number of bytes up to this limit, which may be typed with a unit, as in `2 kB`.
    Bytes(u64),
    /// Any finite number, or a word.
    Key,
    /// A whole number or some text.
    Name,
    /// Text, even if it looks like a number.
    Text,
    /// Text of any length that is edited as a whole, such as a program. The place of an error in it has the line as its row.
    Lines,
    /// The first word of one of these usages, such as `move from to`, which also says how many cells the row has.
    Verb(&'static [&'static str]),
}

#[derive(Debug, PartialEq)]
pub struct Column {
    pub label: &'static str,
    pub kind: Kind,
}

pub const fn column(label: &'static str, kind: Kind) -> Column {
    Column { label, kind }
}

#[derive(Debug, PartialEq)]
pub struct Rows {
    /// What one row is called.
    pub noun: &'static str,
    /// The number by which people know the first row.
    pub first: usize,
    /// Whether that number is an index into an array.
    pub is_indexed: bool,
    pub columns: &'static [Column],
    /// The fewest cells that a row can have. The later ones may be left out.
    pub required: usize,
    /// The most rows that the table can have.
    pub limit: usize,
    /// If a row is a pair of items that is written `a: b` or `a = b`, this is the sign between them.
    pub sign: Option<char>,
    /// How many cells at the start of a row name items. The row follows when such an item is renamed or removed.
    pub item_cells: usize,
}

impl Rows {
    pub const fn new(noun: &'static str, columns: &'static [Column]) -> Self {
        Self {
            noun,
            first: 1,
            is_indexed: false,
            columns,
            required: columns.len(),
            limit: limits::ROWS,
            sign: None,
            item_cells: 0,
        }
    }
}

impl Kind {
    /// Tells how many cells a row with this verb has. Returns None if it is not one of this kind's verbs.
    pub fn cells_after(self, verb: &Value) -> Option<usize> {
        let Self::Verb(usages) = self else { return None };
        usages.iter().find(|usage| usage.split(' ').next() == verb.text()).map(|usage| usage.split(' ').count())
    }

    pub fn verbs(self) -> Vec<&'static str> {
        let Self::Verb(usages) = self else { return Vec::new() };
        usages.iter().filter_map(|usage| usage.split(' ').next()).collect()
    }
}

impl Field {
    pub const fn new(key: &'static str, label: &'static str, help: &'static str, shape: FieldShape) -> Self {
        Self { key, label, help, shape, optional: false, other_spelling: None }
    }

    /// Makes an option of a view. No text field edits such an option, so it needs no help.
    pub const fn option(key: &'static str, label: &'static str, shape: FieldShape) -> Self {
        Self::new(key, label, "", shape)
    }

    pub const fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    pub const fn also_spelt(self, key: &'static str) -> Self {
        Self { other_spelling: Some(key), ..self }
    }

    /// Gives the layout of the field's rows. Returns None unless the field is a list or a table.
    pub fn rows(&self) -> Option<&Rows> {
        match &self.shape {
            FieldShape::List(rows) | FieldShape::Rows(rows) => Some(rows),
            FieldShape::Single(_) | FieldShape::Choice | FieldShape::Groups => None,
        }
    }

    /// Tells whether the field holds one value, such as a capacity.
    pub fn is_parameter(&self) -> bool {
        matches!(self.shape, FieldShape::Single(_) | FieldShape::Choice)
    }

    /// Tells whether the field's rows are pairs with a sign between them.
    pub fn holds_pairs(&self) -> bool {
        self.rows().is_some_and(|layout| layout.sign.is_some())
    }

    /// Tells what kind of value stands in this column of the field.
    pub fn kind(&self, column: usize) -> Kind {
        match &self.shape {
            FieldShape::Single(kind) => *kind,
            FieldShape::Choice => Kind::Number,
            FieldShape::Groups if column == 0 => Kind::Text,
            FieldShape::Groups => Kind::Name,
            FieldShape::List(rows) | FieldShape::Rows(rows) => {
                rows.columns.get(column).map_or(Kind::Name, |column| column.kind)
            }
        }
    }

    /// Tells whether a value has this field's shape, so that a table can show all of it. It may still be invalid.
    pub fn can_hold(&self, value: &Value) -> bool {
        let is_cell = |value: &Value| matches!(value, Value::Null | Value::Number(_) | Value::Text(_));
        let is_row = |row: &Value, most: usize| matches!(row, Value::List(cells) if cells.len() <= most && cells.iter().all(is_cell));
        match (&self.shape, value) {
            (FieldShape::List(_), Value::List(_)) => is_row(value, usize::MAX),
            (FieldShape::Rows(layout), Value::List(rows)) => rows.iter().all(|row| is_row(row, layout.columns.len())),
            (FieldShape::Groups, Value::Map(groups)) => groups.iter().all(|(_, items)| is_row(items, usize::MAX)),
            (FieldShape::Single(_) | FieldShape::Choice, _) => is_cell(value),
            _ => value.is_null(),
        }
    }

    /// Gives an error this field as its place.
    pub fn blame(&self, error: Error) -> Error {
        error.within(self.key).at(Place::field(self.key))
    }

    pub fn blame_row(&self, row: usize, error: Error) -> Error {
        error.within(&self.name_row(row)).at(Place::cell(self.key, row, 0))
    }

    pub fn blame_cell(&self, row: usize, column: usize, error: Error) -> Error {
        let FieldShape::Rows(layout) = &self.shape else { return self.blame_row(row, error) };
        let label = layout.columns.get(column).map_or("", |column| column.label);
        error.within(&format!("{}, {label}", self.name_row(row))).at(Place::cell(self.key, row, column))
    }
    /// Gives the number by which people know the first row.
    pub fn first_row(&self) -> usize {
        self.rows().map_or(0, |layout| layout.first)
    }

    /// Names a row for people, such as "survivor 3" or "element at index 2".
    pub fn name_row(&self, row: usize) -> String {
        match self.rows() {
            Some(Rows { noun, first, is_indexed: true, .. }) => format!("{noun} at index {}", row + first),
            Some(Rows { noun, first, .. }) => format!("{noun} {}", row + first),
            None => self.key.into(),
        }
    }
}

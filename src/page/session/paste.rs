//! Some cells of a spreadsheet, pasted into the table. They fill it from the cell under the caret, as they would there.

use super::cells::type_into;
use super::edits::apply_edit;
use faultline_base::{Edit, Place, Rng};
use faultline_core::draft::{Field, FieldShape, Kind};
use faultline_core::lab::Editor;
use faultline_core::text::cell;
use faultline_scene::Scene;

/// A paste with more rows than this is read by the worker, as a file is.
const MOST_ROWS: usize = 2_000;

/// Tells whether a text is part of a table for this place. Whole rows, or anything else, are an input of their own.
pub fn is_part_of_table(field: &Field, place: &Place, text: &str) -> bool {
    let rows = text.trim_end().lines();
    let width = rows.clone().map(|row| row.split('\t').count()).max().unwrap_or(0);
    let fits = match &field.shape {
        FieldShape::Groups => width == 1,
        FieldShape::Rows(layout) => {
            place.column + width <= layout.columns.len() && (place.column > 0 || width < layout.required)
        }
        FieldShape::List(_) => width == 1,
        FieldShape::Single(_) | FieldShape::Choice => false,
    };
    let is_one_value = |cell: &str| match cell::words(cell)[..] {
        [_, second, ..] => field.shape == FieldShape::Groups && !cell::is_sign(second),
        _ => true,
    };
    let is_several = width > 1 || rows.clone().count() > 1;
    is_several && fits && rows.clone().count() <= MOST_ROWS && rows.flat_map(|row| row.split('\t')).all(is_one_value)
}

pub fn paste(scene: &mut Scene, editor: &'static dyn Editor, place: &Place, text: &str) {
    let Some(field) = scene.schema().iter().find(|field| field.key == place.field) else { return };
    let table = if field.shape == FieldShape::Groups { scene.schema()[0] } else { field };
    let mut rows = text.trim_end().lines().peekable();
    rows.next_if(|first| is_header(field, place, first, text.lines().nth(1).unwrap_or_default()));
    for (row, cells) in (place.row..).zip(rows) {
        if row >= scene.input.get(table.key).items().len() {
            apply_edit(&Edit::AddRow(table.key.into()), scene, editor, &mut Rng::new(0));
        }
        for (column, text) in (place.column..).zip(cells.split('\t')) {
            type_into(scene, Place::cell(field.key, row, column), text.into(), None);
        }
    }
}

fn is_header(field: &Field, place: &Place, row: &str, next_row: &str) -> bool {
    let is_above_numbers = |column: usize| {
        next_row
            .split('\t')
            .nth(column - place.column)
            .is_some_and(|text| cell::read(text, Kind::Key).number().is_some())
    };
    (place.column..).zip(row.split('\t')).any(|(column, text)| {
        let label = field.rows().and_then(|layout| layout.columns.get(column)).map_or(field.key, |column| column.label);
        let needs_a_number = matches!(field.kind(column), Kind::Number | Kind::Whole(_) | Kind::Bytes(_));
        // Keys may be words, so a word is their title only if it stands above numbers.
        let needs_a_number = needs_a_number || field.kind(column) == Kind::Key && is_above_numbers(column);
        text.trim().eq_ignore_ascii_case(label) || needs_a_number && text.starts_with(char::is_alphabetic)
    })
}

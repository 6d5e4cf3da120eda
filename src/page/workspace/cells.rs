//! The table editor works on the input itself. Only the cell under the caret keeps its raw text.

use crate::base::{Place, Value};
use crate::draft::editing::rename_item;
use crate::draft::{Field, FieldShape, Kind};
use crate::scene::Scene;
use crate::text::cell;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct TypedCell {
    pub place: Place,
    pub text: String,
    /// While an item is being renamed: the name by which the rest of the input knows it.
    known_as: Value,
}

/// The item of the form's list that a row of groups belongs to.
fn owner(scene: &Scene, row: usize) -> &Value {
    scene.input.get(scene.form()[0].key).at(row)
}

pub fn cell_text(scene: &Scene, field: &Field, place: &Place) -> String {
    let value = scene.input.get(field.key);
    match field.shape {
        FieldShape::Single(_) | FieldShape::Choice => cell::write(value, field.kind(0)),
        FieldShape::List(_) => cell::write(value.at(place.row), field.kind(0)),
        FieldShape::Rows(_) => cell::write(value.at(place.row).at(place.column), field.kind(place.column)),
        FieldShape::Groups => {
            let owner = owner(scene, place.row).text();
            let items =
                value.entries().iter().filter(|entry| Some(&*entry.0) == owner).flat_map(|entry| entry.1.items());
            items.map(|item| cell::write_word(item, Kind::Name)).collect::<Vec<_>>().join(" ")
        }
    }
}

/// Writes the text into its cell, and renames an item wherever it is used. `before` is what the last keystroke gave.
pub fn type_into(scene: &mut Scene, place: Place, text: String, before: Option<&TypedCell>) -> Option<TypedCell> {
    let field = scene.form().iter().find(|field| field.key == place.field)?;
    let mut known_as = Value::Null;
    let value = cell::read(&text, field.kind(place.column));
    match &field.shape {
        FieldShape::Single(_) | FieldShape::Choice => *scene.input.entry(field.key) = value,
        FieldShape::Rows(layout) => {
            let cells = scene.input.entry(field.key).items_mut().get_mut(place.row)?.items_mut();
            cells.resize(cells.len().max(place.column + 1), Value::Null);
            cells[place.column] = value;
            while cells.len() > layout.required && cells.pop_if(|cell| cell.is_null()).is_some() {}
        }
        FieldShape::List(_) => {
            let items = scene.input.entry(field.key).items_mut();
            let old = std::mem::replace(items.get_mut(place.row)?, value.clone());
            known_as = before.filter(|typed| typed.place == place).map_or(old, |typed| typed.known_as.clone());
            // On the way to its new name it may be empty, or the same as another; those are left alone.
            let is_taken = |name: &Value| items.iter().enumerate().any(|(row, item)| row != place.row && item == name);
            if !value.is_null() && !is_taken(&value) && !is_taken(&known_as) {
                if let Some((old, new)) = known_as.text().zip(value.text()) {
                    rename_item(scene.about().fields, &mut scene.input, old, new);
                    rename_item(scene.about().view_options, &mut scene.view, old, new);
                }
                known_as = value;
            }
        }
        FieldShape::Groups => {
            let owner: Arc<str> = owner(scene, place.row).text()?.into();
            let items: Value = cell::words(&text).into_iter().map(|word| cell::read(word, Kind::Name)).collect();
            let entries = scene.input.entry(field.key).entries_mut();
            let position = entries.iter().position(|entry| entry.0 == owner).unwrap_or(entries.len());
            entries.retain(|entry| entry.0 != owner);
            if !items.items().is_empty() {
                entries.insert(position, (owner, items));
            }
        }
    }
    Some(TypedCell { place, text, known_as })
}

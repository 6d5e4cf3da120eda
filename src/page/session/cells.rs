//! The table editor works on the input itself. Only the cell under the caret keeps its raw text.

use faultline_base::{Place, Value, list};
use faultline_core::draft::editing::{rename_item, undeclared_items};
use faultline_core::draft::{Field, FieldShape};
use faultline_core::text::cell;
use faultline_core::text::members::{MemberReader, write_member};
use faultline_scene::Scene;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypedCell {
    pub place: Place,
    pub text: String,
    /// The name by which the rest of the input refers to an item, while that item is being renamed.
    #[serde(default)]
    known_as: Value,
    /// The item or the row, as it was when the typing began.
    #[serde(default)]
    original: Value,
}

/// Gives the item that the group in this row belongs to, such as the lifetime that has a set of points.
fn owner(scene: &Scene, row: usize) -> &Value {
    scene.input.get(scene.schema()[0].key).at(row)
}

pub fn cell_text(scene: &Scene, field: &Field, place: &Place) -> String {
    let value = scene.input.get(field.key);
    match field.shape {
        FieldShape::Single(_) | FieldShape::Choice => cell::write_with_unit(value, field.kind(0)),
        FieldShape::List(_) => cell::write(value.at(place.row), field.kind(0)),
        FieldShape::Rows(_) => cell::write_with_unit(value.at(place.row).at(place.column), field.kind(place.column)),
        FieldShape::Groups => {
            let owner = owner(scene, place.row).text();
            let groups = value.entries().iter().filter(|entry| Some(&*entry.0) == owner).map(|(_, group)| group);
            groups
                .flat_map(|group| group.items().iter().map(write_member).chain(group.text().map(String::from)))
                .collect::<Vec<_>>()
                .join(" ")
        }
    }
}

/// Writes the text into its cell, and renames an item wherever it is used. `before` is what the last keystroke gave.
pub fn type_into(scene: &mut Scene, place: Place, text: String, before: Option<&TypedCell>) -> Option<TypedCell> {
    let field = scene.schema().iter().find(|field| field.key == place.field)?;
    let value = cell::read(&text, field.kind(place.column));
    let mut typed = before.filter(|typed| typed.place == place).cloned().unwrap_or_else(|| {
        let original = scene.input.get(field.key).at(place.row).clone();
        let known_as =
            if matches!(field.shape, FieldShape::List(_)) { known_name(scene, field, &original) } else { Value::Null };
        TypedCell {
            place: place.clone(),
            text: String::new(),
            original: if known_as.is_null() { original } else { known_as.clone() },
            known_as,
        }
    });
    match &field.shape {
        FieldShape::Single(_) | FieldShape::Choice => *scene.input.entry(field.key) = value,
        FieldShape::Rows(layout) => {
            let cells = scene.input.entry(field.key).items_mut().get_mut(place.row)?.items_mut();
            if let Some(needed) = field.kind(place.column).cells_after(&value) {
                // The cells that a verb does not take are put aside, and come back with one that does.
                *cells = typed.original.items().iter().take(needed).cloned().collect();
            }
            cells.resize(cells.len().max(place.column + 1), Value::Null);
            cells[place.column] = value;
            while cells.len() > layout.required && cells.pop_if(|cell| cell.is_null()).is_some() {}
        }
        FieldShape::List(_) => rename(scene, field, value, &mut typed)?,
        FieldShape::Groups => set_group(scene, field, place.row, &text)?,
    }
    Some(TypedCell { text, ..typed })
}

/// Gives the name by which the rest of the input refers to an item. If the item was left empty or with the name of
/// another, that is the one name that is used but not declared.
fn known_name(scene: &Scene, list: &Field, item: &Value) -> Value {
    let items = scene.input.get(list.key).items();
    if !item.is_null() && items.iter().filter(|other| *other == item).count() == 1 {
        return item.clone();
    }
    match undeclared_items(scene.about().inputs.fields, &scene.input, items)[..] {
        [only] => only.into(),
        _ => Value::Null,
    }
}

fn rename(scene: &mut Scene, list: &Field, name: Value, typed: &mut TypedCell) -> Option<()> {
    let items = scene.input.entry(list.key).items_mut();
    *items.get_mut(typed.place.row)? = name.clone();
    // On the way to its new name it may be empty, or the same as another. It then goes by its old one.
    let is_taken = items.iter().filter(|item| **item == name).count() > 1;
    let new = if name.is_null() || is_taken { typed.original.clone() } else { name };
    if let Some((old, new_text)) = typed.known_as.text().zip(new.text()) {
        rename_item(scene.about().inputs.fields, &mut scene.input, old, new_text);
        rename_item(scene.about().inputs.view_options, &mut scene.view, old, new_text);
        typed.known_as = new;
    }
    Some(())
}

fn set_group(scene: &mut Scene, field: &Field, row: usize, text: &str) -> Option<()> {
    let owner: Arc<str> = owner(scene, row).text()?.into();
    // What reads as no list stays in the input as one that is not valid, and so gets its error.
    let members = MemberReader::default().list(text).map_or_else(|_| text.into(), Value::from);
    let entries = scene.input.entry(field.key).entries_mut();
    let position = entries.iter().position(|entry| entry.0 == owner).unwrap_or(entries.len());
    entries.retain(|entry| entry.0 != owner);
    if members != list![] {
        entries.insert(position, (owner, members));
    }
    Some(())
}

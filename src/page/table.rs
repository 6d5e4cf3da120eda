//! The table editor works on the input itself. Only the cell under the caret keeps its raw text.

use crate::engine::edit::Edit;
use crate::engine::form::{Field, Kind, Shape};
use crate::engine::{Place, Scene, Value, list};
use crate::formats::cell;

#[derive(Clone, Debug, PartialEq)]
pub struct Typed {
    pub place: Place,
    pub text: String,
    /// While an item is being renamed: the name by which the rest of the input knows it.
    known_as: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RowChange {
    Add,
    Remove(usize),
    Move { from: usize, to: usize },
}

fn field(scene: &Scene, key: &str) -> Option<&'static Field> {
    scene.lab.form(&scene.input).iter().copied().find(|field| field.key == key)
}

/// The item of the form's list that a row of groups belongs to.
fn owner(scene: &Scene, row: usize) -> &Value {
    scene.input.get(scene.lab.form(&scene.input)[0].key).at(row)
}

pub fn cell_text(scene: &Scene, field: &Field, place: Place) -> String {
    let value = scene.input.get(field.key);
    match field.shape {
        Shape::Single(_) | Shape::Choice => cell::write(value, field.kind(0)),
        Shape::List(_) => cell::write(value.at(place.row), Kind::Text),
        Shape::Rows(_) => cell::write(value.at(place.row).at(place.column), field.kind(place.column)),
        Shape::Groups => {
            let owner = owner(scene, place.row).text();
            let items =
                value.entries().iter().filter(|entry| Some(&*entry.0) == owner).flat_map(|entry| entry.1.items());
            items.map(|item| cell::write_word(item, Kind::Name)).collect::<Vec<_>>().join(" ")
        }
    }
}

/// `before` is what was typed last.
pub fn type_into(scene: &mut Scene, place: Place, text: String, before: Option<&Typed>) -> Option<Typed> {
    let field = field(scene, place.field)?;
    let mut known_as = Value::Null;
    let value = cell::read(&text, field.kind(place.column));
    match &field.shape {
        Shape::Single(_) | Shape::Choice => *scene.input.entry(field.key) = value,
        Shape::Rows(layout) => {
            let cells = scene.input.entry(field.key).items_mut().get_mut(place.row)?.items_mut();
            cells.resize(cells.len().max(place.column + 1), Value::Null);
            cells[place.column] = value;
            while cells.len() > layout.required && cells.pop_if(|cell| cell.is_null()).is_some() {}
        }
        Shape::List(_) => {
            let items = scene.input.entry(field.key).items_mut();
            let old = std::mem::replace(items.get_mut(place.row)?, value.clone());
            known_as = before.filter(|typed| typed.place == place).map_or(old, |typed| typed.known_as.clone());
            // On the way to its new name it may be empty, or the same as another; those are left alone.
            let is_taken = |name: &Value| items.iter().enumerate().any(|(row, item)| row != place.row && item == name);
            if !value.is_null() && !is_taken(&value) && !is_taken(&known_as) {
                Edit::Tool("rename-item", list![&known_as, &value]).apply(scene, 0);
                known_as = value;
            }
        }
        Shape::Groups => {
            let owner: std::rc::Rc<str> = owner(scene, place.row).text()?.into();
            let items: Value = cell::words(&text).into_iter().map(|word| cell::read(word, Kind::Name)).collect();
            let entries = scene.input.entry(field.key).entries_mut();
            let position = entries.iter().position(|entry| entry.0 == owner).unwrap_or(entries.len());
            entries.retain(|entry| entry.0 != owner);
            if !items.items().is_empty() {
                entries.insert(position, (owner, items));
            }
        }
    }
    Some(Typed { place, text, known_as })
}

pub fn change_rows(scene: &mut Scene, key: &'static str, change: &RowChange) {
    let length = scene.input.get(key).items().len();
    let is_list = field(scene, key).is_some_and(|field| matches!(field.shape, Shape::List(_)));
    match *change {
        RowChange::Add => {
            let row = scene.lab.new_row(key, &scene.input);
            scene.input.entry(key).items_mut().push(row);
        }
        RowChange::Move { from, to } if from < length && to < length => {
            let rows = scene.input.entry(key).items_mut();
            let row = rows.remove(from);
            rows.insert(to, row);
        }
        RowChange::Remove(row) if row < length => {
            let removed = scene.input.entry(key).items_mut().remove(row);
            if is_list && !scene.input.get(key).items().contains(&removed) {
                Edit::Tool("remove-item", removed).apply(scene, 0);
            }
            // The chosen row stays chosen, and stays in range.
            let choice = scene.lab.form(&scene.input).iter().find(|field| field.shape == Shape::Choice);
            if let Some((choice, chosen)) =
                choice.and_then(|choice| Some((choice, scene.input.get(choice.key).number()? as usize)))
            {
                scene.input.set(choice.key, (chosen - usize::from(chosen > row)).min(length.saturating_sub(2)).into());
            }
        }
        _ => {}
    }
}

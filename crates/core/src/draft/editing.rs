//! Changes that a draft of any schema can take, whether it is valid or not.

use super::schema::{Field, FieldShape, Rows, Schema};
use faultline_base::name::Numbering;
use faultline_base::{Draft, Name, Value};
use std::collections::HashSet;

/// Takes an item out of its list, along with every row and group that refers to it.
pub fn remove_item(fields: &Schema, draft: &mut Value, item: &str) {
    for (field, value) in given_fields(fields, draft) {
        match &field.shape {
            FieldShape::List(_) => value.items_mut().retain(|other| other.text() != Some(item)),
            FieldShape::Rows(layout) if layout.item_cells > 0 => {
                value.items_mut().retain(|row| !refers_to(row, layout, item));
            }
            FieldShape::Groups => value.entries_mut().retain(|(owner, _)| &**owner != item),
            _ => {}
        }
    }
}

/// Renames an item wherever it is referred to, but not in the list that declares it.
pub fn rename_item(fields: &Schema, draft: &mut Value, old: &str, new: &str) {
    for (field, value) in given_fields(fields, draft) {
        match (&field.shape, &*value) {
            (FieldShape::Rows(layout), Value::List(_)) if layout.item_cells > 0 => {
                let rows = value.items_mut().iter_mut().filter(|row| refers_to(row, layout, old));
                let cells = rows.flat_map(|row| row.items_mut().iter_mut().take(layout.item_cells));
                for cell in cells.filter(|cell| cell.text() == Some(old)) {
                    *cell = new.into();
                }
            }
            (FieldShape::Groups, Value::Map(_)) => {
                for (owner, _) in value.entries_mut() {
                    if &**owner == old {
                        *owner = new.into();
                    }
                }
            }
            _ => {}
        }
    }
}

/// Lists the items that rows and groups refer to, but that are not among `declared`.
pub fn undeclared_items<'a>(fields: &Schema, draft: &'a Draft, declared: &[Value]) -> Vec<&'a str> {
    let mut seen: HashSet<&str> = declared.iter().filter_map(Value::text).collect();
    let mentioned = |field: &&Field| {
        let (value, cells) = (draft.get(field.key), field.rows().map_or(0, |layout| layout.item_cells));
        let in_rows = value.items().iter().flat_map(move |row| row.items().iter().take(cells)).filter_map(Value::text);
        in_rows.chain(value.entries().iter().map(|(owner, _)| &**owner))
    };
    fields.iter().flat_map(mentioned).filter(|item| seen.insert(item)).collect()
}

fn given_fields<'a>(fields: &'a Schema, draft: &'a mut Value) -> impl Iterator<Item = (&'static Field, &'a mut Value)> {
    let given = draft.entries_mut().iter_mut().filter(|(_, value)| !value.is_null());
    given.filter_map(|(key, value)| Some((*fields.iter().find(|field| field.key == &**key)?, value)))
}

fn refers_to(row: &Value, layout: &Rows, item: &str) -> bool {
    row.items().iter().take(layout.item_cells).any(|cell| cell.text() == Some(item))
}

/// Puts a member into an item's group, or takes it out if it is there.
pub fn toggle_member(groups: &mut Value, item: &str, member: &Value) {
    let members = groups.entry(item).items_mut();
    if members.contains(member) {
        members.retain(|other| other != member);
    } else {
        members.push(member.clone());
    }
    groups.entries_mut().retain(|(_, members)| !members.items().is_empty());
}

/// An item's group may come in several entries, of which a JSON parser would keep only the last. This joins them.
pub fn merge_groups(fields: &Schema, draft: &Draft) -> Draft {
    let mut merged = draft.clone();
    for field in fields.iter().filter(|field| field.shape == FieldShape::Groups) {
        let entries = draft.get(field.key).entries();
        if entries.is_empty() || !entries.iter().all(|(_, members)| matches!(members, Value::List(_))) {
            continue;
        }
        let (mut groups, mut places) = (Vec::new(), Numbering::default());
        for (item, members) in entries {
            match groups.get_mut(places.add(Name::Text(item.clone())).0 as usize) {
                None => groups.push((item.clone(), members.clone())),
                Some((_, earlier)) => earlier.items_mut().extend_from_slice(members.items()),
            }
        }
        merged.set(field.key, Value::map(groups));
    }
    merged
}

/// Gives a whole number that is above every number in one column of these rows.
pub fn unused_number(rows: &Value, column: usize) -> f64 {
    rows.items().iter().filter_map(|row| row.at(column).number()).fold(0.0, f64::max).floor() + 1.0
}

/// Gives the first name of the sequence `a`, `b`, … that is not taken, with a prefix in front of it.
pub fn unused_letters<'a>(prefix: &str, taken: impl Iterator<Item = &'a Value>) -> String {
    let taken: HashSet<&str> = taken.filter_map(Value::text).collect();
    let mut candidates = (0..).map(|index| format!("{prefix}{}", Name::letters(index)));
    candidates.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

//! Tables of survivors, objects, slots and operations.

use super::grid::Row;
use super::header::{Layout, Role};
use super::numbers::Numbers;
use super::sheet::Table;
use crate::engine::form::Kind;
use crate::engine::words::clipped;
use crate::engine::{Place, Result, Value, limits};
use crate::formats::cell;
use crate::formats::notation::Parsed;

const NUMBERED: &str = "The table has no id column, so its rows were given the ids 1, 2 and so on.";

pub fn add(table: &Table, numbers: &mut Numbers, parsed: &mut Parsed) -> Result<()> {
    let (key, roles) = table.header.layout.field();
    let records = parsed.input.entry(key).items_mut();
    limits::at_most(records.len() + table.rows.len(), limits::ITEMS, "or more rows")?;
    let needs_ids = table.header.column(Role::Id).is_none() && table.header.layout != Layout::Operations;
    numbers.warnings.extend((needs_ids && records.is_empty()).then(|| NUMBERED.into()));
    for row in in_slot_order(table, numbers)? {
        let mut cells = roles.iter().map(|&role| value(table, row, role, numbers)).collect::<Result<Vec<_>>>()?;
        if needs_ids {
            cells[0] = (records.len() + 1).into();
        }
        let required = if table.header.layout == Layout::Operations { 1 } else { 3 };
        while cells.len() > required && cells.pop_if(|cell| cell.is_null()).is_some() {}
        parsed.lines.push((Place::cell(key, records.len(), 0), row.line));
        records.push(cells.into());
    }
    Ok(())
}

fn value(table: &Table, row: &Row, role: Role, numbers: &mut Numbers) -> Result<Value> {
    let text = table.cell(row, role);
    match table.quantity(role) {
        _ if text.is_empty() => Ok(Value::Null),
        None if role == Role::Verb => Ok(cell::read(&text.to_lowercase(), Kind::Text)),
        None => Ok(cell::read(text, Kind::Name)),
        Some(_) if role == Role::Death && ["-", "–", "never"].contains(&&*text.to_lowercase()) => Ok(Value::Null),
        Some(quantity) => numbers.read(text, quantity).map(Value::from).map_err(|cause| {
            let title = table.header.column(role).map_or("", |column| &table.header.titles[column]);
            row.error(format!("in the column “{}”, {cause}", clipped(title, 40)))
        }),
    }
}

/// A heap's rows may have been sorted by another column, and then their slot numbers give the order.
fn in_slot_order<'a>(table: &'a Table, numbers: &mut Numbers) -> Result<Vec<&'a Row>> {
    if table.header.column(Role::Slot).is_none() {
        return Ok(table.rows.iter().collect());
    }
    let slots = table
        .rows
        .iter()
        .map(|row| Ok(value(table, row, Role::Slot, numbers)?.number()))
        .collect::<Result<Vec<_>>>()?;
    let first = if slots.contains(&Some(0.0)) { 0.0 } else { 1.0 };
    let mut ordered = vec![None; slots.len()];
    for (row, slot) in table.rows.iter().zip(slots) {
        let place = slot.map(|slot| slot - first).filter(|place| *place >= 0.0 && place.fract() == 0.0);
        let Some(free @ None) = place.and_then(|place| ordered.get_mut(place as usize)) else {
            let slot = clipped(table.cell(row, Role::Slot), 40);
            return Err(row.error(format!(
                "the slot “{slot}” is repeated or out of range: slots count up from 0 or 1 without a gap; call the \
                 column “erase” if it gives the slot to erase"
            )));
        };
        *free = Some(row);
    }
    Ok(ordered.into_iter().flatten().collect())
}

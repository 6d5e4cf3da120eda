//! The collector as homework.

mod board;
mod costs;
mod moving;

use super::form::{OBJECTS, SURVIVORS, is_workload, size_column};
use super::words::rounded_up;
use faultline_base::{Dice, Draft, Value};
use faultline_core::engine::Questions;

pub static QUESTIONS: Questions =
    Questions { rounds: Some(moving::rounds), vary: Some(vary), costs: Some(&costs::COSTS), ..Questions::NONE };

/// Each size changes by up to 30%, and the survivors of a list exchange their ages.
fn vary(draft: &mut Draft, dice: &mut Dice) {
    let table = if is_workload(draft) { &OBJECTS } else { &SURVIVORS };
    let rows = draft.entry(table.key).items_mut();
    for size in rows.iter_mut().filter_map(|row| row.items_mut().get_mut(size_column(table))) {
        let scaled = (size.number().unwrap_or(0.0) as u64 * u64::from(dice.between(70, 130)) + 50) / 100;
        *size = (rounded_up(scaled) as f64).into();
    }
    if table.key == SURVIVORS.key {
        let mut ages: Vec<Value> = rows.iter().map(|row| row.at(1).clone()).collect();
        dice.shuffle(&mut ages);
        rows.iter_mut().filter_map(|row| row.items_mut().get_mut(1)).zip(ages).for_each(|(cell, age)| *cell = age);
    }
}

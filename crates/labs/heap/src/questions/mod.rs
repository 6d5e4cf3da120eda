//! Heaps as homework.

mod swapping;

use super::form::{KEY_CELLS, SLOTS, verbs_in};
use super::keys::keys_in;
use super::tools::heapify_rows;
use faultline_base::{Dice, Draft};
use faultline_core::engine::Questions;

pub static QUESTIONS: Questions = Questions { rounds: Some(swapping::rounds), vary: Some(vary), ..Questions::NONE };

/// Numbers are drawn anew. Words keep their elements, which only change places.
fn vary(draft: &mut Draft, dice: &mut Dice) {
    let mut fresh: Vec<usize> = (1..=99.max(3 * keys_in(draft).count())).collect();
    dice.shuffle(&mut fresh);
    for (table, column) in KEY_CELLS.into_iter().filter(|(table, _)| draft.has(table)).collect::<Vec<_>>() {
        let keys = draft.entry(table).items_mut().iter_mut().filter_map(|row| row.items_mut().get_mut(column));
        keys.filter(|key| key.number().is_some()).for_each(|key| *key = fresh.pop().into());
    }
    if draft.has(SLOTS.key) {
        dice.shuffle(draft.entry(SLOTS.key).items_mut());
        if verbs_in(draft).next() != Some("build") {
            heapify_rows(draft);
        }
    }
}

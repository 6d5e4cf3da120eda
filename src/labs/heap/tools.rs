//! Random inputs, and the other changes that buttons make.

use super::algorithm::Direction;
use super::input::{INDEX, OPS, SLOTS, is_script, true_parent};
use crate::engine::edit::{Button, Dice, unused_letters, unused_number};
use crate::engine::{Name, Scene, Value, list, map};

pub fn random_kinds() -> Vec<Button> {
    vec![
        Button::tool("Any erase", "random"),
        Button::tool("An erase that goes up", "random-up"),
        Button::tool("An erase that goes down", "random-down"),
        Button::tool("An erase that goes nowhere", "random-none"),
        Button::tool("A script", "random-script"),
    ]
}

pub fn tools(input: &Value) -> Vec<Button> {
    let other_form =
        if is_script(input) { Button::tool("Single erase", "to-erase") } else { Button::tool("Script", "to-script") };
    vec![Button::tool("Heapify", "heapify"), Button::tool("Drain", "drain"), other_form]
}

pub fn new_row(field: &str, input: &Value) -> Value {
    let (slots, ops) = (input.get(SLOTS.key), input.get(OPS.key));
    let taken = slots.items().iter().map(|row| row.at(0)).chain(ops.items().iter().map(|row| row.at(1)));
    let (id, key) = (unused_letters("", taken), unused_number(slots, 1));
    if field == OPS.key { list!["push", id, key] } else { list![id, key] }
}

pub fn apply(tool: &str, scene: &mut Scene, dice: &mut Dice) {
    let input = &mut scene.input;
    match tool {
        "heapify" => heapify(input.entry(SLOTS.key).items_mut(), &|row| row.at(1).number().unwrap_or(f64::INFINITY)),
        "to-script" => to_script(input),
        "drain" => {
            to_script(input);
            drain(input);
        }
        "to-erase" => {
            let slots = Some(input.get(SLOTS.key)).filter(|slots| !slots.items().is_empty());
            *input = map! { "slots": slots.cloned().unwrap_or_else(|| list![list!["a", 1.0]]), "index": 0.0 };
        }
        "random-script" => scene.input = random_script(dice),
        "random-up" => scene.input = random_erase(dice, Some(Direction::Up)),
        "random-down" => scene.input = random_erase(dice, Some(Direction::Down)),
        "random-none" => scene.input = random_erase(dice, Some(Direction::None)),
        _ => scene.input = random_erase(dice, None),
    }
}

/// Floyd's method, which leaves a valid heap as it is.
pub fn heapify<T>(slots: &mut [T], key: &dyn Fn(&T) -> f64) {
    for mut slot in (0..slots.len() / 2).rev() {
        loop {
            let children = (2 * slot + 1..=2 * slot + 2).filter(|&child| child < slots.len());
            let smallest =
                children.fold(slot, |best, child| if key(&slots[child]) < key(&slots[best]) { child } else { best });
            if smallest == slot {
                break;
            }
            slots.swap(slot, smallest);
            slot = smallest;
        }
    }
}

fn to_script(input: &mut Value) {
    if !is_script(input) {
        let id = input.get(SLOTS.key).at(input.get(INDEX.key).number().unwrap_or(0.0) as usize).at(0).clone();
        input.set(INDEX.key, Value::Null);
        input.set(OPS.key, if id.is_null() { list![] } else { list![list!["erase", id]] });
    }
}

fn drain(input: &mut Value) {
    let left = input.get(OPS.key).items().iter().fold(input.get(SLOTS.key).items().len(), |size, row| {
        match row.at(0).text() {
            Some("push") => size + 1,
            Some("pop" | "erase") => size.saturating_sub(1),
            _ => size,
        }
    });
    input.entry(OPS.key).items_mut().extend(std::iter::repeat_n(list!["pop"], left));
}

fn random_keys(dice: &mut Dice, size: usize) -> Vec<u32> {
    let mut keys: Vec<u32> = (1..=30).collect();
    dice.shuffle(&mut keys);
    keys.truncate(size);
    heapify(&mut keys, &|key| f64::from(*key));
    keys
}

fn slots(keys: &[u32]) -> Value {
    keys.iter().enumerate().map(|(slot, key)| list![Name::letters(slot), *key]).collect()
}

/// Only about one random erase in thirty goes up, so that has to be asked for.
fn random_erase(dice: &mut Dice, wanted: Option<Direction>) -> Value {
    loop {
        let size = dice.between(6, 13) as usize;
        let (keys, index) = (random_keys(dice, size), dice.below(size));
        let last = keys[size - 1];
        let direction = match index {
            _ if index == size - 1 => Some(Direction::None),
            _ if index > 0 && last < keys[true_parent(index)] => Some(Direction::Up),
            // A downward repair is worth watching if it swaps.
            _ => keys.iter().skip(2 * index + 1).take(2).any(|&child| child < last).then_some(Direction::Down),
        };
        if wanted.is_none() || wanted == direction {
            return map! { "slots": slots(&keys), "index": index };
        }
    }
}

fn random_script(dice: &mut Dice) -> Value {
    let keys = random_keys(dice, 7);
    let mut ops = vec![
        list!["push", "h", dice.between(1, 30)],
        list!["update", Name::letters(dice.below(3)), dice.between(1, 30)],
        list!["erase", Name::letters(3 + dice.below(4))],
        list!["push", "i", dice.between(1, 30)],
    ];
    dice.shuffle(&mut ops);
    ops.extend([list!["pop"], list!["pop"]]);
    map! { "slots": slots(&keys), "ops": ops }
}

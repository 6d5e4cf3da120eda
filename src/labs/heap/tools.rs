//! Random inputs, and the other buttons under the editor.

use super::algorithm;
use super::conditions::RULEBOOK;
use super::form::{HEAPIFY, INDEX, OPS, SLOTS, form_of, is_script};
use super::input::{Element, Input, Operation};
use super::instance::{Node, true_parent};
use super::moves::Heap;
use super::output::Direction;
use crate::base::{Dice, Draft, Name, Value, list, map};
use crate::draft::editing::{unused_letters, unused_number};
use crate::engine::{InputEditor, Tool};
use crate::rules::CompiledRules;
use crate::run::Keep;
use std::sync::LazyLock;

pub static EDITOR: InputEditor = InputEditor {
    form: form_of,
    new_row,
    generators: &[
        &Tool::new("random", "Any erase", |draft, dice| *draft = Value::of(&random_erase(dice, None))),
        &RANDOM_UP,
        &RANDOM_DOWN,
        &Tool::new("random-none", "An erase that goes nowhere", |draft, dice| {
            *draft = Value::of(&random_erase(dice, Some(Direction::None)));
        }),
        &Tool::new("random-script", "A script", |draft, dice| *draft = Value::of(&random_script(dice))),
    ],
    tools: &[
        &Tool::new(HEAPIFY.0, HEAPIFY.1, |draft, _| heapify_rows(draft.entry(SLOTS.key))),
        &Tool::new("drain", "Drain", |draft, _| drain(draft)),
        &Tool::new("to-erase", "Single erase", |draft, _| to_erase(draft)).offered_if(is_script),
        &Tool::new("to-script", "Script", |draft, _| to_script(draft)).offered_if(|draft| !is_script(draft)),
    ],
    typing_help: "",
};

pub static RANDOM_UP: Tool = Tool::new("random-up", "An erase that goes up", |draft, dice| {
    *draft = Value::of(&random_erase(dice, Some(Direction::Up)));
});
pub static RANDOM_DOWN: Tool = Tool::new("random-down", "An erase that goes down", |draft, dice| {
    *draft = Value::of(&random_erase(dice, Some(Direction::Down)));
});

fn new_row(table: &str, draft: &Draft) -> Value {
    let (slots, ops) = (draft.get(SLOTS.key), draft.get(OPS.key));
    let taken = slots.items().iter().map(|row| row.at(0)).chain(ops.items().iter().map(|row| row.at(1)));
    let (id, key) = (unused_letters("", taken), unused_number(slots, 1));
    if table == OPS.key { list!["push", id, key] } else { list![id, key] }
}

/// The items in the order of a heap, by the algorithm's own `build`.
pub fn heapified<T: Clone>(items: &[T], key: impl Fn(&T) -> f64) -> Vec<T> {
    static CORRECT: LazyLock<CompiledRules> = LazyLock::new(|| RULEBOOK.correct());
    let nodes: Vec<Node> = (0..).zip(items).map(|(id, item)| Node { id, key: key(item) }).collect();
    let mut heap = Heap::new(&nodes, &CORRECT, Keep::OnlyTheEnd);
    // Only the limit of steps could halt it, and even then every item is still in some slot.
    _ = algorithm::build(&mut heap);
    (0..items.len()).filter_map(|slot| heap.slots.latest(slot)).map(|node| items[node.id as usize].clone()).collect()
}

/// A row whose key is not a number goes to the bottom.
fn heapify_rows(rows: &mut Value) {
    *rows =
        heapified(rows.items(), |row| row.at(1).number().filter(|key| !key.is_nan()).unwrap_or(f64::INFINITY)).into();
}

fn to_erase(draft: &mut Draft) {
    let slots = Some(draft.get(SLOTS.key)).filter(|slots| !slots.items().is_empty());
    *draft = map! { "slots": slots.cloned().unwrap_or_else(|| list![list!["a", 1.0]]), "index": 0.0 };
}

fn to_script(draft: &mut Draft) {
    if !is_script(draft) {
        let id = draft.get(SLOTS.key).at(draft.get(INDEX.key).number().unwrap_or(0.0) as usize).at(0).clone();
        draft.set(INDEX.key, Value::Null);
        draft.set(OPS.key, if id.is_null() { list![] } else { list![list!["erase", id]] });
    }
}

/// Adds a pop for each element that the script leaves in the heap.
fn drain(draft: &mut Draft) {
    to_script(draft);
    let size_after = |size: usize, row: &Value| match row.at(0).text() {
        Some("push") => size + 1,
        Some("pop" | "erase") => size.saturating_sub(1),
        _ => size,
    };
    let left = draft.get(OPS.key).items().iter().fold(draft.get(SLOTS.key).items().len(), size_after);
    draft.entry(OPS.key).items_mut().extend(std::iter::repeat_n(list!["pop"], left));
}

/// Gives the keys the ids `a`, `b` and so on.
pub fn lettered(keys: &[f64]) -> Vec<Element> {
    keys.iter().enumerate().map(|(slot, &key)| Element::new(Name::letters(slot), key)).collect()
}

fn random_heap(dice: &mut Dice, size: usize) -> Vec<f64> {
    let mut keys: Vec<f64> = (1..=30).map(f64::from).collect();
    dice.shuffle(&mut keys);
    heapified(&keys[..size], |&key| key)
}

/// Only about one random erase in thirty goes up, so that has to be asked for.
fn random_erase(dice: &mut Dice, wanted: Option<Direction>) -> Input {
    loop {
        let size = dice.between(6, 13) as usize;
        let (keys, index) = (random_heap(dice, size), dice.below(size));
        let last = keys[size - 1];
        let direction = match index {
            _ if index == size - 1 => Some(Direction::None),
            _ if index > 0 && last < keys[true_parent(index)] => Some(Direction::Up),
            // A downward repair is worth watching only if it swaps.
            _ => keys.iter().skip(2 * index + 1).take(2).any(|&child| child < last).then_some(Direction::Down),
        };
        if wanted.is_none() || wanted == direction {
            return Input::erase(lettered(&keys), index);
        }
    }
}

fn random_script(dice: &mut Dice) -> Input {
    let keys = random_heap(dice, 7);
    let random_key = |dice: &mut Dice| f64::from(dice.between(1, 30));
    let mut ops = vec![
        Operation::Push(Element::new("h", random_key(dice))),
        Operation::Update(Element::new(Name::letters(dice.below(3)), random_key(dice))),
        Operation::Erase(Name::letters(3 + dice.below(4)).into()),
        Operation::Push(Element::new("i", random_key(dice))),
    ];
    dice.shuffle(&mut ops);
    ops.extend([Operation::Pop, Operation::Pop]);
    Input::script(lettered(&keys), ops)
}

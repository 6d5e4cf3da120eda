//! Random inputs, and the other changes that buttons make.

use super::input::{COLLECTIONS, OBJECTS, SURVIVORS, is_workload};
use crate::engine::edit::{Button, Dice, unused_number};
use crate::engine::{Scene, Value, list, map};

pub fn random_kinds() -> Vec<Button> {
    vec![
        Button::tool("One collection", "random"),
        Button::tool("Over time: mostly short-lived", "random-short-lived"),
        Button::tool("Over time: a burst", "random-burst"),
        Button::tool("Over time: a cache", "random-cache"),
    ]
}

pub fn tools(input: &Value) -> Vec<Button> {
    if is_workload(input) { Vec::new() } else { vec![Button::tool("Run over time", "to-workload")] }
}

pub fn new_row(input: &Value) -> Value {
    if is_workload(input) {
        list![unused_number(input.get(OBJECTS.key), 0), 10.0, 1.0, 3.0]
    } else {
        list![unused_number(input.get(SURVIVORS.key), 0), 1.0, 10.0]
    }
}

pub fn apply(tool: &str, scene: &mut Scene, dice: &mut Dice) {
    match tool {
        "random" => scene.replace_input(random_collection(dice)),
        "to-workload" => scene.replace_input(to_workload(&scene.input)),
        shape => scene.replace_input(random_workload(shape, dice)),
    }
}

fn random_collection(dice: &mut Dice) -> Value {
    let survivors: Value =
        (1..=dice.between(4, 8)).map(|id| list![id, dice.between(1, 5), dice.between(6, 30)]).collect();
    let (capacity, ratio) = (dice.pick(&[80.0, 100.0, 120.0, 150.0]), dice.pick(&[40.0, 50.0, 50.0, 75.0, 90.0]));
    map! { "survivors": survivors, "capacity": capacity, "ratio": ratio, "max_threshold": dice.pick(&[4.0, 6.0, 15.0]) }
}

fn random_workload(shape: &str, dice: &mut Dice) -> Value {
    const LENGTH: u32 = 12;
    let burst = dice.between(4, 7);
    let mut objects = Vec::new();
    for birth in 1..=LENGTH {
        let mut make = |size: u32, life: Option<u32>| {
            let mut row = list![objects.len() + 1, size, birth];
            row.items_mut().extend(life.map(|life| (birth + life).into()));
            objects.push(row);
        };
        for _ in 0..dice.between(2, 3) {
            make(dice.between(4, 12), (!dice.one_in(9)).then(|| dice.pick(&[0, 0, 0, 1, 1, 1, 2, 3])));
        }
        match shape {
            "random-burst" if birth == burst => {
                (0..5).for_each(|_| make(dice.between(14, 24), Some(dice.between(2, 3))))
            }
            // Three of these pass the desired size, so each is promoted at age 3 and dead one collection later.
            "random-cache" => make(dice.between(17, 20), Some(3)),
            _ => {}
        }
    }
    map! { "objects": objects, "capacity": 100.0, "ratio": 50.0, "max_threshold": 15.0, "collections": LENGTH }
}

/// The same objects, born so that they would reach their ages together.
fn to_workload(input: &Value) -> Value {
    let survivors = input.get(SURVIVORS.key).items();
    let age = |row: &Value| row.at(1).number().unwrap_or(1.0).max(1.0);
    let oldest = survivors.iter().map(age).fold(1.0, f64::max);
    let mut workload = input.clone();
    workload.set(SURVIVORS.key, Value::Null);
    workload
        .set(OBJECTS.key, survivors.iter().map(|row| list![row.at(0), row.at(2), oldest + 1.0 - age(row)]).collect());
    workload.set(COLLECTIONS.key, (oldest + 3.0).into());
    workload
}

//! Random scripts for the heap, each with the result that a naive model gives.

use crate::{Maker, list};
use serde_json::{Value, json};

pub const CONVENTIONS: [(&str, usize); 4] = [("min", 0), ("min", 1), ("max", 0), ("max", 1)];

/// Returns the keys of an array, with spaces between them.
pub fn keys(array: &Value) -> String {
    list(array).iter().map(|element| element[1].to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
}

/// A naive heap, whose elements are an id and a key. It compares every key as text, which works since all its numbers
/// have two digits.
struct NaiveHeap {
    array: Vec<(usize, Value)>,
    is_max: bool,
}

impl NaiveHeap {
    fn is_above(&self, one: usize, other: usize) -> bool {
        let text =
            |index: usize| self.array[index].1.as_str().map_or_else(|| self.array[index].1.to_string(), String::from);
        if self.is_max { text(one) > text(other) } else { text(one) < text(other) }
    }

    fn down(&mut self, i: usize, size: usize) {
        let best = (2 * i + 1..size.min(2 * i + 3))
            .fold(i, |best, child| if self.is_above(child, best) { child } else { best });
        if best != i {
            self.array.swap(i, best);
            self.down(best, size);
        }
    }

    fn settle(&mut self, i: usize) {
        if i > 0 && self.is_above(i, (i - 1) / 2) {
            self.array.swap(i, (i - 1) / 2);
            self.settle((i - 1) / 2);
        } else {
            self.down(i, self.array.len());
        }
    }

    fn remove(&mut self, i: usize) -> usize {
        let (id, _) = self.array.swap_remove(i);
        if i < self.array.len() {
            self.settle(i);
        }
        id
    }

    fn build(&mut self) {
        for i in (0..self.array.len()).rev() {
            self.down(i, self.array.len());
        }
    }

    fn sort(&mut self) {
        for size in (1..self.array.len()).rev() {
            self.array.swap(0, size);
            self.down(0, size);
        }
    }
}

/// Returns an input and the output that it must give. `round` chooses the convention, and whether the keys are words.
pub fn random_script(maker: &mut Maker, round: usize) -> (Value, Value) {
    // By code point, the last of these comes after the one before it. In UTF-16 it would not.
    const WORDS: [&str; 12] = ["A", "B", "Z", "a", "ab", "b c", "10", "9", "é", "None", "\u{ff21}", "😀"];
    let (order, base) = CONVENTIONS[round % 4];
    let key = |maker: &mut Maker| {
        if round.is_multiple_of(3) { json!(WORDS[maker.below(12)]) } else { json!(10 + maker.below(12)) }
    };
    let array: Vec<_> = (0..maker.below(20)).map(|id| (id, key(maker))).collect();
    let start = json!(array);
    let mut model = NaiveHeap { array, is_max: order == "max" };
    let mut ops = vec![json!(["build"])];
    let mut extracted = Vec::new();
    model.build();
    for id in 100..100 + maker.below(15) {
        let index = maker.below(model.array.len().max(1));
        let key = key(maker);
        match maker.below(5) * usize::from(!model.array.is_empty()) {
            0 => {
                ops.push(json!(["push", id, key]));
                model.array.push((id, key));
                model.settle(model.array.len() - 1);
            }
            1 => {
                ops.push(json!(["pop"]));
                extracted.push(model.remove(0));
            }
            2 => ops.push(json!(["erase", model.remove(index)])),
            3 => {
                ops.push(json!(["update", model.array[index].0, key]));
                model.array[index].1 = key;
                model.settle(index);
            }
            _ => ops.push(json!(["build"])),
        }
    }
    if maker.below(2) == 0 {
        ops.push(json!(["sort"]));
        model.sort();
    }
    (
        json!({"slots": start, "ops": ops, "order": order, "base": base}),
        json!({"slots": model.array, "popped": extracted}),
    )
}

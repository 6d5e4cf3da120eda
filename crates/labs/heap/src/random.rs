//! Random inputs, and a function that makes a valid heap of any keys.

use super::algorithm;
use super::conditions::code_template;
use super::convention::Convention;
use super::input::{Element, Input, Operation};
use super::instance::Node;
use super::moves::Heap;
use super::order::true_parent;
use super::output::Direction;
use faultline_base::{Name, Rng};
use faultline_core::code::CompiledCode;
use faultline_core::run::{Keep, Recorder};
use std::sync::LazyLock;

/// Returns the items in the order of a min-heap, by running the algorithm's own `build`.
pub fn heapified<T: Clone>(items: &[T], key: impl Fn(&T) -> f64) -> Vec<T> {
    static CORRECT: LazyLock<CompiledCode> = LazyLock::new(|| code_template(Convention::default()).correct());
    let nodes = Node::numbered(items.iter().map(key));
    let mut heap = Heap::new(&nodes, Convention::default(), &CORRECT, Recorder::new(Keep::OnlyTheEnd));
    // Only the limit of steps could halt the build, and even then every item is still in the array.
    _ = algorithm::build(&mut heap);
    (0..items.len()).filter_map(|index| heap.array.latest(index)).map(|node| items[node.id as usize].clone()).collect()
}

/// Gives the keys the ids `a`, `b` and so on.
pub fn lettered(keys: &[f64]) -> Vec<Element> {
    keys.iter().enumerate().map(|(index, &key)| Element::new(Name::letters(index), key)).collect()
}

fn random_heap(rng: &mut Rng, size: usize) -> Vec<f64> {
    let mut keys: Vec<f64> = (1..=30).map(f64::from).collect();
    rng.shuffle(&mut keys);
    heapified(&keys[..size], |&key| key)
}

/// Makes a random delete that sifts in the `wanted` direction, if one is given. Left to chance, only about one in
/// thirty sifts up.
pub fn random_delete(rng: &mut Rng, wanted: Option<Direction>) -> Input {
    loop {
        let size = rng.between(6, 13) as usize;
        let keys = random_heap(rng, size);
        let index = rng.below(size);
        let last = keys[size - 1];
        let direction = match index {
            _ if index == size - 1 => Some(Direction::None),
            _ if index > 0 && last < keys[true_parent(index)] => Some(Direction::Up),
            // A sift down is worth watching only if it makes a swap.
            _ => keys.iter().skip(2 * index + 1).take(2).any(|&child| child < last).then_some(Direction::Down),
        };
        if wanted.is_none() || wanted == direction {
            return Input::erase(lettered(&keys), index);
        }
    }
}

pub fn random_script(rng: &mut Rng) -> Input {
    let keys = random_heap(rng, 7);
    let random_key = |rng: &mut Rng| f64::from(rng.between(1, 30));
    let mut ops = vec![
        Operation::Push(Element::new("h", random_key(rng))),
        Operation::Update(Element::new(Name::letters(rng.below(3)), random_key(rng))),
        Operation::Erase(Name::letters(3 + rng.below(4)).into()),
        Operation::Push(Element::new("i", random_key(rng))),
    ];
    rng.shuffle(&mut ops);
    ops.extend([Operation::Pop, Operation::Pop]);
    Input::script(lettered(&keys), ops)
}

/// Makes an input of keys in random order and these operations, which must start with a build.
pub fn random_array(rng: &mut Rng, ops: &[Operation]) -> Input {
    let mut keys: Vec<f64> = (1..=30).map(f64::from).collect();
    rng.shuffle(&mut keys);
    Input::script(lettered(&keys[..rng.between(9, 13) as usize]), ops.iter().cloned())
}

// Random operations must leave the same elements in the same slots.
use std::collections::VecDeque;

fn main() {
    let mut seed = 1u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % limit
    };
    let mut queue = VecDeque::new();
    for step in 0..200 {
        let at = below(queue.len() + 1);
        match below(22) {
            0..=2 => queue.push_back(step),
            3..=5 => queue.push_front(step),
            6 => print!("{:?} {:?} ", queue.pop_front(), queue.pop_back()),
            7 | 8 => queue.insert(at, step),
            9 => print!("{:?} ", queue.remove(at)),
            10 => queue.rotate_left(at),
            11 => queue.rotate_right(at),
            12 => print!("{:?} ", queue.drain(below(at + 1)..at).next_back()),
            13 => print!("{} ", queue.make_contiguous().len()),
            14 => queue.extend((0..below(7)).filter(|n| *n != 2)),
            15 => queue.append(&mut VecDeque::from([step; 2])),
            16 => queue = queue.split_off(at),
            17 => queue.resize(below(12), step),
            18 => print!("{:?} {:?} ", queue.swap_remove_back(at), queue.swap_remove_front(at)),
            19 => queue.retain(|n| n % 3 > 0),
            20 => queue.reserve(below(5)),
            _ => queue = queue.clone(),
        }
        println!("{:?} {}", queue.as_slices(), queue.capacity());
    }
}

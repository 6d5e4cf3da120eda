// Random operations must leave the array in the same order, also where priorities are equal.
use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::fmt;

#[derive(Clone, PartialEq, Eq)]
struct Task(usize, usize);
impl Ord for Task {
    fn cmp(&self, other: &Task) -> Ordering {
        self.0.cmp(&other.0)
    }
}
impl PartialOrd for Task {
    fn partial_cmp(&self, other: &Task) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
impl fmt::Debug for Task {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.0, self.1)
    }
}

fn main() {
    let mut seed = 1u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % limit
    };
    let mut heap = BinaryHeap::new();
    for step in 0..80 {
        match below(12) {
            0..=2 => heap.push(Task(below(5), step)),
            3..=5 => print!("{:?} ", heap.pop()),
            6 => heap.extend((0..below(9)).map(|n| Task(below(5), n))),
            7 => heap.append(&mut (0..below(9)).map(|n| Task(below(5), n)).collect()),
            8 | 9 => heap.retain(|_| below(3) > 0),
            10 => print!("{:?} ", heap.clone().into_sorted_vec()),
            _ => {
                if let Some(mut top) = heap.peek_mut() {
                    top.0 = below(5);
                }
            }
        }
        println!("{heap:?}");
    }

    let mut numbers = BinaryHeap::from([1, 5, 2, 4]);
    println!("{:?} {:?} {:?}", numbers.peek(), numbers.iter().last(), numbers.clone().into_vec());
    println!("{:?} {:?}", numbers.clone().into_iter().collect::<Vec<_>>(), numbers.drain().next_back());
    println!("{}", numbers.is_empty());
}

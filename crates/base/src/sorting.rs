use std::cmp::Ordering;

/// Gives the indexes `0..length`, sorted by a key. Indexes with equal keys stay in order.
pub fn indices_by<K: Ord>(length: usize, key: impl Fn(usize) -> K) -> Vec<u32> {
    let mut indices: Vec<u32> = (0..length as u32).collect();
    sort_numbers(&mut indices, &|a, b| key(a as usize).cmp(&key(b as usize)));
    indices
}

/// Sorts numbers by a comparison, and puts those that compare as equal in ascending order. Rust compiles a copy of its
/// sorting code for each closure, so the page's sorts all go through here to keep the download small.
pub fn sort_numbers(numbers: &mut [u32], compare: &dyn Fn(u32, u32) -> Ordering) {
    numbers.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
}

/// Gives a sorted copy of the items. Items with equal keys stay in order.
pub fn sorted_by<T: Clone, K: Ord>(items: &[T], key: impl Fn(&T) -> K) -> Vec<T> {
    indices_by(items.len(), |index| key(&items[index])).into_iter().map(|index| items[index as usize].clone()).collect()
}

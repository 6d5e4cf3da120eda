use std::cmp::Ordering;

/// The indices `0..length`, sorted by a key. Indices with equal keys stay in order.
pub fn indices_by<K: Ord>(length: usize, key: impl Fn(usize) -> K) -> Vec<u32> {
    let mut indices: Vec<u32> = (0..length as u32).collect();
    sort_numbers(&mut indices, &|a, b| key(a as usize).cmp(&key(b as usize)));
    indices
}

/// Numbers that compare as equal are put in ascending order. Every sort by a closure of its own adds a copy of the
/// sorting code to the download, so the page's sorts go through here.
pub fn sort_numbers(numbers: &mut [u32], compare: &dyn Fn(u32, u32) -> Ordering) {
    numbers.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
}

/// Items with equal keys stay in order.
pub fn sorted_by<T: Clone, K: Ord>(items: &[T], key: impl Fn(&T) -> K) -> Vec<T> {
    indices_by(items.len(), |index| key(&items[index])).into_iter().map(|index| items[index as usize].clone()).collect()
}

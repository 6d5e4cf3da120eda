use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};

// Only the number counts in a comparison, so the letter shows which of two equal keys is kept.
#[derive(Debug)]
struct Loud(u32, char);
impl Drop for Loud {
    fn drop(&mut self) {
        print!("drop{}{} ", self.0, self.1);
    }
}
impl PartialEq for Loud {
    fn eq(&self, other: &Loud) -> bool {
        self.0 == other.0
    }
}
impl Eq for Loud {}
impl PartialOrd for Loud {
    fn partial_cmp(&self, other: &Loud) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
impl Ord for Loud {
    fn cmp(&self, other: &Loud) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}
impl std::hash::Hash for Loud {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state)
    }
}

fn main() {
    let pairs = || [(Loud(1, 'a'), Loud(7, 'a')), (Loud(1, 'b'), Loud(7, 'b'))];
    println!("{:?}", HashMap::from(pairs()));
    println!("{:?}", BTreeMap::from(pairs()));
    println!("{:?}", HashSet::from([Loud(1, 'a'), Loud(1, 'b')]));
    println!("{:?}", BTreeSet::from([Loud(2, 'a'), Loud(1, 'a'), Loud(1, 'b')]));

    let mut hashed = HashMap::from(pairs());
    println!("{:?}", hashed.entry(Loud(1, 'c')).or_insert(Loud(7, 'c')));
    println!("{:?}", hashed.remove(&Loud(1, 'd')));
    hashed.extend(pairs());
    hashed.drain();
    let mut sorted = BTreeMap::new();
    sorted.extend(pairs());
    println!("{:?}", sorted.entry(Loud(1, 'c')).or_insert(Loud(7, 'c')));
    sorted.append(&mut BTreeMap::from([(Loud(1, 'e'), Loud(7, 'e')), (Loud(2, 'e'), Loud(8, 'e'))]));
    println!("{sorted:?}");
    println!("{:?}", sorted.into_values().next());

    let mut queue: VecDeque<_> = (1..7).map(|n| Loud(n, 'q')).collect();
    queue.rotate_left(2);
    queue.retain(|item| item.0 % 3 > 0);
    println!("{:?}", queue.drain(1..3).next());
    drop(queue);
    drop(LinkedList::from([Loud(1, 'l'), Loud(2, 'l')]));
    println!();
}

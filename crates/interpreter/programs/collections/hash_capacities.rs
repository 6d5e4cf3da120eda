use std::collections::{HashMap, HashSet};

fn main() {
    let mut map = HashMap::new();
    for n in 0..60 {
        print!("{} ", map.capacity());
        map.insert(n, n);
    }
    map.clear();
    println!("{}", map.capacity());
    map.insert(1, 1);
    map.shrink_to_fit();
    print!("{} ", map.capacity());
    map.reserve(20);
    println!("{} {}", map.capacity(), map.clone().capacity());
    for wanted in [0, 1, 3, 4, 7, 8, 14, 15, 28, 29, 100, 1000] {
        let (wide, narrow) = (HashMap::<u64, u64>::with_capacity(wanted), HashSet::<u16>::with_capacity(wanted));
        print!("{}/{}/{} ", wide.capacity(), narrow.capacity(), HashSet::<u8>::with_capacity(wanted).capacity());
    }

    // An insertion makes room even if the key is there, but an entry does not.
    let mut full = HashMap::from([(1, 1), (2, 2), (3, 3)]);
    full.entry(1).or_insert(0);
    print!("{} ", full.capacity());
    full.insert(1, 0);
    print!("{} ", full.capacity());
    full.extend([(1, 1); 12]);
    println!("{}", full.capacity());
}

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included, Unbounded};

fn main() {
    let mut map = BTreeMap::from([(5, 'e'), (1, 'a'), (3, 'x'), (3, 'c')]);
    println!("{:?} {:?} {map:?}", map.insert(4, 'd'), map.insert(1, 'A'));
    println!("{} {:?} {:?} {}", map[&3], map.get(&2), map.get_key_value(&4), map.contains_key(&5));
    println!("{:?} {:?} {:?}", map.first_key_value(), map.last_key_value(), map.keys().max());
    println!("{:?} {:?} {:?}", map.keys(), map.values().rev().collect::<String>(), map.iter().last());
    println!("{:?} {:?} {:?}", map.range(2..5), map.range(..=3).next_back(), map.range(9..).next());
    println!("{:?} {:?}", map.range((Excluded(3), Unbounded)), map.range((Excluded(1), Included(1))));
    for (_, letter) in map.range_mut(4..) {
        letter.make_ascii_uppercase();
    }
    *map.get_mut(&1).unwrap() = 'a';
    *map.values_mut().next_back().unwrap() = 'z';
    *map.iter_mut().nth(1).unwrap().1 = 'y';

    let mut upper = map.split_off(&4);
    println!("{map:?} {upper:?} {} {:?}", map < upper, map.cmp(&map.clone()));
    upper.extend([(3, '3'), (0, '0')]);
    map.append(&mut upper);
    println!("{map:?} {upper:?} {}", map.keys().collect::<Vec<_>>().capacity());
    println!("{:?} {:?} {:?} {:?}", map.pop_first(), map.pop_last(), map.remove(&3), map.remove_entry(&3));
    println!("{:?} {:?}", map.clone().into_keys().collect::<Vec<_>>(), map.clone().into_values().last());
    map.retain(|key, _| *key > 1);
    println!("{:?}", map.clone().into_iter().rev().collect::<Vec<_>>());
    map.clear();
    println!("{} {:?} {}", map.len(), map.pop_first(), map == BTreeMap::default());
}

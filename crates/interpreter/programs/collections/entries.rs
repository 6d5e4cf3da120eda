use std::collections::{BTreeMap, HashMap, btree_map, hash_map};

fn main() {
    let mut counts = HashMap::new();
    for word in "a b a c a b".split(' ') {
        *counts.entry(word).or_insert(0) += 1;
    }
    counts.entry("a").and_modify(|count| *count *= 10).or_default();
    counts.entry("d").and_modify(|count| *count *= 10).or_default();
    counts.entry("b").or_insert_with(|| unreachable!());
    counts.entry("eee").or_insert_with_key(|word| word.len());
    println!("{:?}", counts.entry("a"));
    println!("{:?}", counts.entry("z"));
    for word in ["c", "f"] {
        match counts.entry(word) {
            hash_map::Entry::Occupied(mut entry) => {
                println!("{} {}", entry.key(), entry.get());
                println!("{} {:?}", entry.insert(7), entry.remove_entry());
            }
            hash_map::Entry::Vacant(entry) => println!("{} {}", entry.key().len(), entry.insert(8)),
        }
    }

    let mut ordered: BTreeMap<_, _> = counts.into_iter().collect();
    println!("{ordered:?} {}", ordered.clone().entry("q").key());
    *ordered.entry("b").and_modify(|count| *count += 1).or_insert(0) += 1;
    ordered.entry("cc").or_insert_with_key(|word| word.len());
    ordered.entry("g").or_default();
    println!("{:?}", ordered.entry("a"));
    println!("{:?}", ordered.first_entry().map(|entry| entry.remove()));
    *ordered.last_entry().unwrap().get_mut() = 99;
    if let btree_map::Entry::Vacant(entry) = ordered.entry("x") {
        println!("{}", entry.into_key());
    }
    println!("{ordered:?}");
}

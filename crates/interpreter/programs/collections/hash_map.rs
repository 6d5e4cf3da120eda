use std::collections::HashMap;

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut all: Vec<T> = items.into_iter().collect();
    all.sort();
    all
}

fn main() {
    let mut ages: HashMap<String, u32> = HashMap::default();
    println!("{:?} {} {:?}", ages, ages.is_empty(), ages.get("Ann"));
    println!("{:?} {:?}", ages.insert("Ann".to_string(), 30), ages.insert("Ann".to_string(), 31));
    println!("{ages:?} {:?} {:?} {:?} {ages:#?}", ages.iter(), ages.keys(), ages.values());
    ages.extend([("Bob".to_string(), 4), ("Cy".to_string(), 57)]);
    *ages.get_mut("Bob").unwrap() += 1;
    println!("{} {:?} {}", ages["Bob"], ages.get_key_value("Cy"), ages.contains_key("Di"));
    if let [Some(ann), Some(bob), None] = ages.get_disjoint_mut(["Ann", "Bob", "Di"]) {
        std::mem::swap(ann, bob);
    }
    for (name, age) in &mut ages {
        *age += name.len() as u32;
    }
    ages.values_mut().for_each(|age| *age *= 2);
    println!("{:?} {}", sorted(&ages), ages.iter().len());

    let copy = ages.clone();
    println!("{} {:?} {:?} {}", copy == ages, ages.remove("Cy"), ages.remove("Cy"), copy == ages);
    println!("{:?}", ages.remove_entry("Ann"));
    println!("{:?} {:?} {:?}", sorted(copy.clone().into_keys()), sorted(copy.clone().into_values()), sorted(copy));

    let mut squares: HashMap<i32, i32> = (0..100).map(|n| (n, n * n)).collect();
    squares.retain(|n, _| n % 25 == 0);
    squares.extend(&HashMap::from([(1, 1)]));
    println!("{:?} {}", sorted(squares.drain()), squares.len());
    // A window of keys slides on, so that many slots are used and freed again.
    for n in 0..600 {
        squares.insert(n, n);
        squares.remove(&(n - 20));
    }
    println!("{} {}", squares.len(), squares.keys().sum::<i32>());
}

fn main() {
    let mut seed = 7u32;
    let mut pairs = Vec::new();
    for position in 0..60 {
        seed = (seed * 75 + 74) % 65537;
        pairs.push((seed % 10, position.to_string()));
    }
    let mut by_key = pairs.clone();
    by_key.sort_by_key(|pair| pair.0);
    println!("{by_key:?}");
    let mut cached = pairs.clone();
    cached.sort_by_cached_key(|pair| pair.0.to_string());
    println!("{}", cached == by_key);
    pairs.sort_by(|one, other| other.0.cmp(&one.0));
    println!("{:?}", &pairs[..8]);
    pairs.sort_unstable();
    println!("{:?} {}", &pairs[..8], pairs.is_sorted());

    let mut numbers = [5, 3, 9, 1, 7];
    println!("{}", numbers.select_nth_unstable(2).1);
    println!("{}", numbers.select_nth_unstable_by(0, |one, other| other.cmp(one)).1);
    println!("{}", numbers.select_nth_unstable_by_key(1, |number| -number).1);
    numbers.sort_unstable_by(|one, other| other.cmp(one));
    println!("{numbers:?} {} {}", numbers.is_sorted_by(|one, next| one > next), numbers.is_sorted_by_key(|number| -number));
    numbers.sort_unstable_by_key(|number| number % 5);
    println!("{numbers:?} {}", [1.0, f64::NAN].is_sorted());
    numbers.sort();

    let repeated = [1, 2, 2, 2, 2, 4, 4, 8];
    for wanted in 0..10 {
        print!("{:?} ", repeated.binary_search(&wanted));
    }
    println!("{:?} {}", repeated.binary_search_by_key(&8, |number| number * 2), repeated.partition_point(|number| *number < 4));
    println!("{:?}", repeated[..0].binary_search_by(|number| number.cmp(&1)));
}

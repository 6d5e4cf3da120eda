fn main() {
    let mut words: Vec<String> = ["a", "b", "c", "d"].map(String::from).into();
    words.insert(1, "x".to_string());
    words.insert(5, "y".to_string());
    println!("{} {} {:?}", words.remove(0), words.swap_remove(1), words.pop_if(|word| word == "d"));
    println!("{} {words:?}", words.swap_remove(2));
    words.extend_from_within(..);
    let mut tail = words.split_off(1);
    tail.append(&mut words);
    println!("{words:?} {tail:?}");
    tail.resize_with(6, String::new);
    tail.dedup();
    tail.retain(|word| word != "y");
    println!("{tail:?}");

    let mut numbers: Vec<i32> = (1..=12).collect();
    numbers.retain_mut(|number| {
        *number += 1;
        *number % 4 != 0
    });
    numbers.dedup_by_key(|number| *number / 2);
    println!("{numbers:?}");
    println!("{:?} {numbers:?}", numbers.drain(1..3).rev().collect::<Vec<_>>());
    println!("{:?} {numbers:?}", numbers.splice(1..2, [20, 21, 22]).collect::<Vec<_>>());
    numbers.splice(..2, (0..9).filter(|number| number % 2 == 0));
    numbers.splice(1..4, []);
    numbers.splice(5.., [1, 2, 3]);
    println!("{numbers:?} {}", numbers.capacity());
    println!("{:?} {numbers:?}", numbers.extract_if(1.., |number| *number % 2 == 0).take(2).collect::<Vec<_>>());
    numbers.extend(&[4, 5]);
    numbers.as_mut_slice()[0] = -1;
    let boxed = numbers.into_boxed_slice();
    let mut numbers = Vec::from(boxed);
    println!("{:?} {}", numbers.as_slice(), numbers.capacity());
    numbers.clear();
    println!("{:?} {:?} {:?}", numbers.leak(), Vec::from("ab"), Vec::from(String::from("c")));
    println!("{:?}", vec![(); 3].into_iter().rev().collect::<Vec<_>>());
}

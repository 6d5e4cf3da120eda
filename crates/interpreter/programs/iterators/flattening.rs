fn main() {
    let rows = vec![vec![1, 2], vec![], vec![3], vec![4, 5, 6]];
    println!("{:?}", rows.iter().flatten().collect::<Vec<_>>());
    println!("{:?}", rows.iter().flatten().rev().collect::<Vec<_>>());
    println!("{} {:?}", rows.iter().flatten().count(), rows.iter().flatten().last());

    let mut both_ends = rows.into_iter().flatten();
    println!("{:?}", both_ends.size_hint());
    println!("{:?} {:?} {:?}", both_ends.next(), both_ends.next_back(), both_ends.size_hint());
    println!("{:?}", both_ends.clone().collect::<Vec<_>>());
    println!("{:?} {:?}", both_ends.nth(2), both_ends.size_hint());
    println!("{:?} {:?}", both_ends.next_back(), both_ends.next());

    let letters = ["ab", "", "cd"].iter().flat_map(|word| word.chars());
    println!("{} {}", letters.clone().collect::<String>(), letters.rev().collect::<String>());
    let triangle = || (1..4).flat_map(|row| 0..row);
    println!("{:?} {} {:?}", triangle().collect::<Vec<_>>(), triangle().clone().count(), triangle().last());
    let present = [Some(1), None, Some(3)].into_iter().flatten();
    println!("{:?} {}", present.size_hint(), present.sum::<i32>());
    println!("{:?}", ["1", "x", "3"].iter().flat_map(|text| text.parse::<i32>()).collect::<Vec<_>>());
}

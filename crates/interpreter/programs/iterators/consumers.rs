use std::cmp::Ordering;

fn main() {
    let numbers = [3, 1, 4, 1, 5, 9, 2, 6];
    let all = || numbers.iter();
    println!("{} {} {:?} {:?}", all().sum::<i32>(), all().product::<i32>(), all().max(), all().min());
    println!("{:?} {:?}", all().filter(|n| **n > 9).max(), all().map(|n| n * 2).last());
    println!("{:?} {:?}", [0.0f64; 0].iter().sum::<f64>(), [1.5f32, 2.0].into_iter().product::<f32>());
    println!("{} {:?}", all().fold(0, |total, n| total * 2 + n), all().copied().reduce(|a, b| a - b));
    println!("{}", all().rfold(String::new(), |text, n| format!("{text}{n}")));
    println!("{} {} {}", all().all(|n| *n > 0), all().any(|n| *n > 8), all().take(0).all(|_| false));
    println!("{:?} {:?}", all().find(|n| **n > 3), all().rfind(|n| **n < 2));
    println!("{:?} {:?}", all().position(|n| *n == 1), all().rposition(|n| *n == 1));
    println!("{:?}", ["a", "7", "8"].iter().find_map(|text| text.parse::<u8>().ok()));

    let words = ["bb", "a", "cc", "d"];
    println!("{:?} {:?}", words.iter().max_by_key(|word| word.len()), words.iter().min_by_key(|word| word.len()));
    let by_length = |a: &&str, b: &&str| {
        print!("{a}~{b} ");
        a.len().cmp(&b.len())
    };
    println!("{:?}", words.into_iter().max_by(by_length));
    println!("{:?}", words.into_iter().min_by(by_length));

    let (even, odd): (Vec<i32>, Vec<i32>) = all().partition(|n| *n % 2 == 0);
    let (indexes, letters): (Vec<usize>, String) = "abc".chars().enumerate().unzip();
    println!("{even:?} {odd:?} {indexes:?} {letters} {} {}", even.capacity(), odd.capacity());

    let mut rest = all();
    println!("{:?} {:?}", rest.try_fold(250u8, |total, n| total.checked_add(*n as u8)), rest.next());
    println!("{:?}", all().try_for_each(|n| if *n < 5 { Ok(()) } else { Err(n) }));
    println!("{:?}", all().try_fold(0, |total, n| Ok::<_, ()>(total + n)));
    all().take(2).for_each(|n| print!("{n} "));

    println!("{} {} {}", (1..4).eq([1, 2, 3]), (1..4).ne(1..5), (1..4).cmp(1..3) == Ordering::Greater);
    println!("{} {} {} {}", (1..4).lt(1..5), (1..4).le(1..4), (2..3).gt(1..9), (1..1).ge(1..2));
    println!("{:?}", [1.0, f64::NAN].iter().partial_cmp([1.0, 2.0].iter()));
    println!("{} {} {}", all().is_sorted(), (0..5).is_sorted(), [1.0, f64::NAN].into_iter().is_sorted());
}

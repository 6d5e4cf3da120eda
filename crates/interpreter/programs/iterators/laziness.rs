// Each line shows the items that were pulled, and then the result.
fn noisy(count: i32) -> impl DoubleEndedIterator<Item = i32> + ExactSizeIterator + Clone {
    (0..count).inspect(|n| print!("<{n}> "))
}

fn main() {
    let _unused = noisy(3).map(|n| n + 1).filter(|n| *n > 1);
    println!("{:?}", noisy(9).map(|n| n * n).find(|n| *n > 3));
    println!("{:?}", noisy(9).skip(2).take(3).collect::<Vec<_>>());
    println!("{:?}", noisy(9).skip(2).take(3).rev().collect::<Vec<_>>());
    println!("{:?}", noisy(8).step_by(3).collect::<Vec<_>>());
    println!("{:?}", noisy(8).step_by(3).rev().collect::<Vec<_>>());
    println!("{:?}", noisy(9).step_by(2).nth(2));
    println!("{:?}", noisy(4).zip(noisy(2)).collect::<Vec<_>>());
    println!("{:?}", noisy(2).zip(noisy(4)).rev().collect::<Vec<_>>());
    println!("{:?}", noisy(2).chain(noisy(3)).nth(3));
    println!("{:?}", noisy(2).chain(noisy(3)).nth_back(3));
    println!("{:?}", noisy(2).chain(noisy(0)).last());
    println!("{:?}", noisy(4).enumerate().rev().nth(1));
    println!("{:?}", noisy(4).skip(9).count());
    println!("{:?}", noisy(4).take(2).nth(5));
    println!("{:?}", noisy(9).take_while(|n| *n < 2).count());
    println!("{:?}", noisy(4).skip_while(|n| *n != 2).last());
    println!("{:?}", noisy(9).map_while(|n| 2u8.checked_sub(n as u8)).collect::<Vec<_>>());
    println!("{:?}", noisy(5).filter_map(|n| (n % 2 == 1).then_some(-n)).next_back());
    println!("{:?}", noisy(5).filter(|n| n % 3 == 0).next_back());
    println!("{:?}", noisy(2).cycle().take(5).collect::<Vec<_>>());
    println!("{:?}", noisy(0).cycle().next());
    println!("{:?}", noisy(3).eq(noisy(2)));
    println!("{:?}", (0..3).map(|n| { print!("<{n}> "); n }).eq(0..2));
    let totals = noisy(9).scan(0, |total, n| {
        *total += n;
        (*total < 5).then_some(*total)
    });
    println!("{:?}", totals.collect::<Vec<_>>());

    // A zip whose length is known pulls no spare item when it is run to its end in one go.
    let pairs = || (1..=4).map(|n| print!("<{n}> ")).zip(1..=2);
    println!("{}", pairs().count());
    for _ in pairs() {}
    println!();
}

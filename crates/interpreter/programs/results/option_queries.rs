fn main() {
    for value in [Some(4), Some(-3), None] {
        println!("{} {}", value.is_some(), value.is_none());
        println!("{} {}", value.is_some_and(|n| n > 0), value.is_none_or(|n| n > 0));
        println!("{} {} {}", value.unwrap_or(9), value.unwrap_or_default(), value.unwrap_or_else(|| 8));
        println!("{:?} {} {}", value.map(|n| n * 2), value.map_or(1, |n| n + 1), value.map_or_else(|| 2, |n| n - 1));
        println!("{:?} {:?}", value.and(Some('x')), value.and_then(|n| if n > 0 { Some(n) } else { None }));
        println!("{:?} {:?} {:?}", value.filter(|n| *n < 0), value.or(Some(7)), value.or_else(|| Some(6)));
        println!("{:?} {:?} {:?}", value.xor(None), value.xor(Some(1)), value.zip(Some("b")));
        println!("{:?} {:?} {:?}", value.ok_or("none"), value.ok_or_else(|| 0.5), value.as_slice());
        println!("{:?}", value.inspect(|n| println!("looking at {n}")));
        println!("{:?} {:?}", value.as_ref().copied(), value.zip(value).unzip());
        println!("{:?} {}", Some(value).flatten(), value < Some(0));
    }
    println!("{:?} {:?} {:?} {:?}", true.then(|| 1), false.then(|| 1), true.then_some(2), false.then_some(2));
    println!("{:?} {:?}", Option::<u8>::default(), Option::<u8>::from(3));
    println!("{} {}", Some(1).unwrap(), Some(2).expect("it is there"));
}

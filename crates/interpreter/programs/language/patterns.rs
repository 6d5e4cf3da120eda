#[derive(Debug, Clone, Copy, PartialEq)]
enum Shape {
    Dot,
    Line(i32),
    Box { w: u8, h: u8 },
}
const LIMIT: i32 = 7;
const ORIGIN: (i32, i32) = (0, 0);
fn describe(items: &[i32]) -> String {
    match items {
        [] => "none".into(),
        [one] => format!("one {one}"),
        [first, .., last] if first == last => "framed".into(),
        [first, rest @ ..] => format!("{first} then {}", describe(rest)),
    }
}
fn main() {
    for shape in [
        Shape::Dot,
        Shape::Line(-3),
        Shape::Line(7),
        Shape::Line(50),
        Shape::Box { w: 2, h: 2 },
        Shape::Box { w: 0, h: 9 },
    ] {
        match shape {
            Shape::Line(n @ (..0 | 40..=60)) => println!("odd line {n}"),
            Shape::Line(LIMIT) => println!("limit"),
            Shape::Box { w: 0, h: side } | Shape::Box { w: side, h: 0 } => println!("flat {side}"),
            Shape::Box { w, h } if w == h => println!("square {w}"),
            other => println!("{other:?}"),
        }
    }
    println!("{} / {} / {}", describe(&[]), describe(&[1, 2, 1]), describe(&[1, 2, 3]));
    match (1, 2) {
        (a, _) | (_, a)
            if {
                println!("try {a}");
                a == 2
            } =>
        {
            println!("got {a}")
        }
        _ => {}
    }
    println!(
        "{}",
        match (0, 0) {
            ORIGIN => "origin",
            _ => "away",
        }
    );
    println!(
        "{}",
        match "hi" {
            "ho" => 1,
            "hi" => 2,
            _ => 3,
        }
    );
    println!(
        "{}",
        match 1.5 {
            0.0 => 1,
            1.5 => 2,
            _ => 3,
        }
    );
    println!(
        "{}",
        match b"ab" {
            [b'b', _] => 1,
            [b'a', b] => *b,
            _ => 3,
        }
    );
    let mut pair = (1, [2, 3, 4]);
    let (ref mut a, [_, ref mut rest @ ..]) = pair;
    *a += 1;
    rest[1] = 9;
    if let Some(x) = Some(3)
        && x > 2
        && let (2, list) = pair
    {
        println!("{x} {list:?}");
    }
    println!("{}", matches!('q', 'a'..='f' | 'p'..='r'));
}

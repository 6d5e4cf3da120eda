fn show<I: Iterator>(items: I) {
    let hint = items.size_hint();
    let all: Vec<_> = items.collect();
    println!("{hint:?} gave {} in {}", all.len(), all.capacity());
}

fn main() {
    show((0..3).map(|n| n + 1).enumerate().rev());
    show((0..3).inspect(|_| ()));
    show((0..20).filter(|n| n % 2 == 0));
    show((0..=9).skip(7));
    show((0..=9).step_by(4));
    show((0..).take(3));
    show((0..2).chain(5..6).fuse().peekable());
    show((0..2).zip(7..));
    show((0..9).zip((0..9).filter(|n| *n > 6)));
    show((0..9).take_while(|n| *n < 5));
    show((0..9).skip_while(|n| *n < 5));
    show((0..2).cycle().take(7));
    show([1, 2].iter().copied().chain([3].iter().cloned()));
    show(&mut (0..2));
    show(&mut (0..2) as &mut dyn Iterator<Item = i32>);
    println!("{:?} {:?}", (0..).step_by(2).size_hint(), (0..1).chain(0..).skip(1).size_hint());
    println!("{} {} {}", (0..10).step_by(3).len(), (0..10).skip(3).take(20).len(), (0..4).zip(0..9).len());
}

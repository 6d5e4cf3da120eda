// This one starts again after each `None`.
struct Blinker(u32);
impl Iterator for Blinker {
    type Item = u32;
    fn next(&mut self) -> Option<u32> {
        self.0 += 1;
        (self.0 % 3 != 0).then_some(self.0)
    }
}

struct Leaper(usize);
impl Iterator for Leaper {
    type Item = usize;
    fn next(&mut self) -> Option<usize> {
        self.nth(0)
    }
    fn nth(&mut self, index: usize) -> Option<usize> {
        print!("nth({index}) ");
        self.0 += index + 1;
        Some(self.0)
    }
}

#[derive(Debug, Default)]
struct Tally(usize);
impl Extend<u32> for Tally {
    fn extend<I: IntoIterator<Item = u32>>(&mut self, items: I) {
        self.0 += items.into_iter().count();
    }
}
impl std::iter::Sum<u32> for Tally {
    fn sum<I: Iterator<Item = u32>>(items: I) -> Tally {
        Tally(items.count())
    }
}

fn first_five(items: &mut dyn Iterator<Item = u32>) {
    println!("{:?}", [items.next(), items.next(), items.next(), items.next(), items.next()]);
}

fn main() {
    first_five(&mut Blinker(0));
    first_five(&mut Blinker(0).fuse());
    first_five(&mut Blinker(0).peekable());
    first_five(&mut Blinker(0).chain(Blinker(10)));
    first_five(&mut Blinker(0).map(Some).flatten());
    first_five(&mut Blinker(0).take_while(|n| *n < 5));
    println!("{:?}", Leaper(0).skip(3).step_by(4).take(3).collect::<Vec<_>>());
    println!("{:?}", Leaper(0).by_ref().enumerate().fuse().nth(6));
    println!("{:?} {:?}", Blinker(0).partition::<Tally, _>(|n| *n > 0), Blinker(0).sum::<Tally>());
    let boxed: Box<dyn Iterator<Item = u32>> = Box::new(Blinker(3));
    println!("{:?}", boxed.map(|n| n * 2).collect::<Vec<_>>());
}

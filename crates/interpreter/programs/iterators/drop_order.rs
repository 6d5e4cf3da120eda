#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Loud(u32);
impl Drop for Loud {
    fn drop(&mut self) {
        print!("drop{} ", self.0);
    }
}

fn made() -> impl DoubleEndedIterator<Item = Loud> {
    [2, 4, 1, 3].into_iter().map(|n| {
        print!("make{n} ");
        Loud(n)
    })
}

fn main() {
    println!("{:?}", made().count());
    println!("{:?}", made().last());
    println!("{:?}", made().nth(2));
    println!("{:?}", made().max());
    println!("{:?}", made().min_by_key(|item| Loud(item.0 * 10)));
    println!("{:?}", made().find(|item| item.0 == 1));
    println!("{:?}", made().filter(|item| item.0 > 2).count());
    println!("{:?}", made().zip(0..1).count());
    println!("{:?}", made().chain(made()).last());
    println!("{:?}", made().is_sorted());
    println!("{:?}", made().cmp(made().rev()));
    println!("{:?}", made().take_while(|item| item.0 < 3).last());
    println!("{:?}", made().map(|item| if item.0 == 1 { Err(item) } else { Ok(item) }).collect::<Result<Vec<_>, _>>());
    println!("{:?}", made().flat_map(|item| vec![Loud(item.0 * 10), item]).nth(2));
    println!();
}

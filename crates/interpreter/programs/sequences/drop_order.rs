#[derive(Debug, PartialEq)]
struct Loud(i32);

impl Drop for Loud {
    fn drop(&mut self) {
        print!("drop{} ", self.0);
    }
}

impl Clone for Loud {
    fn clone(&self) -> Loud {
        print!("clone{} ", self.0);
        Loud(self.0 + 10)
    }
}

fn five() -> [Loud; 5] {
    std::array::from_fn(|index| Loud(index as i32))
}

fn show(name: &str, action: fn(Vec<Loud>)) {
    print!("{name}: ");
    action(five().into());
    println!();
}

fn main() {
    show("truncate", |mut items| items.truncate(2));
    show("retain", |mut items| items.retain(|item| item.0 % 2 == 0));
    show("dedup", |mut items| items.dedup_by(|item, kept| item.0 - kept.0 == 1));
    show("drain", |mut items| drop(items.drain(1..4).next_back()));
    show("splice", |mut items| drop(items.splice(1..3, [Loud(7)])));
    show("resize", |mut items| items.resize(7, Loud(7)));
    show("fill", |mut items| items[..3].fill(Loud(7)));
    show("clone_from", |mut items| items.clone_from(&vec![Loud(7); 2]));
    show("nth", |items| drop(items.into_iter().nth(2)));
    show("nth_back", |items| drop(items.into_iter().nth_back(2)));
    show("last", |items| drop(items.into_iter().last()));
    show("count", |items| print!("{} ", items.into_iter().count()));
    show("clone of an iterator", |items| {
        let mut items = items.into_iter();
        items.nth(2);
        print!("{:?} ", items.clone());
    });

    let mut items = five().into_iter();
    items.next();
    items.nth_back(1);
    let moved = items;
    print!("{:?} ", moved.clone());
    drop(moved);
    println!("{:?}", five().map(|item| item.0));
    let mut array = five();
    array.each_mut()[1].0 = 9;
    println!("{:?} {:?}", array.each_ref(), array.as_slice().len());
    drop(array);
    println!("{:?}", <[i32; 2]>::try_from(&[1][..]));
}

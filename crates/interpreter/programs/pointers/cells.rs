use std::cell::{Cell, OnceCell};

fn main() {
    let mut cell = Cell::new(1);
    let other = Cell::from(5);
    cell.set(cell.get() + 1);
    cell.update(|n| n * 10);
    cell.swap(&other);
    cell.swap(&cell);
    *cell.get_mut() += 1;
    println!("{cell:?} {:?} {} {} {:?}", other.clone(), cell == other, cell < other, cell.cmp(&other));
    println!("{} {} {}", cell.replace(3), cell.take(), cell.into_inner());
    let text: Cell<String> = Cell::default();
    text.set(String::from("old"));
    text.set(String::from("new"));
    println!("{}", text.take());

    let mut once: OnceCell<String> = OnceCell::default();
    println!("{once:?} {:?}", once.get());
    println!("{}", once.get_or_init(|| String::from("first")));
    println!("{} {:?}", once.get_or_init(|| unreachable!()), once.set(String::from("late")));
    once.get_mut().unwrap().push('!');
    println!("{once:?} {}", once == once.clone());
    println!("{:?} {:?}", once.take(), once.set(String::from("again")));
    println!("{:?}", once.into_inner());
}

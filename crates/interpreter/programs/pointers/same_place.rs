use std::fmt::Debug;
use std::ptr;
use std::rc::Rc;

fn main() {
    let items = vec![1, 1, 1];
    println!("{} {}", ptr::eq(&items[0], &items[1]), ptr::eq(&items[1], &items[1..][0]));
    println!("{} {}", ptr::eq(&items[..2], &items[..2]), ptr::eq(&items[..2], &items[..1]));
    println!("{}", ptr::eq(items.first().unwrap(), items[..1].iter().next().unwrap()));
    let (one, other): (&dyn Debug, &dyn Debug) = (&items[0], &items[1]);
    println!("{} {}", ptr::eq(one, one), ptr::eq(one, other));
    let shared = Rc::new(std::hint::black_box(5));
    println!("{}", format!("{shared:p}") == format!("{:p}", &*shared.clone()));
    let boxed = Box::new(6);
    println!("{}", format!("{boxed:p}") == format!("{:p}", &*boxed));
}

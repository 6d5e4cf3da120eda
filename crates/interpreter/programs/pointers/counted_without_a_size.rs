use std::cell::RefCell;
use std::fmt::Display;
use std::rc::{Rc, Weak};

trait Counter {
    fn bump(&mut self) -> u32;
}

struct Named(String, u32);

impl Counter for Named {
    fn bump(&mut self) -> u32 {
        self.1 += 1;
        self.1
    }
}

impl Drop for Named {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn main() {
    let text: Rc<str> = Rc::from("héllo");
    println!("{text} {} {:?} {:?}", text.clone().len(), Rc::<str>::from(String::from("owned")), Rc::<str>::from(""));
    let names: Rc<[String]> = Rc::from(vec![String::from("a"), String::from("b")]);
    let squares: Rc<[u32]> = (1..4).map(|n| n * n).collect();
    let coerced: Rc<[u8]> = Rc::new([1, 2]);
    println!("{names:?} {squares:?} {coerced:?} {:?}", Rc::<[u8]>::from(Vec::new()));

    let boxed: Box<dyn Display> = Box::new(String::from("boxed"));
    let shown: Rc<dyn Display> = Rc::from(boxed);
    println!("{shown}");

    let counter: Rc<RefCell<dyn Counter>> = Rc::new(RefCell::new(Named(String::from("counter"), 0)));
    let weak: Weak<RefCell<dyn Counter>> = Rc::downgrade(&counter);
    counter.borrow_mut().bump();
    println!("{}", weak.upgrade().unwrap().borrow_mut().bump());
    drop(counter);
    println!("{}", weak.upgrade().is_none());
}

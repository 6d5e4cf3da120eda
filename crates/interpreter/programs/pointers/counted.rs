use std::rc::{Rc, Weak};

#[derive(Debug)]
struct Loud(u8);

impl Clone for Loud {
    fn clone(&self) -> Self {
        println!("clone {}", self.0);
        Loud(self.0 + 1)
    }
}

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn main() {
    let mut first = Rc::new(Loud(10));
    println!("{:?}", Rc::get_mut(&mut first));
    let second = Rc::clone(&first);
    let weak = Rc::downgrade(&first);
    println!("{} {} {}", Rc::strong_count(&first), Rc::weak_count(&first), Rc::ptr_eq(&first, &second));
    println!("{} {} {weak:?} {:?}", weak.strong_count(), weak.clone().weak_count(), weak.upgrade());
    println!("{:?}", Rc::get_mut(&mut first));
    Rc::make_mut(&mut first).0 += 10;
    println!("{first:?} {second:?} {}", Rc::ptr_eq(&first, &second));
    drop(second);
    println!("{:?} {} {}", weak.upgrade(), weak.strong_count(), weak.weak_count());

    let watcher = Rc::downgrade(&first);
    Rc::make_mut(&mut first).0 += 10;
    println!("{:?} {}", watcher.upgrade(), Rc::weak_count(&first));
    println!("{:?}", Rc::try_unwrap(first.clone()));
    println!("{:?}", Rc::into_inner(first.clone()));
    println!("{:?}", Rc::unwrap_or_clone(first.clone()));
    let watcher = Rc::downgrade(&first);
    println!("{:?} {:?}", Rc::try_unwrap(first), watcher.upgrade());
    println!("{:?}", Rc::unwrap_or_clone(Rc::from(Loud(50))));

    let empty: Weak<Loud> = Weak::new();
    println!("{:?} {} {}", empty.clone().upgrade(), empty.ptr_eq(&Weak::default()), empty.ptr_eq(&weak));
    let (one, two) = (Rc::new(1), Rc::<i32>::default());
    println!("{one} {} {} {} {:?} {}", one == two, one > two, one <= two, one.cmp(&two), one.as_ref());
}

use std::rc::Rc;

struct Fragile(u8);

impl Drop for Fragile {
    fn drop(&mut self) {
        println!("drop {}", self.0);
        assert!(self.0 != 1, "it broke");
    }
}

fn main() {
    let _outer = Box::new(Fragile(3));
    let pair = Rc::new((Fragile(1), Fragile(2)));
    let _weak = Rc::downgrade(&pair);
    drop(pair);
}

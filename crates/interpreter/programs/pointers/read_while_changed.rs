use std::cell::RefCell;

fn main() {
    let cell = RefCell::new(1);
    let _writer = cell.borrow_mut();
    println!("{}", cell.borrow());
}

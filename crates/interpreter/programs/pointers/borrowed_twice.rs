use std::cell::RefCell;

fn main() {
    let cell = RefCell::new(1);
    let reader = cell.borrow();
    *cell.borrow_mut() += *reader;
}

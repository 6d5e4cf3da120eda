use std::cell::RefCell;

type Name = String;

#[derive(Clone)]
enum List<T> { Empty, Link(T, Box<List<T>>) }
struct Writer<'a, T> { target: &'a mut T }
struct Shared<'a> { cell: RefCell<&'a Name> }
struct Guard<'a>(&'a i32);

impl Drop for Guard<'_> {
    fn drop(&mut self) {}
}

fn main() {}

use std::cell::RefCell;
use std::rc::{Rc, Weak};

#[derive(Debug)]
struct Node {
    name: char,
    parent: RefCell<Weak<Node>>,
    children: RefCell<Vec<Rc<Node>>>,
}

impl Drop for Node {
    fn drop(&mut self) {
        let parent = self.parent.borrow();
        println!("drop {} {} {} {}", self.name, parent.upgrade().is_some(), parent.strong_count(), parent.weak_count());
    }
}

fn node(name: char, parent: Weak<Node>) -> Node {
    Node { name, parent: RefCell::new(parent), children: RefCell::default() }
}

fn main() {
    let root = Rc::new(node('r', Weak::new()));
    for name in ['a', 'b'] {
        root.children.borrow_mut().push(Rc::new(node(name, Rc::downgrade(&root))));
    }
    println!("{root:#?} {}", Rc::weak_count(&root));

    let own_parent = Rc::new_cyclic(|itself: &Weak<Node>| {
        println!("{} {}", itself.upgrade().is_none(), itself.weak_count());
        node('c', itself.clone())
    });
    println!("{} {}", Rc::strong_count(&own_parent), Rc::weak_count(&own_parent));
}

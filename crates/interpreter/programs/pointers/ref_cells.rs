use std::cell::{Ref, RefCell, RefMut};

fn main() {
    let mut cell = RefCell::new((1, String::from("one")));
    {
        let (first, second) = (cell.borrow(), cell.borrow());
        let error = cell.try_borrow_mut().unwrap_err();
        println!("{first:?} {cell:?} {error} {error:?}");
        let name = Ref::map(second, |pair| pair.1.as_str());
        drop(first);
        println!("{name:>5} {}", cell.try_borrow_mut().is_err());
        let Err(whole) = Ref::filter_map(name, |text| text.get(9..)) else { return };
        println!("{:?}", Ref::filter_map(whole, |text| text.get(1..)).ok());
    }
    {
        let mut number = RefMut::map(cell.borrow_mut(), |pair| &mut pair.0);
        *number += 1;
        let error = cell.try_borrow().unwrap_err();
        println!("{number} {number:?} {cell:?} {error} {error:?}");
    }
    cell.get_mut().0 += 1;
    let mut other = RefCell::from((0, String::new()));
    cell.swap(&other);
    println!("{} {} {:?}", cell == other, cell < other, cell.cmp(&other));
    println!("{:?}", cell.replace((7, String::from("seven"))));
    println!("{:?}", cell.replace_with(|old| (old.0 + 1, old.1.clone())));
    println!("{:?} {:?}", other.take(), cell.clone());
    other.clone_from(&cell);
    println!("{:?}", other.into_inner());
}

use std::sync::{Arc, Weak};

fn main() {
    let mut first = Arc::new(vec![1]);
    Arc::get_mut(&mut first).unwrap().push(2);
    let second = Arc::clone(&first);
    let weak = Arc::downgrade(&second);
    println!("{} {} {}", Arc::strong_count(&first), Arc::weak_count(&first), Arc::ptr_eq(&first, &second));
    Arc::make_mut(&mut first).push(3);
    println!("{first:?} {:?} {weak:?} {} {}", weak.clone().upgrade(), first == second, first > second);
    println!("{:?}", Arc::unwrap_or_clone(second.clone()));
    println!("{:?} {:?}", Arc::into_inner(first), Arc::try_unwrap(second));
    println!("{} {} {}", weak.strong_count(), weak.weak_count(), weak.ptr_eq(&Weak::default()));

    let texts: [Arc<str>; 3] = ["a".into(), String::from("b").into(), Box::<str>::from("c").into()];
    let numbers: Arc<[u8]> = (0..3).collect();
    println!("{texts:?} {numbers:?} {:?} {}", Arc::<[u8]>::from(vec![4]), Arc::<u8>::default());
    println!("{}", Arc::new_cyclic(|itself| itself.strong_count()));
}

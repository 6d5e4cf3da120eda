use std::collections::LinkedList;

fn main() {
    let mut list = LinkedList::from([2, 3]);
    list.push_front(1);
    list.extend(&[4, 5, 6]);
    *list.front_mut().unwrap() *= 10;
    *list.back_mut().unwrap() *= 10;
    for n in &mut list {
        *n += 1;
    }
    println!("{list:?} {:?} {:?} {} {}", list.front(), list.back(), list.contains(&4), list.len());
    for at in 0..=list.len() {
        let mut front = list.clone();
        let mut back = front.split_off(at);
        print!("{front:?} {:?} ", back.iter().rev().collect::<Vec<_>>());
        back.append(&mut front);
        println!("{back:?} {front:?} {} {:?}", back == list, back.cmp(&list));
    }
    println!("{:?} {:?} {:?}", list.pop_front(), list.pop_back(), list.iter().last());
    let mut rest = list.clone().into_iter();
    println!("{:?} {:?} {}", rest.next(), rest.next_back(), rest.len());
    list.clear();
    println!("{:?} {}", list.pop_back(), list.is_empty());
}

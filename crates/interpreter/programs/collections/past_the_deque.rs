use std::collections::VecDeque;

fn main() {
    let queue = VecDeque::from([1, 2]);
    println!("{}", queue[2]);
}

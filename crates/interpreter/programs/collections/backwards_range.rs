use std::collections::BTreeSet;

fn main() {
    let mut set = BTreeSet::new();
    println!("{}", set.range(3..2).count());
    set.insert(1);
    println!("{}", set.range(3..2).count());
}

use std::collections::{BTreeSet, HashSet};

fn ordered<'a>(items: impl IntoIterator<Item = &'a i32>) -> BTreeSet<i32> {
    items.into_iter().copied().collect()
}

fn show<'a>(items: impl Iterator<Item = &'a i32>) {
    print!("{:?} ", items.size_hint());
    print!("{:?} ", items.collect::<Vec<_>>());
}

fn main() {
    let many: Vec<i32> = (0..40).collect();
    let samples: [&[i32]; 5] = [&[], &[1, 2, 3], &[3, 4], &[2, 5], &[7]];
    for one in samples {
        for other in samples {
            let (a, b) = (ordered(one), ordered(other));
            show(a.union(&b));
            show(a.intersection(&b));
            show(a.difference(&b));
            show(a.symmetric_difference(&b));
            println!("{} {} {}", a.is_subset(&b), a.is_superset(&b), a.is_disjoint(&b));
        }
    }
    let (few, many) = (ordered(&[5, 50]), ordered(&many));
    println!("{:?} {:?} {:?} {} {}", &few & &many, &many & &few, &few - &many, (&few | &many).len(), (&few ^ &many).len());

    let mut set = BTreeSet::from([4, 2, 8, 6]);
    println!("{} {} {:?} {:?} {:?}", set.insert(2), set.remove(&8), set.take(&9), set.replace(4), set.replace(5));
    println!("{:?} {:?} {:?} {:?}", set.first(), set.last(), set.range(3..).next(), set.iter());
    let mut upper = set.split_off(&5);
    println!("{:?} {:?}", set.pop_first(), upper.pop_last());
    set.append(&mut upper);
    println!("{:?}", set.into_iter().rev().collect::<Vec<_>>());

    let (mut a, b) = (HashSet::from([1, 2, 3]), HashSet::from([3, 4]));
    println!("{:?} {:?} {:?} {:?}", ordered(&(&a | &b)), &a & &b, ordered(&(&a - &b)), ordered(&(&a ^ &b)));
    println!("{:?} {} {} {}", a.intersection(&b), a.is_subset(&b), a.is_disjoint(&b), a == b);
    println!("{} {} {:?} {:?} {:?}", a.insert(1), a.remove(&2), a.take(&3), a.replace(1), a.get(&1));
    a.extend(&b);
    a.retain(|n| n % 2 == 0);
    println!("{} {:?} {:?}", a.contains(&4), a.drain().collect::<Vec<_>>(), a.clone().into_iter().next());
}

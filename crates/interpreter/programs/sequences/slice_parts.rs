use std::ops::Bound;

fn main() {
    let mut numbers = [1, 2, 3, 4, 5];
    let empty: &[i32] = &[];
    println!("{:?} {:?} {:?} {:?}", numbers.first(), numbers.last(), empty.first(), empty.last());
    println!("{:?} {:?} {:?} {:?}", numbers.get(4), numbers.get(5), numbers.get(1..3), numbers.get(4..9));
    println!("{:?} {:?} {:?} {:?}", &numbers[..2], &numbers[5..], &numbers[1..=3], &numbers[(Bound::Excluded(0), Bound::Unbounded)]);
    println!("{:?} {:?} {:?}", numbers.split_at(2), numbers.split_at_checked(5), numbers.split_at_checked(6));
    println!("{:?} {:?} {:?}", numbers.split_first(), numbers.split_last(), empty.split_first());
    println!("{:?} {:?} {:?}", numbers.first_chunk::<2>(), numbers.first_chunk::<6>(), numbers.split_first_chunk::<3>());
    println!("{} {} {}", numbers.contains(&3), numbers.starts_with(&[1, 2]), numbers.ends_with(&[1, 2]));

    *numbers.first_mut().unwrap() += 10;
    *numbers.last_mut().unwrap() += 20;
    *numbers.get_mut(1).unwrap() += 30;
    let (left, right) = numbers.split_at_mut(2);
    left.swap_with_slice(&mut right[1..]);
    let (first, rest) = numbers.split_first_mut().unwrap();
    let (last, _) = rest.split_last_mut().unwrap();
    std::mem::swap(first, last);
    println!("{numbers:?}");
    let [one, other] = numbers.get_disjoint_mut([4, 0]).unwrap();
    *one += *other;
    println!("{:?}", numbers.get_disjoint_mut([1, 1]));
    println!("{}", numbers.get_disjoint_mut([1, 5]).unwrap_err());

    numbers.swap(0, 4);
    numbers.reverse();
    println!("{numbers:?}");
    numbers.rotate_left(2);
    println!("{numbers:?}");
    numbers.rotate_right(1);
    numbers.copy_within(0..3, 1);
    println!("{numbers:?}");
    numbers[..2].copy_from_slice(&[7, 8]);
    numbers[2..4].fill(0);
    numbers[4..].fill_with(|| 9);
    println!("{numbers:?} {:?} {:?}", [1, 2].repeat(3), std::slice::from_ref(&1));
    println!("{:?} {:?} {:?}", [[1, 2], [3, 4]].concat(), [vec![1], vec![], vec![2]].join(&0), [&numbers[..1], empty].concat());

    let bytes = b" Hi! ";
    println!("{} {:?} {:?}", bytes.is_ascii(), bytes.to_ascii_uppercase(), bytes.to_ascii_lowercase());
    println!("{:?} {}", bytes.trim_ascii(), bytes.eq_ignore_ascii_case(b" hI! "));
}

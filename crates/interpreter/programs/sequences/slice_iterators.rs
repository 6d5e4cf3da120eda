fn main() {
    let mut numbers = vec![1, 2, 3, 4, 5, 6, 7];
    let mut items = numbers.iter();
    println!("{:?} {:?} {:?} {:?}", items.next(), items.next_back(), items.nth(1), items.nth_back(1));
    println!("{items:?} {:?} {} {:?}", items.as_slice(), items.len(), items.clone().last());
    println!("{:?} {:?}", items.nth(5), items.next());
    for number in numbers.iter_mut().rev().skip(5) {
        *number *= 10;
    }

    println!("{:?} {:?}", numbers.windows(6).collect::<Vec<_>>(), numbers.windows(8).next());
    println!("{:?} {:?} {}", numbers.windows(2).next_back(), numbers.windows(2).nth(3), numbers.windows(3).len());
    println!("{:?} {:?}", numbers.chunks(3).collect::<Vec<_>>(), numbers.chunks(3).rev().collect::<Vec<_>>());
    println!("{:?} {:?}", numbers.rchunks(3).collect::<Vec<_>>(), numbers.rchunks(3).rev().collect::<Vec<_>>());
    let exact = numbers.chunks_exact(3);
    println!("{:?} {} {:?}", exact.remainder(), exact.len(), exact.rev().collect::<Vec<_>>());
    for chunk in numbers.chunks_mut(4).rev() {
        chunk.reverse();
    }
    for chunk in numbers.chunks_exact_mut(2) {
        chunk.swap(0, 1);
    }
    println!("{numbers:?}");

    let is_zero = |number: &i32| *number == 0;
    for mut list in [vec![], vec![0], vec![1, 0, 0, 2, 2, 0], vec![0, 3]] {
        println!("{:?} {:?}", list.split(is_zero).collect::<Vec<_>>(), list.split(is_zero).size_hint());
        println!("{:?} {:?}", list.splitn(2, is_zero).collect::<Vec<_>>(), list.splitn(2, is_zero).size_hint());
        println!("{:?} {:?}", list.split_inclusive(is_zero).collect::<Vec<_>>(), list.split_inclusive(is_zero).size_hint());
        println!("{:?}", list.chunk_by(|one, next| one == next).collect::<Vec<_>>());
        for piece in list.split_mut(is_zero) {
            piece.fill(9);
        }
        println!("{list:?}");
    }
}

use std::collections::VecDeque;

fn main() {
    let mut queue: VecDeque<i32> = (1..=3).collect();
    queue.push_front(0);
    queue[1] = 10;
    *queue.front_mut().unwrap() -= 1;
    *queue.back_mut().unwrap() *= 2;
    *queue.get_mut(2).unwrap() += 5;
    println!("{queue:?} {:?} {:?} {:?} {}", queue.front(), queue.back(), queue.get(4), queue.contains(&7));
    queue.iter_mut().for_each(|n| *n += 1);
    queue.range_mut(2..).rev().for_each(|n| *n = -*n);
    println!("{:?} {:?}", queue.range(..2).collect::<Vec<_>>(), queue.iter());
    println!("{} {} {}", queue == [0, 11, -8, -7], queue == vec![0], queue < VecDeque::from([1]));
    queue.make_contiguous().sort();
    queue.rotate_right(1);
    queue.rotate_left(1);
    println!("{:?} {:?} {}", queue.binary_search(&0), queue.binary_search(&1), queue.partition_point(|n| *n < 0));
    queue.extend(&[20, 30]);
    queue.retain_mut(|n| {
        *n += 1;
        *n != 1
    });
    println!("{:?} {:?}", queue.iter().nth(3), queue.clone().into_iter().rev().collect::<Vec<_>>());
    let mut rest = vec![1, 2, 3].into_iter();
    rest.next();
    let mut reused: VecDeque<i32> = rest.collect();
    reused.push_back(4);
    println!("{:?} {}", reused.as_slices(), reused.capacity());
}

use std::iter;

#[derive(Debug)]
struct Loud(u32);
impl Clone for Loud {
    fn clone(&self) -> Loud {
        print!("clone ");
        Loud(self.0 + 1)
    }
}
impl Drop for Loud {
    fn drop(&mut self) {
        print!("drop{} ", self.0);
    }
}

fn main() {
    println!("{:?}", iter::empty::<u8>().chain(iter::once(7)).collect::<Vec<_>>());
    println!("{:?}", iter::repeat(Loud(0)).take(2).collect::<Vec<_>>());
    println!("{:?}", iter::repeat(Loud(0)).nth(5));
    println!("{:?}", iter::repeat_n(Loud(0), 3).collect::<Vec<_>>());
    println!("{:?}", iter::repeat_n(Loud(0), 0).next());
    println!("{:?} {:?}", iter::repeat_n(Loud(0), 3).nth(2), iter::repeat_n(Loud(5), 3).nth(3));
    println!("{:?} {}", iter::repeat_n(Loud(0), 3).last(), iter::repeat_n(Loud(5), 3).count());
    println!("{:?}", [Loud(10), Loud(20)].iter().cloned().last());

    let mut power = 1;
    let powers = iter::repeat_with(|| {
        power *= 2;
        power
    });
    println!("{:?}", powers.take(4).collect::<Vec<_>>());
    let mut stack = vec![1, 2, 3];
    println!("{:?}", iter::from_fn(|| stack.pop()).collect::<Vec<_>>());
    let mut tens = iter::successors(Some(1u8), |n| {
        print!("after {n} ");
        n.checked_mul(10)
    });
    println!("{:?} {:?}", tens.size_hint(), tens.next());
    println!("{:?} {:?}", tens.by_ref().last(), tens.size_hint());
    println!("{:?}", iter::zip([1, 2], "abc".chars()).collect::<Vec<_>>());
}

fn main() {
    let mut numbers = vec![1, 2, 3];
    for index in 0..3 {
        println!("{}", numbers.remove(index));
    }
}

fn main() {
    let numbers = vec![1, 2, 3];
    for last in 1..4 {
        println!("{:?}", &numbers[1..=last]);
    }
}

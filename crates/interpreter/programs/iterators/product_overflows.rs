fn main() {
    println!("{}", (1..=12).product::<i32>());
    println!("{}", (1..=13).product::<i32>());
}

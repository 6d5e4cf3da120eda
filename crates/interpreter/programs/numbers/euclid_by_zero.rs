fn main() {
    for divisor in [3, 0] {
        println!("{}", (-7i32).rem_euclid(divisor));
    }
}

fn main() {
    for number in [8u32, 0] {
        println!("{}", number.ilog2());
    }
}

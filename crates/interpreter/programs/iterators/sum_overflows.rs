fn main() {
    println!("{}", [200u8, 55].iter().sum::<u8>());
    println!("{}", [200u8, 56].iter().sum::<u8>());
}

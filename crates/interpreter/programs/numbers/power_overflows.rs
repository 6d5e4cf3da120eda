fn main() {
    for exponent in 29.. {
        println!("{}", 2i32.pow(exponent));
    }
}

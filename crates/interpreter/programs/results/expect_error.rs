fn main() {
    let number: i32 = "".parse().expect("not a number");
    println!("{number}");
}

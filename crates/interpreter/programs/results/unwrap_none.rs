fn main() {
    let nothing: Option<u8> = None;
    println!("before");
    nothing.unwrap();
}

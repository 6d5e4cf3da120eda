fn main() {
    let nothing: Option<u8> = None;
    nothing.expect("a value was promised");
}

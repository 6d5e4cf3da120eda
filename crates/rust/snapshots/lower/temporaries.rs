fn main() {
    let extended = &String::new();
    let promoted = &5;
    let mut length = String::new().len();
}

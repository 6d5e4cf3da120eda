fn total(numbers: &[u8]) -> usize {
    numbers.len()
}

fn main() {
    let name = String::new();
    let view: &str = &name;
    total(&[1, 2]);
}

fn size() -> usize {
    let kept = String::new();
    String::new().len()
}

fn main() {}

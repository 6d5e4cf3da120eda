fn halve(text: &str) -> Option<i32> {
    (a, b) = (b, a);
    _ = a;
    Some(text.parse::<i32>().ok()? / 2)
}

fn main() {}

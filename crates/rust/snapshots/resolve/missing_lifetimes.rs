struct Excerpt { text: &str }
fn longest(a: &str, b: &str) -> &str { a }
fn make() -> &i32 { &1 }
fn main() {}

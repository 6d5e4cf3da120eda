fn main() {
    let text = String::new();
    text.push('a');
    text.push('b');
    let moved = text;
    text.len();
    let once = 1;
    once = 2;
}

fn longest<'a>(x: &'a str, y: &'a str) -> &'a str {
    if x.len() > y.len() { x } else { y }
}
fn either(x: &str, y: &str) -> &str { x }
fn tied(outer: &str) -> usize {
    let best;
    {
        let inner = String::new();
        best = longest(outer, &inner);
    }
    best.len()
}
fn in_a_thread(files: Vec<String>) {
    std::thread::spawn(|| files.len());
}
fn boxed(text: &str) -> Box<dyn Fn() -> usize> {
    Box::new(move || text.len())
}
fn of_a_temporary() -> usize {
    let word = String::new().as_str();
    word.len()
}

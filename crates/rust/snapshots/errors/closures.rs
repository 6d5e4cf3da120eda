fn outlives(name: String) -> impl Fn() -> usize {
    || name.len()
}
fn unique(total: &mut i32) {
    let seen = &*total;
    let mut reset = || *total = 0;
    reset();
    println!("{seen}");
}
fn needs_fn(_: impl Fn()) {}
fn consumes(name: String) {
    let give = || drop(name);
    needs_fn(give);
}
fn boxed<T: std::fmt::Debug>(value: T) -> Box<dyn std::fmt::Debug> {
    Box::new(value)
}
fn escapes(name: &str) {
    std::thread::spawn(move || name.len());
}

struct Noisy(u8);
impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn make(n: u8) -> Noisy {
    if n == 6 {
        panic!("no {n}")
    }
    Noisy(n)
}
fn three(_a: Noisy, _b: Noisy, _c: Noisy) {}
fn inner(given: Noisy) {
    let moved = given;
    let list = vec![make(2), make(3)];
    let _all = (make(8), [make(9), make(10)], three(make(4), make(5), make(6)));
    println!("{} {}", moved.0, list.len());
}
fn main() {
    let _outer = Noisy(0);
    for item in vec![Noisy(1), Noisy(11), Noisy(12)] {
        inner(item);
    }
}

struct Noisy(u8);
impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
impl Noisy {
    fn get(&self) -> Option<u8> {
        (self.0 % 2 == 0).then_some(self.0)
    }
    fn yes(&self) -> bool {
        true
    }
}
fn tail() -> bool {
    let _local = Noisy(20);
    Noisy(21).yes()
}
fn parameters(_: Noisy, (_a, _): (Noisy, Noisy), _b: Noisy) {
    println!("in");
}
fn main() {
    if Noisy(1).yes() && Noisy(2).yes() || Noisy(3).yes() {
        println!("then");
    }
    if let Some(n) = Noisy(4).get() {
        println!("some {n}");
    }
    if let Some(n) = Noisy(5).get() {
        println!("some {n}");
    } else {
        println!("else");
    }
    match Noisy(6).get() {
        Some(_) if Noisy(7).yes() => println!("arm"),
        _ => {}
    }
    let extended = &Noisy(8);
    let field = &(Noisy(9), Noisy(10)).0;
    let mut n = 10;
    while let Some(_) = Noisy(n + 2).get() {
        n += 1;
        println!("round");
    }
    let Some(_) = Noisy(15).get() else {
        println!("{} {} {}", extended.0, field.0, tail());
        parameters(Noisy(30), (Noisy(31), Noisy(32)), Noisy(33));
        let (mut a, mut b) = (Noisy(40), Noisy(41));
        (a, b) = (b, a);
        a = Noisy(42);
        Noisy(45);
        println!("{} {}", a.0, b.0);
        return;
    };
}

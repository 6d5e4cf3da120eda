struct Noisy(&'static str);
impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
struct Two {
    a: Noisy,
    b: Noisy,
}
fn once(f: impl FnOnce()) {
    f();
    println!("called");
}
fn main() {
    let two = Two { a: Noisy("a"), b: Noisy("b") };
    {
        let c = move || println!("{}", two.b.0);
        c();
        c();
    }
    let (x, y) = (Noisy("x"), Noisy("y"));
    once(move || {
        println!("{} {}", y.0, x.0);
        let _z = &y;
        let _w = &x;
    });
    let (p, q) = (Noisy("p"), Noisy("q"));
    let consume = move || {
        let _r = &p;
        drop(q);
        println!("body");
    };
    consume();
    let r = Noisy("r");
    let boxed: Box<dyn FnOnce() -> Noisy> = Box::new(|| r);
    let back = boxed();
    let unused = Noisy("unused");
    let never = || drop(unused);
    drop(never);
    let s = Noisy("s");
    let shared: Box<dyn Fn()> = Box::new(move || {
        let whole = &s;
        println!("{}", whole.0)
    });
    once(shared);
    println!("{}", back.0);
}

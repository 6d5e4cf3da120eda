struct Noisy(&'static str);
impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
struct Pair {
    left: Noisy,
    right: Noisy,
}
fn take(n: Noisy) {
    println!("took {}", n.0);
}
fn main() {
    for round in 0..3 {
        let a = Noisy("a");
        let b;
        let pair = Pair { left: Noisy("left"), right: Noisy("right") };
        if round == 0 {
            take(a);
        }
        if round == 1 {
            b = Noisy("b");
            println!("{}", b.0);
        }
        if round == 2 {
            take(pair.right);
        }
        println!("end of round {round}");
    }
    let mut slot = Noisy("first");
    slot = Noisy("second");
    take(slot);
    slot = Noisy("third");
    let _ = slot;
    let _ = Noisy("ignored");
    let _kept = Noisy("kept");
    let (x, _) = (Noisy("x"), Noisy("unbound"));
    let [p, .., q] = [Noisy("p"), Noisy("m1"), Noisy("m2"), Noisy("q")];
    let boxed = Box::new(Pair { left: Noisy("bl"), right: Noisy("br") });
    take(boxed.left);
    let other = Pair { left: Noisy("new"), ..Pair { left: Noisy("old"), right: Noisy("moved") } };
    println!("{} {} {} {}", x.0, p.0, q.0, other.right.0);
}

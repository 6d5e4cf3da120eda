fn main() {
    let mut x = 1;
    let r = &x;
    if *r > 0 {
        let seen = *r;
    }
    x = 2;
}

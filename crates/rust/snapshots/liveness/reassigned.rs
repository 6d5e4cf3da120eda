fn main() {
    let (a, b) = (1, 2);
    let mut r = &a;
    let first = *r;
    r = &b;
    let second = *r;
}

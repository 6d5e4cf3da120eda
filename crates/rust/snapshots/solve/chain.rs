fn main() {
    let x = 1;
    let first = &x;
    let second = first;
    let between = 2;
    let value = *second;
}

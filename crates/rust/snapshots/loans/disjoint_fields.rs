fn main() {
    let mut pair = (1, 2);
    let left = &mut pair.0;
    pair.1 = 3;
    pair.0 = 4;
    *left = 5;
    pair.0 = 6;
}

fn main() {
    let text = format!("{} {name:?} {0:>width$}", 1 + 2 * 3);
    let zeros = vec![0u8; 4];
    assert!(matches!(zeros[0], 0 | 5..=9 if ready), "not {}", text);
    assert_eq!(a, b);
    todo!()
}

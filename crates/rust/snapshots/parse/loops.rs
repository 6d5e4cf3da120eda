fn main() {
    'rows: for row in 0..3 {
        while row > 1 {
            continue 'rows;
        }
    }
    while let Some(top) = stack.pop() {}
}

struct Nothing;
impl Iterator for Nothing {
    type Item = ();
    fn next(&mut self) -> Option<()> {
        None
    }
}
impl ExactSizeIterator for Nothing {}

fn main() {
    println!("{}", Nothing.len());
}

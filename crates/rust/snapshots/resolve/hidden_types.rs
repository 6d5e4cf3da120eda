trait Named {
    fn name(&self) -> &str;
}
fn boxed(_: Box<dyn Named>, _: &dyn Named, _: &Box<dyn Named + '_>) {}
fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars()
}
fn apply(_: impl Fn(&str) -> &str) {}

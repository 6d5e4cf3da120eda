struct Parser<'t> {
    text: &'t str,
}

impl<'t> Parser<'t> {
    fn peek(&self, other: &str) -> &str { self.text }
    fn rest(self) -> &'t str { self.text }
}

const GREETING: &str = "hello";
fn first(words: &[String]) -> &String { &words[0] }
fn start(text: &str) -> Parser<'_> { Parser { text } }
fn pick<'a, 'b: 'a, T: Clone + 'a>(one: &'a T, other: &'b T) -> &'a T { other }
fn main() {}

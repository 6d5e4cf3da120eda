//! Finds the code of a line of one program in another, where it may be laid out in another way.

use faultline_rust::source::{SourcePosition, Span};
use faultline_rust::tokens::Token;

/// Lists the places among the `tokens` that have the same code as this line of the `given` program.
pub fn places_of(line: usize, given: &[Token], tokens: &[Token]) -> Vec<Span> {
    let on_the_line = |token: &&Token| token.span.line() as usize == line;
    let mut wanted: Vec<&str> = given.iter().filter(on_the_line).map(|token| token.text.as_str()).collect();
    // A statement loses its semicolon when it becomes the body of a closure or of an arm.
    let is_a_statement = wanted.len() > 1 && wanted.pop_if(|last| [";", ","].contains(last)).is_some();
    if wanted.is_empty() {
        return Vec::new();
    }
    let text_at = |index: usize| tokens.get(index).map_or(";", |token| token.text.as_str());
    let mut places = Vec::new();
    for (start, found) in tokens.windows(wanted.len()).enumerate() {
        if !found.iter().map(|token| token.text.as_str()).eq(wanted.iter().copied()) {
            continue;
        }
        // Neither `other.v.push(4)` nor `v.push(4).more()` is the statement `v.push(4);`.
        let starts_there = wanted[0] == "." || ![".", ":"].contains(&text_at(start.wrapping_sub(1)));
        let ends_there = !is_a_statement || [";", ",", ")", "}"].contains(&text_at(start + wanted.len()));
        if starts_there && ends_there {
            places.push(found[0].span.to(found[wanted.len() - 1].span));
        }
    }
    places
}

/// Breaks the lines of a program so that each of these places has lines of its own. Then it shows whether that code has
/// run, even if it stood beside an `if false`.
pub struct Isolated {
    pub text: String,
    /// The positions of the new line breaks in the old text, in order.
    breaks: Vec<SourcePosition>,
}

impl Isolated {
    pub fn new(text: &str, places: impl Iterator<Item = Span>) -> Self {
        let mut breaks: Vec<SourcePosition> = places.flat_map(|place| [place.start, place.end]).collect();
        breaks.sort();
        breaks.dedup();
        let mut broken = String::new();
        for (line, code) in (1..).zip(text.split('\n')) {
            for (column, sign) in (0..).zip(code.chars().chain(['\n'])) {
                if breaks.binary_search(&SourcePosition { line, column }).is_ok() {
                    broken.push('\n');
                }
                broken.push(sign);
            }
        }
        Self { text: broken, breaks }
    }

    /// Gives the numbers of the lines that one of the places has now.
    pub fn lines_of(&self, place: Span) -> std::ops::RangeInclusive<usize> {
        let first = place.start.line as usize + self.breaks.partition_point(|at| *at <= place.start);
        first..=place.end.line as usize + self.breaks.partition_point(|at| *at < place.end)
    }
}

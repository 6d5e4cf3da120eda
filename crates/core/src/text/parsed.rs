use faultline_base::{Draft, Error, Place};

/// An input as it was read from some text. It may be invalid.
#[derive(Clone, Debug, PartialEq)]
pub struct Parsed {
    pub input: Draft,
    /// The line that each row came from.
    pub lines: Vec<(Place, usize)>,
    /// What had to be assumed.
    pub warnings: Vec<String>,
}

impl Parsed {
    pub fn new(input: Draft) -> Self {
        Self { input, lines: Vec::new(), warnings: Vec::new() }
    }

    /// Adds the line to an error about this input.
    pub fn locate(&self, error: Error) -> Error {
        let row = error.place().map(|place| Place { column: 0, ..place.clone() });
        match self.lines.iter().find(|(place, _)| Some(place) == row.as_ref()) {
            Some((_, line)) => error.within(&format!("line {line}")),
            None => error,
        }
    }
}

//! A format string, taken apart into its texts and its placeholders.

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Template(pub Vec<Piece>);

#[derive(Clone, Serialize, Deserialize)]
pub enum Piece {
    Text(String),
    Value(Placeholder),
}

/// A pair of braces, such as `{name:>8.2}`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Placeholder {
    /// The position of the value among the macro's arguments.
    pub argument: usize,
    /// The name of the trait that formats the value, such as `Debug`.
    pub of_trait: String,
    pub fill: char,
    /// One of `<`, `^` and `>`.
    pub alignment: Option<char>,
    /// Those of `+`, `#` and `0` that are given, and the `x` or `X` of `{:x?}`.
    pub flags: String,
    pub width: Option<Count>,
    pub precision: Option<Count>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Count {
    Fixed(u16),
    /// The value of the argument at this position.
    Argument(usize),
}

/// What a formatting macro does with its text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sink {
    Output,
    ErrorOutput,
    String,
    Panic,
}

impl Placeholder {
    pub fn plain(argument: usize, of_trait: &str) -> Self {
        let of_trait = of_trait.into();
        Self { argument, of_trait, fill: ' ', alignment: None, flags: String::new(), width: None, precision: None }
    }
}

impl Template {
    pub fn add_text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Piece::Text(text.into())),
        }
    }

    /// Puts a text before all the rest. The separator stands between the two, if there is any rest.
    pub fn start_with(&mut self, text: &str, separator: &str) {
        let separator = if self.0.is_empty() { "" } else { separator };
        self.0.insert(0, Piece::Text(format!("{text}{separator}")));
    }

    /// Replaces the position of each argument by the entry of `positions` that has this index.
    pub fn renumber(&mut self, positions: &[usize]) {
        for piece in &mut self.0 {
            let Piece::Value(Placeholder { argument, width, precision, .. }) = piece else { continue };
            *argument = positions[*argument];
            for count in [width, precision].into_iter().flatten() {
                if let Count::Argument(argument) = count {
                    *argument = positions[*argument];
                }
            }
        }
    }
}

//! Text with emphasis. The emphasis is kept beside the text, so nothing that a user types can ever be taken for it.

use crate::number::grouped;
use serde::{Deserialize, Serialize};
use std::fmt::{Display, Write};
use std::ops::{Add, AddAssign, Range};

/// A sentence, or a part of one. It is written with `sentence!`, and `format!` refuses it, since that would lose its
/// emphasis.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    text: String,
    /// The stretches of the text that stand out, as ranges of bytes. They are in order, and do not overlap.
    emphasised: Vec<(Range<usize>, Emphasis)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Emphasis {
    Plain,
    Strong,
    Code,
    /// Strong text that lights up together with everything else that has this token.
    Item(String),
}

/// Anything that can be put into a sentence, which is another sentence or whatever can be displayed.
pub trait Phrase {
    fn add_to(&self, sentence: &mut Sentence);
}

pub fn strong(text: impl Display) -> Sentence {
    Sentence::standing_out(text.to_string(), Emphasis::Strong)
}

pub fn monospace(text: impl Display) -> Sentence {
    Sentence::standing_out(text.to_string(), Emphasis::Code)
}

/// Makes a strong part that stands for the thing in the picture that has this token.
pub fn item(token: &str, text: impl Display) -> Sentence {
    Sentence::standing_out(text.to_string(), Emphasis::Item(token.into()))
}

impl Sentence {
    fn standing_out(text: String, emphasis: Emphasis) -> Self {
        Self { emphasised: vec![(0..text.len(), emphasis)], text }
    }

    /// Puts one filling between each two texts. This is what `sentence!` calls. Backticks in the texts enclose code,
    /// while those in a filling mean nothing.
    pub fn filled(texts: &[&str], fillings: &[&dyn Phrase]) -> Self {
        let mut sentence = Self::default();
        let mut start_of_code = None;
        for (index, text) in texts.iter().enumerate() {
            for (position, part) in text.split('`').enumerate() {
                if position > 0 {
                    match start_of_code.take() {
                        Some(start) => sentence.end_code(start),
                        None => start_of_code = Some(sentence.text.len()),
                    }
                }
                sentence.text += part;
            }
            if let Some(filling) = fillings.get(index) {
                filling.add_to(&mut sentence);
            }
        }
        sentence
    }

    /// Marks the text from this byte on as code, in place of any emphasis that it has.
    fn end_code(&mut self, start: usize) {
        self.emphasised.retain(|(range, _)| range.start < start);
        self.emphasised.push((start..self.text.len(), Emphasis::Code));
    }

    /// Joins whole sentences with spaces, and leaves out the empty ones.
    pub fn paragraph(sentences: &[&Self]) -> Self {
        let mut whole = Self::default();
        for &sentence in sentences.iter().filter(|sentence| !sentence.is_empty()) {
            if !whole.is_empty() {
                whole += " ";
            }
            whole += sentence;
        }
        whole
    }

    /// Makes the first letter a capital, unless it is part of a name or of code.
    pub fn capitalised(mut self) -> Self {
        if self.emphasised.first().is_none_or(|(range, _)| range.start > 0)
            && let Some(first) = self.text.get_mut(..1)
        {
            first.make_ascii_uppercase();
        }
        self
    }

    pub fn joined(parts: &[Self], separator: &str) -> Self {
        let mut whole = Self::default();
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                whole += separator;
            }
            whole += part;
        }
        whole
    }

    /// Joins the items as in "a, b or c", with the given word before the last.
    pub fn series(items: &[Self], conjunction: &str) -> Self {
        match items {
            [rest @ .., last] if !rest.is_empty() => Self::joined(rest, ", ") + " " + conjunction + " " + last,
            _ => Self::joined(items, ""),
        }
    }

    /// Lists the first `most` items and counts the rest, as in "a, b, c and 4 more". The rest are never made.
    pub fn listed(items: impl ExactSizeIterator<Item = Self>, most: usize) -> Self {
        let total = items.len();
        Self::listed_of(&items.take(most).collect::<Vec<_>>(), total)
    }

    /// Lists the first few of `total` items, and counts the rest.
    pub fn listed_of(shown: &[Self], total: usize) -> Self {
        match total.saturating_sub(shown.len()) {
            0 if total == 0 => "none".into(),
            0 => Self::joined(shown, ", "),
            more => Self::joined(shown, ", ") + " and " + grouped(more as u64) + " more",
        }
    }

    /// Gives the text without its emphasis.
    pub fn plain(&self) -> &str {
        &self.text
    }

    /// Gives the text with backticks around all that stands out, for where there is only one typeface.
    pub fn with_backticks(&self) -> String {
        let mut whole = String::new();
        for (emphasis, text) in self.spans() {
            let mark = if *emphasis == Emphasis::Plain { "" } else { "`" };
            whole.extend([mark, text, mark]);
        }
        whole
    }

    pub fn into_plain(self) -> String {
        self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Cuts the text into stretches that each have one emphasis.
    pub fn spans(&self) -> Vec<(&Emphasis, &str)> {
        let text_in = |range: Range<usize>| self.text.get(range).unwrap_or_default();
        let mut spans = Vec::new();
        let mut done = 0;
        for (range, emphasis) in &self.emphasised {
            spans.push((&Emphasis::Plain, text_in(done..range.start)));
            spans.push((emphasis, text_in(range.clone())));
            done = range.end;
        }
        spans.push((&Emphasis::Plain, text_in(done..self.text.len())));
        spans
    }
}

impl<T: Display + ?Sized> Phrase for T {
    fn add_to(&self, sentence: &mut Sentence) {
        // Writing to a String cannot fail.
        _ = write!(sentence.text, "{self}");
    }
}

impl Phrase for Sentence {
    fn add_to(&self, sentence: &mut Sentence) {
        let start = sentence.text.len();
        sentence.text += &self.text;
        for (range, emphasis) in &self.emphasised {
            sentence.emphasised.push((start + range.start..start + range.end, emphasis.clone()));
        }
    }
}

impl Phrase for &Sentence {
    fn add_to(&self, sentence: &mut Sentence) {
        (*self).add_to(sentence);
    }
}

impl<T: Phrase> AddAssign<T> for Sentence {
    fn add_assign(&mut self, more: T) {
        more.add_to(self);
    }
}

impl<T: Phrase> Add<T> for Sentence {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl From<String> for Sentence {
    fn from(text: String) -> Self {
        Self { text, emphasised: Vec::new() }
    }
}

impl From<&str> for Sentence {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sentence;

    #[test]
    fn emphasis_comes_through_any_nesting() {
        let name = item("n1", "é");
        let inner = sentence!("{name} has {}", monospace(3));
        let spans = [
            (&Emphasis::Plain, "So "),
            (&Emphasis::Item("n1".into()), "é"),
            (&Emphasis::Plain, " has "),
            (&Emphasis::Code, "3"),
            (&Emphasis::Plain, ", 2 times."),
        ];
        assert_eq!(sentence!("So {inner}, {} times.", 2).spans(), spans);
    }

    #[test]
    fn backticks_in_the_template_enclose_code() {
        let name = strong("v");
        let advice = sentence!("loop over `&{name}`, not {name}.").capitalised();
        assert_eq!(advice.plain(), "Loop over &v, not v.");
        assert_eq!(advice.spans()[1], (&Emphasis::Code, "&v"));
        assert_eq!(advice.with_backticks(), "Loop over `&v`, not `v`.");
        assert_eq!(sentence!("{name} is moved.").capitalised().plain(), "v is moved.");
    }

    #[test]
    fn no_text_can_make_or_end_emphasis() {
        let typed: String = ('\0'..='\u{7f}').collect();
        let spans = [(&Emphasis::Plain, &*typed), (&Emphasis::Strong, &*typed), (&Emphasis::Plain, "")];
        assert_eq!(sentence!("{typed}{}", strong(&typed)).spans(), spans);
    }
}

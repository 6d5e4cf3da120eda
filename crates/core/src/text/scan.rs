//! Reading text from left to right.

/// Gives the start of a text, of at most so many bytes, without cutting a character in two.
pub fn start_of(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// What is left of a line. Each step gives `None` if the line does not go on as expected.
#[derive(Clone, Copy)]
pub struct Scan<'a>(pub &'a str);

impl<'a> Scan<'a> {
    /// Gives the text after each occurrence of `marker`.
    pub fn after_each(line: &'a str, marker: &'a str) -> impl Iterator<Item = Self> {
        line.match_indices(marker).map(move |(start, _)| Self(&line[start + marker.len()..]))
    }

    /// Passes over any spaces and then `words`.
    pub fn skip(&mut self, words: &str) -> Option<&mut Self> {
        self.0 = self.0.trim_start().strip_prefix(words)?;
        Some(self)
    }

    /// Passes over `words`, which may have any spaces or line ends between them.
    pub fn skip_words(&mut self, words: &str) -> Option<&mut Self> {
        let mut rest = *self;
        words.split(' ').try_for_each(|word| rest.skip(word).map(drop))?;
        *self = rest;
        Some(self)
    }

    /// Passes over any spaces and reads a whole number.
    pub fn number<N: std::str::FromStr>(&mut self) -> Option<N> {
        let text = self.0.trim_start();
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let number = digits.parse().ok()?;
        self.0 = rest;
        Some(number)
    }

    /// Gives the text that has been passed over since `start`.
    pub fn since(self, start: Self) -> &'a str {
        &start.0[..start.0.len() - self.0.len()]
    }
}

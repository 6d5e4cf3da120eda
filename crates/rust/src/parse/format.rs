//! The placeholders of a format string, such as `{}`, `{0:?}` and `{name:>width$}`.

use crate::template::{Count, Piece, Placeholder, Template};

#[derive(Debug, PartialEq)]
pub enum FormatArgument {
    Numbered(usize),
    Named(String),
}

/// A format string whose arguments have not been looked up yet.
#[derive(Default)]
pub struct FormatString {
    /// The positions of arguments in this are indexes into `uses`.
    pub template: Template,
    /// Each use of an argument, with the trait that it needs.
    pub uses: Vec<(FormatArgument, &'static str)>,
    /// The argument that the next `{}` takes.
    next: usize,
}

impl FormatString {
    /// Returns None if the text is not a valid format string.
    pub fn parse(text: &str) -> Option<Self> {
        let mut rest = text;
        let mut parsed = Self::default();
        while let Some(start) = rest.find(['{', '}']) {
            parsed.template.add_text(&rest[..start]);
            rest = &rest[start..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                parsed.template.add_text(&rest[..1]);
                rest = &rest[2..];
                continue;
            }
            let (inside, after) = rest.strip_prefix('{')?.split_once('}')?;
            let placeholder = parsed.placeholder(inside.trim_end())?;
            parsed.template.0.push(Piece::Value(placeholder));
            rest = after;
        }
        parsed.template.add_text(rest);
        Some(parsed)
    }

    fn placeholder(&mut self, inside: &str) -> Option<Placeholder> {
        let (name, mut options) = inside.split_once(':').unwrap_or((inside, ""));
        let mut found = Placeholder::plain(0, "");
        if let Some((at, sign)) = options.char_indices().take(2).filter(|(_, sign)| "<^>".contains(*sign)).last() {
            found.fill = options[..at].chars().next().unwrap_or(' ');
            found.alignment = Some(sign);
            options = &options[at + 1..];
        }
        for flag in ['+', '-', '#', '0'] {
            // In `{:0$}` the zero names an argument.
            if let Some(rest) = options.strip_prefix(flag).filter(|rest| !rest.starts_with('$')) {
                found.flags.push(flag);
                options = rest;
            }
        }
        (found.width, options) = self.count(options)?;
        if let Some(rest) = options.strip_prefix(".*") {
            let precision = self.take_next();
            found.precision = Some(Count::Argument(self.add_use(precision, "Count")));
            options = rest;
        } else if let Some(precision) = options.strip_prefix('.') {
            (found.precision, options) = self.count(precision)?;
        }
        let needed = match options {
            "" => "Display",
            "?" | "x?" | "X?" => "Debug",
            "x" => "LowerHex",
            "X" => "UpperHex",
            "b" => "Binary",
            "o" => "Octal",
            "e" => "LowerExp",
            "E" => "UpperExp",
            "p" => "Pointer",
            _ => return None,
        };
        found.flags += options.strip_suffix('?').unwrap_or_default();
        let argument = if name.is_empty() { self.take_next() } else { argument(name.trim_end())? };
        Some(Placeholder { argument: self.add_use(argument, needed), of_trait: needed.into(), ..found })
    }

    fn add_use(&mut self, argument: FormatArgument, needed: &'static str) -> usize {
        self.uses.push((argument, needed));
        self.uses.len() - 1
    }

    fn take_next(&mut self) -> FormatArgument {
        self.next += 1;
        FormatArgument::Numbered(self.next - 1)
    }

    /// Reads a width or a precision, and also returns the text that follows it.
    fn count<'a>(&mut self, options: &'a str) -> Option<(Option<Count>, &'a str)> {
        if let Some((name, rest)) = options.split_once('$').filter(|(name, _)| !name.contains('.')) {
            return Some((Some(Count::Argument(self.add_use(argument(name)?, "Count"))), rest));
        }
        let rest = options.trim_start_matches(|c: char| c.is_ascii_digit());
        match &options[..options.len() - rest.len()] {
            "" => Some((None, rest)),
            digits => Some((Some(Count::Fixed(digits.parse().ok()?)), rest)),
        }
    }
}

fn argument(name: &str) -> Option<FormatArgument> {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        return name.parse().ok().map(FormatArgument::Numbered);
    }
    let is_a_name = !["", "_"].contains(&name) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_a_name.then(|| FormatArgument::Named(name.into()))
}

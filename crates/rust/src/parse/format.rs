//! The placeholders of a format string, such as `{}`, `{0:?}` and `{name:>width$}`.

#[derive(Debug, PartialEq)]
pub enum FormatArgument {
    Numbered(usize),
    Named(String),
}

/// Returns each use of an argument, with the trait that it needs. Returns None if the format string is not valid.
pub fn placeholders(text: &str) -> Option<Vec<(FormatArgument, &'static str)>> {
    let mut rest = text;
    let mut placeholders = Placeholders::default();
    while let Some(start) = rest.find(['{', '}']) {
        rest = &rest[start..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            rest = &rest[2..];
            continue;
        }
        let (inside, after) = rest.strip_prefix('{')?.split_once('}')?;
        placeholders.add(inside.trim_end())?;
        rest = after;
    }
    Some(placeholders.uses)
}

#[derive(Default)]
struct Placeholders {
    uses: Vec<(FormatArgument, &'static str)>,
    /// The argument that the next `{}` takes.
    next: usize,
}

impl Placeholders {
    fn add(&mut self, inside: &str) -> Option<()> {
        let (name, options) = inside.split_once(':').unwrap_or((inside, ""));
        let alignment = options.char_indices().take(2).filter(|(_, sign)| "<^>".contains(*sign)).last();
        let mut options = alignment.map_or(options, |(at, _)| &options[at + 1..]);
        for flag in ['+', '-', '#'] {
            options = options.strip_prefix(flag).unwrap_or(options);
        }
        options = self.count(options.strip_prefix('0').filter(|rest| !rest.starts_with('$')).unwrap_or(options))?;
        if let Some(rest) = options.strip_prefix(".*") {
            let precision = self.take_next();
            self.uses.push((precision, "Count"));
            options = rest;
        } else if let Some(precision) = options.strip_prefix('.') {
            options = self.count(precision)?;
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
        let argument = if name.is_empty() { self.take_next() } else { argument(name.trim_end())? };
        self.uses.push((argument, needed));
        Some(())
    }

    fn take_next(&mut self) -> FormatArgument {
        self.next += 1;
        FormatArgument::Numbered(self.next - 1)
    }

    /// Reads a width or a precision, and returns the text that follows it.
    fn count<'a>(&mut self, options: &'a str) -> Option<&'a str> {
        match options.split_once('$').filter(|(name, _)| !name.contains('.')) {
            Some((name, rest)) => {
                self.uses.push((argument(name)?, "Count"));
                Some(rest)
            }
            None => {
                let rest = options.trim_start_matches(|c: char| c.is_ascii_digit());
                let digits = &options[..options.len() - rest.len()];
                (digits.is_empty() || digits.parse::<u16>().is_ok()).then_some(rest)
            }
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

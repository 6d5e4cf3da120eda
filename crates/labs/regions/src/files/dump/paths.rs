//! Source positions, without the folders of the machine that made the dump.

use faultline_core::text::scan::Scan;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// A span, which rustc prints as `src/main.rs:6:13: 6:15`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DumpSpan<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

impl<'a> DumpSpan<'a> {
    pub fn last_in(text: &'a str) -> Option<Self> {
        let (colon, (line, column)) =
            text.rmatch_indices(':').find_map(|(at, _)| Some((at, position(&text[at..])?)))?;
        let file = text[..colon].rsplit(['/', '\\', '(', '@', ' ']).next()?;
        Some(Self { file, line, column })
    }
}

impl std::fmt::Display for DumpSpan<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Reads the line and the column at the start of `:6:13: 6:15`.
fn position(text: &str) -> Option<(u32, u32)> {
    let mut scan = Scan(text);
    let start = (scan.skip(":")?.number()?, scan.skip(":")?.number()?);
    scan.skip(": ")?.number::<u32>().map(|_| start)
}

/// Removes the folders from every path in the text. Paths turn up in the types of closures, in `<impl at …>`, and in
/// the strings that `file!` and `env!` make.
pub fn without_folders(text: &str) -> String {
    if !text.contains(SEPARATORS) {
        return text.into();
    }
    let mut escaped = false;
    let is_quote = |c| {
        let is_quote = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        is_quote
    };
    let pieces = text.split(is_quote).enumerate();
    let pieces = pieces.map(|(index, piece)| if index % 2 == 0 { clean_code(piece) } else { clean_string(piece) });
    pieces.collect::<Vec<_>>().join("\"")
}

fn clean_code(code: &str) -> String {
    let mut cleaned = String::new();
    let mut start = 0;
    let span_ends = code.match_indices(':').map(|(at, _)| at).filter(|&at| position(&code[at..]).is_some());
    for end in span_ends.chain([code.len()]) {
        let piece = &code[std::mem::replace(&mut start, end)..end];
        let Some((first, last)) = piece.find(SEPARATORS).zip(piece.rfind(SEPARATORS)) else {
            cleaned += piece;
            continue;
        };
        // A folder's name may hold spaces and brackets, so the surest opener is tried first.
        let after = |opener: &str| piece[..first].find(opener).map(|at| at + opener.len());
        let path = after("@").or_else(|| after("impl at ")).or_else(|| piece[..first].rfind('(').map(|at| at + 1));
        cleaned += &piece[..path.unwrap_or_else(|| word_start(piece, first))];
        cleaned += &piece[last + 1..];
    }
    cleaned
}

/// Removes from a string literal whatever could be a folder, since a path may be anywhere in it. Its backslashes are
/// doubled.
fn clean_string(string: &str) -> String {
    let slashed = string.replace(r"\\", "//");
    let Some((first, last)) = slashed.find('/').zip(slashed.rfind('/')) else { return string.into() };
    let has_folder = slashed[first..last].split('/').any(|name| name.starts_with(|c: char| !c.is_whitespace()));
    if !has_folder && !string.contains(".rs") && !string.contains(r":\\") {
        return string.into();
    }
    let file = Some(&string[last + 1..]).filter(|file| file.contains(".rs"));
    format!("{}{}", &string[..word_start(string, first)], file.unwrap_or("…"))
}

fn word_start(text: &str, inside: usize) -> usize {
    text[..inside].rfind(' ').map_or(0, |space| space + 1)
}

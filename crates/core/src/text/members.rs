//! The members of a group as people and programs list them: `1 2`, `{1, 2}`, `3-5`, `bb0[6..=12]`, `2.0`.
//! A name in double quotes is always just that name.

use super::cell;
use crate::draft::Kind;
use faultline_base::number::{EXACT, parse_number};
use faultline_base::value::{BYTES_OF_A_VALUE, quoted};
use faultline_base::words::clipped;
use faultline_base::{Error, Name, Result, Value, limits};

/// What spreadsheets and pandas write for a group with no members.
pub const NOTHING: [&str; 15] =
    ["—", "none", "n/a", "null", "NULL", "-", "–", "∅", "nan", "NaN", "NA", "<NA>", "N/A", "None", "set()"];
const DASHES: [&str; 8] = ["-", "–", "—", "−", "to", "through", "…", "..."];
/// Among other words, these only make a sentence of the list.
const FILLERS: [&str; 8] = ["+", "∪", "&", "and", "line", "lines", "point", "points"];
const MONTHS: &str = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";

/// Counts the members that ranges stand for, since a short text could ask for any number of them.
#[derive(Default)]
pub struct MemberReader {
    from_ranges: usize,
}

impl MemberReader {
    pub fn list(&mut self, text: &str) -> Result<Vec<Value>> {
        if let Some(number) = with_a_comma(text.trim()) {
            return Ok(vec![number.into()]);
        }
        if in_scientific_format(text.trim()).is_some() {
            return Ok(vec![member(text.trim())]);
        }
        let words = cell::words(without_brackets(text.trim())?);
        let (mut members, mut rest) = (Vec::new(), &words[..]);
        if matches!(rest, [only] if NOTHING.contains(only)) {
            return Ok(members);
        }
        while let [word, after @ ..] = rest {
            if let [middle, last, after @ ..] = after
                && (DASHES.contains(middle) || *middle == "=" && word.ends_with(".."))
                && let Some(range) = self.range(&format!("{}–{}", bare(word).trim_end_matches('.'), bare(last)))?
            {
                let is_next = |earlier: &Value| earlier.number().map(|earlier| earlier + 1.0) == range[0].number();
                if matches!(*middle, "…" | "...") && !members.last().is_none_or(is_next) {
                    return Err(Error::unreadable(format!(
                        "it is not clear what “{middle}” leaves out: list every member"
                    )));
                }
                members.extend(range);
                rest = after;
                continue;
            }
            if cell::is_sign(word) && *word != "+" {
                return Err(cell::stray_sign(word));
            }
            if word.starts_with('"') {
                members.push(cell::read(word, Kind::Name));
            } else {
                let is_filler = |part: &&str| FILLERS.contains(part) && (words.len() > 1 || *part == "+");
                for part in word.split([';', '|']).map(bare).filter(|part| !part.is_empty() && !is_filler(part)) {
                    members.extend(self.one(part)?);
                }
            }
            rest = after;
        }
        Ok(members)
    }

    /// Reads one name, which may hold spaces, or one range.
    pub fn one(&mut self, text: &str) -> Result<Vec<Value>> {
        let is_month = |word: &str| word.len() == 3 && MONTHS.split(' ').any(|month| month == word);
        if text.split_once('-').is_some_and(|(day, month)| day.parse::<u8>().is_ok() && is_month(month)) {
            return Err(Error::unreadable(format!(
                "“{text}” is a date, which a spreadsheet makes of a range such as 3-5; format the cells as text"
            )));
        }
        let range = if text.starts_with('"') { None } else { self.range(text)? };
        Ok(range.unwrap_or_else(|| vec![member(text)]))
    }

    fn range(&mut self, word: &str) -> Result<Option<Vec<Value>>> {
        let Some(Range { before, first, last, after, width, doubt }) = Range::in_word(word) else { return Ok(None) };
        let refuse = |cause: &str| Err(Error::unreadable(format!("“{}” {cause}", clipped(word, 40))));
        match doubt {
            Some(Doubt::End) => {
                return refuse(&format!("may or may not include {last}: write {first}-{last} if it does"));
            }
            Some(Doubt::Name) => {
                return refuse(&format!(
                    "may be one name or a range: put it in double quotes, or write {before}{first}-{before}{last}"
                ));
            }
            None => {}
        }
        if last < first {
            return refuse("is a range that runs backwards; if it is a name, put it in double quotes");
        }
        // Each member has its own copy of the text around the number.
        let weight = 1 + (before.len() + width + after.len()) / BYTES_OF_A_VALUE;
        self.from_ranges =
            self.from_ranges.saturating_add(((last - first) as usize).saturating_add(1).saturating_mul(weight));
        limits::at_most(self.from_ranges, limits::ROWS, "names from ranges")?;
        Ok(Some(
            (first..=last).map(|number| cell::bare(&format!("{before}{number:0width$}{after}"), Kind::Name)).collect(),
        ))
    }
}

/// Reads one name. A whole number is the same name however it is printed, so `2.0` and `2.00E+00` are both 2.
pub fn member(text: &str) -> Value {
    let number = parse_number(text).filter(|_| text.contains('.')).or_else(|| in_scientific_format(text));
    let whole = number.filter(|number| number.fract() == 0.0 && number.abs() < EXACT);
    whole.map_or_else(|| cell::read(text, Kind::Name), |whole| (whole + 0.0).into())
}

/// Reads a number in a spreadsheet's scientific format, with either decimal mark, such as `1E+03` or `1,20E+01`.
pub fn in_scientific_format(text: &str) -> Option<f64> {
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let whole_digits = mantissa.trim_start_matches('-').split(['.', ',']).next()?;
    (exponent.starts_with('+') && whole_digits.len() == 1).then(|| parse_number(&text.replace(',', ".")))?
}

/// Writes one member, in quotes if it would otherwise be read as something else.
pub fn write_member(value: &Value) -> String {
    let word = cell::write_word(value, Kind::Name);
    let reads_back = || MemberReader::default().list(&word).is_ok_and(|read| read == [value.clone()]);
    match value.text() {
        Some(text)
            if DASHES.contains(&text) || FILLERS.contains(&text) || Range::in_word(text).is_some() || !reads_back() =>
        {
            quoted(text)
        }
        _ => word,
    }
}

/// Reads `2,0` or `1,000`, which a spreadsheet prints for one number, and which nobody writes for two.
fn with_a_comma(text: &str) -> Option<f64> {
    let (whole, rest) = text.split_once(',').filter(|(_, rest)| rest.starts_with('0'))?;
    match rest.len() {
        3 => Name::number_in(&format!("{whole}{rest}")),
        _ => Name::number_in(whole).filter(|_| rest.bytes().all(|digit| digit == b'0')),
    }
}

fn without_brackets(text: &str) -> Result<&str> {
    match (text.chars().next(), text.chars().next_back()) {
        (Some('['), Some(')')) | (Some('('), Some(']')) if !text[1..].contains(['(', '[']) => {
            Err(Error::unreadable(format!(
                "“{}” is an interval that leaves out one end: write its first and last member, as in 3-4",
                clipped(text, 40)
            )))
        }
        (Some('{' | '[' | '('), Some('}' | ']' | ')')) => Ok(&text[1..text.len() - 1]),
        _ => Ok(text),
    }
}

/// Drops the braces of a set, and Python's quotes.
pub fn bare(word: &str) -> &str {
    let word = word.trim_start_matches('{').trim_end_matches([';', '}']);
    word.strip_prefix('\'').and_then(|word| word.strip_suffix('\'')).filter(|word| !word.is_empty()).unwrap_or(word)
}

/// A range of names that differ only in a number, such as `3-5`, `L3-L5` or `bb0[3–5]`.
struct Range<'a> {
    before: &'a str,
    first: u32,
    last: u32,
    after: &'a str,
    /// How many digits each number has if it is padded with zeros, and otherwise 0.
    width: usize,
    doubt: Option<Doubt>,
}

enum Doubt {
    /// Two dots leave out the last in Rust, and include it in most books.
    End,
    /// `bb0-1` could be one name.
    Name,
}

impl<'a> Range<'a> {
    fn in_word(word: &'a str) -> Option<Self> {
        let marks = ["..=", "...", "…", "–", "—", "−", "‑", "~", "..", "-"];
        let (mark, (left, right)) = marks.into_iter().find_map(|mark| Some((mark, word.split_once(mark)?)))?;
        let ((before, from, left_end), (repeated, to, after)) = (around_last_number(left)?, around_last_number(right)?);
        let (first, last) = (from.parse().ok()?, to.parse().ok()?);
        // Zeros in front of only one of the numbers are those of a date.
        let is_padded = [from, to].iter().any(|digits| digits.len() > 1 && digits.starts_with('0'));
        let width = if is_padded { Some(from.len()).filter(|width| *width == to.len())? } else { 0 };
        let is_whole_twice = (before, left_end) == (repeated, after);
        let may_be_a_name = !is_whole_twice && mark == "-" && after != "]";
        let is_shortened =
            repeated.is_empty() && left_end.is_empty() && !(may_be_a_name && (last <= first || !after.is_empty()));
        let doubt = if mark == ".." { Some(Doubt::End) } else { may_be_a_name.then_some(Doubt::Name) };
        (is_whole_twice || is_shortened).then_some(Self { before, first, last, after, width, doubt })
    }
}

/// Splits a text into what is before its last run of digits, those digits, and what is after them.
fn around_last_number(text: &str) -> Option<(&str, &str, &str)> {
    let head = &text[..=text.rfind(|c: char| c.is_ascii_digit())?];
    let before = head.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((before, &head[before.len()..], &text[head.len()..]))
}

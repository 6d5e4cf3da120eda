//! Numbers as spreadsheets show them: with either decimal mark, in groups of three, and with units.

use faultline_base::number::{number, parse_number};
use faultline_base::words::clipped;

const MARKS: [char; 2] = ['.', ','];
const GROUP_GAPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const DECIMAL_PREFIX: &str =
    "kB, MB and GB were read as powers of 1,000. For the JVM’s powers of 1,024, write K, M and G, or KiB, MiB and GiB.";
const ROUNDED: &str = "Sizes with a unit were rounded to whole bytes.";

/// Gives the bytes in a unit. A MB is 1,000,000 bytes, as on the page. A MiB is 2^20, and so is an M, as it is to the
/// JVM.
pub fn unit(word: &str) -> Option<f64> {
    let power = power_of_unit(word)?;
    Some(if is_decimal(word) { 1_000_f64.powi(power) } else { 1_024_f64.powi(power) })
}

fn is_decimal(unit: &str) -> bool {
    unit.len() > 1 && !unit.to_ascii_lowercase().ends_with("ib")
}

/// Gives 0 for bytes, 1 for any kind of kilobyte, and so on.
pub fn power_of_unit(word: &str) -> Option<i32> {
    const UNITS: [&str; 5] =
        ["b byte bytes", "k kb kib kilobytes", "m mb mib megabytes", "g gb gib gigabytes", "t tb tib"];
    let power = UNITS.iter().position(|names| names.split(' ').any(|name| name.eq_ignore_ascii_case(word)))?;
    Some(power as i32)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quantity<'a> {
    /// Any number, with or without decimals.
    Decimal,
    Count,
    Percent,
    /// A size, with the unit that the column's title gives, if it gives one.
    Bytes(&'a str),
}

/// Splits a cell into the number at its start, and what follows it.
fn split(cell: &str) -> (&str, &str) {
    let cell = cell.trim_matches('"');
    let digits = cell.trim_end_matches(|c: char| c.is_alphabetic() || c == '%');
    (digits.trim_end(), &cell[digits.len()..])
}

fn other(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

/// Reads a number that has this decimal mark. Returns None if the text is no such number.
fn parse(digits: &str, decimal: char) -> Option<f64> {
    // Most cells are plain, and this spares them the copies.
    if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return parse_number(digits);
    }
    let digits = digits.replace(['−', '–'], "-");
    let (whole, fraction) = digits.split_once(decimal).map_or((&*digits, None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<&str> = whole.split(|c| c == other(decimal) || GROUP_GAPS.contains(&c)).collect();
    let first = groups[0].trim_start_matches(['-', '+']);
    let is_group = |group: &&str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    if groups.len() > 1
        && !((1..=3).contains(&first.len()) && !first.starts_with('0') && groups[1..].iter().all(is_group))
    {
        return None;
    }
    parse_number(&(groups.concat() + &fraction.map(|fraction| format!(".{fraction}")).unwrap_or_default()))
}

pub fn is_number(cell: &str) -> bool {
    let (digits, suffix) = split(cell);
    (suffix.is_empty() || unit(suffix).is_some()) && MARKS.iter().any(|mark| parse(digits, *mark).is_some())
}

/// Gives the cell's value under each decimal mark. Where a whole number is needed, a reading that gives one wins.
fn readings(cell: &str, quantity: Quantity) -> [Option<f64>; 2] {
    let (digits, suffix) = split(cell);
    let both = MARKS.map(|mark| parse(digits, mark));
    let is_whole = match quantity {
        Quantity::Decimal => false,
        Quantity::Bytes(title) => unit(if suffix.is_empty() { title } else { suffix }).is_none_or(|bytes| bytes == 1.0),
        Quantity::Count | Quantity::Percent => true,
    };
    let whole = both.map(|value| value.filter(|value| value.fract() == 0.0));
    if is_whole && whole.iter().any(Option::is_some) { whole } else { both }
}

/// Reads the numbers of one file, whose cells between them settle what `1,234` means.
pub struct Numbers {
    is_comma_separated: bool,
    /// For each mark, whether some cell can be read only with it as the decimal mark.
    shown: [bool; 2],
    pub warnings: Vec<String>,
}

impl Numbers {
    pub fn new<'a>(is_comma_separated: bool, cells: impl Iterator<Item = (&'a str, Quantity<'a>)>) -> Self {
        let mut shown = [false; 2];
        for (cell, quantity) in cells.filter(|(cell, _)| cell.contains(MARKS)) {
            let [point, comma] = readings(cell, quantity).map(|value| value.is_some());
            shown = [shown[0] || point && !comma, shown[1] || comma && !point];
        }
        Self { is_comma_separated, shown, warnings: Vec::new() }
    }

    /// Reads one cell. An error has only the cause, and the caller adds the place.
    pub fn read(&mut self, cell: &str, quantity: Quantity) -> Result<f64, String> {
        let shown = clipped(cell, 40);
        let value = match (readings(cell, quantity), self.shown) {
            ([None, None], _) => return Err(format!("“{shown}” is not a number")),
            ([Some(point), Some(comma)], _) if point == comma => point,
            ([Some(value), None] | [None, Some(value)], _)
            | ([Some(value), _], [true, false])
            | ([_, Some(value)], [false, true]) => value,
            // Where commas separate the cells, the decimal mark is a point.
            ([Some(value), _], [false, false])
                if self.is_comma_separated && (quantity != Quantity::Decimal || !cell.contains(',')) =>
            {
                value
            }
            _ => {
                return Err(format!(
                    "“{shown}” is ambiguous: its mark may start the decimals or group the thousands; write it \
                     without grouping, or with a fourth decimal"
                ));
            }
        };
        match (split(cell).1, quantity) {
            ("", Quantity::Bytes(unit)) => self.in_bytes(value, unit),
            (unit, Quantity::Bytes(_)) => self.in_bytes(value, unit),
            ("", Quantity::Percent) if value > 0.0 && value < 1.0 => {
                // This is how a spreadsheet keeps a percentage.
                let percent = (value * 1e8).round() / 1e6;
                self.warnings.push(format!("The ratio {shown} was read as {}%.", number(percent)));
                self.warnings.dedup();
                Ok(percent)
            }
            ("", _) | ("%", Quantity::Percent) => Ok(value),
            _ => Err(format!("“{shown}” is not a plain number; only sizes have units")),
        }
    }

    fn in_bytes(&mut self, value: f64, name: &str) -> Result<f64, String> {
        let scale = if name.is_empty() { Some(1.0) } else { unit(name) };
        let scale =
            scale.ok_or_else(|| format!("“{}” is not a unit of size; use B, KiB, MiB or GiB", clipped(name, 40)))?;
        if scale == 1.0 {
            return Ok(value);
        }
        let bytes = value * scale;
        // Binary fractions make 1.1 MB a hair more than 1,100,000 bytes.
        let is_rounded = (bytes - bytes.round()).abs() > 1e-3;
        for (applies, warning) in [(is_decimal(name), DECIMAL_PREFIX), (is_rounded, ROUNDED)] {
            if applies && !self.warnings.iter().any(|given| given == warning) {
                self.warnings.push(warning.into());
            }
        }
        Ok(bytes.round())
    }
}

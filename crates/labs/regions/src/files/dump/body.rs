//! The MIR itself: its lines, its control flow and its borrows.

use super::elements::DumpElements;
use super::preamble::{Location, Preamble, region};
use faultline_core::text::scan::Scan;

pub struct MirLine<'a> {
    /// The text before the comment, with its indentation.
    pub code: &'a str,
    pub comment: &'a str,
    /// The location of a statement, or None for any other line.
    pub location: Option<Location>,
}

pub struct DumpBorrow<'a> {
    pub region: Option<u32>,
    pub is_mutable: bool,
    pub place: &'a str,
}

#[derive(Default)]
pub struct DumpBody<'a> {
    pub lines: Vec<MirLine<'a>>,
    pub is_complete: bool,
}

impl<'a> DumpBody<'a> {
    pub fn read(text: &'a str) -> Self {
        let mut body = Self::default();
        let mut next = None;
        let mut margin = None;
        let is_header = |line: &&str| line.trim_start().starts_with('|');
        let is_blank = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with("//");
        for line in text.lines().skip_while(|line| !is_header(line)).filter(|line| !is_header(line) && !is_blank(line))
        {
            let (code, comment) = split_comment(line.trim_end());
            let closes = code.trim_start() == "}";
            body.is_complete = closes && next.is_none() && margin == Some(indent(code));
            margin.get_or_insert(indent(code));
            let location = next.filter(|_| !closes);
            next = location.map(|(block, index): Location| (block, index + 1)).or_else(|| block_start(code));
            body.lines.push(MirLine { code, comment, location });
            if body.is_complete {
                break;
            }
        }
        body
    }

    /// Returns the signature after its `fn`, or None for the body of a constant.
    pub fn signature(&self) -> Option<&'a str> {
        self.lines
            .iter()
            .take_while(|line| line.location.is_none())
            .find_map(|line| line.code.trim_start().strip_prefix("fn "))
    }

    /// Returns the statement at each point, or None if statements and points do not correspond one to one.
    pub fn statements(&self, elements: &DumpElements) -> Option<Vec<&MirLine<'a>>> {
        let statements: Vec<&MirLine> = self.lines.iter().filter(|line| line.location.is_some()).collect();
        let in_place = statements
            .iter()
            .enumerate()
            .all(|(point, line)| line.location.and_then(|at| elements.point(at)) == Some(point as u32));
        (self.is_complete && in_place && statements.len() == elements.points as usize).then_some(statements)
    }
}

impl<'a> MirLine<'a> {
    pub fn statement(&self) -> &'a str {
        self.code.trim_start().trim_end_matches(';')
    }

    /// Returns the path of the source file that the line comes from.
    pub fn file(&self) -> Option<&'a str> {
        self.comment.split_once(" at ")?.1.rsplitn(5, ':').nth(4)
    }

    /// Returns the points that can follow the statement, including those along unwinding and imaginary edges.
    pub fn successors(&self, elements: &DumpElements) -> Vec<u32> {
        if let Some(next) = self.location.and_then(|(block, index)| elements.point((block, index + 1))) {
            return vec![next];
        }
        let targets = self.statement().rsplit_once(" -> ").map_or("", |(_, targets)| targets);
        Scan::after_each(targets, "bb").filter_map(|mut scan| elements.point((scan.number()?, 0))).collect()
    }

    /// Returns the borrow that the statement makes. Raw and fake borrows do not count.
    pub fn borrow(&self, preamble: &Preamble) -> Option<DumpBorrow<'a>> {
        let (_, borrowed) = self.statement().split_once(" = &").filter(|(target, _)| !target.contains('"'))?;
        let mut scan = Scan(borrowed);
        let written = region(&mut scan).and_then(|name| preamble.number(name));
        let is_mutable = scan.skip("mut ").is_some() || scan.skip("uniq ").is_some();
        let region = if preamble.loans.is_empty() { written } else { preamble.loans.get(&self.location?).copied() };
        let place = scan.0.trim_start();
        place.starts_with(['_', '(']).then_some(DumpBorrow { region, is_mutable, place })
    }
}

impl DumpBorrow<'_> {
    /// Returns the local that is borrowed, in whole or in part, or None for a borrow through a pointer.
    pub fn local(&self) -> Option<u32> {
        local(&mut Scan(self.place.trim_start_matches('(')))
    }
}

/// Reads a local such as `_3`, and returns its number.
pub fn local(scan: &mut Scan) -> Option<u32> {
    scan.skip("_")?.number()
}

fn indent(code: &str) -> usize {
    code.len() - code.trim_start().len()
}

fn block_start(code: &str) -> Option<Location> {
    Scan(code).skip("bb")?.number().filter(|_| code.ends_with(": {")).map(|block| (block, 0))
}

/// Splits a line into code and comment. A string constant may hold `//` too, but a line that ends in `;` has no
/// comment.
fn split_comment(line: &str) -> (&str, &str) {
    let splits = line.rmatch_indices("// ").map(|(at, _)| (line[..at].trim_end(), &line[at..]));
    splits.filter(|_| !line.ends_with(';')).find(|(code, _)| code.ends_with([';', '{', '}'])).unwrap_or((line, ""))
}

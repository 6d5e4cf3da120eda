//! The MIR itself: its lines, its control flow and its borrows.

use super::elements::Elements;
use super::preamble::{Location, Preamble, region};
use faultline_core::text::scan::Scan;

pub struct Line<'a> {
    /// With its indentation.
    pub code: &'a str,
    pub comment: &'a str,
    /// Only a statement has one.
    pub location: Option<Location>,
}

pub struct Borrow<'a> {
    pub region: Option<u32>,
    pub is_mutable: bool,
    pub place: &'a str,
}

#[derive(Default)]
pub struct Body<'a> {
    pub lines: Vec<Line<'a>>,
    pub is_complete: bool,
}

impl<'a> Body<'a> {
    pub fn read(text: &'a str) -> Self {
        let (mut body, mut next, mut margin) = (Self::default(), None, None);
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
            body.lines.push(Line { code, comment, location });
            if body.is_complete {
                break;
            }
        }
        body
    }

    /// From `fn` on. A constant's body has none.
    pub fn signature(&self) -> Option<&'a str> {
        self.lines
            .iter()
            .take_while(|line| line.location.is_none())
            .find_map(|line| line.code.trim_start().strip_prefix("fn "))
    }

    /// The statement at each point, if they correspond one to one.
    pub fn statements(&self, elements: &Elements) -> Option<Vec<&Line<'a>>> {
        let statements: Vec<&Line> = self.lines.iter().filter(|line| line.location.is_some()).collect();
        let in_place =
            (0..).zip(&statements).all(|(point, line)| line.location.and_then(|at| elements.point(at)) == Some(point));
        (self.is_complete && in_place && statements.len() == elements.points as usize).then_some(statements)
    }
}

impl<'a> Line<'a> {
    pub fn statement(&self) -> &'a str {
        self.code.trim_start().trim_end_matches(';')
    }

    /// The path of the file that it comes from.
    pub fn file(&self) -> Option<&'a str> {
        self.comment.split_once(" at ")?.1.rsplitn(5, ':').nth(4)
    }

    /// Unwinding and imaginary edges count too.
    pub fn successors(&self, elements: &Elements) -> Vec<u32> {
        if let Some(next) = self.location.and_then(|(block, index)| elements.point((block, index + 1))) {
            return vec![next];
        }
        let targets = self.statement().rsplit_once(" -> ").map_or("", |(_, targets)| targets);
        Scan::after_each(targets, "bb").filter_map(|mut scan| elements.point((scan.number()?, 0))).collect()
    }

    /// Raw and fake borrows are not among them.
    pub fn borrow(&self, preamble: &Preamble) -> Option<Borrow<'a>> {
        let (_, borrowed) = self.statement().split_once(" = &").filter(|(target, _)| !target.contains('"'))?;
        let mut scan = Scan(borrowed);
        let written = region(&mut scan).and_then(|name| preamble.number(name));
        let is_mutable = scan.skip("mut ").is_some() || scan.skip("uniq ").is_some();
        let region = if preamble.loans.is_empty() { written } else { preamble.loans.get(&self.location?).copied() };
        let place = scan.0.trim_start();
        place.starts_with(['_', '(']).then_some(Borrow { region, is_mutable, place })
    }
}

impl Borrow<'_> {
    /// The local that is borrowed, in whole or in part. None for a borrow through a pointer.
    pub fn local(&self) -> Option<u32> {
        local(&mut Scan(self.place.trim_start_matches('(')))
    }
}

/// The number of `_3`.
pub fn local(scan: &mut Scan) -> Option<u32> {
    scan.skip("_")?.number()
}

fn indent(code: &str) -> usize {
    code.len() - code.trim_start().len()
}

fn block_start(code: &str) -> Option<Location> {
    Scan(code).skip("bb")?.number().filter(|_| code.ends_with(": {")).map(|block| (block, 0))
}

/// A string constant may hold `//` too, but a line that ends in `;` has no comment.
fn split_comment(line: &str) -> (&str, &str) {
    let splits = line.rmatch_indices("// ").map(|(at, _)| (line[..at].trim_end(), &line[at..]));
    splits.filter(|_| !line.ends_with(';')).find(|(code, _)| code.ends_with([';', '{', '}'])).unwrap_or((line, ""))
}

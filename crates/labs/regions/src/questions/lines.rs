//! The question in which a learner marks the lines on which a borrow is live, one borrow at a time. A pick is a line's
//! number.

use crate::program::picture::line_text;
use crate::program::run::narration::lines_in_words;
use crate::program::run::solved::{Solved, solve};
use crate::program::run::why::chain;
use crate::run::RegionsRecording;
use crate::strategy::Strategy;
use faultline_base::sentence::{monospace, strong};
use faultline_base::{Result, Sentence, limits, sentence};
use faultline_core::code::CompiledCode;
use faultline_core::lab::questions::{Round, Rounds, switched_on};
use faultline_core::picture::{Drawing, Gesture, SMALL, Style, Tone, Viewport, text_width};
use faultline_core::run::{Keep, RunOptions};
use faultline_rust::facts::{Facts, LifetimeFacts, LifetimeKind};
use std::ops::RangeInclusive;
use std::rc::Rc;

const MOST_LINES: usize = 60;
const LEAST_WIDTH: f64 = 620.0;
const ROW: f64 = 28.0;
/// The x at which the code starts, after a line's box and its number.
const CODE: f64 = 68.0;

struct BorrowQuestion {
    program: Rc<(Facts, RegionsRecording)>,
    lifetime: u32,
}

pub fn rounds(mut facts: Facts, code: CompiledCode) -> Result<Rounds> {
    let run = solve(&mut facts, Strategy::Passes, RunOptions::new(code, Keep::EveryStep));
    let program = Rc::new((facts, run));
    let all =
        (0..program.0.lifetimes.len() as u32).map(|lifetime| BorrowQuestion { program: program.clone(), lifetime });
    let borrows: Vec<BorrowQuestion> = all.filter(BorrowQuestion::is_worth_asking).collect();
    let longest = borrows.iter().map(|borrow| borrow.function().count()).max();
    limits::at_most(longest.unwrap_or(0), MOST_LINES, "lines in a function to mark by hand")?;
    Ok(borrows.into_iter().map(|borrow| Box::new(borrow) as _).collect())
}

impl BorrowQuestion {
    fn solved(&self) -> Solved<'_> {
        Solved { facts: &self.program.0, history: &self.program.1.history }
    }

    fn own(&self) -> &LifetimeFacts {
        &self.program.0.lifetimes[self.lifetime as usize]
    }

    fn function(&self) -> RangeInclusive<u32> {
        self.program.0.functions[self.own().function].lines.clone()
    }

    /// Returns the lines to show: the borrow's function, and the first line of each function that it names, since a
    /// call can pass a borrow on.
    fn shown(&self) -> Vec<u32> {
        let is_named =
            |name: &str| self.function().any(|line| self.text(line).contains(name.rsplit("::").next().unwrap_or(name)));
        let named = self.program.0.functions.iter().filter(|other| is_named(&other.name));
        let mut lines: Vec<u32> = named.map(|other| *other.lines.start()).chain(self.function()).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    fn text(&self, line: u32) -> String {
        self.program.0.lines.get(line as usize - 1).map(|text| line_text(text)).unwrap_or_default()
    }

    /// Whether a borrow is live at a brace or at its function's head is a matter of taste, so those are not asked
    /// about.
    fn is_asked(&self, line: u32) -> bool {
        let text = self.text(line);
        let code = text.split("//").next().unwrap_or_default();
        let has_words = code.split(|c: char| !c.is_alphanumeric()).any(|word| !["", "else", "loop"].contains(&word));
        let is_given = [self.own().line, *self.function().start()].contains(&line);
        has_words && !is_given && self.program.0.has_code.get(line as usize - 1) == Some(&true)
    }

    fn asked(&self) -> impl Iterator<Item = u32> {
        self.function().filter(|&line| self.is_asked(line))
    }

    /// Returns whether this is a borrow that spans a line to ask about. The borrow for a method call is over at once.
    fn is_worth_asking(&self) -> bool {
        let lines = || self.solved().lines(self.solved().history.least().of(self.lifetime));
        self.own().kind == LifetimeKind::Borrow
            && (lines().into_iter().chain(self.own().line..=self.own().lexical_end)).any(|line| self.is_asked(line))
    }

    fn live_lines(&self) -> Vec<u32> {
        self.solved().lines(self.solved().history.log.points.of(self.lifetime))
    }
}

impl Round for BorrowQuestion {
    fn situation(&self) -> Sentence {
        let LifetimeFacts { name, line, .. } = self.own();
        sentence!(
            "The borrow {} is made on {}. It is live for as long as its reference may still be used.",
            monospace(name),
            strong(format!("line {line}"))
        )
    }

    fn instruction(&self) -> &'static str {
        "Mark each other line on which it is live."
    }

    fn start(&self) -> Vec<u32> {
        vec![self.lifetime]
    }

    fn solution(&self) -> Vec<u32> {
        self.outcome(&self.live_lines())
    }

    fn outcome(&self, picks: &[u32]) -> Vec<u32> {
        switched_on(picks, self.asked())
    }

    fn misconception(&self) -> Option<(&'static str, Vec<u32>)> {
        let to_the_brace = (self.own().line..=self.own().lexical_end).collect();
        Some(("letting a borrow last to the end of its block, as Rust did before 2018", to_the_brace))
    }

    fn correction(&self, picks: &[u32]) -> Sentence {
        let given = self.outcome(picks);
        let right = self.solution();
        let solved = self.solved();
        let truth = format!("The borrow is live on {}.", lines_in_words(solved, &self.live_lines()));
        match self.asked().find(|line| given.contains(line) != right.contains(line)) {
            Some(line) if right.contains(&line) => {
                let holder = chain(solved, self.lifetime, usize::MAX)
                    .map(|chain| &solved.facts.lifetimes[chain.source as usize]);
                let why = match holder {
                    Some(LifetimeFacts { kind: LifetimeKind::Universal, .. }) => {
                        " Its reference is still needed after the function returns.".into()
                    }
                    Some(LifetimeFacts { kind: LifetimeKind::Variable, name, .. }) => {
                        sentence!(" Until then {} holds its reference, and may still be used.", monospace(name))
                    }
                    _ => Sentence::default(),
                };
                sentence!("You left out line {line}. {truth}{why}")
            }
            Some(line) if line < self.own().line => {
                sentence!("On line {line} the borrow has not been made yet. {truth}")
            }
            line => {
                sentence!("No path from line {} leads to a use of the reference. {truth}", line.unwrap_or_default())
            }
        }
    }

    fn draw(&self, picks: &[u32], viewport: Viewport) -> Drawing {
        let marked = self.outcome(picks);
        let mut drawing = Drawing::new(viewport, &[]);
        let shown = self.shown();
        let widest = shown.iter().map(|&line| CODE + text_width(&self.text(line), SMALL) + 8.0).fold(0.0, f64::max);
        // A short program is magnified, and a long line scrolls.
        drawing.width = viewport.width.min(LEAST_WIDTH).max(widest.min(2.0 * viewport.width));
        let width = drawing.width;
        for (row, &line) in shown.iter().enumerate() {
            let text = self.text(line);
            let is_own = line == self.own().line;
            let is_marked = marked.contains(&line);
            let tone = if is_own {
                Tone::NOW
            } else if is_marked {
                Tone::HELD
            } else {
                Tone::NEUTRAL
            };
            let mark = drawing.mark("line", line as usize, (0.0, (row as f64 + 0.5) * ROW), tone);
            let whole_row = if is_own || is_marked { Style::SHADE } else { Style::HIT };
            mark.rect((0.0, 1.0 - ROW / 2.0), (width, ROW - 2.0), whole_row);
            if is_own || self.is_asked(line) {
                mark.rect((6.0, -9.0), (18.0, 18.0), Style::BOX | Style::THIN);
                mark.text((15.0, 0.0), SMALL, Style::BOLD | Style::TINT, if is_own || is_marked { "✓" } else { "" });
            }
            let emphasis = if self.function().contains(&line) { Style::PLAIN } else { Style::MUTED };
            // SVG does not keep runs of spaces.
            let indent = text_width(&text[..text.len() - text.trim_start().len()], SMALL);
            mark.text((CODE - 16.0, 0.0), SMALL, Style::END | Style::MONO | Style::MUTED, &line.to_string());
            mark.text((CODE + indent, 0.0), SMALL, Style::START | Style::MONO | emphasis, text.trim());
            if self.is_asked(line) {
                let label = format!("Line {line} {}{}", text.trim(), if is_marked { ", marked" } else { "" });
                mark.control(label, Gesture::Choose(line as usize));
            }
        }
        drawing.height = shown.len() as f64 * ROW;
        drawing.description = format!("The program’s lines. Marked: {}.", lines_in_words(self.solved(), &marked));
        drawing
    }
}

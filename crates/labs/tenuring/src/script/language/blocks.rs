//! Reads a whole program: its loops and other blocks, and how much it would do if it ran.

use super::statement::{StatementReader, whole_number};
use super::tokens::{Clause, Clauses, Ending};
use super::{Action, Instruction, Path, Program, Source, Statement, on_line, textbook};
use crate::script::limits::{MOST_FIELDS_FOLLOWED, MOST_NESTING, MOST_OBJECTS, MOST_STATEMENTS};
use faultline_base::number::grouped;
use faultline_base::{Error, Result, limits};
use faultline_core::text::scan::start_of;

/// What is counted against a limit, with that limit and the words for going past it.
const LIMITS: [(u64, &str, &str); 3] = [
    (MOST_OBJECTS, "make", "objects"),
    (MOST_STATEMENTS, "run", "statements"),
    (MOST_FIELDS_FOLLOWED, "follow", "fields"),
];

struct OpenBlock {
    line: u32,
    offset: usize,
    rounds: u64,
    /// How often a statement in this block runs, with the loops around it.
    runs: u64,
    /// The number of instructions before the block.
    start: usize,
    /// For Java's `for`, whose variables end with each round, the number of variables declared before it.
    scope: Option<usize>,
}

#[derive(Default)]
struct ProgramReader<'t> {
    statements: StatementReader<'t>,
    instructions: Vec<Instruction>,
    open: Vec<OpenBlock>,
    /// The totals so far, in the order of `LIMITS`.
    totals: [u64; 3],
}

pub fn parse(text: &str) -> Result<Program> {
    limits::text_size(text.len())?;
    read(text).map_err(|error| textbook::offer(text, &error).unwrap_or(error))
}

/// Tells whether a text is meant as a program that allocates, even if it has a mistake. It is if its first
/// statements make an object and do something with pointers, and have neither functions nor conditions.
pub fn looks_like_a_program(text: &str) -> bool {
    let start = start_of(text, 10_000);
    let mut clauses = Clauses::new(start);
    // Java makes the array or the queue of a heap with `new` too.
    let (mut makes_an_object, mut uses_pointers) = (false, !start.contains(['<', '[', '(']));
    while let Ok(Some(clause)) = clauses.next_clause() {
        let words: Vec<&str> = clause.tokens.iter().map(|token| token.text).collect();
        if words.iter().any(|word| ["if", "while", "return", "def", "fn"].contains(word)) {
            return false;
        }
        makes_an_object |= words.windows(2).any(|pair| pair == ["=", "new"]);
        uses_pointers |= words.iter().any(|word| ["gc", "null", "repeat"].contains(word))
            || words.windows(3).any(|three| matches!(three, [".", _, "="] | ["add", "(", "new"]))
            || matches!(words[..], [_, "=", "new", _, "(", size, .., ")"] if whole_number(size).is_some());
    }
    makes_an_object && uses_pointers
}

fn read(text: &str) -> Result<Program> {
    let (mut clauses, mut reader) = (Clauses::new(text), ProgramReader::default());
    while let Some(mut clause) = clauses.next_clause()? {
        let rounds = rounds_of(&clause);
        if rounds.is_some() && clause.ending == Ending::Line {
            // The brace may stand on the next line.
            let brace = clauses.next_clause()?.filter(|next| next.tokens.is_empty());
            clause.ending = brace.map_or(Ending::Line, |brace| brace.ending);
        }
        match (rounds, clause.ending) {
            (Some(rounds), Ending::OpeningBrace) => reader.open_block(&clause, rounds)?,
            (Some(_), _) => return Err(on_line(clause.line, Error::invalid("a { must follow, and later a }"))),
            (None, Ending::OpeningBrace) => {
                let cause = "the only block is a loop with a number of rounds, as in “repeat 3 { … }”; \
                             there are no methods, constructors or conditions";
                return Err(on_line(clause.line, Error::invalid(cause)));
            }
            (None, _) => reader.add_statement(text, &clause)?,
        }
        if clause.ending == Ending::ClosingBrace {
            reader.close_block(clause.line)?;
        }
    }
    if let Some(block) = reader.open.last() {
        return Err(on_line(block.line, Error::invalid("this { is never closed")));
    }
    let ProgramReader { statements, instructions, totals, .. } = reader;
    Ok(Program { instructions, names: statements.names.into(), length: text.len(), statements_run: totals[1] })
}

/// If the clause is the head of a block, gives the number of times that the block runs.
fn rounds_of(clause: &Clause) -> Option<u64> {
    let words: Vec<&str> = clause.tokens.iter().map(|token| token.text).take(24).collect();
    match words[..] {
        ["repeat", rounds] | ["repeat", rounds, "times"] | ["repeat", "(", rounds, ")"] => whole_number(rounds),
        ["for", "(", "int" | "long" | "var" | "let", counter, "=", first, ";", tested, "<", ref rest @ ..] => {
            let (last, step, beyond) = match *rest {
                ["=", last, ";", ref step @ .., ")"] => (last, step, 1),
                [end, ";", ref step @ .., ")"] => (end, step, 0),
                _ => return None,
            };
            let counts_up = [&[counter, "+", "+"][..], &["+", "+", counter], &[counter, "+", "=", "1"]].contains(&step);
            let rounds = whole_number(last)?.saturating_add(beyond).saturating_sub(whole_number(first)?);
            (counts_up && tested == counter).then_some(rounds)
        }
        // The class and the `main` that Java needs around its statements run once.
        ["class", _] | ["public", "class", _] => Some(1),
        _ => words.windows(3).any(|three| three == ["void", "main", "("]).then_some(1),
    }
    .filter(|_| words[0] == "for" || !words.contains(&"="))
}

impl<'t> ProgramReader<'t> {
    fn runs(&self) -> u64 {
        self.open.last().map_or(1, |block| block.runs)
    }

    fn open_block(&mut self, head: &Clause, rounds: u64) -> Result<()> {
        if self.open.len() == MOST_NESTING {
            let cause = format!("the loops are nested past the limit of {MOST_NESTING} levels");
            return Err(on_line(head.line, Error::too_large(cause)));
        }
        let (runs, start) = (self.runs().saturating_mul(rounds), self.instructions.len());
        let scope = (head.tokens[0].text == "for").then_some(self.statements.declared.len());
        self.open.push(OpenBlock { line: head.line, offset: head.tokens[0].offset, rounds, runs, start, scope });
        self.instructions.extend((rounds > 1).then_some(Instruction::Repeat(rounds)));
        Ok(())
    }

    fn close_block(&mut self, line: u32) -> Result<()> {
        if let Some(&OpenBlock { scope: Some(kept), offset, .. }) = self.open.last() {
            for variable in self.statements.end_scope(kept) {
                self.add_action(Action::Assign(Path { variable, fields: Vec::new() }, Source::Null), line, offset)?;
            }
        }
        let block = self.open.pop().ok_or_else(|| on_line(line, Error::invalid("this } has no { before it")))?;
        match (block.rounds, self.instructions.len() - block.start) {
            (0 | 1, _) => {}
            // A loop that does nothing must not take time.
            (_, 1) => self.instructions.truncate(block.start),
            _ => self.instructions.push(Instruction::EndOfLoop),
        }
        Ok(())
    }

    fn add_statement(&mut self, text: &'t str, clause: &Clause<'t>) -> Result<()> {
        let action = self.statements.read(text, clause).map_err(|error| on_line(clause.line, error))?;
        action.map_or(Ok(()), |action| self.add_action(action, clause.line, clause.tokens[0].offset))
    }

    fn add_action(&mut self, action: Action, line: u32, offset: usize) -> Result<()> {
        if self.runs() == 0 {
            return Ok(());
        }
        let (runs, outermost_loop) = (self.runs(), self.open.iter().find(|block| block.rounds > 1));
        for ((total, cost), (limit, verb, noun)) in self.totals.iter_mut().zip(costs(&action)).zip(LIMITS) {
            *total = total.saturating_add(cost.saturating_mul(runs));
            if *total > limit {
                let cause = format!("the program would {verb} more than the limit of {} {noun}", grouped(limit));
                return Err(on_line(outermost_loop.map_or(line, |block| block.line), Error::too_large(cause)));
            }
        }
        let offset = outermost_loop.map_or(offset, |block| block.offset) as u32;
        self.instructions.push(Instruction::Run(Statement { line, offset, action }));
        Ok(())
    }
}

/// Gives what running a statement once counts against each of `LIMITS`.
fn costs(action: &Action) -> [u64; 3] {
    let (Action::Assign(target, source) | Action::Append(target, source)) = action else { return [0, 1, 0] };
    let read = if let Source::Read(path) = source { path.fields.len() } else { 0 };
    [matches!(source, Source::New { .. }).into(), 1, (target.fields.len() + read) as u64]
}

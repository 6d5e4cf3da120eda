//! The language of a program that allocates. `docs/collectors.md` describes it.

mod blocks;
mod statement;
pub mod textbook;
mod tokens;
mod writing;

use crate::schema::SCRIPT;
use faultline_base::{Error, Place};
use std::rc::Rc;

pub use blocks::{looks_like_a_program, parse};

/// The size of an object whose `new` gives none.
pub const USUAL_SIZE: u64 = 10;

/// An index into [`Program::names`].
pub type NameId = u32;

/// The statements stand in one list, in which a loop is its body between two markers.
#[derive(Clone, Default)]
pub struct Program {
    pub instructions: Vec<Instruction>,
    /// The names of variables, fields and classes.
    pub names: Rc<[String]>,
    /// The length of the text, in bytes.
    pub length: usize,
    /// How many statements it runs.
    pub statements_run: u64,
}

#[derive(Clone)]
pub enum Instruction {
    Run(Statement),
    /// Starts a loop of so many rounds, which are at least two.
    Repeat(u64),
    EndOfLoop,
}

#[derive(Clone)]
pub struct Statement {
    pub line: u32,
    /// Where in the text the statement starts or, if it is in a loop, where the outermost loop does.
    pub offset: u32,
    pub action: Action,
}

#[derive(Clone, PartialEq)]
pub enum Action {
    Assign(Path, Source),
    /// Stores the pointer in a new element of the object, as `list.add(x)` does.
    Append(Path, Source),
    MinorCollection,
    FullCollection,
}

#[derive(Clone, PartialEq)]
pub enum Source {
    Null,
    New { class: NameId, size: u64 },
    Read(Path),
}

/// A variable, and the fields that are followed from it.
#[derive(Clone, PartialEq)]
pub struct Path {
    pub variable: NameId,
    pub fields: Vec<FieldName>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FieldName {
    Named(NameId),
    Element(u32),
}

impl Program {
    /// Lists the statements in the order in which they run.
    pub fn executed(&self) -> impl Iterator<Item = &Statement> {
        // Each open loop has the position of its body, and the number of rounds that are still to end.
        let (mut next, mut loops) = (0, Vec::<(usize, u64)>::new());
        std::iter::from_fn(move || {
            loop {
                let instruction = self.instructions.get(next)?;
                next += 1;
                match instruction {
                    Instruction::Run(statement) => return Some(statement),
                    Instruction::Repeat(rounds) => loops.push((next, *rounds)),
                    Instruction::EndOfLoop => {
                        if let Some((body, rounds @ 2..)) = loops.pop() {
                            loops.push((body, rounds - 1));
                            next = body;
                        }
                    }
                }
            }
        })
    }

    pub fn name(&self, name: NameId) -> &str {
        &self.names[name as usize]
    }
}

/// Gives an error this line of the program as its place.
pub fn on_line(line: u32, error: Error) -> Error {
    error.within(&format!("line {line}")).at(Place::cell(SCRIPT.key, line as usize, 0))
}

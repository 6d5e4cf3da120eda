//! Makes programs that are valid by construction, for the search and for the Random button.

use super::graph::Graph;
use super::input::{Collector, GcProgramInput, Script};
use super::language::{Action, FieldName, Instruction, Path, Program, Source, Statement, USUAL_SIZE};
use crate::input::Settings;
use faultline_base::{Draft, Rng};

/// The variables come first, then the fields, and last the class.
const NAMES: [&str; 6] = ["a", "b", "c", "next", "other", "Node"];
pub const NEXT: FieldName = FieldName::Named(3);
const OTHER: FieldName = FieldName::Named(4);
const NODE: u32 = 5;

pub fn path(variable: u32, fields: &[FieldName]) -> Path {
    Path { variable, fields: fields.into() }
}

pub fn new_node(size: u64) -> Source {
    Source::New { class: NODE, size }
}

impl Script {
    /// Makes a script without statements, whose names are those of this file.
    pub fn blank(eden: u64, settings: Settings) -> Self {
        let program = Program { names: NAMES.map(String::from).into(), ..Program::default() };
        Self { program, collector: Collector::Generational, eden, settings }
    }

    /// Gives the same script with these statements, one on each line.
    pub fn with_actions(&self, actions: impl IntoIterator<Item = Action>) -> Self {
        let statement = |(line, action)| Instruction::Run(Statement { line, offset: 0, action });
        let instructions: Vec<Instruction> = (1..).zip(actions).map(statement).collect();
        let (statements_run, names) = (instructions.len() as u64, self.program.names.clone());
        Self { program: Program { instructions, names, length: 0, statements_run }, ..*self }
    }

    /// Writes the script as an input, with every round of its loops spelt out.
    pub fn written(&self) -> GcProgramInput {
        let lines: Vec<String> = self.program.executed().map(|one| self.program.action_text(&one.action)).collect();
        let Settings { capacity, ratio, max_threshold } = self.settings;
        let collector = Some(self.collector).filter(|collector| *collector != Collector::Generational);
        GcProgramInput { script: lines.join("\n"), eden: self.eden, capacity, ratio, max_threshold, collector }
    }
}

fn random_action(rng: &mut Rng, sizes: &[u64]) -> Action {
    let any_path = |rng: &mut Rng| {
        let fields: Vec<FieldName> = (0..rng.pick(&[0, 0, 1, 1, 2])).map(|_| rng.pick(&[NEXT, NEXT, OTHER])).collect();
        path(rng.between(0, 2), &fields)
    };
    let source = match rng.below(20) {
        0..4 => return Action::MinorCollection,
        4 => return Action::FullCollection,
        5..7 => Source::Null,
        7..12 => new_node(rng.pick(sizes)),
        _ => Source::Read(any_path(rng)),
    };
    Action::Assign(any_path(rng), source)
}

/// Fills a blank script with statements that make objects of these sizes. The last statement is `gc`.
pub fn filled(blank: &Script, length: usize, sizes: &[u64], rng: &mut Rng) -> Script {
    let mut graph = Graph::new(blank);
    let mut actions = Vec::new();
    while actions.len() + 1 < length {
        let statement = Statement { line: 0, offset: 0, action: random_action(rng, sizes) };
        let is_worth_it = !actions.is_empty() || matches!(statement.action, Action::Assign(_, Source::New { .. }));
        if is_worth_it && graph.execute(&statement).is_ok() {
            actions.push(statement.action);
        }
    }
    blank.with_actions(actions.into_iter().chain([Action::MinorCollection]))
}

pub fn random_program(rng: &mut Rng) -> Draft {
    let blank = Script::blank(100, Settings { capacity: 60, ratio: 50, max_threshold: 3 });
    Draft::of(&filled(&blank, 14, &[USUAL_SIZE, USUAL_SIZE, 20], rng).written())
}

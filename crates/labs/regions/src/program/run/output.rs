//! What a program's run gives: its errors for the API and the editor, and its constraints as a graph.

use super::narration::heading;
use super::solved::Solved;
use crate::input::{Input, PointSets};
use crate::view::SOURCE;
use faultline_base::{Draft, Name, Sentence, ViewOptions, list, map};
use faultline_core::run::ResultRow;
use faultline_core::run::{SourceMark, SourceNotes};
use faultline_rust::constraint_graph::PointPairs;
use faultline_rust::explain::Explanation;
use faultline_rust::facts::{Problem, SourcePoint};
use serde::Serialize;

pub const ERRORS_SHOWN: usize = 30;

/// The borrow checker's verdict on a Rust program.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ProgramOutput {
    /// The errors, sorted by line. The list is empty if the program is accepted.
    errors: Vec<ProgramError>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ProgramError {
    /// rustc's error code, such as `E0502`. There is none for “lifetime may not live long enough”.
    code: Option<String>,
    /// The line that rustc points at, counted from 1.
    line: u32,
    message: String,
    /// Present if the code is safe here, and only today's compiler cannot prove it: Polonius reports no such error.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    cautious: Option<bool>,
}

#[cfg(feature = "typescript")]
pub fn declare_types(types: &mut faultline_core::lab::typescript::Declarations) {
    types.add_alias("ProgramInput", "{ program: string, edition?: 2024 | 2021 }");
    let output = types.add::<ProgramOutput>();
    types.forms.push(("ProgramInput".into(), output));
}

/// Gives an error's message as a whole sentence.
pub fn message(problem: &Problem) -> Sentence {
    problem.diagnostic.message.clone().capitalised()
}

/// Gives all that is said of an error, as plain text: what happens, its cause, the rule, and what usually helps.
pub fn sentences(problem: &Problem) -> String {
    let Explanation { cause, advice } = &problem.explanation;
    Sentence::paragraph(&[&message(problem), cause, &problem.diagnostic.rule.as_str().into(), advice]).with_backticks()
}

pub fn output(solved: Solved) -> ProgramOutput {
    let error = |problem @ Problem { diagnostic, .. }: &Problem| ProgramError {
        code: diagnostic.code.clone(),
        line: diagnostic.span.line(),
        message: sentences(problem),
        cautious: diagnostic.is_cautious.then_some(true),
    };
    ProgramOutput { errors: solved.reported().map(error).collect() }
}

pub fn rows(solved: Solved) -> Vec<ResultRow> {
    let places: Vec<_> = solved.reported().map(|problem| (&problem.diagnostic.code, problem.diagnostic.span)).collect();
    let verdict =
        ResultRow::new("verdict", if places.is_empty() { "accepted" } else { "refused" }.into()).standing_for(&places);
    let row = |problem @ Problem { diagnostic, .. }: &Problem| {
        ResultRow::new(diagnostic.code.as_deref().unwrap_or("error"), message(problem).into_plain())
    };
    let edition = ResultRow::new("edition", solved.facts.edition.year().to_string());
    [verdict, edition].into_iter().chain(solved.reported().take(ERRORS_SHOWN).map(row)).collect()
}

pub fn source_notes(solved: Solved) -> SourceNotes {
    let mark = |problem @ Problem { diagnostic, .. }: &Problem| {
        let start = diagnostic.span.start;
        let end = diagnostic.span.end;
        let end_column = (end.line == start.line).then_some(end.column);
        SourceMark {
            line: start.line,
            column: start.column,
            end_column,
            message: format!("{}: {}", heading(diagnostic), message(problem).plain()),
        }
    };
    let mut view = map! {};
    let has_point = |line: u32| solved.facts.points.binary_search(&SourcePoint::Line(line)).is_ok();
    let line = |(number, text): (u32, &String)| {
        if has_point(number) { list![text.as_str(), f64::from(number)] } else { list![text.as_str()] }
    };
    view.set(SOURCE.key, (1..).zip(&solved.facts.lines).filter(|(_, text)| !text.is_empty()).map(line).collect());
    SourceNotes {
        marks: solved.reported().take(ERRORS_SHOWN).map(mark).collect(),
        plain_input: Draft::of(&graph(solved)),
        plain_view: ViewOptions(view),
        is_rejected: !solved.facts.problems.is_empty(),
        starts: None,
        borrows: None,
    }
}

/// Returns the program's constraints as a graph input. Under any code, it has the same lifetimes and conflicts.
fn graph(solved: Solved) -> Input {
    let instance = &solved.history.instance;
    let graph = solved.graph();
    let sets = |pairs: &PointPairs| {
        let named = |own: &[(u32, u32)]| {
            (
                instance.lifetime(own[0].0).clone(),
                own.iter().map(|pair| instance.point(pair.1).clone()).collect::<Vec<Name>>(),
            )
        };
        PointSets(pairs.0.chunk_by(|one, other| one.0 == other.0).map(named).collect())
    };
    let mut input = Input::new(instance.lifetimes.names.iter().cloned());
    input.edges = graph
        .constraints
        .iter()
        .map(|constraint| (instance.lifetime(constraint.into).clone(), instance.lifetime(constraint.from).clone()))
        .collect();
    input.demands = sets(&graph.live_at);
    input.universal = sets(&graph.universal);
    input.forbidden = sets(&graph.forbidden);
    input
}

//! Prints the errors and the facts.

use super::graph::GraphPrinter;
use super::{enclosed, indented, list};
use crate::analysis::Analysis;
use crate::errors::{Diagnostic, FoundError};
use crate::facts::{Facts, Problem, SourcePoint};

pub fn diagnostic(diagnostic: &Diagnostic) -> String {
    let Diagnostic { code, span, message, rule, conflict, notes, .. } = diagnostic;
    let mut lines = format!("{}\n{rule}\nconflict on line {}: {}\n", message.plain(), conflict.line, conflict.text);
    for note in notes {
        lines += &format!("note on line {}: {}\n", note.line, note.text);
    }
    let code = code.as_deref().unwrap_or("error");
    format!("{code} at {}:{}\n{}", span.start.line, span.start.column + 1, indented(&lines))
}

pub fn errors(analysis: &Analysis, errors: &[FoundError]) -> String {
    let printer = GraphPrinter::new(&analysis.body, analysis.declarations);
    let mut lines = String::new();
    for error in errors {
        lines += &diagnostic(&error.diagnostic);
        if let Some((lifetime, point)) = error.cause(analysis) {
            let point = match analysis.solution.ending_at(point) {
                Some(universal) => format!("the end of {}", printer.types.lifetime_id(universal)),
                None => format!("p{}", point.index()),
            };
            lines += &format!("    because {} contains {point}\n", printer.types.lifetime_id(lifetime));
        }
    }
    printer.heading() + &indented(if errors.is_empty() { "no errors" } else { &lines })
}

pub fn facts(facts: &Facts) -> String {
    let name = |lifetime: u32| &facts.lifetimes[lifetime as usize].name;
    let point = |point: u32| match facts.points[point as usize] {
        SourcePoint::Line(line) => line.to_string(),
        SourcePoint::Access(line, count) => format!("{line}#{count}"),
        SourcePoint::End(lifetime) => format!("end({})", name(lifetime)),
    };
    let with_code = (1..=facts.lines.len()).filter(|line| facts.has_code[line - 1]);
    let mut text = format!("{}, with code on lines {}\n", facts.edition, list(with_code, |line| line.to_string()));
    for function in &facts.functions {
        let mut lines = enclosed("jumps: ", list(&function.jumps, |(from, to)| format!("{from} to {to}")), "\n");
        for number in function.lifetimes.clone() {
            let lifetime = &facts.lifetimes[number as usize];
            let (line, end) = (lifetime.line, lifetime.lexical_end);
            lines += &format!("{}: {:?} from line {line}, lexically until line {end}\n", lifetime.name, lifetime.kind);
            lines += &enclosed("    live at ", list(facts.graph.live_at.of(number), point), "\n");
            lines += &enclosed("    from the caller ", list(facts.graph.universal.of(number), point), "\n");
            lines += &enclosed("    must end before ", list(facts.graph.forbidden.of(number), point), "\n");
        }
        for number in function.constraints.clone() {
            let constraint = facts.graph.constraints[number as usize];
            let line = facts.constraint_lines[number as usize];
            lines += &format!("{} outlives {}, by line {line}\n", name(constraint.into), name(constraint.from));
        }
        let (first, last) = (function.lines.start(), function.lines.end());
        text += &format!("fn {}, lines {first} to {last}\n{}", function.name, indented(&lines));
    }
    for problem in &facts.problems {
        let code = problem.diagnostic.code.as_deref().unwrap_or("error");
        let cause = list(problem.cause, |(lifetime, at)| format!(", if {} contains {}", name(lifetime), point(at)));
        text += &format!("{code} on line {}{cause}\n", problem.diagnostic.span.line());
    }
    for avoided in &facts.avoided_conflicts {
        text +=
            &format!("{} has ended by line {}: {}\n", name(avoided.lifetime), avoided.access.line, avoided.access.text);
    }
    text
}

pub fn explanations(facts: &Facts) -> String {
    let explained = |Problem { diagnostic, explanation, .. }: &Problem| {
        let parts =
            [&diagnostic.message, &explanation.cause, &explanation.advice].map(|part| part.with_backticks() + "\n");
        format!("{}\n{}", diagnostic.code.as_deref().unwrap_or("error"), indented(&parts.concat()))
    };
    facts.problems.iter().map(explained).collect()
}

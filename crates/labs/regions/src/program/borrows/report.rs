//! The words of the Borrows view: the verdict, each error in full, and what may be done with each variable.

use crate::program::execution::harm::consequence;
use crate::program::run::narration::heading;
use crate::program::run::output::{ERRORS_SHOWN, message};
use crate::program::run::solved::Solved;
use faultline_base::sentence::strong;
use faultline_base::words::count;
use faultline_base::{Sentence, sentence};
use faultline_core::picture::Hue;
use faultline_core::run::SourceMark;
use faultline_core::run::borrow_report::{BorrowReport, ExplainedError, Mention, VariableAnswers};
use faultline_interpreter::ending::Ending;
use faultline_rust::facts::Problem;
use faultline_rust::lanes::{Permission, Permissions};
use faultline_rust::source::Span;

/// Lists the errors, with those first that the chosen code has missed.
pub fn errors(solved: Solved<'_>) -> impl Iterator<Item = &Problem> {
    solved.missed().chain(solved.reported())
}

/// Says in a few sentences whether the program compiles, and why not.
pub fn verdict(solved: Solved) -> Sentence {
    let Some(first) = errors(solved).next() else {
        return sentence!("This program {}: every borrow and every move is in order.", strong("compiles"));
    };
    let heading = strong(heading(&first.diagnostic));
    let opening = match solved.facts.problems.len() {
        _ if !solved.is_reported(first) => sentence!("The checker misses {heading}"),
        1 => heading,
        total => sentence!("The first of {} is {heading}", count(total, "error")),
    };
    Sentence::paragraph(&[&sentence!("{opening}: {}", first.diagnostic.message), &first.explanation.cause])
}

pub fn report(solved: Solved, trial: Option<&Ending>) -> BorrowReport {
    let (problems, lanes) = (&solved.facts.problems, &solved.facts.lanes);
    let explained = |problem: &Problem| {
        let Problem { diagnostic, explanation, .. } = problem;
        let line = diagnostic.span.line();
        let shown = trial.and_then(|ending| consequence(problems, problem, ending));
        ExplainedError {
            heading: diagnostic
                .code
                .as_ref()
                .map_or_else(|| format!("A lifetime error, line {line}"), |code| format!("{code}, line {line}")),
            is_missed: !solved.is_reported(problem),
            message: message(problem),
            cause: explanation.cause.clone(),
            rule: diagnostic.rule.clone(),
            advice: explanation.advice.clone(),
            consequence: shown.map(|sentence| (sentence, matches!(trial, Some(Ending::Fault(_))))),
        }
    };
    let tinted = |&(Span { start, end }, name): &(Span, u32)| {
        let end_column = (end.line == start.line).then_some(end.column);
        let message = lanes.named_lifetimes[name as usize].clone();
        (SourceMark { line: start.line, column: start.column, end_column, message }, Hue::Lifetime(name as u8))
    };
    let mut report = BorrowReport {
        errors: errors(solved).take(ERRORS_SHOWN).map(explained).collect(),
        error_count: problems.len(),
        tinted: lanes.tied_code.iter().map(tinted).collect(),
        mentions: Vec::new(),
        variables: lanes.permissions.iter().map(|permissions| answers(permissions, &|_| false)).collect(),
    };
    for &(Span { start, end }, index) in &lanes.mentions {
        let permissions = &lanes.permissions[index as usize];
        let is_overlooked = |permission: &Permission| {
            permission.borrow.is_some_and(|lane| solved.has_cut_short(&lanes.lanes[lane as usize], start.line))
        };
        let mut index = index as usize;
        if permissions.answers.iter().any(is_overlooked) {
            index = report.variables.len();
            report.variables.push(answers(permissions, &is_overlooked));
        }
        report.mentions.push(Mention { line: start.line, columns: (start.column, end.column), answers: index });
    }
    report
}

/// `is_overlooked` tells whether wrong code has ended the borrow that should stand in the way.
fn answers(permissions: &Permissions, is_overlooked: &dyn Fn(&Permission) -> bool) -> VariableAnswers {
    let answer = |permission: &Permission| {
        if is_overlooked(permission) {
            (true, "The checker wrongly takes the borrow to have ended.".into())
        } else {
            (permission.is_granted, permission.reason.clone())
        }
    };
    let title = format!("{}: {}", permissions.name, permissions.type_name);
    VariableAnswers {
        title,
        is_a_reference: permissions.is_a_reference,
        answers: permissions.answers.each_ref().map(answer),
    }
}

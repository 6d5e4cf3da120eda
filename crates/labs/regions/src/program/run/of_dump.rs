//! Turns a dump that has its source beside it into facts, so that it can be drawn like a program.

use crate::annotations::TEMPORARY;
use crate::dump_errors::DumpError;
use crate::history::LifetimeHistory;
use crate::view::View;
use faultline_rust::explain::Explanation;
use faultline_rust::facts::{Facts, FunctionFacts, LifetimeFacts, LifetimeKind, Problem, SourcePoint};

/// The most statements of a dump that is drawn like a program. With more, making its facts at each step would be slow.
const MOST_STATEMENTS: usize = 5_000;

/// Returns the errors that were found when the dump was read, as far as the current constraints still cause them.
pub fn problems(history: &LifetimeHistory, view: &View) -> Vec<Problem> {
    let instance = &history.instance;
    let problem = |error: &DumpError| {
        let cause = instance.lifetimes.find(&error.lifetime).zip(instance.point_named(&error.point))?;
        Some(Problem { diagnostic: error.diagnostic(), explanation: Explanation::default(), cause: Some(cause) })
    };
    view.errors
        .iter()
        .filter_map(problem)
        .filter(|problem| problem.cause.is_some_and(|(lifetime, point)| history.least().holds(lifetime, point)))
        .collect()
}

/// Returns None unless the view has a dump and its source. The graph is left empty, since the picture uses the
/// solver's.
pub fn facts(history: &LifetimeHistory, view: &View) -> Option<Facts> {
    if view.source.is_empty() || !(1..=MOST_STATEMENTS).contains(&view.listing.len()) {
        return None;
    }
    let instance = &history.instance;
    let lines: Vec<String> = view.source.iter().map(|line| line.text.clone()).collect();
    let mut points = vec![SourcePoint::End(0); instance.points.len()];
    let mut has_code = vec![false; lines.len()];
    let mut is_cleanup = false;
    for statement in view.listing.iter() {
        let text = statement.text.trim_start();
        if text.starts_with("bb") {
            is_cleanup = text.contains("(cleanup)");
        }
        if let Some(point) = statement.point.as_ref().and_then(|name| instance.point_named(name)) {
            let line = statement.source_line.filter(|line| (1..=lines.len()).contains(line) && !is_cleanup);
            points[point as usize] = line.map_or(SourcePoint::Access(0, 0), |line| SourcePoint::Line(line as u32));
            if let Some(line) = line {
                has_code[line - 1] = true;
            }
        }
    }
    let first = has_code.iter().position(|has| *has)? as u32 + 1;
    let last = has_code.iter().rposition(|has| *has)? as u32 + 1;

    let problems = problems(history, view);
    let mut labels = vec![None; instance.graph.lifetimes];
    for (name, label) in &view.labels {
        if let Some(lifetime) = instance.lifetimes.find(name) {
            labels[lifetime as usize] = Some(label);
        }
    }
    let facts_of = |lifetime: u32| {
        let label = labels[lifetime as usize];
        let name = instance.lifetime(lifetime);
        let is_in_error = problems.iter().any(|problem| problem.cause.is_some_and(|cause| cause.0 == lifetime));
        let mut lines =
            history.least().of(lifetime).filter_map(|point| points[point as usize].line()).filter(|line| *line > 0);
        let has_several_lines = label.is_some() && lines.next().is_some_and(|first| lines.any(|other| other != first));
        let kind = match label {
            _ if is_in_error => LifetimeKind::Borrow,
            Some(label) if label != TEMPORARY && Some(name) != view.implied.as_ref() && has_several_lines => {
                if label.starts_with('&') { LifetimeKind::Borrow } else { LifetimeKind::Variable }
            }
            _ => LifetimeKind::Unnamed,
        };
        let name = label.map_or_else(|| name.to_string(), |label| label.replace(char::is_control, ""));
        LifetimeFacts { name, kind, function: 0, line: first, lexical_end: first }
    };
    let lifetimes: Vec<LifetimeFacts> = (0..instance.graph.lifetimes as u32).map(facts_of).collect();
    let mut constraint_lines = vec![0; instance.graph.constraints.len()];
    for (left, right, position) in &view.spans {
        let Some((into, from)) = instance.lifetimes.find(left).zip(instance.lifetimes.find(right)) else { continue };
        for &constraint in history
            .incoming()
            .of(into)
            .iter()
            .filter(|&&constraint| instance.graph.constraints[constraint as usize].from == from)
        {
            constraint_lines[constraint as usize] =
                position.rsplit(':').nth(1).and_then(|line| line.parse().ok()).unwrap_or(0);
        }
    }
    let function = FunctionFacts {
        is_closure: false,
        name: String::new(),
        lines: first..=last,
        lifetimes: 0..lifetimes.len() as u32,
        constraints: 0..constraint_lines.len() as u32,
        jumps: Vec::new(),
    };
    Some(Facts {
        lines,
        has_code,
        functions: vec![function],
        lifetimes,
        points,
        constraint_lines,
        problems,
        ..Facts::default()
    })
}

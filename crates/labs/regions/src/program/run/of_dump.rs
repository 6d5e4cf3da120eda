//! A dump that has its source beside it, as the picture of a program takes it.

use crate::annotations::TEMPORARY;
use crate::dump_errors::DumpError;
use crate::history::RegionHistory;
use crate::view::View;
use faultline_rust::facts::{Facts, FunctionFacts, Kind, Lifetime, Moment, Problem};

/// With more statements, working this out at each step would be slow.
const MOST_STATEMENTS: usize = 5_000;

/// The errors that were found when the dump was read.
pub fn problems(history: &RegionHistory, view: &View) -> Vec<Problem> {
    let instance = &history.instance;
    let problem = |error: &DumpError| {
        let cause = instance.regions.find(&error.region).zip(instance.point_named(&error.point))?;
        Some(Problem { diagnostic: error.diagnostic(), cause: Some(cause) })
    };
    view.errors
        .iter()
        .filter_map(problem)
        .filter(|problem| problem.cause.is_some_and(|(region, point)| history.least().holds(region, point)))
        .collect()
}

/// None unless the view has a dump and its source. The graph is left out: the picture takes the solver's.
pub fn facts(history: &RegionHistory, view: &View) -> Option<Facts> {
    if view.source.is_empty() || !(1..=MOST_STATEMENTS).contains(&view.listing.len()) {
        return None;
    }
    let (instance, lines): (_, Vec<String>) =
        (&history.instance, view.source.iter().map(|line| line.text.clone()).collect());
    let (mut points, mut has_code, mut is_cleanup) =
        (vec![Moment::End(0); instance.points.len()], vec![false; lines.len()], false);
    for statement in view.listing.iter() {
        let text = statement.text.trim_start();
        is_cleanup = if text.starts_with("bb") { text.contains("(cleanup)") } else { is_cleanup };
        if let Some(point) = statement.point.as_ref().and_then(|name| instance.point_named(name)) {
            let line = statement.source_line.filter(|line| (1..=lines.len()).contains(line) && !is_cleanup);
            points[point as usize] = line.map_or(Moment::Access(0, 0), |line| Moment::Line(line as u32));
            line.inspect(|line| has_code[line - 1] = true);
        }
    }
    let [first, last] =
        [has_code.iter().position(|has| *has)?, has_code.iter().rposition(|has| *has)?].map(|index| index as u32 + 1);

    let (problems, mut labels) = (problems(history, view), vec![None; instance.graph.regions]);
    for (name, label) in &view.labels {
        instance.regions.find(name).inspect(|&region| labels[region as usize] = Some(label));
    }
    let lifetime = |region: u32| {
        let (label, name) = (labels[region as usize], instance.region(region));
        let is_in_error = problems.iter().any(|problem| problem.cause.is_some_and(|cause| cause.0 == region));
        let mut lines =
            history.least().of(region).filter_map(|point| points[point as usize].line()).filter(|line| *line > 0);
        let has_several_lines = label.is_some() && lines.next().is_some_and(|first| lines.any(|other| other != first));
        let kind = match label {
            _ if is_in_error => Kind::Borrow,
            Some(label) if label != TEMPORARY && Some(name) != view.implied.as_ref() && has_several_lines => {
                if label.starts_with('&') { Kind::Borrow } else { Kind::Variable }
            }
            _ => Kind::Unnamed,
        };
        let name = label.map_or_else(|| name.to_string(), |label| label.replace(char::is_control, ""));
        Lifetime { name, kind, function: 0, line: first, lexical_end: first }
    };
    let lifetimes: Vec<Lifetime> = (0..instance.graph.regions as u32).map(lifetime).collect();
    let mut link_lines = vec![0; instance.graph.links.len()];
    for (left, right, position) in &view.spans {
        let Some((into, from)) = instance.regions.find(left).zip(instance.regions.find(right)) else { continue };
        for &link in
            history.incoming().of(into).iter().filter(|&&link| instance.graph.links[link as usize].from == from)
        {
            link_lines[link as usize] = position.rsplit(':').nth(1).and_then(|line| line.parse().ok()).unwrap_or(0);
        }
    }
    let function = FunctionFacts {
        name: String::new(),
        lines: first..=last,
        lifetimes: 0..lifetimes.len() as u32,
        links: 0..link_lines.len() as u32,
        jumps: Vec::new(),
    };
    Some(Facts {
        lines,
        has_code,
        functions: vec![function],
        lifetimes,
        points,
        link_lines,
        problems,
        ..Facts::default()
    })
}

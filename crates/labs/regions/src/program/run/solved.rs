//! A program's constraints, solved under some rules, and the errors that follow from that solution.

use crate::history::RegionHistory;
use crate::input::Strategy;
use crate::instance::Instance;
use crate::run::Run;
use faultline_base::Name;
use faultline_base::name::Numbering;
use faultline_base::sorting::sort_numbers;
use faultline_core::rules::CompiledRules;
use faultline_core::run::Keep;
use faultline_rust::constraint_graph::Graph;
use faultline_rust::facts::{Facts, Moment, Problem};

#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub facts: &'a Facts,
    pub history: &'a RegionHistory,
}

pub fn solve(facts: &mut Facts, rules: CompiledRules, strategy: Strategy, keep: Keep) -> Run {
    let mut regions = Numbering::default();
    facts.lifetimes.iter().for_each(|lifetime| _ = regions.add(lifetime.name.as_str().into()));
    let points = facts.points.iter().map(|&moment| point_name(facts, moment)).collect();
    Run::new(
        Instance { graph: std::mem::take(&mut facts.graph), regions, points, warnings: Vec::new() },
        rules,
        strategy,
        keep,
    )
}

impl<'a> Solved<'a> {
    pub fn graph(self) -> &'a Graph {
        &self.history.instance.graph
    }

    /// Under wrong rules a lifetime may be too short to meet its conflict, or the conflict may go unreported.
    pub fn is_reported(self, problem: &Problem) -> bool {
        let log = &self.history.log;
        problem.cause.is_none_or(|(lifetime, point)| {
            log.points.holds(lifetime, point) && log.violations.binary_search(&lifetime).is_ok()
        })
    }

    pub fn reported(self) -> impl Iterator<Item = &'a Problem> {
        self.facts.problems.iter().filter(move |problem| self.is_reported(problem))
    }

    pub fn missed(self) -> impl Iterator<Item = &'a Problem> {
        self.facts.problems.iter().filter(move |problem| !self.is_reported(problem))
    }

    /// The lines among some points, in order.
    pub fn lines(self, points: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut lines: Vec<u32> = points
            .filter_map(
                |point| if let Moment::Line(line) = self.facts.points[point as usize] { Some(line) } else { None },
            )
            .collect();
        sort_numbers(&mut lines, &|one, other| one.cmp(&other));
        lines.dedup();
        lines
    }

    /// The points that a lifetime starts with.
    pub fn own_points(self, lifetime: u32) -> impl Iterator<Item = u32> {
        self.graph().demands.of(lifetime).chain(self.graph().universal.of(lifetime))
    }
}

fn point_name(facts: &Facts, moment: Moment) -> Name {
    match moment {
        Moment::Line(line) => Name::Number(line.into()),
        Moment::Access(line, count) => format!("{line}#{count}").into(),
        Moment::End(lifetime) => format!("end({})", facts.lifetimes[lifetime as usize].name).into(),
    }
}

//! A program's constraints as the chosen code solves them, and the errors that follow from that solution.

use crate::history::LifetimeHistory;
use crate::instance::Instance;
use crate::points::Points;
use crate::run::RegionsRecording;
use crate::strategy::Strategy;
use faultline_base::Name;
use faultline_base::name::Numbering;
use faultline_base::sorting::sort_numbers;
use faultline_core::run::RunOptions;
use faultline_rust::constraint_graph::Graph;
use faultline_rust::facts::{Facts, Problem, SourcePoint};
use faultline_rust::lanes::Lane;

#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub facts: &'a Facts,
    pub history: &'a LifetimeHistory,
}

pub fn solve(facts: &mut Facts, strategy: Strategy, options: RunOptions) -> RegionsRecording {
    let mut lifetimes = Numbering::default();
    for lifetime in &facts.lifetimes {
        lifetimes.add(lifetime.name.as_str().into());
    }
    let points = facts.points.iter().map(|&source_point| point_name(facts, source_point)).collect();
    RegionsRecording::new(
        Instance { graph: std::mem::take(&mut facts.graph), lifetimes, points, warnings: Vec::new() },
        strategy,
        options,
    )
}

impl<'a> Solved<'a> {
    pub fn graph(self) -> &'a Graph {
        &self.history.instance.graph
    }

    /// Returns whether the run finds an error. Under wrong code a lifetime may be too short to reach its conflict, or
    /// the conflict may go unreported.
    pub fn is_reported(self, problem: &Problem) -> bool {
        let log = &self.history.log;
        problem.cause.is_none_or(|(lifetime, point)| {
            log.points.holds(lifetime, point) && log.conflicts.binary_search(&lifetime).is_ok()
        })
    }

    pub fn reported(self) -> impl Iterator<Item = &'a Problem> {
        self.facts.problems.iter().filter(move |problem| self.is_reported(problem))
    }

    pub fn missed(self) -> impl Iterator<Item = &'a Problem> {
        self.facts.problems.iter().filter(move |problem| !self.is_reported(problem))
    }

    /// Returns whether a borrow should last on this line, and wrong code has left its lifetime too short for that.
    pub fn has_cut_short(self, lane: &Lane, line: u32) -> bool {
        let Ok(point) = self.facts.points.binary_search(&SourcePoint::Line(line)) else { return false };
        let is_in = |points: &Points| lane.lifetimes.iter().any(|&lifetime| points.holds(lifetime, point as u32));
        !lane.lifetimes.is_empty() && !is_in(&self.history.log.points) && is_in(self.history.least())
    }

    /// Returns the lines among the points, in order.
    pub fn lines(self, points: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut lines = Vec::new();
        for point in points {
            if let SourcePoint::Line(line) = self.facts.points[point as usize] {
                lines.push(line);
            }
        }
        sort_numbers(&mut lines, &|one, other| one.cmp(&other));
        lines.dedup();
        lines
    }

    /// Returns the points that a lifetime starts with.
    pub fn own_points(self, lifetime: u32) -> impl Iterator<Item = u32> {
        self.graph().live_at.of(lifetime).chain(self.graph().universal.of(lifetime))
    }
}

fn point_name(facts: &Facts, source_point: SourcePoint) -> Name {
    match source_point {
        SourcePoint::Line(line) => Name::Number(line.into()),
        SourcePoint::Access(line, count) => format!("{line}#{count}").into(),
        SourcePoint::End(lifetime) => format!("end({})", facts.lifetimes[lifetime as usize].name).into(),
    }
}

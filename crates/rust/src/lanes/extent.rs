//! Turns a set of points into stretches of lines.

use crate::ids::PointId;
use crate::lower::graph::{Body, CfgStatement, Rvalue};
use faultline_base::sorting::sort_numbers;

/// The lines on which a function has any statement, in order.
pub struct CodeLines(Vec<u32>);

fn sorted(mut lines: Vec<u32>) -> Vec<u32> {
    lines.dedup();
    sort_numbers(&mut lines, &|one, other| one.cmp(&other));
    lines.dedup();
    lines
}

impl CodeLines {
    pub fn of(body: &Body) -> Self {
        Self(sorted(body.nodes.iter().filter(|node| !node.is_cleanup).map(|node| node.span.line()).collect()))
    }

    pub fn has_any_between(&self, before: u32, after: u32) -> bool {
        self.0.get(self.0.partition_point(|&line| line <= before)).is_some_and(|&line| line < after)
    }
}

/// Returns the lines of the points, in order, from the line `start` on. A call comes after its arguments, so whatever
/// it needs is needed on all of its lines.
pub fn lines_of(body: &Body, points: &[PointId], start: u32) -> Vec<u32> {
    let mut lines = vec![start];
    for node in points.iter().map(|&point| &body.nodes[point]) {
        let has_parts = matches!(&node.statement, CfgStatement::Assign(_, value) if !matches!(value, Rvalue::Use(_)));
        lines.extend(node.span.line().max(start)..=if has_parts { node.span.end.line } else { node.span.line() });
    }
    sorted(lines)
}

/// Joins lines into stretches, except between the two lines for which `is_a_gap` holds.
pub fn stretches(lines: &[u32], is_a_gap: &dyn Fn(u32, u32) -> bool) -> Vec<(u32, u32)> {
    lines.chunk_by(|&before, &after| !is_a_gap(before, after)).map(|run| (run[0], run[run.len() - 1])).collect()
}

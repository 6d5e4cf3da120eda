//! The control flow between the lines of a function.

use crate::ids::PointId;
use crate::lower::graph::{Body, CfgStatement};

/// The most drops and storage statements that are skipped to find the line on which a jump lands.
const FARTHEST: usize = 500;

fn is_bookkeeping(statement: &CfgStatement) -> bool {
    matches!(statement, CfgStatement::StorageLive(_) | CfgStatement::StorageDead(_) | CfgStatement::Drop(..))
}

/// Returns the pairs of lines between which a branch, a loop, a `break` or a `return` jumps back, or skips some code.
pub fn jumps(body: &Body, has_code: &[bool]) -> Vec<(u32, u32)> {
    let landing = |start: PointId| {
        let onward = std::iter::successors(Some(start), |&point| body.nodes[point].next);
        onward.take(FARTHEST).map(|point| &body.nodes[point]).find(|node| !is_bookkeeping(&node.statement))
    };
    let mut jumps = Vec::new();
    for (point, node) in body.nodes.iter_enumerated().skip(1).filter(|(_, node)| !node.is_cleanup) {
        let from = node.span.line();
        if body.predecessors[point].iter().any(|&before| body.goes_round_a_loop(before, point)) {
            jumps.push((node.span.end.line, from));
        } else if node.alternative.is_some() || matches!(node.statement, CfgStatement::Pass) {
            let successors = [node.next, node.alternative].into_iter().flatten();
            let targets = successors.filter_map(landing).map(|node| node.span.line());
            let skips_code = |to: &u32| *to < from || (from + 1..*to).any(|line| has_code[line as usize - 1]);
            jumps.extend(targets.filter(skips_code).map(|to| (from, to)));
        }
    }
    jumps.retain(|(from, to)| from != to);
    jumps.sort_unstable();
    jumps.dedup();
    jumps
}

//! The control flow between lines, for drawing.

use crate::lower::graph::{Body, Point, Statement};

/// How far the ends of scopes are followed to find where a jump lands.
const FARTHEST: usize = 500;

fn is_bookkeeping(statement: &Statement) -> bool {
    matches!(statement, Statement::StorageLive(_) | Statement::StorageDead(_) | Statement::Drop(..))
}

/// Where a branch, a loop, a `break` or a `return` leads to another line than the next.
pub fn jumps(body: &Body, has_code: &[bool]) -> Vec<(u32, u32)> {
    let landing = |start: Point| {
        let way = std::iter::successors(Some(start), |&point| body.nodes[point].next[0]);
        way.take(FARTHEST).map(|point| &body.nodes[point]).find(|node| !is_bookkeeping(&node.statement))
    };
    let mut jumps = Vec::new();
    for (point, node) in body.nodes.iter().enumerate().skip(1).filter(|(_, node)| !node.is_cleanup) {
        let from = node.span.line();
        if body.predecessors[point].iter().any(|&before| body.rank[before] >= body.rank[point]) {
            jumps.push((node.span.end.line, from));
        } else if node.next[1].is_some() || matches!(node.statement, Statement::Pass) {
            let targets =
                node.next[..2].iter().flatten().filter_map(|&next| landing(next)).map(|node| node.span.line());
            let skips_code = |to: &u32| *to < from || (from + 1..*to).any(|line| has_code[line as usize - 1]);
            jumps.extend(targets.filter(skips_code).map(|to| (from, to)));
        }
    }
    jumps.retain(|(from, to)| from != to);
    jumps.sort_unstable();
    jumps.dedup();
    jumps
}

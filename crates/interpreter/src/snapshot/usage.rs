//! Tells whether a variable may still be used, so that a borrow which has ended can be drawn as such.

use crate::machine::Frame;
use faultline_rust::runnable::{CfgStatement, LocalId};
use index_vec::index_vec;

/// Tells whether the frame's line uses the variable, or some way onward from there does before it is assigned again.
pub fn may_be_used(frame: &Frame, local: LocalId) -> bool {
    let graph = frame.instance.own.as_ref().and_then(|own| own.graph());
    let (Some(graph), Some(source)) = (graph, frame.instruction().and_then(|instruction| instruction.source)) else {
        return true;
    };
    let mut on_its_line = graph.nodes.iter().filter(|node| node.step_line == frame.line);
    if on_its_line.any(|node| node.used_locals().contains(&local)) {
        return true;
    }
    let mut is_seen = index_vec![false; graph.nodes.len()];
    let mut waiting = vec![source.point];
    while let Some(point) = waiting.pop() {
        let node = &graph.nodes[point];
        let drops_it = matches!(&node.statement, CfgStatement::Drop(place, _) if place.local == local);
        if drops_it || node.used_locals().contains(&local) {
            return true;
        } else if !std::mem::replace(&mut is_seen[point], true) && !node.overwrites(local) {
            waiting.extend(node.next.into_iter().chain(node.alternative));
        }
    }
    false
}

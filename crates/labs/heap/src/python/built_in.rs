//! Our own algorithm, on an array that other code has left. It need not be a heap.

use crate::conditions::code_template;
use crate::convention::Convention;
use crate::instance::Node;
use crate::moves::Heap;
use crate::output::Direction;
use faultline_base::OrHalt;
use faultline_core::run::Keep;
use faultline_core::run::Recorder;

pub struct Outcome {
    pub nodes: Vec<Node>,
    pub direction: Direction,
}

/// To `act`, a node's id is its slot, and the id of `added` is the next number.
pub fn run(
    nodes: &[Node],
    added: Option<Node>,
    convention: Convention,
    act: impl FnOnce(&mut Heap) -> OrHalt,
) -> Outcome {
    let code = code_template(convention).correct();
    let numbered: Vec<Node> = (0..).zip(nodes).map(|(id, node)| Node { id, ..*node }).collect();
    let mut heap = Heap::new(&numbered, convention, &code, Recorder::new(Keep::OnlyTheEnd));
    // The correct code halts only at the limit of steps, and what it has done by then will do.
    _ = act(&mut heap);
    let original = |node: Node| Some(Node { id: nodes.get(node.id as usize).copied().or(added)?.id, ..node });
    let nodes = (0..heap.slots.extent()).filter_map(|slot| original(heap.slots.latest(slot)?)).collect();
    Outcome { nodes, direction: heap.direction }
}

//! Runs the lab's own algorithm on an array that the user's Python has left, which need not be a heap.

use crate::conditions::code_template;
use crate::convention::Convention;
use crate::instance::Node;
use crate::moves::Heap;
use crate::order::Order;
use crate::output::Direction;
use faultline_base::OrHalt;
use faultline_core::code::CompiledCode;
use faultline_core::run::{Keep, Recorder};

thread_local! {
    /// The correct code by order and base. A search asks for it thousands of times, so it is compiled only once.
    static CORRECT: [[CompiledCode; 2]; 2] =
        [Order::Min, Order::Max].map(|order| [0, 1].map(|base| code_template(Convention { order, base }).correct()));
}

pub fn correct_code(Convention { order, base }: Convention) -> CompiledCode {
    CORRECT.with(|codes| codes[order as usize][base].clone())
}

pub struct BuiltInResult {
    pub nodes: Vec<Node>,
    pub direction: Direction,
}

/// Calls `act` on a heap of these elements, under the correct code. While `act` runs, each element's id is its index,
/// and the id of `added` is the next number.
pub fn run(
    nodes: &[Node],
    added: Option<Node>,
    convention: Convention,
    act: impl FnOnce(&mut Heap) -> OrHalt,
) -> BuiltInResult {
    let code = correct_code(convention);
    let numbered = Node::numbered(nodes.iter().map(|node| node.key));
    let mut heap = Heap::new(&numbered, convention, &code, Recorder::new(Keep::OnlyTheEnd));
    // The correct code can halt only at the limit of steps, and the array that it has by then is good enough.
    _ = act(&mut heap);
    let original = |node: Node| Some(Node { id: nodes.get(node.id as usize).copied().or(added)?.id, ..node });
    let nodes = (0..heap.array.extent()).filter_map(|index| original(heap.array.latest(index)?)).collect();
    BuiltInResult { nodes, direction: heap.direction }
}

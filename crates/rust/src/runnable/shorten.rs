//! Makes a graph shorter, without changing what it does.
//!
//! The checker's graph has nodes that do nothing when they are run, and it puts each operand in a temporary of its own.
//! Without those, a program takes less than half as many instructions.

use super::code::Graph;
use crate::ids::{LocalId, PointId};
use crate::lower::graph::{
    BorrowKind, CfgNode, CfgStatement, Decision, ENTRY, LocalOrigin, MemoryPlace, Operand, Projection, Rvalue,
};
use crate::types::ty::{Ty, TyHead};
use index_vec::{IndexVec, index_vec};

pub fn shorten(graph: &mut Graph, is_library: bool) {
    for node in &mut graph.nodes {
        node.starts_a_round &= !is_library;
        match &mut node.statement {
            CfgStatement::Inspect(..) if node.decision.is_some() => {}
            CfgStatement::Inspect(..)
            | CfgStatement::Annotate(..)
            | CfgStatement::Assign(_, Rvalue::Borrow(BorrowKind::Guard, _)) => {
                node.statement = CfgStatement::Pass;
            }
            // The library's variables last as long as their frame, since no mistake can come to light in them.
            CfgStatement::StorageLive(local) | CfgStatement::StorageDead(local)
                if is_library && graph.locals[*local].origin != LocalOrigin::Promoted =>
            {
                node.statement = CfgStatement::Pass;
            }
            // Borrowing all that a reference points at gives the same bits as that reference.
            CfgStatement::Assign(target, value) if graph.locals[target.local].name.is_none() || is_library => {
                if let Rvalue::Borrow(_, MemoryPlace { local, projections }) = value
                    && projections[..] == [Projection::Deref]
                    && matches!(graph.locals[*local].ty.head, TyHead::Reference(_))
                {
                    *value = Rvalue::Use(Operand::Copy((*local).into()));
                }
            }
            _ => {}
        }
    }
    remove_idle_nodes(graph);
    Folder::new(graph, is_library).fold();
    remove_idle_nodes(graph);

    let mentions = count_mentions(graph, true);
    for (id, local) in graph.locals.iter_mut_enumerated() {
        if mentions[id] == 0 && id.index() > graph.parameters {
            local.ty = Ty::unit();
        }
    }
}

fn is_idle(node: &CfgNode) -> bool {
    matches!(node.statement, CfgStatement::Pass) && node.decision.is_none() && !node.starts_a_round
}

/// Keeps the entry, and each node that can be reached from it and does something.
fn remove_idle_nodes(graph: &mut Graph) {
    // Each idle node comes to lead straight to the end of its chain, so that no chain is walked twice.
    let skip = |nodes: &mut IndexVec<PointId, CfgNode>, mut point: Option<PointId>| {
        let mut passed = Vec::new();
        while let Some(idle) = point.filter(|&point| is_idle(&nodes[point]) && passed.len() <= nodes.len()) {
            passed.push(idle);
            point = nodes[idle].next;
        }
        for idle in passed {
            nodes[idle].next = point;
        }
        point
    };
    let mut is_kept: IndexVec<PointId, bool> = index_vec![false; graph.nodes.len()];
    let mut waiting = vec![ENTRY];
    while let Some(point) = waiting.pop() {
        if std::mem::replace(&mut is_kept[point], true) {
            continue;
        }
        let node = &graph.nodes[point];
        let alternative = node.alternative.filter(|_| node.decision.is_some());
        let unwind = node.unwind.filter(|_| !node.starts_a_round);
        let edges = [node.next, alternative, unwind].map(|edge| skip(&mut graph.nodes, edge));
        let node = &mut graph.nodes[point];
        [node.next, node.alternative, node.unwind] = edges;
        waiting.extend(edges.into_iter().flatten());
    }

    let mut new_ids: IndexVec<PointId, PointId> = IndexVec::new();
    let mut kept = IndexVec::new();
    for (point, node) in std::mem::take(&mut graph.nodes).into_iter_enumerated() {
        new_ids.push(kept.next_idx());
        if is_kept[point] {
            kept.push(node);
        }
    }
    for node in &mut kept {
        for edge in [&mut node.next, &mut node.alternative, &mut node.unwind].into_iter().flatten() {
            *edge = new_ids[*edge];
        }
    }
    graph.nodes = kept;
}

fn count_mentions(graph: &mut Graph, counts_drops: bool) -> IndexVec<LocalId, usize> {
    let mut mentions = index_vec![0; graph.locals.len()];
    for node in &mut graph.nodes {
        match &mut node.statement {
            CfgStatement::Drop(place, _) if place.projections.is_empty() && !counts_drops => {}
            CfgStatement::StorageLive(local) | CfgStatement::StorageDead(local) => mentions[*local] += 1,
            statement => statement.places_mut().into_iter().for_each(|place| mentions[place.local] += 1),
        }
        if let Some(Decision::Condition(Operand::Copy(place) | Operand::Move(place))) = &node.decision {
            mentions[place.local] += 1;
        }
    }
    mentions
}

/// Joins the node that sets a temporary with the node right after it, if that is the only one to use the temporary.
struct Folder<'g> {
    graph: &'g mut Graph,
    is_library: bool,
    mentions: IndexVec<LocalId, usize>,
    predecessors: IndexVec<PointId, usize>,
    is_gone: IndexVec<LocalId, bool>,
}

impl<'g> Folder<'g> {
    fn new(graph: &'g mut Graph, is_library: bool) -> Self {
        let mut predecessors = index_vec![0; graph.nodes.len()];
        for next in graph.nodes.iter().flat_map(CfgNode::successors) {
            predecessors[next] += 1;
        }
        let mentions = count_mentions(graph, false);
        Self { is_gone: index_vec![false; graph.locals.len()], graph, is_library, mentions, predecessors }
    }

    fn fold(mut self) {
        // Going backwards, each of a call's last operands comes to stand right before the call.
        for point in self.graph.nodes.indices().rev() {
            while let Some((temporary, user)) = self.temporary_and_user(point)
                && (self.assign_directly(point, temporary, user) || self.use_directly(point, temporary, user))
            {
                self.is_gone[temporary] = true;
            }
        }
        for node in &mut self.graph.nodes {
            if matches!(&node.statement, CfgStatement::Drop(place, _) if self.is_gone[place.local]) {
                node.statement = CfgStatement::Pass;
            }
        }
    }

    /// If the node sets a temporary that is used only once, returns that and the next node that does something.
    fn temporary_and_user(&self, point: PointId) -> Option<(LocalId, PointId)> {
        let nodes = &self.graph.nodes;
        let CfgStatement::Assign(target, _) = &nodes[point].statement else { return None };
        let local = target.as_local().filter(|&local| self.mentions[local] == 2)?;
        let is_temporary = local.index() > self.graph.parameters && self.graph.locals[local].name.is_none();
        let only_next = |point: &PointId| nodes[*point].next.filter(|&next| self.predecessors[next] == 1);
        let user = std::iter::successors(only_next(&point), only_next)
            .take(MOST_OPERANDS)
            .find(|&next| !is_idle(&nodes[next]))?;
        // A fault must still be blamed on the right line.
        let lines = |point: PointId| (nodes[point].span.line(), nodes[point].step_line);
        (is_temporary && (self.is_library || lines(point) == lines(user))).then_some((local, user))
    }

    /// Turns `t = a + b; x = t` into `x = a + b`.
    fn assign_directly(&mut self, point: PointId, temporary: LocalId, user: PointId) -> bool {
        let nodes = &mut self.graph.nodes;
        let CfgStatement::Assign(target, Rvalue::Use(operand)) = &nodes[user].statement else { return false };
        if !is_the_local(operand, temporary) {
            return false;
        }
        let target = target.clone();
        match &mut nodes[point].statement {
            CfgStatement::Assign(own, value) if !matches!(value, Rvalue::Use(_)) => *own = target,
            _ => return false,
        }
        nodes[user].statement = CfgStatement::Pass;
        true
    }

    /// Turns `t = a; f(t)` into `f(a)`.
    fn use_directly(&mut self, point: PointId, temporary: LocalId, user: PointId) -> bool {
        let nodes = &mut self.graph.nodes;
        let CfgStatement::Assign(_, Rvalue::Use(source)) = &nodes[point].statement else { return false };
        let source = source.clone();
        let CfgNode { statement, decision, .. } = &mut nodes[user];
        let operands = match (statement, decision) {
            (CfgStatement::Assign(_, value), _) => value.operands_mut(),
            (_, Some(Decision::Condition(operand))) => vec![operand],
            _ => Vec::new(),
        };
        let Some(operand) = operands.into_iter().take(MOST_OPERANDS).find(|operand| is_the_local(operand, temporary))
        else {
            return false;
        };
        *operand = source;
        nodes[point].statement = CfgStatement::Pass;
        true
    }
}

/// No more operands than this are folded into one node, so that a long array takes no quadratic time.
const MOST_OPERANDS: usize = 16;

fn is_the_local(operand: &Operand, local: LocalId) -> bool {
    operand.place().and_then(MemoryPlace::as_local) == Some(local)
}

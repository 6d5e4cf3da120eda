//! Decides which nodes of the user's code are worth a step. A line that has none of them is passed over.

use faultline_rust::runnable::{
    CallOrigin, CfgNode, CfgStatement, Graph, LocalId, LocalOrigin, MemoryPlace, Operand, Projection, RESULT, Rvalue,
};
use index_vec::{IndexVec, index_vec};

pub struct Notability<'g> {
    graph: &'g Graph,
    /// Whether a reference to the local may be kept somewhere, so that its end can leave that reference dangling.
    is_lent: IndexVec<LocalId, bool>,
}

impl<'g> Notability<'g> {
    pub fn of(graph: &'g Graph) -> Self {
        // A reference that only goes into an operator or a macro is gone again at once.
        let mut is_fleeting = index_vec![false; graph.locals.len()];
        for node in &graph.nodes {
            let CfgStatement::Assign(target, value) = &node.statement else { continue };
            let is_built_in = match value {
                Rvalue::Call(callee, _) => callee.origin != CallOrigin::Named,
                other => matches!(other, Rvalue::Compute(..)),
            };
            if is_built_in && !graph.locals[target.local].ty.has_lifetimes() {
                for place in value.operands().into_iter().filter_map(Operand::place) {
                    is_fleeting[place.local] = graph.locals[place.local].name.is_none();
                }
            }
        }
        let mut is_lent = index_vec![false; graph.locals.len()];
        for node in &graph.nodes {
            if let CfgStatement::Assign(target, Rvalue::Borrow(_, place)) = &node.statement {
                is_lent[place.local] |= !is_fleeting[target.local] && !place.projections.contains(&Projection::Deref);
            }
        }
        Self { graph, is_lent }
    }

    pub fn ends_a_variable(&self, node: &CfgNode) -> bool {
        match &node.statement {
            CfgStatement::Drop(place, false) => is_written(self.graph, place),
            &CfgStatement::StorageDead(local) => is_written(self.graph, &local.into()),
            _ => false,
        }
    }

    pub fn is_notable(&self, node: &CfgNode) -> bool {
        match &node.statement {
            CfgStatement::Assign(_, Rvalue::Call(..) | Rvalue::Compute(..)) => true,
            CfgStatement::Assign(target, value) => {
                let moves_a_variable =
                    |operand: &&Operand| matches!(operand, Operand::Move(place) if is_written(self.graph, place));
                is_seen(self.graph, target) || value.operands().iter().any(moves_a_variable)
            }
            &CfgStatement::StorageDead(local) => self.is_lent[local] && is_written(self.graph, &local.into()),
            &CfgStatement::StorageLive(local) => self.graph.locals[local].origin == LocalOrigin::Late,
            _ => node.decision.is_some() || node.starts_a_round,
        }
    }
}

/// Tells whether the place is in a variable that the user wrote. The names of all others have a space.
pub fn is_written(graph: &Graph, place: &MemoryPlace) -> bool {
    let local = &graph.locals[place.local];
    local.origin != LocalOrigin::GuardView && local.name.as_ref().is_some_and(|name| !name.contains(' '))
}

/// Tells whether storing a value in the place makes a difference that the user can see.
pub fn is_seen(graph: &Graph, place: &MemoryPlace) -> bool {
    let is_the_result = place.local == RESULT && !graph.locals[RESULT].ty.is_unit();
    is_the_result || is_written(graph, place) || place.projections.contains(&Projection::Deref)
}

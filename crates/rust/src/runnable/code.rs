//! The graphs of one function, in the form in which they are kept for running.

use super::shorten::shorten;
use crate::check::InferredFunction;
use crate::edition::Edition;
use crate::ids::{FunctionId, LocalId, PointId};
use crate::lower::graph::{Body, CfgNode, CfgStatement, Decision, LocalDecl, Operand, Rvalue};
use crate::lower::{LoweringInput, lower, lower_closure};
use crate::operations::{Operation, PatternTest};
use crate::purpose::Purpose;
use crate::source::{SourcePosition, Span};
use crate::types::declarations::DeclarationTable;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use faultline_base::Result;
use index_vec::IndexVec;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct FunctionCode {
    /// The names of the function's attributes.
    pub marks: Vec<String>,
    /// This is None if the function has no body that can be run.
    pub graph: Option<Graph>,
    /// The graph of each closure in the function, by the position at which the closure starts.
    pub closures: Vec<(SourcePosition, Graph)>,
}

/// A control-flow graph without the nodes that only the checker needs. The entry is its first node.
#[derive(Serialize, Deserialize)]
pub struct Graph {
    pub parameters: usize,
    pub locals: IndexVec<LocalId, LocalDecl>,
    pub nodes: IndexVec<PointId, CfgNode>,
}

impl FunctionCode {
    pub fn has(&self, mark: &str) -> bool {
        self.marks.iter().any(|known| known == mark)
    }

    pub(super) fn of(function: &mut InferredFunction, edition: Edition) -> Result<Self> {
        let declarations = function.solver.declarations;
        let id = function.source.id;
        let is_library = id.index() < declarations.library.function_count;
        let finish = |Body { parameters, locals, nodes, .. }: Body| {
            let mut graph = Graph { parameters, locals, nodes };
            shorten(&mut graph, is_library);
            graph.change_types(&|ty| with_closures_in(declarations, id, ty));
            if is_library {
                graph.forget_the_text();
            }
            graph
        };
        let input =
            LoweringInput { typed: &function.typed, captures: &function.captures, edition, purpose: Purpose::Running };
        let mut closures = Vec::new();
        for (id, closure) in function.typed.closures.iter_enumerated() {
            closures.push((closure.head.start, finish(lower_closure(id, input, &mut function.solver)?)));
        }
        let graph = Some(finish(lower(function.source, input, &mut function.solver)?));
        Ok(Self { marks: function.source.tree.marks.clone(), graph, closures })
    }
}

/// Gives each closure in the type the function that holds it, since its body may use that function's type parameters.
pub(super) fn with_closures_in(declarations: &DeclarationTable, function: FunctionId, ty: &Ty) -> Ty {
    let mut args: Vec<Ty> = ty.args.iter().map(|arg| with_closures_in(declarations, function, arg)).collect();
    if let TyHead::Closure(_) = ty.head {
        let generics = &declarations.functions[function].generics;
        args.push(Ty::new(
            TyHead::FnItem(function),
            vec![LifetimeRef::Erased; generics.lifetimes.len()],
            generics.own_types(),
        ));
    }
    Ty::new(ty.head, vec![LifetimeRef::Erased; ty.lifetimes.len()], args)
}

impl Graph {
    fn change_types(&mut self, change: &dyn Fn(&Ty) -> Ty) {
        for local in &mut self.locals {
            local.ty = change(&local.ty);
        }
        for node in &mut self.nodes {
            if let Some(Decision::Pattern(PatternTest::Equals(constant))) = &mut node.decision {
                *constant = constant.map(change);
            }
            let CfgStatement::Assign(_, value) = &mut node.statement else { continue };
            match value {
                Rvalue::Call(callee, _) => {
                    callee.types = callee.types.iter().map(change).collect();
                    callee.written.clear();
                }
                Rvalue::Compute(Operation::Evaluate(constant), _) => *constant = constant.map(change),
                Rvalue::Build { written, .. } => *written = None,
                _ => {}
            }
            for operand in value.operands_mut() {
                if let Operand::Constant(constant) = operand {
                    *operand = Operand::constant(constant.0.map(change), change(&constant.1));
                }
            }
        }
    }

    /// Takes out the names and the lines, which nobody sees of the library. That makes its download smaller.
    fn forget_the_text(&mut self) {
        for local in &mut self.locals {
            (local.name, local.span) = (None, Span::default());
        }
        for node in &mut self.nodes {
            (node.span, node.step_line, node.matched, node.capture) = (Span::default(), 0, None, None);
            if let CfgStatement::Assign(_, Rvalue::Call(callee, _)) = &mut node.statement {
                callee.line = 0;
            }
        }
    }
}

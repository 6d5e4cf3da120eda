//! The control-flow graph while it is being built, with the scopes that are open and what each must drop.

use super::captures::Capture;
use super::graph::{CfgNode, CfgStatement, Decision, ENTRY, LocalDecl, LocalOrigin, MemoryPlace, Operand, Rvalue};
use crate::edition::Edition;
use crate::ids::{BreakTargetId, ClosureId, DropScopeId, LocalId, PointId, VariableId, ids_in};
use crate::infer::tree::{TypedExpr, TypedFunction, UserVariable};
use crate::limits::MOST_POINTS;
use crate::purpose::Purpose;
use crate::source::Span;
use crate::types::solver::TraitSolver;
use crate::types::ty::Ty;
use faultline_base::Result;
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

/// The function that puts any expression's value in a place. The builder holds it as a pointer, so that the modules
/// for the kinds of expression need not import the module that imports them.
pub type Lower = fn(&mut CfgBuilder, &MemoryPlace, &TypedExpr) -> Result<()>;

/// One of the two ordinary edges out of a node.
#[derive(Clone, Copy)]
pub enum Branch {
    Next,
    Alternative,
}

/// Edges whose target has not been built yet.
pub type OpenEdges = Vec<(PointId, Branch)>;

/// The scope of the function's parameters, which is open throughout.
pub const OUTERMOST_SCOPE: DropScopeId = DropScopeId::from_raw_unchecked(0);

/// A drop, or the end of a local's storage, that has to happen at the end of a scope.
struct ScheduledDrop {
    local: LocalId,
    /// Whether the local's value is dropped. Otherwise its storage ends.
    is_drop: bool,
    /// The node that drops the value after a panic, once that has been built.
    cleanup: Option<PointId>,
}

struct DropScope {
    drops: Vec<ScheduledDrop>,
    end: Span,
    /// The `step_line` of its drops.
    step_line: u32,
}

/// A loop or a labelled block.
pub struct BreakableScope {
    pub id: BreakTargetId,
    /// The outermost scope that a `break` or a `continue` leaves.
    pub outermost_scope: DropScopeId,
    pub result: MemoryPlace,
    pub breaks: OpenEdges,
    pub continues: OpenEdges,
}

/// What the graphs of a function and of its closures are built from.
#[derive(Clone, Copy)]
pub struct LoweringInput<'b> {
    pub typed: &'b TypedFunction,
    /// The captures of each closure, as far as they are known yet.
    pub captures: &'b IndexVec<ClosureId, Vec<Capture>>,
    pub edition: Edition,
    pub purpose: Purpose,
}

/// What becomes of a place in a variable from outside the closure whose body is being built.
pub enum OuterPlaces {
    /// It is left as it is, and even unreachable statements are kept, so that the captures can be read from the graph.
    Surveyed,
    /// Each captured place, with the place that stands for it inside the closure.
    Captured(Vec<(MemoryPlace, MemoryPlace)>),
}

pub struct CfgBuilder<'b, 'a> {
    pub solver: &'b mut TraitSolver<'a>,
    pub edition: Edition,
    pub input: LoweringInput<'b>,
    /// Whether the body is that of a closure.
    pub is_closure: bool,
    pub outer_places: OuterPlaces,
    pub locals: IndexVec<LocalId, LocalDecl>,
    pub nodes: IndexVec<PointId, CfgNode>,
    /// The edges that lead to the next statement. If there are none, that statement is unreachable and is left out.
    pub open: OpenEdges,
    /// The place of each variable.
    pub places: FxHashMap<VariableId, MemoryPlace>,
    pub targets: Vec<BreakableScope>,
    /// The scope at whose end a new temporary is dropped.
    pub temporary_scope: DropScopeId,
    /// The expressions whose temporaries a `let` extends, each with the scope of that `let`'s block.
    pub extended: FxHashMap<*const TypedExpr, DropScopeId>,
    /// The expression whose temporary is being promoted, in a graph for running.
    pub promoted: Option<*const TypedExpr>,
    /// Whether the body is that of a constant or a static, whose temporaries are all promoted.
    pub is_constant: bool,
    /// The line on which the statement that is being built starts.
    pub step_line: u32,
    pub returns: OpenEdges,
    scopes: IndexVec<DropScopeId, DropScope>,
    /// The node at which a panic leaves the function, once that has been built.
    unwound: Option<PointId>,
    lower: Lower,
}

impl<'b, 'a> CfgBuilder<'b, 'a> {
    pub fn new(solver: &'b mut TraitSolver<'a>, input: LoweringInput<'b>, span: Span, lower: Lower) -> Self {
        Self {
            solver,
            edition: input.edition,
            input,
            is_closure: false,
            outer_places: OuterPlaces::Captured(Vec::new()),
            locals: IndexVec::new(),
            nodes: IndexVec::from_vec(vec![CfgNode::new(CfgStatement::Pass, span)]),
            open: vec![(ENTRY, Branch::Next)],
            places: FxHashMap::default(),
            targets: Vec::new(),
            temporary_scope: OUTERMOST_SCOPE,
            extended: FxHashMap::default(),
            promoted: None,
            is_constant: false,
            step_line: span.line(),
            returns: OpenEdges::new(),
            scopes: IndexVec::new(),
            unwound: None,
            lower,
        }
    }

    pub fn assign(&mut self, target: &MemoryPlace, value: &TypedExpr) -> Result<()> {
        if self.nodes.len() > MOST_POINTS || !self.solver.budget.spend(1) {
            return Err(value.span.too_large("this function is too long to check here; split it, or open a dump"));
        }
        (self.lower)(self, target, value)
    }

    pub fn is_for_running(&self) -> bool {
        self.input.purpose == Purpose::Running
    }

    pub fn resolved(&self, ty: &Ty) -> Ty {
        self.solver.table.resolve(ty)
    }

    pub fn type_of(&self, place: &MemoryPlace) -> Ty {
        place.types(&self.locals[place.local].ty, self.solver.environment).swap_remove(place.projections.len())
    }

    /// Copies the place if its type allows that, and otherwise moves it.
    pub fn take(&mut self, place: MemoryPlace) -> Operand {
        let ty = self.type_of(&place);
        if self.solver.is_copy(&ty) { Operand::Copy(place) } else { Operand::Move(place) }
    }

    pub fn temporary(&mut self, ty: &Ty, span: Span) -> Result<LocalId> {
        let ty = self.resolved(ty);
        if !self.solver.is_sized(&ty) {
            return Err(span.mistake(format!(
                "the size of {} is not known, so it must be behind a reference",
                self.solver.show(&ty)
            )));
        }
        let local = self.locals.push(LocalDecl { name: None, ty, is_mutable: true, origin: LocalOrigin::Plain, span });
        self.solver.check_size(span)?;
        Ok(local)
    }

    pub fn declare(&mut self, variable: VariableId) -> LocalId {
        let UserVariable { name, ty, is_mutable, is_bound_by_reference, span } = &self.input.typed.variables[variable];
        let origin = if *is_bound_by_reference { LocalOrigin::Reference } else { LocalOrigin::Plain };
        let local = self.locals.push(LocalDecl {
            name: Some(name.clone()),
            ty: self.resolved(ty),
            is_mutable: *is_mutable,
            origin,
            span: *span,
        });
        self.places.insert(variable, local.into());
        local
    }

    /// Returns the place of a variable. One that has none yet is from outside the closure that is being built.
    pub fn place_of(&mut self, variable: VariableId) -> MemoryPlace {
        if !self.places.contains_key(&variable) {
            let local = self.declare(variable);
            self.locals[local].name = None;
            self.locals[local].origin = LocalOrigin::Outer(variable);
        }
        self.places[&variable].clone()
    }

    /// Returns the place as the finished graph names it. Returns None if it is outside the closure and not captured.
    pub fn inside(&self, place: &MemoryPlace) -> Option<MemoryPlace> {
        let (OuterPlaces::Captured(captured), LocalOrigin::Outer(_)) =
            (&self.outer_places, self.locals[place.local].origin)
        else {
            return Some(place.clone());
        };
        let (outer, inner) = captured.iter().find(|(outer, _)| outer.is_prefix_of(place))?;
        let projections = [&inner.projections, &place.projections[outer.projections.len()..]].concat();
        Some(MemoryPlace { local: inner.local, projections })
    }

    /// Rewrites a statement's places by `inside`. A statement that only mentions what is not captured does nothing.
    fn with_captures(&self, mut statement: CfgStatement) -> CfgStatement {
        for place in statement.places_mut() {
            match self.inside(place) {
                Some(inside) => *place = inside,
                None => return CfgStatement::Pass,
            }
        }
        statement
    }

    fn add(&mut self, mut statement: CfgStatement, span: Span, next: Option<PointId>, is_cleanup: bool) -> PointId {
        if self.is_closure {
            statement = self.with_captures(statement);
        }
        self.nodes.push(CfgNode { next, is_cleanup, ..CfgNode::new(statement, span) })
    }

    pub fn join(&mut self, exits: OpenEdges, point: PointId) {
        for (from, branch) in exits {
            match branch {
                Branch::Next => self.nodes[from].next = Some(point),
                Branch::Alternative => self.nodes[from].alternative = Some(point),
            }
        }
    }

    /// Adds a statement at the open edges, and returns its point. Returns None if the statement is unreachable.
    pub fn emit(&mut self, statement: CfgStatement, span: Span) -> Option<PointId> {
        if self.open.is_empty() && !matches!(self.outer_places, OuterPlaces::Surveyed) {
            return None;
        }
        let point = self.add(statement, span, None, false);
        self.nodes[point].step_line = self.step_line;
        let before = std::mem::replace(&mut self.open, vec![(point, Branch::Next)]);
        self.join(before, point);
        Some(point)
    }

    pub fn set(&mut self, target: &MemoryPlace, value: Rvalue, span: Span) -> Option<PointId> {
        self.emit(CfgStatement::Assign(target.clone(), value), span)
    }

    /// Emits a node with two successors. Building goes on along the edge `taken`, and the other edge is returned.
    pub fn fork(&mut self, statement: CfgStatement, span: Span, taken: Branch) -> OpenEdges {
        let Some(point) = self.emit(statement, span) else { return OpenEdges::new() };
        self.open = vec![(point, taken)];
        match taken {
            Branch::Next => vec![(point, Branch::Alternative)],
            Branch::Alternative => vec![(point, Branch::Next)],
        }
    }

    /// Does the same as `fork`, for a fork at which a run can go either way.
    pub fn decide(&mut self, statement: CfgStatement, decision: Decision, span: Span, taken: Branch) -> OpenEdges {
        let other = self.fork(statement, span, taken);
        if let Some(&(point, _)) = other.first() {
            if let Decision::Pattern(_) = decision {
                self.nodes[point].step_line = span.line();
            }
            self.nodes[point].decision = Some(decision);
        }
        other
    }

    /// Adds the edge that a panic takes from this point, which drops everything that is in scope.
    pub fn may_panic(&mut self, point: Option<PointId>) {
        if let Some(point) = point {
            self.nodes[point].unwind = Some(self.cleanup(self.next_scope(), 0));
        }
    }

    /// Does the same as `may_panic`, but runs the given statement before the drops.
    pub fn may_panic_after(&mut self, point: Option<PointId>, statement: CfgStatement) {
        if let Some(point) = point {
            let cleanup = self.cleanup(self.next_scope(), 0);
            self.nodes[point].unwind = Some(self.add(statement, self.nodes[point].span, Some(cleanup), true));
        }
    }

    /// Returns the first node of the chain that, after a panic, drops everything that was scheduled before the given
    /// position in the given scope. The nodes of earlier chains are reused.
    fn cleanup(&mut self, scope: DropScopeId, scheduled: usize) -> PointId {
        let mut missing = Vec::new();
        let mut known = None;
        'search: for (depth, open) in self.scopes.iter_enumerated().take(scope.index() + 1).rev() {
            let drops = &open.drops[..if depth == scope { scheduled } else { open.drops.len() }];
            self.solver.budget.spend(drops.len() / 8);
            for (index, scheduled) in drops.iter().enumerate().rev().filter(|(_, scheduled)| scheduled.is_drop) {
                known = scheduled.cleanup;
                if known.is_some() {
                    break 'search;
                }
                missing.push((depth, index));
            }
        }
        let end = self.scopes.first().map_or(self.nodes[ENTRY].span, |outermost| outermost.end);
        let mut next = known.or(self.unwound).unwrap_or_else(|| self.add(CfgStatement::Unwind, end, None, true));
        self.unwound = self.unwound.or(Some(next));
        for (depth, index) in missing.into_iter().rev() {
            let DropScope { drops, end, .. } = &self.scopes[depth];
            next = self.add(CfgStatement::Drop(drops[index].local.into(), false), *end, Some(next), true);
            self.scopes[depth].drops[index].cleanup = Some(next);
        }
        next
    }

    /// Returns the id that the next scope to be opened will have.
    pub fn next_scope(&self) -> DropScopeId {
        self.scopes.next_idx()
    }

    pub fn start_storage(&mut self, local: LocalId, scope: DropScopeId) {
        self.emit(CfgStatement::StorageLive(local), self.locals[local].span);
        self.end_storage_with(local, scope);
    }

    pub fn end_storage_with(&mut self, local: LocalId, scope: DropScopeId) {
        self.scopes[scope].drops.push(ScheduledDrop { local, is_drop: false, cleanup: None });
    }

    pub fn drop_with(&mut self, local: LocalId, scope: DropScopeId) {
        if self.solver.needs_drop(&self.locals[local].ty) {
            self.scopes[scope].drops.push(ScheduledDrop { local, is_drop: true, cleanup: None });
            // The cleanup chains of inner scopes lack this drop, so they cannot be reused.
            for inner in &mut self.scopes[scope + 1..] {
                for scheduled in &mut inner.drops {
                    scheduled.cleanup = None;
                }
            }
        }
    }

    /// Emits the drops of this scope and of all scopes within it, youngest value first. The scopes stay open.
    pub fn leave_scopes(&mut self, outermost: DropScopeId) {
        for scope in ids_in::<DropScopeId>(outermost.index()..self.scopes.len()).rev() {
            for index in (0..self.scopes[scope].drops.len()).rev() {
                let ScheduledDrop { local, is_drop, .. } = self.scopes[scope].drops[index];
                let statement =
                    if is_drop { CfgStatement::Drop(local.into(), false) } else { CfgStatement::StorageDead(local) };
                let Some(point) = self.emit(statement, self.scopes[scope].end) else { return };
                self.nodes[point].step_line = self.scopes[scope].step_line;
                if is_drop {
                    self.nodes[point].unwind = Some(self.cleanup(scope, index));
                }
            }
        }
    }

    /// Runs `leave_scopes` on the given edges instead of the open ones, and returns the edges after those drops.
    pub fn leaving(&mut self, edges: OpenEdges, outermost: DropScopeId) -> OpenEdges {
        let current = std::mem::replace(&mut self.open, edges);
        self.leave_scopes(outermost);
        std::mem::replace(&mut self.open, current)
    }

    /// Runs `within` in a new scope, whose drops are placed at the end of the span.
    pub fn scope<T>(&mut self, span: Span, within: impl FnOnce(&mut Self, DropScopeId) -> Result<T>) -> Result<T> {
        let scope = self.scopes.push(DropScope { drops: Vec::new(), end: span.last(), step_line: span.end.line });
        let outcome = within(self, scope)?;
        self.leave_scopes(scope);
        self.scopes.pop();
        Ok(outcome)
    }

    /// Runs `within` in a new scope, at whose end the temporaries that it makes are dropped.
    pub fn statement_scope<T>(&mut self, span: Span, within: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.temporary_scope, self.scopes.next_idx());
        let outcome = self.scope(span, |builder, scope| {
            builder.scopes[scope].step_line = 0;
            builder.on_line_of(span, within)
        });
        self.temporary_scope = outer;
        outcome
    }

    /// Runs `within`, whose nodes a debugger shows on the first line of the span.
    pub fn on_line_of<T>(&mut self, span: Span, within: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.step_line, span.line());
        let outcome = within(self);
        self.step_line = outer;
        outcome
    }
}

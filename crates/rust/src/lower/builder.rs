//! The graph so far, with the scopes that are open and what each must drop.

use super::graph::{Local, Node, Operand, Origin, Place, Point, Statement, Value};
use crate::edition::Edition;
use crate::infer::tree::{Expr, Variable};
use crate::limits::MOST_POINTS;
use crate::source::Span;
use crate::types::properties::is_sized;
use crate::types::solver::Solver;
use crate::types::ty::Ty;
use faultline_base::Result;
use std::collections::HashMap;

/// Puts an expression's value in a place. Expressions nest in each other, so the files for their kinds reach back to
/// the whole through this.
pub type Lower = fn(&mut Builder, &Place, &Expr) -> Result<()>;

/// Edges that lead nowhere yet: each is a node and which of its ways it is.
pub type Exits = Vec<(Point, usize)>;

/// The way that a panic takes from a node.
const UNWIND: usize = 2;

/// One thing to do at the end of a scope.
struct Ending {
    local: usize,
    /// Its value is dropped. Otherwise its storage ends.
    is_drop: bool,
    /// The node that drops it after a panic.
    cleanup: Option<Point>,
}

struct Scope {
    endings: Vec<Ending>,
    end: Span,
}

/// A loop or a labelled block.
pub struct Target {
    pub id: usize,
    /// How many scopes are open around it.
    pub depth: usize,
    pub result: Place,
    pub breaks: Exits,
    pub continues: Exits,
}

pub struct Builder<'a> {
    pub solver: Solver<'a>,
    pub edition: Edition,
    pub variables: &'a [Variable],
    pub locals: Vec<Local>,
    pub nodes: Vec<Node>,
    /// Where the next statement is reached from. If there is nowhere, it is left out.
    pub open: Exits,
    /// The place of each variable.
    pub places: HashMap<usize, Place>,
    pub targets: Vec<Target>,
    /// The scope at whose end a new temporary dies.
    pub temporary_scope: usize,
    /// The expressions whose temporaries a `let` keeps, each with the scope of that `let`'s block.
    pub extended: HashMap<*const Expr, usize>,
    pub returns: Exits,
    scopes: Vec<Scope>,
    unwound: Option<Point>,
    lower: Lower,
}

impl<'a> Builder<'a> {
    pub fn new(solver: Solver<'a>, variables: &'a [Variable], span: Span, edition: Edition, lower: Lower) -> Self {
        let (locals, places, targets, extended, returns, scopes) = Default::default();
        let nodes = vec![Node { statement: Statement::Pass, span, matched: None, next: [None; 3], is_cleanup: false }];
        Self {
            solver,
            edition,
            variables,
            locals,
            nodes,
            open: vec![(0, 0)],
            places,
            targets,
            temporary_scope: 0,
            extended,
            returns,
            scopes,
            unwound: None,
            lower,
        }
    }

    pub fn assign(&mut self, target: &Place, value: &Expr) -> Result<()> {
        if self.nodes.len() > MOST_POINTS || !self.solver.budget.spend(1) {
            return Err(value.span.too_large("this function is too long to check here; split it, or open a dump"));
        }
        (self.lower)(self, target, value)
    }

    pub fn resolved(&self, ty: &Ty) -> Ty {
        self.solver.table.resolve(ty)
    }

    pub fn type_of(&self, place: &Place) -> Ty {
        place.types(&self.locals[place.local].ty, self.solver.declarations).swap_remove(place.steps.len())
    }

    /// Copies the place if its type allows that, and else moves it.
    pub fn take(&mut self, place: Place) -> Operand {
        let ty = self.type_of(&place);
        if self.solver.is_copy(&ty) { Operand::Copy(place) } else { Operand::Move(place) }
    }

    pub fn temporary(&mut self, ty: &Ty, span: Span) -> Result<usize> {
        let ty = self.resolved(ty);
        if !is_sized(&ty) {
            return Err(span.mistake(format!(
                "the size of {} is not known, so it must be behind a reference",
                self.solver.show(&ty)
            )));
        }
        self.locals.push(Local { name: None, ty, is_mutable: true, origin: Origin::Plain, span });
        self.solver.check_size(span).map(|()| self.locals.len() - 1)
    }

    pub fn declare(&mut self, variable: usize) -> usize {
        let Variable { name, ty, is_mutable, is_bound_by_reference, span } = &self.variables[variable];
        let origin = if *is_bound_by_reference { Origin::Reference } else { Origin::Plain };
        self.locals.push(Local {
            name: Some(name.clone()),
            ty: self.resolved(ty),
            is_mutable: *is_mutable,
            origin,
            span: *span,
        });
        self.places.insert(variable, (self.locals.len() - 1).into());
        self.locals.len() - 1
    }

    fn add(&mut self, statement: Statement, span: Span, next: Option<Point>, is_cleanup: bool) -> Point {
        self.nodes.push(Node { statement, span, matched: None, next: [next, None, None], is_cleanup });
        self.nodes.len() - 1
    }

    pub fn join(&mut self, exits: Exits, point: Point) {
        exits.into_iter().for_each(|(from, way)| self.nodes[from].next[way] = Some(point));
    }

    /// None if no way leads here.
    pub fn emit(&mut self, statement: Statement, span: Span) -> Option<Point> {
        let point = (!self.open.is_empty()).then(|| self.add(statement, span, None, false))?;
        let before = std::mem::replace(&mut self.open, vec![(point, 0)]);
        self.join(before, point);
        Some(point)
    }

    pub fn set(&mut self, target: &Place, value: Value, span: Span) -> Option<Point> {
        self.emit(Statement::Assign(target.clone(), value), span)
    }

    /// Emits a node with two ways on. Goes on along the way `taken`, and gives the other.
    pub fn fork(&mut self, statement: Statement, span: Span, taken: usize) -> Exits {
        let Some(point) = self.emit(statement, span) else { return Exits::new() };
        self.open = vec![(point, taken)];
        vec![(point, 1 - taken)]
    }

    /// The statement at this point may panic, which drops all that is in scope.
    pub fn may_panic(&mut self, point: Option<Point>) {
        if let Some(point) = point {
            self.nodes[point].next[UNWIND] = Some(self.cleanup((self.scopes.len(), 0)));
        }
    }

    /// As `may_panic`, but the new value is assigned first.
    pub fn may_panic_after(&mut self, point: Option<Point>, statement: Statement) {
        if let Some(point) = point {
            let cleanup = self.cleanup((self.scopes.len(), 0));
            self.nodes[point].next[UNWIND] = Some(self.add(statement, self.nodes[point].span, Some(cleanup), true));
        }
    }

    /// The start of the drops, after a panic, of all that comes before this scope and this ending in it.
    fn cleanup(&mut self, (scope, ending): (usize, usize)) -> Point {
        let (mut missing, mut known) = (Vec::new(), None);
        'search: for (depth, open) in self.scopes.iter().enumerate().take(scope + 1).rev() {
            let endings = &open.endings[..if depth == scope { ending } else { open.endings.len() }];
            self.solver.budget.spend(endings.len() / 8);
            for (index, ending) in endings.iter().enumerate().rev().filter(|(_, ending)| ending.is_drop) {
                known = ending.cleanup;
                if known.is_some() {
                    break 'search;
                }
                missing.push((depth, index));
            }
        }
        let end = self.scopes.first().map_or(self.nodes[0].span, |outermost| outermost.end);
        let mut next = known.or(self.unwound).unwrap_or_else(|| self.add(Statement::Unwind, end, None, true));
        self.unwound = self.unwound.or(Some(next));
        for (depth, index) in missing.into_iter().rev() {
            let Scope { endings, end } = &self.scopes[depth];
            next = self.add(Statement::Drop(endings[index].local.into(), false), *end, Some(next), true);
            self.scopes[depth].endings[index].cleanup = Some(next);
        }
        next
    }

    pub fn depth(&self) -> usize {
        self.scopes.len()
    }

    pub fn start_storage(&mut self, local: usize, scope: usize) {
        self.emit(Statement::StorageLive(local), self.locals[local].span);
        self.end_storage_with(local, scope);
    }

    pub fn end_storage_with(&mut self, local: usize, scope: usize) {
        self.scopes[scope].endings.push(Ending { local, is_drop: false, cleanup: None });
    }

    pub fn drop_with(&mut self, local: usize, scope: usize) {
        if self.solver.needs_drop(&self.locals[local].ty) {
            self.scopes[scope].endings.push(Ending { local, is_drop: true, cleanup: None });
            // The cleanups of inner scopes would pass this one by.
            self.scopes[scope + 1..]
                .iter_mut()
                .flat_map(|inner| &mut inner.endings)
                .for_each(|ending| ending.cleanup = None);
        }
    }

    /// Emits the ends of all scopes from this depth inward, youngest value first. The scopes stay open.
    pub fn leave_scopes(&mut self, depth: usize) {
        for scope in (depth..self.scopes.len()).rev() {
            for index in (0..self.scopes[scope].endings.len()).rev() {
                let (Ending { local, is_drop, .. }, end) = (&self.scopes[scope].endings[index], self.scopes[scope].end);
                let (statement, is_drop) = (
                    if *is_drop { Statement::Drop((*local).into(), false) } else { Statement::StorageDead(*local) },
                    *is_drop,
                );
                let Some(point) = self.emit(statement, end) else { return };
                if is_drop {
                    self.nodes[point].next[UNWIND] = Some(self.cleanup((scope, index)));
                }
            }
        }
    }

    /// Ends the scopes from this depth inward on some other ways than the current one, and gives where those then are.
    pub fn leaving(&mut self, ways: Exits, depth: usize) -> Exits {
        let current = std::mem::replace(&mut self.open, ways);
        self.leave_scopes(depth);
        std::mem::replace(&mut self.open, current)
    }

    /// Runs `within` in a new scope, which ends with the span. It is given the scope's number.
    pub fn scope<T>(&mut self, span: Span, within: impl FnOnce(&mut Self, usize) -> Result<T>) -> Result<T> {
        let scope = self.scopes.len();
        self.scopes.push(Scope { endings: Vec::new(), end: span.last() });
        let outcome = within(self, scope)?;
        self.leave_scopes(scope);
        self.scopes.pop();
        Ok(outcome)
    }

    /// A scope at whose end the temporaries made within it die.
    pub fn statement_scope<T>(&mut self, span: Span, within: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.temporary_scope, self.scopes.len());
        let outcome = self.scope(span, |builder, _| within(builder));
        self.temporary_scope = outer;
        outcome
    }
}

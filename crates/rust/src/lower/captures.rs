//! Finds what each closure captures and how, and from that how it may be called (RFC 2229).
//!
//! The closure's body is lowered once with the variables from outside left as they are. Each statement that touches one
//! of them is a *use*. A closure captures the shortest places that it uses, each in the most demanding way.

use super::body::survey;
use super::builder::{CfgBuilder, LoweringInput};
use super::graph::{
    BorrowKind, CfgNode, CfgStatement, Inspection, LocalOrigin, MemoryPlace, Operand, Projection, Rvalue,
};
use crate::edition::Edition;
use crate::ids::{ClosureId, VariableId};
use crate::infer::needs_annotation;
use crate::infer::tree::{TypedClosure, TypedFunction};
use crate::purpose::Purpose;
use crate::source::Span;
use crate::types::declarations::{BuiltInTrait, CallKind};
use crate::types::solver::TraitSolver;
use crate::types::ty::{Ty, TyHead};
use faultline_base::Result;
use index_vec::IndexVec;

/// How a closure holds something, from the least demanding way to the most.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum CaptureMode {
    Shared,
    /// The closure does not change the place itself, but changes what a `&mut` in it points at.
    Unique,
    Mutable,
    Value,
}

pub struct Capture {
    pub variable: VariableId,
    pub projections: Vec<Projection>,
    pub mode: CaptureMode,
    /// How the closure must be called because of what it does with this place.
    pub demands: CallKind,
    /// The variable and the fields, as in `self.count`.
    pub name: String,
    /// Whether the closure's body may change the place: its variable is `mut`, or the place is behind a reference. If
    /// that reference is shared, it is the capture that is refused, and not the change.
    pub is_mutable: bool,
    /// The most demanding use in the closure's body.
    pub used_at: Span,
    pub declared_at: Span,
}

impl Capture {
    pub fn place(&self, builder: &mut CfgBuilder) -> MemoryPlace {
        let mut place = builder.place_of(self.variable);
        place.projections.extend(&self.projections);
        place
    }
}

/// Finds the captures of all of a function's closures, completes their types, and decides the bounds that waited for it.
pub fn find_captures(
    typed: &TypedFunction,
    solver: &mut TraitSolver,
    edition: Edition,
) -> Result<IndexVec<ClosureId, Vec<Capture>>> {
    let mut all = IndexVec::new();
    for closure in &typed.closures {
        let mut builder =
            survey(closure, LoweringInput { typed, captures: &all, edition, purpose: Purpose::Checking }, solver)?;
        let (captures, types): (Vec<Capture>, Vec<Ty>) = captures_of(&mut builder, closure).into_iter().unzip();
        let only_named = builder.locals.iter().filter_map(|local| match local.origin {
            LocalOrigin::Outer(named) if captures.iter().all(|capture| capture.variable != named) => Some(named),
            _ => None,
        });
        closure.only_named.get_or_init(|| only_named.collect());
        let kind = captures.iter().map(|capture| capture.demands).fold(CallKind::Fn, stronger);
        // If the place where the closure is written has decided its kind, that kind stays.
        solver.try_unify(&closure.ty.args[0], &solver.declarations.marker_of(kind));
        if !solver.try_unify(&closure.ty.args[2], &Ty::of(TyHead::Tuple, types)) {
            solver.check_size(closure.head)?;
            return Err(closure
                .head
                .mistake("this closure captures a variable, so it cannot be a function pointer, nor hold itself"));
        }
        solver.solve_obligations()?;
        all.push(captures);
    }
    match solver.undecided() {
        None => Ok(all),
        Some((bound, span)) if solver.declarations.traits[bound.of_trait].built_in == Some(BuiltInTrait::Auto) => {
            Err(span.unsupported(
                "needing Send or Sync of a type that is not known yet, such as a later function's impl Trait,",
            ))
        }
        Some((_, span)) => Err(needs_annotation(span)),
    }
}

fn stronger<T: PartialOrd>(one: T, other: T) -> T {
    if other > one { other } else { one }
}

/// Returns what one statement does with which places.
fn uses(node: &CfgNode) -> Vec<(&MemoryPlace, CaptureMode)> {
    match &node.statement {
        CfgStatement::Assign(_, Rvalue::Borrow(BorrowKind::Guard, _)) => Vec::new(),
        CfgStatement::Assign(_, Rvalue::Borrow(kind, place)) if kind.is_mutable() => {
            vec![(place, CaptureMode::Mutable)]
        }
        CfgStatement::Assign(_, Rvalue::Borrow(_, place)) => vec![(place, CaptureMode::Shared)],
        CfgStatement::Assign(target, value) => {
            let read = value.operands().into_iter().filter_map(|operand| match operand {
                Operand::Copy(place) => Some((place, CaptureMode::Shared)),
                Operand::Move(place) => Some((place, CaptureMode::Value)),
                Operand::Constant(_) => None,
            });
            read.chain([(target, CaptureMode::Mutable)]).collect()
        }
        CfgStatement::Inspect(Inspection::Discriminant | Inspection::Length | Inspection::Value, place) => {
            vec![(place, CaptureMode::Shared)]
        }
        _ => Vec::new(),
    }
}

/// A place that a closure needs, and how.
struct Need {
    place: MemoryPlace,
    mode: CaptureMode,
    demands: CallKind,
    span: Span,
}

impl Need {
    /// Shortens the place to this many projections. Changing something behind a `&mut` needs no `mut` on that reference.
    fn shorten(&mut self, length: usize, types: &[Ty]) {
        let removed = &types[length.min(self.place.projections.len())..self.place.projections.len()];
        if self.mode == CaptureMode::Mutable && removed.iter().any(|base| base.head == TyHead::Reference(true)) {
            self.mode = CaptureMode::Unique;
        }
        self.place.projections.truncate(length);
    }

    fn merge(&mut self, other: &Self) {
        if other.mode > self.mode || other.demands > self.demands {
            self.span = other.span;
        }
        self.mode = stronger(self.mode, other.mode);
        self.demands = stronger(self.demands, other.demands);
    }
}

fn types_along(builder: &CfgBuilder, place: &MemoryPlace) -> Vec<Ty> {
    place.types(&builder.locals[place.local].ty, builder.solver.environment)
}

/// Returns the part of a used place that the closure captures.
fn need_of(builder: &mut CfgBuilder, place: &MemoryPlace, mode: CaptureMode, span: Span, is_move: bool) -> Need {
    let types = types_along(builder, place);
    let demands = match mode {
        CaptureMode::Shared => CallKind::Fn,
        CaptureMode::Unique | CaptureMode::Mutable => CallKind::FnMut,
        CaptureMode::Value => CallKind::FnOnce,
    };
    let mut need = Need { place: place.clone(), mode, demands, span };
    let first =
        |need: &Need, test: fn(&Projection) -> bool| need.place.projections.iter().position(test).unwrap_or(usize::MAX);
    // No single element of an array or a slice is captured.
    need.shorten(
        first(&need, |projection| !matches!(projection, Projection::Deref | Projection::Field { .. })),
        &types,
    );
    // Behind a shared reference, capturing a field would gain nothing over capturing all that it points at.
    if let Some(last) = need.place.projections.iter().rposition(|projection| *projection == Projection::Deref)
        && types[last].head == TyHead::Reference(false)
    {
        need.shorten(last + 1, &types);
    }
    if is_move || mode == CaptureMode::Value {
        need.shorten(first(&need, |projection| *projection == Projection::Deref), &types);
        need.mode = CaptureMode::Value;
        // No field can be moved out of a value with a destructor.
        let length = need.place.projections.len();
        let has_destructor = |base: &Ty| builder.solver.declarations.adt_of(base).is_some_and(|adt| adt.has_destructor);
        if let Some(whole) =
            types[..length].iter().position(has_destructor).filter(|_| !builder.solver.is_copy(&types[length]))
        {
            need.shorten(whole, &types);
        }
    }
    need
}

/// Returns the closure's captures, each with the type of what the closure holds for it.
fn captures_of(builder: &mut CfgBuilder, closure: &TypedClosure) -> Vec<(Capture, Ty)> {
    let mut used = Vec::new();
    for node in &builder.nodes {
        for (place, mode) in uses(node) {
            if matches!(builder.locals[place.local].origin, LocalOrigin::Outer(_)) {
                used.push((place.clone(), mode, node.capture.unwrap_or(node.span)));
            }
        }
    }
    used.sort_by_key(|(_, _, span)| span.start);

    let mut needs = Vec::<Need>::new();
    for (place, mode, span) in used {
        builder.solver.budget.spend(needs.len());
        let mut new = need_of(builder, &place, mode, span, closure.is_move);
        if let Some(wider) = needs.iter_mut().find(|known| known.place.is_prefix_of(&new.place)) {
            new.shorten(wider.place.projections.len(), &types_along(builder, &new.place));
            wider.merge(&new);
            continue;
        }
        let position = needs.iter().position(|known| new.place.is_prefix_of(&known.place)).unwrap_or(needs.len());
        let whole = new.place.clone();
        for mut part in needs.extract_if(.., |known| whole.is_prefix_of(&known.place)) {
            part.shorten(whole.projections.len(), &types_along(builder, &part.place));
            new.merge(&part);
        }
        needs.insert(position, new);
    }
    needs.into_iter().filter_map(|need| capture(builder, need)).collect()
}

fn capture(builder: &CfgBuilder, Need { place, mode, demands, span }: Need) -> Option<(Capture, Ty)> {
    let LocalOrigin::Outer(variable) = builder.locals[place.local].origin else { return None };
    let declared = &builder.input.typed.variables[variable];
    let mut types = types_along(builder, &place);
    let ty = types.pop()?;
    let mut name = declared.name.clone();
    for (projection, base) in place.projections.iter().zip(&types) {
        match (*projection, builder.solver.declarations.adt_of(base)) {
            (Projection::Field { variant, index }, Some(adt)) => {
                name += &format!(".{}", adt.variants[variant].fields[index].name)
            }
            (Projection::Field { index, .. }, None) => name += &format!(".{}", index.index()),
            _ => {}
        }
    }
    let is_mutable = declared.is_mutable || types.iter().any(|base| matches!(base.head, TyHead::Reference(_)));
    let held = if mode == CaptureMode::Value { ty } else { ty.borrowed(mode != CaptureMode::Shared) };
    let projections = place.projections;
    Some((
        Capture { variable, projections, mode, demands, name, is_mutable, used_at: span, declared_at: declared.span },
        held,
    ))
}

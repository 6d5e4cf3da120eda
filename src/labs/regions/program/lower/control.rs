//! Blocks, `let`, branches, `match` and loops. No way is ruled out by a value: `if false` has both.

use super::builder::{Builder, Exits, Target};
use super::graph::{BorrowKind, Look, Operand, Origin, Place, RESULT, Statement, Step, Value};
use super::patterns::{self, Alternative, Binding, match_and_bind};
use super::places::{operand, place};
use super::temporaries::{extend_borrows, extend_place};
use crate::base::Result;
use crate::labs::regions::program::infer::tree::{self, Arm, Expr, ExprKind, Pattern, PatternKind, Scrutinee};
use crate::labs::regions::program::source::Span;
use crate::labs::regions::program::types::ty::{Head, Region, Ty};

/// Evaluates something whose temporaries die as soon as it has its value.
pub fn finished(builder: &mut Builder, target: &Place, value: &Expr) -> Result<()> {
    builder.statement_scope(value.span, |builder| builder.assign(target, value))
}

fn discard(builder: &mut Builder, value: &Expr) -> Result<()> {
    builder.statement_scope(value.span, |builder| operand(builder, value).map(drop))
}

fn breakable(
    builder: &mut Builder,
    id: usize,
    result: &Place,
    body: impl FnOnce(&mut Builder) -> Result<()>,
) -> Result<Exits> {
    builder.targets.push(Target {
        id,
        depth: builder.depth(),
        result: result.clone(),
        breaks: Exits::new(),
        continues: Exits::new(),
    });
    body(builder)?;
    Ok(builder.targets.pop().map_or_else(Exits::new, |target| target.breaks))
}

pub fn block(
    builder: &mut Builder,
    target: &Place,
    id: Option<usize>,
    statements: &[tree::Statement],
    tail: Option<&Expr>,
    span: Span,
) -> Result<()> {
    let contents = |builder: &mut Builder| {
        builder.scope(span, |builder, scope| {
            for statement in statements {
                match statement {
                    tree::Statement::Expr(value) => discard(builder, value)?,
                    tree::Statement::Let { pattern, written, value, otherwise, span } => {
                        let binding = Let {
                            pattern,
                            written: written.as_ref().filter(|ty| names_a_lifetime(ty)),
                            scope,
                            span: *span,
                        };
                        binding.lower(builder, value.as_ref(), otherwise.as_ref())?;
                    }
                }
            }
            match tail {
                Some(tail) => builder.assign(target, tail)?,
                None => set_unit(builder, target, span.last()),
            }
            Ok(())
        })
    };
    let Some(id) = id else { return contents(builder) };
    breakable(builder, id, target, contents).map(|breaks| builder.open.extend(breaks))
}

fn names_a_lifetime(ty: &Ty) -> bool {
    ty.all_regions().iter().any(|region| *region != Region::Erased)
}

/// A temporary of type `()` is never looked at, so only a variable needs its value.
pub fn set_unit(builder: &mut Builder, target: &Place, span: Span) {
    if builder.locals[target.local].name.is_some() {
        builder.set(target, Value::Use(Operand::Constant), span);
    }
}

struct Let<'t> {
    pattern: &'t Pattern,
    written: Option<&'t Ty>,
    /// That of its block.
    scope: usize,
    span: Span,
}

impl Let<'_> {
    fn lower(&self, builder: &mut Builder, value: Option<&Scrutinee>, otherwise: Option<&Expr>) -> Result<()> {
        if let Some(Scrutinee { value, by_reference }) = value {
            extend_borrows(builder, value, self.scope);
            by_reference.inspect(|_| extend_place(builder, value, self.scope));
        }
        match (&self.pattern.kind, value) {
            (&PatternKind::Binding { variable, by_reference: None, inner: None }, _) if otherwise.is_none() => {
                self.single(builder, variable, value.map(|scrutinee| &*scrutinee.value))
            }
            _ if self.written.is_some() => {
                Err(self.span.unsupported("a named lifetime in the type of a let with a pattern"))
            }
            (_, Some(value)) => self.destructure(builder, value, otherwise),
            (_, None) => {
                for local in patterns::declare(builder, self.pattern) {
                    builder.locals[local].origin = Origin::Late;
                    builder.start_storage(local, self.scope);
                    builder.drop_with(local, self.scope);
                }
                Ok(())
            }
        }
    }

    fn single(&self, builder: &mut Builder, variable: usize, value: Option<&Expr>) -> Result<()> {
        let local = builder.declare(variable);
        if value.is_none() {
            builder.locals[local].origin = Origin::Late;
        }
        builder.start_storage(local, self.scope);
        builder.statement_scope(self.span, |builder| {
            if let Some(value) = value {
                builder.assign(&local.into(), value)?;
                builder.emit(Statement::Look(Look::Presence, local.into()), self.pattern.span);
            }
            self.written.inspect(|&ty| _ = builder.emit(Statement::Annotate(local.into(), ty.clone()), self.span));
            builder.drop_with(local, self.scope);
            Ok(())
        })
    }

    fn destructure(&self, builder: &mut Builder, value: &Scrutinee, otherwise: Option<&Expr>) -> Result<()> {
        let failed = builder.statement_scope(self.span, |builder| {
            let (place, own_scope) = (scrutinee(builder, value)?, builder.temporary_scope);
            let failed = match_and_bind(builder, self.pattern, &place, value.value.span, self.scope)?;
            Ok(leaving(builder, failed, own_scope))
        })?;
        let matched = std::mem::replace(&mut builder.open, failed);
        otherwise.map_or(Ok(()), |block| discard(builder, block))?;
        builder.open = matched;
        Ok(())
    }
}

/// Ends the scopes from this depth inward on some other ways than the current one.
fn leaving(builder: &mut Builder, ways: Exits, depth: usize) -> Exits {
    let current = std::mem::replace(&mut builder.open, ways);
    builder.leave_scopes(depth);
    std::mem::replace(&mut builder.open, current)
}

fn scrutinee(builder: &mut Builder, Scrutinee { value, by_reference }: &Scrutinee) -> Result<Place> {
    let place = place(builder, value, *by_reference == Some(true))?;
    builder.emit(Statement::Look(Look::Name, place.clone()), value.span);
    Ok(place)
}

/// Goes on where the condition holds, and gives the ways on which it does not. An `if let` binds in `scope`.
fn condition(builder: &mut Builder, test: &Expr, scope: usize) -> Result<Exits> {
    match &test.kind {
        ExprKind::Not(inner) => {
            let failed = condition(builder, inner, scope)?;
            Ok(std::mem::replace(&mut builder.open, failed))
        }
        ExprKind::Logic(true, left, right) => {
            Ok([condition(builder, left, scope)?, condition(builder, right, scope)?].concat())
        }
        ExprKind::Logic(false, left, right) => {
            let failed = condition(builder, left, scope)?;
            let passed = std::mem::replace(&mut builder.open, failed);
            condition(builder, right, scope).inspect(|_| builder.open.extend(passed))
        }
        ExprKind::Let(pattern, value) => {
            let place = scrutinee(builder, value)?;
            match_and_bind(builder, pattern, &place, value.value.span, scope).map(|mut failed| {
                // Even a pattern that cannot fail leaves the `else` to be checked.
                failed.extend(if failed.is_empty() {
                    builder.fork(Statement::Pass, test.span, 0)
                } else {
                    Exits::new()
                });
                failed
            })
        }
        _ => {
            discard(builder, test)?;
            Ok(builder.fork(Statement::Pass, test.span, 1))
        }
    }
}

pub fn branch(builder: &mut Builder, target: &Place, test: &Expr, then: &Expr, otherwise: Option<&Expr>) -> Result<()> {
    let failed = builder.scope(then.span, |builder, scope| {
        let failed = condition(builder, test, scope)?;
        finished(builder, target, then).map(|()| failed)
    })?;
    let after_then = std::mem::replace(&mut builder.open, failed);
    match otherwise {
        Some(otherwise) => finished(builder, target, otherwise)?,
        None => set_unit(builder, target, then.span.last()),
    }
    builder.open.extend(after_then);
    Ok(())
}

/// `a && b` or `a || b` for its value.
pub fn logic(builder: &mut Builder, target: &Place, test: &Expr) -> Result<()> {
    let failed = condition(builder, test, builder.temporary_scope)?;
    builder.open.extend(failed);
    builder.set(target, Value::Use(Operand::Constant), test.span);
    Ok(())
}

/// The arms are tried in order. As in rustc, any arm may be passed over, whatever its pattern.
pub fn matching(builder: &mut Builder, target: &Place, value: &Scrutinee, arms: &[Arm]) -> Result<()> {
    let (place, matched) = (scrutinee(builder, value)?, value.value.span);
    let ways: Vec<Vec<Alternative>> =
        arms.iter().map(|arm| patterns::alternatives(builder, &arm.pattern, &place)).collect::<Result<_>>()?;
    let (tested, mut ends) = (tested_places(&ways), Exits::new());
    for (index, (arm, alternatives)) in arms.iter().zip(&ways).enumerate() {
        let (locals, mut bound) = (patterns::declare(builder, &arm.pattern), Exits::new());
        for alternative in alternatives {
            let mut failed = alternative.test(builder, matched);
            if failed.is_empty() && index + 1 < arms.len() {
                failed = builder.fork(Statement::Pass, arm.pattern.span, 0);
            }
            if let Some(test) = &arm.guard {
                failed.extend(guard(builder, test, alternative, &tested, matched)?);
            }
            let is_bound = |binding: &&Binding| arm.guard.is_some() && binding.by_reference.is_some();
            alternative
                .bindings
                .iter()
                .filter(|binding| !is_bound(binding))
                .for_each(|binding| binding.bind(builder, matched));
            bound.extend(std::mem::replace(&mut builder.open, failed));
        }
        let failed = std::mem::replace(&mut builder.open, bound);
        builder.scope(arm.body.span, |builder, scope| {
            patterns::end_with(builder, &locals, scope);
            finished(builder, target, &arm.body)
        })?;
        ends.extend(std::mem::replace(&mut builder.open, failed));
    }
    // No value gets past all arms, but rustc asks here that the matched place is whole.
    builder.emit(Statement::Look(Look::Presence, place), matched);
    builder.open = ends;
    Ok(())
}

/// The places that a `match` tests, with the references that lead to them.
fn tested_places(ways: &[Vec<Alternative>]) -> Vec<Place> {
    let mut places = Vec::new();
    for (_, place) in ways.iter().flatten().flat_map(|way| &way.tests) {
        let pointers = (0..place.steps.len()).filter(|&step| place.steps[step] == Step::Deref);
        for prefix in pointers.chain([place.steps.len()]).map(|steps| place.prefix(steps)) {
            if !places.contains(&prefix) {
                places.push(prefix);
            }
        }
    }
    places
}

/// A guard sees its pattern's variables through shared references, and must not change what was tested.
fn guard(builder: &mut Builder, test: &Expr, way: &Alternative, tested: &[Place], matched: Span) -> Result<Exits> {
    let (mut own_places, mut holders) = (Vec::new(), Vec::new());
    for binding in &way.bindings {
        let own = builder.places[&binding.variable].clone();
        let (name, ty) = (builder.locals[own.local].name.clone(), builder.type_of(&own));
        let seen = match binding.by_reference {
            None => binding.place.clone(),
            Some(_) => {
                binding.bind(builder, matched);
                own.clone()
            }
        };
        let view = builder.temporary(&ty.borrowed(false), binding.span)?;
        (builder.locals[view].name, builder.locals[view].origin) = (name, Origin::GuardView);
        builder.set(&view.into(), Value::Borrow(BorrowKind::Shared, seen), binding.span);
        builder.places.insert(binding.variable, Place::from(view).then(Step::Deref));
        own_places.push((binding.variable, own));
        holders.extend(binding.by_reference.is_none().then_some(view));
    }
    for place in tested {
        holders.push(builder.temporary(&Ty::from(Head::Never).borrowed(false), matched)?);
        builder.set(&holders[holders.len() - 1].into(), Value::Borrow(BorrowKind::Guard, place.clone()), matched);
    }
    let failed = condition(builder, test, builder.temporary_scope)?;
    holders
        .into_iter()
        .for_each(|holder| _ = builder.emit(Statement::Look(Look::Name, holder.into()), test.span.last()));
    builder.places.extend(own_places);
    Ok(failed)
}

pub fn repeat(builder: &mut Builder, target: &Place, id: usize, body: &Expr, span: Span) -> Result<()> {
    // rustc lets even an endless loop panic, so that every function has a way out.
    let head = builder.emit(Statement::Pass, span);
    builder.may_panic(head);
    builder.open = breakable(builder, id, target, |builder| {
        discard(builder, body)?;
        let continues = builder.targets.last_mut().map_or_else(Exits::new, |own| std::mem::take(&mut own.continues));
        let ends = [std::mem::take(&mut builder.open), continues].concat();
        head.inspect(|&head| builder.join(ends, head));
        Ok(())
    })?;
    Ok(())
}

/// A `break`, or else a `continue`.
pub fn jump(builder: &mut Builder, id: usize, is_break: bool, value: Option<&Expr>, span: Span) -> Result<()> {
    let Some(index) = builder.targets.iter().position(|target| target.id == id) else { return Ok(()) };
    let Target { depth, ref result, .. } = builder.targets[index];
    let result = result.clone();
    match value {
        Some(value) => builder.assign(&result, value)?,
        None if is_break => set_unit(builder, &result, span),
        None => {}
    }
    builder.emit(Statement::Pass, span);
    builder.leave_scopes(depth);
    let Target { breaks, continues, .. } = &mut builder.targets[index];
    if is_break { breaks } else { continues }.append(&mut builder.open);
    Ok(())
}

pub fn give_back(builder: &mut Builder, value: Option<&Expr>, span: Span) -> Result<()> {
    value.map_or(Ok(()), |value| builder.assign(&RESULT.into(), value))?;
    builder.emit(Statement::Pass, span);
    builder.leave_scopes(0);
    builder.returns.append(&mut builder.open);
    Ok(())
}

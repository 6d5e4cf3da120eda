//! A block and its `let` statements.

use super::builder::Builder;
use super::control::{breakable, discard, finished, scrutinee, set_unit};
use super::graph::{Look, Origin, Place, Statement};
use super::patterns::{self, match_and_bind};
use super::temporaries::{extend_borrows, extend_place};
use crate::edition::Edition;
use crate::infer::tree::{self, Expr, Pattern, PatternKind, Scrutinee};
use crate::source::Span;
use crate::types::declarations::Variance;
use crate::types::ty::Ty;
use faultline_base::Result;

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
                            written: written.as_ref().filter(|ty| ty.names_a_lifetime()),
                            scope,
                            span: *span,
                        };
                        binding.lower(builder, value.as_ref(), otherwise.as_ref())?;
                    }
                }
            }
            match tail {
                // Since edition 2024 the tail's temporaries are dropped before the block's variables, and not after them.
                Some(tail) if builder.edition >= Edition::Rust2024 => finished(builder, target, tail)?,
                Some(tail) => builder.assign(target, tail)?,
                None => set_unit(builder, target, span.last()),
            }
            Ok(())
        })
    };
    let Some(id) = id else { return contents(builder) };
    breakable(builder, id, target, contents).map(|breaks| builder.open.extend(breaks))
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
            self.written.inspect(|&ty| {
                _ = builder.emit(Statement::Annotate(local.into(), ty.clone(), Variance::Invariant), self.span)
            });
            builder.drop_with(local, self.scope);
            Ok(())
        })
    }

    fn destructure(&self, builder: &mut Builder, value: &Scrutinee, otherwise: Option<&Expr>) -> Result<()> {
        let failed = builder.statement_scope(self.span, |builder| {
            let (place, own_scope) = (scrutinee(builder, value)?, builder.temporary_scope);
            match_and_bind(builder, self.pattern, &place, value.value.span, self.scope, own_scope)
        })?;
        let matched = std::mem::replace(&mut builder.open, failed);
        otherwise.map_or(Ok(()), |block| discard(builder, block))?;
        builder.open = matched;
        Ok(())
    }
}

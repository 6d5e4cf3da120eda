//! A block and its `let` statements.

use super::builder::CfgBuilder;
use super::control::{assign_in_own_scope, breakable, discard, scrutinee, set_unit};
use super::graph::{CfgStatement, Inspection, LocalOrigin, MemoryPlace};
use super::patterns::{self, match_and_bind};
use super::temporaries::{extend_borrows, extend_place};
use crate::edition::Edition;
use crate::ids::{BreakTargetId, DropScopeId, VariableId};
use crate::infer::tree::{self, Scrutinee, TypedExpr, TypedPattern, TypedPatternKind};
use crate::source::Span;
use crate::types::declarations::Variance;
use crate::types::ty::Ty;
use faultline_base::Result;

pub fn block(
    builder: &mut CfgBuilder,
    target: &MemoryPlace,
    id: Option<BreakTargetId>,
    statements: &[tree::TypedStmt],
    tail: Option<&TypedExpr>,
    span: Span,
) -> Result<()> {
    let contents = |builder: &mut CfgBuilder| {
        builder.scope(span, |builder, scope| {
            for statement in statements {
                match statement {
                    tree::TypedStmt::Expr(value) => discard(builder, value)?,
                    tree::TypedStmt::Let { pattern, written, value, otherwise, span } => {
                        let binding = LetStatement {
                            pattern,
                            written: written.as_ref().filter(|ty| ty.names_a_lifetime()),
                            scope,
                            span: *span,
                        };
                        builder
                            .on_line_of(*span, |builder| binding.lower(builder, value.as_ref(), otherwise.as_ref()))?;
                    }
                }
            }
            match tail {
                // Since edition 2024 the tail's temporaries are dropped before the block's variables, and not after
                // them.
                Some(tail) if builder.edition >= Edition::Rust2024 => assign_in_own_scope(builder, target, tail)?,
                Some(tail) => builder.on_line_of(tail.span, |builder| builder.assign(target, tail))?,
                None => set_unit(builder, target, span.last()),
            }
            Ok(())
        })
    };
    let Some(id) = id else { return contents(builder) };
    let breaks = breakable(builder, id, target, contents)?;
    builder.open.extend(breaks);
    Ok(())
}

struct LetStatement<'t> {
    pattern: &'t TypedPattern,
    written: Option<&'t Ty>,
    /// The scope of the enclosing block, at whose end the variables are dropped.
    scope: DropScopeId,
    span: Span,
}

impl LetStatement<'_> {
    fn lower(&self, builder: &mut CfgBuilder, value: Option<&Scrutinee>, otherwise: Option<&TypedExpr>) -> Result<()> {
        if let Some(Scrutinee { value, by_reference }) = value {
            extend_borrows(builder, value, self.scope);
            if by_reference.is_some() {
                extend_place(builder, value, self.scope);
            }
        }
        match (&self.pattern.kind, value) {
            (&TypedPatternKind::Binding { variable, by_reference: None, inner: None }, _) if otherwise.is_none() => {
                self.single(builder, variable, value.map(|scrutinee| &*scrutinee.value))
            }
            _ if self.written.is_some() => {
                Err(self.span.unsupported("a named lifetime in the type of a let with a pattern"))
            }
            (_, Some(value)) => self.destructure(builder, value, otherwise),
            (_, None) => {
                for local in patterns::declare(builder, self.pattern) {
                    builder.locals[local].origin = LocalOrigin::Late;
                    builder.start_storage(local, self.scope);
                    builder.drop_with(local, self.scope);
                }
                Ok(())
            }
        }
    }

    fn single(&self, builder: &mut CfgBuilder, variable: VariableId, value: Option<&TypedExpr>) -> Result<()> {
        let local = builder.declare(variable);
        if value.is_none() {
            builder.locals[local].origin = LocalOrigin::Late;
        }
        builder.start_storage(local, self.scope);
        builder.statement_scope(self.span, |builder| {
            if let Some(value) = value {
                builder.assign(&local.into(), value)?;
                builder.emit(CfgStatement::Inspect(Inspection::Initialised, local.into()), self.pattern.span);
            }
            if let Some(ty) = self.written {
                builder.emit(CfgStatement::Annotate(local.into(), ty.clone(), Variance::Invariant), self.span);
            }
            builder.drop_with(local, self.scope);
            Ok(())
        })
    }

    fn destructure(&self, builder: &mut CfgBuilder, value: &Scrutinee, otherwise: Option<&TypedExpr>) -> Result<()> {
        let failed = builder.statement_scope(self.span, |builder| {
            let place = scrutinee(builder, value)?;
            let own_scope = builder.temporary_scope;
            match_and_bind(builder, self.pattern, &place, value.value.span, self.scope, own_scope)
        })?;
        let matched = std::mem::replace(&mut builder.open, failed);
        if let Some(block) = otherwise {
            discard(builder, block)?;
        }
        builder.open = matched;
        Ok(())
    }
}

//! Converts `syn`'s expressions and statements to ours.

use super::ast::{Arm, Closure, Expr, ExprKind, Path, Stmt, TypeExpr};
use super::converter::Converter;
use super::spans::{label, lifetime, member, span_of};
use super::{attributes, macros, patterns, sugar, types};
use crate::limits::MOST_EXPRESSION_DEPTH;
use crate::source::Span;
use faultline_base::Result;

impl Converter {
    pub fn block(&mut self, block: syn::Block, label: Option<String>) -> Result<Expr> {
        self.statements(block.stmts, label, span_of(block.brace_token.span.join()))
    }

    pub fn statements(&mut self, given: Vec<syn::Stmt>, label: Option<String>, span: Span) -> Result<Expr> {
        if !given.iter().any(|statement| matches!(statement, syn::Stmt::Item(_))) {
            return self.statements_in_scope(given, label, span);
        }
        let scope = self.add_scope(None)?;
        let block = self.within(scope, |converter| converter.statements_in_scope(given, label, span))?;
        Ok(ExprKind::WithItems(scope, Box::new(block)).at(span))
    }

    fn statements_in_scope(&mut self, given: Vec<syn::Stmt>, label: Option<String>, span: Span) -> Result<Expr> {
        let mut statements = Vec::new();
        for statement in given {
            match statement {
                syn::Stmt::Local(local) => statements.push(self.local(local)?),
                syn::Stmt::Item(item) => self.add_item(item)?,
                // A stray semicolon is an empty statement.
                syn::Stmt::Expr(syn::Expr::Verbatim(tokens), Some(_)) if tokens.is_empty() => {}
                syn::Stmt::Expr(given, end) => {
                    self.check_statement(attributes_of(&given))?;
                    statements.push(Stmt::Expr(self.expr(given)?, end.is_some()));
                }
                syn::Stmt::Macro(call) => {
                    self.check_statement(&call.attrs)?;
                    statements.push(Stmt::Expr(self.expand(&call.mac)?, call.semi_token.is_some()));
                }
            }
        }
        let tail = match statements.pop_if(|last| matches!(last, Stmt::Expr(_, false))) {
            Some(Stmt::Expr(tail, _)) => Some(Box::new(tail)),
            _ => None,
        };
        Ok(ExprKind::Block(label, statements, tail).at(span))
    }

    /// Checks the attributes of a statement or an arm, which cannot be left out.
    fn check_statement(&self, given: &[syn::Attribute]) -> Result<()> {
        attributes::check_as(given, self.reading)
    }

    fn local(&mut self, local: syn::Local) -> Result<Stmt> {
        self.check_statement(&local.attrs)?;
        let span = span_of(local.let_token.span).to(span_of(local.semi_token.span));
        let (pattern, ty) = match &local.pat {
            syn::Pat::Type(typed) => (patterns::pattern(&typed.pat, span)?, Some(types::ty(&typed.ty, span)?)),
            untyped => (patterns::pattern(untyped, span)?, None),
        };
        self.near = span;
        let (value, otherwise) = local.init.map(|init| (init.expr, init.diverge)).unzip();
        if let (Some(syn::Expr::Binary(both)), Some(Some(_))) = (value.as_deref(), &otherwise)
            && matches!(both.op, syn::BinOp::And(_) | syn::BinOp::Or(_))
        {
            return Err(span.mistake("before else, && and || need parentheses around them"));
        }
        let value = self.optional(value)?;
        let otherwise = self.optional(otherwise.flatten().map(|(_, block)| block))?;
        Ok(Stmt::Let { pattern, ty, value, otherwise, span })
    }

    fn loop_condition(&mut self, given: syn::Expr) -> Result<Expr> {
        let jumps_before = self.jumps;
        let condition = self.expr(given)?;
        if self.jumps > jumps_before {
            return Err(condition.span.unsupported("break or continue in a loop's condition"));
        }
        Ok(condition)
    }

    fn expand(&mut self, call: &syn::Macro) -> Result<Expr> {
        macros::expand(call, self.near, &mut |argument| self.expr(argument))
    }

    fn boxed(&mut self, given: syn::Expr) -> Result<Box<Expr>> {
        self.expr(given).map(Box::new)
    }

    fn optional(&mut self, given: Option<Box<syn::Expr>>) -> Result<Option<Box<Expr>>> {
        given.map(|given| self.boxed(*given)).transpose()
    }

    fn all(&mut self, given: impl IntoIterator<Item = syn::Expr>) -> Result<Vec<Expr>> {
        given.into_iter().map(|one| self.expr(one)).collect()
    }

    pub fn expr(&mut self, given: syn::Expr) -> Result<Expr> {
        if self.depth == MOST_EXPRESSION_DEPTH {
            return Err(self
                .near
                .too_large(format!("expressions are nested more than {MOST_EXPRESSION_DEPTH} levels deep")));
        }
        self.depth += 1;
        // Each of the three functions hands on what it does not know. Their stack frames are large, so the expressions
        // that nest deeply go straight to the right one.
        let expr = match given {
            syn::Expr::Block(_) | syn::Expr::If(_) | syn::Expr::Match(_) | syn::Expr::ForLoop(_) => self.control(given),
            syn::Expr::Unary(_) | syn::Expr::Binary(_) | syn::Expr::Reference(_) => self.operation(given),
            _ => self.value(given),
        };
        self.depth -= 1;
        let expr = expr?;
        self.near = expr.span.last();
        Ok(expr)
    }

    #[inline(never)]
    fn value(&mut self, given: syn::Expr) -> Result<Expr> {
        let (span, kind) = match given {
            syn::Expr::Lit(given) => (span_of(given.lit.span()), ExprKind::Literal(patterns::literal(&given.lit)?)),
            syn::Expr::Path(given) => {
                let path = types::qualified_path(&given.qself, &given.path, self.near)?;
                (path.span, ExprKind::Path(path))
            }
            syn::Expr::Paren(given) => {
                (span_of(given.paren_token.span.join()), self.expr(*given.expr)?.into_value().kind)
            }
            syn::Expr::Macro(given) => return self.expand(&given.mac),
            syn::Expr::Tuple(given) => {
                (span_of(given.paren_token.span.join()), ExprKind::Tuple(self.all(given.elems)?))
            }
            syn::Expr::Array(given) => {
                (span_of(given.bracket_token.span.join()), ExprKind::Array(self.all(given.elems)?))
            }
            syn::Expr::Repeat(given) => {
                let span = span_of(given.bracket_token.span.join());
                (span, ExprKind::Repeat(self.boxed(*given.expr)?, types::length(&given.len, span)?))
            }
            syn::Expr::Struct(given) => {
                let path = types::qualified_path(&given.qself, &given.path, self.near)?;
                let field = |field: syn::FieldValue| Ok((member(&field.member).text, self.expr(field.expr)?));
                let fields = given.fields.into_iter().map(field).collect::<Result<_>>()?;
                let span = path.span.to(span_of(given.brace_token.span.close()));
                (span, ExprKind::Struct(path, fields, self.optional(given.rest)?))
            }
            syn::Expr::Field(given) => {
                let base = self.boxed(*given.base)?;
                let field = member(&given.member);
                (base.span.to(field.span), ExprKind::Field(base, field.text))
            }
            syn::Expr::Index(given) => {
                let base = self.boxed(*given.expr)?;
                let index = self.boxed(*given.index)?;
                (base.span.to(span_of(given.bracket_token.span.close())), ExprKind::Index(base, index))
            }
            syn::Expr::Call(given) => {
                let callee = self.boxed(*given.func)?;
                (callee.span.to(span_of(given.paren_token.span.close())), ExprKind::Call(callee, self.all(given.args)?))
            }
            syn::Expr::Closure(given) => return self.closure(given),
            syn::Expr::MethodCall(given) => {
                let receiver = self.boxed(*given.receiver)?;
                let segments = vec![types::segment(&given.method, given.turbofish.as_ref())?];
                let method = Path::new(segments, span_of(given.method.span()));
                let span = receiver.span.to(span_of(given.paren_token.span.close()));
                (span, ExprKind::Method(receiver, method, self.all(given.args)?))
            }
            other => return self.operation(other),
        };
        Ok(kind.at(span))
    }

    fn closure(&mut self, given: syn::ExprClosure) -> Result<Expr> {
        let start = given.capture.as_ref().map_or(given.inputs_begin.span, |word| word.span);
        let head = span_of(start).to(span_of(given.inputs_end.span));
        if given.asyncness.is_some() {
            return Err(head.unsupported("an async closure"));
        } else if given.constness.is_some() || given.lifetimes.is_some() {
            return Err(head.unsupported("const or for<…> before a closure"));
        }
        let mut parameters = Vec::new();
        for parameter in &given.inputs {
            parameters.push(match parameter {
                syn::Pat::Type(typed) => (patterns::pattern(&typed.pat, head)?, types::ty(&typed.ty, head)?),
                untyped => (patterns::pattern(untyped, head)?, TypeExpr::Hole(head)),
            });
        }
        let output = match given.output {
            syn::ReturnType::Default => TypeExpr::Hole(head),
            written => types::output(&written, head)?,
        };
        self.near = head;
        let body = self.expr(*given.body)?;
        let span = head.to(body.span);
        Ok(ExprKind::Closure(Box::new(Closure { is_move: given.capture.is_some(), parameters, output, body, head }))
            .at(span))
    }

    #[inline(never)]
    fn operation(&mut self, given: syn::Expr) -> Result<Expr> {
        let (span, kind) = match given {
            syn::Expr::Reference(given) => {
                let place = self.boxed(*given.expr)?;
                (span_of(given.and_token.span).to(place.span), ExprKind::Borrow(given.mutability.is_some(), place))
            }
            syn::Expr::Unary(given) => {
                let operand = self.boxed(*given.expr)?;
                match given.op {
                    syn::UnOp::Deref(sign) => (span_of(sign.span).to(operand.span), ExprKind::Deref(operand)),
                    syn::UnOp::Not(sign) => (span_of(sign.span).to(operand.span), ExprKind::Not(operand)),
                    syn::UnOp::Neg(sign) => (span_of(sign.span).to(operand.span), ExprKind::Negate(operand)),
                    _ => return Err(operand.span.unsupported("this operator")),
                }
            }
            syn::Expr::Binary(given) => {
                let left = self.boxed(*given.left)?;
                let right = self.boxed(*given.right)?;
                let (sign, assigns) = operator(&given.op).ok_or_else(|| left.span.unsupported("this operator"))?;
                let make = if assigns { ExprKind::Update } else { ExprKind::Binary };
                (left.span.to(right.span), make(sign, left, right))
            }
            syn::Expr::Assign(given) if matches!(*given.left, syn::Expr::Infer(_)) => {
                let value = self.expr(*given.right)?;
                (value.span, sugar::discard(value))
            }
            syn::Expr::Assign(given) => {
                let left = self.boxed(*given.left)?;
                let right = self.boxed(*given.right)?;
                let span = left.span.to(right.span);
                let is_pattern = |target: &Expr| {
                    matches!(
                        target.kind,
                        ExprKind::Tuple(_) | ExprKind::Array(_) | ExprKind::Struct(..) | ExprKind::Call(..)
                    )
                };
                match left.kind {
                    ExprKind::Array(_) | ExprKind::Struct(..) => {
                        return Err(span.unsupported("an assignment to this kind of pattern"));
                    }
                    ExprKind::Tuple(targets) if targets.iter().any(is_pattern) => {
                        return Err(span.unsupported("an assignment to this kind of pattern"));
                    }
                    ExprKind::Tuple(targets) => (span, sugar::assign_parts(targets, *right, span)),
                    _ => (span, ExprKind::Assign(left, right)),
                }
            }
            syn::Expr::Cast(given) => {
                let value = self.boxed(*given.expr)?;
                let span = value.span.to(span_of(given.as_token.span));
                (span, ExprKind::Cast(value, types::ty(&given.ty, span)?))
            }
            syn::Expr::Try(given) => {
                let value = self.expr(*given.expr)?;
                let span = value.span.to(span_of(given.question_token.span));
                (span, sugar::question_mark(value, span))
            }
            syn::Expr::Range(given) => return self.range(given),
            other => return self.control(other),
        };
        Ok(kind.at(span))
    }

    fn range(&mut self, given: syn::ExprRange) -> Result<Expr> {
        let (dots, is_closed) = match given.limits {
            syn::RangeLimits::HalfOpen(dots) => (span_of(dots.spans[0]).to(span_of(dots.spans[1])), false),
            syn::RangeLimits::Closed(dots) => (span_of(dots.spans[0]), true),
        };
        let start = self.optional(given.start)?;
        let end = self.optional(given.end)?;
        let first = start.as_ref().map_or(dots, |start| start.span);
        let last = end.as_ref().map_or(dots, |end| end.span);
        let name = match (start.is_some(), end.is_some(), is_closed) {
            (true, true, false) => "Range",
            (true, true, true) => "RangeInclusive",
            (true, false, _) => "RangeFrom",
            (false, true, false) => "RangeTo",
            (false, true, true) => "RangeToInclusive",
            (false, false, _) => "RangeFull",
        };
        let mut fields = Vec::new();
        for (field, value) in [("start", start), ("end", end)] {
            if let Some(value) = value {
                fields.push((field.into(), *value));
            }
        }
        Ok(ExprKind::Struct(Path::library(name, dots), fields, None).at(first.to(last)))
    }

    #[inline(never)]
    fn control(&mut self, given: syn::Expr) -> Result<Expr> {
        let target = |label: Option<syn::Lifetime>| label.map(|label| lifetime(&label).text);
        let up_to =
            |word, last: &Option<Box<Expr>>| span_of(word).to(last.as_ref().map_or(span_of(word), |last| last.span));
        let (span, kind) = match given {
            syn::Expr::Block(given) => {
                self.check_statement(&given.attrs)?;
                return self.block(given.block, label(given.label)?);
            }
            syn::Expr::If(given) => {
                let condition = self.boxed(*given.cond)?;
                let then = self.block(given.then_branch, None)?;
                let otherwise = self.optional(given.else_branch.map(|(_, block)| block))?;
                let span = span_of(given.if_token.span).to(otherwise.as_deref().unwrap_or(&then).span);
                (span, ExprKind::If(condition, Box::new(then), otherwise))
            }
            syn::Expr::Let(given) => {
                let word = span_of(given.let_token.span);
                let value = self.boxed(*given.expr)?;
                (word.to(value.span), ExprKind::Let(patterns::pattern(&given.pat, word)?, value))
            }
            syn::Expr::Match(given) => {
                let span = span_of(given.match_token.span).to(span_of(given.brace_token.span.close()));
                let value = self.boxed(*given.expr)?;
                (span, ExprKind::Match(value, given.arms.into_iter().map(|arm| self.arm(arm)).collect::<Result<_>>()?))
            }
            syn::Expr::Loop(given) => {
                let body = self.block(given.body, None)?;
                (span_of(given.loop_token.span).to(body.span), ExprKind::Loop(label(given.label)?, Box::new(body)))
            }
            syn::Expr::While(given) => {
                let condition = self.loop_condition(*given.cond)?;
                let body = self.block(given.body, None)?;
                let span = span_of(given.while_token.span).to(body.span);
                (span, sugar::while_loop(label(given.label)?, condition, body, span))
            }
            syn::Expr::ForLoop(given) => {
                let items = self.expr(*given.expr)?;
                let body = self.block(given.body, None)?;
                let span = span_of(given.for_token.span).to(body.span);
                (span, sugar::for_loop(label(given.label)?, patterns::pattern(&given.pat, span)?, items, body, span))
            }
            syn::Expr::Break(given) => {
                self.jumps += 1;
                let value = self.optional(given.expr)?;
                (up_to(given.break_token.span, &value), ExprKind::Break(target(given.label), value))
            }
            syn::Expr::Continue(given) => {
                self.jumps += 1;
                (span_of(given.continue_token.span), ExprKind::Continue(target(given.label)))
            }
            syn::Expr::Return(given) => {
                let value = self.optional(given.expr)?;
                (up_to(given.return_token.span, &value), ExprKind::Return(value))
            }
            other => {
                let (word, construct) = beyond_the_subset(&other);
                return Err(word.map_or(self.near, span_of).unsupported(construct));
            }
        };
        Ok(kind.at(span))
    }

    fn arm(&mut self, arm: syn::Arm) -> Result<Arm> {
        self.check_statement(&arm.attrs)?;
        let near = span_of(arm.fat_arrow_token.spans[0]);
        let (pattern, guard) = match arm.pat {
            syn::Pat::Guard(guarded) => (*guarded.pat, Some(self.expr(*guarded.guard)?)),
            plain => (plain, None),
        };
        Ok(Arm { pattern: patterns::pattern(&pattern, near)?, guard, body: self.expr(*arm.body)? })
    }
}

/// Returns the attributes of an expression that stands as a statement.
fn attributes_of(given: &syn::Expr) -> &[syn::Attribute] {
    match given {
        syn::Expr::Call(given) => &given.attrs,
        syn::Expr::MethodCall(given) => &given.attrs,
        syn::Expr::Macro(given) => &given.attrs,
        syn::Expr::If(given) => &given.attrs,
        syn::Expr::Match(given) => &given.attrs,
        syn::Expr::ForLoop(given) => &given.attrs,
        syn::Expr::While(given) => &given.attrs,
        syn::Expr::Loop(given) => &given.attrs,
        syn::Expr::Return(given) => &given.attrs,
        _ => &[],
    }
}

fn beyond_the_subset(given: &syn::Expr) -> (Option<proc_macro2::Span>, &'static str) {
    match given {
        syn::Expr::Async(given) => (Some(given.async_token.span), "an async block"),
        syn::Expr::Await(given) => (Some(given.await_token.span), "async code (await)"),
        syn::Expr::Unsafe(given) => (Some(given.unsafe_token.span), "an unsafe block"),
        syn::Expr::Const(given) => (Some(given.const_token.span), "a const block"),
        syn::Expr::RawAddr(given) => (Some(given.and_token.span), "a raw pointer (unsafe code)"),
        syn::Expr::Infer(given) => (Some(given.underscore_token.span), "_ in place of a value"),
        _ => (None, "this kind of expression"),
    }
}

/// Returns an operator's sign, and whether it is a compound assignment.
fn operator(given: &syn::BinOp) -> Option<(&'static str, bool)> {
    use syn::BinOp::*;
    Some(match given {
        Add(_) | AddAssign(_) => ("+", matches!(given, AddAssign(_))),
        Sub(_) | SubAssign(_) => ("-", matches!(given, SubAssign(_))),
        Mul(_) | MulAssign(_) => ("*", matches!(given, MulAssign(_))),
        Div(_) | DivAssign(_) => ("/", matches!(given, DivAssign(_))),
        Rem(_) | RemAssign(_) => ("%", matches!(given, RemAssign(_))),
        BitXor(_) | BitXorAssign(_) => ("^", matches!(given, BitXorAssign(_))),
        BitAnd(_) | BitAndAssign(_) => ("&", matches!(given, BitAndAssign(_))),
        BitOr(_) | BitOrAssign(_) => ("|", matches!(given, BitOrAssign(_))),
        Shl(_) | ShlAssign(_) => ("<<", matches!(given, ShlAssign(_))),
        Shr(_) | ShrAssign(_) => (">>", matches!(given, ShrAssign(_))),
        And(_) => ("&&", false),
        Or(_) => ("||", false),
        Eq(_) => ("==", false),
        Ne(_) => ("!=", false),
        Lt(_) => ("<", false),
        Le(_) => ("<=", false),
        Gt(_) => (">", false),
        Ge(_) => (">=", false),
        _ => return None,
    })
}

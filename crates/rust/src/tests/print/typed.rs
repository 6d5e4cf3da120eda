//! Prints the typed tree with one expression on each line. A `+` marks what inference has added.

use super::{binding_mode, enclosed, indented, list, mutability};
use crate::check::InferredFunction;
use crate::ids::VariableId;
use crate::infer::tree::{TypedExpr, TypedExprKind, TypedFunction, TypedPattern, TypedPatternKind, TypedStmt};
use crate::types::solver::TraitSolver;
use crate::types::ty::Ty;

pub fn function(function: &InferredFunction) -> String {
    let InferredFunction { source, typed, captures, solver } = function;
    let printer = TreePrinter { typed, solver };
    let parameters = list(&typed.parameters, |pattern| printer.pattern(pattern));
    let mut text = format!("{}({parameters})\n{}", source.tree.name.text, indented(&printer.expr(&typed.body)));
    for (id, closure) in typed.closures.iter_enumerated() {
        let parameters = list(&closure.parameters, |pattern| printer.pattern(pattern));
        let captured = list(&captures[id], |capture| format!("{} ({:?})", capture.name, capture.mode));
        let captured = enclosed(", which captures ", captured, "");
        text += &format!("closure {} |{parameters}|{captured}\n{}", id.index(), indented(&printer.expr(&closure.body)));
    }
    text
}

struct TreePrinter<'a> {
    typed: &'a TypedFunction,
    solver: &'a TraitSolver<'a>,
}

impl TreePrinter<'_> {
    fn ty(&self, ty: &Ty) -> String {
        self.solver.show(ty)
    }

    /// Prints a variable with its id, which tells it from one that it shadows.
    fn variable(&self, id: VariableId) -> String {
        format!("{}#{}", self.typed.variables[id].name, id.index())
    }

    fn pattern(&self, pattern: &TypedPattern) -> String {
        let children = || list(pattern.children(), |child| self.pattern(child));
        match &pattern.kind {
            TypedPatternKind::Wild => "_".into(),
            TypedPatternKind::Binding { variable, by_reference, .. } => {
                let declared = &self.typed.variables[*variable];
                let mode = binding_mode(*by_reference) + mutability(declared.is_mutable);
                let inner = enclosed(" @ ", children(), "");
                format!("{mode}{}: {}{inner}", self.variable(*variable), self.ty(&declared.ty))
            }
            TypedPatternKind::Deref(inner) => format!("&{}", self.pattern(inner)),
            TypedPatternKind::Parts { variant, fields, .. } => {
                let adt = self.solver.declarations.adt_of(&self.solver.table.resolve(&pattern.ty));
                let fields = list(fields, |(id, field)| format!(".{} = {}", id.index(), self.pattern(field)));
                format!("{}({fields})", adt.map_or("", |adt| &adt.variants[*variant].name))
            }
            TypedPatternKind::Range(low, high) => format!("{low}..={high}"),
            TypedPatternKind::Value(_) => "<value>".into(),
            TypedPatternKind::Slice { .. } => format!("[{}]", children()),
            TypedPatternKind::Or(_) => format!("any of ({})", children()),
        }
    }

    fn exprs<'e>(&self, exprs: impl IntoIterator<Item = &'e TypedExpr>) -> String {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn statement(&self, statement: &TypedStmt) -> String {
        match statement {
            TypedStmt::Expr(value) => self.expr(value),
            TypedStmt::Let { pattern, value, otherwise, .. } => {
                let children = self.exprs(value.iter().map(|scrutinee| &*scrutinee.value).chain(otherwise));
                format!("let {}\n{}", self.pattern(pattern), indented(&children))
            }
        }
    }

    fn expr(&self, expr: &TypedExpr) -> String {
        let (label, children) = self.label_and_children(&expr.kind);
        let mark = if expr.is_implicit { "+" } else { "" };
        let value = list(expr.value, |value| format!(" = {value}"));
        format!("{mark}{label}: {}{value}\n{}", self.ty(&expr.ty), indented(&children))
    }

    fn label_and_children(&self, kind: &TypedExprKind) -> (String, String) {
        use TypedExprKind::*;
        match kind {
            Constant(_) => ("constant".into(), String::new()),
            Static(_) => ("static".into(), String::new()),
            Variable(id) => (self.variable(*id), String::new()),
            Field(base, id) => (format!("field {}", id.index()), self.expr(base)),
            Deref(base) => ("deref".into(), self.expr(base)),
            Index(base, index) => ("index".into(), self.expr(base) + &self.expr(index)),
            Overloaded(base, None) => ("overloaded deref".into(), self.expr(base)),
            Overloaded(base, Some(index)) => ("overloaded index".into(), self.expr(base) + &self.expr(index)),
            Borrow(kind, place) => (format!("borrow {kind:?}"), self.expr(place)),
            Unsize(reference) => ("unsize".into(), self.expr(reference)),
            ToPointer(value) => ("to pointer".into(), self.expr(value)),
            Annotated(value, _) => ("annotated".into(), self.expr(value)),
            Function => ("function".into(), String::new()),
            Closure(id) => (format!("closure {}", id.index()), String::new()),
            CallValue(callee, arguments) => ("call of a value".into(), self.expr(callee) + &self.expr(arguments)),
            Compute(_, effect, operands) => (format!("compute {effect:?}"), self.exprs(operands)),
            Call(callee, arguments) => {
                let name = &self.solver.declarations.functions[callee.function].name;
                let types = enclosed("<", list(&callee.types, |ty| self.ty(ty)), ">");
                (format!("call {name}{types}"), self.exprs(arguments))
            }
            Build { variant, fields, base, .. } => {
                let children = self.exprs(fields.iter().map(|(_, field)| field).chain(base.as_deref()));
                (format!("build variant {}", variant.index()), children)
            }
            Assign(place, value) => ("assign".into(), self.expr(place) + &self.expr(value)),
            Update(_, effect, place, value) => (format!("update {effect:?}"), self.expr(place) + &self.expr(value)),
            Not(value) => ("not".into(), self.expr(value)),
            Logic(is_and, left, right) => {
                (if *is_and { "and" } else { "or" }.into(), self.expr(left) + &self.expr(right))
            }
            Block(id, statements, tail) => {
                let statements: String = statements.iter().map(|statement| self.statement(statement)).collect();
                let id = list(id, |id| format!(" {}", id.index()));
                (format!("block{id}"), statements + &self.exprs(tail.as_deref()))
            }
            If(test, then, otherwise) => {
                ("if".into(), self.expr(test) + &self.expr(then) + &self.exprs(otherwise.as_deref()))
            }
            Let(pattern, scrutinee) => (format!("matches {}", self.pattern(pattern)), self.expr(&scrutinee.value)),
            Match(scrutinee, arms) => {
                let mut children = self.expr(&scrutinee.value);
                for arm in arms {
                    let guard_and_body = self.exprs(arm.guard.iter().chain([&arm.body]));
                    children += &format!("arm {}\n{}", self.pattern(&arm.pattern), indented(&guard_and_body));
                }
                ("match".into(), children)
            }
            Loop(id, body) => (format!("loop {}", id.index()), self.expr(body)),
            Break(id, value) => (format!("break {}", id.index()), self.exprs(value.as_deref())),
            Continue(id) => (format!("continue {}", id.index()), String::new()),
            Return(value) => ("return".into(), self.exprs(value.as_deref())),
            Never(inner) => ("never to any".into(), self.expr(inner)),
            Scope(inner) => ("scope".into(), self.expr(inner)),
        }
    }
}

//! Prints the syntax tree much like Rust. A name that desugaring made is in backticks, and a path into the library
//! starts with `std::`.

use super::{binding_mode, enclosed, indented, list, mutability};
use crate::parse::ast::{
    Bounds, Expr, ExprKind, Function, FunctionKind, Generics, Item, ItemKind, Literal, Path, Pattern, PatternKind,
    Program, Stmt, TypeExpr,
};

pub fn program(program: &Program) -> String {
    program.items.iter().map(item).collect::<Vec<_>>().join("\n")
}

fn item(item: &Item) -> String {
    let text = match &item.kind {
        ItemKind::Function(given) => function(given),
        ItemKind::Adt(adt) => {
            let mut variants = String::new();
            for variant in &adt.variants {
                let fields = list(&variant.fields, |field| format!("{}: {}", field.name, ty(&field.ty)));
                variants += &format!("{}{}\n", variant.name.text, enclosed(" { ", fields, " }"));
            }
            let derives = enclosed("#[derive(", list(&adt.derives, path), ")]\n");
            let keyword = if adt.is_enum { "enum" } else { "struct" };
            format!("{derives}{keyword} {}{} {{\n{}}}\n", adt.name.text, generics(&adt.generics), indented(&variants))
        }
        ItemKind::Impl(given) => {
            let of_trait = enclosed("", list(&given.of_trait, path), " for ");
            let types = given.types.iter().map(|(name, value)| format!("type {} = {}\n", name.text, ty(value)));
            let functions: String = types.chain(given.functions.iter().map(function)).collect();
            format!("impl{} {of_trait}{} {{\n{}}}\n", generics(&given.generics), ty(&given.owner), indented(&functions))
        }
        ItemKind::Trait(given) => {
            let types = given
                .types
                .iter()
                .map(|(name, own)| format!("type {}{}\n", name.text, enclosed(": ", bounds(own), "")));
            let members: String = types.chain(given.functions.iter().map(function)).collect();
            format!("trait {}{} {{\n{}}}\n", given.name.text, generics(&given.generics), indented(&members))
        }
        ItemKind::Alias(name, own, given) => format!("type {}{} = {}\n", name.text, generics(own), ty(given)),
        ItemKind::Module(name, scope) => format!("mod {} is scope {}\n", name.text, scope.index()),
        ItemKind::Use(given, Some(name)) => format!("use {} as {name}\n", path(given)),
        ItemKind::Use(given, None) => format!("use {}::*\n", path(given)),
    };
    if item.scope.index() == 0 {
        return text;
    }
    format!("// in scope {}\n{text}", item.scope.index())
}

fn function(function: &Function) -> String {
    if function.kind != FunctionKind::Function {
        let keyword = if function.kind == FunctionKind::Static { "static" } else { "const" };
        return format!(
            "{keyword} {}: {} = {}\n",
            function.name.text,
            ty(&function.output),
            list(&function.body, expr)
        );
    }
    let parameters = list(&function.parameters, |(given, input)| format!("{}: {}", pattern(given), ty(input)));
    let head = format!("fn {}{}({parameters})", function.name.text, generics(&function.generics));
    format!("{head} -> {} {}\n", ty(&function.output), list(&function.body, expr))
}

fn generics(generics: &Generics) -> String {
    let mut parameters: Vec<String> = generics.lifetimes.iter().map(|name| name.text.clone()).collect();
    parameters.extend(generics.types.iter().map(|parameter| parameter.name.text.clone()));
    let mut clauses: Vec<String> =
        generics.bounds.iter().map(|(given, own)| format!("{}: {}", ty(given), bounds(own))).collect();
    clauses.extend(generics.outlives.iter().map(|(longer, shorter)| format!("{}: {}", longer.text, shorter.text)));
    enclosed("<", parameters.join(", ") + &enclosed(" where ", clauses.join(", "), ""), ">")
}

fn bounds(given: &Bounds) -> String {
    let mut parts = Vec::new();
    for bound in &given.traits {
        parts.push(enclosed("for<", list(&bound.binder, |name| name.text.clone()), "> ") + &path(&bound.path));
    }
    parts.extend(given.lifetimes.iter().map(|name| name.text.clone()));
    parts.extend(given.may_be_unsized.then(|| "?Sized".into()));
    parts.join(" + ")
}

fn name(name: &str) -> String {
    if name.contains(' ') { format!("`{name}`") } else { name.into() }
}

fn path(path: &Path) -> String {
    let mut segments = if path.is_generated { vec!["std".to_string()] } else { Vec::new() };
    for segment in &path.segments {
        let mut arguments: Vec<String> = segment.lifetimes.iter().map(|name| name.text.clone()).collect();
        arguments.extend(segment.types.iter().map(ty));
        arguments.extend(segment.bindings.iter().map(|(name, value)| format!("{name} = {}", ty(value))));
        segments.push(name(&segment.name) + &enclosed("<", arguments.join(", "), ">"));
    }
    segments.join("::")
}

fn ty(given: &TypeExpr) -> String {
    match given {
        TypeExpr::Path(given) => path(given),
        TypeExpr::Reference { lifetime, is_mutable, target, .. } => {
            let lifetime = list(lifetime, |name| format!("{} ", name.text));
            format!("&{lifetime}{}{}", mutability(*is_mutable), ty(target))
        }
        TypeExpr::Tuple(parts) => format!("({})", list(parts, ty)),
        TypeExpr::Array(element, length) => format!("[{}; {}]", ty(element), ty(length)),
        TypeExpr::Length(length) => length.to_string(),
        TypeExpr::Slice(element) => format!("[{}]", ty(element)),
        TypeExpr::Never => "!".into(),
        TypeExpr::Hole(_) => "_".into(),
        TypeExpr::Dyn(own, _) => format!("dyn {}", bounds(own)),
        TypeExpr::Impl(own, _) => format!("impl {}", bounds(own)),
        TypeExpr::Function { inputs, output, .. } => format!("fn({}) -> {}", list(inputs, ty), ty(output)),
    }
}

fn literal(literal: &Literal) -> String {
    match literal {
        Literal::Integer(value, suffix) => format!("{value}{suffix}"),
        Literal::Float(digits, suffix) => format!("{digits}{suffix}"),
        Literal::Bool(value) => value.to_string(),
        Literal::Char(letter) => format!("{letter:?}"),
        Literal::Text(text) => format!("{text:?}"),
        Literal::UnknownText(source) => format!("{source}!()"),
        Literal::Template(_) => "<template>".into(),
        Literal::Bytes(bytes) => format!("b\"{}\"", bytes.escape_ascii()),
    }
}

fn pattern(given: &Pattern) -> String {
    match &given.kind {
        PatternKind::Wild => "_".into(),
        PatternKind::Rest => "..".into(),
        PatternKind::Name { name: text, is_mutable, by_reference, inner } => {
            let inner = enclosed(" @ ", list(inner.as_deref(), pattern), "");
            format!("{}{}{}{inner}", binding_mode(*by_reference), mutability(*is_mutable), name(text))
        }
        PatternKind::Literal(given) => literal(given),
        PatternKind::Range { low, high, is_closed } => {
            format!("{}{}{}", list(low, literal), if *is_closed { "..=" } else { ".." }, list(high, literal))
        }
        PatternKind::Reference(is_mutable, inner) => format!("&{}{}", mutability(*is_mutable), pattern(inner)),
        PatternKind::Tuple(parts) => format!("({})", list(parts, pattern)),
        PatternKind::Slice(parts) => format!("[{}]", list(parts, pattern)),
        PatternKind::Path(given) => path(given),
        PatternKind::TupleStruct(given, parts) => format!("{}({})", path(given), list(parts, pattern)),
        PatternKind::Struct { path: given, fields, has_rest } => {
            let fields = list(fields, |(name, field)| format!("{name}: {}", pattern(field)));
            format!("{} {{ {fields}{} }}", path(given), if *has_rest { ", .." } else { "" })
        }
        PatternKind::Or(cases) => cases.iter().map(pattern).collect::<Vec<_>>().join(" | "),
    }
}

/// Prints an optional expression after some words, or nothing.
fn optional(before: &str, given: &Option<Box<Expr>>) -> String {
    enclosed(before, list(given.as_deref(), expr), "")
}

fn statement(statement: &Stmt) -> String {
    match statement {
        Stmt::Let { pattern: given, ty: written, value, otherwise, .. } => {
            let written = enclosed(": ", list(written, ty), "");
            format!("let {}{written}{}{};\n", pattern(given), optional(" = ", value), optional(" else ", otherwise))
        }
        Stmt::Expr(value, has_semicolon) => format!("{}{}\n", expr(value), if *has_semicolon { ";" } else { "" }),
    }
}

fn expr(given: &Expr) -> String {
    let defined = |label: &Option<String>| list(label, |label| format!("{label}: "));
    let named = |label: &Option<String>| list(label, |label| format!(" {label}"));
    match &given.kind {
        ExprKind::Literal(given) => literal(given),
        ExprKind::Path(given) => path(given),
        ExprKind::Deref(base) => format!("*{}", expr(base)),
        ExprKind::Not(value) => format!("!{}", expr(value)),
        ExprKind::Negate(value) => format!("-{}", expr(value)),
        ExprKind::Borrow(is_mutable, place) => format!("&{}{}", mutability(*is_mutable), expr(place)),
        ExprKind::Binary(sign, left, right) => format!("({} {sign} {})", expr(left), expr(right)),
        ExprKind::Assign(place, value) => format!("{} = {}", expr(place), expr(value)),
        ExprKind::Update(sign, place, value) => format!("{} {sign}= {}", expr(place), expr(value)),
        ExprKind::Cast(value, target) => format!("({} as {})", expr(value), ty(target)),
        ExprKind::Field(base, name) => format!("{}.{name}", expr(base)),
        ExprKind::Index(base, index) => format!("{}[{}]", expr(base), expr(index)),
        ExprKind::Call(callee, arguments) => format!("{}({})", expr(callee), list(arguments, expr)),
        ExprKind::Closure(closure) => {
            let parameters = list(&closure.parameters, |(given, input)| format!("{}: {}", pattern(given), ty(input)));
            let keyword = if closure.is_move { "move " } else { "" };
            format!("{keyword}|{parameters}| -> {} {}", ty(&closure.output), expr(&closure.body))
        }
        ExprKind::WithItems(scope, block) => format!("in scope {} {}", scope.index(), expr(block)),
        ExprKind::Method(receiver, name, arguments) => {
            format!("{}.{}({})", expr(receiver), path(name), list(arguments, expr))
        }
        ExprKind::Tuple(parts) => format!("({})", list(parts, expr)),
        ExprKind::Array(elements) => format!("[{}]", list(elements, expr)),
        ExprKind::Repeat(element, length) => format!("[{}; {}]", expr(element), ty(length)),
        ExprKind::Struct(name, fields, base) => {
            let fields = list(fields, |(name, value)| format!("{name}: {}", expr(value)));
            format!("{} {{ {fields}{} }}", path(name), optional(", ..", base))
        }
        ExprKind::Block(label, statements, tail) => {
            let contents = statements.iter().map(statement).collect::<String>() + &optional("", tail);
            format!("{}{{{}}}", defined(label), enclosed("\n", indented(&contents), ""))
        }
        ExprKind::If(test, then, otherwise) => {
            format!("if {} then {}{}", expr(test), expr(then), optional(" else ", otherwise))
        }
        ExprKind::Let(given, value) => format!("let {} = {}", pattern(given), expr(value)),
        ExprKind::Match(value, arms) => {
            let mut lines = String::new();
            for arm in arms {
                let guard = enclosed(" if ", list(&arm.guard, expr), "");
                lines += &format!("{}{guard} => {},\n", pattern(&arm.pattern), expr(&arm.body));
            }
            format!("match {} {{\n{}}}", expr(value), indented(&lines))
        }
        ExprKind::Loop(label, body) => format!("{}loop {}", defined(label), expr(body)),
        ExprKind::Break(label, value) => format!("break{}{}", named(label), optional(" ", value)),
        ExprKind::Continue(label) => format!("continue{}", named(label)),
        ExprKind::Return(value) => format!("return{}", optional(" ", value)),
        ExprKind::Format(format) => {
            let arguments =
                list(&format.arguments, |(value, traits)| format!("{}: {}", expr(value), traits.join(" + ")));
            format!("format({arguments}) -> {:?}", format.sink)
        }
        ExprKind::Scope(inner) => format!("scope({})", expr(inner)),
    }
}

//! Expands the standard macros into expressions that borrow and move as the real expansions do.

use super::ast::{Arm, Expr, ExprKind, Format, Literal, Path, PatternKind, Stmt};
use super::format::{FormatArgument, FormatString};
use super::spans::{span_of, syntax_error};
use super::{patterns, sugar, types};
use crate::source::{SourcePosition, Span};
use crate::template::{Piece, Placeholder, Sink, Template};
use faultline_base::Result;
use faultline_base::words::count;
use syn::Token;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;

/// Turns a macro's argument into one of our expressions.
pub type Convert<'a> = &'a mut dyn FnMut(syn::Expr) -> Result<Expr>;

pub fn expand(call: &syn::Macro, near: Span, convert: Convert) -> Result<Expr> {
    let path = types::path(&call.path, near)?;
    let brackets = match &call.delimiter {
        syn::MacroDelimiter::Paren(brackets) => brackets.span,
        syn::MacroDelimiter::Brace(brackets) => brackets.span,
        syn::MacroDelimiter::Bracket(brackets) => brackets.span,
    };
    let mut expansion = MacroExpansion { call, span: path.span.to(span_of(brackets.close())), convert };
    let name = path.text();
    let span = expansion.span;
    let name = name.strip_prefix("std::").unwrap_or(&name);
    let kind = match name {
        "println" => expansion.formatting(Sink::Output, 0, "\n")?.into(),
        "eprintln" => expansion.formatting(Sink::ErrorOutput, 0, "\n")?.into(),
        "print" => expansion.formatting(Sink::Output, 1, "")?.into(),
        "eprint" => expansion.formatting(Sink::ErrorOutput, 1, "")?.into(),
        "format" => expansion.formatting(Sink::String, 1, "")?.into(),
        "format_args" => expansion.format_arguments(expansion.arguments(1)?, "")?,
        "write" => expansion.write(2, "")?,
        "writeln" => expansion.write(1, "\n")?,
        "stringify" => ExprKind::Literal(Literal::Text(expansion.text().into())),
        "file" | "module_path" if call.tokens.is_empty() => ExprKind::Literal(Literal::UnknownText(name.into())),
        "line" if call.tokens.is_empty() => position(span.start.line, span),
        "column" if call.tokens.is_empty() => position(span.start.column + 1, span),
        "concat" => concatenated(&expansion.arguments(0)?).ok_or_else(|| span.unsupported("the macro concat!"))?,
        "panic" => expansion.panic(None)?,
        "unreachable" => expansion.panic(Some("internal error: entered unreachable code"))?,
        "todo" => expansion.panic(Some("not yet implemented"))?,
        "unimplemented" => expansion.panic(Some("not implemented"))?,
        "assert" | "debug_assert" => expansion.assert()?,
        "assert_eq" => expansion.compare("==")?,
        "assert_ne" => expansion.compare("!=")?,
        // These two macros put the assertion in a statement of its own, at whose end its temporaries are dropped.
        "debug_assert_eq" => ExprKind::Scope(expansion.compare("==")?.boxed(span)),
        "debug_assert_ne" => ExprKind::Scope(expansion.compare("!=")?.boxed(span)),
        "vec" => expansion.vector()?,
        "dbg" => expansion.debug()?,
        "matches" => expansion.matches()?,
        _ => return Err(span.unsupported(format!("the macro {name}!"))),
    };
    Ok(kind.at(span))
}

impl From<Format> for ExprKind {
    fn from(format: Format) -> Self {
        Self::Format(Box::new(format))
    }
}

/// Expands `line!` or `column!`. It is a call, since rustc finds no overflow in arithmetic on it.
fn position(number: u32, span: Span) -> ExprKind {
    let number = ExprKind::Literal(Literal::Integer(number.into(), String::new())).at(span);
    ExprKind::library_call("position", vec![number], span).kind
}

/// Expands `concat!`. Returns None unless all parts are plain literals.
fn concatenated(parts: &[syn::Expr]) -> Option<ExprKind> {
    let mut whole = String::new();
    for part in parts {
        let syn::Expr::Lit(part) = part else { return None };
        match &part.lit {
            syn::Lit::Str(text) => whole += &text.value(),
            syn::Lit::Char(letter) => whole.push(letter.value()),
            syn::Lit::Int(number) => whole += number.base10_digits(),
            syn::Lit::Float(number) => whole += number.base10_digits(),
            syn::Lit::Bool(truth) => whole += &truth.value.to_string(),
            _ => return None,
        }
    }
    Some(ExprKind::Literal(Literal::Text(whole.into())))
}

struct MacroExpansion<'a> {
    call: &'a syn::Macro,
    span: Span,
    convert: Convert<'a>,
}

impl MacroExpansion<'_> {
    fn parse<T>(&self, parser: impl Parser<Output = T>) -> Result<T> {
        self.call.parse_body_with(parser).map_err(|error| syntax_error(&error, self.span))
    }

    fn arguments(&self, least: usize) -> Result<Vec<syn::Expr>> {
        let arguments = self.parse(Punctuated::<syn::Expr, Token![,]>::parse_terminated)?;
        if arguments.len() < least {
            return Err(self.span.mistake(format!("this macro needs at least {}", count(least, "argument"))));
        }
        Ok(arguments.into_iter().collect())
    }

    /// Returns the text between the macro's brackets, on one line.
    fn text(&self) -> String {
        let whole = self.call.delimiter.span().join().source_text().unwrap_or_default();
        let inside = whole.get(1..whole.len().saturating_sub(1)).unwrap_or_default();
        inside.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// Reads a macro whose arguments are a format string and its values. `end` is added to the text.
    fn formatting(&mut self, sink: Sink, least: usize, end: &str) -> Result<Format> {
        let mut format = self.format(self.arguments(least)?, sink)?;
        format.template.add_text(end);
        Ok(format)
    }

    fn panic(&mut self, cause: Option<&str>) -> Result<ExprKind> {
        let mut format = self.formatting(Sink::Panic, 0, "")?;
        match cause {
            Some(cause) => format.template.start_with(cause, ": "),
            None if self.call.tokens.is_empty() => format.template.add_text("explicit panic"),
            None => {}
        }
        Ok(format.into())
    }

    fn format(&mut self, arguments: Vec<syn::Expr>, sink: Sink) -> Result<Format> {
        let mut arguments = arguments.into_iter();
        let text = match arguments.next() {
            None => return Ok(Format { sink, template: Template::default(), arguments: Vec::new() }),
            Some(syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. })) => text,
            Some(syn::Expr::Macro(_)) => return Err(self.span.unsupported("a format string that a macro makes")),
            Some(_) => return Err(self.span.mistake("the format must be a string in quotes, such as \"{}\"")),
        };
        let mut names = Vec::<Option<String>>::new();
        let mut values = Vec::new();
        for argument in arguments {
            let (name, value) = named(argument);
            if (name.is_none() && names.iter().any(Option::is_some)) || (name.is_some() && names.contains(&name)) {
                return Err(self.span.mistake("named arguments must come last, and each only once"));
            }
            names.push(name);
            values.push(((self.convert)(value)?, Vec::new()));
        }
        let given = values.len();
        let span = span_of(text.span());
        let FormatString { mut template, uses, .. } =
            FormatString::parse(&text.value()).ok_or_else(|| span.mistake("the format string is not valid"))?;
        let mut positions = Vec::new();
        for (argument, needed) in uses {
            let index = match argument {
                FormatArgument::Numbered(index) if index < given => index,
                FormatArgument::Numbered(_) => return Err(span.mistake("the format string has more {} than arguments")),
                FormatArgument::Named(name) => match names.iter().position(|known| known.as_ref() == Some(&name)) {
                    Some(index) => index,
                    // A name that is no argument captures the variable of that name.
                    None => {
                        values.push((ExprKind::variable(&name, place_in(&text, &name)), Vec::new()));
                        names.push(Some(name));
                        names.len() - 1
                    }
                },
            };
            values[index].1.push(needed);
            positions.push(index);
        }
        template.renumber(&positions);
        match values.iter().find(|(_, needs)| needs.is_empty()) {
            Some((unused, _)) => Err(unused.span.mistake("the format string has no {} for this argument")),
            None => Ok(Format { sink, template, arguments: values }),
        }
    }

    /// Makes the `Arguments` of a format. That value holds a reference to each argument, so they stay borrowed.
    fn format_arguments(&mut self, arguments: Vec<syn::Expr>, end: &str) -> Result<ExprKind> {
        let Format { mut template, arguments, .. } = self.format(arguments, Sink::String)?;
        template.add_text(end);
        let mut references = Vec::new();
        for (value, traits) in arguments {
            let span = value.span;
            let mut reference = ExprKind::Borrow(false, Box::new(value)).at(span);
            for name in traits {
                reference = ExprKind::library_call(&format!("as_{}", name.to_lowercase()), vec![reference], span);
            }
            references.push(reference);
        }
        let template = ExprKind::Literal(Literal::Template(template.into())).at(self.span);
        Ok(ExprKind::library_call("arguments_of", vec![ExprKind::Tuple(references).at(self.span), template], self.span)
            .kind)
    }

    /// Expands `write!(target, …)`, which is `target.write_fmt(format_args!(…))`.
    fn write(&mut self, least: usize, end: &str) -> Result<ExprKind> {
        let mut arguments = self.arguments(least)?;
        let target = (self.convert)(arguments.remove(0))?;
        let text = self.format_arguments(arguments, end)?.at(self.span);
        Ok(ExprKind::Method(Box::new(target), Path::of("write_fmt", self.span), vec![text]))
    }

    fn unless(&self, condition: Expr, failure: ExprKind) -> ExprKind {
        ExprKind::If(ExprKind::Not(Box::new(condition)).boxed(self.span), failure.boxed(self.span), None)
    }

    fn assert(&mut self) -> Result<ExprKind> {
        let mut arguments = self.arguments(1)?;
        let condition = (self.convert)(arguments.remove(0))?;
        let has_message = !arguments.is_empty();
        let mut failure = self.format(arguments, Sink::Panic)?;
        if !has_message {
            failure.template.add_text(&format!("assertion failed: {}", self.text().trim_end_matches(',')));
        }
        Ok(self.unless(condition, failure.into()))
    }

    /// Expands `assert_eq!` or `assert_ne!`.
    fn compare(&mut self, sign: &'static str) -> Result<ExprKind> {
        let mut arguments = self.arguments(2)?;
        let span = self.span;
        let left = (self.convert)(arguments.remove(0))?;
        let right = (self.convert)(arguments.remove(0))?;
        let sides =
            || ["left side", "right side"].map(|name| ExprKind::Deref(Box::new(ExprKind::variable(name, span))));
        let mut failure = self.format(arguments, Sink::Panic)?;
        failure.template.start_with(&format!("assertion `left {sign} right` failed"), ": ");
        for (label, side) in ["\n  left: ", "\n right: "].into_iter().zip(sides()) {
            failure.template.add_text(label);
            failure.template.0.push(Piece::Value(Placeholder::plain(failure.arguments.len(), "Debug")));
            failure.arguments.push((side.at(span), vec!["Debug"]));
        }
        let [first, second] = sides().map(|side| side.boxed(span));
        let test = self.unless(ExprKind::Binary(sign, first, second).at(span), failure.into()).at(span);
        let borrowed = |side: Expr| Expr { span: side.span, kind: ExprKind::Borrow(false, Box::new(side)) };
        Ok(sugar::with("left side", borrowed(left), sugar::with("right side", borrowed(right), test).at(span)))
    }

    fn vector(&mut self) -> Result<ExprKind> {
        let repeated = |input: ParseStream| Ok((input.parse()?, input.parse::<Token![;]>()?, input.parse()?));
        if let Ok((item, _, times)) = self.parse(repeated) {
            let arguments = vec![(self.convert)(item)?, (self.convert)(times)?];
            return Ok(ExprKind::library_call("vec_of_copies", arguments, self.span).kind);
        }
        let items = self.arguments(0)?.into_iter().map(&mut self.convert).collect::<Result<_>>()?;
        Ok(ExprKind::library_call("vec_of", vec![ExprKind::Array(items).at(self.span)], self.span).kind)
    }

    fn debug(&mut self) -> Result<ExprKind> {
        let span = self.span;
        let mut values = Vec::new();
        let given = self.arguments(0)?;
        let label = if given.len() == 1 { format!("{} = ", self.text()) } else { String::new() };
        for value in given {
            values.push(self.debug_one(value, &label)?.at(span));
        }
        Ok(if values.len() == 1 { values.remove(0).kind } else { ExprKind::Tuple(values) })
    }

    fn debug_one(&mut self, value: syn::Expr, label: &str) -> Result<ExprKind> {
        let span = self.span;
        let shown = || ExprKind::variable("the value", span);
        let mut template = Template::default();
        template.add_text(&format!("[line {}] {label}", span.line()));
        template.0.push(Piece::Value(Placeholder { flags: "#".into(), ..Placeholder::plain(0, "Debug") }));
        template.add_text("\n");
        let print = Format { sink: Sink::ErrorOutput, template, arguments: vec![(shown(), vec!["Debug"])] };
        let print = ExprKind::from(print).at(span);
        let body = ExprKind::Block(None, vec![Stmt::Expr(print, true)], Some(Box::new(shown())));
        Ok(sugar::with("the value", (self.convert)(value)?, body.at(span)))
    }

    fn matches(&mut self) -> Result<ExprKind> {
        let (value, pattern, guard) = self.parse(|input: ParseStream| {
            let value = input.parse()?;
            input.parse::<Token![,]>()?;
            let pattern = syn::Pat::parse_multi_with_leading_vert(input)?;
            let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
            input.parse::<Option<Token![,]>>().map(|_| (value, pattern, guard))
        })?;
        let span = self.span;
        let guard = guard.map(&mut self.convert).transpose()?.map(Expr::into_value);
        let answer = |truth| ExprKind::Literal(Literal::Bool(truth)).at(span);
        let yes = Arm { pattern: patterns::pattern(&pattern, span)?, guard, body: answer(true) };
        let no = sugar::arm(PatternKind::Wild.at(span), answer(false));
        Ok(ExprKind::Match(Box::new((self.convert)(value)?), vec![yes, no]))
    }
}

/// Splits an argument of the form `name = value`. Any other argument has no name.
fn named(argument: syn::Expr) -> (Option<String>, syn::Expr) {
    let syn::Expr::Assign(assignment) = argument else { return (None, argument) };
    match &*assignment.left {
        syn::Expr::Path(left) => (left.path.get_ident().map(ToString::to_string), *assignment.right),
        _ => (None, syn::Expr::Assign(assignment)),
    }
}

/// Returns the span at which a format string names a variable. The string may have several lines.
fn place_in(text: &syn::LitStr, name: &str) -> Span {
    let whole = span_of(text.span());
    let written = text.token().to_string();
    let Some(at) = ['}', ':'].iter().filter_map(|end| written.find(&format!("{{{name}{end}"))).min() else {
        return whole;
    };
    let mut start = whole.start;
    for letter in written[..=at].chars() {
        start = match letter {
            '\n' => SourcePosition { line: start.line + 1, column: 0 },
            _ => SourcePosition { line: start.line, column: start.column + 1 },
        };
    }
    Span { start, end: SourcePosition { column: start.column + name.chars().count() as u32, ..start } }
}

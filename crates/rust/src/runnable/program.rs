//! Prepares a program for running, whether or not its borrows are right.

use super::code::{FunctionCode, with_closures_in};
use super::library::RunnableLibrary;
use crate::check::{environments, infer_all};
use crate::edition::Edition;
use crate::errors::{Diagnostic, missing_lifetime};
use crate::ids::{FunctionId, ScopeId};
use crate::limits::Budget;
use crate::parse::ast::{Function, FunctionKind, ItemKind, Program};
use crate::parse::parse;
use crate::parse::text::parse_without_tests;
use crate::resolve::declare;
use crate::source::{Span, split_lines};
use crate::types::declarations::DeclarationTable;
use crate::types::lazy_table::LazyTable;
use crate::validity::check_items;
use faultline_base::words::suggestion;
use faultline_base::{Error, Result};
use std::rc::Rc;

pub struct RunnableProgram {
    pub declarations: DeclarationTable,
    /// The code of the library's functions, and then of the program's.
    pub code: LazyTable<FunctionId, FunctionCode>,
    /// The function to run.
    pub entry: FunctionId,
    pub lines: Vec<String>,
}

impl RunnableProgram {
    /// Prepares to run `main`, or else the test of this name, which may have the path of its module before it.
    pub fn new(text: &str, edition: Edition, test: Option<&str>, library: RunnableLibrary) -> Result<Self> {
        let RunnableLibrary { declarations, mut code } = library;
        let tree = if test.is_some() { parse(text, edition)? } else { parse_without_tests(text, edition)? };
        let budget = Budget::default();
        let resolved = declare(&tree, Some(declarations), edition)?;
        check_items(&resolved, &budget)?;
        if let Some(&(span, site)) = resolved.missing_lifetimes.first() {
            return Err(refusal(&missing_lifetime(span, site)));
        }
        while code.count() < resolved.declarations.functions.count() {
            code.push(Rc::default());
        }
        for mut function in infer_all(&resolved, &environments(&resolved, &budget))? {
            if let Some(wrong_kind) = function.wrong_closure_kinds().first() {
                return Err(refusal(wrong_kind));
            }
            code.set(function.source.id, Rc::new(FunctionCode::of(&mut function, edition)?));
        }
        budget.check()?;

        let start = match test {
            Some(name) => test_named(&tree, name)?,
            None => main_of(&tree).ok_or_else(|| without_main(&starts_of(text, edition).1))?,
        };
        let entry = resolved.functions.iter().find(|source| std::ptr::eq(source.tree, start));
        let entry = entry.map(|source| source.id).ok_or_else(|| without_main(&[]))?;
        let mut declarations = resolved.declarations;
        for source in &resolved.functions {
            reveal_output(&mut declarations, source.id);
        }
        Ok(Self { declarations, code, entry, lines: split_lines(text) })
    }

    pub fn is_library(&self, function: FunctionId) -> bool {
        function.index() < self.declarations.library.function_count
    }
}

/// Words an error that leaves the program without a meaning, as a type error does.
fn refusal(Diagnostic { span, code, conflict, .. }: &Diagnostic) -> Error {
    let code = code.as_deref().unwrap_or("its error");
    span.mistake(format!("the program cannot be run until {code} is fixed: {}", conflict.text))
}

/// Lets every `impl Trait` of a function be seen through, as it is once a program has been checked.
fn reveal_output(declarations: &mut DeclarationTable, id: FunctionId) {
    let mut function = declarations.functions[id].clone();
    let mut hidden_types = Vec::new();
    for &opaque in &function.opaques {
        if let Some(hidden) = declarations.opaques[opaque].hidden.take() {
            let hidden = with_closures_in(declarations, id, &hidden);
            declarations.opaques[opaque].hidden = hidden.clone().into();
            hidden_types.push((opaque, hidden));
        }
    }
    if !hidden_types.is_empty() {
        Rc::make_mut(&mut function).output = function.output.revealed(&hidden_types);
        declarations.functions.set(id, function);
    }
}

fn functions(tree: &Program) -> impl Iterator<Item = (ScopeId, &Function)> {
    tree.items.iter().filter_map(|item| match &item.kind {
        ItemKind::Function(function) if function.kind == FunctionKind::Function => Some((item.scope, &**function)),
        _ => None,
    })
}

fn main_of(tree: &Program) -> Option<&Function> {
    functions(tree)
        .find(|(scope, function)| *scope == ScopeId::ROOT && function.name.text == "main")
        .map(|(_, main)| main)
}

fn without_main(tests: &[String]) -> Error {
    let advice = match tests.first() {
        Some(first) => format!("choose one of its tests, such as {first}"),
        None => "add one that calls its functions".into(),
    };
    first_line().mistake(format!("the program has no main to start from; {advice}"))
}

fn first_line() -> Span {
    let mut span = Span::default();
    span.start.line = 1;
    span
}

/// Lists the tests, each with its name as `cargo test` prints it.
fn tests(tree: &Program) -> Vec<(String, &Function)> {
    let mut found = Vec::new();
    for (scope, function) in functions(tree).filter(|(_, function)| function.is_test) {
        let outward = std::iter::successors(Some(scope), |&inner| tree.scopes[inner].parent);
        let modules =
            outward.filter(|&outer| outer != ScopeId::ROOT).filter_map(|outer| tree.scopes[outer].module.as_ref());
        found.push((modules.fold(function.name.text.clone(), |name, module| format!("{module}::{name}")), function));
    }
    found
}

/// Tells whether a program has a `main`, and lists the names of its tests. A text that cannot be parsed has no tests.
pub fn starts_of(text: &str, edition: Edition) -> (bool, Vec<String>) {
    match text.contains("test").then(|| parse(text, edition)) {
        Some(Ok(tree)) => (main_of(&tree).is_some(), tests(&tree).into_iter().map(|(name, _)| name).collect()),
        _ => (true, Vec::new()),
    }
}

fn test_named<'t>(tree: &'t Program, wanted: &str) -> Result<&'t Function> {
    let all = tests(tree);
    if let Some((_, exact)) = all.iter().find(|(name, _)| name == wanted) {
        return Ok(exact);
    }
    match all.iter().filter(|(name, _)| name.ends_with(&format!("::{wanted}"))).collect::<Vec<_>>()[..] {
        [(_, only)] => Ok(only),
        [(one, _), (other, second), ..] => {
            Err(second.span.mistake(format!("more than one test is called {wanted}; write {one} or {other}")))
        }
        [] => {
            let names: Vec<&str> = all.iter().map(|(_, test)| test.name.text.as_str()).collect();
            let advice = if names.is_empty() { "it has no tests".into() } else { suggestion(wanted, &names) };
            Err(first_line().mistake(format!("the program has no test called “{wanted}”; {advice}")))
        }
    }
}

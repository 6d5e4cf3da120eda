//! Runs the stages in order. Each stage is one function, which reads only the results of earlier stages.

use super::analysis::Analysis;
use super::constraints::closures::requirements_of;
use super::edition::Edition;
use super::errors::{Diagnostic, find_errors, missing_lifetime, wrong_closure_kind};
use super::facts::{Facts, FactsBuilder};
use super::ids::ClosureId;
use super::infer::tree::TypedFunction;
use super::infer::{ConstantValues, infer};
use super::library::library;
use super::limits::Budget;
use super::loans::LoanScopes;
use super::lower::captures::{Capture, find_captures};
use super::lower::{LoweringInput, constant_value, lower, lower_closure};
use super::parse::ast::Program;
use super::parse::parse;
use super::purpose::Purpose;
use super::resolve::{FunctionSource, ResolvedProgram, declare};
use super::source::split_lines;
use super::types::environment::Environment;
use super::types::properties::holds_opaque;
use super::types::solver::TraitSolver;
use super::validity::check_items;
use faultline_base::Result;
use index_vec::IndexVec;
use std::rc::Rc;

/// A constant may be defined by one that comes after it, and so on for this many steps.
const MOST_PASSES: usize = 16;

/// Checks a program's borrows and moves. The errors that this finds are part of the facts.
///
/// Fails if the program cannot be checked: it has a syntax or a type error, is too large, or is outside the subset.
pub fn check(text: &str, edition: Edition) -> Result<Facts> {
    let budget = Budget::default();
    let program = parse(text, edition)?;
    let resolved = resolve(&program, edition, &budget)?;

    let lines = split_lines(text);
    let mut facts = FactsBuilder::new(&lines, edition);
    for &(span, site) in &resolved.missing_lifetimes {
        facts.add_problem(missing_lifetime(span, site));
    }
    let environments = environments(&resolved, &budget);
    for mut function in infer_all(&resolved, &environments)? {
        // A closure of the wrong kind is an error of types to rustc, which then checks none of the function's borrows.
        let wrong_kinds = function.wrong_closure_kinds();
        if !wrong_kinds.is_empty() {
            wrong_kinds.into_iter().for_each(|diagnostic| facts.add_problem(diagnostic));
            continue;
        }
        // The function comes last among the analyses, and first among the facts.
        for analysis in function.analyse(edition, &lines)?.iter().rev() {
            let scopes = LoanScopes::new(analysis.solved_function(), &budget);
            let errors = find_errors(analysis, &scopes);
            budget.check()?;
            facts.add_function(analysis, &scopes, errors);
        }
    }
    budget.check()?;
    Ok(facts.finish())
}

/// Declares a program's items on top of the library, and checks that they are well formed.
pub(crate) fn resolve<'a>(program: &'a Program, edition: Edition, budget: &Budget) -> Result<ResolvedProgram<'a>> {
    let resolved = declare(program, Some(library()), edition)?;
    check_items(&resolved, budget)?;
    Ok(resolved)
}

/// Returns the environment of each of the program's functions, in their order.
pub(crate) fn environments<'a>(resolved: &'a ResolvedProgram, budget: &'a Budget) -> Vec<Environment<'a>> {
    let declarations = &resolved.declarations;
    resolved
        .functions
        .iter()
        .map(|source| Environment::new(declarations, &declarations.functions[source.id].generics, budget))
        .collect()
}

/// A function whose types are all known.
pub(crate) struct InferredFunction<'a> {
    pub source: &'a FunctionSource<'a>,
    pub typed: TypedFunction,
    pub captures: IndexVec<ClosureId, Vec<Capture>>,
    pub solver: TraitSolver<'a>,
}

/// Infers each function that can be checked, and returns them in the order of the text.
pub(crate) fn infer_all<'a>(
    resolved: &'a ResolvedProgram,
    environments: &'a [Environment<'a>],
) -> Result<Vec<InferredFunction<'a>>> {
    let mut all = Vec::new();
    let mut constants = Rc::new(ConstantValues::default());
    let mut add = |&(source, environment): &(&'a FunctionSource, &'a Environment<'a>)| -> Result<()> {
        let Some((typed, mut solver)) = infer(resolved, source, environment, &constants)? else { return Ok(()) };
        let captures = find_captures(&typed, &mut solver, resolved.edition)?;
        if source.is_constant() {
            let value = constant_value(source, &typed, &solver)?;
            Rc::make_mut(&mut constants).insert(source.id, value);
        }
        for (id, hidden) in &typed.hidden_types {
            let hidden = solver.table.resolve(hidden);
            if holds_opaque(&resolved.declarations, &hidden, *id, &mut Vec::new()) {
                return Err(source
                    .tree
                    .name
                    .span
                    .mistake("this impl Trait would have to hold itself; box it as a dyn"));
            }
            resolved.declarations.opaques[*id].hidden.get_or_init(|| hidden);
        }
        all.push(InferredFunction { source, typed, captures, solver });
        Ok(())
    };

    // A function may need the value of any constant, and may need to know whether any `impl Trait` is `Send`. So those
    // come first. One of them may need another that comes after it, so those that fail are tried again.
    let comes_first = |source: &FunctionSource| {
        source.is_constant() || !resolved.declarations.functions[source.id].opaques.is_empty()
    };
    let (mut waiting, others): (Vec<_>, Vec<_>) =
        resolved.functions.iter().zip(environments).partition(|(source, _)| comes_first(source));
    waiting.sort_by_key(|(source, _)| !source.is_constant());
    for _ in 0..MOST_PASSES {
        let count = waiting.len();
        waiting.retain(|function| add(function).is_err());
        if waiting.len() == count {
            break;
        }
    }
    waiting.iter().chain(&others).try_for_each(add)?;
    all.sort_by_key(|function| function.source.tree.span);
    Ok(all)
}

impl<'a> InferredFunction<'a> {
    pub fn wrong_closure_kinds(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for (closure, captures) in self.typed.closures.iter().zip(&self.captures) {
            let mismatch = self.solver.kind_mismatches.iter().find(|mismatch| mismatch.closure == closure.head.start);
            found.extend(mismatch.map(|mismatch| wrong_closure_kind(mismatch, closure.head, captures)));
        }
        found
    }

    /// Infers the lifetimes of each closure, innermost first, and last those of the function, unless it is a constant.
    pub fn analyse(&mut self, edition: Edition, lines: &'a [String]) -> Result<Vec<Analysis<'a>>> {
        let input = LoweringInput { typed: &self.typed, captures: &self.captures, edition, purpose: Purpose::Checking };
        let mut analyses = Vec::new();
        let mut requirements = IndexVec::new();
        for id in self.typed.closures.indices() {
            let analysis = Analysis::new(lower_closure(id, input, &mut self.solver)?, &requirements, lines)?;
            requirements.push(requirements_of(&analysis));
            analyses.push(analysis);
        }
        if !self.source.is_constant() {
            analyses.push(Analysis::new(lower(self.source, input, &mut self.solver)?, &requirements, lines)?);
        } else if !requirements.iter().all(|required| required.is_empty()) {
            return Err(self.source.tree.span.unsupported("a constant whose closure ties lifetimes together"));
        }
        Ok(analyses)
    }
}

/// Builds the argument of [`compile`]: the edition's year on a line of its own, and then the program.
pub fn request(text: &str, edition: Edition) -> String {
    format!("{}\n{text}", edition.year())
}

/// Runs [`check`] for a caller in another wasm module, and returns the result in postcard's encoding.
/// Returns no bytes if the request does not come from [`request`].
pub fn compile(request: &str) -> Vec<u8> {
    let (year, text) = request.split_once('\n').unwrap_or_default();
    let edition = Edition::ALL.into_iter().find(|edition| year.parse() == Ok(edition.year()));
    edition.and_then(|edition| postcard::to_allocvec(&check(text, edition)).ok()).unwrap_or_default()
}

//! Runs the stages in order. Each stage is one function, which reads only the results of earlier stages.

use super::analysis::Analysis;
use super::constraints::closures::requirements_of;
use super::edition::Edition;
use super::errors::{Diagnostic, FoundError, find_errors, missing_lifetime, wrong_closure_kind};
use super::explain;
use super::facts::{Facts, FactsBuilder};
use super::ids::ClosureId;
use super::infer::tree::TypedFunction;
use super::infer::{ConstantValues, infer};
use super::lanes::Lanes;
use super::library::library;
use super::limits::Budget;
use super::loans::LoanScopes;
use super::lower::captures::{Capture, find_captures};
use super::lower::{LoweringInput, constant_value, lower, lower_closure};
use super::parse::ast::Program;
use super::parse::parse;
use super::purpose::Purpose;
use super::resolve::{FunctionSource, LifetimeSite, ResolvedProgram, declare};
use super::source::{Span, split_lines};
use super::types::environment::Environment;
use super::types::properties::holds_opaque;
use super::types::solver::TraitSolver;
use super::validity::check_items;
use faultline_base::Result;
use faultline_base::sorting::sorted_by;
use index_vec::IndexVec;
use std::rc::Rc;

/// A constant may be defined by one that comes after it, and so on for this many steps.
const MOST_PASSES: usize = 16;

/// Checks a program's borrows and moves. The errors that this finds are part of the facts.
///
/// Fails if the program cannot be checked: it has a syntax or a type error, is too large, or is outside the subset.
pub fn check(text: &str, edition: Edition) -> Result<Facts> {
    gather_facts(text, edition, false)
}

/// Does the same as [`check`], and also fills in the facts' lanes.
pub fn check_with_lanes(text: &str, edition: Edition) -> Result<Facts> {
    gather_facts(text, edition, true)
}

fn gather_facts(text: &str, edition: Edition, wants_lanes: bool) -> Result<Facts> {
    let lines = split_lines(text);
    let mut lanes = wants_lanes.then(|| Lanes::new(&lines));
    let mut facts = FactsBuilder::new(&lines, edition);
    run_stages(text, &lines, edition, &mut |finding| match finding {
        Finding::MissingLifetime(resolved, span, site) => {
            facts.add_problem(missing_lifetime(span, site), explain::missing_lifetime(resolved, &lines, span, site));
        }
        Finding::WrongClosureKind(diagnostic) => facts.add_problem(diagnostic, explain::wrong_closure_kind()),
        Finding::Function(analysis, scopes, errors) => {
            let numbers = facts.add_function(analysis, scopes, &errors, explain::explain(analysis, &errors));
            if let Some(lanes) = &mut lanes {
                lanes.add_function(analysis, scopes, &errors, &numbers);
            }
        }
    })?;
    Ok(Facts { lanes: lanes.unwrap_or_default(), ..facts.finish() })
}

/// Finds only a program's errors, in the order of the text. This is less work than [`check`], and fails in the same way.
pub fn errors(text: &str, edition: Edition) -> Result<Vec<Diagnostic>> {
    let mut all = Vec::new();
    run_stages(text, &split_lines(text), edition, &mut |finding| match finding {
        Finding::MissingLifetime(_, span, site) => all.push(missing_lifetime(span, site)),
        Finding::WrongClosureKind(diagnostic) => all.push(diagnostic),
        Finding::Function(_, _, errors) => all.extend(errors.into_iter().map(|error| error.diagnostic)),
    })?;
    Ok(sorted_by(&all, |error| error.span.start))
}

/// What the stages up to `errors` find out about one part of a program.
enum Finding<'a> {
    MissingLifetime(&'a ResolvedProgram<'a>, Span, LifetimeSite),
    WrongClosureKind(Diagnostic),
    /// A function or a closure has been analysed, and has these errors.
    Function(&'a Analysis<'a>, &'a LoanScopes<'a>, Vec<FoundError>),
}

fn run_stages(text: &str, lines: &[String], edition: Edition, report: &mut dyn FnMut(Finding)) -> Result<()> {
    let budget = Budget::default();
    let program = parse(text, edition)?;
    let resolved = resolve(&program, edition, &budget)?;
    for &(span, site) in &resolved.missing_lifetimes {
        report(Finding::MissingLifetime(&resolved, span, site));
    }
    let environments = environments(&resolved, &budget);
    for mut function in infer_all(&resolved, &environments)? {
        // A closure of the wrong kind is an error of types to rustc, which then checks none of the function's borrows.
        let wrong_kinds = function.wrong_closure_kinds();
        if !wrong_kinds.is_empty() {
            wrong_kinds.into_iter().for_each(|diagnostic| report(Finding::WrongClosureKind(diagnostic)));
            continue;
        }
        // The function comes last among the analyses, and is reported first.
        for analysis in function.analyse(edition, lines)?.iter().rev() {
            let scopes = LoanScopes::new(analysis.solved_function(), &budget);
            let errors = find_errors(analysis, &scopes);
            budget.check()?;
            report(Finding::Function(analysis, &scopes, errors));
        }
    }
    budget.check()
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

/// Builds the argument of [`compile`]: a line with the edition's year and any wish for lanes, and then the program.
pub fn request(text: &str, edition: Edition, wants_lanes: bool) -> String {
    format!("{}{}\n{text}", edition.year(), if wants_lanes { WITH_LANES } else { "" })
}

const WITH_LANES: &str = " with lanes";

/// Runs [`check`] for a caller in another wasm module, and returns the result in postcard's encoding.
/// Returns no bytes if the request does not come from [`request`].
pub fn compile(request: &str) -> Vec<u8> {
    let (head, text) = request.split_once('\n').unwrap_or_default();
    let year = head.trim_end_matches(WITH_LANES);
    let edition = Edition::ALL.into_iter().find(|edition| year.parse() == Ok(edition.year()));
    let facts = edition.map(|edition| gather_facts(text, edition, year != head));
    facts.and_then(|facts| postcard::to_allocvec(&facts).ok()).unwrap_or_default()
}

//! Adds one function after another to the facts, with its points merged into lines.

use super::flow::jumps;
use super::model::{AvoidedConflict, Facts, FunctionFacts, LifetimeKind, Problem, SourcePoint};
use super::names::named_lifetimes;
use crate::analysis::Analysis;
use crate::constraint_graph::{Graph, LeastSolution, Outlives, PointPairs};
use crate::edition::Edition;
use crate::errors::{Diagnostic, FoundError, describe_access};
use crate::explain::Explanation;
use crate::graph_search::GraphSearch;
use crate::ids::{LifetimeId, PointId};
use crate::loans::LoanScopes;
use crate::lower::graph::{CfgStatement, Rvalue};
use crate::solve::{FoldedConstraints, fold};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Builds the facts. Points get their numbers in `finish`, once all of them are known.
#[derive(Default)]
pub struct FactsBuilder {
    facts: Facts,
    live_at: Vec<(u32, SourcePoint)>,
    universal: Vec<(u32, SourcePoint)>,
    problems: Vec<(Problem, Option<(u32, SourcePoint)>)>,
    /// For each line, the number of accesses on it that have a point of their own.
    accesses: HashMap<u32, u32>,
}

impl FactsBuilder {
    pub fn new(lines: &[String], edition: Edition) -> Self {
        Self {
            facts: Facts { edition, lines: lines.into(), has_code: vec![false; lines.len()], ..Facts::default() },
            ..Self::default()
        }
    }

    pub fn add_problem(&mut self, diagnostic: Diagnostic, explanation: Explanation) {
        self.problems.push((Problem { diagnostic, explanation, cause: None }, None));
    }

    /// Adds a function, and returns the number that each of its kept lifetimes has in the facts.
    pub fn add_function(
        &mut self,
        analysis: &Analysis,
        scopes: &LoanScopes,
        errors: &[FoundError],
        explanations: Vec<Explanation>,
    ) -> HashMap<LifetimeId, u32> {
        let first = self.facts.lifetimes.len() as u32;
        let first_constraint = self.facts.constraint_lines.len() as u32;
        let (kept, named): (Vec<_>, Vec<_>) =
            named_lifetimes(analysis, errors, self.facts.functions.len()).into_iter().unzip();
        // Most closures borrow nothing for longer than a statement, and then there is nothing to show of them.
        if analysis.body.owner.closure.is_some() && kept.is_empty() {
            for (error, explanation) in errors.iter().zip(explanations) {
                self.add_problem(error.diagnostic.clone(), explanation);
            }
            return HashMap::new();
        }
        let folded = fold(&analysis.constraints, &analysis.live, kept, analysis.budget);
        self.facts.lifetimes.extend(named);
        for &(Outlives { into, from }, point) in &folded.constraints {
            self.facts.graph.constraints.push(Outlives { into: first + into, from: first + from });
            self.facts.constraint_lines.push(analysis.line(point));
        }
        let own_lines = self.add_lines(analysis, &folded, first);
        let mut source_points = HashMap::new();
        for (error, explanation) in errors.iter().zip(explanations) {
            let cause = error.cause(analysis).map(|(lifetime, point)| {
                let source_point = source_points
                    .entry(point)
                    .or_insert_with(|| self.source_point(analysis, &folded, &own_lines, first, point));
                (first + folded.number[&lifetime], *source_point)
            });
            self.problems.push((Problem { diagnostic: error.diagnostic.clone(), explanation, cause: None }, cause));
        }
        let mut search = GraphSearch::new(analysis.body.nodes.len(), analysis.budget);
        for loan in &analysis.loans {
            if let Some(number) = folded.number.get(&loan.lifetime)
                && let Some((point, access)) = scopes.first_avoided(loan, &mut search)
            {
                let access = describe_access(analysis, point, access).note();
                self.facts.avoided_conflicts.push(AvoidedConflict { lifetime: first + number, access });
            }
        }
        self.facts.functions.push(FunctionFacts {
            name: analysis.function.name.clone(),
            is_closure: analysis.body.owner.closure.is_some(),
            lines: analysis.function_span().line()..=analysis.function_span().end.line,
            lifetimes: first..self.facts.lifetimes.len() as u32,
            constraints: first_constraint..self.facts.constraint_lines.len() as u32,
            jumps: jumps(&analysis.body, &self.facts.has_code),
        });
        let mut numbers = folded.number;
        numbers.values_mut().for_each(|number| *number += first);
        numbers
    }

    /// Records and returns the lines that each kept lifetime starts with. Code that only runs after a panic is on no
    /// line. `first` is the number of the function's first lifetime in the whole program.
    fn add_lines(&mut self, analysis: &Analysis, folded: &FoldedConstraints, first: u32) -> Vec<BTreeSet<u32>> {
        let lines_of = |points: &mut dyn Iterator<Item = PointId>| -> BTreeSet<u32> {
            let mut lines = Vec::new();
            for node in points.map(|point| &analysis.body.nodes[point]).filter(|node| !node.is_cleanup) {
                // Whatever is live where a closure is made is live on all the lines of its body.
                let is_a_closure = matches!(node.statement, CfgStatement::Assign(_, Rvalue::Closure(..)));
                lines.extend(node.span.line()..=if is_a_closure { node.span.end.line } else { node.span.line() });
            }
            lines.dedup();
            lines.into_iter().collect()
        };
        let all = lines_of(&mut analysis.body.nodes.indices());
        for &line in all.iter() {
            self.facts.has_code[line as usize - 1] = true;
        }
        let mut given = vec![Vec::new(); folded.kept.len()];
        for (constraint, point) in &folded.constraints {
            given[constraint.from as usize].push(*point);
        }
        let mut own_lines = Vec::new();
        for (position, &id) in folded.kept.iter().enumerate() {
            let number = first + position as u32;
            if analysis.constraints.is_universal(id) {
                self.universal.extend(all.iter().map(|&line| (number, SourcePoint::Line(line))));
                self.universal.push((number, SourcePoint::End(number)));
                own_lines.push(all.clone());
            } else {
                // A lifetime starts on the line that gives it a reference, even if its first use is later.
                let lines = lines_of(&mut folded.own_points[position].iter().chain(&given[position]).copied());
                self.live_at.extend(lines.iter().map(|&line| (number, SourcePoint::Line(line))));
                own_lines.push(lines);
            }
        }
        own_lines
    }

    /// Translates the point of a conflict. It becomes its line if the same lifetimes start with the point as with the
    /// line, and otherwise an access of its own on that line.
    fn source_point(
        &mut self,
        analysis: &Analysis,
        folded: &FoldedConstraints,
        own_lines: &[BTreeSet<u32>],
        first: u32,
        point: PointId,
    ) -> SourcePoint {
        if let Some(universal) = analysis.solution.ending_at(point) {
            return SourcePoint::End(first + folded.number[&universal]);
        }
        let line = analysis.line(point);
        let is_universal = |number: usize| analysis.constraints.is_universal(folded.kept[number]);
        analysis.budget.spend(folded.own_points.iter().map(|points| 1 + points.len() / 8).sum());
        let holders: Vec<bool> = (0..folded.kept.len())
            .map(|number| is_universal(number) || folded.own_points[number].contains(&point))
            .collect();
        if holders.iter().zip(own_lines).all(|(holds, lines)| *holds == lines.contains(&line)) {
            return SourcePoint::Line(line);
        }
        let count = self.accesses.entry(line).or_default();
        *count += 1;
        let source_point = SourcePoint::Access(line, *count);
        for number in (0..holders.len()).filter(|&number| holders[number]) {
            let pairs = if is_universal(number) { &mut self.universal } else { &mut self.live_at };
            pairs.push((first + number as u32, source_point));
        }
        source_point
    }

    pub fn finish(mut self) -> Facts {
        self.problems.sort_by_key(|(problem, _)| problem.diagnostic.span.start);
        let causes: Vec<(u32, SourcePoint)> = self.problems.iter().filter_map(|(_, cause)| *cause).collect();
        let candidates: Vec<(u32, SourcePoint)> = self
            .facts
            .avoided_conflicts
            .iter()
            .map(|avoided| (avoided.lifetime, SourcePoint::Line(avoided.access.line)))
            .collect();
        let source_points: BTreeSet<SourcePoint> = [&self.live_at, &self.universal, &causes, &candidates]
            .into_iter()
            .flatten()
            .map(|(_, source_point)| *source_point)
            .collect();
        let number: BTreeMap<SourcePoint, u32> = source_points.iter().copied().zip(0..).collect();
        let numbered = |&(lifetime, source_point): &(u32, SourcePoint)| (lifetime, number[&source_point]);
        let pairs = |pairs: &[(u32, SourcePoint)]| PointPairs::new(pairs.iter().map(numbered).collect());

        let mut facts = self.facts;
        let constraints = std::mem::take(&mut facts.graph.constraints);
        facts.graph = Graph {
            lifetimes: facts.lifetimes.len(),
            points: source_points.len(),
            outlives_count: constraints.len(),
            constraints,
            live_at: pairs(&self.live_at),
            universal: pairs(&self.universal),
            forbidden: PointPairs::default(),
        };
        // A borrow that ends on the very line of the access avoids a conflict too, but whole lines cannot express that.
        let solved = LeastSolution::of(&facts.graph);
        facts
            .avoided_conflicts
            .retain(|avoided| !solved.holds(avoided.lifetime, number[&SourcePoint::Line(avoided.access.line)]));
        let in_errors: BTreeSet<u32> = causes.iter().map(|(lifetime, _)| *lifetime).collect();
        facts.avoided_conflicts.retain(|avoided| !in_errors.contains(&avoided.lifetime));
        let mut forbidden = causes;
        forbidden.extend(
            facts.avoided_conflicts.iter().map(|avoided| (avoided.lifetime, SourcePoint::Line(avoided.access.line))),
        );
        facts.graph.forbidden = pairs(&forbidden);
        facts.problems = self
            .problems
            .into_iter()
            .map(|(problem, cause)| Problem { cause: cause.as_ref().map(numbered), ..problem })
            .collect();
        facts.points = source_points.into_iter().collect();
        set_lexical_ends(&mut facts);
        make_names_unique(&mut facts);
        facts
    }
}

/// Sets the `lexical_end` of each borrow. Before 2018, a borrow lasted to the end of the block of each variable that
/// it reaches.
fn set_lexical_ends(facts: &mut Facts) {
    let mut outliving = vec![Vec::new(); facts.lifetimes.len()];
    for constraint in &facts.graph.constraints {
        outliving[constraint.from as usize].push(constraint.into as usize);
    }
    let mut latest_first: Vec<usize> = (0..facts.lifetimes.len()).collect();
    latest_first.sort_by_key(|&lifetime| std::cmp::Reverse(facts.lifetimes[lifetime].lexical_end));
    for start in latest_first {
        let end = facts.lifetimes[start].lexical_end;
        let mut waiting = vec![start];
        while let Some(lifetime) = waiting.pop() {
            let own = &mut facts.lifetimes[lifetime];
            if own.kind == LifetimeKind::Borrow {
                own.lexical_end = own.lexical_end.max(end);
            }
            waiting.append(&mut outliving[lifetime]);
        }
    }
}

/// Adds its line to each name that several lifetimes have and, if the line is the same too, a count.
fn make_names_unique(facts: &mut Facts) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for lifetime in &facts.lifetimes {
        *uses.entry(lifetime.name.clone()).or_default() += 1;
    }
    let mut given: HashMap<(String, u32), usize> = HashMap::new();
    for lifetime in facts.lifetimes.iter_mut().filter(|lifetime| uses[&lifetime.name] > 1) {
        let count = given.entry((lifetime.name.clone(), lifetime.line)).and_modify(|count| *count += 1).or_insert(1);
        lifetime.name +=
            &if *count == 1 { format!(" ({})", lifetime.line) } else { format!(" ({}.{count})", lifetime.line) };
    }
}

//! Adds one function after another to the facts, with its points merged into lines.

use super::flow::jumps;
use super::model::{Facts, FunctionFacts, Kind, Moment, Problem, WayMade};
use super::names::shown;
use crate::analysis::Analysis;
use crate::constraint_graph::{Graph, LeastSolution, Link, PointPairs};
use crate::edition::Edition;
use crate::errors::{Diagnostic, Finding, deed};
use crate::loans::Scopes;
use crate::lower::graph::Point;
use crate::lower::walk::Walk;
use crate::solve::{Folded, fold};
use std::collections::{BTreeMap, BTreeSet, HashMap};

#[derive(Default)]
pub struct Gatherer {
    facts: Facts,
    demands: Vec<(u32, Moment)>,
    universal: Vec<(u32, Moment)>,
    problems: Vec<(Diagnostic, Option<(u32, Moment)>)>,
    /// How many accesses have a point of their own on each line.
    accesses: HashMap<u32, u32>,
}

impl Gatherer {
    pub fn new(lines: &[String], edition: Edition) -> Self {
        Self {
            facts: Facts { edition, lines: lines.into(), has_code: vec![false; lines.len()], ..Facts::default() },
            ..Self::default()
        }
    }

    pub fn add_problem(&mut self, diagnostic: Diagnostic) {
        self.problems.push((diagnostic, None));
    }

    pub fn add_function(&mut self, analysis: &Analysis, scopes: &Scopes, findings: Vec<Finding>) {
        let (first, first_link) = (self.facts.lifetimes.len() as u32, self.facts.link_lines.len() as u32);
        let (kept, lifetimes): (Vec<usize>, Vec<_>) =
            shown(analysis, &findings, self.facts.functions.len()).into_iter().unzip();
        let folded = fold(&analysis.constraints, &analysis.live, kept, analysis.budget);
        self.facts.lifetimes.extend(lifetimes);
        for &(Link { into, from }, point) in &folded.links {
            self.facts.graph.links.push(Link { into: first + into, from: first + from });
            self.facts.link_lines.push(analysis.line(point));
        }
        let own_lines = self.add_lines(analysis, &folded, first);
        let mut moments = HashMap::new();
        for Finding { diagnostic, cause } in findings {
            let cause = cause.map(|(region, point)| {
                let moment =
                    moments.entry(point).or_insert_with(|| self.moment(analysis, &folded, &own_lines, first, point));
                (first + folded.number[&region], *moment)
            });
            self.problems.push((diagnostic, cause));
        }
        let mut walk = Walk::new(analysis.body.nodes.len(), analysis.budget);
        for (loan, number) in analysis.loans.iter().filter_map(|loan| Some((loan, folded.number.get(&loan.region)?))) {
            if let Some((point, access)) = scopes.first_avoided(loan, &mut walk) {
                self.facts
                    .ways_made
                    .push(WayMade { lifetime: first + number, access: deed(analysis, point, access).note() });
            }
        }
        self.facts.functions.push(FunctionFacts {
            name: analysis.function.name.clone(),
            lines: analysis.line(0)..=analysis.span(0).end.line,
            lifetimes: first..self.facts.lifetimes.len() as u32,
            links: first_link..self.facts.link_lines.len() as u32,
            jumps: jumps(&analysis.body, &self.facts.has_code),
        });
    }

    /// Gives the lines that each lifetime starts with. What only runs after a panic is on no line.
    fn add_lines(&mut self, analysis: &Analysis, folded: &Folded, first: u32) -> Vec<BTreeSet<u32>> {
        let lines_of = |points: &mut dyn Iterator<Item = Point>| -> BTreeSet<u32> {
            let mut lines: Vec<u32> = points
                .filter(|&point| !analysis.body.nodes[point].is_cleanup)
                .map(|point| analysis.line(point))
                .collect();
            lines.dedup();
            lines.into_iter().collect()
        };
        let all = lines_of(&mut (0..analysis.body.nodes.len()));
        all.iter().for_each(|&line| self.facts.has_code[line as usize - 1] = true);
        let mut given = vec![Vec::new(); folded.kept.len()];
        folded.links.iter().for_each(|(link, point)| given[link.from as usize].push(*point));
        let own = |(number, (&region, points)): (u32, (&usize, &Vec<Point>))| {
            if region < analysis.constraints.universals {
                let moments = all.iter().map(|&line| Moment::Line(line)).chain([Moment::End(number)]);
                self.universal.extend(moments.map(|moment| (number, moment)));
                return all.clone();
            }
            // A lifetime is drawn from the line that gives it a reference, even if its first use is later.
            let lines = lines_of(&mut points.iter().chain(&given[(number - first) as usize]).copied());
            self.demands.extend(lines.iter().map(|&line| (number, Moment::Line(line))));
            lines
        };
        (first..).zip(folded.kept.iter().zip(&folded.own_points)).map(own).collect()
    }

    /// The point of a conflict is its line, if the same lifetimes start with both.
    fn moment(
        &mut self,
        analysis: &Analysis,
        folded: &Folded,
        own_lines: &[BTreeSet<u32>],
        first: u32,
        point: Point,
    ) -> Moment {
        if let Some(universal) = point.checked_sub(analysis.solution.end_of(0)) {
            return Moment::End(first + folded.number[&universal]);
        }
        let (line, is_universal) =
            (analysis.line(point), |number: usize| folded.kept[number] < analysis.constraints.universals);
        analysis.budget.spend(folded.own_points.iter().map(|points| 1 + points.len() / 8).sum());
        let holders: Vec<bool> = (0..folded.kept.len())
            .map(|number| is_universal(number) || folded.own_points[number].contains(&point))
            .collect();
        if holders.iter().zip(own_lines).all(|(holds, lines)| *holds == lines.contains(&line)) {
            return Moment::Line(line);
        }
        let moment = Moment::Access(line, *self.accesses.entry(line).and_modify(|count| *count += 1).or_insert(1));
        for number in (0..holders.len()).filter(|&number| holders[number]) {
            if is_universal(number) { &mut self.universal } else { &mut self.demands }
                .push((first + number as u32, moment));
        }
        moment
    }

    pub fn finish(mut self) -> Facts {
        self.problems.sort_by_key(|(diagnostic, _)| diagnostic.span.start);
        let causes: Vec<(u32, Moment)> = self.problems.iter().filter_map(|(_, cause)| *cause).collect();
        let made_way: Vec<(u32, Moment)> =
            self.facts.ways_made.iter().map(|way| (way.lifetime, Moment::Line(way.access.line))).collect();
        let moments: BTreeSet<Moment> = [&self.demands, &self.universal, &causes, &made_way]
            .into_iter()
            .flatten()
            .map(|(_, moment)| *moment)
            .collect();
        let number: BTreeMap<Moment, u32> = moments.iter().copied().zip(0..).collect();
        let numbered = |&(region, moment): &(u32, Moment)| (region, number[&moment]);
        let pairs = |pairs: &[(u32, Moment)]| PointPairs::new(pairs.iter().map(numbered).collect());

        let mut facts = self.facts;
        let (regions, links) = (facts.lifetimes.len(), std::mem::take(&mut facts.graph.links));
        let (demands, universal, forbidden) = (pairs(&self.demands), pairs(&self.universal), PointPairs::default());
        facts.graph =
            Graph { regions, points: moments.len(), edges: links.len(), links, demands, universal, forbidden };
        // A borrow that ends on the very line of the access has made way too, but a bar over lines cannot show it.
        let solved = LeastSolution::of(&facts.graph);
        facts.ways_made.retain(|way| !solved.holds(way.lifetime, number[&Moment::Line(way.access.line)]));
        let in_errors: BTreeSet<u32> = causes.iter().map(|(lifetime, _)| *lifetime).collect();
        facts.ways_made.retain(|way| !in_errors.contains(&way.lifetime));
        let avoided = facts.ways_made.iter().map(|way| (way.lifetime, Moment::Line(way.access.line)));
        facts.graph.forbidden = pairs(&avoided.chain(causes).collect::<Vec<_>>());
        facts.problems = self
            .problems
            .into_iter()
            .map(|(diagnostic, cause)| Problem { diagnostic, cause: cause.as_ref().map(numbered) })
            .collect();
        facts.points = moments.into_iter().collect();
        lengthen_lexically(&mut facts);
        tell_apart(&mut facts);
        facts
    }
}

/// Before 2018, a borrow lasted to the end of the block of each variable that it reaches.
fn lengthen_lexically(facts: &mut Facts) {
    let mut outliving = vec![Vec::new(); facts.lifetimes.len()];
    facts.graph.links.iter().for_each(|link| outliving[link.from as usize].push(link.into as usize));
    let mut latest_first: Vec<usize> = (0..facts.lifetimes.len()).collect();
    latest_first.sort_by_key(|&lifetime| std::cmp::Reverse(facts.lifetimes[lifetime].lexical_end));
    for start in latest_first {
        let (end, mut waiting) = (facts.lifetimes[start].lexical_end, vec![start]);
        while let Some(lifetime) = waiting.pop() {
            let own = &mut facts.lifetimes[lifetime];
            own.lexical_end = if own.kind == Kind::Borrow { own.lexical_end.max(end) } else { own.lexical_end };
            waiting.append(&mut outliving[lifetime]);
        }
    }
}

/// Names that repeat get their line, and if that repeats too, a count.
fn tell_apart(facts: &mut Facts) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    facts.lifetimes.iter().for_each(|lifetime| *uses.entry(lifetime.name.clone()).or_default() += 1);
    let mut given: HashMap<(String, u32), usize> = HashMap::new();
    for lifetime in facts.lifetimes.iter_mut().filter(|lifetime| uses[&lifetime.name] > 1) {
        let count = given.entry((lifetime.name.clone(), lifetime.line)).and_modify(|count| *count += 1).or_insert(1);
        lifetime.name +=
            &if *count == 1 { format!(" ({})", lifetime.line) } else { format!(" ({}.{count})", lifetime.line) };
    }
}

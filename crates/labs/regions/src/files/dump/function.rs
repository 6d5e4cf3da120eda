//! A dump's function as the borrow checker takes one: nodes, loans and constraints.

use super::annotations::{declaration, variable};
use super::body::{Line, local};
use super::contents::Dump;
use super::paths;
use super::statements::{reference, statement};
use faultline_base::words::{clipped, strong};
use faultline_core::text::scan::Scan;
use faultline_rust::constraints::{Category, Constraint, Constraints};
use faultline_rust::loans::Loan;
use faultline_rust::lower::graph::{BorrowKind, Node, Place, Point, Statement, Step, Value};
use faultline_rust::source::{Position, Span};
use std::collections::HashMap;

pub struct DumpedFunction<'a> {
    pub lines: Vec<&'a Line<'a>>,
    pub nodes: Vec<Node>,
    pub successors: Vec<Vec<Point>>,
    pub locals: Vec<Place>,

    pub loans: Vec<Loan>,
    pub constraints: Constraints,
    /// Where each local is declared or made.
    pub origins: HashMap<usize, Span>,
    names: HashMap<usize, &'a str>,
}

/// None for a place in another file, such as a macro's.
fn span_of(line: &Line, own_file: Option<&str>) -> Option<Span> {
    let found = paths::Span::last_in(line.comment).filter(|_| line.file() == own_file)?;
    let start = Position { line: found.line, column: found.column };
    Some(Span { start, end: start })
}

impl<'a> DumpedFunction<'a> {
    /// None if the dump's statements do not match its points.
    pub fn read(dump: &'a Dump<'a>) -> Option<Self> {
        let (lines, own_file) = (dump.body.statements(&dump.elements)?, dump.body.lines.iter().find_map(Line::file));
        let types = types_of_locals(dump);
        let successors: Vec<Vec<Point>> = lines
            .iter()
            .map(|line| line.successors(&dump.elements).into_iter().map(|next| next as usize).collect())
            .collect();
        let (mut nodes, mut loans, mut span) = (Vec::new(), Vec::new(), Span::default());
        for (point, line) in lines.iter().enumerate() {
            // What a macro adds counts as part of the statement before it.
            span = span_of(line, own_file).unwrap_or(span);
            let (statement, along) = statement(line, &types);
            loans.extend(loan(dump, line, point, &statement, &along));
            nodes.push(Node { statement, span, matched: None, next: [None; 3], is_cleanup: false });
        }
        let declared =
            dump.body.lines.iter().filter_map(|line| Some((declaration(line)?.0 as usize, span_of(line, own_file)?)));
        let names = dump.body.lines.iter().filter_map(variable).map(|(local, name)| (local as usize, name)).collect();
        let (locals, constraints) = ((0..types.len()).map(Place::from).collect(), constraints(dump));
        let mut function =
            Self { lines, nodes, successors, locals, loans, constraints, origins: declared.collect(), names };
        function.mark_replacements();
        function.mark_two_phase_borrows();
        Some(function)
    }

    /// A drop that is followed at once by an assignment to its place makes way for that.
    fn mark_replacements(&mut self) {
        for point in 0..self.nodes.len() {
            let next = self.successors[point].first().map(|&next| &self.nodes[next].statement);
            if let (Statement::Drop(dropped, _), Some(Statement::Assign(assigned, _))) =
                (&self.nodes[point].statement, next)
                && dropped == assigned
            {
                self.nodes[point].statement = Statement::Drop(dropped.clone(), true);
            }
        }
    }

    /// A dump does not mark them. They are the mutable borrows that go straight into a call, other than an operator's.
    fn mark_two_phase_borrows(&mut self) {
        let is_call = |point: &Point| {
            self.lines[*point].statement().contains(") -> ")
                && !["IndexMut<", "DerefMut>"].iter().any(|name| self.lines[*point].code.contains(name))
        };
        let mut calls = HashMap::new();
        for point in (0..self.nodes.len()).filter(is_call) {
            calls.extend(
                self.nodes[point].moved_places().into_iter().filter_map(Place::as_local).map(|local| (local, point)),
            );
        }
        for (point, node) in self.nodes.iter_mut().enumerate() {
            if let Statement::Assign(target, Value::Borrow(kind @ BorrowKind::Mutable, _)) = &mut node.statement
                && let Some(&call) = calls.get(&target.local).filter(|_| !self.names.contains_key(&target.local))
            {
                *kind = BorrowKind::TwoPhase;
                if let Ok(index) = self.loans.binary_search_by_key(&point, |loan| loan.point) {
                    (self.loans[index].kind, self.loans[index].activation) = (BorrowKind::TwoPhase, Some(call));
                }
            }
        }
    }

    pub fn variable(&self, local: usize) -> Option<String> {
        self.names.get(&local).map(|name| clipped(name, 24))
    }

    /// A dump has the numbers of fields and not their names, and does not say which `*` the user wrote.
    pub fn name(&self, place: &Place) -> String {
        let Some(name) = self.variable(place.local).map(strong) else { return "a temporary value".into() };
        match &place.steps[..] {
            [] => name,
            steps if steps.iter().all(|step| *step == Step::Deref) => format!("the value behind {name}"),
            _ => format!("a part of {name}"),
        }
    }

    /// The last name in the path of the function that is called at a point.
    pub fn callee(&self, point: Point) -> Option<String> {
        let (_, call) = self.lines[point].statement().split_once(" = ")?;
        let path = call
            .split_once("(move ")?
            .0
            .split("::<")
            .last()
            .filter(|last| last.contains("::") || !last.ends_with('>'))?;
        path.rsplit("::")
            .next()
            .filter(|name| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_'))
            .map(|name| clipped(name, 24))
    }
}

/// Those of the parameters stand in the signature. A dump has a line for each local, so there are no more than lines.
fn types_of_locals<'a>(dump: &Dump<'a>) -> Vec<&'a str> {
    let signature = dump.body.signature().unwrap_or_default();
    let parameters = signature.match_indices('_').filter_map(|(at, _)| {
        let mut scan = Scan(&signature[at..]);
        Some((local(&mut scan)?, scan.0)).filter(|(_, rest)| rest.starts_with(": "))
    });
    let declared: Vec<(u32, &str)> = parameters.chain(dump.body.lines.iter().filter_map(declaration)).collect();
    let mut types = vec![""; declared.len()];
    for (local, ty) in declared {
        types.get_mut(local as usize).into_iter().for_each(|slot| *slot = ty.trim_start_matches(": "));
    }
    types
}

fn loan(dump: &Dump, line: &Line, point: Point, statement: &Statement, types: &[&str]) -> Option<Loan> {
    let Statement::Assign(_, Value::Borrow(kind, place)) = statement else { return None };
    let region = dump.preamble.loans.get(&line.location?).copied().or_else(|| line.borrow(&dump.preamble)?.region)?;
    let bases = &types[..place.steps.len()];
    let is_unchangeable =
        |base: &&str| base.starts_with('*') || reference(base).is_some_and(|(is_mutable, _)| !is_mutable);
    // A dump does not say which types have destructors, so none is taken to reach through a reference.
    let is_hit_by_drop =
        (0..bases.len()).map(|first| bases[first..].iter().all(|base| reference(base).is_none())).collect();
    let loan =
        Loan { point, place: place.clone(), kind: *kind, region: region as usize, activation: None, is_hit_by_drop };
    (!bases.iter().any(is_unchangeable)).then_some(loan)
}

fn constraints(dump: &Dump) -> Constraints {
    const CATEGORIES: [(&str, Category); 6] = [
        ("Return", Category::Return),
        ("CallArgument", Category::Argument),
        ("Assignment", Category::Assignment),
        ("TypeAnnotation", Category::Written),
        ("Cast", Category::Written),
        ("Usage", Category::Written),
    ];
    let mut outgoing = vec![Vec::new(); dump.names.len()];
    for edge in &dump.preamble.edges {
        let category = CATEGORIES
            .iter()
            .find(|(word, _)| edge.reason.starts_with(word))
            .map_or(Category::Boring, |(_, found)| *found);
        let point = edge.location.and_then(|location| dump.elements.point(location)).unwrap_or(0) as usize;
        outgoing[edge.left as usize].push(Constraint {
            longer: edge.left as usize,
            shorter: edge.right as usize,
            point,
            category,
        });
    }
    Constraints { universals: dump.preamble.universals.len(), outgoing, ..Constraints::default() }
}

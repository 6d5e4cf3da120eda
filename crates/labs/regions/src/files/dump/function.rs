//! A dump's function in the borrow checker's terms: nodes, loans and constraints.

use super::annotations::{declaration, variable};
use super::body::{MirLine, local};
use super::contents::Dump;
use super::paths;
use super::statements::{reference, statement};
use faultline_base::sentence::strong;
use faultline_base::words::clipped;
use faultline_base::{Sentence, sentence};
use faultline_core::text::scan::Scan;
use faultline_rust::mir::{
    BorrowKind, CfgNode, CfgStatement, Constraint, ConstraintCategory, ConstraintSet, IndexVec, LifetimeId, Loan,
    LoanId, LocalId, MemoryPlace, PointId, Projection, Rvalue,
};
use faultline_rust::source::{SourcePosition, Span};
use std::collections::HashMap;

pub struct DumpedFunction<'a> {
    pub lines: IndexVec<PointId, &'a MirLine<'a>>,
    pub nodes: IndexVec<PointId, CfgNode>,
    pub successors: IndexVec<PointId, Vec<PointId>>,
    pub locals: IndexVec<LocalId, MemoryPlace>,
    pub loans: IndexVec<LoanId, Loan>,
    pub constraints: ConstraintSet,
    /// The span at which each local is declared or made.
    pub origins: HashMap<LocalId, Span>,
    names: HashMap<LocalId, &'a str>,
}

/// Returns where the line's statement starts, or None if that is in another file, such as a macro's.
fn span_of(line: &MirLine, own_file: Option<&str>) -> Option<Span> {
    let found = paths::DumpSpan::last_in(line.comment).filter(|_| line.file() == own_file)?;
    let start = SourcePosition { line: found.line, column: found.column };
    Some(Span { start, end: start })
}

impl<'a> DumpedFunction<'a> {
    /// Returns None if the dump's statements do not match its points.
    pub fn read(dump: &'a Dump<'a>) -> Option<Self> {
        let lines: IndexVec<PointId, _> = dump.body.statements(&dump.elements)?.into();
        let own_file = dump.body.lines.iter().find_map(MirLine::file);
        let types = types_of_locals(dump);
        let successors = lines
            .iter()
            .map(|line| line.successors(&dump.elements).into_iter().map(PointId::from_raw).collect())
            .collect();
        let mut nodes = IndexVec::new();
        let mut loans = IndexVec::new();
        let mut span = Span::default();
        for (point, line) in lines.iter_enumerated() {
            // What a macro adds counts as part of the statement before it.
            span = span_of(line, own_file).unwrap_or(span);
            let (statement, along) = statement(line, &types);
            loans.extend(loan(dump, line, point, &statement, &along));
            nodes.push(CfgNode::new(statement, span));
        }
        let declared = dump
            .body
            .lines
            .iter()
            .filter_map(|line| Some((LocalId::from_raw(declaration(line)?.0), span_of(line, own_file)?)));
        let names =
            dump.body.lines.iter().filter_map(variable).map(|(local, name)| (LocalId::from_raw(local), name)).collect();
        let locals = (0..types.len()).map(|local| LocalId::new(local).into()).collect();
        let constraints = constraints(dump);
        let mut function =
            Self { lines, nodes, successors, locals, loans, constraints, origins: declared.collect(), names };
        function.mark_replacements();
        function.mark_two_phase_borrows();
        Some(function)
    }

    /// Marks each drop that is followed at once by an assignment to its place as a part of that assignment.
    fn mark_replacements(&mut self) {
        for point in self.nodes.indices() {
            let next = self.successors[point].first().map(|&next| &self.nodes[next].statement);
            if let (CfgStatement::Drop(dropped, _), Some(CfgStatement::Assign(assigned, _))) =
                (&self.nodes[point].statement, next)
                && dropped == assigned
            {
                self.nodes[point].statement = CfgStatement::Drop(dropped.clone(), true);
            }
        }
    }

    /// Marks the two-phase borrows, which a dump does not tell apart. They are the mutable borrows that go straight
    /// into a call, other than an operator's.
    fn mark_two_phase_borrows(&mut self) {
        let is_call = |point: &PointId| {
            self.lines[*point].statement().contains(") -> ")
                && !["IndexMut<", "DerefMut>"].iter().any(|name| self.lines[*point].code.contains(name))
        };
        let mut calls = HashMap::new();
        for point in self.nodes.indices().filter(is_call) {
            calls.extend(
                self.nodes[point]
                    .moved_places()
                    .into_iter()
                    .filter_map(MemoryPlace::as_local)
                    .map(|local| (local, point)),
            );
        }
        for (point, node) in self.nodes.iter_mut_enumerated() {
            if let CfgStatement::Assign(target, Rvalue::Borrow(kind @ BorrowKind::Mutable, _)) = &mut node.statement
                && let Some(&call) = calls.get(&target.local).filter(|_| !self.names.contains_key(&target.local))
            {
                *kind = BorrowKind::TwoPhase;
                if let Ok(index) = self.loans.binary_search_by_key(&point, |loan| loan.point) {
                    self.loans[index].kind = BorrowKind::TwoPhase;
                    self.loans[index].activation = Some(call);
                }
            }
        }
    }

    pub fn variable(&self, local: LocalId) -> Option<String> {
        self.names.get(&local).map(|name| clipped(name, 24))
    }

    /// Names a place roughly, since a dump has only the numbers of fields, and does not say which `*` the user wrote.
    pub fn name(&self, place: &MemoryPlace) -> Sentence {
        let Some(name) = self.variable(place.local).map(strong) else { return "a temporary value".into() };
        match &place.projections[..] {
            [] => name,
            projections if projections.iter().all(|projection| *projection == Projection::Deref) => {
                sentence!("the value behind {name}")
            }
            _ => sentence!("a part of {name}"),
        }
    }

    /// Returns the last name in the path of the function that is called at a point.
    pub fn callee(&self, point: PointId) -> Option<String> {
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

/// Returns the type of each local. A local whose number is past the count of declarations is left out, which bounds
/// the size of the list.
fn types_of_locals<'a>(dump: &Dump<'a>) -> Vec<&'a str> {
    let signature = dump.body.signature().unwrap_or_default();
    let parameters = signature.match_indices('_').filter_map(|(at, _)| {
        let mut scan = Scan(&signature[at..]);
        Some((local(&mut scan)?, scan.0)).filter(|(_, rest)| rest.starts_with(": "))
    });
    let declared: Vec<(u32, &str)> = parameters.chain(dump.body.lines.iter().filter_map(declaration)).collect();
    let mut types = vec![""; declared.len()];
    for (local, ty) in declared {
        if let Some(known) = types.get_mut(local as usize) {
            *known = ty.trim_start_matches(": ");
        }
    }
    types
}

fn loan(dump: &Dump, line: &MirLine, point: PointId, statement: &CfgStatement, types: &[&str]) -> Option<Loan> {
    let CfgStatement::Assign(_, Rvalue::Borrow(kind, place)) = statement else { return None };
    let region = dump.preamble.loans.get(&line.location?).copied().or_else(|| line.borrow(&dump.preamble)?.region)?;
    let bases = &types[..place.projections.len()];
    let is_unchangeable =
        |base: &&str| base.starts_with('*') || reference(base).is_some_and(|(is_mutable, _)| !is_mutable);
    // A dump does not say which types have destructors, so none is taken to reach through a reference.
    let is_hit_by_drop =
        (0..bases.len()).map(|first| bases[first..].iter().all(|base| reference(base).is_none())).collect();
    let loan = Loan {
        point,
        place: place.clone(),
        kind: *kind,
        lifetime: LifetimeId::from_raw(region),
        activation: None,
        is_hit_by_drop,
    };
    (!bases.iter().any(is_unchangeable)).then_some(loan)
}

fn constraints(dump: &Dump) -> ConstraintSet {
    const CATEGORIES: [(&str, ConstraintCategory); 6] = [
        ("Return", ConstraintCategory::Return),
        ("CallArgument", ConstraintCategory::Argument),
        ("Assignment", ConstraintCategory::Assignment),
        ("TypeAnnotation", ConstraintCategory::Written),
        ("Cast", ConstraintCategory::Written),
        ("Usage", ConstraintCategory::Written),
    ];
    let mut outgoing = IndexVec::from_vec(vec![Vec::new(); dump.names.len()]);
    for edge in &dump.preamble.edges {
        let category = CATEGORIES
            .iter()
            .find(|(word, _)| edge.reason.starts_with(word))
            .map_or(ConstraintCategory::Boring, |(_, found)| *found);
        let point = PointId::from_raw(edge.location.and_then(|location| dump.elements.point(location)).unwrap_or(0));
        let longer = LifetimeId::from_raw(edge.left);
        let shorter = LifetimeId::from_raw(edge.right);
        outgoing[longer].push(Constraint { longer, shorter, point, category, in_closure: None });
    }
    ConstraintSet { universal_count: dump.preamble.universals.len(), outgoing, ..ConstraintSet::default() }
}

//! Prints a control-flow graph much like rustc's MIR. Each row has a point, its source line and its statement.

use super::types::FullTypePrinter;
use super::{list, mutability};
use crate::ids::{LocalId, PointId};
use crate::lower::graph::{Body, BorrowKind, CfgStatement, LocalOrigin, MemoryPlace, Operand, Projection, Rvalue};
use crate::types::declarations::DeclarationTable;

/// Prints the locals, and each statement with the edges that do not simply lead to the next row.
pub fn body(body: &Body, declarations: &DeclarationTable) -> String {
    let printer = GraphPrinter::new(body, declarations);
    let mut text = printer.heading();
    for (id, local) in body.locals.iter_enumerated() {
        let mutable = mutability(local.is_mutable && local.name.is_some());
        let origin = if local.origin == LocalOrigin::Plain { String::new() } else { format!(" ({:?})", local.origin) };
        text += &format!("    let {mutable}{}: {}{origin}\n", printer.local(id), printer.types.ty(&local.ty));
    }
    text + &printer.rows(|_| Vec::new())
}

pub struct GraphPrinter<'a> {
    body: &'a Body<'a>,
    pub types: FullTypePrinter<'a>,
}

impl<'a> GraphPrinter<'a> {
    pub fn new(body: &'a Body<'a>, declarations: &'a DeclarationTable) -> Self {
        let generics = &body.owner.function.generics;
        Self { body, types: FullTypePrinter { declarations, generics } }
    }

    pub fn heading(&self) -> String {
        format!("fn {}\n", self.body.owner.function.name)
    }

    /// Prints a row for each point, followed by the remarks that a later stage has about that point.
    pub fn rows(&self, mut remarks: impl FnMut(PointId) -> Vec<String>) -> String {
        let mut text = String::new();
        for point in self.body.nodes.indices() {
            text += &self.row(point, &remarks(point));
        }
        text
    }

    pub fn row(&self, point: PointId, remarks: &[String]) -> String {
        let node = &self.body.nodes[point];
        let mut row = format!("    p{:<3} L{:<3}{}", point.index(), node.span.line(), self.statement(&node.statement));
        match (node.next, node.alternative) {
            (Some(next), None) if next == point + 1 => {}
            (None, None) if matches!(node.statement, CfgStatement::Return | CfgStatement::Unwind) => {}
            (None, None) => row += " -> nowhere",
            (next, alternative) => {
                row += &format!(" -> {}", list(next.into_iter().chain(alternative), |to| format!("p{}", to.index())));
            }
        }
        if let Some(unwind) = node.unwind {
            row += &format!(" [panic p{}]", unwind.index());
        }
        if node.is_cleanup {
            row += " [cleanup]";
        }
        if remarks.is_empty() { row + "\n" } else { format!("{row:<63} // {}\n", remarks.join(", ")) }
    }

    /// Prints a variable as `name_N` and a temporary as `_N`, where N is the local's id.
    pub fn local(&self, id: LocalId) -> String {
        format!("{}_{}", self.body.locals[id].name.as_deref().unwrap_or_default().replace(' ', "_"), id.index())
    }

    pub fn place(&self, place: &MemoryPlace) -> String {
        let types = self.body.types_along(place);
        let mut text = self.local(place.local);
        for (projection, base) in place.projections.iter().zip(&types) {
            text = match (*projection, self.types.declarations.adt_of(base)) {
                (Projection::Deref, _) => format!("(*{text})"),
                (Projection::Field { variant, index }, Some(adt)) if adt.is_enum => {
                    format!("({text} as {}).{}", adt.variants[variant].name, adt.variants[variant].fields[index].name)
                }
                (Projection::Field { variant, index }, Some(adt)) => {
                    format!("{text}.{}", adt.variants[variant].fields[index].name)
                }
                (Projection::Field { index, .. }, None) => format!("{text}.{}", index.index()),
                (Projection::Index, _) => format!("{text}[_]"),
                (Projection::Element { offset, is_from_end, least }, _) => {
                    format!("{text}[{}{offset} of {least}]", if is_from_end { "-" } else { "" })
                }
                (Projection::Middle(before, after), _) => format!("{text}[{before}..-{after}]"),
                (Projection::Subarray(start, end), _) => format!("{text}[{start}..{end}]"),
            };
        }
        text
    }

    pub fn borrow(&self, kind: BorrowKind, place: &MemoryPlace) -> String {
        let sign = match kind {
            BorrowKind::Shared => "&",
            BorrowKind::Mutable => "&mut ",
            BorrowKind::TwoPhase => "&two-phase ",
            BorrowKind::Guard => "&fake ",
            BorrowKind::Unique => "&unique ",
        };
        format!("{sign}{}", self.place(place))
    }

    fn operand(&self, operand: &Operand) -> String {
        match operand {
            Operand::Copy(place) => format!("copy {}", self.place(place)),
            Operand::Move(place) => format!("move {}", self.place(place)),
            Operand::Constant(_) => "const".into(),
        }
    }

    fn rvalue(&self, value: &Rvalue) -> String {
        let operands = list(value.operands(), |operand| self.operand(operand));
        match value {
            Rvalue::Use(_) => operands,
            Rvalue::Borrow(kind, place) => self.borrow(*kind, place),
            Rvalue::Unsize(_) => format!("unsize({operands})"),
            Rvalue::ToPointer(_) => format!("to pointer({operands})"),
            Rvalue::Closure(id, _) => format!("closure#{}({operands})", id.index()),
            Rvalue::Compute(..) => format!("compute({operands})"),
            Rvalue::Call(callee, _) => {
                format!("{}({operands})", self.types.declarations.functions[callee.function].name)
            }
            Rvalue::Build { variant, .. } => format!("build#{}({operands})", variant.index()),
        }
    }

    fn statement(&self, statement: &CfgStatement) -> String {
        match statement {
            CfgStatement::Assign(target, value) => format!("{} = {}", self.place(target), self.rvalue(value)),
            CfgStatement::Inspect(inspection, place) => format!("inspect {inspection:?} {}", self.place(place)),
            CfgStatement::Annotate(place, ty, variance) => {
                format!("annotate {}: {} ({variance:?})", self.place(place), self.types.ty(ty))
            }
            CfgStatement::StorageLive(local) => format!("storage live {}", self.local(*local)),
            CfgStatement::StorageDead(local) => format!("storage dead {}", self.local(*local)),
            CfgStatement::Drop(place, false) => format!("drop {}", self.place(place)),
            CfgStatement::Drop(place, true) => format!("drop to replace {}", self.place(place)),
            CfgStatement::Pass => "pass".into(),
            CfgStatement::Return => "return".into(),
            CfgStatement::Unwind => "unwind".into(),
        }
    }
}

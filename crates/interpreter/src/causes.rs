//! Says in the user's own names what an instruction of their program is about.

use crate::code::{Instance, OwnFunction, Task};
use crate::ending::{Action, Cause};
use crate::link::Linker;
use crate::machine::memory::{Block, BlockKind, Moment};
use crate::machine::panics::line_of;
use faultline_rust::runnable::{
    CallOrigin, Callee, CfgNode, CfgStatement, Container, FieldId, Graph, ITERATOR, LocalDecl, LocalId, LocalOrigin,
    MemoryPlace, Operation, Projection, Rvalue, Sink, Ty, TyHead, VariantId,
};
use faultline_rust::source::Span;

/// A piece of the program that is quoted is cut off after so many characters.
const LONGEST_QUOTE: usize = 40;

/// Names things in one of the user's functions.
#[derive(Clone, Copy)]
pub struct Namer<'n> {
    pub linker: &'n Linker,
    pub graph: &'n Graph,
}

impl<'n> Namer<'n> {
    pub fn of(linker: &'n Linker, instance: &'n Instance) -> Option<Self> {
        Some(Self { linker, graph: instance.own.as_ref()?.graph()? })
    }

    pub fn quote(self, span: Span) -> String {
        let text = span.text(&self.linker.program.lines);
        let is_cut = span.end.line > span.start.line || text.chars().count() > LONGEST_QUOTE;
        let start: String = text.chars().take(LONGEST_QUOTE).collect();
        if is_cut { start.trim_end().to_string() + "…" } else { start }
    }

    /// Writes a place as the user would. Returns None if it is in a temporary.
    pub fn place(self, place: &MemoryPlace) -> Option<String> {
        let LocalDecl { name, ty, origin, span, .. } = &self.graph.locals[place.local];
        let (mut text, hidden) = match (name, origin) {
            (Some(name), _) if name.contains(' ') => return None,
            (Some(name), LocalOrigin::GuardView) => (name.clone(), 1),
            (Some(name), _) => (name.clone(), origin.hidden_projections()),
            (None, LocalOrigin::Indexed | LocalOrigin::Dereferenced | LocalOrigin::Static) => (self.quote(*span), 1),
            (None, _) => return None,
        };
        let mut ty = Some(ty.clone());
        let mut stars = 0;
        for (index, projection) in place.projections.iter().enumerate() {
            match *projection {
                Projection::Deref => stars += usize::from(index >= hidden),
                Projection::Field { variant, index } => {
                    // A field is written without the `*` that leads to it.
                    stars = 0;
                    text = text.trim_start_matches('*').to_string() + &self.field(ty.as_ref(), variant, index);
                }
                _ => text += "[…]",
            }
            ty = ty.and_then(|base| self.type_after(&base, *projection));
        }
        Some("*".repeat(stars) + &text)
    }

    /// Returns how a field is written after its base. The field of an enum's variant is named by the enum alone.
    fn field(self, base: Option<&Ty>, variant: VariantId, index: FieldId) -> String {
        match base.and_then(|base| self.linker.declarations().adt_of(base)) {
            Some(adt) if adt.is_enum => String::new(),
            Some(adt) => format!(".{}", adt.variants[variant].fields[index].name),
            None => format!(".{}", index.index()),
        }
    }

    pub fn is_behind_a_reference(self, place: &MemoryPlace) -> bool {
        let mut ty = Some(self.graph.locals[place.local].ty.clone());
        for projection in &place.projections {
            if ty.as_ref().is_some_and(|ty| matches!(ty.head, TyHead::Reference(_))) {
                return true;
            }
            ty = ty.and_then(|base| self.type_after(&base, *projection));
        }
        false
    }

    /// Writes the variant at this position of the enum in a place, as in `None` or `Some(…)`.
    pub fn variant(self, place: &MemoryPlace, position: usize) -> Option<String> {
        let whole = self.graph.locals[place.local].ty.clone();
        let ty = place.projections.iter().try_fold(whole, |base, projection| self.type_after(&base, *projection))?;
        let variant = self.linker.declarations().adt_of(&ty)?.variants.get(position)?;
        Some(format!("{}{}", variant.name, if variant.fields.is_empty() { "" } else { "(…)" }))
    }

    fn type_after(self, base: &Ty, projection: Projection) -> Option<Ty> {
        match (projection, base.head) {
            (Projection::Field { variant, index }, TyHead::Adt(_) | TyHead::Tuple) => {
                Some(self.linker.declarations().field(base, variant, index))
            }
            (Projection::Field { .. }, _) => None,
            (Projection::Middle(..) | Projection::Subarray(..), _) => Some(base.clone()),
            _ => base.args.first().cloned(),
        }
    }

    /// Returns the value of the one assignment to a temporary.
    pub fn value_of(self, temporary: LocalId) -> Option<&'n Rvalue> {
        let mut values = self.graph.nodes.iter().filter_map(|node| match &node.statement {
            CfgStatement::Assign(target, value) if target.as_local() == Some(temporary) && !node.is_cleanup => {
                Some(value)
            }
            _ => None,
        });
        values.next().filter(|_| values.next().is_none() && self.graph.locals[temporary].name.is_none())
    }

    /// Names a function as its call is written: `push` for a method, and `String::from` for any other.
    pub fn callee(self, callee: &Callee) -> String {
        let declarations = self.linker.declarations();
        let declared = &declarations.functions[callee.function];
        let owner =
            if let Container::Trait(_) = declared.container { callee.types.first() } else { declared.owner.as_ref() };
        match (declared.name.as_str(), owner.and_then(|owner| declarations.adt_of(owner))) {
            ("vec_of" | "vec_of_copies", _) if callee.origin == CallOrigin::Generated => "vec!".into(),
            ("iterate" | "next_item", _) if callee.origin == CallOrigin::Generated => "for".into(),
            ("add", _) if callee.origin == CallOrigin::Generated => "+".into(),
            ("add_assign", _) if callee.origin != CallOrigin::Named => "+=".into(),
            (name, Some(owner)) if !declared.has_self => format!("{}::{name}", owner.name),
            (name, _) => name.into(),
        }
    }

    /// Names the function or the macro that a node calls, if the user can tell it by a name.
    pub fn called(self, node: &CfgNode) -> Option<String> {
        match &node.statement {
            CfgStatement::Assign(_, Rvalue::Call(callee, _)) => {
                let name = self.callee(callee);
                let is_hidden = callee.origin != CallOrigin::Named
                    && name == self.linker.declarations().functions[callee.function].name;
                (!is_hidden).then_some(name)
            }
            CfgStatement::Assign(_, Rvalue::Compute(Operation::Format(Sink::String, _), _)) => Some("format!".into()),
            _ => None,
        }
    }

    fn action(self, node: &CfgNode) -> Action {
        match &node.statement {
            CfgStatement::Drop(place, true) => self.place(place).map_or(Action::Other, Action::Overwrite),
            CfgStatement::Drop(place, _) if self.graph.locals[place.local].name.as_deref() == Some(ITERATOR) => {
                Action::LoopEnd
            }
            CfgStatement::Drop(place, _) => Action::Drop(self.place(place)),
            _ => self.called(node).map_or(Action::Other, Action::Call),
        }
    }
}

pub fn cause_of(linker: &Linker, moment: Moment) -> Option<Cause> {
    let instance = &linker.instances[moment.instance];
    let node = instance.node_at(moment.position)?;
    Some(Cause { line: line_of(node), action: Namer::of(linker, instance)?.action(node) })
}

/// Names one of the user's functions, as in `main`, `Stack::push` or `closure on line 4`.
pub fn function_name(linker: &Linker, own: &OwnFunction) -> String {
    let declared = &linker.declarations().functions[own.function];
    match declared.owner.as_ref().and_then(|owner| linker.declarations().adt_of(owner)) {
        _ if own.closure.is_some() => format!("closure on line {}", own.line),
        Some(owner) => format!("{}::{}", owner.name, declared.name),
        None => declared.name.clone(),
    }
}

/// Returns the declaration of the local that a block was made for.
pub fn local_of<'l>(linker: &'l Linker, block: &Block) -> Option<&'l LocalDecl> {
    let made = block.made.filter(|_| block.kind == BlockKind::Variable)?;
    let instance = &linker.instances[made.instance];
    let Task::Start { slot, .. } = instance.instructions.get(made.position as usize)?.task else { return None };
    let own = instance.own.as_ref()?;
    Some(&own.graph()?.locals[own.variables.iter().find(|variable| variable.slot == slot)?.local])
}

/// Returns the name of the variable that a block was made for, if the user wrote that variable.
pub fn variable_of(linker: &Linker, block: &Block) -> Option<String> {
    local_of(linker, block)?.name.clone().filter(|name| !name.contains(' '))
}

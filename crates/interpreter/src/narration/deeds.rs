//! What a step has done, with the values that it has stored.

use super::Narrator;
use crate::causes::Namer;
use crate::cell::Pointer;
use crate::code::{Instance, Task};
use crate::ids::LayoutId;
use crate::link::Linker;
use crate::machine::Machine;
use crate::machine::steps::{Act, Progress};
use crate::snapshot::values::ValueReader;
use crate::snapshot::{PointerRole, ValueShape, ValueView};
use faultline_base::Sentence;
use faultline_base::sentence::monospace;
use faultline_rust::runnable::{CfgNode, CfgStatement, MemoryPlace, Rvalue, TyHead};
use std::rc::Rc;

/// A value whose text is longer than this is not quoted in a sentence.
const LONGEST_VALUE: usize = 36;

/// One thing that the step has done.
pub struct Deed {
    pub instance: Rc<Instance>,
    position: u32,
    pub progress: Progress,
    /// The value that it has stored, if it has.
    pub value: Option<ValueView>,
    pub is_a_reference: bool,
    /// If that value is a reference to something that can be quoted, the quotation.
    pub target_text: Option<Sentence>,
}

/// A deed that is an assignment or a call.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub deed: &'a Deed,
    pub namer: Namer<'a>,
    pub target: &'a MemoryPlace,
    pub value: &'a Rvalue,
    /// Whether it binds a variable of a pattern.
    pub is_a_binding: bool,
}

impl Deed {
    pub fn of(&Act { instance, position, progress }: &Act, linker: &mut Linker, machine: &Machine) -> Self {
        let instance = linker.instances[instance].clone();
        let mut deed = Self {
            instance: instance.clone(),
            position,
            progress,
            value: None,
            is_a_reference: false,
            target_text: None,
        };
        if let (Progress::Stored(at), Task::Assign(target, _)) =
            (progress, &instance.instructions[position as usize].task)
        {
            deed.value = Some(read(linker, machine, at, target.layout));
            let pointer = machine.memory.peek(at, 1).and_then(|cells| cells[0].as_pointer());
            deed.is_a_reference = matches!(linker.layouts[target.layout].ty.head, TyHead::Reference(_));
            if let Some(pointer) = pointer.filter(|_| deed.is_a_reference)
                && let Ok(pointee) = linker.pointee(target.layout)
            {
                deed.target_text = quotable(&read(linker, machine, pointer, pointee));
            }
        }
        deed
    }

    pub fn node(&self) -> Option<&CfgNode> {
        self.instance.node_at(self.position)
    }

    pub fn value_text(&self) -> Option<Sentence> {
        self.value.as_ref().and_then(quotable)
    }

    pub fn holds_a_borrow(&self) -> bool {
        let mut arrows = self.value.iter().flat_map(ValueView::all).filter_map(ValueView::arrow);
        arrows.any(|(pointer, _)| matches!(pointer.kind, PointerRole::Shared | PointerRole::Mutable))
    }
}

impl Narrator<'_> {
    pub(super) fn assignments(&self) -> impl DoubleEndedIterator<Item = Assignment<'_>> {
        self.deeds.iter().filter_map(|deed| {
            let node = deed.node()?;
            let CfgStatement::Assign(target, value) = &node.statement else { return None };
            Some(Assignment { deed, namer: self.namer(deed)?, target, value, is_a_binding: node.matched.is_some() })
        })
    }
}

pub fn read(linker: &mut Linker, machine: &Machine, at: Pointer, layout: LayoutId) -> ValueView {
    ValueReader::new(linker, &machine.memory, &|_| true).whole(at, layout)
}

/// Returns the text of a value, if it is short and has no pointer or count in it.
pub fn quotable(value: &ValueView) -> Option<Sentence> {
    let has_a_pointer =
        value.all().iter().any(|part| matches!(part.shape, ValueShape::Pointer(_) | ValueShape::Counted(..)));
    Some(value.text()).filter(|text| !has_a_pointer && text.chars().count() <= LONGEST_VALUE).map(monospace)
}

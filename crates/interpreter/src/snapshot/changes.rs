//! Finds what a step has changed, by comparing its snapshot with that of the step before.

use super::{Address, Item, MemorySnapshot, ValueShape, ValueState, ValueView};
use rustc_hash::FxHashMap;

/// All that is shown of a value that has no parts.
type Appearance = (ValueState, String, Option<Address>);

pub fn mark_changes(snapshot: &mut MemorySnapshot, before: &MemorySnapshot) {
    let leaves = before.values().flat_map(ValueView::all).filter(|value| value.parts().is_empty());
    let known: FxHashMap<Address, Appearance> = leaves.map(|value| (value.address, appearance(value))).collect();
    let mut folded = Vec::new();
    for value in before.values().flat_map(ValueView::all) {
        if let ValueShape::Items { items, .. } = &value.shape {
            folded.extend(
                items.iter().filter_map(|item| if let Item::Folded(_, address) = item { Some(*address) } else { None }),
            );
        }
    }
    let variables =
        snapshot.frames.iter_mut().flat_map(|frame| &mut frame.variables).map(|variable| &mut variable.value);
    for value in variables.chain(snapshot.blocks.iter_mut().map(|block| &mut block.value)) {
        mark(value, &known, &folded);
    }
}

fn appearance(value: &ValueView) -> Appearance {
    match &value.shape {
        ValueShape::Pointer(pointer) => (value.state, pointer.notes.concat(), pointer.target),
        _ => (value.state, value.text(), None),
    }
}

fn mark(value: &mut ValueView, known: &FxHashMap<Address, Appearance>, folded: &[Address]) {
    let parts: Vec<&mut ValueView> = match &mut value.shape {
        ValueShape::Text(_) | ValueShape::Pointer(_) => Vec::new(),
        ValueShape::Record { fields, .. } => fields.iter_mut().map(|(_, field)| field).collect(),
        ValueShape::Counted(one, other) | ValueShape::Entry(one, other) => vec![one, other],
        ValueShape::Items { items, .. } => items
            .iter_mut()
            .filter_map(|item| if let Item::Shown(_, value) = item { Some(value) } else { None })
            .collect(),
    };
    if parts.is_empty() {
        // Nothing is known of what was folded away before.
        let was_out_of_sight = folded.iter().any(|folded| folded.contains(value.address));
        value.is_new = value.state == ValueState::Held
            && !was_out_of_sight
            && known.get(&value.address) != Some(&appearance(value));
        return;
    }
    for part in parts {
        mark(part, known, folded);
    }
}

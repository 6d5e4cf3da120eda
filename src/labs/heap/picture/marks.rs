//! What an element's mark has in common in the tree and in the array.

use crate::base::number::number;
use crate::base::{Edit, Place};
use crate::labs::heap::form::{INDEX, OPS, SLOTS};
use crate::labs::heap::instance::{Command, Instance, Node};
use crate::labs::heap::snapshot::{Highlight, Snapshot};
use crate::picture::{Gesture, Mark, Tone};

pub fn tone_of(snapshot: &Snapshot, slot: usize) -> Tone {
    match slot {
        _ if snapshot.is_broken(slot) => Tone::BROKEN,
        _ if snapshot.focus == Some(slot) && snapshot.highlight != Highlight::Done => Tone::NOW,
        _ if snapshot.partners().contains(&slot) => Tone::HELD,
        _ => Tone::NEUTRAL,
    }
}

/// The id that stands under an element's key. Operations name their elements, and otherwise the key mostly does.
pub fn shown_id(instance: &Instance, node: Node) -> Option<String> {
    let id = instance.name(node.id).to_string();
    ((instance.is_script || instance.needs_id(node)) && id != number(node.key)).then_some(id)
}

/// Makes a mark stand for a node, and offers to delete it or, while editing, to change its key.
pub fn offer(mark: &mut Mark, snapshot: &Snapshot, node: Node, slot: Option<usize>, is_editing: bool) {
    let instance = snapshot.instance();
    // In the order in which the mark shows them.
    let label = format!("{} ({})", number(node.key), instance.name(node.id));
    let place = slot.map_or("out of the heap".into(), |slot| format!("at index {slot}"));
    mark.stands_for(instance.name(node.id).token(), format!("{label}, {place}"));
    if is_editing {
        mark.control(
            format!("Change the key of {label}"),
            Gesture::Type(source_of_key(snapshot, node), number(node.key)),
        );
    } else if !instance.is_script {
        mark.press(format!("Delete {label}"), Edit::Set(Place::field(INDEX.key), node.id.into()));
    }
}

/// The cell of the input that gave a node its present key.
fn source_of_key(snapshot: &Snapshot, node: Node) -> Place {
    let sets_it = |command: &Command| matches!(command, Command::Push(set) | Command::Update(set) if set.id == node.id);
    let row = snapshot.commands().iter().rposition(sets_it);
    row.map_or(Place::cell(SLOTS.key, node.id as usize, 1), |row| Place::cell(OPS.key, row, 2))
}

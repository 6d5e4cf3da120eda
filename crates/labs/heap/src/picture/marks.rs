//! What an element's mark has in common in the tree and in the array.

use crate::action::Action;
use crate::form::{INDEX, OPS, SLOTS};
use crate::instance::{Command, Node};
use crate::snapshot::{Highlight, Snapshot};
use faultline_base::{Button, Edit, Place, Value};
use faultline_core::draft::Kind;
use faultline_core::picture::{Gesture, Mark, Tone};
use faultline_core::text::cell;

/// How the elements of one picture are marked.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    pub snapshot: &'a Snapshot<'a>,
    pub shows_ids: bool,
    pub is_editing: bool,
}

impl Marker<'_> {
    pub fn tone(self, slot: usize) -> Tone {
        let snapshot = self.snapshot;
        let is_focus = snapshot.focus == Some(slot) && snapshot.highlight != Highlight::Done;
        match slot {
            _ if snapshot.is_broken(slot) || snapshot.is_missorted(slot) => Tone::BROKEN,
            _ if is_focus && (snapshot.is_moving || !snapshot.is_known_heap(slot)) => Tone::NOW,
            _ if snapshot.partners().contains(&slot) => Tone::HELD,
            _ if snapshot.sorted_part().contains(&slot) || snapshot.is_known_heap(slot) => Tone::HOLDS,
            _ => Tone::NEUTRAL,
        }
    }

    /// What stands under an element's key.
    pub fn tag(self, node: Node) -> Option<String> {
        let instance = self.snapshot.instance();
        if self.shows_ids { Some(instance.name(node.id).to_string()) } else { instance.tag(node) }
    }

    /// Makes a mark stand for a node, and offers what can be done to it.
    pub fn offer(self, mark: &mut Mark, node: Node, slot: Option<usize>) {
        let instance = self.snapshot.instance();
        // In the order in which the mark shows them.
        let label = instance.key(node) + &self.tag(node).map(|tag| format!(" ({tag})")).unwrap_or_default();
        let place =
            slot.map_or("out of the heap".into(), |slot| format!("at index {}", instance.convention.index(slot)));
        mark.stands_for(instance.name(node.id).token(), format!("{label}, {place}"));
        if self.snapshot.list.is_some() && !instance.nodes().any(|given| given.id == node.id) {
            // A copy that the user's Python has made stands for no cell of the input.
        } else if self.is_editing {
            let key = cell::write(&instance.scale.value(node.key), Kind::Key);
            mark.control(format!("Change the key of {label}"), Gesture::Type(self.source_of_key(node), key));
        } else if let menu @ [_, ..] = &self.menu(node)[..] {
            mark.control(format!("{label}, {place}"), Gesture::Offer(menu.into()));
        }
    }

    /// An operation goes to the end of the list, so it is offered only for an element that is still there then.
    fn menu(self, node: Node) -> Vec<Button> {
        let (instance, history) = (self.snapshot.instance(), self.snapshot.history);
        let Some(last_slot) = history.handles.latest(node.id as usize).filter(|_| !instance.kinds.sorts) else {
            return Vec::new();
        };
        let (key, id) = (instance.key(node), Value::from(instance.name(node.id)));
        let mut menu = Vec::new();
        if instance.is_script {
            menu.extend((last_slot == 0).then(|| Action::Pop.button(instance.order())));
            menu.push(Button::new(format!("Delete {key}"), Action::Erase.on(id.clone())));
        } else {
            let choose = Edit::Set(Place::field(INDEX.key), instance.convention.index(node.id as usize).into());
            menu.push(Button::new(format!("Delete {key} instead"), choose));
            menu.push(Button::new(format!("Delete {key} next"), Action::Erase.on(id.clone())));
        }
        menu.push(Button::new(Action::Update.label(instance.order()), Action::Update.on(id)));
        menu
    }

    /// The cell of the input that gave a node its present key.
    fn source_of_key(self, node: Node) -> Place {
        let sets_it = |command: &Command| command.node().is_some_and(|set| set.id == node.id);
        let row = self.snapshot.commands().iter().rposition(sets_it);
        row.map_or(Place::cell(SLOTS.key, node.id as usize, 1), |row| Place::cell(OPS.key, row, 2))
    }
}

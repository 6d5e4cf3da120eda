//! What an element's mark has in common in the tree and in the array: its tone, its label and its menu.

use crate::instance::{Command, Node};
use crate::operation_kind::OperationKind;
use crate::schema::{ELEMENTS, INDEX, OPS};
use crate::snapshot::{Highlight, Snapshot};
use faultline_base::{Button, Edit, Place, Value};
use faultline_core::draft::Kind;
use faultline_core::picture::{Gesture, Mark, Tone};
use faultline_core::text::cell;

/// Gives the elements of one picture their tones, labels and menus.
#[derive(Clone, Copy)]
pub struct ElementMarker<'a> {
    pub snapshot: &'a Snapshot<'a>,
    pub shows_ids: bool,
    pub is_editing: bool,
    /// Whether an element answers the pointer with its menu and its relatives. A lesson may need the pointer for itself.
    pub has_menus: bool,
}

impl ElementMarker<'_> {
    pub fn tone(self, index: usize) -> Tone {
        let snapshot = self.snapshot;
        let is_focus = snapshot.focus == Some(index) && snapshot.highlight != Highlight::Done;
        match index {
            _ if snapshot.is_broken(index) || snapshot.is_missorted(index) => Tone::BROKEN,
            _ if is_focus && (snapshot.is_moving || !snapshot.is_known_heap(index)) => Tone::NOW,
            _ if snapshot.partners().contains(&index) => Tone::HELD,
            _ if snapshot.sorted_part().contains(&index) || snapshot.is_known_heap(index) => Tone::HOLDS,
            _ => Tone::NEUTRAL,
        }
    }

    /// Returns the small text that stands under an element's key, if it has one.
    pub fn tag(self, node: Node) -> Option<String> {
        let instance = self.snapshot.instance();
        if self.shows_ids { Some(instance.name(node.id).to_string()) } else { instance.tag(node) }
    }

    /// Makes a mark stand for an element, and gives it the control that edits the element or opens its menu.
    pub fn offer(self, mark: &mut Mark, node: Node, index: Option<usize>) {
        let instance = self.snapshot.instance();
        // The label has the key and then the tag, as the mark shows them.
        let label = instance.key(node) + &self.tag(node).map(|tag| format!(" ({tag})")).unwrap_or_default();
        let place = index
            .map_or("out of the heap".into(), |index| format!("at index {}", instance.convention.shown_index(index)));
        mark.stands_for(instance.name(node.id).token(), format!("{label}, {place}")).named(&instance.key(node));
        if let Some(index) = index.filter(|index| *index < self.snapshot.extent() && self.has_menus) {
            self.add_relatives(mark, index);
        }
        if self.snapshot.list.is_some() && !instance.nodes().any(|given| given.id == node.id) {
            // A copy that the user's Python has made stands for no cell of the input.
        } else if self.is_editing {
            let key = cell::write(&instance.scale.value(node.key), Kind::Key);
            mark.control(format!("Change the key of {label}"), Gesture::Type(self.source_of_key(node), key));
        } else if let menu @ [_, ..] = &self.menu(node)[..]
            && self.has_menus
        {
            mark.control(format!("{label}, {place}"), Gesture::Offer(menu.into()));
        }
    }

    /// Makes pointing at an element pick out its parent and its children.
    fn add_relatives(self, mark: &mut Mark, index: usize) {
        let parent = index.checked_sub(1).map(|before| before / 2);
        let relatives = parent.into_iter().chain([2 * index + 1, 2 * index + 2]);
        for node in
            relatives.filter(|index| *index < self.snapshot.extent()).flat_map(|index| self.snapshot.node(index))
        {
            mark.relatives += &format!("{} ", self.snapshot.instance().name(node.id).token());
        }
    }

    /// Returns the buttons of an element's menu. A new operation goes to the end of the list, so there are buttons only
    /// for an element that is still in the heap at the end.
    fn menu(self, node: Node) -> Vec<Button> {
        let instance = self.snapshot.instance();
        let history = self.snapshot.history;
        let Some(final_index) = history.indexes_by_id.latest(node.id as usize).filter(|_| !instance.kinds.sorts) else {
            return Vec::new();
        };
        let key = instance.key(node);
        let id = Value::from(instance.name(node.id));
        let mut menu = Vec::new();
        if instance.is_script {
            if final_index == 0 {
                menu.push(OperationKind::Extract.button(instance.order()));
            }
            menu.push(Button::new(format!("Delete {key}"), OperationKind::Delete.on(id.clone())));
        } else {
            let choose = Edit::Set(Place::field(INDEX.key), instance.convention.shown_index(node.id as usize).into());
            menu.push(Button::new(format!("Delete {key} instead"), choose));
            menu.push(Button::new(format!("Delete {key} next"), OperationKind::Delete.on(id.clone())));
        }
        menu.push(Button::new(OperationKind::ChangeKey.label(instance.order()), OperationKind::ChangeKey.on(id)));
        menu
    }

    /// Returns the cell of the input that gave an element its present key.
    fn source_of_key(self, node: Node) -> Place {
        let sets_it = |command: &Command| command.node().is_some_and(|set| set.id == node.id);
        let row = self.snapshot.commands().iter().rposition(sets_it);
        row.map_or(Place::cell(ELEMENTS.key, node.id as usize, 1), |row| Place::cell(OPS.key, row, 2))
    }
}

//! The heap as a tree and as an array. An element is the same item in both.

mod marks;
mod strips;
mod tree;
mod tree_layout;

use super::snapshot::Snapshot;
use super::view::{Overlay, SHOW, TOP, View};
use crate::base::words::listed_of;
use crate::base::{Button, Edit, Value};
use crate::picture::{Drawing, LegendEntry, Tone, Viewport, legend};
use tree_layout::TreeLayout;

const LEGEND: &[LegendEntry] = &[
    legend(Tone::NOW, "now", "The element that is being deleted or moved."),
    legend(Tone::HELD, "compared", "The element that it is compared with in this step."),
    legend(Tone::NOW.void(), "hole", "An index with no element at it."),
    legend(Tone::BROKEN, "out of order", "A child that is smaller than its parent, and is no longer being sifted."),
];

pub fn draw(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
    let instance = snapshot.instance();
    let mut drawing = Drawing::new(viewport, LEGEND);
    let shows_ways = view.show == Some(Overlay::Ways);
    drawing.switches.push((ways_button(shows_ways, instance.is_script), shows_ways));

    let sought_id = view.find.as_ref().and_then(|name| instance.ids.iter().position(|id| id == name));
    let found = sought_id.and_then(|id| snapshot.handle(id as u32));
    let centre = found.or(snapshot.focus);
    let mut layout = TreeLayout::new(snapshot, viewport, centre, view.top.filter(|_| found.is_none()));
    drawing.is_partial = layout.is_folded;
    if layout.is_folded && view.top.is_some() {
        drawing.switch("Follow the run", false, TOP.key, Value::Null);
    }

    let slots = layout.slots_for_array(snapshot, centre);
    let strips_height = strips::height(snapshot, viewport, &slots);
    drawing.height = drawing.height.max(strips_height + layout.least_height());
    let strips_top = drawing.height - strips_height;
    layout.fit(strips_top);
    tree::draw(&mut drawing, snapshot, viewport, &layout, shows_ways, found);
    strips::draw(&mut drawing, snapshot, viewport, &slots, strips_top);

    let describe =
        |&slot: &usize| format!("{slot}: {}", snapshot.node(slot).map_or("empty".into(), |node| instance.label(node)));
    let described = listed_of(slots.iter().map(describe).collect(), snapshot.history.largest_size());
    drawing.description = format!("The heap, by index: {described}.");
    drawing.editing_help = "Choose an element to type its new key.".into();
    drawing
}

fn ways_button(is_on: bool, is_script: bool) -> Button {
    let toggle = Edit::View(SHOW.key.into(), Value::of(&(!is_on).then_some(Overlay::Ways)));
    // The arrows are about the heap as it stands, which is the input only at the first step.
    let rewind = (!is_on && !is_script).then_some(Edit::Seek(0));
    Button::new("Which way?", Edit::All([toggle].into_iter().chain(rewind).collect()))
}

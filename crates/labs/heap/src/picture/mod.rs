//! Draws the heap as a tree and as an array. An element's two marks stand for the same item, so they light up together.

mod by_hand;
mod cost_chart;
mod marks;
mod strips;
mod table;
mod tree;
mod tree_layout;

use super::order::Order;
use super::snapshot::Snapshot;
use super::view::{Overlay, SHOW, TOP, View};
use cost_chart::CostMeasure;
use faultline_base::number::compact;
use faultline_base::words::{count, listed_of};
use faultline_base::{Button, Edit, Value};
use faultline_core::picture::{Drawing, LegendEntry, Parts, SMALL, Style, Tone, Viewport, legend};
use marks::ElementMarker;
use tree_layout::TreeLayout;

pub fn draw(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
    if let Some(hand) = &view.hand {
        return by_hand::draw(snapshot, hand, viewport);
    }
    let mut drawing = match view.show.and_then(measure) {
        Some(measure) => cost_chart::draw(viewport, measure),
        // The table shows the whole run, which would give a question away.
        None if view.show == Some(Overlay::Table) && !viewport.conceals && snapshot.shows_the_run() => {
            table::draw(snapshot, viewport)
        }
        None => draw_heap(snapshot, view, viewport),
    };
    drawing.switches.splice(0..0, switches(snapshot, view.show));
    drawing
}

fn measure(overlay: Overlay) -> Option<CostMeasure> {
    match overlay {
        Overlay::Comparisons => Some(cost_chart::COMPARISONS),
        Overlay::Swaps => Some(cost_chart::SWAPS),
        Overlay::Ways | Overlay::Ids | Overlay::Table => None,
    }
}

fn draw_heap(snapshot: &Snapshot, view: &View, viewport: Viewport) -> Drawing {
    let instance = snapshot.instance();
    let mut drawing = Drawing::new(viewport, &legend_for(snapshot));
    let marker = ElementMarker {
        snapshot,
        shows_ids: view.show == Some(Overlay::Ids),
        is_editing: viewport.editing,
        has_menus: viewport.shows(Parts::MENUS),
    };

    let found = view.find.as_ref().and_then(|name| {
        let by_key = || instance.nodes().find(|node| instance.scale.value(node.key) == name.into()).map(|node| node.id);
        let by_id = || instance.ids.iter().position(|id| id == name).map(|id| id as u32);
        snapshot.index_of(by_id().or_else(by_key)?)
    });
    let centre = found.or(snapshot.focus);
    let mut layout = TreeLayout::new(snapshot, viewport, centre, view.top.filter(|_| found.is_none()));
    drawing.is_partial = layout.is_folded;
    if layout.is_folded && view.top.is_some() {
        drawing.switch("Follow the run", false, TOP.key, Value::Null);
    }

    let indexes = layout.indexes_for_array(snapshot, centre);
    let strips_height = if viewport.shows(Parts::ARRAY) { strips::height(marker, viewport, &indexes) } else { 0.0 };
    let strips_top = if viewport.shows(Parts::TREE) {
        drawing.height = drawing.height.max(strips_height + layout.least_height());
        let top = drawing.height - strips_height;
        // The names of Python's variables are drawn below the nodes, and need some room there.
        layout.fit(top - if snapshot.list.is_some() { 12.0 } else { 0.0 });
        tree::draw(&mut drawing, marker, viewport, &layout, view.show == Some(Overlay::Ways), found);
        top
    } else {
        drawing.height = drawing.height.max(strips_height);
        (drawing.height - strips_height) / 2.0
    };
    if viewport.shows(Parts::ARRAY) {
        strips::draw(&mut drawing, marker, viewport, &indexes, strips_top);
    }
    if viewport.shows(Parts::COUNTS) {
        tally(&mut drawing, snapshot, viewport);
    }

    let describe = |&index: &usize| {
        let held = snapshot.node(index).map_or("empty".into(), |node| instance.mention(node));
        format!("{}: {held}", instance.convention.shown_index(index))
    };
    let described = listed_of(indexes.iter().map(describe).collect(), snapshot.history.largest_size());
    drawing.description = format!("The heap, by index: {described}.");
    drawing.editing_help = "Choose an element to type its new key.".into();
    drawing
}

fn legend_for(snapshot: &Snapshot) -> [LegendEntry; 5] {
    let out_of_order = match snapshot.instance().order() {
        _ if snapshot.size() == 0 => "An element that should stand after the next one.",
        Order::Min => "A child that is smaller than its parent, and is not being sifted.",
        Order::Max => "A child that is larger than its parent, and is not being sifted.",
    };
    [
        legend(Tone::NOW, "now", "The element that is being deleted or moved."),
        legend(Tone::HELD, "compared", "The element that it is compared with in this step."),
        legend(Tone::NOW.void(), "hole", "An index with no element at it."),
        match snapshot.unbuilt() {
            Some(_) => legend(Tone::HOLDS, "already a heap", "The subtree that starts at this element is in order."),
            None => legend(Tone::HOLDS, "sorted", "An element that has left the heap, and will not move again."),
        },
        legend(Tone::BROKEN, "out of order", out_of_order),
    ]
}

/// Draws the comparisons and swaps so far, in the top right corner. Each count appears with its first.
fn tally(drawing: &mut Drawing, snapshot: &Snapshot, viewport: Viewport) {
    let Some(tally) = snapshot.code.map(|code| code.tally(snapshot.step)) else { return };
    let mark = drawing.mark("tally", 0, (viewport.width - viewport.margin(), 11.0), Tone::NEUTRAL);
    for (y, figure, noun) in [(0.0, tally.comparisons, "comparison"), (20.0, tally.swaps, "swap")] {
        if figure == 0 {
            continue;
        }
        let text = if figure < 10_000 { count(figure, noun) } else { format!("{} {noun}s", compact(figure.into())) };
        mark.text((0.0, y), SMALL, Style::END | Style::MUTED, &text);
    }
}

/// Returns a button for each view that suits the input, with whether that view is on.
fn switches(snapshot: &Snapshot, shown: Option<Overlay>) -> Vec<(Button, bool)> {
    let instance = snapshot.instance();
    let is_chart = shown.and_then(measure).is_some();
    let is_whole_array = instance.kinds.builds || instance.kinds.sorts;
    let switch = |(label, overlay, suits): (&str, Overlay, bool)| {
        let is_on = shown == Some(overlay);
        let toggle = Edit::View(SHOW.key.into(), Value::of(&(!is_on).then_some(overlay)));
        // The arrows describe the heap at the present step. That is the input only at step 0, so the run goes back
        // there.
        let rewind = (overlay == Overlay::Ways && !is_on && !instance.is_script).then_some(Edit::Seek(0));
        (suits || is_on).then(|| (Button::new(label, Edit::All([toggle].into_iter().chain(rewind).collect())), is_on))
    };
    let back = || (Button::new("Back to the heap", Edit::View(SHOW.key.into(), Value::Null)), false);
    if shown == Some(Overlay::Table) {
        return vec![back()];
    }
    if is_chart {
        let (label, other) = match shown {
            Some(Overlay::Swaps) => ("Count comparisons", Overlay::Comparisons),
            _ => ("Count swaps", Overlay::Swaps),
        };
        return switch((label, other, true)).into_iter().chain([back()]).collect();
    }
    let all = [
        ("Trace table", Overlay::Table, instance.is_script && snapshot.shows_the_run()),
        ("Which way?", Overlay::Ways, !is_whole_array && snapshot.code.is_some()),
        ("Show ids", Overlay::Ids, instance.is_script && !is_whole_array),
        ("Build or n inserts?", Overlay::Comparisons, is_whole_array),
    ];
    all.into_iter().filter_map(switch).collect()
}

//! Draws the heap as a tree.

use super::marks::ElementMarker;
use super::tree_layout::{TreeLayout, ancestor, depth};
use crate::instance::Node;
use crate::order::true_parent;
use crate::snapshot::{Highlight, Snapshot};
use crate::view::TOP;
use faultline_base::Edit;
use faultline_base::number::compact;
use faultline_base::sorting::sorted_by;
use faultline_base::words::relation;
use faultline_core::picture::{Drawing, Parts, SMALL, Style, Tone, Vec2, Viewport, fitted, path, text_width, toward};

pub fn draw(
    drawing: &mut Drawing,
    marker: ElementMarker,
    viewport: Viewport,
    layout: &TreeLayout,
    shows_ways: bool,
    found: Option<usize>,
) {
    TreePainter { snapshot: marker.snapshot, marker, viewport, layout }.draw(drawing, shows_ways, found);
}

struct TreePainter<'a> {
    snapshot: &'a Snapshot<'a>,
    marker: ElementMarker<'a>,
    viewport: Viewport,
    layout: &'a TreeLayout,
}

impl TreePainter<'_> {
    fn draw(&self, drawing: &mut Drawing, shows_ways: bool, found: Option<usize>) {
        let snapshot = self.snapshot;
        let extent = snapshot.extent();
        let placed: Vec<(usize, Vec2)> =
            self.layout.indexes().filter_map(|index| Some((index, self.layout.position(index)?))).collect();
        for &(index, at) in &placed {
            self.empty_node(drawing, index, at, index < extent);
        }
        self.arrow(drawing);

        // The marks are drawn in the order of their ids, which does not change when elements swap.
        let mut nodes: Vec<(Node, Option<usize>, Vec2)> =
            placed.iter().filter_map(|&(index, at)| Some((snapshot.node(index)?, Some(index), at))).collect();
        let tray = (self.viewport.margin() + 34.0, self.layout.radius + 24.0);
        nodes.extend(snapshot.removed().map(|node| (node, None, tray)));
        for (node, index, at) in sorted_by(&nodes, |(node, ..)| node.id) {
            let tone = index
                .map_or(Tone::GONE, |index| if found == Some(index) { Tone::NOW } else { self.marker.tone(index) });
            self.node(drawing, node, index, at, tone);
        }
        if let Some((command, _)) = snapshot.command().filter(|_| snapshot.removed().is_some()) {
            drawing.mark("tray", 0, (tray.0, 11.0), Tone::NEUTRAL).text(
                (0.0, 0.0),
                14.0,
                Style::MUTED,
                if command.extracts() { "extracted" } else { "deleted" },
            );
        }

        for &(index, at) in &placed {
            self.fold(drawing, index, at, extent.max(snapshot.length()));
        }
        for &(index, at) in placed.iter().filter(|(index, _)| *index < extent) {
            self.comparison(drawing, index, at);
            self.index_variables(drawing, index, at);
            if shows_ways && !self.viewport.conceals && !snapshot.is_moving {
                self.way(drawing, index, at, extent);
            }
        }
    }

    fn shown_index(&self, index: usize) -> usize {
        self.snapshot.instance().convention.shown_index(index)
    }

    /// Tells whether to mark the edge above this index as one that a build has yet to put in order. During a question
    /// it is not marked, since that would give the answer away.
    fn shows_work_left(&self, index: usize) -> bool {
        !self.viewport.conceals && self.snapshot.awaits_build(index)
    }

    /// Draws what stays at an index while elements move: its empty circle, its number and the edge to its parent.
    fn empty_node(&self, drawing: &mut Drawing, index: usize, at: Vec2, is_used: bool) {
        let snapshot = self.snapshot;
        if let Some(parent) = self.layout.position(true_parent(index)).filter(|_| index != self.layout.top) {
            let (tone, style) = match [index, true_parent(index)]
                .map(|end| snapshot.focus == Some(end) || snapshot.partners().contains(&end))
            {
                _ if !is_used => (Tone::HIDDEN, Style::WIRE),
                _ if snapshot.is_broken(index) || self.shows_work_left(index) => {
                    (Tone::BROKEN, Style::WIRE | Style::THICK | Style::DASHED)
                }
                [true, true] => (Tone::NOW, Style::WIRE | Style::THICK),
                _ if !self.viewport.conceals && snapshot.is_out_of_order(index) => {
                    (Tone::NOW, Style::WIRE | Style::DASHED)
                }
                _ if snapshot.is_known_heap(true_parent(index)) => (Tone::HOLDS, Style::WIRE),
                _ => (Tone::NEUTRAL, Style::WIRE),
            };
            drawing.mark("edge", index, (0.0, 0.0), tone).line(
                toward(at, parent, self.layout.radius),
                toward(parent, at, self.layout.radius),
                style,
            );
        }
        let tone = match snapshot.highlight {
            Highlight::Hole if snapshot.focus == Some(index) => Tone::NOW.void(),
            Highlight::Shrunk if index == snapshot.extent() => Tone::VOID,
            _ if is_used || snapshot.sorted_part().contains(&index) => Tone::VOID,
            _ => Tone::VOID.hidden(),
        };
        let (side, style) = if index % 2 == 1 || index == self.layout.top {
            (-1.0, Style::END | Style::MUTED | Style::MONO)
        } else {
            (1.0, Style::START | Style::MUTED | Style::MONO)
        };
        let label = self.shown_index(index).to_string();
        let pitch = self.layout.pitch_at(index);
        let fits = self.layout.radius * 0.6 + text_width(&label, SMALL) < pitch / 2.0 - 2.0
            && !self.layout.is_cramped()
            && self.viewport.shows(Parts::ARRAY)
            && (index == 0 || index != self.layout.top);
        let mark = drawing.mark("socket", index, at, tone).circle(self.layout.radius - 1.0, Style::BOX);
        mark.text(
            (side * self.layout.radius * 0.6, -self.layout.radius - 4.0),
            SMALL,
            style,
            if fits { &label } else { "" },
        );
    }

    fn node(&self, drawing: &mut Drawing, node: Node, index: Option<usize>, at: Vec2, tone: Tone) {
        let key = self.snapshot.instance().key(node);
        let radius = self.layout.radius;
        let id = self.marker.tag(node);
        let (share, y) = if id.is_some() { (0.7, -radius * 0.3) } else { (0.8, 0.0) };
        let size = (radius * share).min(radius * 1.7 / text_width(&key, 1.0)).max(SMALL);
        let mark = drawing.mark("node", node.id as usize, at, tone).circle(radius, Style::BOX);
        mark.text((0.0, y), size, Style::BOLD, &fitted(&key, size, radius * 1.9));
        let id = fitted(&id.unwrap_or_default(), SMALL, radius * 1.75);
        mark.text((0.0, radius * 0.42), SMALL, Style::MONO | Style::MUTED, &id);
        self.marker.offer(mark, node, index);
    }

    /// Draws the names of the Python variables that hold this index.
    fn index_variables(&self, drawing: &mut Drawing, index: usize, at: Vec2) {
        let here = self.snapshot.index_variables().iter().filter(|variable| variable.index == index);
        let names: Vec<&str> = here.map(|variable| variable.name.as_str()).collect();
        if !names.is_empty() {
            let tone = if self.snapshot.focus == Some(index) { Tone::NOW } else { Tone::HELD };
            let label = fitted(&names.join(", "), SMALL, self.layout.pitch_at(index).clamp(30.0, 130.0));
            drawing.mark("pointers", index, (at.0, at.1 + self.layout.radius + 7.0), tone).pill(&label, SMALL);
        }
    }

    /// Draws the arrow that shows the last element filling the hole, or the chosen direction.
    fn arrow(&self, drawing: &mut Drawing) {
        let snapshot = self.snapshot;
        let radius = self.layout.radius;
        let Some(at) = snapshot.focus.and_then(|index| self.layout.position(index)) else { return };
        match snapshot.highlight {
            Highlight::Shrunk => {
                let Some(last) = self.layout.position(snapshot.extent()) else { return };
                let sag = if last.1 == at.1 { -radius * 2.6 } else { 0.0 };
                let bend = ((at.0 + last.0) / 2.0, (at.1 + last.1) / 2.0 + sag);
                let from = toward(last, bend, radius);
                let tip = toward(at, bend, radius + 2.0);
                drawing
                    .mark("move", 0, (0.0, 0.0), Tone::NOW)
                    .path(path('M', &[from]) + &path('Q', &[bend, tip]), Style::WIRE | Style::DASHED)
                    .arrowhead(bend, tip);
            }
            Highlight::Direction { up, .. } => {
                let x = if snapshot.focus.is_some_and(|index| index % 2 == 1) { radius + 9.0 } else { -radius - 9.0 };
                let tip = (x, if up { -16.0 } else { 16.0 });
                drawing
                    .mark("direction", 0, at, Tone::NOW)
                    .line((x, -tip.1), (x, tip.1 / 2.0), Style::WIRE | Style::THICK)
                    .arrowhead((x, 0.0), tip);
            }
            _ => {}
        }
    }

    /// Labels the comparison that this step makes at an index, or else the broken edge above that index.
    fn comparison(&self, drawing: &mut Drawing, index: usize, at: Vec2) {
        let snapshot = self.snapshot;
        let Some(key) = snapshot.node(index).map(|node| node.key) else { return };
        let compared = match (snapshot.highlight, &snapshot.partners()[..]) {
            (Highlight::Children, &[left, right]) => Some((left, right)),
            (Highlight::SwappedWith(_) | Highlight::Anywhere, _) => None,
            (_, &[other]) => snapshot.focus.map(|focus| (focus, other)),
            _ => None,
        };
        let (other, tone) = match compared {
            _ if snapshot.is_broken(index) => (true_parent(index), Tone::BROKEN),
            Some((first, other)) if first == index && !snapshot.is_broken(other) => (other, Tone::NOW),
            _ => return,
        };
        let Some((there, other)) = self.layout.position(other).zip(snapshot.node(other)) else { return };
        let show = |key: f64| fitted(&snapshot.instance().scale.show(key), 1.0, 8.0);
        let (ours, theirs) = (show(key), show(other.key));
        // Two broken edges from one parent share a label, since there is no room for two.
        let sibling = if index % 2 == 1 { index + 1 } else { index.saturating_sub(1) };
        let twin = snapshot.node(sibling).filter(|_| tone == Tone::BROKEN && snapshot.is_broken(sibling));
        let at = if twin.is_some() { (there.0, at.1) } else { at };
        let label = match tone {
            _ if twin.is_some() && sibling < index => return,
            _ if twin.is_some() => {
                format!("{theirs} above {ours}, {}", twin.map(|twin| show(twin.key)).unwrap_or_default())
            }
            Tone::BROKEN => format!("{theirs} above {ours}"),
            _ => format!("{ours} {} {theirs}", relation(key, other.key, ["<", "=", ">"])),
        };
        let half = text_width(&label, 14.0) / 2.0 + 6.0;
        let is_cramped = at.1 == there.1 && (at.0 - there.0).abs() < 2.0 * (self.layout.radius + half);
        let y = (at.1 + there.1) / 2.0 - if is_cramped { self.layout.radius + 13.0 } else { 0.0 };
        drawing
            .mark("verdict", index, (((at.0 + there.0) / 2.0).clamp(half, (drawing.width - half).max(half)), y), tone)
            .pill(&label, 14.0);
    }

    /// Draws the buttons that unfold the levels above the top row and below the bottom row.
    fn fold(&self, drawing: &mut Drawing, index: usize, at: Vec2, extent: usize) {
        let mut button = |key, y: f64, text: String, label: String, top: usize| {
            drawing
                .mark(key, index, (at.0, at.1 + y), Tone::BUTTON)
                .pill(&text, SMALL)
                .press(label, Edit::View(TOP.key.into(), top.into()));
        };
        if index == self.layout.top && index > 0 {
            button(
                "above",
                -self.layout.radius - 20.0,
                format!("↑ {}", depth(index)),
                format!("Show the {} levels above", depth(index)),
                ancestor(index, 2),
            );
        }
        let row = |level: u32| (((index + 2) << level) - 1).min(extent).saturating_sub(((index + 1) << level) - 1);
        let below: usize = (1..).map(row).take_while(|count| *count > 0).sum();
        if below > 0 && self.layout.position(2 * index + 1).is_none() {
            let label = format!("Show the {below} elements below index {}", self.shown_index(index));
            button(
                "below",
                self.layout.radius + 15.0,
                format!("+{}", compact(below as u64)),
                label,
                true_parent(index),
            );
        }
    }

    /// Shows which way the last element would sift under this code, if the element at this index were deleted.
    fn way(&self, drawing: &mut Drawing, index: usize, at: Vec2, extent: usize) {
        let Some(code) = self.snapshot.code else { return };
        let (sign, words, tone) = match code.would_go_up(index, self.snapshot.step) {
            _ if index == extent - 1 => ("–", "needs no sifting", Tone::NEUTRAL),
            Some(true) => ("↑", "makes the last element sift up", Tone::ON),
            Some(false) => ("↓", "makes the last element sift down", Tone::NEUTRAL),
            None => ("!", "makes the run crash", Tone::BROKEN),
        };
        let mark =
            drawing.mark("way", index, (at.0 + self.layout.radius * 0.75, at.1 + self.layout.radius * 0.8), tone);
        mark.circle(10.0, Style::BOX | Style::THIN)
            .text((0.0, 0.0), 14.0, Style::BOLD, sign)
            .stands_for(String::new(), format!("Deleting index {} {words}", self.shown_index(index)));
    }
}

//! The heap as a tree.

use super::marks::Marker;
use super::tree_layout::{TreeLayout, ancestor, depth};
use crate::instance::{Command, Node};
use crate::order::true_parent;
use crate::snapshot::{Highlight, Snapshot};
use crate::view::TOP;
use faultline_base::Edit;
use faultline_base::number::compact;
use faultline_base::sorting::sorted_by;
use faultline_base::words::relation;
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Vec2, Viewport, fitted, path, text_width, toward};

pub fn draw(
    drawing: &mut Drawing,
    marker: Marker,
    viewport: Viewport,
    layout: &TreeLayout,
    shows_ways: bool,
    found: Option<usize>,
) {
    Tree { snapshot: marker.snapshot, marker, viewport, layout }.draw(drawing, shows_ways, found);
}

struct Tree<'a> {
    snapshot: &'a Snapshot<'a>,
    marker: Marker<'a>,
    viewport: Viewport,
    layout: &'a TreeLayout,
}

impl Tree<'_> {
    fn draw(&self, drawing: &mut Drawing, shows_ways: bool, found: Option<usize>) {
        let snapshot = self.snapshot;
        let extent = snapshot.extent();
        let placed: Vec<(usize, Vec2)> =
            self.layout.slots().filter_map(|slot| Some((slot, self.layout.position(slot)?))).collect();
        for &(slot, at) in &placed {
            self.socket(drawing, slot, at, slot < extent);
        }
        self.arrow(drawing);

        // In the order of their ids, which does not change as they swap.
        let mut nodes: Vec<(Node, Option<usize>, Vec2)> =
            placed.iter().filter_map(|&(slot, at)| Some((snapshot.node(slot)?, Some(slot), at))).collect();
        let tray = (self.viewport.margin() + 34.0, self.layout.radius + 24.0);
        nodes.extend(snapshot.removed().map(|node| (node, None, tray)));
        for (node, slot, at) in sorted_by(&nodes, |(node, ..)| node.id) {
            let tone =
                slot.map_or(Tone::GONE, |slot| if found == Some(slot) { Tone::NOW } else { self.marker.tone(slot) });
            self.node(drawing, node, slot, at, tone);
        }
        if let Some((command, _)) = snapshot.command().filter(|_| snapshot.removed().is_some()) {
            drawing.mark("tray", 0, (tray.0, 11.0), Tone::NEUTRAL).text(
                (0.0, 0.0),
                14.0,
                Style::MUTED,
                if command == Command::Pop { "extracted" } else { "deleted" },
            );
        }

        for &(slot, at) in &placed {
            self.fold(drawing, slot, at, extent.max(snapshot.length()));
        }
        for &(slot, at) in placed.iter().filter(|(slot, _)| *slot < extent) {
            self.comparison(drawing, slot, at);
            self.pointers(drawing, slot, at);
            if shows_ways && !self.viewport.conceals && !snapshot.is_moving {
                self.way(drawing, slot, at, extent);
            }
        }
    }

    fn index(&self, slot: usize) -> usize {
        self.snapshot.instance().convention.index(slot)
    }

    /// Whether to mark an edge that a build has yet to mend. That would give away the answer to a question.
    fn shows_work_left(&self, slot: usize) -> bool {
        !self.viewport.conceals && self.snapshot.awaits_build(slot)
    }

    /// A slot's place, its number and the edge to its parent.
    fn socket(&self, drawing: &mut Drawing, slot: usize, at: Vec2, is_used: bool) {
        let snapshot = self.snapshot;
        if let Some(parent) = self.layout.position(true_parent(slot)).filter(|_| slot != self.layout.top) {
            let (tone, style) = match [slot, true_parent(slot)]
                .map(|end| snapshot.focus == Some(end) || snapshot.partners().contains(&end))
            {
                _ if !is_used => (Tone::HIDDEN, Style::WIRE),
                _ if snapshot.is_broken(slot) || self.shows_work_left(slot) => {
                    (Tone::BROKEN, Style::WIRE | Style::THICK | Style::DASHED)
                }
                [true, true] => (Tone::NOW, Style::WIRE | Style::THICK),
                _ if !self.viewport.conceals && snapshot.is_out_of_order(slot) => {
                    (Tone::NOW, Style::WIRE | Style::DASHED)
                }
                _ if snapshot.is_known_heap(true_parent(slot)) => (Tone::HOLDS, Style::WIRE),
                _ => (Tone::NEUTRAL, Style::WIRE),
            };
            drawing.mark("edge", slot, (0.0, 0.0), tone).line(
                toward(at, parent, self.layout.radius),
                toward(parent, at, self.layout.radius),
                style,
            );
        }
        let tone = match snapshot.highlight {
            Highlight::Hole if snapshot.focus == Some(slot) => Tone::NOW.void(),
            Highlight::Shrunk if slot == snapshot.extent() => Tone::VOID,
            _ if is_used || snapshot.sorted_part().contains(&slot) => Tone::VOID,
            _ => Tone::VOID.hidden(),
        };
        let (side, style) = if slot % 2 == 1 || slot == self.layout.top {
            (-1.0, Style::END | Style::MUTED | Style::MONO)
        } else {
            (1.0, Style::START | Style::MUTED | Style::MONO)
        };
        let label = self.index(slot).to_string();
        let pitch = self.layout.pitch_at(slot);
        let fits = self.layout.radius * 0.6 + text_width(&label, SMALL) < pitch / 2.0 - 2.0
            && !self.layout.is_cramped()
            && (slot == 0 || slot != self.layout.top);
        let mark = drawing.mark("socket", slot, at, tone).circle(self.layout.radius - 1.0, Style::BOX);
        mark.text(
            (side * self.layout.radius * 0.6, -self.layout.radius - 4.0),
            SMALL,
            style,
            if fits { &label } else { "" },
        );
    }

    fn node(&self, drawing: &mut Drawing, node: Node, slot: Option<usize>, at: Vec2, tone: Tone) {
        let (key, radius) = (self.snapshot.instance().key(node), self.layout.radius);
        let id = self.marker.tag(node);
        let (share, y) = if id.is_some() { (0.7, -radius * 0.3) } else { (0.8, 0.0) };
        let size = (radius * share).min(radius * 1.7 / text_width(&key, 1.0)).max(SMALL);
        let mark = drawing.mark("node", node.id as usize, at, tone).circle(radius, Style::BOX);
        mark.text((0.0, y), size, Style::BOLD, &fitted(&key, size, radius * 1.9));
        let id = fitted(&id.unwrap_or_default(), SMALL, radius * 1.75);
        mark.text((0.0, radius * 0.42), SMALL, Style::MONO | Style::MUTED, &id);
        self.marker.offer(mark, node, slot);
    }

    /// The names of the variables that hold this index.
    fn pointers(&self, drawing: &mut Drawing, slot: usize, at: Vec2) {
        let here = self.snapshot.pointers().iter().filter(|pointer| pointer.slot == slot);
        let names: Vec<&str> = here.map(|pointer| pointer.name.as_str()).collect();
        if !names.is_empty() {
            let tone = if self.snapshot.focus == Some(slot) { Tone::NOW } else { Tone::HELD };
            let label = fitted(&names.join(", "), SMALL, self.layout.pitch_at(slot).clamp(30.0, 130.0));
            drawing.mark("pointers", slot, (at.0, at.1 + self.layout.radius + 7.0), tone).pill(&label, SMALL);
        }
    }

    /// The arrow of a move or a decision.
    fn arrow(&self, drawing: &mut Drawing) {
        let (snapshot, radius) = (self.snapshot, self.layout.radius);
        let Some(at) = snapshot.focus.and_then(|slot| self.layout.position(slot)) else { return };
        match snapshot.highlight {
            Highlight::Shrunk => {
                let Some(last) = self.layout.position(snapshot.extent()) else { return };
                let sag = if last.1 == at.1 { -radius * 2.6 } else { 0.0 };
                let bend = ((at.0 + last.0) / 2.0, (at.1 + last.1) / 2.0 + sag);
                let (from, tip) = (toward(last, bend, radius), toward(at, bend, radius + 2.0));
                drawing
                    .mark("move", 0, (0.0, 0.0), Tone::NOW)
                    .path(path('M', &[from]) + &path('Q', &[bend, tip]), Style::WIRE | Style::DASHED)
                    .arrowhead(bend, tip);
            }
            Highlight::Direction { up, .. } => {
                let x = if snapshot.focus.is_some_and(|slot| slot % 2 == 1) { radius + 9.0 } else { -radius - 9.0 };
                let tip = (x, if up { -16.0 } else { 16.0 });
                drawing
                    .mark("direction", 0, at, Tone::NOW)
                    .line((x, -tip.1), (x, tip.1 / 2.0), Style::WIRE | Style::THICK)
                    .arrowhead((x, 0.0), tip);
            }
            _ => {}
        }
    }

    /// The comparison that this step makes at a slot, or the broken edge above it.
    fn comparison(&self, drawing: &mut Drawing, slot: usize, at: Vec2) {
        let snapshot = self.snapshot;
        let Some(key) = snapshot.node(slot).map(|node| node.key) else { return };
        let compared = match (snapshot.highlight, &snapshot.partners()[..]) {
            (Highlight::Children, &[left, right]) => Some((left, right)),
            (Highlight::SwappedWith(_) | Highlight::Anywhere, _) => None,
            (_, &[other]) => snapshot.focus.map(|focus| (focus, other)),
            _ => None,
        };
        let (other, tone) = match compared {
            _ if snapshot.is_broken(slot) => (true_parent(slot), Tone::BROKEN),
            Some((first, other)) if first == slot && !snapshot.is_broken(other) => (other, Tone::NOW),
            _ => return,
        };
        let Some((there, other)) = self.layout.position(other).zip(snapshot.node(other)) else { return };
        let show = |key: f64| fitted(&snapshot.instance().scale.show(key), 1.0, 8.0);
        let (ours, theirs) = (show(key), show(other.key));
        // Two broken edges from one parent share a label, since there is no room for two.
        let sibling = if slot % 2 == 1 { slot + 1 } else { slot.saturating_sub(1) };
        let twin = snapshot.node(sibling).filter(|_| tone == Tone::BROKEN && snapshot.is_broken(sibling));
        let at = if twin.is_some() { (there.0, at.1) } else { at };
        let label = match tone {
            _ if twin.is_some() && sibling < slot => return,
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
            .mark("verdict", slot, (((at.0 + there.0) / 2.0).clamp(half, (drawing.width - half).max(half)), y), tone)
            .pill(&label, 14.0);
    }

    /// Buttons for the levels above the top and below the bottom row.
    fn fold(&self, drawing: &mut Drawing, slot: usize, at: Vec2, extent: usize) {
        let mut button = |key, y: f64, text: String, label: String, top: usize| {
            drawing
                .mark(key, slot, (at.0, at.1 + y), Tone::BUTTON)
                .pill(&text, SMALL)
                .press(label, Edit::View(TOP.key.into(), top.into()));
        };
        if slot == self.layout.top && slot > 0 {
            button(
                "above",
                -self.layout.radius - 20.0,
                format!("↑ {}", depth(slot)),
                format!("Show the {} levels above", depth(slot)),
                ancestor(slot, 2),
            );
        }
        let row = |level: u32| (((slot + 2) << level) - 1).min(extent).saturating_sub(((slot + 1) << level) - 1);
        let below: usize = (1..).map(row).take_while(|count| *count > 0).sum();
        if below > 0 && self.layout.position(2 * slot + 1).is_none() {
            let label = format!("Show the {below} elements below index {}", self.index(slot));
            button("below", self.layout.radius + 15.0, format!("+{}", compact(below as u64)), label, true_parent(slot));
        }
    }

    /// Which way the last element would sift under this code, were this one deleted.
    fn way(&self, drawing: &mut Drawing, slot: usize, at: Vec2, extent: usize) {
        let Some(code) = self.snapshot.code else { return };
        let (sign, words, tone) = match code.would_go_up(slot, self.snapshot.step) {
            _ if slot == extent - 1 => ("–", "needs no sifting", Tone::NEUTRAL),
            Some(true) => ("↑", "makes the last element sift up", Tone::ON),
            Some(false) => ("↓", "makes the last element sift down", Tone::NEUTRAL),
            None => ("!", "makes the run crash", Tone::BROKEN),
        };
        let mark = drawing.mark("way", slot, (at.0 + self.layout.radius * 0.75, at.1 + self.layout.radius * 0.8), tone);
        mark.circle(10.0, Style::BOX | Style::THIN)
            .text((0.0, 0.0), 14.0, Style::BOLD, sign)
            .stands_for(String::new(), format!("Deleting index {} {words}", self.index(slot)));
    }
}

//! Draws each pointer as an arrow, and `null` as a sign.

use super::grid::Cell;
use super::layout::MemoryLayout;
use crate::script::events::{Event, Method};
use crate::script::memory::{BlockId, Slot, Space};
use crate::script::moment::Moment;
use faultline_core::picture::arrows::Arrow;
use faultline_core::picture::{Drawing, Style, Tone, Vec2, Viewport};

pub const DANGLING: Tone = Tone::BROKEN.solid();
/// With more moved objects than this, only the one in hand has an arrow for its forwarding pointer.
const MOST_FORWARDING_ARROWS: usize = 4;

struct DrawnPointer {
    key: String,
    cell: Option<Cell>,
    dot: Vec2,
    target: Option<BlockId>,
    tone: Tone,
    line: Style,
    /// Whether it gets an arrow, if its target is drawn.
    has_arrow: bool,
}

/// Gives the key of a pointer's mark.
pub fn key_of(slot: Slot) -> String {
    format!("pointer{}-{}-", slot.holder.map_or(0, |holder| holder + 1), slot.position)
}

fn look_of(moment: &Moment, slot: Slot, viewport: Viewport) -> (Tone, Style) {
    let is_garbage = slot.holder.is_some_and(|holder| moment.is_garbage(holder));
    // Until a sweep is over, garbage may point at garbage that has been freed.
    let is_sweeping = moment.collection().is_some_and(|collection| collection.method == Method::MarkSweep);
    let is_old = |block: BlockId| moment.block(block).space == Space::Old;
    match moment.read(slot) {
        Some(target) if moment.is_freed(target) && !is_garbage && !is_sweeping => (DANGLING, Style::THICK),
        _ if moment.slot_in_hand() == Some(slot) => (Tone::NOW.plain(), Style::THICK),
        _ if is_garbage && !viewport.conceals => (Tone::NEUTRAL, Style::PLAIN),
        Some(target) if slot.holder.is_some_and(is_old) && !is_old(target) => (Tone::PROMOTED.plain(), Style::PLAIN),
        _ => (Tone::INK, Style::PLAIN),
    }
}

fn all_pointers(moment: &Moment, layout: &MemoryLayout, viewport: Viewport) -> Vec<DrawnPointer> {
    let mut pointers = Vec::new();
    let has_moved = |block: BlockId| moment.forward(block).is_some() && !moment.is_freed(block);
    let moved: Vec<_> = layout.blocks.iter().filter(|placed| has_moved(placed.block)).collect();
    for placed in &moved {
        let is_in_hand = matches!(moment.event, Some(Event::Visit { block, .. }) if block == placed.block);
        pointers.push(DrawnPointer {
            key: format!("forward{}-", placed.block),
            cell: placed.place.cell,
            dot: layout.dot(&placed.place, layout.line_y(&placed.place, 0)),
            target: moment.forward(placed.block),
            tone: if is_in_hand { Tone::NOW.plain() } else { Tone::NEUTRAL },
            line: Style::DASHED,
            has_arrow: is_in_hand || moved.len() <= MOST_FORWARDING_ARROWS,
        });
    }
    for (slot, place, dot) in layout.slots() {
        let (tone, line) = look_of(moment, slot, viewport);
        pointers.push(DrawnPointer {
            key: key_of(slot),
            cell: place.cell,
            dot,
            target: moment.read(slot),
            tone,
            line,
            has_arrow: true,
        });
    }
    pointers
}

pub fn draw(drawing: &mut Drawing, moment: &Moment, layout: &mut MemoryLayout, viewport: Viewport) {
    let pointers = all_pointers(moment, layout, viewport);
    // The thick arrows come last, so that they lie on top where they share a lane.
    let (thick, thin): (Vec<_>, Vec<_>) = pointers.into_iter().partition(|pointer| pointer.line == Style::THICK);
    for DrawnPointer { key, cell, dot, target, tone, line, has_arrow } in thin.into_iter().chain(thick) {
        let end = target.filter(|_| has_arrow).and_then(|target| layout.place_of(target));
        let end =
            end.and_then(|place| Some((place.cell?, (place.corner.0, place.corner.1 + layout.sizes.header / 2.0))));
        match end {
            Some((to, tip)) => {
                let arrow = Arrow::along(&layout.grid.route(cell, dot, to, tip));
                drawing.mark(&key, 0, (0.0, 0.0), tone).arrow(arrow, line, false);
            }
            None if target.is_some() => {
                let mark = drawing.mark(&key, 1, dot, tone).circle(4.0, Style::HEAD);
                mark.tip = format!("A pointer to {}", target.map(|block| moment.label(block)).unwrap_or_default());
            }
            None => {
                let mark = drawing.mark(&key, 2, dot, Tone::NEUTRAL).circle(4.5, Style::WIRE | Style::THIN);
                mark.line((-5.0, 5.0), (5.0, -5.0), Style::WIRE | Style::THIN).tip = "null".into();
            }
        }
    }
}

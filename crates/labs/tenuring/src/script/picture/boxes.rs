//! Draws the frames of the spaces, and the boxes of the roots and the blocks.

use super::layout::{MemoryLayout, Place, PlacedBlock};
use super::space_token;
use crate::script::events::{Event, Fate};
use crate::script::input::Collector;
use crate::script::memory::{BlockId, Space};
use crate::script::moment::{Moment, token};
use crate::words::amount;
use faultline_base::number::{compact, short_bytes};
use faultline_base::sorting::indices_by;
use faultline_base::words::clipped;
use faultline_core::picture::{Drawing, Mark, Parts, SMALL, Style, Tone, Vec2, Viewport, text_width};

pub const MOVED: Tone = Tone::VOID;
pub const FREED: Tone = Tone::GONE.void();
pub const REMEMBERED: Tone = Tone::PROMOTED.solid();
/// The room that a dot takes at the end of a line.
const DOT: f64 = 9.0;
const BADGE: f64 = 9.0;

/// Estimates the width of a text in proportional letters. A box is too small for the usual, coarser estimate.
fn width_of(text: &str) -> f64 {
    let letter = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' => 4.0,
        'f' | 'r' | 't' | '1' | '[' | ']' => 5.6,
        'a'..='z' if letter != 'm' && letter != 'w' => 8.3,
        'A'..='Z' | '0'..='9' | '_' if letter != 'M' && letter != 'W' => 9.6,
        _ => 13.0,
    };
    text.chars().map(letter).sum()
}

fn cut(text: &str, width: f64) -> String {
    let mut shorter = (2..=text.chars().count().clamp(2, 40)).rev().map(|letters| clipped(text, letters));
    shorter.find(|text| width_of(text) <= width).unwrap_or_else(|| clipped(text, 2))
}

/// Adds a mark in the middle of a box, with that box as its first shape.
fn boxed<'d>(drawing: &'d mut Drawing, key: (&str, usize), place: &Place, tone: Tone) -> &'d mut Mark {
    let Place { corner: (x, y), size: (width, height), .. } = *place;
    let mark = drawing.mark(key.0, key.1, (x + width / 2.0, y + height / 2.0), tone);
    mark.rect((-width / 2.0, -height / 2.0), place.size, Style::BOX)
}

pub fn draw(drawing: &mut Drawing, moment: &Moment, layout: &MemoryLayout, viewport: Viewport) {
    let sizes = layout.sizes;
    for frame in &layout.frames {
        let mark = drawing.mark("space", frame.space.index(), frame.corner, Tone::EMPTY);
        mark.rect((0.0, 0.0), frame.size, Style::FRAME).stands_for(space_token(frame.space), String::new());
        mark.named(match frame.space {
            Space::Eden => "Eden",
            Space::Half(_) => "survivor space",
            Space::Old => "old generation",
            Space::Heap => "heap",
        });
        mark.text((1.0, -sizes.title / 2.0), SMALL, Style::START | Style::BOLD, &frame.title);
        mark.text((frame.size.0 - 1.0, -sizes.title / 2.0), SMALL, Style::END | Style::MUTED, &frame.note);
    }
    if let Some(at) = layout.roots_title {
        drawing.heading("roots", at, "Roots");
    }
    for (root, place) in &layout.roots {
        let tone = if moment.slot_in_hand() == Some(*root) { Tone::NOW } else { Tone::NEUTRAL };
        let name = moment.slot_name(*root);
        let mark = boxed(drawing, ("root", root.position as usize), place, tone);
        mark.text(
            (sizes.inset - place.size.0 / 2.0, 0.0),
            SMALL,
            Style::START,
            &cut(&name, place.size.0 - 2.0 * sizes.inset - DOT),
        );
        mark.named(&name).tip = format!("The variable {}", clipped(&name, 60));
    }
    // An object keeps its mark when it moves, and the marks keep their order, so that it glides to its new address.
    let order = indices_by(layout.blocks.len(), |index| {
        let block = layout.blocks[index].block;
        (moment.forward(block).is_none(), moment.block(block).object, moment.is_freed(block))
    });
    let mut previous = None;
    for placed in order.into_iter().map(|index| &layout.blocks[index as usize]) {
        let object = Some(moment.block(placed.block).object).filter(|_| moment.forward(placed.block).is_none());
        let key = match object.filter(|_| object != previous) {
            Some(object) => ("object", object as usize),
            None => ("block", placed.block as usize),
        };
        previous = object;
        draw_block(drawing, moment, layout, placed, key, tone_of(moment, layout, placed.block, viewport));
    }
    if viewport.shows(Parts::SCAN) {
        draw_scan_and_free(drawing, moment, layout);
    }
}

fn tone_of(moment: &Moment, layout: &MemoryLayout, block: BlockId, viewport: Viewport) -> Tone {
    let is_a_twin = |other: &PlacedBlock| {
        other.block != block
            && moment.block(other.block).object == moment.block(block).object
            && moment.is_in_use(other.block)
    };
    match moment.event {
        _ if moment.is_freed(block) => FREED,
        _ if moment.forward(block).is_some() => MOVED,
        _ if layout.blocks.iter().any(is_a_twin) => Tone::BROKEN,
        Some(Event::Visit { fate: Fate::LeftBehind, .. }) if moment.block_in_hand() == Some(block) => {
            Tone::BROKEN.plain()
        }
        _ if moment.block_in_hand() == Some(block) => Tone::NOW,
        _ if moment.is_marked(block) => Tone::HOLDS,
        _ if moment.is_garbage(block) && !viewport.conceals => Tone::GONE,
        _ if moment.block(block).space == Space::Old => Tone::PROMOTED,
        _ => Tone::HELD,
    }
}

fn draw_block(
    drawing: &mut Drawing,
    moment: &Moment,
    layout: &MemoryLayout,
    placed: &PlacedBlock,
    key: (&str, usize),
    tone: Tone,
) {
    let PlacedBlock { block, ref place, ref fields } = *placed;
    let (sizes, is_in_use) = (layout.sizes, moment.is_in_use(block));
    let (left, top, room) = (sizes.inset - place.size.0 / 2.0, -place.size.1 / 2.0, place.size.0 - 2.0 * sizes.inset);
    let label = moment.label(block);
    let (class, number) = label.rsplit_once(' ').unwrap_or_default();
    let room_for_class = room - width_of(number) - 2.0;
    let name = if room_for_class < 16.0 { number.into() } else { format!("{} {number}", cut(class, room_for_class)) };

    let mark = boxed(drawing, key, place, tone);
    mark.text(
        (left, top + sizes.header / 2.0 + 1.0),
        SMALL,
        Style::START | if is_in_use { Style::PLAIN } else { Style::MUTED },
        &name,
    );
    let lines: Vec<String> = match fields[..] {
        _ if moment.is_freed(block) => vec![if moment.forward(block).is_some() { "emptied" } else { "freed" }.into()],
        _ if !is_in_use => vec!["moved".into()],
        [] => vec![short_bytes(moment.size(block))],
        _ => fields.iter().map(|&field| cut(&moment.slot_name(field), room - DOT)).collect(),
    };
    for (index, line) in lines.iter().enumerate() {
        mark.text((left, layout.line_y(place, index) - mark.y), SMALL, Style::START | Style::MUTED, line);
    }
    let age = moment.block(block).age;
    let state = match moment.collector() {
        Collector::Generational if moment.block(block).space != Space::Old => format!(", age {age}"),
        Collector::Counting => format!(", count {}", moment.count(block)),
        _ => String::new(),
    };
    mark.stands_for(token(block), format!("{label}: {}{state}", amount(moment.size(block))));
    if is_in_use || moment.forward(block).is_none() {
        mark.named(&label);
    }

    let badge = match moment.collector() {
        _ if !is_in_use => None,
        _ if moment.is_marked(block) => Some(("✓".into(), Tone::HOLDS.solid())),
        _ if moment.is_remembered(block) => Some(("R".into(), REMEMBERED)),
        Collector::Counting => Some((compact(moment.count(block).into()), Tone::of(tone.hue).solid())),
        Collector::Generational
            if age > 0 && layout.viewport.shows(Parts::AGES) && moment.block(block).space != Space::Old =>
        {
            Some((age.to_string(), Tone::HELD.solid()))
        }
        _ => None,
    };
    if let Some((text, tone)) = badge {
        let width = (text_width(&text, SMALL) + 4.0).max(2.0 * BADGE);
        let at = (place.corner.0 + place.size.0 - width / 2.0, place.corner.1 - 4.0);
        let mark = drawing.mark(&format!("{}-badge", key.0), key.1, at, tone);
        if width > 2.0 * BADGE + 4.0 {
            mark.rect((-width / 2.0, -BADGE), (width, 2.0 * BADGE), Style::HEAD)
        } else {
            mark.circle(BADGE, Style::HEAD)
        };
        mark.text((0.0, 0.0), SMALL, Style::BOLD | Style::INVERSE, &text);
    }
}

/// Shows Cheney's two pointers under the to-space: the copy whose fields come next, and the place of the next copy.
fn draw_scan_and_free(drawing: &mut Drawing, moment: &Moment, layout: &MemoryLayout) {
    let Some(collection) = moment.evacuation() else { return };
    let Some(free) = layout.frames.iter().find_map(|frame| frame.next_corner) else { return };
    let scanned = moment.slot_in_hand().and_then(|slot| slot.holder).unwrap_or(0).max(collection.first_copy);
    let copies = moment.run.memory.listed_at(collection.to_space(), moment.step);
    let scan = copies.get(copies.partition_point(|&copy| copy < scanned));
    let mut mark = |key: &str, (x, y): Vec2, text: &str, tone: Tone| {
        let mark = drawing.mark(key, 0, (x, y + 10.0), tone.inert());
        mark.text((0.0, 0.0), SMALL, Style::START | Style::BOLD | Style::TINT, text);
    };
    if let Some(Place { corner, size, .. }) = scan.and_then(|&copy| layout.place_of(copy)) {
        mark("scan", (corner.0, corner.1 + size.1), "↑ scan", Tone::NOW);
    }
    let under_free = (free.0, free.1 + layout.sizes.header + layout.sizes.line);
    mark("free", under_free, if scan.is_some() { "↑ free" } else { "scan=free" }, Tone::INK);
}

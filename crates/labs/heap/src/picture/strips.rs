//! Draws the rows under the tree: the array, the extracted elements and, if ids are shown, the index of each id.

use super::marks::ElementMarker;
use crate::history::Extraction;
use crate::instance::Node;
use crate::snapshot::Snapshot;
use faultline_base::number::compact;
use faultline_base::sorting::sorted_by;
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Vec2, Viewport, fitted, text_width};

const CELL: f64 = 40.0;
const ROW: f64 = CELL + 21.0;
const CHIPS: f64 = 27.0;
const LABEL: f64 = 76.0;

/// Returns the width of one cell of the array, and the number of cells in a row.
fn cells(snapshot: &Snapshot, viewport: Viewport, count: usize) -> (f64, usize) {
    let width = viewport.width - 2.0 * viewport.margin();
    let keys = snapshot
        .instance()
        .array
        .iter()
        .take(count)
        .map(|node| text_width(&snapshot.instance().key(*node), SMALL) + 4.0);
    let rows = (count as f64 * keys.fold(if count <= 12 { 23.0 } else { 30.0 }, f64::max).min(64.0) / width)
        .ceil()
        .max(1.0) as usize;
    let in_a_row = count.div_ceil(rows).max(1);
    ((width / in_a_row as f64).min(64.0), in_a_row)
}

pub fn height(marker: ElementMarker, viewport: Viewport, indexes: &[usize]) -> f64 {
    let rows = indexes.len().div_ceil(cells(marker.snapshot, viewport, indexes.len()).1).max(1);
    rows as f64 * ROW + CHIPS * (f64::from(marker.shows_ids) + f64::from(marker.snapshot.instance().kinds.extracts))
}

pub fn draw(drawing: &mut Drawing, marker: ElementMarker, viewport: Viewport, indexes: &[usize], top: f64) {
    let snapshot = marker.snapshot;
    let instance = marker.snapshot.instance();
    let (pitch, in_a_row) = cells(snapshot, viewport, indexes.len());
    let left = (drawing.width - pitch * in_a_row as f64) / 2.0;
    let middle = |place: usize| {
        (left + ((place % in_a_row) as f64 + 0.5) * pitch, top + (place / in_a_row) as f64 * ROW + CELL / 2.0)
    };
    let (corner, size) = ((1.5 - pitch / 2.0, -CELL / 2.0), (pitch - 3.0, CELL));

    for (place, &index) in indexes.iter().enumerate() {
        let is_hole = snapshot.node(index).is_none() && snapshot.focus == Some(index);
        let mark = drawing.mark("cell", place, middle(place), if is_hole { Tone::NOW.void() } else { Tone::VOID });
        mark.rect(corner, size, Style::BOX | Style::THIN).text(
            (0.0, CELL / 2.0 + 10.0),
            SMALL,
            Style::MONO | Style::MUTED,
            &fitted(&instance.convention.shown_index(index).to_string(), SMALL, pitch),
        );
    }
    let held: Vec<(usize, Node)> =
        indexes.iter().enumerate().filter_map(|(place, &index)| Some((place, snapshot.node(index)?))).collect();
    // The marks are drawn in the order of their ids, which does not change when elements swap.
    let held = sorted_by(&held, |(_, node)| node.id);
    for &(place, node) in &held {
        let key = instance.key(node);
        let id = marker.tag(node);
        let key_size = (size.0 / text_width(&key, 1.25)).clamp(SMALL, 17.0);
        let mark = drawing.mark("record", node.id as usize, middle(place), marker.tone(indexes[place]));
        mark.rect(corner, size, Style::BOX);
        mark.text((0.0, if id.is_some() { -8.0 } else { 0.0 }), key_size, Style::BOLD, &fitted(&key, key_size, size.0));
        mark.text((0.0, 9.0), SMALL, Style::MONO | Style::MUTED, &fitted(&id.unwrap_or_default(), SMALL, size.0));
        marker.offer(mark, node, Some(indexes[place]));
    }
    let left = left.min(drawing.width * 0.2);
    let mut y = top + height(marker, viewport, indexes) - 0.5 * CHIPS;
    if instance.kinds.extracts {
        extracted(drawing, snapshot, (left, y));
        y -= CHIPS;
    }
    if marker.shows_ids {
        indexes_by_id(drawing, marker, &held, (left, y));
    }
}

struct Chip {
    key: usize,
    id: u32,
    text: String,
    tone: Tone,
}

/// Draws a row of as many chips as fit, so that the one at position `wanted` is among them. `total` also counts those
/// that were not passed in.
fn chips(
    drawing: &mut Drawing,
    snapshot: &Snapshot,
    (title, at): (&str, Vec2),
    chips: &[Chip],
    wanted: usize,
    total: usize,
) {
    drawing.heading(title, at, title);
    let pitch = chips.iter().map(|chip| text_width(&chip.text, SMALL) + 14.0).fold(1.0, f64::max);
    let room = drawing.width - at.0 - LABEL;
    let fit =
        ((if total as f64 * pitch > room { room - 40.0 } else { room } / pitch) as usize).clamp(1, chips.len().max(1));
    let shown = chips.iter().skip((wanted + 1).saturating_sub(fit)).take(fit);
    for (place, chip) in shown.enumerate() {
        let name = snapshot.instance().name(chip.id);
        let mark = drawing.mark(title, chip.key + 1, (at.0 + LABEL + (place as f64 + 0.5) * pitch, at.1), chip.tone);
        mark.pill(&chip.text, SMALL).stands_for(name.token(), String::new());
    }
    if total > fit {
        let more = format!("+{}", compact((total - fit) as u64));
        drawing.mark("more", title.len(), (at.0 + LABEL + fit as f64 * pitch + 4.0, at.1), Tone::NEUTRAL).text(
            (0.0, 0.0),
            SMALL,
            Style::START | Style::MUTED,
            &more,
        );
    }
}

fn indexes_by_id(drawing: &mut Drawing, marker: ElementMarker, held: &[(usize, Node)], at: Vec2) {
    let snapshot = marker.snapshot;
    let instance = marker.snapshot.instance();
    let chip = |id: u32| {
        let index = snapshot.index_of(id)?;
        let text =
            format!("{}→{}", fitted(&instance.name(id).to_string(), 1.0, 4.0), instance.convention.shown_index(index));
        Some(Chip {
            key: id as usize,
            id,
            text,
            tone: Some(marker.tone(index)).filter(|tone| *tone != Tone::BROKEN).unwrap_or(Tone::NEUTRAL),
        })
    };
    let all: Vec<Chip> = held.iter().filter_map(|(_, node)| chip(node.id)).collect();
    let wanted = all.iter().position(|chip| chip.tone == Tone::NOW).unwrap_or(0);
    chips(drawing, snapshot, ("Indices", at), &all, wanted, snapshot.length());
}

fn extracted(drawing: &mut Drawing, snapshot: &Snapshot, at: Vec2) {
    let extracts = snapshot.extracts();
    let total = snapshot.extracts().len();
    let chip = |&Extraction { command, node, passed_over, .. }: &Extraction| {
        let is_early = passed_over.is_some();
        let text = format!("{}{}", if is_early { "✕ " } else { "" }, fitted(&snapshot.instance().key(node), 1.0, 5.0));
        Chip { key: command, id: node.id, text, tone: if is_early { Tone::BROKEN } else { Tone::NEUTRAL } }
    };
    let latest: Vec<Chip> = extracts[total.saturating_sub(30)..].iter().map(chip).collect();
    chips(drawing, snapshot, ("Extracted", at), &latest, latest.len().saturating_sub(1), total);
}

//! The survivor space and the old generation, on one scale. Objects glide there from the chart.

use super::marks::{OLD_GENERATION, SURVIVOR_SPACE, is_detailed, tip};
use crate::base::number::short_bytes;
use crate::base::words::count;
use crate::labs::tenuring::breaches::Breach;
use crate::labs::tenuring::instance::Object;
use crate::labs::tenuring::snapshot::Snapshot;
use crate::picture::{Drawing, Mark, Style, Tone, Vec2, Viewport, fitted, text_width};

const BAR: f64 = 42.0;
const ROW: f64 = BAR + 32.0;
pub const HEIGHT: f64 = 2.0 * ROW;
const INSET: f64 = 3.0;
const GAP: f64 = 14.0;
/// Room for the heading of the lost objects.
const LOST_WIDTH: f64 = 96.0;

struct Spaces<'a> {
    snapshot: &'a Snapshot<'a>,
    homes: &'a [Vec2],
    /// Pixels for each byte.
    scale: f64,
}

pub fn draw(drawing: &mut Drawing, snapshot: &Snapshot, viewport: Viewport, top: f64, homes: &[Vec2]) {
    let (placements, capacity, left) =
        (&snapshot.collection.placements, snapshot.instance().settings.capacity, viewport.margin());
    let width = drawing.width - 2.0 * left;
    let lost_by = |step| snapshot.breached(Breach::Lost, step).map(|(survivor, _)| survivor.size).sum::<u64>();
    let loses = snapshot.breached(Breach::Lost, usize::MAX).next().is_some();
    let (all_lost, all_promoted) = (lost_by(usize::MAX), placements.promoted.bytes());
    let shared = if loses { GAP + 2.0 * INSET } else { 0.0 };
    let needs = [
        (0.0, capacity.max(placements.kept.bytes())),
        (shared, all_promoted + all_lost),
        (if loses { shared + LOST_WIDTH } else { 0.0 }, all_promoted),
    ];
    let scale = needs
        .into_iter()
        .map(|(taken, bytes)| (width - 2.0 * INSET - taken) / bytes.max(1) as f64)
        .fold(f64::MAX, f64::min);
    let spaces = Spaces { snapshot, homes, scale };

    let (young, old) = ((left, top + 24.0), (left, top + ROW + 24.0));
    let kept = placements.kept.bytes_at(snapshot.step);
    let young_width = capacity as f64 * scale + 2.0 * INSET;
    let figures = format!("{} of {}", short_bytes(kept), short_bytes(capacity));
    frame(
        drawing,
        "Survivor space",
        young,
        [young_width, width],
        if kept > capacity { Tone::BROKEN } else { Tone::NEUTRAL },
        &figures,
    )
    .item = SURVIVOR_SPACE.into();

    let has_lost = snapshot.breached(Breach::Lost, snapshot.step).next().is_some();
    let lost_width = (all_lost as f64 * scale + 2.0 * INSET).max(LOST_WIDTH);
    let old_width = if has_lost { width - lost_width - GAP } else { width };
    let promoted = placements.promoted.bytes_at(snapshot.step);
    let by_age = promoted.min(snapshot.collection.bytes_by_age());
    let figures = format!("{} by age, {} by overflow", short_bytes(by_age), short_bytes(promoted - by_age));
    frame(drawing, "Old generation", old, [old_width; 2], Tone::NEUTRAL, &figures).item = OLD_GENERATION.into();
    let lost = (left + width - lost_width, old.1);
    if loses {
        frame(
            drawing,
            "Lost",
            lost,
            [lost_width; 2],
            if has_lost { Tone::BROKEN.void() } else { Tone::BROKEN.void().hidden() },
            "in no space",
        );
    }

    if !is_detailed(snapshot) {
        spaces.total(drawing, "kept", young, [0, kept], Tone::HELD);
        spaces.total(drawing, "by age", old, [0, by_age], Tone::PROMOTED);
        spaces.total(drawing, "by overflow", old, [by_age, promoted], Tone::PROMOTED.overflow());
        spaces.total(drawing, "lost", lost, [0, lost_by(snapshot.step)], Tone::BROKEN);
        return;
    }
    for (key, space, corner) in [("kept", &placements.kept, young), ("promoted", &placements.promoted, old)] {
        for (place, placement) in space.0.iter().enumerate() {
            let tone = match key {
                "kept" => Tone::HELD,
                _ if place < placements.promoted_by_age => Tone::PROMOTED,
                _ => Tone::PROMOTED.overflow(),
            };
            spaces.object(
                drawing,
                (key, place),
                corner,
                (placement.survivor as usize, placement.step as usize, space.bytes_of(place)),
                tone,
            );
        }
    }
    let mut offset = 0;
    for (place, (survivor, step)) in snapshot.breached(Breach::Lost, usize::MAX).enumerate() {
        let index = snapshot.collection.survivors.iter().position(|other| *other == survivor).unwrap_or(0);
        spaces.object(drawing, ("lost", place), lost, (index, step, offset), Tone::BROKEN);
        offset += survivor.size;
    }
}

/// `widths` are those of the space and of its heading.
fn frame<'a>(
    drawing: &'a mut Drawing,
    title: &str,
    corner: Vec2,
    widths: [f64; 2],
    tone: Tone,
    figures: &str,
) -> &'a mut Mark {
    let fits = (text_width(title, 14.0) + text_width(figures, 14.0)) * 0.9 < widths[1];
    let mark = drawing.mark(title, 0, corner, tone);
    mark.rect((0.0, 0.0), (widths[0], BAR), Style::FRAME).text(
        (0.0, -13.0),
        14.0,
        if tone == Tone::NEUTRAL { Style::START | Style::BOLD } else { Style::START | Style::BOLD | Style::TINT },
        title,
    );
    mark.text(
        (widths[1], -13.0),
        14.0,
        if tone == Tone::NEUTRAL { Style::END | Style::MUTED } else { Style::END | Style::TINT },
        if fits { figures } else { "" },
    )
}

impl Spaces<'_> {
    fn total(&self, drawing: &mut Drawing, label: &str, corner: Vec2, [from, to]: [u64; 2], tone: Tone) {
        if to > from {
            let width = ((to - from) as f64 * self.scale).max(2.0);
            let mark = drawing.mark(label, 1, (corner.0 + INSET + from as f64 * self.scale, corner.1 + INSET), tone);
            mark.rect((0.0, 0.0), (width, BAR - 2.0 * INSET), Style::BOX)
                .stands_for(String::new(), format!("{} {label}", count(to - from, "byte")));
            mark.text(
                (width / 2.0, BAR / 2.0 - INSET),
                14.0,
                Style::PLAIN,
                if text_width(label, 14.0) < width { label } else { "" },
            );
        }
    }

    /// Until its step, a placement waits unseen on its object in the chart.
    fn object(
        &self,
        drawing: &mut Drawing,
        key: (&str, usize),
        corner: Vec2,
        (index, step, offset): (usize, usize, u64),
        tone: Tone,
    ) {
        let snapshot = self.snapshot;
        let survivor: &Object = &snapshot.collection.survivors[index];
        let is_twice = tone != Tone::BROKEN && snapshot.is_broken(survivor);
        let (at, tone) = match (corner.0 + INSET + offset as f64 * self.scale, corner.1 + INSET) {
            _ if step > snapshot.step => (self.homes[index], Tone::HIDDEN),
            at => (at, if is_twice { Tone::BROKEN } else { tone }),
        };
        let (width, middle) = ((survivor.size as f64 * self.scale).max(2.0), BAR / 2.0 - INSET);
        let remark = match tone {
            _ if tone.is_overflow => "overflow",
            _ if is_twice => "twice",
            _ => "",
        };
        let remark = if text_width(remark, 12.0) < width { remark } else { "" };
        let name =
            if width < 20.0 { String::new() } else { fitted(&snapshot.instance().label(survivor), 14.0, width - 2.0) };
        let mark = drawing.mark(&format!("{}{}-", key.0, snapshot.index), key.1, at, tone);
        mark.rect((0.0, 0.0), (width, 2.0 * middle), Style::BOX)
            .stands_for(snapshot.instance().id(survivor).token(), tip(snapshot, survivor));
        mark.text((width / 2.0, middle - if remark.is_empty() { 0.0 } else { 7.0 }), 14.0, Style::MONO, &name);
        mark.text((width / 2.0, middle + 8.0), 12.0, Style::TINT, remark);
    }
}

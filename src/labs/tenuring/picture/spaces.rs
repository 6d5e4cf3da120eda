//! The survivor space and the old generation, on one scale. Objects glide there from the chart.

use super::Moment;
use crate::engine::drawing::{Drawing, Mark, Point, fitted, text_width};
use crate::engine::words::{count, short_bytes};
use crate::labs::tenuring::audit::Breach;
use crate::labs::tenuring::input::Survivor;
use crate::labs::tenuring::quiz::{OLD, YOUNG};

const BAR: f64 = 42.0;
const ROW: f64 = BAR + 32.0;
pub const HEIGHT: f64 = 2.0 * ROW;
const INSET: f64 = 3.0;
const GAP: f64 = 14.0;
/// Room for the heading of the lost objects.
const LOST_WIDTH: f64 = 96.0;

struct Spaces<'a> {
    moment: &'a Moment<'a>,
    homes: &'a [Point],
    /// Pixels for each byte.
    scale: f64,
}

pub fn draw(drawing: &mut Drawing, moment: &Moment, top: f64, homes: &[Point]) {
    let (books, capacity, left) = (&moment.now.books, moment.run.input.settings.capacity, moment.viewport.margin());
    let width = drawing.width - 2.0 * left;
    let lost_by = |step| moment.breached(Breach::Lost, step).map(|(survivor, _)| survivor.size).sum::<u64>();
    let loses = moment.breached(Breach::Lost, usize::MAX - 1).next().is_some();
    let (all_lost, all_promoted) = (lost_by(usize::MAX - 1), books.promoted.bytes());
    let shared = if loses { GAP + 2.0 * INSET } else { 0.0 };
    let needs = [
        (0.0, capacity.max(books.kept.bytes())),
        (shared, all_promoted + all_lost),
        (if loses { shared + LOST_WIDTH } else { 0.0 }, all_promoted),
    ];
    let scale = needs
        .into_iter()
        .map(|(taken, bytes)| (width - 2.0 * INSET - taken) / bytes.max(1) as f64)
        .fold(f64::MAX, f64::min);
    let spaces = Spaces { moment, homes, scale };

    let (young, old) = ((left, top + 24.0), (left, top + ROW + 24.0));
    let kept = books.kept.bytes_at(moment.step);
    let young_width = capacity as f64 * scale + 2.0 * INSET;
    let figures = format!("{} of {}", short_bytes(kept), short_bytes(capacity));
    frame(
        drawing,
        "Survivor space",
        young,
        [young_width, width],
        if kept > capacity { "broken" } else { "" },
        &figures,
    )
    .item = YOUNG.into();

    let has_lost = moment.breached(Breach::Lost, moment.step).next().is_some();
    let lost_width = (all_lost as f64 * scale + 2.0 * INSET).max(LOST_WIDTH);
    let old_width = if has_lost { width - lost_width - GAP } else { width };
    let promoted = books.promoted.bytes_at(moment.step);
    let by_age = promoted.min(moment.now.by_age());
    let figures = format!("{} by age, {} by overflow", short_bytes(by_age), short_bytes(promoted - by_age));
    frame(drawing, "Old generation", old, [old_width; 2], "", &figures).item = OLD.into();
    let lost = (left + width - lost_width, old.1);
    if loses {
        frame(
            drawing,
            "Lost",
            lost,
            [lost_width; 2],
            if has_lost { "broken void" } else { "broken void hidden" },
            "in no space",
        );
    }

    if !moment.is_detailed() {
        spaces.total(drawing, "kept", young, [0, kept], "held");
        spaces.total(drawing, "by age", old, [0, by_age], "promoted");
        spaces.total(drawing, "by overflow", old, [by_age, promoted], "promoted overflow");
        spaces.total(drawing, "lost", lost, [0, lost_by(moment.step)], "broken");
        return;
    }
    for (key, space, corner) in [("kept", &books.kept, young), ("promoted", &books.promoted, old)] {
        for (place, booking) in space.0.iter().enumerate() {
            let tone = match key {
                "kept" => "held",
                _ if place < books.promoted_by_age => "promoted",
                _ => "promoted overflow",
            };
            spaces.object(
                drawing,
                (key, place),
                corner,
                (booking.survivor as usize, booking.step as usize, space.bytes_of(place)),
                tone,
            );
        }
    }
    let mut offset = 0;
    for (place, (survivor, step)) in moment.breached(Breach::Lost, usize::MAX - 1).enumerate() {
        let index = moment.now.survivors.iter().position(|other| *other == survivor).unwrap_or(0);
        spaces.object(drawing, ("lost", place), lost, (index, step, offset), "broken");
        offset += survivor.size;
    }
}

/// `widths` are those of the space and of its heading.
fn frame<'a>(
    drawing: &'a mut Drawing,
    title: &str,
    corner: Point,
    widths: [f64; 2],
    tone: &'static str,
    figures: &str,
) -> &'a mut Mark {
    let fits = (text_width(title, 14.0) + text_width(figures, 14.0)) * 0.9 < widths[1];
    let mark = drawing.mark(title, 0, corner, tone);
    mark.rect((0.0, 0.0), (widths[0], BAR), "frame").text(
        (0.0, -13.0),
        14.0,
        if tone.is_empty() { "start bold" } else { "start bold tint" },
        title,
    );
    mark.text(
        (widths[1], -13.0),
        14.0,
        if tone.is_empty() { "end muted" } else { "end tint" },
        if fits { figures } else { "" },
    )
}

impl Spaces<'_> {
    fn total(&self, drawing: &mut Drawing, label: &str, corner: Point, [from, to]: [u64; 2], tone: &'static str) {
        if to > from {
            let width = ((to - from) as f64 * self.scale).max(2.0);
            let mark = drawing.mark(label, 1, (corner.0 + INSET + from as f64 * self.scale, corner.1 + INSET), tone);
            mark.rect((0.0, 0.0), (width, BAR - 2.0 * INSET), "box")
                .stands_for(String::new(), format!("{} {label}", count(to - from, "byte")));
            mark.text(
                (width / 2.0, BAR / 2.0 - INSET),
                14.0,
                "",
                if text_width(label, 14.0) < width { label } else { "" },
            );
        }
    }

    /// Until its step, a booking waits unseen on its object in the chart.
    fn object(
        &self,
        drawing: &mut Drawing,
        key: (&str, usize),
        corner: Point,
        (index, step, offset): (usize, usize, u64),
        tone: &'static str,
    ) {
        let moment = self.moment;
        let survivor: &Survivor = &moment.now.survivors[index];
        let is_twice = tone != "broken" && moment.is_broken(survivor);
        let (at, tone) = match (corner.0 + INSET + offset as f64 * self.scale, corner.1 + INSET) {
            _ if step > moment.step => (self.homes[index], "hidden"),
            at => (at, if is_twice { "broken" } else { tone }),
        };
        let (width, middle) = ((survivor.size as f64 * self.scale).max(2.0), BAR / 2.0 - INSET);
        let remark = match tone {
            "promoted overflow" => "overflow",
            _ if is_twice => "twice",
            _ => "",
        };
        let remark = if text_width(remark, 12.0) < width { remark } else { "" };
        let name =
            if width < 20.0 { String::new() } else { fitted(&moment.run.input.label(survivor), 14.0, width - 2.0) };
        let mark = drawing.mark(&format!("{}{}-", key.0, moment.index), key.1, at, tone);
        mark.rect((0.0, 0.0), (width, 2.0 * middle), "box").stands_for(moment.token(survivor), moment.tip(survivor));
        mark.text((width / 2.0, middle - if remark.is_empty() { 0.0 } else { 7.0 }), 14.0, "mono", &name);
        mark.text((width / 2.0, middle + 8.0), 12.0, "tint", remark);
    }
}

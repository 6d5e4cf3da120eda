//! The rows under the tree: the array and, for a script, the handles and what has been popped.

use super::Moment;
use crate::engine::drawing::{Drawing, Point, fitted, text_width};
use crate::engine::name::sorted_range;
use crate::engine::words::{compact, number};
use crate::labs::heap::input::Record;

const CELL: f64 = 46.0;
const ROW: f64 = CELL + 20.0;
const HEADING: f64 = 22.0;
const CHIPS: f64 = 30.0;
const LABEL: f64 = 66.0;

/// The width of a cell, and how many go in a row.
fn cells(moment: &Moment, count: usize) -> (f64, usize) {
    let width = moment.viewport.width - 2.0 * moment.viewport.margin();
    let keys = moment.run.input.slots.iter().take(count).map(|record| text_width(&number(record.key), 12.0) + 4.0);
    let rows = (count as f64 * keys.fold(if count <= 12 { 23.0 } else { 30.0 }, f64::max).min(64.0) / width)
        .ceil()
        .max(1.0) as usize;
    let in_a_row = count.div_ceil(rows).max(1);
    ((width / in_a_row as f64).min(64.0), in_a_row)
}

pub fn height(moment: &Moment, slots: &[usize]) -> f64 {
    let rows = slots.len().div_ceil(cells(moment, slots.len()).1).max(1);
    HEADING + rows as f64 * ROW + if moment.run.input.is_script { 2.0 * CHIPS } else { 0.0 }
}

pub fn draw(drawing: &mut Drawing, moment: &Moment, slots: &[usize], top: f64) {
    let (pitch, in_a_row) = cells(moment, slots.len());
    let is_script = moment.run.input.is_script;
    let left = if is_script { moment.viewport.margin() } else { (drawing.width - pitch * in_a_row as f64) / 2.0 };
    let middle = |place: usize| {
        (left + ((place % in_a_row) as f64 + 0.5) * pitch, top + HEADING + (place / in_a_row) as f64 * ROW + CELL / 2.0)
    };
    let (corner, size) = ((1.5 - pitch / 2.0, -CELL / 2.0), (pitch - 3.0, CELL));

    drawing.heading(
        "slots",
        (left.min(drawing.width - 110.0), top + 9.0),
        if drawing.is_partial { "Some slots" } else { "Slots" },
    );
    for (place, &slot) in slots.iter().enumerate() {
        let is_hole = moment.record(slot).is_none() && moment.focus == Some(slot);
        let mark = drawing.mark("cell", place, middle(place), if is_hole { "now void" } else { "void" });
        mark.rect(corner, size, "box thin").text(
            (0.0, CELL / 2.0 + 10.0),
            13.0,
            "mono muted",
            &fitted(&slot.to_string(), 13.0, pitch),
        );
    }
    let held: Vec<(usize, Record)> =
        slots.iter().enumerate().filter_map(|(place, &slot)| Some((place, moment.record(slot)?))).collect();
    for (place, record) in
        sorted_range(held.len(), &|a, b| held[a].1.id.cmp(&held[b].1.id)).into_iter().map(|index| held[index as usize])
    {
        let (key, name) = (number(record.key), moment.run.input.name(record.id).to_string());
        let key_size = (size.0 / text_width(&key, 1.25)).clamp(12.0, 18.0);
        let mark = drawing
            .mark("record", record.id as usize, middle(place), moment.tone(slots[place]))
            .rect(corner, size, "box");
        mark.text((0.0, -8.0), key_size, "bold", &fitted(&key, key_size, size.0)).text(
            (0.0, 12.0),
            13.0,
            "mono muted",
            &fitted(&name, 13.0, size.0 - 2.0),
        );
        moment.offer(mark, record, Some(slots[place]));
    }
    if is_script {
        let bottom = top + height(moment, slots);
        handles(drawing, moment, &held, (left, bottom - 1.5 * CHIPS));
        popped(drawing, moment, (left, bottom - 0.5 * CHIPS));
    }
}

struct Chip {
    key: usize,
    id: u32,
    text: String,
    tone: &'static str,
}

/// A row of as many chips as fit, from among `total`, with the one at `wanted` in view.
fn chips(
    drawing: &mut Drawing,
    moment: &Moment,
    (title, at): (&str, Point),
    chips: &[Chip],
    wanted: usize,
    total: usize,
) {
    drawing.heading(title, at, title);
    let pitch = chips.iter().map(|chip| text_width(&chip.text, 13.0) + 14.0).fold(1.0, f64::max);
    let room = drawing.width - 2.0 * at.0 - LABEL;
    let fit =
        ((if total as f64 * pitch > room { room - 40.0 } else { room } / pitch) as usize).clamp(1, chips.len().max(1));
    let shown = chips.iter().skip((wanted + 1).saturating_sub(fit)).take(fit);
    for (place, chip) in shown.enumerate() {
        let name = moment.run.input.name(chip.id);
        let mark = drawing.mark(title, chip.key + 1, (at.0 + LABEL + (place as f64 + 0.5) * pitch, at.1), chip.tone);
        mark.pill(&chip.text, 13.0).stands_for(name.token(), String::new());
    }
    if total > fit {
        let more = format!("+{}", compact((total - fit) as u64));
        drawing.mark("more", title.len(), (at.0 + LABEL + fit as f64 * pitch + 4.0, at.1), "").text(
            (0.0, 0.0),
            13.0,
            "start muted",
            &more,
        );
    }
}

fn handles(drawing: &mut Drawing, moment: &Moment, held: &[(usize, Record)], at: Point) {
    let order = sorted_range(held.len(), &|a, b| held[a].1.id.cmp(&held[b].1.id));
    let chip = |id: u32| {
        let slot = moment.run.handle(id, moment.step)?;
        let text = format!("{}→{slot}", fitted(&moment.run.input.name(id).to_string(), 1.0, 4.0));
        Some(Chip {
            key: id as usize,
            id,
            text,
            tone: Some(moment.tone(slot)).filter(|tone| *tone != "broken").unwrap_or("ink"),
        })
    };
    let all: Vec<Chip> = order.into_iter().filter_map(|index| chip(held[index as usize].1.id)).collect();
    let wanted = all.iter().position(|chip| chip.tone == "now").unwrap_or(0);
    let total = moment.run.operation(moment.step).map_or(moment.run.input.slots.len(), |(_, start)| start.size);
    chips(drawing, moment, ("Handles", at), &all, wanted, total);
}

fn popped(drawing: &mut Drawing, moment: &Moment, at: Point) {
    let run = moment.run;
    let step_of = |operation: usize| run.journal.starts[operation].step;
    let total = run.popped.partition_point(|(operation, _)| step_of(*operation) <= moment.step);
    let chip = |&(operation, record): &(usize, Record)| {
        let is_early = run.late_pops.binary_search_by_key(&step_of(operation), |pop| pop.step).is_ok();
        let text = format!("{}{}", if is_early { "✕ " } else { "" }, fitted(&number(record.key), 1.0, 5.0));
        Chip { key: operation, id: record.id, text, tone: if is_early { "broken" } else { "ink" } }
    };
    let latest: Vec<Chip> = run.popped[total.saturating_sub(30)..total].iter().map(chip).collect();
    chips(drawing, moment, ("Popped", at), &latest, latest.len().saturating_sub(1), total);
}

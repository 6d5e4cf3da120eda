//! The tree. Of a large heap it shows a few levels around the repair, with the rest folded.

use super::{Moment, TOP};
use crate::engine::drawing::{Drawing, Point, fitted, path, text_width, toward};
use crate::engine::edit::Edit;
use crate::engine::name::sort_indices;
use crate::engine::words::{compact, number, relation};
use crate::labs::heap::algorithm::{Event, parent_of};
use crate::labs::heap::audit::is_out_of_order;
use crate::labs::heap::conditions as ask;
use crate::labs::heap::input::{Operation, Record, true_parent};

const LEAST_RADIUS: f64 = 16.0;
const GREATEST_RADIUS: f64 = 32.0;
const FOLD: f64 = 30.0;

pub struct Tree<'a> {
    moment: &'a Moment<'a>,
    pub is_folded: bool,
    top: usize,
    levels: u32,
    width: f64,
    radius: f64,
    first_row: f64,
    row_pitch: f64,
}

fn depth(slot: usize) -> u32 {
    (slot + 1).ilog2()
}

fn ancestor(slot: usize, levels_up: u32) -> usize {
    ((slot + 1) >> levels_up.min(depth(slot))) - 1
}

impl<'a> Tree<'a> {
    pub fn new(moment: &'a Moment<'a>, focus: Option<usize>, top: Option<usize>) -> Self {
        let (size, width) = (moment.run.largest_size.max(1), moment.viewport.width - 2.0 * moment.viewport.margin());
        // Long keys need larger nodes, and so fewer of them in a row.
        let keys = (0..size.min(31)).chain([size - 1]).filter_map(|slot| moment.run.input.slots.get(slot));
        let radius = keys
            .map(|record| text_width(&number(record.key), 12.0) / 1.85)
            .fold(LEAST_RADIUS, f64::max)
            .min(GREATEST_RADIUS);
        let (needed, room) =
            (depth(size - 1) + 1, ((width / (2.0 * radius + 3.0)).max(4.0) as usize).ilog2().min(4) + 1);
        let (is_folded, focus) = (needed > room, focus.unwrap_or(0));
        let levels = if is_folded { room.min(if moment.viewport.detail > 1.0 { 5 } else { 4 }) } else { needed };
        let following = ancestor(focus, (levels.saturating_sub(2)).max((depth(focus) + levels).saturating_sub(needed)));
        let top = if is_folded { top.filter(|top| *top < size).unwrap_or(following) } else { 0 };
        Self { moment, is_folded, top, levels, width, radius, first_row: 0.0, row_pitch: 0.0 }
    }

    pub fn least_height(&self) -> f64 {
        f64::from(self.levels) * (2.0 * self.radius + 26.0) + if self.is_folded { 2.0 * FOLD } else { 0.0 }
    }

    pub fn fit(&mut self, height: f64) {
        let (levels, folds) = (f64::from(self.levels), if self.is_folded { FOLD } else { 0.0 });
        let room = height - 2.0 * folds - 30.0;
        self.width = self.width.min(f64::from(1 << (self.levels - 1)) * 150.0);
        self.radius = (self.width / f64::from(1 << self.levels) - 3.0)
            .min(room / levels * 0.31)
            .min(GREATEST_RADIUS)
            .max(self.radius);
        self.row_pitch = ((room - 2.0 * self.radius) / (levels - 1.0).max(1.0)).min(130.0);
        self.first_row = folds + 16.0 + (room - self.row_pitch * (levels - 1.0)) / 2.0;
    }

    fn slots(&self) -> impl Iterator<Item = usize> {
        let rows = (0..self.levels).flat_map(|level| ((self.top + 1) << level) - 1..((self.top + 2) << level) - 1);
        rows.filter(|&slot| slot < self.moment.run.largest_size)
    }

    /// All slots of a small heap; of a large one, those on the way to the focus, its children and the last.
    pub fn slots_for_array(&self, focus: Option<usize>) -> Vec<usize> {
        if !self.is_folded {
            return self.slots().collect();
        }
        let (run, focus) = (self.moment.run, focus.unwrap_or(0));
        let last =
            run.operation(self.moment.step).map_or(run.input.slots.len().saturating_sub(1), |(_, start)| start.size);
        let around = [
            0,
            ancestor(focus, 2),
            ancestor(focus, 1),
            focus,
            2 * focus + 1,
            2 * focus + 2,
            last.max(2 * focus + 2).min(run.largest_size - 1),
        ];
        let mut slots: Vec<usize> = around.into_iter().filter(|&slot| slot < run.largest_size).collect();
        slots.dedup();
        slots
    }

    /// None if the slot is folded away.
    fn position(&self, slot: usize) -> Option<Point> {
        let level = depth(slot)
            .checked_sub(depth(self.top))
            .filter(|&level| level < self.levels && ancestor(slot, level) == self.top)?;
        let share = ((slot + 1 - ((self.top + 1) << level)) as f64 + 0.5) / f64::from(1 << level);
        Some((
            self.moment.viewport.width / 2.0 + (share - 0.5) * self.width,
            self.first_row + f64::from(level) * self.row_pitch,
        ))
    }

    pub fn draw(&self, drawing: &mut Drawing, shows_ways: bool, found: Option<usize>) {
        let moment = self.moment;
        let extent = moment.run.extent(moment.step);
        let placed: Vec<(usize, Point)> = self.slots().filter_map(|slot| Some((slot, self.position(slot)?))).collect();
        for &(slot, at) in &placed {
            self.socket(drawing, slot, at, slot < extent);
        }
        self.moves(drawing);

        // In the order of their ids, which does not change as they swap.
        let mut records: Vec<(Record, Option<usize>, Point)> =
            placed.iter().filter_map(|&(slot, at)| Some((moment.record(slot)?, Some(slot), at))).collect();
        let tray = (moment.viewport.margin() + self.radius + 8.0, self.radius + 26.0);
        records.extend(moment.removed().map(|record| (record, None, tray)));
        let mut order: Vec<u32> = (0..records.len() as u32).collect();
        sort_indices(&mut order, &|a, b| records[a].0.id.cmp(&records[b].0.id));
        for (record, slot, at) in order.into_iter().map(|index| records[index as usize]) {
            let tone = slot.map_or("gone", |slot| if found == Some(slot) { "now" } else { moment.tone(slot) });
            self.node(drawing, record, slot, at, tone);
        }
        if let Some((operation, _)) = moment.run.operation(moment.step).filter(|_| moment.removed().is_some()) {
            drawing.mark("tray", 0, (tray.0, 13.0), "").text(
                (0.0, 0.0),
                14.0,
                "muted",
                if operation == Operation::Pop { "popped" } else { "erased" },
            );
        }

        for &(slot, at) in placed.iter().filter(|(slot, _)| *slot < extent) {
            self.verdict(drawing, slot, at);
            self.fold(drawing, slot, at, extent);
            if shows_ways && !moment.viewport.conceals && moment.run.busy_slot(moment.step).is_none() {
                self.way(drawing, slot, at, extent);
            }
        }
    }

    /// A slot's place, its number and the edge to its parent.
    fn socket(&self, drawing: &mut Drawing, slot: usize, at: Point, is_used: bool) {
        let moment = self.moment;
        if let Some(parent) = self.position(true_parent(slot)).filter(|_| slot != self.top) {
            let (tone, class) =
                match [slot, true_parent(slot)].map(|end| moment.focus == Some(end) || moment.others.contains(&end)) {
                    _ if !is_used => ("hidden", "wire"),
                    _ if moment.is_broken(slot) => ("broken", "wire thick dashed"),
                    [true, true] => ("now", "wire thick"),
                    _ if !moment.viewport.conceals && is_out_of_order(moment.run, slot, moment.step) => {
                        ("now", "wire dashed")
                    }
                    _ => ("", "wire"),
                };
            drawing.mark("edge", slot, (0.0, 0.0), tone).line(
                toward(at, parent, self.radius),
                toward(parent, at, self.radius),
                class,
            );
        }
        let tone = match moment.event {
            Some(Event::Take { .. }) if moment.focus == Some(slot) => "now void",
            Some(Event::Fill { .. } | Event::WasLast) if slot == moment.run.extent(moment.step) => "void",
            _ => {
                if is_used {
                    "void"
                } else {
                    "void hidden"
                }
            }
        };
        let (side, class) =
            if slot % 2 == 1 || slot == self.top { (-1.0, "end muted mono") } else { (1.0, "start muted mono") };
        let label = slot.to_string();
        let pitch = self.width / f64::from(1 << (depth(slot) - depth(self.top)));
        let fits = self.radius * 0.6 + text_width(&label, 13.0) < pitch / 2.0 - 2.0 && (slot == 0 || slot != self.top);
        let mark = drawing.mark("socket", slot, at, tone).circle(self.radius - 1.0, "box");
        mark.text((side * self.radius * 0.6, -self.radius - 4.0), 13.0, class, if fits { &label } else { "" });
    }

    fn node(&self, drawing: &mut Drawing, record: Record, slot: Option<usize>, at: Point, tone: &'static str) {
        let (key, radius) = (number(record.key), self.radius);
        let size = (radius * 0.72).min(radius * 1.7 / text_width(&key, 1.0)).max(12.0);
        let name_size = (radius * 0.45).max(12.0);
        let name = fitted(&self.moment.run.input.name(record.id).to_string(), name_size, radius * 1.65);
        let mark = drawing.mark("node", record.id as usize, at, tone).circle(radius, "box");
        mark.text((0.0, -radius * 0.26), size, "bold", &fitted(&key, size, radius * 1.85)).text(
            (0.0, radius * 0.45),
            name_size,
            "mono muted",
            &name,
        );
        self.moment.offer(mark, record, slot);
    }

    /// The arrow of a move or a decision.
    fn moves(&self, drawing: &mut Drawing) {
        let (moment, radius) = (self.moment, self.radius);
        let Some(at) = moment.focus.and_then(|slot| self.position(slot)) else { return };
        match moment.event {
            Some(Event::Fill { .. }) => {
                let Some(last) = self.position(moment.run.extent(moment.step)) else { return };
                let sag = if last.1 == at.1 { -radius * 2.6 } else { 0.0 };
                let bend = ((at.0 + last.0) / 2.0, (at.1 + last.1) / 2.0 + sag);
                let (from, tip) = (toward(last, bend, radius), toward(at, bend, radius + 2.0));
                drawing
                    .mark("move", 0, (0.0, 0.0), "now")
                    .path(path('M', &[from]) + &path('Q', &[bend, tip]), "wire dashed")
                    .arrowhead(bend, tip);
            }
            Some(Event::Direction { up, .. }) => {
                let x = if moment.focus.is_some_and(|slot| slot % 2 == 1) { radius + 9.0 } else { -radius - 9.0 };
                let tip = (x, if up { -16.0 } else { 16.0 });
                drawing
                    .mark("direction", 0, at, "now")
                    .line((x, -tip.1), (x, tip.1 / 2.0), "wire thick")
                    .arrowhead((x, 0.0), tip);
            }
            _ => {}
        }
    }

    /// The comparison that this step makes at a slot, or the broken edge above it.
    fn verdict(&self, drawing: &mut Drawing, slot: usize, at: Point) {
        let moment = self.moment;
        let Some(key) = moment.record(slot).map(|record| record.key) else { return };
        let compared = match (moment.event, &moment.others[..]) {
            (Some(Event::Pick { .. }), &[left, right]) => Some((left, right)),
            (Some(Event::Swap { .. }), _) => None,
            (_, &[other]) => moment.focus.map(|focus| (focus, other)),
            _ => None,
        };
        let (other, tone) = match compared {
            _ if moment.is_broken(slot) => (true_parent(slot), "broken"),
            Some((first, other)) if first == slot && !moment.is_broken(other) => (other, "now"),
            _ => return,
        };
        let Some((there, other)) = self.position(other).zip(moment.record(other)) else { return };
        let show = |key: f64| fitted(&number(key), 1.0, 8.0);
        let (ours, theirs) = (show(key), show(other.key));
        // Two broken edges from one parent share a label, since there is no room for two.
        let sibling = if slot % 2 == 1 { slot + 1 } else { slot.saturating_sub(1) };
        let twin = moment.record(sibling).filter(|_| tone == "broken" && moment.is_broken(sibling));
        let at = if twin.is_some() { (there.0, at.1) } else { at };
        let label = match tone {
            _ if twin.is_some() && sibling < slot => return,
            _ if twin.is_some() => {
                format!("{theirs} above {ours}, {}", twin.map(|twin| show(twin.key)).unwrap_or_default())
            }
            "broken" => format!("{theirs} above {ours}"),
            _ => format!("{ours} {} {theirs}", relation(key, other.key, ["<", "=", ">"])),
        };
        let half = text_width(&label, 14.0) / 2.0 + 6.0;
        let is_cramped = at.1 == there.1 && (at.0 - there.0).abs() < 2.0 * (self.radius + half);
        let y = (at.1 + there.1) / 2.0 - if is_cramped { self.radius + 13.0 } else { 0.0 };
        drawing
            .mark("verdict", slot, (((at.0 + there.0) / 2.0).clamp(half, (drawing.width - half).max(half)), y), tone)
            .pill(&label, 14.0);
    }

    /// Buttons for the levels above the top and below the bottom row.
    fn fold(&self, drawing: &mut Drawing, slot: usize, at: Point, extent: usize) {
        let mut button = |key, y: f64, text: String, label: String, top: usize| {
            drawing
                .mark(key, slot, (at.0, at.1 + y), "button")
                .pill(&text, 13.0)
                .press(label, Edit::View(TOP.key, top.into()));
        };
        if slot == self.top && slot > 0 {
            button(
                "above",
                -self.radius - 20.0,
                format!("↑ {}", depth(slot)),
                format!("Show the {} levels above", depth(slot)),
                ancestor(slot, 2),
            );
        }
        let row = |level: u32| (((slot + 2) << level) - 1).min(extent).saturating_sub(((slot + 1) << level) - 1);
        let below: usize = (1..).map(row).take_while(|count| *count > 0).sum();
        if below > 0 && self.position(2 * slot + 1).is_none() {
            let label = format!("Show the {below} records below slot {slot}");
            button("below", self.radius + 15.0, format!("+{}", compact(below as u64)), label, true_parent(slot));
        }
    }

    /// Which way the repair would go under these rules, were this slot erased.
    fn way(&self, drawing: &mut Drawing, slot: usize, at: Point, extent: usize) {
        let (moment, rules) = (self.moment, &self.moment.run.program);
        let Some((record, last)) = moment.record(slot).zip(moment.record(extent - 1)) else { return };
        let parent = (slot > 0).then(|| parent_of(slot, extent - 1, rules).ok()).flatten();
        let parent_key = parent
            .and_then(|parent| moment.record(if parent == slot { extent - 1 } else { parent }))
            .map(|parent| parent.key);
        let (sign, words, tone) = match rules.holds(ask::up(slot, last.key, parent_key, record.key, extent - 1)) {
            _ if slot == extent - 1 => ("–", "needs no repair", ""),
            Ok(true) => ("↑", "goes up", "on"),
            Ok(false) => ("↓", "goes down", ""),
            Err(_) => ("!", "faults", "broken"),
        };
        let mark = drawing.mark("way", slot, (at.0 + self.radius * 0.75, at.1 + self.radius * 0.8), tone);
        mark.circle(10.0, "box thin")
            .text((0.0, 0.0), 14.0, "bold", sign)
            .stands_for(String::new(), format!("Erasing slot {slot} {words}"));
    }
}

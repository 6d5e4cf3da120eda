//! Charts the bytes of each age. When the count reaches an age, its objects move up to stand on the running total.

use super::marks::{age_token, is_detailed, tip};
use crate::age_table::AgeTable;
use crate::collection::Collection;
use crate::instance::Object;
use crate::limits::{HIGHEST_RATIO, MOST_BYTES, OLDEST_AGE};
use crate::schema::{RATIO, SURVIVORS, size_column};
use crate::snapshot::{Focus, Snapshot};
use crate::words::{amount, tight_size, tighter_size};
use faultline_base::Place;
use faultline_base::number::{number, short_bytes};
use faultline_base::words::relation;
use faultline_core::picture::{Axis, Drawing, Gesture, SMALL, Scale, Style, Tone, Viewport, fitted, text_width};

const GUTTER: f64 = 60.0;
/// The room above the highest bar, for its total and the threshold's label.
const HEADROOM: f64 = 42.0;

/// Where the chart stands, under the memory.
#[derive(Clone, Copy)]
pub struct ChartArea {
    /// The y of the middle of the chart's title.
    pub title: f64,
    pub right: f64,
    pub baseline: f64,
}

/// A column of the chart. It stands for one age, or for several that no survivor has.
#[derive(Clone, Copy)]
struct AgeColumn {
    from: u32,
    to: u32,
}

struct AgeChart<'a> {
    snapshot: &'a Snapshot<'a>,
    viewport: Viewport,
    table: &'a AgeTable,
    columns: Vec<AgeColumn>,
    left: f64,
    right: f64,
    top: f64,
    baseline: f64,
    pitch: f64,
    /// The pixels for each byte.
    scale: f64,
    /// The oldest age that has been counted by this step.
    counted: u32,
}

fn columns(snapshot: &Snapshot, table: &AgeTable, objects: &[(Object, usize)], room: usize) -> Vec<AgeColumn> {
    let is_present = |age| table.bytes(age) > 0 || objects.iter().any(|(object, _)| object.age == age);
    // The ages that other collections reach have their columns too, so that the chart holds still.
    let history = snapshot.history.collections.iter().filter(|_| snapshot.instance().is_hotspot());
    let reached = history.filter_map(|one| one.copies().next_back()).map(|copy| copy.age).max();
    let oldest = (0..=table.last_age()).rev().find(|&age| is_present(age)).max(reached).unwrap_or(0);
    let mut columns: Vec<AgeColumn> = Vec::new();
    for age in u32::from(!is_present(0))..=oldest.max(snapshot.instance().settings.max_threshold).max(1) {
        let folds = |age| !is_present(age) && (age > oldest || oldest as usize >= room);
        match columns.last_mut() {
            Some(last) if folds(age) && folds(last.to) => last.to = age,
            _ => columns.push(AgeColumn { from: age, to: age }),
        }
    }
    columns
}

/// Draws the chart. `sought` is the survivor that the user is looking for by its id.
pub fn draw(drawing: &mut Drawing, snapshot: &Snapshot, viewport: Viewport, room: ChartArea, sought: Option<&Object>) {
    let collection = snapshot.collection;
    let table = snapshot.collection.ages();
    let ChartArea { right, baseline, .. } = room;
    let left = viewport.margin() + GUTTER;
    let top = room.title + 13.0;
    let objects = counted_objects(snapshot);
    let columns = columns(snapshot, table, &objects, ((right - left) / 40.0) as usize);
    let (desired_step, desired) =
        collection.desired.map_or((usize::MAX, 0.0), |found| (found.step as usize, found.value));
    let last_counted = collection.threshold.map_or(snapshot.instance().settings.max_threshold, |found| found.value);
    let highest = if viewport.is_compared { snapshot.instance().settings.max_threshold } else { last_counted };
    let tallest = columns.iter().map(|column| table.bytes(column.from)).fold(table.total(highest), u64::max);
    let history = snapshot.history.collections.iter().filter(|_| snapshot.instance().is_hotspot());
    let tallest = history.map(Collection::bytes_copied).fold(tallest, u64::max);
    let pitch = ((right - left) / columns.len() as f64).min(170.0);
    let chart = AgeChart {
        snapshot,
        viewport,
        table,
        left,
        right: if columns.len() > 2 { left + pitch * columns.len() as f64 } else { right },
        top,
        baseline,
        pitch,
        scale: (baseline - top - HEADROOM).max(20.0) / (tallest as f64).max(desired).max(1.0),
        counted: collection.counted_at(snapshot.step),
        columns,
    };
    chart.threshold(drawing);
    chart.axis(drawing);
    // The desired size is the same in every collection of a workload, so there its line is always shown.
    chart.desired(drawing, desired, snapshot.step >= desired_step || snapshot.instance().workload.is_some());
    if is_detailed(snapshot) {
        chart.objects(drawing, &objects)
    } else {
        chart.bars(drawing, sought)
    }
    chart.totals(drawing, desired);
}

/// Returns the objects that make up the age table, each with the step from which it is in it. The list is empty if
/// there are too many to draw.
fn counted_objects(snapshot: &Snapshot) -> Vec<(Object, usize)> {
    let collection = snapshot.collection;
    match (collection.given_threshold, &collection.copied_ages) {
        (None, _) if is_detailed(snapshot) => collection.survivors.iter().map(|survivor| (*survivor, 0)).collect(),
        (_, Some(_)) if is_detailed(snapshot) => {
            collection.copies().zip(collection.placements.kept.0.iter().map(|copy| copy.step as usize)).collect()
        }
        _ => Vec::new(),
    }
}

impl AgeChart<'_> {
    fn index(&self, age: u32) -> usize {
        self.columns.partition_point(|column| column.to < age).min(self.columns.len() - 1)
    }

    fn middle(&self, index: usize) -> f64 {
        self.left + (index as f64 + 0.5) * self.pitch
    }

    fn bar_width(&self) -> f64 {
        (self.pitch * 0.8).max(self.pitch - 28.0)
    }

    fn y(&self, bytes: u64) -> f64 {
        self.baseline - bytes as f64 * self.scale
    }

    fn is_counted(&self, age: u32) -> bool {
        (1..=self.counted).contains(&age)
    }

    fn is_counting(&self, age: u32) -> bool {
        self.snapshot.focus == Focus::Age(age)
    }

    /// Returns the bytes that lie under an age's objects in the chart.
    fn floor(&self, age: u32) -> u64 {
        if self.is_counted(age) { self.table.total(age - 1) } else { 0 }
    }

    /// Returns the threshold and the x of its line. Under HotSpot's timing, the one in use is shown until the next is
    /// found.
    fn threshold_line(&self) -> Option<(u32, f64)> {
        let Snapshot { collection, step, .. } = *self.snapshot;
        let shown = collection.threshold_at(step).or(collection.given_threshold);
        let threshold = shown.or(collection.threshold.map(|found| found.value))?;
        let index = self.index(threshold);
        let AgeColumn { from, to } = self.columns[index];
        let within = f64::from(threshold.saturating_sub(from)) / f64::from(to - from + 1);
        Some((threshold, self.left + (index as f64 + within) * self.pitch))
    }

    fn threshold(&self, drawing: &mut Drawing) {
        let Snapshot { collection, step, .. } = *self.snapshot;
        let found = collection.threshold_at(step);
        let given = collection.given_threshold;
        let Some((threshold, x)) = self.threshold_line() else { return };
        let tone = if found.or(given).is_some() { Tone::PROMOTED } else { Tone::PROMOTED.hidden() };
        let room = self.right - x;
        let height = self.baseline - self.top;
        let short = format!("{}threshold {threshold}", if found.and(given).is_some() { "next " } else { "" });
        let long = format!("{short}: promote from this age on");
        let (label, at, style) = match room - 10.0 {
            room if room > text_width(&long, SMALL) => (long, 8.0, Style::START | Style::BOLD | Style::TINT),
            room if room > text_width(&short, SMALL) => (short, 8.0, Style::START | Style::BOLD | Style::TINT),
            _ => (short, -8.0, Style::END | Style::BOLD | Style::TINT),
        };
        let mark = drawing.mark("threshold", 0, (x, self.top), tone);
        mark.rect((0.0, 0.0), (room, height), Style::SHADE)
            .line((0.0, 0.0), (0.0, height), Style::WIRE | Style::THICK)
            .text((at, 12.0), SMALL, style, &label);
    }

    fn axis(&self, drawing: &mut Drawing) {
        let axis = drawing.mark("axis", 0, (0.0, self.baseline), Tone::NEUTRAL);
        axis.line((self.left, 0.0), (self.right, 0.0), Style::WIRE).text(
            (self.left - 8.0, 15.0),
            14.0,
            Style::END | Style::MUTED,
            "age",
        );
        let every = (30.0 / self.pitch).ceil() as usize;
        for (index, &AgeColumn { from, to }) in self.columns.iter().enumerate() {
            let tone = if (from..=to).any(|age| self.is_counting(age)) { Tone::NOW } else { Tone::NEUTRAL };
            let label = match (from == to, self.pitch) {
                _ if !index.is_multiple_of(every) => String::new(),
                (true, _) => from.to_string(),
                (false, 48.0..) => format!("{from}–{to}"),
                (false, _) => "…".into(),
            };
            let width = self.bar_width();
            let floor = self.floor(from) as f64 * self.scale;
            let mark = drawing.mark("column", index, (self.middle(index), self.baseline), tone);
            let height = self.baseline - self.top;
            mark.rect((2.0 - self.pitch / 2.0, -height), (self.pitch - 4.0, height + 26.0), Style::HIT)
                .stands_for(age_token(to), String::new());
            mark.rect((-width / 2.0, -floor), (width, floor), Style::PLINTH);
            mark.text(
                (0.0, 15.0),
                14.0,
                if tone == Tone::NEUTRAL { Style::MUTED } else { Style::TINT | Style::BOLD },
                &label,
            );
        }
    }

    fn desired(&self, drawing: &mut Drawing, desired: f64, is_known: bool) {
        let editing = self.viewport.editing || self.viewport.is_by_hand;
        let settings = self.snapshot.instance().settings;
        let tone = match self.snapshot.focus {
            Focus::DesiredSize => Tone::NOW,
            _ if is_known || editing => Tone::INK,
            _ => Tone::INK.hidden(),
        };
        let bytes = if desired < 0.0 { number(desired) } else { short_bytes(desired as u64) };
        let mark = drawing.mark("desired", 0, (self.left, self.y(desired.max(0.0) as u64)), tone).named("desired");
        if editing && settings.capacity > 0 {
            let scale = Scale::Linear(100.0 / settings.capacity as f64 / self.scale);
            let up = Axis {
                place: Place::field(RATIO.key),
                value: settings.ratio as f64,
                limit: HIGHEST_RATIO as f64,
                scale,
            };
            mark.rect((-GUTTER - 4.0, -34.0), (GUTTER + 2.0, 38.0), Style::BOX | Style::THIN).rect(
                (0.0, -10.0),
                (self.right - self.left, 20.0),
                Style::HIT,
            );
            mark.control(
                format!("Desired line, at {}%: desired {bytes}", settings.ratio),
                Gesture::Slide { across: None, up: Some(up) },
            );
        }
        mark.line((-4.0, 0.0), (self.right - self.left, 0.0), Style::WIRE | Style::DASHED);
        mark.text((-6.0, -23.0), SMALL, Style::END | Style::TINT, "desired").text(
            (-6.0, -7.0),
            14.0,
            Style::END | Style::TINT | Style::BOLD,
            &bytes,
        );
    }

    fn tone(&self, age: u32) -> Tone {
        match age {
            _ if self.is_counting(age) => Tone::NOW,
            _ if self.is_counted(age) => Tone::HELD,
            _ => Tone::HELD.plain(),
        }
    }

    fn tone_of(&self, object: &Object) -> Tone {
        let Snapshot { collection, step, .. } = *self.snapshot;
        let promoted = &collection.placements.promoted;
        match collection.objects_in(promoted).take(promoted.count_at(step)).position(|other| other.row == object.row) {
            _ if self.snapshot.is_broken(object) => Tone::BROKEN,
            _ if self.snapshot.survivor_in_focus().is_some_and(|survivor| survivor.row == object.row) => Tone::NOW,
            Some(place) if collection.placements.is_by_age(place, object) => Tone::PROMOTED,
            Some(_) => Tone::PROMOTED.overflow(),
            None => self.tone(object.age),
        }
    }

    fn objects(&self, drawing: &mut Drawing, objects: &[(Object, usize)]) {
        let snapshot = self.snapshot;
        let width = self.bar_width();
        let survivors: Vec<Object> =
            objects.iter().filter(|(_, step)| *step <= snapshot.step).map(|one| one.0).collect();
        for (index, survivor) in survivors.iter().enumerate() {
            let beneath: u64 =
                survivors[..index].iter().filter(|other| other.age == survivor.age).map(|other| other.size).sum();
            let home = (
                self.middle(self.index(survivor.age)) - width / 2.0,
                self.y(self.floor(survivor.age) + beneath + survivor.size),
            );
            let height = (survivor.size as f64 * self.scale).max(2.0);
            let name = snapshot.instance().label(survivor);
            let full = format!("{name} · {}", short_bytes(survivor.size));
            let fits = |text: &str| text_width(text, SMALL) < width - 4.0;
            let size = [short_bytes(survivor.size), tight_size(survivor.size)].into_iter().find(|size| fits(size));
            // Without room for both on one line, the size goes under the name.
            let (label, below) = match size.filter(|_| !fits(&full)) {
                Some(size) if height >= 34.0 => (fitted(&name, SMALL, width - 4.0), size),
                _ if fits(&full) => (full, String::new()),
                _ => (fitted(&name, SMALL, width - 4.0), String::new()),
            };
            let middle = height / 2.0 - if below.is_empty() { 0.0 } else { 7.5 };
            let mark = drawing.mark("object", survivor.row as usize, home, self.tone_of(survivor));
            mark.rect((0.0, 0.0), (width, height), Style::BOX)
                .stands_for(snapshot.instance().id(survivor).token(), tip(snapshot, survivor))
                .named(&snapshot.instance().label(survivor));
            mark.text(
                (width / 2.0, middle),
                14.0,
                Style::MONO,
                if height >= 14.0 && width >= 22.0 { &label } else { "" },
            );
            mark.text((width / 2.0, middle + 15.0), SMALL, Style::MONO, &below);
            // If the top object of a column is too thin for its label, that goes above it, until the running total
            // needs the place.
            let is_on_top = !survivors[index + 1..].iter().any(|other| other.age == survivor.age);
            let above = if width < 22.0 || !is_on_top || self.is_counted(survivor.age) {
                String::new()
            } else if self.viewport.conceals {
                // A student who is to predict the threshold needs the bytes of each age.
                let bytes = self.table.bytes(survivor.age);
                let figure = [tight_size(bytes), tighter_size(bytes)].into_iter().find(|figure| fits(figure));
                figure.unwrap_or_else(|| tighter_size(bytes).trim_end_matches('B').into())
            } else if height < 14.0 {
                label
            } else {
                String::new()
            };
            mark.text((width / 2.0, -9.0), SMALL, Style::MONO | Style::HALO, &above);
            if self.viewport.editing {
                let name = format!("{name} · {}, at age {}", short_bytes(survivor.size), survivor.age);
                mark.rect((0.0, height.min(12.0) - 12.0), (width, height.max(12.0)), Style::HIT)
                    .control(name, self.slide(survivor));
            }
        }
    }

    fn slide(&self, survivor: &Object) -> Gesture {
        let row = survivor.row as usize;
        let here = self.index(survivor.age);
        let table = self.snapshot.instance().table();
        let is_workload = self.snapshot.instance().workload.is_some();
        let place = Place::cell(table.key, row, size_column(table));
        let up = Axis {
            place,
            value: survivor.size as f64,
            limit: MOST_BYTES as f64,
            scale: Scale::Linear(1.0 / self.scale),
        };
        let ages = self.columns.iter().map(|column| column.from).chain(self.columns.last().map(|last| last.to + 1));
        let stops = ages.enumerate().map(|(index, age)| (self.middle(index) - self.middle(here), age.into())).collect();
        let across = Axis {
            place: Place::cell(SURVIVORS.key, row, 1),
            value: survivor.age.into(),
            limit: OLDEST_AGE as f64,
            scale: Scale::Stops(stops),
        };
        Gesture::Slide { across: (!is_workload).then_some(across), up: Some(up) }
    }

    fn bars(&self, drawing: &mut Drawing, sought: Option<&Object>) {
        let width = self.bar_width();
        let Snapshot { collection, step, .. } = *self.snapshot;
        let busy = sought.or(self.snapshot.survivor_in_focus()).map(|survivor| collection.copy_of(survivor).age);
        // Copies are made youngest first, so the table fills from its start.
        let copied = collection.given_threshold.map(|_| collection.placements.kept.bytes_at(step));
        let so_far =
            |age: u32| copied.map_or(u64::MAX, |copied| copied.saturating_sub(self.table.total(age.max(1) - 1)));
        let bars =
            self.columns.iter().map(|column| (column.from, self.table.bytes(column.from).min(so_far(column.from))));
        for (index, (age, bytes)) in bars.enumerate().filter(|(_, (_, bytes))| *bytes > 0) {
            let height = (bytes as f64 * self.scale).max(2.0);
            let label = tight_size(bytes);
            let at = (self.middle(index) - width / 2.0, self.y(self.floor(age) + bytes));
            let mark =
                drawing.mark("age", age as usize, at, if busy == Some(age) { Tone::NOW } else { self.tone(age) });
            mark.rect((0.0, 0.0), (width, height), Style::BOX)
                .stands_for(String::new(), format!("Age {age}: {}", amount(bytes)));
            mark.text(
                (width / 2.0, height / 2.0),
                SMALL,
                Style::MONO,
                if height >= 15.0 && text_width(&label, SMALL) < width { &label } else { "" },
            );
        }
    }

    /// Tells whether the count ends at the first total above the desired size. If it does not, a sign between the two
    /// would mislead.
    fn stops_where_it_should(&self, desired: f64) -> bool {
        let threshold = self.snapshot.collection.threshold;
        let maximum = self.snapshot.instance().settings.max_threshold;
        threshold.is_some_and(|found| found.value == self.table.true_threshold(desired.max(0.0) as u64, maximum))
    }

    /// Returns the left and right ends of the part of the chart that is on this column's side of the threshold's line.
    fn side_of(&self, index: usize) -> (f64, f64) {
        match self.threshold_line() {
            Some((_, x)) if x > self.middle(index) => (self.left, x - 5.0),
            Some((_, x)) => (x + 4.0, self.right),
            None => (self.left, self.right),
        }
    }

    /// Compares the total with the desired size, as in `6MB > 5MB`, unless that would mislead.
    fn comparison(&self, total: u64, desired: f64) -> Option<String> {
        let (left, right) = (tight_size(total), tight_size(desired.max(0.0) as u64));
        // Rounded, two large figures can look the same, and the sign between them would look wrong.
        (self.stops_where_it_should(desired) && (total as f64 == desired || left != right))
            .then(|| format!("{left} {} {right}", relation(total as f64, desired, ["<", "=", ">"])))
    }

    fn totals(&self, drawing: &mut Drawing, desired: f64) {
        // The labels are placed from the right, so that the latest one gets its room first.
        let mut free_up_to = self.right;
        for (index, column) in self.columns.iter().enumerate().rev().filter(|(_, column)| self.is_counted(column.from))
        {
            let total = self.table.total(column.from);
            let is_latest = self.index(self.counted) == index;
            let (start, end) = self.side_of(index);
            let comparison = if is_latest { self.comparison(total, desired) } else { None };
            let fits = |text: &String| text_width(text, 15.0) <= end - start;
            let label = comparison.filter(fits).unwrap_or_else(|| tight_size(total));
            let half = text_width(&label, 15.0) / 2.0;
            if is_latest || (2.0 * half < self.pitch && self.middle(index) + half < free_up_to) {
                // A label that the desired line would run through goes above that line.
                let y = self.y(total) - 12.0;
                let line = self.y(desired.max(0.0) as u64);
                let y = if (y - line).abs() < 9.0 { line - 11.0 } else { y };
                // The latest label is long. It grows to the right, away from the others.
                let x = self.middle(index) + (half + 4.0 - self.pitch / 2.0).max(0.0);
                let at = (x.max(start + half).min(end - half), y);
                free_up_to = at.0 - half;
                let tone = if self.is_counting(self.counted) && is_latest { Tone::NOW } else { Tone::INK };
                drawing.mark("total", index, at, tone).text(
                    (0.0, 0.0),
                    15.0,
                    Style::MONO | Style::HALO | Style::TINT | Style::BOLD,
                    &label,
                );
            }
        }
    }
}

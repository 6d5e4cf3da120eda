//! Draws the memory: Eden and the two survivor spaces in one row, and the old generation under them.

use super::contents::{MemoryArea, MemoryBlock, MemoryPosition, bytes_before, contents, old_bytes};
use super::marks::{OLD_GENERATION, SURVIVOR_SPACE, first_that_fits, prose_width};
use crate::snapshot::Snapshot;
use crate::words::survivor_spaces;
use faultline_base::number::short_bytes;
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Vec2, Viewport, fitted, path, text_width};

/// The room for a heading above a frame.
const HEADING: f64 = 22.0;
/// The radius of the circle that shows an object's age.
const BADGE: f64 = 9.0;
/// A young space takes at least this share of its row, however few its bytes, so that its heading fits.
const LEAST_SHARE: f64 = 0.26;
/// The frames of the lost objects and of the old generation are at least this wide, so that their headings fit.
const LEAST_LOST_WIDTH: f64 = 64.0;
const LEAST_OLD_WIDTH: f64 = 120.0;
const TALLEST_BLOCK: f64 = 120.0;

#[derive(Clone, Copy)]
pub struct SpaceSizes {
    block: f64,
    /// The distance between a frame and its blocks.
    inset: f64,
    /// The distance between two frames of a row.
    gap: f64,
    /// The distance between the rows, which the arrow of a copy runs through.
    aisle: f64,
}

impl SpaceSizes {
    /// Gives the sizes of a memory that leaves room for a chart under it.
    pub fn above_a_chart(viewport: Viewport) -> Self {
        let (inset, gap) = if viewport.is_narrow() { (2.0, 6.0) } else { (6.0, 20.0) };
        let (block, aisle) = if viewport.is_short() { (26.0, 0.0) } else { (44.0, 20.0) };
        Self { block, inset, gap, aisle }
    }

    /// Gives the sizes of a memory that has this height to itself.
    pub fn filling(viewport: Viewport, height: f64) -> Self {
        let least = Self { aisle: if viewport.is_short() { 24.0 } else { 48.0 }, ..Self::above_a_chart(viewport) };
        Self { block: (least.block + (height - least.height()) / 2.0).clamp(least.block, TALLEST_BLOCK), ..least }
    }

    pub fn height(self) -> f64 {
        2.0 * HEADING + self.young_height() + self.aisle + self.old_height()
    }

    fn young_height(self) -> f64 {
        BADGE + 2.0 + self.block + self.inset
    }

    fn old_height(self) -> f64 {
        self.block + 2.0 * self.inset
    }
}

#[derive(Clone, Copy)]
struct SpaceFrame {
    corner: Vec2,
    size: Vec2,
    /// The width that its heading may take.
    room: f64,
    /// The pixels for each byte.
    scale: f64,
}

struct MemoryPainter<'a> {
    snapshot: &'a Snapshot<'a>,
    sizes: SpaceSizes,
    /// The frame of each `MemoryArea`, in the order of its variants.
    frames: [SpaceFrame; 5],
}

pub fn draw(drawing: &mut Drawing, snapshot: &Snapshot, viewport: Viewport, sizes: SpaceSizes) {
    let [eden, from, to] = young_frames(snapshot, viewport, sizes);
    let [old, lost] = old_frames(snapshot, viewport, sizes, eden.scale);
    let memory = MemoryPainter { snapshot, sizes, frames: [eden, from, to, old, lost] };
    let blocks = contents(snapshot);
    memory.draw_young_frames(drawing);
    memory.draw_old_frames(drawing);
    for (spot, block) in blocks.iter() {
        memory.draw_block(drawing, *spot, block);
    }
    if sizes.aisle > 0.0 {
        for (spot, block) in blocks.iter() {
            memory.draw_arrow(drawing, *spot, block);
        }
    }
}

/// Returns the frames of Eden, the from-space and the to-space. All three have one scale, which holds for the whole
/// run.
fn young_frames(snapshot: &Snapshot, viewport: Viewport, sizes: SpaceSizes) -> [SpaceFrame; 3] {
    let history = &snapshot.history.collections;
    let [in_eden, in_from] = bytes_before(snapshot);
    let eden = history.iter().map(|collection| collection.born).fold(in_eden, u64::max);
    let capacity = snapshot.instance().settings.capacity;
    let survivor = history.iter().map(|collection| collection.bytes_copied()).fold(capacity.max(in_from), u64::max);

    let row = viewport.width - 2.0 * (viewport.margin() + sizes.gap);
    let share = (survivor as f64 / (eden + 2 * survivor).max(1) as f64).clamp(LEAST_SHARE, (1.0 - LEAST_SHARE) / 2.0);
    let (eden_room, survivor_room) = (row * (1.0 - 2.0 * share), row * share);
    let fitting = |room: f64, bytes: u64| (room - 2.0 * sizes.inset) / bytes.max(1) as f64;
    let scale = fitting(eden_room, eden).min(fitting(survivor_room, survivor));

    let frame = |left: f64, width: f64, room: f64| SpaceFrame {
        corner: (viewport.margin() + left, HEADING),
        size: (width, sizes.young_height()),
        room,
        scale,
    };
    let survivor_space = |number: usize, bytes: u64| {
        let left = eden_room + sizes.gap + number as f64 * (survivor_room + sizes.gap);
        frame(left, bytes as f64 * scale + 2.0 * sizes.inset, survivor_room)
    };
    let [from, to] = survivor_spaces(snapshot.index);
    // In a list of survivors, those of the from-space may exceed its capacity, so its frame grows to hold them.
    let from_bytes = if snapshot.instance().workload.is_some() { capacity } else { capacity.max(in_from) };
    [frame(0.0, eden_room, eden_room), survivor_space(from, from_bytes), survivor_space(to, capacity)]
}

/// Returns the frames of the old generation and of the lost objects. They keep the scale of the young spaces for as
/// long as they fit.
fn old_frames(snapshot: &Snapshot, viewport: Viewport, sizes: SpaceSizes, young_scale: f64) -> [SpaceFrame; 2] {
    let end = snapshot.last_step();
    let row = viewport.width - 2.0 * viewport.margin();
    let inner = 2.0 * sizes.inset;
    let lost = snapshot.history.losses(end).last().map(|loss| loss.end);
    let fitting = |taken: f64, bytes: u64| (row - inner - taken) / bytes.max(1) as f64;
    let old = old_bytes(snapshot, end)[0];
    let scale = young_scale.min(match lost {
        Some(lost) => fitting(sizes.gap + inner, old + lost)
            .min(fitting(sizes.gap + LEAST_LOST_WIDTH, old))
            .min(fitting(sizes.gap + LEAST_OLD_WIDTH, lost)),
        None => fitting(0.0, old),
    });
    let lost_width = (lost.unwrap_or(0) as f64 * scale + inner).max(LEAST_LOST_WIDTH);
    let has_lost = !snapshot.history.losses(snapshot.step).is_empty();
    let top = sizes.height() - sizes.old_height();
    [(0.0, if has_lost { row - lost_width - sizes.gap } else { row }), (row - lost_width, lost_width)].map(
        |(left, width)| SpaceFrame {
            corner: (viewport.margin() + left, top),
            size: (width, sizes.old_height()),
            room: width,
            scale,
        },
    )
}

impl MemoryPainter<'_> {
    fn frame(&self, area: MemoryArea) -> SpaceFrame {
        self.frames[area as usize]
    }

    /// Draws a frame, with the first of `titles` and the first of `notes` that fit.
    fn draw_frame(
        &self,
        drawing: &mut Drawing,
        key: (&str, usize),
        area: MemoryArea,
        tone: Tone,
        titles: &[String],
        notes: &[String],
    ) {
        let SpaceFrame { corner, size, room, .. } = self.frame(area);
        let title = first_that_fits(titles, room).or(titles.last().map(String::as_str)).unwrap_or_default();
        // Close to the next frame's title, a note would seem to belong to that.
        let is_crowded = self.sizes.gap < 10.0 && corner.0 + room < drawing.width - 10.0;
        let note = first_that_fits(notes, room - prose_width(title) - 8.0).filter(|_| !is_crowded).unwrap_or_default();
        let (strong, weak) =
            if tone == Tone::EMPTY { (Style::PLAIN, Style::MUTED) } else { (Style::TINT, Style::TINT) };
        let mark = drawing.mark(key.0, key.1, corner, tone).rect((0.0, 0.0), size, Style::FRAME);
        mark.text((0.0, -11.0), SMALL, Style::START | Style::BOLD | strong, title);
        mark.text((room, -11.0), SMALL, Style::END | weak, note);
        let (item, name) = match area {
            MemoryArea::To => (SURVIVOR_SPACE, "survivor space"),
            MemoryArea::Old => (OLD_GENERATION, "old generation"),
            MemoryArea::Eden => ("", "Eden"),
            MemoryArea::From | MemoryArea::Lost => ("", ""),
        };
        mark.named(name).item = item.into();
    }

    fn draw_young_frames(&self, drawing: &mut Drawing) {
        let Snapshot { collection, step, index, .. } = *self.snapshot;
        let capacity = self.snapshot.instance().settings.capacity;
        let [eden, from] = bytes_before(self.snapshot);
        let left_behind = |bytes| [if collection.is_over_at(step) { "free again".into() } else { short_bytes(bytes) }];
        self.draw_frame(drawing, ("eden", 0), MemoryArea::Eden, Tone::EMPTY, &["Eden".into()], &left_behind(eden));

        let copied = collection.placements.kept.bytes_at(step);
        let filling = [format!("{} of {}", short_bytes(copied), short_bytes(capacity)), short_bytes(copied)];
        for number in 0..2 {
            let (area, role, bytes, notes) = if number == survivor_spaces(index)[0] {
                (
                    MemoryArea::From,
                    "from",
                    if index > 0 { from } else { 0 },
                    &left_behind(from)[..usize::from(from > 0)],
                )
            } else {
                (MemoryArea::To, "to", copied, &filling[..])
            };
            let titles = [format!("Survivor {number} ({role})"), format!("S{number} ({role})")];
            // Either both survivor spaces have the long title, or neither has.
            let titles = &titles[usize::from(prose_width("Survivor 0 (from)") > self.frame(area).room)..];
            let tone = if bytes > capacity { Tone::BROKEN } else { Tone::EMPTY };
            self.draw_frame(drawing, ("survivor", number), area, tone, titles, notes);
        }
    }

    fn draw_old_frames(&self, drawing: &mut Drawing) {
        let [all, dead] = old_bytes(self.snapshot, self.snapshot.step);
        let size = short_bytes(all);
        let dead_size = short_bytes(dead);
        let notes = [
            format!("{size}, of which {dead_size} are dead and wait for a full collection"),
            format!("{size}, {dead_size} of it dead"),
            size,
        ];
        let titles = ["Old generation (drawn smaller)".into(), "Old generation".into()];
        let is_to_scale = self.frame(MemoryArea::Old).scale == self.frame(MemoryArea::Eden).scale;
        let titles = &titles[usize::from(is_to_scale)..];
        let notes = &notes[if dead > 0 { 0 } else { 2 }..];
        let for_an_estimate = ["in one possible run of the program".into(), "in one possible run".into()];
        let notes = if self.snapshot.history.is_estimate() { &for_an_estimate } else { notes };
        self.draw_frame(drawing, ("old", 0), MemoryArea::Old, Tone::EMPTY, titles, notes);

        let history = self.snapshot.history;
        if !history.losses(self.snapshot.last_step()).is_empty() {
            let tone = Tone { is_hidden: history.losses(self.snapshot.step).is_empty(), ..Tone::BROKEN.void() };
            self.draw_frame(drawing, ("lost", 0), MemoryArea::Lost, tone, &["Lost".into()], &["in no space".into()]);
        }
    }

    /// Returns the top left corner and the width of a block of this many bytes.
    fn place(&self, (area, offset): MemoryPosition, bytes: u64) -> (Vec2, f64) {
        let SpaceFrame { corner, size, scale, .. } = self.frame(area);
        let SpaceSizes { block, inset, .. } = self.sizes;
        let at = (corner.0 + inset + offset as f64 * scale, corner.1 + size.1 - inset - block);
        (at, (bytes as f64 * scale - inset / 2.0).max(2.0))
    }

    fn draw_block(&self, drawing: &mut Drawing, spot: MemoryPosition, block: &MemoryBlock) {
        let waiting_spot = block.arrival.filter(|_| block.tone.is_hidden).map(|(origin, _)| origin);
        let (at, width) = self.place(waiting_spot.unwrap_or(spot), block.bytes);
        let height = self.sizes.block;
        let mark = drawing.mark(&format!("{}-", block.key), 0, at, block.tone);
        mark.rect((0.0, 0.0), (width, height), Style::BOX)
            .stands_for(block.item.clone(), block.tip.clone())
            .named(&block.label);

        let age = if block.age > 0 && !block.tone.is_void { block.age.to_string() } else { String::new() };
        let short =
            if block.is_object && width >= 30.0 { fitted(&block.label, SMALL, width - 2.0) } else { String::new() };
        let labels = [&block.label, if block.is_object { &short } else { &age }];
        let label = labels.into_iter().find(|label| text_width(label, SMALL) <= width + 1.0).map_or("", String::as_str);
        let has_badge = block.is_object && !age.is_empty() && width >= 2.0 * BADGE - 4.0 && age.len() <= 2;
        let middle = (height / 2.0).max(if has_badge { BADGE + 7.0 } else { 0.0 });
        mark.text((width / 2.0, middle), SMALL, Style::MONO, label);
        let size = short_bytes(block.bytes);
        if height >= 60.0 && !label.is_empty() && prose_width(&size) <= width {
            mark.text((width / 2.0, middle + 19.0), SMALL, Style::MUTED, &size);
        }
        if block.tone == Tone::GONE && block.is_object && !label.is_empty() {
            let half = text_width(label, SMALL) / 2.0;
            mark.line((width / 2.0 - half, middle), (width / 2.0 + half, middle), Style::WIRE | Style::THIN);
        }
        if has_badge {
            let x = (width - BADGE).max(width / 2.0);
            mark.path(circle((x, 0.0), BADGE), Style::HEAD).text((x, 0.0), SMALL, Style::BOLD | Style::INVERSE, &age);
        }
    }

    /// Draws an arrow to the block, if this step has moved its object.
    fn draw_arrow(&self, drawing: &mut Drawing, spot: MemoryPosition, block: &MemoryBlock) {
        let Some((origin, _)) = block.arrival.filter(|(_, step)| *step == self.snapshot.step) else { return };
        let foot = |spot| {
            let ((x, y), width) = self.place(spot, block.bytes);
            (x + width / 2.0, y + self.sizes.block + 2.0)
        };
        let (start, end) = (foot(origin), foot(spot));
        let low = start.1 + self.sizes.inset + self.sizes.aisle + 4.0;
        let lean = (start.0 - end.0).clamp(-30.0, 30.0);
        let (end, last_bend) = match spot.0 {
            MemoryArea::To => (end, (end.0 + lean, low)),
            // An arrow into the lower row stops short of that row's heading.
            area => {
                ((end.0, self.frame(area).corner.1 - HEADING + 3.0), (end.0 + lean, start.1 + self.sizes.aisle / 2.0))
            }
        };
        let curve = path('M', &[start]) + &path('C', &[(start.0, low), last_bend, end]);
        // One line of the user's Python can move several objects.
        let earlier = drawing.marks.iter().filter(|mark| mark.key.starts_with("arrow")).count();
        drawing
            .mark("arrow", earlier, (0.0, 0.0), block.tone.inert())
            .path(curve, Style::WIRE)
            .arrowhead(last_bend, end);
    }
}

fn circle((x, y): Vec2, radius: f64) -> String {
    path('M', &[(x - radius, y)])
        + &format!("a{radius} {radius} 0 1 0 {0} 0a{radius} {radius} 0 1 0 -{0} 0", 2.0 * radius)
}

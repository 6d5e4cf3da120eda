//! The survivor space and the old generation, on one scale. Objects glide there from the chart.

use super::marks::{OLD_GENERATION, SURVIVOR_SPACE, is_detailed, tip};
use crate::base::number::short_bytes;
use crate::base::words::count;
use crate::labs::tenuring::breaches::Breach;
use crate::labs::tenuring::instance::Object;
use crate::labs::tenuring::snapshot::Snapshot;
use crate::picture::{Drawing, Mark, SMALL, Style, Tone, Vec2, Viewport, fitted, text_width};

/// The room for a heading above a frame.
const HEADING: f64 = 24.0;

const INSET: f64 = 3.0;
const GAP: f64 = 14.0;
/// Room for the heading of the lost objects.
const LOST_WIDTH: f64 = 96.0;

struct Spaces<'a> {
    snapshot: &'a Snapshot<'a>,
    homes: &'a [Vec2],
    /// Pixels for each byte.
    scale: f64,
    /// The room for each space.
    width: f64,
    bar: f64,
    lost_width: f64,
    // The top left corner of each frame.
    young: Vec2,
    old: Vec2,
    lost: Vec2,
}

fn are_side_by_side(viewport: Viewport) -> bool {
    viewport.width >= if viewport.is_short() { 420.0 } else { 700.0 }
}

fn bar_height(viewport: Viewport) -> f64 {
    match are_side_by_side(viewport) {
        _ if viewport.is_short() => 28.0,
        true => 48.0,
        false => 36.0,
    }
}

pub fn height(viewport: Viewport) -> f64 {
    (HEADING + bar_height(viewport) + 2.0) * if are_side_by_side(viewport) { 1.0 } else { 2.0 }
}

/// `homes` are the places of the survivors in the chart above.
pub fn draw(drawing: &mut Drawing, snapshot: &Snapshot, viewport: Viewport, top: f64, homes: &[Vec2]) {
    let (whole, bar) = (drawing.width - 2.0 * viewport.margin(), bar_height(viewport));
    let young = (viewport.margin(), top + HEADING);
    let (width, old) = match are_side_by_side(viewport) {
        true => (whole / 2.0 - GAP, (young.0 + whole / 2.0 + GAP, young.1)),
        false => (whole, (young.0, young.1 + height(viewport) / 2.0)),
    };
    let scale = pixels_per_byte(snapshot, width);
    let lost_width = (lost_bytes(snapshot, usize::MAX) as f64 * scale + 2.0 * INSET).max(LOST_WIDTH);
    let lost = (old.0 + width - lost_width, old.1);
    let spaces = Spaces { snapshot, homes, scale, width, bar, lost_width, young, old, lost };
    spaces.frames(drawing);
    if is_detailed(snapshot) { spaces.objects(drawing) } else { spaces.totals(drawing) }
}

fn lost_bytes(snapshot: &Snapshot, by_step: usize) -> u64 {
    snapshot.breached(Breach::Lost, by_step).map(|(survivor, _)| survivor.size).sum()
}

fn has_lost(snapshot: &Snapshot, by_step: usize) -> bool {
    snapshot.breached(Breach::Lost, by_step).next().is_some()
}

/// The largest scale at which both spaces fit at the end of the collection, so that it holds still between steps.
fn pixels_per_byte(snapshot: &Snapshot, width: f64) -> f64 {
    let placements = &snapshot.collection.placements;
    let (gap, heading) = if has_lost(snapshot, usize::MAX) { (GAP + 2.0 * INSET, LOST_WIDTH) } else { (0.0, 0.0) };
    let fitting = |taken: f64, bytes: u64| (width - 2.0 * INSET - taken) / bytes.max(1) as f64;
    fitting(0.0, snapshot.instance().settings.capacity.max(placements.kept.bytes()))
        .min(fitting(gap, placements.promoted.bytes() + lost_bytes(snapshot, usize::MAX)))
        .min(fitting(gap + heading, placements.promoted.bytes()))
}

impl Spaces<'_> {
    /// `widths` are those of the space and of its heading.
    fn frame<'a>(
        &self,
        drawing: &'a mut Drawing,
        (title, figures): (&str, &str),
        corner: Vec2,
        widths: [f64; 2],
        tone: Tone,
    ) -> &'a mut Mark {
        let fits = (text_width(title, SMALL) + text_width(figures, SMALL)) * 0.9 < widths[1];
        let (tint, note) = if tone == Tone::EMPTY { (Style::PLAIN, Style::MUTED) } else { (Style::TINT, Style::TINT) };
        let mark = drawing.mark(title, 0, corner, tone).rect((0.0, 0.0), (widths[0], self.bar), Style::FRAME);
        mark.text((0.0, -12.0), SMALL, Style::START | Style::BOLD | tint, title);
        mark.text((widths[1], -12.0), SMALL, Style::END | note, if fits { figures } else { "" })
    }
    /// So far: the bytes that are kept, promoted by age, and promoted in all.
    fn bytes(&self) -> [u64; 3] {
        let Snapshot { collection, step, .. } = *self.snapshot;
        let promoted = collection.placements.promoted.bytes_at(step);
        [collection.placements.kept.bytes_at(step), promoted.min(collection.bytes_by_age()), promoted]
    }

    fn frames(&self, drawing: &mut Drawing) {
        let ([kept, by_age, promoted], capacity) = (self.bytes(), self.snapshot.instance().settings.capacity);
        let widths = [capacity as f64 * self.scale + 2.0 * INSET, self.width];
        let tone = if kept > capacity { Tone::BROKEN } else { Tone::EMPTY };
        let figures = format!("{} of {}", short_bytes(kept), short_bytes(capacity));
        self.frame(drawing, ("Survivor space", &figures), self.young, widths, tone).item = SURVIVOR_SPACE.into();

        let shows_lost = has_lost(self.snapshot, self.snapshot.step);
        let width = if shows_lost { self.width - self.lost_width - GAP } else { self.width };
        let figures = match promoted - by_age {
            0 => format!("{} promoted", short_bytes(promoted)),
            overflowed => format!("{} promoted, {} overflowed", short_bytes(by_age), short_bytes(overflowed)),
        };
        let old = self.frame(drawing, ("Old generation", &figures), self.old, [width; 2], Tone::EMPTY);
        old.item = OLD_GENERATION.into();

        if has_lost(self.snapshot, usize::MAX) {
            let tone = if shows_lost { Tone::BROKEN.void() } else { Tone::BROKEN.void().hidden() };
            self.frame(drawing, ("Lost", "in neither space"), self.lost, [self.lost_width; 2], tone);
        }
    }

    fn totals(&self, drawing: &mut Drawing) {
        let [kept, by_age, promoted] = self.bytes();
        self.total(drawing, "kept", self.young, [0, kept], Tone::HELD);
        self.total(drawing, "promoted", self.old, [0, by_age], Tone::PROMOTED);
        self.total(drawing, "overflowed", self.old, [by_age, promoted], Tone::PROMOTED.overflow());
        self.total(drawing, "lost", self.lost, [0, lost_bytes(self.snapshot, self.snapshot.step)], Tone::BROKEN);
    }

    fn objects(&self, drawing: &mut Drawing) {
        let (collection, placements) = (self.snapshot.collection, &self.snapshot.collection.placements);
        for (key, space, corner) in
            [("kept", &placements.kept, self.young), ("promoted", &placements.promoted, self.old)]
        {
            for (place, placement) in space.0.iter().enumerate() {
                let tone = match key {
                    "kept" => Tone::HELD,
                    _ if place < placements.promoted_by_age => Tone::PROMOTED,
                    _ => Tone::PROMOTED.overflow(),
                };
                let placed = (placement.survivor as usize, placement.step as usize, space.bytes_of(place));
                self.object(drawing, (key, place), corner, placed, tone);
            }
        }
        let mut offset = 0;
        for (place, (survivor, step)) in self.snapshot.breached(Breach::Lost, usize::MAX).enumerate() {
            let index = collection.survivors.iter().position(|other| *other == survivor).unwrap_or(0);
            self.object(drawing, ("lost", place), self.lost, (index, step, offset), Tone::BROKEN);
            offset += survivor.size;
        }
    }

    fn total(&self, drawing: &mut Drawing, label: &str, corner: Vec2, [from, to]: [u64; 2], tone: Tone) {
        if to > from {
            let width = ((to - from) as f64 * self.scale).max(2.0);
            let mark = drawing.mark(label, 1, (corner.0 + INSET + from as f64 * self.scale, corner.1 + INSET), tone);
            mark.rect((0.0, 0.0), (width, self.bar - 2.0 * INSET), Style::BOX)
                .stands_for(String::new(), format!("{} {label}", count(to - from, "byte")));
            mark.text(
                (width / 2.0, self.bar / 2.0 - INSET),
                SMALL,
                Style::PLAIN,
                if text_width(label, SMALL) < width { label } else { "" },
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
        let (width, middle) = ((survivor.size as f64 * self.scale).max(2.0), self.bar / 2.0 - INSET);
        let name = snapshot.instance().label(survivor);
        let remarked = format!("{name} {}", if is_twice { "twice" } else { "overflowed" });
        let label = match width {
            ..20.0 => String::new(),
            _ if (is_twice || tone.is_overflow) && text_width(&remarked, SMALL) < width - 4.0 => remarked,
            _ => fitted(&name, SMALL, width - 2.0),
        };
        let mark = drawing.mark(&format!("{}{}-", key.0, snapshot.index), key.1, at, tone);
        mark.rect((0.0, 0.0), (width, 2.0 * middle), Style::BOX)
            .stands_for(snapshot.instance().id(survivor).token(), tip(snapshot, survivor));
        mark.text((width / 2.0, middle), SMALL, Style::MONO, &label);
    }
}

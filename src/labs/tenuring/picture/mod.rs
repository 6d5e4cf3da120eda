//! One collection, all collections over time, or a sweep of one setting.

mod ages;
mod charts;
mod spaces;

pub use charts::Sweep;

use super::algorithm::Event;
use super::audit::Breach;
use super::input::Survivor;
use super::run::Tenured;
use super::workload::Collection;
use crate::engine::Value;
use crate::engine::drawing::{Drawing, Meaning, Viewport, sought};
use crate::engine::form::{Field, Kind, Shape};
use crate::engine::words::{count, listed};

pub static SHOW: Field = Field::new("show", "Show", "collection, time, ratio or capacity", Shape::Single(Kind::Text));

/// With more survivors than this, bytes are drawn by age and by space rather than object by object.
const DRAWN_ONE_BY_ONE: usize = 48;

const LEGEND: &[Meaning] = &[
    ("now", "now", "The age or the object that this step is about."),
    ("held", "young", "Counted in the running total, or kept in the survivor space."),
    ("promoted", "by age", "Promoted to the old generation because it reached the threshold."),
    ("promoted overflow", "by overflow", "Promoted while still young, because the survivor space had no room for it."),
    ("broken", "broken", "Lost, or booked twice: every survivor must end in exactly one space."),
];

/// A collection at a step.
struct Moment<'a> {
    run: &'a Tenured,
    index: usize,
    now: &'a Collection,
    step: usize,
    event: Option<Event>,
    viewport: Viewport,
}

impl Moment<'_> {
    fn is_detailed(&self) -> bool {
        self.now.survivors.len() <= DRAWN_ONE_BY_ONE
    }

    /// The survivor that this step is about.
    fn busy(&self) -> Option<usize> {
        match self.event? {
            Event::Promote { survivor, .. } | Event::Stay { survivor, .. } | Event::Fits { survivor, .. } => {
                Some(survivor as usize)
            }
            _ => None,
        }
    }

    /// The survivors with this breach by a step, and the steps.
    fn breached(&self, breach: Breach, step: usize) -> impl Iterator<Item = (Survivor, usize)> {
        let end = self.run.history.get(self.index + 1).map_or(step, |next| step.min(next.first_step - 1));
        let findings = self.run.findings_between(breach.check(), self.now.first_step, end).iter();
        findings
            .filter(move |finding| finding.breach == breach)
            .filter_map(|finding| Some((finding.survivor?, finding.step as usize)))
    }

    fn is_broken(&self, survivor: &Survivor) -> bool {
        [Breach::Lost, Breach::Twice]
            .into_iter()
            .any(|breach| self.breached(breach, self.step).any(|(other, _)| other == *survivor))
    }

    fn tip(&self, survivor: &Survivor) -> String {
        format!("{}: age {}, {}", self.run.input.label(survivor), survivor.age, count(survivor.size, "byte"))
    }

    fn token(&self, survivor: &Survivor) -> String {
        self.run.input.ids[survivor.object as usize].token()
    }

    fn describe(&self) -> String {
        let (books, survivors) = (&self.now.books, &self.now.survivors);
        let [kept, promoted] = [&books.kept, &books.promoted].map(|space| {
            let booked = space.0[..space.count_at(self.step)].iter();
            listed(booked.map(|booking| self.run.input.label(&survivors[booking.survivor as usize])), 12)
        });
        let threshold = books.threshold.filter(|(step, _)| *step as usize <= self.step);
        let threshold = threshold.map_or("not found yet".into(), |(_, threshold)| threshold.to_string());
        let all = listed(survivors.iter().map(|survivor| format!("({})", self.tip(survivor))), 12);
        format!(
            "Survivors: {all}. Threshold: {threshold}. In the survivor space: {kept}. In the old generation: {promoted}."
        )
    }
}

pub fn draw(run: &Tenured, step: usize, view: &Value, viewport: Viewport) -> Drawing {
    let is_workload = run.input.workload.is_some();
    let default = if is_workload { "time" } else { "collection" };
    let views =
        [("time", "Over time"), ("collection", "Collection"), ("ratio", "Vary ratio"), ("capacity", "Vary capacity")];
    let views = &views[usize::from(!is_workload)..];
    let shown = view.get(SHOW.key).text().filter(|shown| views.iter().any(|view| view.0 == *shown)).unwrap_or(default);

    let mut drawing = Drawing::new(viewport, LEGEND);
    for &(name, label) in views {
        drawing.switch(label, name == shown, SHOW.key, (name != default).then_some(name).into());
    }
    let index = run.collection_at(step);
    let moment = Moment { run, index, now: &run.history[index], step, event: run.trace.event(step), viewport };
    match if viewport.conceals { "collection" } else { shown } {
        "time" => charts::over_time(&mut drawing, &moment),
        "collection" => collection(&mut drawing, &moment, view),
        setting => charts::sweep(&mut drawing, &moment, setting == "ratio"),
    }
    drawing
}

fn collection(drawing: &mut Drawing, moment: &Moment, view: &Value) {
    let spaces_top = drawing.height - spaces::HEIGHT;
    let is_sought =
        |name| moment.now.survivors.iter().find(|survivor| moment.run.input.ids[survivor.object as usize] == name);
    let found = sought(view).filter(|_| !moment.is_detailed()).map(is_sought);
    let homes = ages::draw(drawing, moment, spaces_top - 34.0, found);
    spaces::draw(drawing, moment, spaces_top, &homes);
    drawing.description = moment.describe();
    drawing.is_partial = !moment.is_detailed();
    drawing.editing_help = match moment.run.input.workload {
        None => "Drag objects (sideways: age; up: size) or the desired line. Arrow keys work too.",
        Some(_) => "Drag an object up or down for its size. Drag the desired line. Arrow keys work too.",
    };
}

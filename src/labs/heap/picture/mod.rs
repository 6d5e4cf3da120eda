//! The heap as a tree and as an array. A record is the same item in both.

mod strips;
mod tree;

use super::algorithm::{Event, parent_of};
use super::audit::is_out_of_order;
use super::input::{INDEX, OPS, Operation, Record, SLOTS, true_parent};
use super::run::Repaired;
use crate::engine::drawing::{Drawing, Gesture, Mark, Meaning, Viewport, sought};
use crate::engine::edit::{Button, Edit};
use crate::engine::form::{Field, Kind, Shape};
use crate::engine::words::{listed_of, number};
use crate::engine::{Place, Value};
use tree::Tree;

pub static SHOW: Field =
    Field::new("show", "Show", "ways: which way each slot’s erase would go", Shape::Single(Kind::Text));
pub static TOP: Field = Field::new("top", "Top", "The slot at the top of a large tree.", Shape::Single(Kind::Number));

const LEGEND: &[Meaning] = &[
    ("now", "now", "The record that is being erased or moved."),
    ("held", "compared", "The record that it is compared with in this step."),
    ("void", "hole", "A slot with no record in it."),
    ("broken", "broken", "A parent above a smaller child, with no repair under way."),
];

/// The heap at a step.
struct Moment<'a> {
    run: &'a Repaired,
    step: usize,
    event: Option<Event>,
    viewport: Viewport,
    /// The slot of the moving record, or of the hole.
    focus: Option<usize>,
    /// The slots that it is compared with.
    others: Vec<usize>,
}

impl<'a> Moment<'a> {
    fn new(run: &'a Repaired, step: usize, viewport: Viewport) -> Self {
        let event = run.trace.event(step);
        let parent =
            |slot: u32| (slot > 0).then(|| parent_of(slot as usize, run.extent(step), &run.program).ok()).flatten();
        let others = match event {
            Some(Event::Direction { slot, .. } | Event::Rise { slot, .. }) => parent(slot).into_iter().collect(),
            Some(Event::Pick { slot, .. }) => vec![2 * slot as usize + 1, 2 * slot as usize + 2],
            Some(Event::Sink { child: other, .. } | Event::Swap { from: other, .. }) => vec![other as usize],
            _ => Vec::new(),
        };
        Self { run, step, event, viewport, focus: focus(run, step), others }
    }

    fn record(&self, slot: usize) -> Option<Record> {
        self.run.record(slot, self.step)
    }

    /// Whether the slot is below a larger key, and no repair is seeing to that.
    fn is_broken(&self, slot: usize) -> bool {
        let busy = self.run.busy_slot(self.step);
        is_out_of_order(self.run, slot, self.step) && busy != Some(slot) && busy != Some(true_parent(slot))
    }

    fn tone(&self, slot: usize) -> &'static str {
        match slot {
            _ if self.is_broken(slot) => "broken",
            _ if self.focus == Some(slot) && self.event != Some(Event::Done) => "now",
            _ if self.others.contains(&slot) => "held",
            _ => "ink",
        }
    }

    /// The record that the present operation took out.
    fn removed(&self) -> Option<Record> {
        let (operation, start) = self.run.operation(self.step)?;
        start.old.filter(|_| matches!(operation, Operation::Pop | Operation::Erase(_)))
    }

    /// Makes a mark stand for a record, and offers to erase it or to change its key.
    fn offer(&self, mark: &mut Mark, record: Record, slot: Option<usize>) {
        let (input, label) = (&self.run.input, self.run.label(record));
        let place = slot.map_or("out of the heap".into(), |slot| format!("slot {slot}"));
        mark.stands_for(input.name(record.id).token(), format!("{label}, {place}"));
        if self.viewport.editing {
            let done = &input.operations[..self.run.journal.operation_at(self.step).map_or(0, |index| index + 1)];
            let set_by = done
                .iter()
                .rposition(|done| matches!(done, Operation::Push(set) | Operation::Update(set) if set.id == record.id));
            let place =
                set_by.map_or(Place::cell(SLOTS.key, record.id as usize, 1), |row| Place::cell(OPS.key, row, 2));
            mark.control(format!("Change the key of {label}"), Gesture::Type(place, number(record.key)));
        } else if !input.is_script {
            mark.press(format!("Erase {label}"), Edit::Set(Place::field(INDEX.key), record.id.into()));
        }
    }
}

fn focus(run: &Repaired, step: usize) -> Option<usize> {
    match run.trace.event(step) {
        None if step == 0 => match run.input.operations[..] {
            [Operation::Erase(slot)] if !run.input.is_script => Some(slot as usize),
            _ => None,
        },
        None | Some(Event::Done) => focus(run, step - 1),
        Some(Event::AtRoot) => Some(0),
        Some(Event::Rise { slot, .. } | Event::Sink { slot, .. } | Event::AtLeaf { slot }) => Some(slot as usize),
        Some(_) => run.busy_slot(step),
    }
}

pub fn draw(run: &Repaired, step: usize, view: &Value, viewport: Viewport) -> Drawing {
    let moment = Moment::new(run, step, viewport);
    let mut drawing = Drawing::new(viewport, LEGEND);
    let shows_ways = view.get(SHOW.key).text() == Some("ways");
    // The arrows are about the heap as it stands, which is the input only at the first step.
    let start = (!shows_ways && !run.input.is_script).then_some(Edit::Seek(0));
    let toggle = [Edit::View(SHOW.key, (!shows_ways).then_some("ways").into())].into_iter().chain(start);
    drawing.switches.push((Button::new("Which way?", Edit::All(toggle.collect())), shows_ways));

    let found = sought(view)
        .and_then(|name| run.input.ids.iter().position(|id| *id == name))
        .and_then(|id| run.handle(id as u32, step));
    let top = view.get(TOP.key).number().map(|top| top as usize);
    let mut tree = Tree::new(&moment, found.or(moment.focus), top.filter(|_| found.is_none()));
    drawing.is_partial = tree.is_folded;
    if tree.is_folded && top.is_some() {
        drawing.switch("Follow the repair", false, TOP.key, Value::Null);
    }

    let slots = tree.slots_for_array(found.or(moment.focus));
    let strips = strips::height(&moment, &slots);
    drawing.height = drawing.height.max(strips + tree.least_height());
    tree.fit(drawing.height - strips);
    tree.draw(&mut drawing, shows_ways, found);
    let strips_top = drawing.height - strips;
    strips::draw(&mut drawing, &moment, &slots, strips_top);

    let told = |&slot: &usize| {
        format!("slot {slot}: {}", moment.record(slot).map_or("empty".into(), |record| run.label(record)))
    };
    drawing.description =
        format!("The heap, by slot: {}.", listed_of(slots.iter().map(told).collect(), run.largest_size));
    drawing.editing_help = "Choose a record to type its new key.";
    drawing
}

//! The code as it is shown, and the sentence of each step.

use super::algorithm::Event;
use super::audit::Breach;
use super::books::AgeTable;
use super::conditions as ask;
use super::input::{OBJECTS, SURVIVORS, Survivor};
use super::run::Tenured;
use super::workload::Collection;
use crate::engine::lab::Narration;
use crate::engine::rules::Question;
use crate::engine::words::{code, count, grouped, number, relation, strong};

pub static CODE: [&str; 11] = [
    "threshold = max_threshold",
    "desired = {desired}",
    "for age in 1 to max_threshold:",
    "  total += bytes of that age",
    "  if {crossed}: stop at this age",
    "for each survivor:",
    "  if {promote}: promote",
    "youngest first, if {stay}:",
    "  if {fits}: keep",
    "  else: promote",
    "done",
];

pub static WORKLOAD_CODE: [&str; 11] = {
    let mut code = CODE;
    code[0] = "the dead go; the living age by one";
    code[10] = "on to the next collection";
    code
};

const AGAINST: [&str; 3] = ["below", "exactly at", "above"];

struct Teller<'a> {
    run: &'a Tenured,
    now: &'a Collection,
    table: &'a AgeTable,
    step: usize,
    desired: f64,
}

pub fn narrate(run: &Tenured, step: usize) -> Narration {
    let index = run.collection_at(step);
    let now = &run.history[index];
    let desired = now.books.desired.map_or(0.0, |(_, desired)| desired);
    let teller = Teller { run, now, table: &run.tables[index], step, desired };
    match run.trace.event(step) {
        None => Narration::new(1, teller.start()),
        Some(Event::Begin) => Narration::new(1, teller.begin(index + 1)),
        Some(Event::Desired(_)) => teller.desired(),
        Some(Event::Age { age, crossed }) => teller.age(age, crossed),
        Some(Event::Threshold { crossed }) => teller.threshold(crossed),
        Some(Event::Promote { survivor, yes }) => teller.about(survivor, |object| teller.promote(object, yes)),
        Some(Event::Stay { survivor, yes }) => teller.about(survivor, |object| teller.stay(object, yes)),
        Some(Event::Fits { survivor, yes }) => teller.about(survivor, |object| teller.fits(object, yes)),
        Some(Event::Done) => Narration::new(11, teller.done()),
    }
}

impl Teller<'_> {
    fn start(&self) -> String {
        let input = &self.run.input;
        let space = count(input.settings.capacity, "byte");
        match &input.workload {
            Some(workload) => format!(
                "A program makes {} over {}. The survivor space holds {space}.",
                strong(count(input.ids.len(), "object")),
                count(workload.collections, "collection")
            ),
            None if input.ids.is_empty() => {
                format!("No object survived this collection. The survivor space holds {space}.")
            }
            None => format!(
                "{} survived a collection, {} in all. Each must go to the survivor space, which holds {space}, or to the old generation.",
                strong(count(input.ids.len(), "object")),
                count(self.table.older(0), "byte")
            ),
        }
    }

    fn begin(&self, number: usize) -> String {
        let Collection { died_young, died_old, survivors, .. } = self.now;
        format!(
            "{}: {} died young, and {} after promotion. {} survived, now one older.",
            strong(format!("Collection {number}")),
            count(*died_young, "byte"),
            grouped(*died_old),
            count(survivors.len(), "young object")
        )
    }

    fn desired(&self) -> Narration {
        let settings = self.run.input.settings;
        let question = ask::desired(settings);
        let rounding = if (settings.capacity * settings.ratio).is_multiple_of(100) { "" } else { ", rounded down," };
        let sentence = format!(
            "{}% of {}{rounding} is {}{} the desired size is {}. The objects that stay young should take no more.",
            settings.ratio,
            count(settings.capacity, "byte"),
            grouped(settings.true_desired()),
            self.run.program.so(question),
            strong(self.shown_desired())
        );
        Narration::new(2, sentence).asking(question)
    }

    fn shown_desired(&self) -> String {
        if self.desired < 0.0 { number(self.desired) } else { grouped(self.desired as u64) }
    }

    fn age(&self, age: u32, crossed: bool) -> Narration {
        let (total, bytes) = (self.table.total(age), self.table.bytes(age));
        let question = ask::crossed(total, self.desired, age, bytes, self.table.older(age));
        let adds = if bytes == 0 {
            "nothing: the total stays".into()
        } else {
            format!("{}: the total is", count(bytes, "byte"))
        };
        let sentence = format!(
            "Age {age} adds {adds} {}. That is {} the desired {}{} {}.",
            strong(grouped(total)),
            relation(total as f64, self.desired, ["below", "exactly at, but not above,", "above"]),
            self.shown_desired(),
            self.run.program.so(question),
            if crossed { "the count stops here" } else { "this age is not the threshold" }
        );
        Narration::new(5, sentence).asking(question)
    }

    fn threshold(&self, crossed: bool) -> Narration {
        let threshold = strong(format!("the threshold is {}", self.now.threshold()));
        if crossed {
            Narration::new(
                5,
                format!(
                    "The count stopped at age {}, so {threshold}. Objects of that age or older should be promoted.",
                    self.now.threshold()
                ),
            )
        } else {
            Narration::new(3, format!("No age up to the maximum stopped the count, so {threshold}, the maximum."))
        }
    }

    fn about(&self, survivor: u32, tell: impl Fn(&Survivor) -> Narration) -> Narration {
        let object = &self.now.survivors[survivor as usize];
        let table = if self.run.input.workload.is_some() { &OBJECTS } else { &SURVIVORS };
        let mut told = tell(object).about(table.key, object.object as usize);
        for finding in self.run.findings_between(0, self.step, self.step) {
            told.sentence += &match finding.breach {
                Breach::Lost => format!(" It was not promoted either: {}.", strong("it is lost")),
                _ => format!(" It had been promoted already: {}.", strong("it is booked twice")),
            };
        }
        told
    }

    fn by_age(&self, object: &Survivor, question: Question, decision: &str) -> String {
        let threshold = self.now.threshold();
        format!(
            "{} has age {}, {} the threshold of {threshold}{} {decision}.",
            strong(self.run.input.label(object)),
            object.age,
            relation(object.age.into(), threshold.into(), AGAINST),
            self.run.program.so(question)
        )
    }

    fn promote(&self, object: &Survivor, yes: bool) -> Narration {
        let question = ask::promote(object, self.now.threshold());
        let decision = if yes { "it is promoted to the old generation" } else { "it is not promoted by age" };
        Narration::new(7, self.by_age(object, question, decision)).asking(question)
    }

    fn stay(&self, object: &Survivor, yes: bool) -> Narration {
        let question = ask::stay(object, self.now.threshold());
        let decision =
            if yes { "it is offered to the survivor space" } else { "it is not offered to the survivor space" };
        Narration::new(8, self.by_age(object, question, decision)).asking(question)
    }

    fn fits(&self, object: &Survivor, yes: bool) -> Narration {
        let (settings, used) = (self.run.input.settings, self.now.books.kept.bytes_at(self.step - 1));
        let question = ask::fits(used, object, settings, self.desired);
        let sentence = format!(
            "With {} the space would hold {} bytes, {} its capacity of {}{} {}.",
            strong(self.run.input.label(object)),
            code(format!("{used} + {} = {}", object.size, used + object.size)),
            relation((used + object.size) as f64, settings.capacity as f64, ["within", "exactly", "more than"]),
            grouped(settings.capacity),
            self.run.program.so(question),
            if yes { "it is kept" } else { "it overflows into the old generation" }
        );
        Narration::new(if yes { 9 } else { 10 }, sentence).asking(question)
    }

    fn done(&self) -> String {
        let (books, history) = (&self.now.books, &self.run.history);
        let sum = |bytes: fn(&Collection) -> u64| grouped(history.iter().map(bytes).sum());
        let mut sentence = if self.run.input.workload.is_some() && self.step == self.run.trace.outline.last {
            format!(
                "Done. Over {}, {} bytes were copied and {} promoted, of which {} then died in the old generation.",
                count(history.len(), "collection"),
                strong(sum(|one| one.books.kept.bytes())),
                strong(sum(|one| one.books.promoted.bytes())),
                strong(sum(|one| one.died_old))
            )
        } else {
            format!(
                "Done, with a threshold of {}: {} kept ({}), {} promoted by age and {} by overflow.",
                strong(self.now.threshold()),
                count(books.kept.0.len(), "object"),
                count(books.kept.bytes(), "byte"),
                grouped(books.promoted_by_age as u64),
                grouped((books.promoted.0.len() - books.promoted_by_age) as u64)
            )
        };
        if let Some(finding) = self.run.findings_between(0, self.now.first_step, self.step).first() {
            let who = strong(finding.survivor.map(|survivor| self.run.input.label(&survivor)).unwrap_or_default());
            sentence += &match finding.breach {
                Breach::Lost => format!(" But {who} is lost, though the program still uses it."),
                _ => format!(" But {who} now exists twice, and its copies can drift apart."),
            };
        }
        sentence
    }
}

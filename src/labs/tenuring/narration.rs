//! The code as it is shown, and the sentence of each step.

use super::breaches::{Breach, ONE_SPACE_EACH};
use super::collection::Collection;
use super::conditions;
use super::instance::Object;
use super::moves::Event;
use super::run::Run;
use crate::base::number::{grouped, number};
use crate::base::words::{code, count, relation, strong};
use crate::rules::ConditionCall;
use crate::run::Narration;

pub static CODE: [&str; 11] = [
    "threshold = max_threshold; total = 0",
    "desired = {desired}",
    "for age in 1 to max_threshold:",
    "  total += bytes of that age",
    "  if {crossed}: threshold = age; stop",
    "for each survivor:",
    "  if {promote}: promote",
    "youngest first, if {stay}:",
    "  if {fits}: keep",
    "  else: promote",
    "done",
];

pub static WORKLOAD_CODE: [&str; 11] = {
    let mut code = CODE;
    code[0] = "age the living; threshold = max_threshold; total = 0";
    code[10] = "on to the next collection";
    code
};

const AGAINST: [&str; 3] = ["below", "exactly at", "above"];

struct Narrator<'a> {
    run: &'a Run,
    collection: &'a Collection,

    step: usize,
    desired: f64,
}

pub fn narrate(run: &Run, step: usize) -> Narration {
    let index = run.history.collection_at(step);
    let collection = &run.history.collections[index];
    let desired = collection.desired.map_or(0.0, |found| found.value);
    let narrator = Narrator { run, collection, step, desired };
    match run.steps.event(step) {
        None => Narration::new(1, narrator.start()),
        Some(Event::Begin) => Narration::new(1, narrator.begin(index + 1)),
        Some(Event::Desired(_)) => narrator.desired(),
        Some(Event::Age { age, crossed }) => narrator.age(age, crossed),
        Some(Event::Threshold { crossed }) => narrator.threshold(crossed),
        Some(Event::Promote { survivor, yes }) => narrator.about(survivor, |object| narrator.promote(object, yes)),
        Some(Event::Stay { survivor, yes }) => narrator.about(survivor, |object| narrator.stay(object, yes)),
        Some(Event::Fits { survivor, yes }) => narrator.about(survivor, |object| narrator.fits(object, yes)),
        Some(Event::Done) => Narration::new(11, narrator.done()),
    }
}

impl Narrator<'_> {
    fn start(&self) -> String {
        let input = &self.run.history.instance;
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
                count(self.collection.ages.older(0), "byte")
            ),
        }
    }

    fn begin(&self, number: usize) -> String {
        let Collection { died_young, died_old, survivors, .. } = self.collection;
        format!(
            "{}: {} died young, and {} after promotion. {} survived, now one older.",
            strong(format!("Collection {number}")),
            count(*died_young, "byte"),
            grouped(*died_old),
            count(survivors.len(), "young object")
        )
    }

    fn desired(&self) -> Narration {
        let settings = self.run.history.instance.settings;
        let call = conditions::desired(settings);
        let rounding = if (settings.capacity * settings.ratio).is_multiple_of(100) { "" } else { ", rounded down," };
        let sentence = format!(
            "{}% of {}{rounding} is {}{} the desired size is {}. The objects that stay young should take no more.",
            settings.ratio,
            count(settings.capacity, "byte"),
            grouped(settings.true_desired()),
            self.run.rules.connective(call),
            strong(self.shown_desired())
        );
        Narration::new(2, sentence).asking(call)
    }

    fn shown_desired(&self) -> String {
        if self.desired < 0.0 { number(self.desired) } else { grouped(self.desired as u64) }
    }

    fn age(&self, age: u32, crossed: bool) -> Narration {
        let (total, bytes) = (self.collection.ages.total(age), self.collection.ages.bytes(age));
        let call = conditions::crossed(&self.collection.ages, age, self.desired);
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
            self.run.rules.connective(call),
            if crossed { "the count stops here" } else { "this age is not the threshold" }
        );
        Narration::new(5, sentence).asking(call)
    }

    fn threshold(&self, crossed: bool) -> Narration {
        let threshold = strong(format!("the threshold is {}", self.collection.final_threshold()));
        if crossed {
            Narration::new(
                5,
                format!(
                    "The count stopped at age {}, so {threshold}. Objects of that age or older should be promoted.",
                    self.collection.final_threshold()
                ),
            )
        } else {
            Narration::new(3, format!("No age up to the maximum stopped the count, so {threshold}, the maximum."))
        }
    }

    fn about(&self, survivor: u32, tell: impl Fn(&Object) -> Narration) -> Narration {
        let object = &self.collection.survivors[survivor as usize];
        let table = self.run.history.instance.table();
        let mut told = tell(object).about(table.key, object.row as usize);
        for finding in self.run.history.findings(ONE_SPACE_EACH, self.step..=self.step) {
            told.sentence += &match finding.breach {
                Breach::Lost => format!(" It was not promoted either: {}.", strong("it is lost")),
                _ => format!(" It had been promoted already: {}.", strong("it is booked twice")),
            };
        }
        told
    }

    fn by_age(&self, object: &Object, call: ConditionCall, decision: &str) -> String {
        let threshold = self.collection.final_threshold();
        format!(
            "{} has age {}, {} the threshold of {threshold}{} {decision}.",
            strong(self.run.history.instance.label(object)),
            object.age,
            relation(object.age.into(), threshold.into(), AGAINST),
            self.run.rules.connective(call)
        )
    }

    fn promote(&self, object: &Object, yes: bool) -> Narration {
        let call = conditions::promote(object, self.collection.final_threshold());
        let decision = if yes { "it is promoted to the old generation" } else { "it is not promoted by age" };
        Narration::new(7, self.by_age(object, call, decision)).asking(call)
    }

    fn stay(&self, object: &Object, yes: bool) -> Narration {
        let call = conditions::stay(object, self.collection.final_threshold());
        let decision =
            if yes { "it is offered to the survivor space" } else { "it is not offered to the survivor space" };
        Narration::new(8, self.by_age(object, call, decision)).asking(call)
    }

    fn fits(&self, object: &Object, yes: bool) -> Narration {
        let (settings, used) =
            (self.run.history.instance.settings, self.collection.placements.kept.bytes_at(self.step - 1));
        let call = conditions::fits(used, object, settings, self.desired);
        let sentence = format!(
            "With {} the space would hold {} bytes, {} its capacity of {}{} {}.",
            strong(self.run.history.instance.label(object)),
            code(format!("{used} + {} = {}", object.size, used + object.size)),
            relation((used + object.size) as f64, settings.capacity as f64, ["within", "exactly", "more than"]),
            grouped(settings.capacity),
            self.run.rules.connective(call),
            if yes { "it is kept" } else { "it overflows into the old generation" }
        );
        Narration::new(if yes { 9 } else { 10 }, sentence).asking(call)
    }

    fn done(&self) -> String {
        let (placements, history) = (&self.collection.placements, &self.run.history.collections);
        let sum = |bytes: fn(&Collection) -> u64| grouped(history.iter().map(bytes).sum());
        let mut sentence = if self.run.history.instance.workload.is_some() && self.step == self.run.steps.outline.last {
            format!(
                "Done. Over {}, {} bytes were copied and {} promoted, of which {} then died in the old generation.",
                count(history.len(), "collection"),
                strong(sum(|one| one.placements.kept.bytes())),
                strong(sum(|one| one.placements.promoted.bytes())),
                strong(sum(|one| one.died_old))
            )
        } else {
            format!(
                "Done, with a threshold of {}: {} kept ({}), {} promoted by age and {} by overflow.",
                strong(self.collection.final_threshold()),
                count(placements.kept.0.len(), "object"),
                count(placements.kept.bytes(), "byte"),
                grouped(placements.promoted_by_age as u64),
                grouped((placements.promoted.0.len() - placements.promoted_by_age) as u64)
            )
        };
        if let Some(finding) = self.run.history.findings(ONE_SPACE_EACH, self.collection.first_step..=self.step).first()
        {
            let who =
                strong(finding.survivor.map(|survivor| self.run.history.instance.label(&survivor)).unwrap_or_default());
            sentence += &match finding.breach {
                Breach::Lost => format!(" But {who} is lost, though the program still uses it."),
                _ => format!(" But {who} now exists twice, and its copies can drift apart."),
            };
        }
        sentence
    }
}

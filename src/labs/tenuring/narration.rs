//! The code as it is shown, and the sentence of each step.

use super::breaches::{Breach, ONE_SPACE_EACH};
use super::collection::{Collection, Placements};
use super::conditions;
use super::instance::Object;
use super::moves::Event;
use super::run::Run;
use crate::base::number::{grouped, number};
use crate::base::words::{code, count, item, relation, strong};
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
    "for each, youngest first, if {stay}:",
    "  if {fits}: copy to survivor space",
    "  else: promote  # overflow",
    "done",
];

pub static WORKLOAD_CODE: [&str; 11] = {
    let mut code = CODE;
    code[0] = "add 1 to each age; threshold = max_threshold; total = 0";
    code[10] = "go on to the next collection";
    code
};

const AGAINST: [&str; 3] = ["below", "equal to", "above"];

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
                "A program creates {} over {}. Those still in use are copied to a survivor space of {space}, or \
                 promoted to the old generation.",
                strong(count(input.ids.len(), "object")),
                count(workload.collections, "garbage collection")
            ),
            None if input.ids.is_empty() => {
                format!("No object survived this collection. The survivor space holds {space}.")
            }
            None => format!(
                "{} ({}) survived a garbage collection. Each must be copied to the survivor space of {space}, or \
                 promoted to the old generation.",
                strong(count(input.ids.len(), "object")),
                count(self.collection.ages.older(0), "byte")
            ),
        }
    }

    fn begin(&self, number: usize) -> String {
        let Collection { died_young, died_old, survivors, .. } = self.collection;
        let dead = match died_young {
            0 => "no young bytes are freed".into(),
            _ => format!("dead objects ({}) are left behind", count(*died_young, "byte")),
        };
        let living = match survivors.len() {
            0 => "no young object survives".into(),
            1 => "1 survivor gets one collection older".into(),
            many => format!("{} get one collection older", count(many, "survivor")),
        };
        let mut sentence = format!("{}: {dead}, and {living}.", strong(format!("Collection {number}")));
        if *died_old > 0 {
            sentence += &format!(" The old generation has {}, promoted too early.", count(*died_old, "more dead byte"));
        }
        sentence
    }

    fn desired(&self) -> Narration {
        let settings = self.run.history.instance.settings;
        let call = conditions::desired(settings);
        let rounding = if (settings.capacity * settings.ratio).is_multiple_of(100) { "" } else { ", rounded down," };
        let sentence = format!(
            "{}% of {}{rounding} is {}{} the desired size is {}: the most that should stay in the survivor space.",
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
        let adds = if bytes == 0 { "nothing".into() } else { count(bytes, "byte") };
        let sentence = format!(
            "Age {age} adds {adds}, for a total of {}. That {} the desired {}{} {}.",
            strong(grouped(total)),
            relation(total as f64, self.desired, ["is below", "only equals", "is above"]),
            self.shown_desired(),
            self.run.rules.connective(call),
            if crossed { "this age is the threshold" } else { "this age is not the threshold" }
        );
        Narration::new(5, sentence).asking(call)
    }

    fn threshold(&self, crossed: bool) -> Narration {
        const MEANING: &str = "Objects of that age or older should be promoted to the old generation.";
        let threshold = strong(self.collection.final_threshold());
        if crossed {
            Narration::new(5, format!("The tenuring threshold is {threshold}. {MEANING}"))
        } else {
            Narration::new(3, format!("No age was chosen, so the threshold is the maximum, {threshold}. {MEANING}"))
        }
    }

    fn named(&self, object: &Object) -> String {
        let instance = &self.run.history.instance;
        item(&instance.id(object).token(), instance.label(object))
    }

    fn about(&self, survivor: u32, tell: impl Fn(&Object) -> Narration) -> Narration {
        let object = &self.collection.survivors[survivor as usize];
        let table = self.run.history.instance.table();
        let mut told = tell(object).about(table.key, object.row as usize);
        for finding in self.run.history.findings(ONE_SPACE_EACH, self.step..=self.step) {
            told.sentence += &match finding.breach {
                Breach::Lost => format!(" It was not promoted either: {}.", strong("it is lost")),
                _ => format!(" It was already promoted: {}.", strong("it now exists twice")),
            };
        }
        told
    }

    fn by_age(&self, object: &Object, call: ConditionCall, decision: &str) -> String {
        let threshold = self.collection.final_threshold();
        format!(
            "{} has age {}, {} the threshold of {threshold}{} {decision}.",
            self.named(object),
            object.age,
            relation(object.age.into(), threshold.into(), AGAINST),
            self.run.rules.connective(call)
        )
    }

    fn promote(&self, object: &Object, yes: bool) -> Narration {
        let call = conditions::promote(object, self.collection.final_threshold());
        let decision = if yes { "it is promoted to the old generation" } else { "it is not promoted for its age" };
        Narration::new(7, self.by_age(object, call, decision)).asking(call)
    }

    fn stay(&self, object: &Object, yes: bool) -> Narration {
        let call = conditions::stay(object, self.collection.final_threshold());
        let decision =
            if yes { "it goes to the survivor space if it fits" } else { "it does not go to the survivor space" };
        Narration::new(8, self.by_age(object, call, decision)).asking(call)
    }

    fn fits(&self, object: &Object, yes: bool) -> Narration {
        let (settings, used) =
            (self.run.history.instance.settings, self.collection.placements.kept.bytes_at(self.step - 1));
        let call = conditions::fits(used, object, settings, self.desired);
        let sentence = format!(
            "With {}, the survivor space needs {} of its {}{} {}.",
            self.named(object),
            code(format!("{used} + {} = {}", object.size, used + object.size)),
            count(settings.capacity, "byte"),
            self.run.rules.connective(call),
            if yes { "the object is copied there" } else { "the object overflows into the old generation" }
        );
        Narration::new(if yes { 9 } else { 10 }, sentence).asking(call)
    }

    /// The sums over all collections of a workload.
    fn totals(&self) -> String {
        let collections = &self.run.history.collections;
        let sum = |bytes: fn(&Collection) -> u64| collections.iter().map(bytes).sum::<u64>();
        let early = match sum(|one| one.died_old) {
            0 => String::new(),
            dead => format!(". Of those, {} were promoted too early: they died later", strong(grouped(dead))),
        };
        format!(
            "Done. In {}, the collector copied {} and promoted {}{early}.",
            count(collections.len(), "collection"),
            strong(count(sum(|one| one.placements.kept.bytes()), "byte")),
            strong(grouped(sum(|one| one.placements.promoted.bytes())))
        )
    }

    fn outcome(&self) -> String {
        let Placements { kept, promoted, promoted_by_age, .. } = &self.collection.placements;
        let overflow = match promoted.0.len() - promoted_by_age {
            0 => String::new(),
            objects => format!(" ({} by overflow)", grouped(objects as u64)),
        };
        format!(
            "With a threshold of {}, this collection kept {} ({}) and promoted {}{overflow}.",
            strong(self.collection.final_threshold()),
            count(kept.0.len(), "object"),
            count(kept.bytes(), "byte"),
            grouped(promoted.0.len() as u64)
        )
    }

    fn done(&self) -> String {
        let mut sentence = match self.run.history.instance.workload {
            None => format!("Done. {}", self.outcome()),
            Some(_) if self.step == self.run.steps.outline.last => self.totals(),
            Some(_) => self.outcome(),
        };
        if let Some(finding) = self.run.history.findings(ONE_SPACE_EACH, self.collection.first_step..=self.step).first()
        {
            let who = finding.survivor.map(|survivor| self.named(&survivor)).unwrap_or_default();
            sentence += &match finding.breach {
                Breach::Lost => format!(" But {who} is lost, though the program still uses it."),
                _ => format!(" But {who} was copied twice, and the copies can come to differ."),
            };
        }
        sentence
    }
}

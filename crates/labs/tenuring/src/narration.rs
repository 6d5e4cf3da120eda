//! The sentence of each step.

use super::breaches::{Breach, ONE_SPACE_EACH};
use super::collection::{Collection, Placements};
use super::conditions;
use super::estimate::CostRanges;
use super::history::Totals;
use super::instance::Object;
use super::listing::Listing;
use super::moves::Event;
use super::run::TenuringRecording;
use super::threshold_words::ThresholdWords;
use super::words::{amount, figure, sum, survivor_spaces};
use faultline_base::number::grouped;
use faultline_base::sentence::{item, monospace, strong};
use faultline_base::words::{count, relation};
use faultline_base::{Sentence, sentence};
use faultline_core::code::ConditionCall;
use faultline_core::run::Narration;

const AGAINST: [&str; 3] = ["below", "equal to", "above"];

struct CollectionNarrator<'a> {
    run: &'a TenuringRecording,
    collection: &'a Collection,
    index: usize,
    lines: &'static Listing,
    step: usize,
    desired: f64,
}

pub fn narrate(run: &TenuringRecording, step: usize) -> Narration {
    let index = run.history.collection_at(step);
    let collection = &run.history.collections[index];
    let desired = collection.desired.map_or(0.0, |found| found.value);
    let lines = Listing::of(&run.history.instance);
    let narrator = CollectionNarrator { run, collection, index, lines, step, desired };
    match run.steps.event(step) {
        None => Narration::new(1, narrator.start()),
        Some(Event::Allocate) => Narration::new(1, narrator.allocate()),
        Some(Event::Begin) => Narration::new(lines.begin, narrator.begin()),
        Some(Event::Desired(_)) => narrator.desired(),
        Some(Event::Age { age, crossed }) => narrator.age(age, crossed),
        Some(Event::Threshold { crossed }) => narrator.threshold(crossed),
        Some(Event::Promote { survivor, yes }) => narrator.about(survivor, |object| narrator.promote(object, yes)),
        Some(Event::Stay { survivor, yes }) => narrator.about(survivor, |object| narrator.stay(object, yes)),
        Some(Event::Fits { survivor, yes }) => narrator.about(survivor, |object| narrator.fits(object, yes)),
        Some(Event::Done) => Narration::new(lines.code.len(), narrator.done()),
    }
}

impl CollectionNarrator<'_> {
    fn start(&self) -> Sentence {
        let input = &self.run.history.instance;
        let space = amount(input.settings.capacity);
        match &input.workload {
            Some(_) if self.run.history.is_estimate() => sentence!(
                "These objects are made up to fit the age tables of a log, so this is {}. The first garbage \
                 collection is about to begin.",
                strong("only one possible run")
            ),
            Some(_) if input.is_hotspot() => sentence!(
                "The program has created {} in {}, where all new objects go. Eden is full, so the first garbage \
                 collection is about to begin.",
                self.newborn(),
                strong("Eden")
            ),
            Some(workload) => sentence!(
                "A program creates {} over {}. Those still in use are copied to a survivor space of {space}, or \
                 promoted to the old generation.",
                strong(count(input.ids.len(), "object")),
                count(workload.collections, "garbage collection")
            ),
            None if input.ids.is_empty() => {
                sentence!("No object survived this collection. The survivor space holds {space}.")
            }
            None => sentence!(
                "{} ({}) survived a garbage collection. Each must be copied to the survivor space of {space}, or \
                 promoted to the old generation.",
                strong(count(input.ids.len(), "object")),
                amount(self.collection.survivor_ages.older(0))
            ),
        }
    }

    fn newborn(&self) -> Sentence {
        sentence!("{} ({})", strong(count(self.collection.newborn.len(), "object")), amount(self.collection.born))
    }

    fn allocate(&self) -> Sentence {
        let [from, to] = survivor_spaces(self.index);
        sentence!(
            "The program runs on, and creates {} in Eden. The survivor spaces have swapped roles: the next collection \
             copies from Survivor {from} to Survivor {to}.",
            self.newborn()
        )
    }

    fn begin(&self) -> Sentence {
        let Collection { died_young, died_old, survivors, given_threshold, .. } = self.collection;
        let dead = match died_young {
            0 => "no young bytes are freed".into(),
            _ => sentence!("dead objects ({}) are left behind", amount(*died_young)),
        };
        let living = match (survivors.len(), given_threshold) {
            (0, _) => "no young object survives".into(),
            (1, Some(_)) => "1 object survives".into(),
            (1, None) => "1 survivor gets one collection older".into(),
            (many, Some(_)) => sentence!("{} survive", count(many, "object")),
            (many, None) => sentence!("{} get one collection older", count(many, "survivor")),
        };
        let mut sentence = sentence!("{}: {dead}, and {living}.", strong(format!("Collection {}", self.index + 1)));
        if *died_old > 0 && !self.run.history.is_estimate() {
            sentence +=
                sentence!(" In the old generation, {} that were promoted too early have died.", amount(*died_old));
        }
        sentence
    }

    fn threshold_words(&self) -> ThresholdWords<'_> {
        let settings = self.run.history.instance.settings;
        ThresholdWords { code: &self.run.code, settings, ages: self.collection.ages(), desired: self.desired }
    }

    fn desired(&self) -> Narration {
        let (sentence, call) = self.threshold_words().desired();
        Narration::new(self.lines.desired, sentence).asking(call)
    }

    fn age(&self, age: u32, crossed: bool) -> Narration {
        let (sentence, call) = self.threshold_words().age(age, crossed);
        Narration::new(self.lines.crossed, sentence).asking(call)
    }

    fn threshold(&self, crossed: bool) -> Narration {
        let is_for_the_next = self.collection.given_threshold.is_some();
        let sentence = ThresholdWords::found(self.collection.final_threshold(), crossed, is_for_the_next);
        Narration::new(if crossed { self.lines.crossed } else { self.lines.none_crossed }, sentence)
    }

    fn named(&self, object: &Object) -> Sentence {
        let instance = &self.run.history.instance;
        item(&instance.id(object).token(), instance.label(object))
    }

    fn about(&self, survivor: u32, tell: impl Fn(&Object) -> Narration) -> Narration {
        let object = &self.collection.survivors[survivor as usize];
        let table = self.run.history.instance.table();
        let mut told = tell(object).about(table.key, object.row as usize);
        for finding in self.run.history.findings(ONE_SPACE_EACH, self.step..=self.step) {
            told.sentence += &match finding.breach {
                Breach::Lost => sentence!(" It was not promoted either: {}.", strong("it is lost")),
                _ => sentence!(" It was already promoted: {}.", strong("it now exists twice")),
            };
        }
        told
    }

    fn by_age(&self, object: &Object, call: ConditionCall, decision: &str) -> Sentence {
        let threshold = self.collection.threshold_in_use();
        sentence!(
            "{} has age {}, {} the threshold of {threshold}{} {decision}.",
            self.named(object),
            object.age,
            relation(object.age.into(), threshold.into(), AGAINST),
            self.run.code.connective(call)
        )
    }

    fn promote(&self, object: &Object, yes: bool) -> Narration {
        let call = conditions::promote(object, self.collection.threshold_in_use());
        let decision = if yes { "it is promoted to the old generation" } else { "it is too young to be promoted yet" };
        Narration::new(self.lines.promote, self.by_age(object, call, decision)).asking(call)
    }

    fn stay(&self, object: &Object, yes: bool) -> Narration {
        let call = conditions::stay(object, self.collection.threshold_in_use());
        let decision =
            if yes { "it goes to the survivor space if it fits" } else { "it does not go to the survivor space" };
        Narration::new(self.lines.stay, self.by_age(object, call, decision)).asking(call)
    }

    fn fits(&self, object: &Object, yes: bool) -> Narration {
        let settings = self.run.history.instance.settings;
        let used = self.collection.placements.kept.bytes_at(self.step - 1);
        let call = conditions::fits(used, object, settings, self.desired);
        let sentence = sentence!(
            "With {}, the survivor space needs {} of its {}{} {}.",
            self.named(object),
            monospace(sum(used, object.size)),
            amount(settings.capacity),
            self.run.code.connective(call),
            match (yes, self.collection.given_threshold) {
                (true, Some(_)) => sentence!("the object is copied there, and now has age {}", object.age + 1),
                (true, None) => "the object is copied there".into(),
                (false, _) => "the object overflows into the old generation".into(),
            }
        );
        Narration::new(if yes { self.lines.copy } else { self.lines.overflow }, sentence).asking(call)
    }

    /// Returns the closing sentence of a workload, with the sums over all of its collections.
    fn totals(&self) -> Sentence {
        let collections = &self.run.history.collections;
        if let Some(CostRanges { copied, promoted }) = self.run.history.forecast_costs() {
            let [copied, promoted] = [copied, promoted].map(|bytes| strong(bytes.after_a_verb()));
            return sentence!("Done. With these settings, the JVM would copy {copied} and promote {promoted}.");
        }
        let Totals { copied, by_age, by_overflow, .. } = Totals::of(collections, usize::MAX);
        sentence!(
            "Done. In {}, the collector copied {} and promoted {}.",
            count(collections.len(), "collection"),
            strong(amount(copied)),
            strong(amount(by_age + by_overflow))
        )
    }

    fn too_early(&self) -> Sentence {
        match Totals::of(&self.run.history.collections, usize::MAX).died_old {
            _ if self.run.history.is_estimate() => " A log does not show how much of that is too early.".into(),
            0 => Sentence::default(),
            dead => sentence!(
                " Of those, {} were promoted too early, and lie dead in the old generation.",
                strong(figure(dead))
            ),
        }
    }

    fn outcome(&self) -> Sentence {
        let Placements { kept, promoted, promoted_by_age, .. } = &self.collection.placements;
        let overflow = match promoted.0.len() - promoted_by_age {
            0 => Sentence::default(),
            objects => sentence!(" ({} by overflow)", grouped(objects as u64)),
        };
        if self.collection.given_threshold.is_some() {
            return sentence!(
                "This collection copied {} and promoted {}{overflow}. Eden and Survivor {} can be used again.",
                count(kept.0.len(), "object"),
                grouped(promoted.0.len() as u64),
                survivor_spaces(self.index)[0]
            );
        }
        sentence!(
            "With a threshold of {}, this collection kept {} ({}) and promoted {}{overflow}.",
            strong(self.collection.final_threshold()),
            count(kept.0.len(), "object"),
            amount(kept.bytes()),
            grouped(promoted.0.len() as u64)
        )
    }

    fn done(&self) -> Sentence {
        let history = &self.run.history;
        let is_summary = history.instance.workload.is_some() && self.step == self.run.steps.outline.last;
        let since = if is_summary { 0 } else { self.collection.first_step };
        let harm = history.findings(ONE_SPACE_EACH, since..=self.step).first().map(|finding| {
            let who = finding.survivor.map(|survivor| self.named(&survivor)).unwrap_or_default();
            match finding.breach {
                Breach::Lost if is_summary => sentence!(" But {who} was lost while the program still used it."),
                Breach::Lost => sentence!(" But {who} is lost, though the program still uses it."),
                _ => sentence!(" But {who} was copied twice, and the copies can come to differ."),
            }
        });
        match history.instance.workload {
            None => sentence!("Done. {}{}", self.outcome(), harm.unwrap_or_default()),
            Some(_) if is_summary => self.totals() + &harm.unwrap_or_else(|| self.too_early()),
            Some(_) => self.outcome() + &harm.unwrap_or_default(),
        }
    }
}

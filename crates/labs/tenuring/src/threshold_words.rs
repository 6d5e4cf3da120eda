//! The sentences of the steps that find a threshold, which are the same for every kind of input.

use super::age_table::AgeTable;
use super::conditions;
use super::input::Settings;
use super::words::{amount, figure};
use faultline_base::number::number;
use faultline_base::sentence::strong;
use faultline_base::words::relation;
use faultline_base::{Sentence, sentence};
use faultline_core::code::{CompiledCode, ConditionCall};

pub struct ThresholdWords<'a> {
    pub code: &'a CompiledCode,
    pub settings: Settings,
    pub ages: &'a AgeTable,
    /// The desired size, as the code has worked it out.
    pub desired: f64,
}

impl ThresholdWords<'_> {
    pub fn desired(&self) -> (Sentence, ConditionCall) {
        let settings = self.settings;
        let call = conditions::desired(settings);
        let rounding = if (settings.capacity * settings.ratio).is_multiple_of(100) { "" } else { ", rounded down," };
        let sentence = sentence!(
            "{}% of {}{rounding} is {}{} the desired size is {}: the most that should stay in the survivor space.",
            settings.ratio,
            amount(settings.capacity),
            figure(settings.true_desired()),
            self.code.connective(call),
            strong(self.shown_desired())
        );
        (sentence, call)
    }

    fn shown_desired(&self) -> String {
        if self.desired < 0.0 { number(self.desired) } else { figure(self.desired as u64) }
    }

    pub fn age(&self, age: u32, crossed: bool) -> (Sentence, ConditionCall) {
        let (total, bytes) = (self.ages.total(age), self.ages.bytes(age));
        let call = conditions::crossed(self.ages, age, self.desired);
        let adds = if bytes == 0 { "nothing".into() } else { amount(bytes) };
        let sentence = sentence!(
            "Age {age} adds {adds}, for a total of {}. That {} the desired {}{} {}.",
            strong(figure(total)),
            relation(total as f64, self.desired, ["is below", "only equals", "is above"]),
            self.shown_desired(),
            self.code.connective(call),
            if crossed { "this age is the threshold" } else { "this age is not the threshold" }
        );
        (sentence, call)
    }

    /// `crossed` tells whether some age was chosen, and `is_for_the_next` whether the next collection is the first to
    /// use the threshold.
    pub fn found(threshold: u32, crossed: bool, is_for_the_next: bool) -> Sentence {
        let threshold = strong(threshold);
        let meaning = if is_for_the_next {
            "The next collection should promote the objects of that age or older."
        } else {
            "Objects of that age or older should be promoted to the old generation."
        };
        if crossed {
            sentence!("The tenuring threshold is {threshold}. {meaning}")
        } else {
            sentence!("No age was chosen, so the threshold is the maximum, {threshold}. {meaning}")
        }
    }
}

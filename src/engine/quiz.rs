//! Predicting: a question about what a run does next.

use super::drawing::{Drawing, Gesture, Mark, Shape};
use super::lab::Run;
use super::rules::{Preset, Rules};
use super::scene::Scene;
use super::words::{code, listed, strong};

/// An answer has a bit for each option.
pub const MOST_OPTIONS: usize = 24;
/// In place of an answer: the lecturer had it shown.
pub const SHOWN: u32 = 1 << MOST_OPTIONS;

/// Hand-ins hold answers by step and option, so both are part of the link format.
#[derive(Clone, Debug, PartialEq)]
pub struct Quiz {
    pub prompt: String,
    /// Each with the items of the picture that stand for it, between `|`s.
    pub options: Vec<(String, String)>,
    /// Whether any number of options may be chosen, rather than one.
    pub is_multiple: bool,
    pub answer: u32,
    /// The step that shows the answer, and whose sentence gives the reason.
    pub reveal: usize,
}

impl Quiz {
    /// About the step after `step`, with two options.
    pub fn either(prompt: String, options: [(&str, String); 2], is_first: bool, step: usize) -> Self {
        let options = options.map(|(label, item)| (label.into(), item)).into();
        Self { prompt, options, is_multiple: false, answer: if is_first { 1 } else { 2 }, reveal: step + 1 }
    }

    pub fn yes_or_no(prompt: String, yes: bool, step: usize) -> Self {
        Self::either(prompt, [("Yes", String::new()), ("No", String::new())], yes, step)
    }

    pub fn in_words(&self, answer: u32) -> String {
        let chosen = self.options.iter().enumerate().filter(|(index, _)| answer >> index & 1 == 1);
        listed(chosen.map(|(_, option)| option.0.clone()).collect::<Vec<_>>().into_iter(), 8)
    }

    /// Says whether an answer to this quiz, asked at `step`, is right. A wrong one that a wrong preset would give is named.
    pub fn feedback(&self, answer: u32, step: usize, scene: &Scene, run: &dyn Run) -> String {
        if answer == self.answer {
            return strong("✓ Right.");
        }
        if answer == SHOWN {
            return strong(format!("The answer: {}.", self.in_words(self.answer)));
        }
        let (given, right) = (self.in_words(answer), self.in_words(self.answer));
        let would_say_so = |rules: &Rules| {
            let other =
                scene.run(rules).ok().filter(|other| run.parts_from(&**other).is_some_and(|parting| parting >= step));
            other
                .and_then(|other| other.quiz(step))
                .is_some_and(|theirs| theirs.prompt == self.prompt && theirs.in_words(theirs.answer) == given)
        };
        let diagnose = |preset: &Preset| {
            let Some((condition, source)) = preset.changes.first() else {
                return " The correct code would do that, but these rules differ.".into();
            };
            let slot = scene.about().conditions.iter().find(|slot| slot.name == *condition);
            let instead = slot.map(|slot| format!(" in place of {}", code(slot.correct))).unwrap_or_default();
            format!(" Code with {}{instead} makes that mistake.", code(source))
        };
        let diagnosis = scene.about().all_presets().find(|preset| would_say_so(&Rules::Preset(preset))).map(diagnose);
        format!("{}{}", strong(format!("✕ Not “{given}”, but “{right}”.")), diagnosis.unwrap_or_default())
    }

    /// Lays a target over each item that stands for an option.
    pub fn offer_in(&self, drawing: &mut Drawing, picked: u32) {
        let mut targets = Vec::new();
        for (index, (label, item)) in self.options.iter().enumerate().filter(|(_, option)| !option.1.is_empty()) {
            for mark in drawing
                .marks
                .iter()
                .filter(|mark| !mark.item.is_empty() && item.split('|').any(|item| mark.item == item))
            {
                let shape = match mark.shapes.first() {
                    Some(&Shape::Rect { x, y, width, height, .. }) => {
                        Shape::Rect { x, y, width, height, class: "offer" }
                    }
                    Some(&Shape::Circle { radius, .. }) => Shape::Circle { radius: radius + 4.0, class: "offer" },
                    _ => continue,
                };
                let tone = if picked >> index & 1 == 1 { "picked" } else { "" };
                let mut target = Mark {
                    key: format!("offer-{}", mark.key),
                    x: mark.x,
                    y: mark.y,
                    tone,
                    shapes: vec![shape],
                    tip: label.clone(),
                    ..Mark::default()
                };
                target.control(format!("Answer: {label}"), Gesture::Choose(index));
                targets.push(target);
            }
        }
        drawing.marks.extend(targets);
    }
}

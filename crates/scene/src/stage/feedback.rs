//! A quiz in the picture, and the verdict on its answer.

use crate::{Predictions, Scene};
use faultline_base::Sentence;
use faultline_base::sentence::strong;
use faultline_core::code::Preset;
use faultline_core::host::Runner;
use faultline_core::picture::drawing::Control;
use faultline_core::picture::{Drawing, Gesture, Mark, Shape, Tone};
use faultline_core::run::Run;
use faultline_core::run::quiz::{Quiz, SHOWN};

/// Lays a target over each mark that stands for one of a quiz's options, so that the answer can be given in the
/// picture.
pub fn offer_options(options: &[(String, String)], drawing: &mut Drawing, picked: u32) {
    let mut targets = Vec::new();
    for (index, (label, items)) in options.iter().enumerate() {
        let stands_for_it = |mark: &&Mark| !mark.item.is_empty() && items.split('|').any(|item| mark.item == item);
        for mark in drawing.marks.iter().filter(stands_for_it) {
            let Some(outline) = mark.shapes.first().and_then(Shape::outline_of_an_offer) else { continue };
            targets.push(Mark {
                key: format!("offer-{}", mark.key),
                x: mark.x,
                y: mark.y,
                tone: if picked >> index & 1 == 1 { Tone::PICKED } else { Tone::NEUTRAL },
                shapes: vec![outline],
                tip: label.clone(),
                control: Some(Control { label: format!("Answer: {label}"), action: Gesture::Choose(index) }),
                ..Mark::default()
            });
        }
    }
    drawing.marks.extend(targets);
}

/// Says whether the answer that this step reveals was right. `run` is the scene's own.
pub async fn feedback_at(
    step: usize,
    predictions: &Predictions,
    scene: &Scene,
    run: &dyn Run,
    runner: &Runner,
) -> Option<Sentence> {
    let asked = predictions.answers.iter().map(|(asked, _)| *asked).filter(|&asked| asked < step).max()?;
    let quiz = run.quiz(asked).filter(|quiz| quiz.reveal == step)?;
    let right = quiz.in_words(quiz.answer);
    Some(match predictions.answer_at(asked)? {
        answer if answer == quiz.answer => strong("✓ Right."),
        SHOWN => strong(format!("The answer: {right}.")),
        answer => {
            let given = quiz.in_words(answer);
            let diagnosis = preset_behind(answer, asked, scene, run, runner).await.map(diagnose);
            strong(format!("✕ Not “{given}”, but “{right}”.")) + &diagnosis.unwrap_or_default()
        }
    })
}

/// Finds the first preset that does the same as `run` up to the question at step `asked`, and then gives this answer.
pub async fn preset_behind(
    answer: u32,
    asked: usize,
    scene: &Scene,
    run: &dyn Run,
    runner: &Runner,
) -> Option<&'static Preset> {
    let quiz = run.quiz(asked)?;
    let is_the_same =
        |theirs: Quiz| theirs.prompt == quiz.prompt && theirs.in_words(theirs.answer) == quiz.in_words(answer);
    for preset in scene.code_template().presets() {
        let Ok(other) = scene.run(&preset.code(), runner).await else { continue };
        let agrees_so_far = run.first_difference(&*other).is_some_and(|step| step >= asked);
        if agrees_so_far && other.quiz(asked).is_some_and(is_the_same) {
            return Some(preset);
        }
    }
    None
}

/// Gives the sentence for a preset that does what the user wrongly predicted.
fn diagnose(preset: &Preset) -> String {
    if preset.changes.is_empty() {
        " The correct code would do that, but this code is different.".into()
    } else {
        known_mistake(preset.mistake)
    }
}

/// Gives a sentence that names a known mistake. It follows the reason why an answer is wrong.
pub fn known_mistake(words: &str) -> String {
    format!(" That matches a known mistake: {words}.")
}

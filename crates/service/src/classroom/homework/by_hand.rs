//! “Do it yourself”: the rounds of a scene, the verdict on each, and the frame that shows one.

use crate::classroom::grade::Slip;
use faultline_base::words::strong;
use faultline_base::{Error, Result, limits};
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_core::lab::questions::{Round, Rounds};
use faultline_core::picture::Viewport;
use faultline_scene::Scene;
use faultline_scene::stage::feedback::{known_mistake, offer_options};
use faultline_scene::stage::timeline::Timeline;
use faultline_scene::stage::{Frame, FrameOptions, ShownRound, Side};
use std::rc::Rc;

const MOST_ROUNDS: usize = 30;

pub async fn rounds(scene: &Scene, runner: &Runner) -> Result<Rounds> {
    let rounds = rounds_under(scene, &Code::correct(), runner).await?;
    limits::at_most(rounds.len(), MOST_ROUNDS, "parts to do by hand")?;
    if rounds.is_empty() { Err(Error::invalid("this input leaves nothing to do by hand")) } else { Ok(rounds) }
}

async fn rounds_under(scene: &Scene, code: &Code, runner: &Runner) -> Result<Rounds> {
    scene.lab.whole().teaching.rounds(&scene.input, scene.code_template().compile(code)?, runner).await
}

/// None if the picks are right.
pub async fn slip(scene: &Scene, index: usize, round: &dyn Round, picks: &[u32], runner: &Runner) -> Option<Slip> {
    let given = round.outcome(picks);
    if given == round.outcome(&round.solution()) || round.also_right(picks).is_some() {
        return None;
    }
    let mut of_a_preset = None;
    for preset in scene.code_template().wrong_presets {
        let theirs = rounds_under(scene, &preset.code(), runner).await.unwrap_or_default();
        let Some(theirs) = theirs.get(index) else { continue };
        if theirs.start() == round.start() && round.outcome(&theirs.solution()) == given {
            of_a_preset = Some(preset.mistake);
            break;
        }
    }
    let misconception =
        || round.misconception().filter(|(_, picks)| round.outcome(picks) == given).map(|(words, _)| words);
    Some(Slip { correction: round.correction(picks), mistake: of_a_preset.or_else(misconception) })
}

/// Turns any frame of the scene into that of the round whose number is the scene's step. No round can be reached before
/// the earlier ones are finished.
pub async fn frame(scene: &Scene, options: FrameOptions, mut plain: Frame, runner: &Runner) -> Result<Frame> {
    let (rounds, moves) = (rounds(scene, runner).await?, &scene.predictions.moves);
    let last = rounds.len() - 1;
    let step = scene.step.min(moves.finished.len()).min(last);
    let (round, finished) = (&*rounds[step], moves.finished.get(step));
    let verdict = match finished {
        Some(picks) => Some(slip(scene, step, round, picks, runner).await),
        None => None,
    };
    let (sentence, prompt) = match verdict {
        None => (round.situation(), round.instruction()),
        Some(None) => match finished.and_then(|picks| round.also_right(picks)) {
            Some(remark) => (format!("{} {remark}", strong("✓ Right.")), ""),
            None => (strong("✓ Right."), ""),
        },
        Some(Some(Slip { correction, mistake })) => {
            let rule = mistake.map(known_mistake).unwrap_or_default();
            (format!("{} {correction}{rule} The picture shows the right answer.", strong("✕ Not quite.")), "")
        }
    };
    let part = if last > 0 { format!("Part {} of {}. ", step + 1, last + 1) } else { String::new() };

    let picks = finished.map_or_else(|| moves.open.clone(), |_| round.solution());
    let (offered, is_on) = (round.options(), |option: usize| round.outcome(&picks).contains(&(option as u32)));
    let mut drawing = round.draw(&picks, Viewport { conceals: true, editing: false, ..options.viewport });
    offer_options(&offered, &mut drawing, (0..offered.len()).map(|option| u32::from(is_on(option)) << option).sum());
    if finished.is_some() {
        drawing.conceal();
    }
    let (previous, next) = (step.saturating_sub(1), if finished.is_some() { last.min(step + 1) } else { step });
    let own = plain.sides.pop().ok_or_else(|| Error::invalid("there is no run to show"))?;
    Ok(Frame {
        step,
        first: 0,
        last,
        conceals: true,
        has_questions_left: moves.finished.len() <= last,
        round: Some(ShownRound {
            prompt: prompt.into(),
            is_open: finished.is_none(),
            is_complete: round.is_complete(&picks),
            has_picks: !picks.is_empty(),
            options: offered.iter().enumerate().map(|(option, (label, _))| (label.clone(), is_on(option))).collect(),
        }),
        sides: vec![Side { sentence: part + &sentence, values: None, drawing: Rc::new(drawing), ..own }],
        timeline: Timeline { previous, next, previous_phase: previous, next_phase: next, ..plain.timeline },
        quiz: None,
        feedback: None,
        row: None,
        checks: Vec::new(),
        ..plain
    })
}

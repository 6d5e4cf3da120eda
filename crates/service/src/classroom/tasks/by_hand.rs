//! “Do it yourself” and “What is garbage?”: the student does the algorithm's work in the picture, in rounds such as one for each operation.

use super::grade::{Grade, PartVerdict, WrongPart};
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::setting::Terms;
use async_trait::async_trait;
use faultline_base::sentence::strong;
use faultline_base::{Error, Result, limits, sentence};
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_core::lab::questions::{Round, Rounds};
use faultline_core::picture::Viewport;
use faultline_scene::stage::feedback::{known_mistake, offer_options};
use faultline_scene::stage::timeline::Timeline;
use faultline_scene::stage::{Frame, FrameOptions, ShownRound, Side};
use faultline_scene::{Scene, Task};
use std::rc::Rc;

const MOST_ROUNDS: usize = 30;

pub struct ByHand(pub Task);

#[async_trait(?Send)]
impl TaskDefinition for ByHand {
    async fn parts(&self, start: &Scene, _terms: &Terms, runner: &Runner) -> Result<usize> {
        Ok(rounds(self.0, start, runner).await?.len())
    }

    async fn grade(&self, submission: &Submission<'_>, grader: &mut Grader) -> Result<Grade> {
        let scene = &submission.answer;
        let mut parts = Vec::new();
        for (index, round) in rounds(self.0, scene, &grader.runner).await?.iter().enumerate() {
            parts.push(match scene.predictions.moves.finished.get(index) {
                Some(picks) => judge(self.0, scene, index, &**round, picks, &grader.runner).await,
                None => PartVerdict::NotAnswered,
            });
        }
        Ok(Grade::of_parts(&parts))
    }
}

pub async fn rounds(task: Task, scene: &Scene, runner: &Runner) -> Result<Rounds> {
    let rounds = match task {
        Task::Garbage => scene.lab.whole().teaching.garbage_rounds(&scene.input)?,
        _ => rounds_under(scene, &Code::correct(), runner).await?,
    };
    limits::at_most(rounds.len(), MOST_ROUNDS, "parts to do by hand")?;
    if rounds.is_empty() { Err(Error::invalid("this input leaves nothing to do by hand")) } else { Ok(rounds) }
}

async fn rounds_under(scene: &Scene, code: &Code, runner: &Runner) -> Result<Rounds> {
    scene.lab.whole().teaching.rounds(&scene.input, scene.code_template().compile(code)?, runner).await
}

/// Judges the picks of the round with this index.
pub async fn judge(
    task: Task,
    scene: &Scene,
    index: usize,
    round: &dyn Round,
    picks: &[u32],
    runner: &Runner,
) -> PartVerdict {
    let given = round.outcome(picks);
    if given == round.outcome(&round.solution()) || round.also_right(picks).is_some() {
        return PartVerdict::Right;
    }
    let presets = if task == Task::Do { scene.code_template().wrong_presets } else { &[] };
    let mut of_a_preset = None;
    for preset in presets {
        let theirs = rounds_under(scene, &preset.code(), runner).await.unwrap_or_default();
        let Some(theirs) = theirs.get(index) else { continue };
        if theirs.start() == round.start() && round.outcome(&theirs.solution()) == given {
            of_a_preset = Some(preset.mistake);
            break;
        }
    }
    let misconception =
        || round.misconception().filter(|(_, picks)| round.outcome(picks) == given).map(|(words, _)| words);
    // Some wrong code does nothing too, but doing nothing does not show what a student has in mind.
    let mistake = of_a_preset.or_else(misconception).filter(|_| given != round.outcome(&[]));
    PartVerdict::Wrong(WrongPart { correction: round.correction(picks), mistake })
}

/// Turns any frame of the scene into that of the round whose number is the scene's step. No round can be reached before
/// the earlier ones are finished.
pub async fn frame(
    task: Task,
    scene: &Scene,
    options: FrameOptions,
    mut plain: Frame,
    runner: &Runner,
) -> Result<Frame> {
    let rounds = rounds(task, scene, runner).await?;
    let moves = &scene.predictions.moves;
    let last = rounds.len() - 1;
    let step = scene.step.min(moves.finished.len()).min(last);
    let round = &*rounds[step];
    let finished = moves.finished.get(step);
    let verdict = match finished {
        Some(picks) => judge(task, scene, step, round, picks, runner).await,
        None => PartVerdict::NotAnswered,
    };
    let (sentence, prompt) = match verdict {
        PartVerdict::NotAnswered => (round.situation(), round.instruction()),
        PartVerdict::Right => match finished.and_then(|picks| round.also_right(picks)) {
            Some(remark) => (sentence!("{} {remark}", strong("✓ Right.")), ""),
            None => (strong("✓ Right."), ""),
        },
        PartVerdict::Wrong(WrongPart { correction, mistake }) => {
            let known = mistake.map(known_mistake).unwrap_or_default();
            (sentence!("{} {correction}{known} The picture shows the right answer.", strong("✕ Not quite.")), "")
        }
    };
    let part = if last > 0 { format!("Part {} of {}. ", step + 1, last + 1) } else { String::new() };

    let picks = finished.map_or_else(|| moves.open.clone(), |_| round.solution());
    let offered = round.options();
    let is_on = |option: usize| round.outcome(&picks).contains(&(option as u32));
    let mut drawing = round.draw(&picks, Viewport { conceals: true, editing: false, ..options.viewport });
    offer_options(&offered, &mut drawing, (0..offered.len()).map(|option| u32::from(is_on(option)) << option).sum());
    if finished.is_some() {
        drawing.conceal();
    }
    let previous = step.saturating_sub(1);
    let next = if finished.is_some() { last.min(step + 1) } else { step };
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
        sides: vec![Side { sentence: sentence!("{part}{sentence}"), values: None, drawing: Rc::new(drawing), ..own }],
        timeline: Timeline { previous, next, previous_phase: previous, next_phase: next, ..plain.timeline },
        quiz: None,
        feedback: None,
        row: None,
        checks: Vec::new(),
        ..plain
    })
}

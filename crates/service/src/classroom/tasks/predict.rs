//! “Predict a run”: the student says what happens at each decision.

use super::grade::Grade;
use super::grade::{PartVerdict, WrongPart};
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::setting::Terms;
use crate::classroom::sheet::Version;
use async_trait::async_trait;
use faultline_base::{Error, Result, limits, sentence};
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_core::run::{Quiz, Run};
use faultline_scene::Scene;
use faultline_scene::stage::feedback::preset_behind;

const MOST_DECISIONS: usize = 60;
/// Where there are two options, any slip gives the answer of some wrong code. So a mistake is named only if it explains so
/// many answers, or one that was chosen from so many wrong ones.
const ENOUGH_EVIDENCE: usize = 2;

pub struct PredictARun;

#[async_trait(?Send)]
impl TaskDefinition for PredictARun {
    /// A run of Python does not stop at decisions, so the correct code takes its place.
    fn start(&self, scene: Scene, _version: &Version) -> Result<Scene> {
        Ok(if scene.code.python().is_some() { Scene { code: Code::correct(), ..scene } } else { scene })
    }

    async fn parts(&self, start: &Scene, _terms: &Terms, runner: &Runner) -> Result<usize> {
        let decisions = quizzes(&*start.run(&start.code, runner).await?).len();
        if decisions == 0 {
            return Err(Error::invalid("this run makes no decision to predict"));
        }
        limits::at_most(decisions, MOST_DECISIONS, "decisions to predict")?;
        Ok(decisions)
    }

    async fn grade(&self, submission: &Submission<'_>, grader: &mut Grader) -> Result<Grade> {
        let Submission { start, answer, .. } = submission;
        let run = start.run(&start.code, &grader.runner).await?;
        let (mut parts, mut evidence) = (Vec::new(), Vec::new());
        for (step, quiz) in quizzes(&*run) {
            parts.push(match answer.predictions.answer_at(step) {
                None => PartVerdict::NotAnswered,
                Some(chosen) if chosen == quiz.answer => PartVerdict::Right,
                Some(chosen) => {
                    let preset = preset_behind(chosen, step, start, &*run, &grader.runner).await;
                    let wrong_answers = if quiz.is_multiple { usize::MAX } else { quiz.options.len() - 1 };
                    let weight = wrong_answers.min(ENOUGH_EVIDENCE);
                    evidence.extend(preset.iter().flat_map(|preset| vec![preset.mistake; weight]));
                    let [given, right] = [chosen, quiz.answer].map(|options| quiz.in_words(options));
                    PartVerdict::Wrong(WrongPart {
                        correction: sentence!("{} Not “{given}”, but “{right}”.", quiz.prompt),
                        mistake: preset.map(|preset| preset.mistake).filter(|words| !words.is_empty()),
                    })
                }
            });
        }
        for part in &mut parts {
            if let PartVerdict::Wrong(WrongPart { mistake, .. }) = part {
                mistake.take_if(|words| evidence.iter().filter(|other| *other == words).count() < ENOUGH_EVIDENCE);
            }
        }
        Ok(Grade::of_parts(&parts))
    }
}

/// Lists the decisions of a run, each with its step.
pub fn quizzes(run: &dyn Run) -> Vec<(usize, Quiz)> {
    (0..run.outline().last).filter_map(|step| Some((step, run.quiz(step)?))).collect()
}

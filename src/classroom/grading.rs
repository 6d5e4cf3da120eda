//! The score of one hand-in. It is worked out from the answers: nothing else that a link claims is believed.

use super::exercise::{Exercise, quizzes};
use crate::base::words::count;
use crate::base::{Error, Result};
use crate::engine::Counterexample;
use crate::interpreter::tasks;
use crate::labs::LabId;
use crate::rules::CompiledRules;
use crate::run::{End, Keep};
use crate::scene::{HandIn, Predictions, Scene, Task};
use crate::stage::Outcome;
use crate::stage::cases::{Verdict, judge_cases};

pub struct Grade {
    pub score: usize,
    pub out_of: usize,
    pub remark: String,
}

impl Grade {
    fn all_or_nothing(is_right: bool, remark: impl Into<String>) -> Self {
        Self { score: is_right.into(), out_of: 1, remark: remark.into() }
    }
}

#[derive(Default)]
pub struct Grader {
    /// What the search found for each set of rules so far. A class hands in few distinct ones.
    searched: Vec<(LabId, CompiledRules, Counterexample)>,
}

impl Grader {
    pub fn grade(&mut self, given: &Scene) -> Result<Grade> {
        let attempt = given.attempt().ok_or_else(|| Error::invalid("this link is a scene, not a hand-in"))?;
        let is_untouched = given.awaits_input() && attempt.hand_in == HandIn::NotYet && attempt.student.is_none();
        let Some(exercise) = Exercise::of(given).filter(|_| !is_untouched) else {
            return Err(Error::invalid("this is the link that sets the exercise, not a hand-in"));
        };
        let set = exercise.scene()?;
        if exercise.task == Task::Repair && given.rules.python().is_some() {
            // That the code cannot be run here does not make it wrong.
            tasks::check_allowed()?;
        }
        // An answer that does not even run is a wrong answer, not a damaged link.
        let invalid = |error: Error| Grade::all_or_nothing(false, format!("The answer is not valid: {error}."));
        let mut grade = match exercise.task {
            Task::Predict => grade_predictions(&given.predictions, &set)?,
            Task::Break => grade_breakage(&Scene { input: given.input.clone(), ..set }).unwrap_or_else(invalid),
            Task::Repair => self.grade_repair(&Scene { rules: given.rules.clone(), ..set }).unwrap_or_else(invalid),
        };
        if attempt.hand_in == HandIn::NotYet {
            grade.remark.insert_str(0, "Never handed in: this link is work in progress. ");
        }
        Ok(grade)
    }

    fn grade_repair(&mut self, scene: &Scene) -> Result<Grade> {
        let rules = scene.compiled_rules()?;
        if rules.python.is_some() && !scene.run_keeping(&scene.rules, Keep::OnlyTheEnd)?.ran_the_users_code() {
            return Ok(Grade::all_or_nothing(false, "This code has no function for the exercise’s input."));
        }
        let failing = judge_cases(scene).iter().filter(|case| case.verdict == Verdict::Fails).count();
        if rules.python.is_some() {
            // Until the tests have run, it is not known whether the long search is needed.
            tasks::check_none_waits()?;
        }
        if failing > 0 {
            return Ok(Grade::all_or_nothing(false, format!("This code still fails {}.", count(failing, "test"))));
        }
        if rules.is_correct() {
            return Ok(Grade::all_or_nothing(true, "This is the correct code."));
        }
        if let Some(remark) = rules.fixed_bound() {
            return Ok(Grade::all_or_nothing(false, remark));
        }
        let found = self.search(scene, &rules)?;
        let remark = match (&found.breaks, &found.differs) {
            (None, None) => "No input was found on which this code goes wrong.".into(),
            (None, Some(_)) => {
                "The results differ from the correct ones, but no input was found that breaks a check.".into()
            }
            (Some(input), _) => {
                format!("No test fails, but an input of {} breaks a check.", scene.about().size_in_words(input))
            }
        };
        Ok(Grade::all_or_nothing(found.breaks.is_none(), remark))
    }

    fn search(&mut self, scene: &Scene, rules: &CompiledRules) -> Result<&Counterexample> {
        let is_same = |other: &CompiledRules| {
            rules.python == other.python
                && rules.conditions.iter().zip(&*other.conditions).all(|(a, b)| a.spec == b.spec && a.means(b))
        };
        let known = self.searched.iter().position(|(lab, other, _)| *lab == scene.lab && is_same(other));
        if known.is_none() {
            let found = scene.lab.services().counterexample(rules, &scene.rulebook().correct(), &scene.input)?;
            self.searched.push((scene.lab, rules.clone(), found));
        }
        Ok(&self.searched[known.unwrap_or(self.searched.len() - 1)].2)
    }
}

fn grade_predictions(given: &Predictions, set: &Scene) -> Result<Grade> {
    let asked = quizzes(&*set.run(&set.rules)?);
    let right = asked.iter().filter(|(step, quiz)| given.answer_at(*step) == Some(quiz.answer)).count();
    let unanswered = asked.iter().filter(|(step, _)| given.answer_at(*step).is_none()).count();
    let remark = format!("{right} right, {} wrong, {unanswered} not answered.", asked.len() - right - unanswered);
    Ok(Grade { score: right, out_of: asked.len(), remark })
}

fn grade_breakage(scene: &Scene) -> Result<Grade> {
    let outcome = Outcome::of(&*scene.run(&scene.rules)?);
    Ok(match (outcome.end, outcome.broken) {
        (End::TooLarge, _) => {
            Grade::all_or_nothing(false, "The run goes past a limit, which does not show that the code is wrong.")
        }
        (End::Fault | End::Endless, _) => Grade::all_or_nothing(true, "The run does not finish on this input."),
        (End::Finished, None) => Grade::all_or_nothing(false, "Every check holds on this input."),
        (End::Finished, Some(check)) => Grade::all_or_nothing(
            true,
            format!(
                "An input of {} breaks “{}”.",
                scene.about().size_in_words(&scene.input),
                scene.about().shown_name(&check)
            ),
        ),
    })
}

//! The score of one hand-in. It is worked out from the answers: nothing else that a link claims is believed.

use super::exercise::{Exercise, quizzes};
use super::grade::{Grade, Slip};
use super::wrong_rules;
use faultline_base::words::{count, plain};
use faultline_base::{Error, Result, Value};
use faultline_core::engine::Counterexample;
use faultline_core::interpreter::tasks;
use faultline_core::rules::{CompiledRules, Rules};
use faultline_core::run::{End, Keep, Quiz};
use faultline_scene::LabId;
use faultline_scene::stage::Outcome;
use faultline_scene::stage::cases::{Verdict, judge_cases};
use faultline_scene::stage::feedback::preset_behind;
use faultline_scene::{HandIn, OwnCase, Predictions, Scene, Task};

#[derive(Default)]
pub struct Grader {
    /// What the search found for each set of conditions so far. A class hands in few distinct ones.
    searched: Vec<(LabId, CompiledRules, Counterexample)>,
}

impl Grader {
    pub fn grade(&mut self, given: &Scene) -> Result<Grade> {
        if given.homework().is_some() {
            return Err(Error::invalid("this is homework, which is marked against the lecturer’s own sheet"));
        }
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
        let mut grade = match exercise.task {
            Task::Predict => grade_predictions(&given.predictions, &set)?,
            Task::Break => grade_breakage(&Scene { input: given.input.clone(), ..set }).unwrap_or_else(Grade::invalid),
            _ => self.grade_repair(&Scene { rules: given.rules.clone(), ..set }).unwrap_or_else(Grade::invalid),
        };
        if attempt.hand_in == HandIn::NotYet {
            grade.remark.insert_str(0, "Never handed in: this link is work in progress. ");
        }
        Ok(grade)
    }

    /// For rewritten conditions, and for Python.
    pub fn grade_repair(&mut self, scene: &Scene) -> Result<Grade> {
        self.grade_code(scene, &[])
    }

    /// Python has to define the `required` functions. Each stage of marking it has an interpreter of its own, so that
    /// the mark does not depend on what was marked before.
    pub fn grade_code(&mut self, scene: &Scene, required: &[&str]) -> Result<Grade> {
        let rules = scene.compiled_rules()?;
        if rules.python.is_some() {
            let scope = format!("run {} {}", scene.lab.id(), scene.input);
            if let Some(grade) = tasks::apart(&scope, || grade_first_run(scene, &rules, required))? {
                return Ok(grade);
            }
        }
        let own_tests: Value = scene.cases.iter().map(OwnCase::input).collect();
        let cases = tasks::apart(&format!("tests {} {own_tests}", lab_and_convention(scene)), || judge_cases(scene));
        if rules.python.is_some() {
            // Until the tests have run, it is not known whether the long search is needed.
            tasks::check_none_waits()?;
        }
        let failing: Vec<_> = cases.iter().filter(|case| case.verdict == Verdict::Fails).collect();
        if let Some(first) = failing.first() {
            let how = if first.remark.is_empty() {
                "it gives an error".into()
            } else {
                first.remark.replace("breaks", "it breaks")
            };
            let remark = format!("This code still fails {}. On “{}”, {how}.", count(failing.len(), "test"), first.name);
            return Ok(
                Grade::wrong("code that fails tests", remark).following(wrong_rules::behind_code(scene, &cases, None))
            );
        }
        if rules.is_correct() {
            return Ok(Grade::right("This is the correct code."));
        }
        if let Some(remark) = rules.fixed_bound() {
            return Ok(Grade::wrong("giving up at a fixed number", remark));
        }
        let found = self.search(scene, &rules)?;
        let mut grade = match (&found.breaks, &found.differs) {
            (None, None) => Grade::right("No input was found on which this code goes wrong."),
            (None, Some(_)) => {
                Grade::right("The results differ from the correct ones, but no input was found that breaks a check.")
            }
            (Some(input), _) => {
                let remark =
                    format!("No test fails, but an input of {} breaks a check.", scene.about().size_in_words(input));
                let wrong_rule = wrong_rules::behind_code(scene, &cases, Some(input));
                Grade::wrong("code that passes the tests, and fails on another input", remark).following(wrong_rule)
            }
        };
        for sentence in found.coverage.iter().flat_map(|coverage| coverage.reservations()) {
            grade.remark += &format!(" {sentence}");
        }
        Ok(grade)
    }

    fn search(&mut self, scene: &Scene, rules: &CompiledRules) -> Result<Counterexample> {
        let search = || scene.lab.services().counterexample(rules, &scene.rulebook().correct(), &scene.input);
        if rules.python.is_some() {
            // The task keeps its result, so equal programs are searched once.
            return tasks::apart(&format!("search {}", lab_and_convention(scene)), search);
        }
        let is_same = |other: &CompiledRules| {
            rules.conditions.iter().zip(&*other.conditions).all(|(a, b)| a.spec == b.spec && a.means(b))
        };
        let known = self.searched.iter().position(|(lab, other, _)| *lab == scene.lab && is_same(other));
        if known.is_none() {
            self.searched.push((scene.lab, rules.clone(), search()?));
        }
        Ok(self.searched[known.unwrap_or(self.searched.len() - 1)].2.clone())
    }
}

fn lab_and_convention(scene: &Scene) -> String {
    format!("{} {}", scene.lab.id(), scene.convention())
}

pub fn lacking_function(name: &str) -> Grade {
    let remark =
        format!("The code has to define “{name}”, with the parameters and for the job that the question gives it.");
    Grade::wrong("a missing function", remark)
}

/// Runs Python on the question's own input. None if nothing is wrong with it so far.
fn grade_first_run(scene: &Scene, rules: &CompiledRules, required: &[&str]) -> Result<Option<Grade>> {
    // Both are asked for at once, so that they share the interpreter.
    let defined = scene.lab.services().python()?.functions(rules);
    let run = scene.run_keeping(&scene.rules, Keep::OnlyTheEnd);
    let defined = defined?;
    // The lab's own code would do the work of a function that is left out.
    if let Some(name) = required.iter().find(|name| !defined.contains(name)) {
        return Ok(Some(lacking_function(name)));
    }
    let run = run?;
    if !run.ran_the_users_code() {
        return Ok(Some(Grade::wrong("a missing function", "This code has no function for the exercise’s input.")));
    }
    // An endless loop would take its time on every test as well.
    let mistake = if run.outline().end() == End::Endless { "code that never ends" } else { "code that crashes" };
    Ok(run.outline().halt.as_ref().map(|halt| Grade::wrong(mistake, plain(&halt.sentence()))))
}

pub fn grade_predictions(given: &Predictions, set: &Scene) -> Result<Grade> {
    let run = set.run(&set.rules)?;
    let judge = |(step, quiz): (usize, Quiz)| {
        let answer = given.answer_at(step)?;
        let slip = || Slip {
            correction: format!(
                "{} Not “{}”, but “{}”.",
                quiz.prompt,
                quiz.in_words(answer),
                quiz.in_words(quiz.answer)
            ),
            wrong_rule: preset_behind(answer, step, set, &*run)
                .map(|preset| preset.mistake)
                .filter(|words| !words.is_empty()),
        };
        Some(if answer == quiz.answer { Ok(()) } else { Err(slip()) })
    };
    Ok(Grade::of_parts(quizzes(&*run).into_iter().map(judge).collect()))
}

pub fn grade_breakage(scene: &Scene) -> Result<Grade> {
    let run = scene.run(&scene.rules)?;
    let Outcome { end, broken, .. } = Outcome::of(&*run);
    let is_never_wrong = || scene.run(&Rules::correct()).is_ok_and(|correct| run.first_difference(&*correct).is_none());
    Ok(match (end, broken) {
        (End::TooLarge, _) => Grade::wrong(
            "an input past a limit",
            "The run goes past a limit, which does not show that the code is wrong.",
        ),
        (End::Finished, None) if !scene.has_python() && is_never_wrong() => Grade::wrong(
            "an input on which the wrong condition never matters",
            "Every check holds on this input. The code makes the same decisions on it as the correct code.",
        ),
        (End::Finished, None) => Grade::wrong("an input that breaks no check", "Every check holds on this input."),
        (End::Finished, Some(check)) => {
            let (size, check) = (scene.about().size_in_words(&scene.input), scene.about().shown_name(&check));
            let input = if scene.about().editor.source_in(&scene.input).is_some() {
                "This program".into()
            } else {
                format!("An input of {size}")
            };
            Grade::right(format!("{input} breaks “{check}”."))
        }
        _ => Grade::right("The run does not finish on this input."),
    })
}

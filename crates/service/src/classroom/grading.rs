//! The score of one hand-in. It is worked out from the answers: nothing else that a link claims is believed.

use super::exercise::{Exercise, quizzes};
use super::grade::{Grade, Slip};
use super::known_mistakes;
use faultline_base::words::{count, plain};
use faultline_base::{Error, Result, Value};
use faultline_core::code::{Code, CompiledCode};
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_core::run::{End, Keep};
use faultline_core::search::Counterexample;
use faultline_scene::LabId;
use faultline_scene::stage::Outcome;
use faultline_scene::stage::feedback::preset_behind;
use faultline_scene::stage::test_table::{Verdict, run_tests};
use faultline_scene::{HandIn, OwnTest, Predictions, Scene, Task};
use std::collections::HashMap;

pub struct Grader {
    pub runner: Runner,
    /// What the search found for each set of conditions so far. A class hands in few distinct ones.
    searched: Vec<(LabId, CompiledCode, Counterexample)>,
    /// What was wrong with each Python program on a question's own input, and its grade on all other inputs. Each key
    /// holds all that the verdict depends on, so that equal programs are run once.
    first_runs: HashMap<String, Result<Option<Grade>>>,
    programs: HashMap<String, Result<Grade>>,
}

impl Grader {
    pub fn new(runner: &Runner) -> Self {
        Self { runner: runner.clone(), searched: Vec::new(), first_runs: HashMap::new(), programs: HashMap::new() }
    }

    pub async fn grade(&mut self, given: &Scene) -> Result<Grade> {
        if given.homework().is_some() {
            return Err(Error::invalid("this is homework, which is marked against the lecturer’s own sheet"));
        }
        let attempt = given.attempt().ok_or_else(|| Error::invalid("this link is a scene, not a hand-in"))?;
        let is_untouched = given.awaits_input() && attempt.hand_in == HandIn::NotYet && attempt.student.is_none();
        let Some(exercise) = Exercise::of(given).filter(|_| !is_untouched) else {
            return Err(Error::invalid("this is the link that sets the exercise, not a hand-in"));
        };
        let set = exercise.scene(&self.runner).await?;
        let mut grade = match exercise.task {
            Task::Predict => grade_predictions(&given.predictions, &set, &self.runner).await?,
            Task::Break => {
                Grade::or_invalid(grade_breakage(&Scene { input: given.input.clone(), ..set }, &self.runner).await)?
            }
            _ => Grade::or_invalid(self.grade_code(&Scene { code: given.code.clone(), ..set }, &[]).await)?,
        };
        if attempt.hand_in == HandIn::NotYet {
            grade.remark.insert_str(0, "Never handed in: this link is work in progress. ");
        }
        Ok(grade)
    }

    /// Grades rewritten conditions, or Python that has to define the `required` functions. Each stage of marking Python
    /// has an interpreter of its own, so that the mark does not depend on what was marked before.
    pub async fn grade_code(&mut self, scene: &Scene, required: &[&str]) -> Result<Grade> {
        let code = scene.compiled_code()?;
        let Some(source) = &code.python else { return self.grade_on_all_inputs(scene, &code).await };

        let key = format!("{} {} {required:?} {source}", scene.lab.id(), scene.input);
        if !self.first_runs.contains_key(&key) {
            let verdict = grade_first_run(scene, &code, required, &self.runner.with_fresh_python()).await;
            self.first_runs.insert(key.clone(), unless_the_host_failed(verdict)?);
        }
        if let Some(grade) = self.first_runs[&key].clone()? {
            return Ok(grade);
        }

        let own_tests: Value = scene.tests.iter().map(OwnTest::input).collect();
        let key = format!("{} {} {own_tests} {source}", scene.lab.id(), scene.convention());
        if !self.programs.contains_key(&key) {
            let grade = self.grade_on_all_inputs(scene, &code).await;
            self.programs.insert(key.clone(), unless_the_host_failed(grade)?);
        }
        self.programs[&key].clone()
    }

    /// Runs the tests and, if none fails, the search.
    async fn grade_on_all_inputs(&mut self, scene: &Scene, code: &CompiledCode) -> Result<Grade> {
        let tests = run_tests(scene, &self.runner.with_fresh_python()).await?;
        let failing: Vec<_> = tests.iter().filter(|test| test.verdict == Verdict::Fails).collect();
        if let Some(first) = failing.first() {
            let how = if first.remark.is_empty() {
                "it gives an error".into()
            } else {
                first.remark.replace("breaks", "it breaks")
            };
            let remark = format!("This code still fails {}. On “{}”, {how}.", count(failing.len(), "test"), first.name);
            let mistake = known_mistakes::behind_code(scene, &tests, None, &self.runner).await?;
            return Ok(Grade::wrong("code that fails tests", remark).following(mistake));
        }
        if code.is_correct() {
            return Ok(Grade::right("This is the correct code."));
        }
        if let Some(remark) = code.fixed_bound() {
            return Ok(Grade::wrong("giving up at a fixed number", remark));
        }
        let found = self.search(scene, code).await?;
        let mut grade = match (&found.breaks, &found.differs) {
            (None, None) => Grade::right("No input was found on which this code goes wrong."),
            (None, Some(_)) => {
                Grade::right("The results differ from the correct ones, but no input was found that breaks a check.")
            }
            (Some(input), _) => {
                let remark =
                    format!("No test fails, but an input of {} breaks a check.", scene.about().size_in_words(input));
                let mistake = known_mistakes::behind_code(scene, &tests, Some(input), &self.runner).await?;
                Grade::wrong("code that passes the tests, and fails on another input", remark).following(mistake)
            }
        };
        for sentence in found.coverage.iter().flat_map(|coverage| coverage.reservations()) {
            grade.remark += &format!(" {sentence}");
        }
        Ok(grade)
    }

    async fn search(&mut self, scene: &Scene, code: &CompiledCode) -> Result<Counterexample> {
        let is_same = |other: &CompiledCode| {
            (&code.python, &other.python) == (&None, &None)
                && code.conditions.iter().zip(&*other.conditions).all(|(a, b)| a.spec == b.spec && a.means(b))
        };
        if let Some((.., found)) = self.searched.iter().find(|(lab, other, _)| *lab == scene.lab && is_same(other)) {
            return Ok(found.clone());
        }
        let (correct, runner) = (scene.code_template().correct(), self.runner.with_fresh_python());
        let found = scene.lab.whole().searching.counterexample(code, &correct, &scene.input, &runner).await?;
        self.searched.push((scene.lab, code.clone(), found.clone()));
        Ok(found)
    }
}

pub fn lacking_function(name: &str) -> Grade {
    let remark =
        format!("The code has to define “{name}”, with the parameters and for the job that the question gives it.");
    Grade::wrong("a missing function", remark)
}

/// Runs Python on the question's own input. None if nothing is wrong with it so far.
async fn grade_first_run(
    scene: &Scene,
    code: &CompiledCode,
    required: &[&str],
    runner: &Runner,
) -> Result<Option<Grade>> {
    let defined = scene.lab.whole().python()?.functions(code, runner).await?;
    // The lab's own code would do the work of a function that is left out.
    if let Some(name) = required.iter().find(|name| !defined.contains(name)) {
        return Ok(Some(lacking_function(name)));
    }
    let run = scene.run_keeping(&scene.code, Keep::OnlyTheEnd, runner).await?;
    if run.outline().skips_the_users_code {
        return Ok(Some(Grade::wrong("a missing function", "This code has no function for the exercise’s input.")));
    }
    // An endless loop would take its time on every test as well.
    let mistake = if run.outline().end() == End::Endless { "code that never ends" } else { "code that crashes" };
    Ok(run.outline().halt.as_ref().map(|halt| Grade::wrong(mistake, plain(&halt.sentence()))))
}

pub async fn grade_predictions(given: &Predictions, set: &Scene, runner: &Runner) -> Result<Grade> {
    let run = set.run(&set.code, runner).await?;
    let mut parts = Vec::new();
    for (step, quiz) in quizzes(&*run) {
        parts.push(match given.answer_at(step) {
            None => None,
            Some(answer) if answer == quiz.answer => Some(Ok(())),
            Some(answer) => {
                let preset = preset_behind(answer, step, set, &*run, runner).await;
                let (given, right) = (quiz.in_words(answer), quiz.in_words(quiz.answer));
                Some(Err(Slip {
                    correction: format!("{} Not “{given}”, but “{right}”.", quiz.prompt),
                    mistake: preset.map(|preset| preset.mistake).filter(|words| !words.is_empty()),
                }))
            }
        });
    }
    Ok(Grade::of_parts(parts))
}

pub async fn grade_breakage(scene: &Scene, runner: &Runner) -> Result<Grade> {
    let run = scene.run(&scene.code, runner).await?;
    let Outcome { end, broken, .. } = Outcome::of(&*run);
    let is_never_wrong = async || {
        scene.run(&Code::correct(), runner).await.is_ok_and(|correct| run.first_difference(&*correct).is_none())
    };
    Ok(match (end, broken) {
        (End::TooLarge, _) => Grade::wrong(
            "an input past a limit",
            "The run goes past a limit, which does not show that the code is wrong.",
        ),
        (End::Finished, None) if !scene.has_python() && is_never_wrong().await => Grade::wrong(
            "an input on which the wrong condition never matters",
            "Every check holds on this input. The code makes the same decisions on it as the correct code.",
        ),
        (End::Finished, None) => Grade::wrong("an input that breaks no check", "Every check holds on this input."),
        (End::Finished, Some(check)) => {
            let (size, check) = (scene.about().size_in_words(&scene.input), scene.about().shown_name(&check));
            let input = if scene.about().inputs.source_in(&scene.input).is_some() {
                "This program".into()
            } else {
                format!("An input of {size}")
            };
            Grade::right(format!("{input} breaks “{check}”."))
        }
        _ => Grade::right("The run does not finish on this input."),
    })
}

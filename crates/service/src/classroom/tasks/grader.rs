//! Grades a student's code by the tests and the search. Equal answers within a class are run only once.

use super::compile::expectations::Expectations;
use super::grade::Grade;
use super::known_mistakes;
use crate::classroom::setting::SetVersion;
use faultline_base::words::count;
use faultline_base::{Result, Value};
use faultline_core::code::{Code, CompiledCode};
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_core::python::choices::with_choices;
use faultline_core::run::{End, Keep};
use faultline_core::search::{Counterexample, Coverage};
use faultline_scene::stage::test_table::{TestFailure, run_tests};
use faultline_scene::{LabId, OwnTest, Scene};
use std::collections::HashMap;
use std::rc::Rc;

pub struct Grader {
    pub runner: Runner,
    /// What the search has found for each set of conditions so far. A class hands in few distinct ones.
    searched: Vec<(LabId, CompiledCode, Counterexample)>,
    /// The grade of each Python program. The key holds all that this depends on.
    programs: HashMap<String, Result<Grade>>,
    /// What each version of “Make it compile” expects. The key holds all that this depends on.
    expectations: HashMap<String, Rc<Expectations>>,
}

impl Grader {
    pub fn new(runner: &Runner) -> Self {
        Self { runner: runner.clone(), searched: Vec::new(), programs: HashMap::new(), expectations: HashMap::new() }
    }

    pub async fn expectations(&mut self, version: &SetVersion) -> Result<Rc<Expectations>> {
        let key = format!("{} {:?}", version.start.input, version.terms.version.outputs);
        if !self.expectations.contains_key(&key) {
            self.expectations.insert(key.clone(), Rc::new(Expectations::of(version, &self.runner).await?));
        }
        Ok(self.expectations[&key].clone())
    }

    /// Grades rewritten conditions, or Python that has to define the `required` functions. Each program in Python has an
    /// interpreter of its own, so that its mark does not depend on what was marked before.
    pub async fn grade_code(&mut self, scene: &Scene, required: &[&str], is_logarithmic: bool) -> Result<Grade> {
        let scene = &with_only(required, scene);
        let code = scene.compiled_code()?;
        let runner = self.runner.with_fresh_python();
        let Some(source) = &code.python else { return self.grade_on_all_inputs(scene, &code, false, &runner).await };

        let own_tests: Value = scene.tests.iter().map(OwnTest::input).collect();
        let key = format!("{} {} {own_tests} {is_logarithmic} {source}", scene.lab.id(), scene.input);
        if !self.programs.contains_key(&key) {
            let grade = match grade_first_run(scene, &code, required, &runner).await.transpose() {
                Some(grade) => grade,
                None => self.grade_on_all_inputs(scene, &code, is_logarithmic, &runner).await,
            };
            self.programs.insert(key.clone(), unless_the_host_failed(grade)?);
        }
        self.programs[&key].clone()
    }

    /// Runs the tests and, if none fails, the search.
    async fn grade_on_all_inputs(
        &mut self,
        scene: &Scene,
        code: &CompiledCode,
        is_logarithmic: bool,
        runner: &Runner,
    ) -> Result<Grade> {
        let tests = run_tests(scene, runner).await?;
        let failing: Vec<_> = tests.iter().filter(|test| test.failure.is_some()).collect();
        if let Some(first) = failing.first() {
            let how = match &first.failure {
                Some(TestFailure::Breaks(check)) => format!("it breaks “{check}”"),
                Some(TestFailure::DoesNotFinish) => "the run does not finish".into(),
                _ => "it gives an error".into(),
            };
            let remark = format!("This code still fails {}. On “{}”, {how}.", count(failing.len(), "test"), first.name);
            let mistake = known_mistakes::behind_code(scene, &tests, None, &self.runner).await?;
            return Ok(Grade::wrong("code that fails tests", remark).explained_by(mistake));
        }
        if code.is_correct() {
            return Ok(Grade::right("This is the correct code."));
        }
        if let Some(remark) = code.fixed_bound() {
            return Ok(Grade::wrong("giving up at a fixed number", remark));
        }
        let found = self.search(scene, code, runner).await?;
        let slow = found.coverage.as_ref().map(Coverage::slow_functions).unwrap_or_default();
        if is_logarithmic && !slow.is_empty() {
            let remark =
                format!("The results are right, but this question asks for logarithmic time. {}", slow.join(" "));
            return Ok(Grade::wrong("code that takes linear time", remark));
        }
        let mut grade = match (&found.breaks, &found.differs) {
            (None, None) => Grade::right("No input was found on which this code goes wrong."),
            (None, Some(_)) => {
                Grade::right("The results differ from the correct ones, but no input was found that breaks a check.")
            }
            (Some(input), _) => {
                let remark =
                    format!("No test fails, but an input of {} breaks a check.", scene.about().size_in_words(input));
                let mistake = known_mistakes::behind_code(scene, &tests, Some(input), &self.runner).await?;
                Grade::wrong("code that passes the tests, and fails on another input", remark).explained_by(mistake)
            }
        };
        if let Some(coverage) = &found.coverage {
            for sentence in coverage.reservations() {
                grade.remark += &format!(" {sentence}");
            }
        }
        Ok(grade)
    }

    async fn search(&mut self, scene: &Scene, code: &CompiledCode, runner: &Runner) -> Result<Counterexample> {
        let is_same = |other: &CompiledCode| {
            (&code.python, &other.python) == (&None, &None)
                && code.conditions.iter().zip(&*other.conditions).all(|(a, b)| a.spec == b.spec && a.means(b))
        };
        if let Some((.., found)) = self.searched.iter().find(|(lab, other, _)| *lab == scene.lab && is_same(other)) {
            return Ok(found.clone());
        }
        let correct = scene.code_template().correct();
        let found = scene.lab.whole().searching.counterexample(code, &correct, &scene.input, runner).await?;
        self.searched.extend(code.python.is_none().then(|| (scene.lab, code.clone(), found.clone())));
        Ok(found)
    }
}

/// An answer is judged on the jobs that the question asks for, and on the functions that have the lab's own names. So a
/// slip in anything else that the student has written costs no marks.
fn with_only(required: &[&str], scene: &Scene) -> Scene {
    match scene.code.python() {
        Some(source) => {
            let limited = with_choices(source, &format!("only={}", required.join(",")));
            Scene { code: Code::Python(limited.into()), ..scene.clone() }
        }
        None => scene.clone(),
    }
}

pub fn lacking_function(name: &str) -> Grade {
    let remark =
        format!("The code has to define “{name}”, with the parameters and for the job that the question gives it.");
    Grade::wrong("a missing function", remark)
}

/// Runs Python on the question's own input. Returns None if that shows nothing wrong with it.
async fn grade_first_run(
    scene: &Scene,
    code: &CompiledCode,
    required: &[&str],
    runner: &Runner,
) -> Result<Option<Grade>> {
    let defined = scene.lab.whole().python()?.functions(code, &scene.input, runner).await?;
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
    Ok(run.outline().halt.as_ref().map(|halt| Grade::wrong(mistake, halt.sentence().into_plain())))
}

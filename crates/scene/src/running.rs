//! Checking and running a scene. All of it is left to the form that the scene's lab chooses for its input and its code.

use crate::{OwnCase, Scene};
use faultline_base::{Draft, Result};
use faultline_core::host::{Runner, Unit};
use faultline_core::lab::InputForm;
use faultline_core::rules::{CompiledRules, Rules};
use faultline_core::run::{Keep, Run, RunOptions};

impl Scene {
    /// Fails if the code, a test or the input is not valid, and otherwise gives the input's warnings.
    pub async fn validate(&self, runner: &Runner) -> Result<Vec<String>> {
        self.compiled_rules()?;
        if let Some(rules) = &self.compare {
            self.rulebook().compile(rules).map_err(|error| error.within("compare"))?;
        }
        for (number, input) in (1..).zip(self.cases.iter().map(OwnCase::input)) {
            self.check(&input, runner).await.map_err(|error| error.within(&format!("test {number}")))?;
        }
        if self.awaits_input() {
            self.about().rulebook_for(&self.input)?;
            return Ok(Vec::new());
        }
        self.check(&self.input, runner).await
    }

    /// Fails unless this is a valid input for the scene's lab, and otherwise gives its warnings.
    pub async fn check(&self, input: &Draft, runner: &Runner) -> Result<Vec<String>> {
        self.form(input, &self.about().rulebook.correct(), runner).await?.check(input, runner).await
    }

    pub async fn run(&self, rules: &Rules, runner: &Runner) -> Result<Box<dyn Run>> {
        self.run_keeping(rules, Keep::EveryStep, runner).await
    }

    pub async fn run_keeping(&self, rules: &Rules, keep: Keep, runner: &Runner) -> Result<Box<dyn Run>> {
        let options = self.options(rules, keep, runner)?;
        self.form(&self.input, &options.rules, runner).await?.run(&self.input, options, runner).await
    }

    /// Gives the lab's output, as JSON text of at most `limit` bytes.
    pub async fn solve_to_json(&self, limit: usize, runner: &Runner) -> Result<String> {
        let options = self.options(&self.rules, Keep::OnlyTheEnd, runner)?;
        self.form(&self.input, &options.rules, runner).await?.solve(&self.input, options, limit, runner).await
    }

    /// Gives the smallest input found that goes wrong as this one does, or None if this one does not go wrong.
    pub async fn shrunk_input(&self, runner: &Runner) -> Result<Option<Draft>> {
        self.lab.whole().searching.shrink(&self.input, &self.compiled_rules()?, runner).await
    }

    /// Tells whether the input was estimated from a log, and so is only one of the possibilities.
    pub fn is_estimate(&self) -> bool {
        self.lab.whole().lab.log_viewer().is_some_and(|log| log.caveat(&self.recorded).is_some())
    }

    async fn form(&self, input: &Draft, rules: &CompiledRules, runner: &Runner) -> Result<&'static dyn InputForm> {
        runner.host.lab(self.lab.id()).await?.form(input, rules)
    }

    fn options(&self, rules: &Rules, keep: Keep, runner: &Runner) -> Result<RunOptions<'_>> {
        Ok(RunOptions {
            rules: self.rulebook().compile(rules)?,
            strategy: &self.strategy,
            keep,
            recorded: &self.recorded,
            progress: runner.progress(Unit::Step),
        })
    }
}

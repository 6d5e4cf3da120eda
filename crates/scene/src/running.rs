//! Checking and running a scene. All of it is left to the form that the scene's lab chooses for its input and its code.

use crate::{OwnTest, Scene};
use faultline_base::fix::Fix;
use faultline_base::{Draft, Result};
use faultline_core::code::{Code, CompiledCode};
use faultline_core::host::{Runner, Unit};
use faultline_core::lab::InputForm;
use faultline_core::run::{Keep, Run, RunOptions};

impl Scene {
    /// Fails if the code, a test or the input is not valid, and otherwise gives the input's warnings.
    pub async fn validate(&self, runner: &Runner) -> Result<Vec<String>> {
        self.compiled_code()?;
        if let Some(code) = &self.compare {
            self.code_template().compile(code).map_err(|error| error.within("compare"))?;
        }
        for (number, input) in (1..).zip(self.tests.iter().map(OwnTest::input)) {
            self.check(&input, runner).await.map_err(|error| error.within(&format!("test {number}")))?;
        }
        if self.awaits_input() {
            self.about().code_template_for(&self.input)?;
            return Ok(Vec::new());
        }
        self.check(&self.input, runner).await
    }

    /// Fails unless this is a valid input for the scene's lab, and otherwise gives its warnings.
    pub async fn check(&self, input: &Draft, runner: &Runner) -> Result<Vec<String>> {
        self.form(input, &self.about().code_template.correct(), runner).await?.check(input, runner).await
    }

    pub async fn run(&self, code: &Code, runner: &Runner) -> Result<Box<dyn Run>> {
        self.run_keeping(code, Keep::EveryStep, runner).await
    }

    pub async fn run_keeping(&self, code: &Code, keep: Keep, runner: &Runner) -> Result<Box<dyn Run>> {
        let options = self.options(code, keep, runner)?;
        self.form(&self.input, &options.code, runner).await?.run(&self.input, options, runner).await
    }

    /// Gives the lab's output, as JSON text of at most `limit` bytes.
    pub async fn solve_to_json(&self, limit: usize, runner: &Runner) -> Result<String> {
        let options = self.options(&self.code, Keep::OnlyTheEnd, runner)?;
        self.form(&self.input, &options.code, runner).await?.solve(&self.input, options, limit, runner).await
    }

    /// Runs the scene's program, or its test of this name, and gives what it prints and how it ends, as JSON text.
    pub async fn execute_to_json(&self, test: Option<&str>, limit: usize, runner: &Runner) -> Result<String> {
        let form = self.form(&self.input, &self.about().code_template.correct(), runner).await?;
        form.execute(&self.input, test.or(self.execution().and_then(|shown| shown.test)), limit, runner).await
    }

    /// Lists edits after which the scene's program compiles, whatever code the scene checks it with.
    pub async fn fixes(&self, runner: &Runner) -> Result<Vec<Fix>> {
        self.form(&self.input, &self.about().code_template.correct(), runner).await?.fixes(&self.input, runner).await
    }

    /// Gives the smallest input found that goes wrong as this one does, or None if this one does not go wrong.
    pub async fn shrunk_input(&self, runner: &Runner) -> Result<Option<Draft>> {
        self.lab.whole().searching.shrink(&self.input, &self.compiled_code()?, runner).await
    }

    /// Tells whether the input was estimated from a log, and so is only one of the possibilities.
    pub fn is_estimate(&self) -> bool {
        self.lab.whole().lab.log_viewer().is_some_and(|log| log.caveat(&self.recorded).is_some())
    }

    async fn form(&self, input: &Draft, code: &CompiledCode, runner: &Runner) -> Result<&'static dyn InputForm> {
        runner.host.lab(self.lab.id()).await?.form(input, code)
    }

    fn options(&self, code: &Code, keep: Keep, runner: &Runner) -> Result<RunOptions<'_>> {
        Ok(RunOptions {
            code: self.code_template().compile(code)?,
            strategy: &self.strategy,
            keep,
            recorded: &self.recorded,
            execution: self.execution(),
            wants_borrows: self.shows_borrows(),
            progress: runner.progress(Unit::Step),
        })
    }
}

//! The questions that the lab asks of the interpreter, which is a module of its own.

use super::module::Request;
use super::picture::Situation;
use faultline_base::Result;
use faultline_base::fix::Fix;
use faultline_core::host::{LoadedModule, Module, Runner};
use faultline_core::lab::programs::{Trial, TrialRequest};
use faultline_core::picture::{Drawing, Viewport};
use faultline_core::run::Start;
use faultline_interpreter::ending::Ending;
use faultline_interpreter::requests::{Question, RunSummary, Starts, StepReport, Subject};
use faultline_rust::edition::Edition;
use serde::de::DeserializeOwned;

/// The module that runs Rust programs.
pub const INTERPRETER: Module = Module("interpreter");

/// So many instructions take about as long as the page can wait.
pub const INSTRUCTIONS_AT_ONCE: usize = 200_000;

/// The interpreter, with the program that it is asked about.
pub struct Interpreter {
    module: LoadedModule,
    subject: Subject,
}

impl Interpreter {
    pub async fn load(program: &str, edition: Edition, runner: &Runner) -> Result<Self> {
        Ok(Self {
            module: runner.load(INTERPRETER).await?,
            subject: Subject { program: program.into(), edition, test: None },
        })
    }

    pub fn for_test(mut self, test: Option<&str>) -> Self {
        self.subject.test = test.map(String::from);
        self
    }

    pub fn starting_from(self, start: &Start) -> Self {
        self.for_test(if let Start::Test(name) = start { Some(name) } else { None })
    }

    fn ask<T: DeserializeOwned>(&self, question: Question) -> Result<T> {
        self.send(Request::Ask(question))
    }

    fn send<T: DeserializeOwned>(&self, request: Request) -> Result<T> {
        self.module.call(&postcard::to_allocvec(&(&self.subject, request)).unwrap_or_default())
    }

    /// Lists what a run can start from. A program that has nothing of the kind is taken to have a `main`, which fails.
    pub fn starts(&self) -> Result<Vec<Start>> {
        let Starts { has_main, tests } = self.ask(Question::Starts)?;
        let main = (has_main || tests.is_empty()).then_some(Start::Main);
        Ok(main.into_iter().chain(tests.into_iter().map(Start::Test)).collect())
    }

    /// Runs to the end, and returns that with the standard output.
    pub fn execute(&self) -> Result<(Ending, String)> {
        self.ask(Question::Execute)
    }

    /// Runs on until the run ends, or has carried out so many instructions in all.
    pub fn run(&self, most_instructions: usize) -> Result<RunSummary> {
        self.ask(Question::Run(most_instructions))
    }

    pub fn report(&self, step: usize) -> Result<StepReport> {
        self.ask(Question::Report(step as u32))
    }

    pub fn fixes(&self) -> Result<Vec<Fix>> {
        self.send(Request::Fixes)
    }

    pub fn trial(&self, request: TrialRequest) -> Result<Trial> {
        self.send(Request::Trial(request))
    }

    /// Chooses the room in which all steps up to the last are drawn.
    pub fn room(&self, last_step: usize, viewport: Viewport) -> Result<Viewport> {
        self.send(Request::Room(last_step as u32, viewport))
    }

    pub fn draw(&self, step: usize, situation: Situation, viewport: Viewport) -> Result<Drawing> {
        self.send(Request::Draw(step as u32, situation, viewport))
    }
}

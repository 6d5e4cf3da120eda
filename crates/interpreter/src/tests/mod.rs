mod limits;
mod outputs;
mod sentences;
mod stepping;

use crate::ending::Ending;
use crate::requests::{Question, RunSummary, StepReport, Subject, answer, execute, memory_at};
use crate::snapshot::MemorySnapshot;
use faultline_base::Result;
use faultline_rust::edition::Edition;
use serde::de::DeserializeOwned;

fn subject(program: &str) -> Subject {
    Subject { program: program.into(), edition: Edition::Rust2024, test: None }
}

fn executed(program: &str) -> (Ending, String) {
    execute(&subject(program)).unwrap()
}

fn ask<T: DeserializeOwned>(program: &str, question: Question) -> T {
    postcard::from_bytes::<Result<T>>(&answer(subject(program), question)).unwrap().unwrap()
}

fn last_step(program: &str) -> u32 {
    ask::<RunSummary>(program, Question::Run(usize::MAX)).last_step
}

fn report(program: &str, step: u32) -> StepReport {
    ask(program, Question::Report(step))
}

fn memory(program: &str, step: u32) -> MemorySnapshot {
    memory_at(&subject(program), step).unwrap()
}

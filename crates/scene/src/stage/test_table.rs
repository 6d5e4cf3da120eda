//! The table of tests, which shows how a scene's code does on the reference tests, the further ones and the user's own.

use super::outcome::Outcome;
use crate::Scene;
use crate::examples::example_scenes;
use faultline_base::{Draft, Result};
use faultline_core::code::Code;
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_core::lab::ExampleKind;
use faultline_core::run::{End, Keep};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestResult {
    pub group: TestGroup,
    /// The test's index among the lab's examples or, for one of the user's own, among the scene's tests.
    pub index: usize,
    pub name: String,
    pub expected: String,
    pub actual: String,
    pub verdict: Verdict,
    /// This is set exactly if the verdict is `Fails`.
    pub failure: Option<TestFailure>,
    /// The reason for the verdict, as the table of tests shows it.
    pub remark: String,
}

/// The way in which code fails a test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TestFailure {
    DoesNotFinish,
    /// The run breaks the check that the page shows under this name.
    Breaks(String),
    /// Only one of the tested code and the correct code gives an error.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TestGroup {
    Reference,
    Further,
    Own,
}

impl TestGroup {
    pub const ALL: [Self; 3] = [Self::Reference, Self::Further, Self::Own];

    pub fn title(self) -> &'static str {
        match self {
            Self::Reference => "Reference tests",
            Self::Further => "More tests",
            Self::Own => "Your tests",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Passes,
    /// The result is not the correct code's, but no check breaks.
    Differs,
    Fails,
}

/// Counts the tests of a group that pass, and all the tests of that group.
pub fn score(tests: &[TestResult], group: TestGroup) -> (usize, usize) {
    let members = tests.iter().filter(|test| test.group == group);
    (members.clone().filter(|test| test.verdict == Verdict::Passes).count(), members.count())
}

/// Fails only if the host cannot run the code. An input on which the code fails is a test with that verdict.
pub async fn run_tests(scene: &Scene, runner: &Runner) -> Result<Vec<TestResult>> {
    let opened = example_scenes(scene.lab);
    let mut tests = Vec::new();
    for (index, example) in scene.about().examples.iter().enumerate() {
        let group = match example.kind {
            ExampleKind::Reference => TestGroup::Reference,
            ExampleKind::Further => TestGroup::Further,
            ExampleKind::Story | ExampleKind::Source => continue,
        };
        tests.extend(judge(scene, &opened[index].input, group, index, example.name.into(), runner).await?);
    }
    for (index, test) in scene.tests.iter().enumerate() {
        tests.extend(judge(scene, &test.input(), TestGroup::Own, index, format!("Test {}", index + 1), runner).await?);
    }
    Ok(tests)
}

/// Returns None for an input that the user's Python has no function for.
async fn judge(
    scene: &Scene,
    input: &Draft,
    group: TestGroup,
    index: usize,
    name: String,
    runner: &Runner,
) -> Result<Option<TestResult>> {
    let test = Scene::new(scene.lab, scene.about().translated(input, &scene.input));
    let is_python = scene.code.python().is_some();
    let keep = if is_python { Keep::OnlyTheEnd } else { Keep::EveryStep };
    let expected = unless_the_host_failed(test.run_keeping(&Code::correct(), keep, runner).await)?;
    let actual = unless_the_host_failed(test.run_keeping(&scene.code, keep, runner).await)?;
    if is_python && !actual.as_ref().is_ok_and(|run| !run.outline().skips_the_users_code) {
        return Ok(None);
    }
    let [expected, actual] = [expected, actual].map(|run| run.map(|run| Outcome::of(&*run)));
    let failure = match (&expected, &actual) {
        (Ok(_), Ok(actual)) if actual.halts() => Some(TestFailure::DoesNotFinish),
        (Ok(_), Ok(Outcome { broken: Some(check), .. })) => {
            Some(TestFailure::Breaks(scene.about().shown_name(check).into()))
        }
        (Ok(_), Ok(_)) | (Err(_), Err(_)) => None,
        _ => Some(TestFailure::Error),
    };
    let differs = matches!((&expected, &actual), (Ok(expected), Ok(actual)) if !expected.agrees_with(actual));
    let (verdict, remark) = match &failure {
        Some(TestFailure::DoesNotFinish) => (Verdict::Fails, "the run does not finish".into()),
        Some(TestFailure::Breaks(check)) => (Verdict::Fails, format!("breaks “{check}”")),
        Some(TestFailure::Error) => (Verdict::Fails, String::new()),
        None if differs => (Verdict::Differs, "the result differs, but is valid".into()),
        None => (Verdict::Passes, String::new()),
    };
    Ok(Some(TestResult {
        group,
        index,
        name,
        expected: brief(&expected, &actual),
        actual: brief(&actual, &expected),
        verdict,
        failure,
        remark,
    }))
}

/// Describes an outcome by the fields in which it differs from the other one, or else by its first two.
fn brief(outcome: &Result<Outcome>, other: &Result<Outcome>) -> String {
    let rows = match outcome {
        Err(error) => return format!("error: {error}"),
        Ok(outcome) => match outcome.end {
            End::Finished => &outcome.rows,
            End::Endless => return "never ends".into(),
            End::TooLarge => return "goes past a limit".into(),
            _ => return "crashes".into(),
        },
    };
    let others = other.as_ref().map_or(&[][..], |other| &other.rows);
    let differing: Vec<_> = rows.iter().zip(others).filter(|(row, other)| row != other).map(|(row, _)| row).collect();
    let shown = if differing.is_empty() { rows.iter().take(2).collect() } else { differing };
    shown.iter().take(3).map(|row| format!("{}: {}", row.label, row.text)).collect::<Vec<_>>().join("\n")
}

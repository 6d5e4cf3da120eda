//! What an answer to “Make it compile” has to do when it is run. That is worked out from the given program: by running
//! it on past its fault, and by running each fix that the lab offers for it.

use super::{compile, kept_lines, with_program};
use crate::classroom::setting::SetVersion;
use faultline_base::Result;
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_core::lab::programs::{AttemptEnd, Trial, TrialRequest};
use faultline_scene::Scene;

pub struct Expectations {
    pub kept: Vec<KeptLine>,
    /// An answer has to print one of these. If there are none, what it prints does not count.
    pub outputs: Vec<String>,
    /// Whether `main` has to come to an end, and whether that may be a panic.
    pub must_run: bool,
    pub may_panic: bool,
    /// The names of the tests that have to pass, and whether any of them could be run.
    pub tests: Vec<String>,
    pub can_be_tested: bool,
    /// The number of places at which the given program clones.
    pub clones: usize,
}

pub struct KeptLine {
    pub number: usize,
    /// A line in a branch that the given program never takes need not run in an answer either.
    pub must_run: bool,
    /// The function that the line is in. Where a line need not run, it has to stay there.
    pub function: Option<String>,
}

pub async fn trial_of(
    scene: &Scene,
    given: &str,
    lines: &[usize],
    ignores_faults: bool,
    runner: &Runner,
) -> Result<Trial> {
    let request = TrialRequest { given: given.into(), wanted_lines: lines.to_vec(), ignores_faults };
    scene.lab.whole().teaching.try_out(&scene.input, request, runner).await
}

/// Tells whether something of a program has been run, and all of that has come to an end of its own making.
fn has_run(trial: &Trial) -> bool {
    let mut ends = trial.main.iter().map(|main| &main.end).chain(trial.tests.iter().map(|test| &test.end)).peekable();
    ends.peek().is_some() && ends.all(AttemptEnd::is_natural)
}

/// Spaces at the ends of lines, and empty lines at the very end, do not count.
pub fn tidied(output: &str) -> String {
    output.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").trim_end().into()
}

impl Expectations {
    pub async fn of(version: &SetVersion, runner: &Runner) -> Result<Self> {
        let start = &version.start;
        let (program, compiled) = compile(start, runner).await?;
        let marked = kept_lines::marked_lines(program);
        let assertions = kept_lines::assertions(program).into_iter().filter(|line| !marked.contains(line));
        let lines: Vec<usize> = marked.iter().copied().chain(assertions).collect();

        let original = trial_of(start, program, &lines, true, runner).await?;
        let mut mended = Vec::new();
        for fix in unless_the_host_failed(start.fixes(runner).await)?.unwrap_or_default() {
            mended.push(trial_of(&with_program(start, &fix.program), program, &lines, false, runner).await?);
        }
        let references: Vec<&Trial> = [&original].into_iter().chain(&mended).collect();

        let mut kept = Vec::new();
        for (index, &number) in lines.iter().enumerate() {
            // An assertion is kept too, or a test could be passed by emptying it. But a fix may have to change one.
            let is_left_alone = mended.iter().all(|trial| !trial.places[index].is_empty());
            let is_kept = marked.contains(&number) || (!original.tests.is_empty() && is_left_alone);
            let Some(place) = original.places[index].iter().find(|place| place.line == number).filter(|_| is_kept)
            else {
                continue;
            };
            let must_run = match mended.iter().find(|trial| has_run(trial)) {
                Some(trial) if !has_run(&original) => {
                    !trial.places[index].is_empty() && trial.places[index].iter().all(|place| place.has_run)
                }
                _ => place.has_run && has_run(&original),
            };
            kept.push(KeptLine { number, must_run, function: compiled.functions.get(number - 1).cloned().flatten() });
        }

        let ended: Vec<_> =
            references.iter().filter_map(|trial| trial.main.as_ref()).filter(|main| main.end.is_natural()).collect();
        let mut outputs = Vec::new();
        let stated = &version.terms.version.outputs;
        let listed: Vec<&String> =
            if stated.is_empty() { ended.iter().map(|main| &main.printed).collect() } else { stated.iter().collect() };
        for output in listed.into_iter().map(|output| tidied(output)) {
            if !outputs.contains(&output) {
                outputs.push(output);
            }
        }
        Ok(Self {
            kept,
            must_run: !ended.is_empty() || !stated.is_empty(),
            may_panic: ended.iter().any(|main| main.end != AttemptEnd::Finished),
            outputs,
            tests: original.tests.iter().map(|test| test.name.clone()).collect(),
            can_be_tested: references.iter().flat_map(|trial| &trial.tests).any(|test| test.end.is_natural()),
            clones: original.clones,
        })
    }

    pub fn lines(&self) -> Vec<usize> {
        self.kept.iter().map(|line| line.number).collect()
    }

    /// Gives a warning for the lecturer if running an answer would show nothing.
    pub fn doubt(&self) -> Option<&'static str> {
        if !self.must_run && !self.can_be_tested {
            Some("This program cannot be run, so any answer that compiles and has the ticked lines gets full marks.")
        } else if self.outputs.iter().all(String::is_empty) && !self.can_be_tested {
            Some(
                "This program prints nothing and has no tests, so an answer that changes what it does can get full marks.",
            )
        } else {
            None
        }
    }
}

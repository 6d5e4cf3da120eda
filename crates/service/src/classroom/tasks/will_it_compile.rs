//! “Will it compile?”: the student says yes or no. If no, they also give the line, and what would go wrong if it ran.

use super::compile::compile;
use super::form::{AnswerForm, FieldKind, FormField, FormOption, Material};
use super::grade::Grade;
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::setting::{SetVersion, Terms};
use async_trait::async_trait;
use faultline_base::Result;
use faultline_base::words::clipped;
use faultline_core::host::Runner;
use faultline_core::lab::programs::{AttemptEnd, CompileError, Harm, TrialRequest};
use faultline_scene::Scene;

const YES: &str = "yes";
const NO: &str = "no";
/// What a rejected program may do when it is run anyway, with the value that an answer stores and the words for it.
const OUTCOMES: [(Option<Harm>, &str, &str); 4] = [
    (Some(Harm::Freed), "freed", "It would use memory that has been freed, or free it twice."),
    (Some(Harm::OutOfScope), "out-of-scope", "It would use a variable after the end of its scope."),
    (Some(Harm::Unassigned), "unassigned", "It would read a variable that has no value yet."),
    (None, "nothing", "Nothing would go wrong in memory in this run."),
];

pub struct WillItCompile;

/// The right answer.
struct Truth {
    errors: Vec<CompileError>,
    /// The index among the `OUTCOMES`. It is None if the program cannot be run, and then that is not asked.
    outcome: Option<usize>,
}

async fn truth(scene: &Scene, runner: &Runner) -> Result<Truth> {
    let (_, compiled) = compile(scene, runner).await?;
    let trial = scene.lab.whole().teaching.try_out(&scene.input, TrialRequest::default(), runner).await?;
    let mut ends = trial.main.iter().map(|main| &main.end).chain(trial.tests.iter().map(|test| &test.end));
    let harm = ends.clone().find_map(|end| if let AttemptEnd::Harmed(harm) = end { Some(*harm) } else { None });
    let is_known = harm.is_some() || (ends.clone().next().is_some() && ends.all(AttemptEnd::is_natural));
    Ok(Truth { errors: compiled.errors, outcome: OUTCOMES.iter().position(|(known, ..)| is_known && *known == harm) })
}

impl Truth {
    fn in_words(&self) -> String {
        let Some(error) = self.errors.first() else { return "It compiles.".into() };
        let outcome = self.outcome.map_or("", |outcome| OUTCOMES[outcome].2);
        format!("It does not compile, because of line {}. {} {outcome}", error.line, error.message).trim_end().into()
    }
}

#[async_trait(?Send)]
impl TaskDefinition for WillItCompile {
    /// The true number of parts would give the answer away.
    async fn parts(&self, start: &Scene, _terms: &Terms, runner: &Runner) -> Result<usize> {
        compile(start, runner).await.map(|_| 1)
    }

    async fn form(&self, start: &Scene, _terms: &Terms, runner: &Runner) -> Result<Option<AnswerForm>> {
        let (program, _) = compile(start, runner).await?;
        let after_no = |label: &str, kind| FormField { only_after: Some(NO.into()), ..FormField::new(label, kind) };
        let line =
            |(number, code): (usize, &str)| FormOption::new(number, format!("{number}: {}", clipped(code.trim(), 50)));
        let lines = (1..).zip(program.lines()).filter(|(_, code)| !code.trim().is_empty()).map(line).collect();
        let yes_or_no = vec![FormOption::new(YES, "Yes"), FormOption::new(NO, "No")];
        let mut fields = vec![
            FormField::new("Does this program compile?", FieldKind::OneOf(yes_or_no)),
            after_no("Which line does the compiler reject?", FieldKind::Menu(lines)),
        ];
        // This goes only by whether the program can be run, so that the form does not tell whether it compiles.
        if truth(start, runner).await?.outcome.is_some() {
            let outcomes = OUTCOMES.iter().map(|(_, value, words)| FormOption::new(value, *words)).collect();
            fields.push(after_no("What would go wrong if it ran anyway?", FieldKind::OneOf(outcomes)));
        }
        Ok(Some(AnswerForm { material: Material::Listing(program.into()), prompt: String::new(), fields, table: None }))
    }

    async fn solution(&self, version: &SetVersion, runner: &Runner) -> Result<Option<String>> {
        Ok(Some(truth(&version.start, runner).await?.in_words()))
    }

    /// If the program is rejected, the “no”, the line and the outcome each earn an equal share.
    async fn grade(&self, submission: &Submission<'_>, grader: &mut Grader) -> Result<Grade> {
        let truth = truth(&submission.start, &grader.runner).await?;
        let typed = |field| submission.answer.predictions.typed_in(field);
        match (typed(0), truth.errors.is_empty()) {
            (YES, true) => return Ok(Grade::right("Right: it compiles.")),
            (NO, true) => return Ok(Grade::wrong("rejecting a program that compiles", truth.in_words())),
            (YES, false) => return Ok(Grade::wrong("accepting a program that does not compile", truth.in_words())),
            (NO, false) => {}
            _ => return Ok(Grade::wrong("giving no answer", "Not answered.")),
        }
        let has_the_line = truth.errors.iter().any(|error| typed(1).parse() == Ok(error.line));
        let mut parts = vec![(has_the_line, "blaming another line")];
        parts.extend(truth.outcome.map(|outcome| (typed(2) == OUTCOMES[outcome].1, "expecting another harm")));
        let mistakes: Vec<String> =
            parts.iter().filter(|(is_right, _)| !is_right).map(|(_, words)| words.to_string()).collect();
        let out_of = 1 + parts.len();
        Ok(Grade { score: out_of - mistakes.len(), out_of, remark: truth.in_words(), mistakes })
    }
}

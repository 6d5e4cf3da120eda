//! “Give the result”: the student works a run out on paper, and types what comes of it.

use super::form::{AnswerForm, FieldKind, FormField, filled_in};
use super::grade::{Grade, PartVerdict, WrongPart};
use super::spellings::{is_right, is_the_same, spelt};
use super::{Grader, Submission, TaskDefinition};
use crate::classroom::setting::{SetVersion, Terms};
use crate::classroom::sheet::Version;
use async_trait::async_trait;
use faultline_base::words::clipped;
use faultline_base::{Error, Result, ViewOptions, sentence};
use faultline_core::code::Code;
use faultline_core::draft::typed::choose;
use faultline_core::host::Runner;
use faultline_core::lab::results::{Blank, ResultQuestion, RightAnswer};
use faultline_scene::{Predictions, Scene};

pub struct GiveTheResult;

#[async_trait(?Send)]
impl TaskDefinition for GiveTheResult {
    /// One of the picture's other views might show the answer.
    fn start(&self, scene: Scene, _version: &Version) -> Result<Scene> {
        Ok(Scene { code: Code::correct(), view: ViewOptions::empty(), ..scene })
    }

    /// A row of a table may rightly be left empty, so a table counts as one part until it is marked.
    async fn parts(&self, start: &Scene, terms: &Terms, runner: &Runner) -> Result<usize> {
        let question = question(start, terms, runner).await?;
        Ok(if question.table.is_some() { 1 } else { question.blanks.len() })
    }

    async fn form(&self, start: &Scene, terms: &Terms, runner: &Runner) -> Result<Option<AnswerForm>> {
        let ResultQuestion { prompt, given, blanks, table } = question(start, terms, runner).await?;
        let field = |Blank { label, right }| {
            let kind = match right {
                RightAnswer::Sequence(lists) if table.is_some() => FieldKind::Cells(lists[0].len()),
                RightAnswer::Output(_) => FieldKind::Lines,
                _ => FieldKind::Line,
            };
            FormField::new(label, kind)
        };
        let fields = blanks.into_iter().map(field).collect();
        Ok(Some(AnswerForm { material: given, prompt, fields, table }))
    }

    async fn solution(&self, version: &SetVersion, runner: &Runner) -> Result<Option<String>> {
        let blanks = question(&version.start, &version.terms, runner).await?.blanks;
        Ok(Some(blanks.iter().map(|blank| spelt(&blank.right)).collect::<Vec<_>>().join("; ")))
    }

    async fn grade(&self, submission: &Submission<'_>, grader: &mut Grader) -> Result<Grade> {
        let question = question(&submission.start, &submission.version.terms, &grader.runner).await?;
        let typed = &submission.answer.predictions;
        let verdicts = match &question.table {
            Some([_, first_row]) => judge_rows(&question.blanks, first_row, typed),
            None => (0..).zip(&question.blanks).map(|(index, blank)| judge(blank, typed.typed_in(index))).collect(),
        };
        Ok(Grade::of_parts(&verdicts))
    }
}

async fn question(scene: &Scene, terms: &Terms, runner: &Runner) -> Result<ResultQuestion> {
    let teaching = scene.lab.whole().teaching;
    let names: Vec<&str> = teaching.asks(&scene.input).iter().map(|ask| ask.name).collect();
    let ask = match (names.first(), &*terms.ask) {
        (None, _) => return Err(Error::invalid("this input has no result to ask for")),
        (Some(first), "") => first,
        (_, name) => names[choose(&name.into(), &names, "Ask")?],
    };
    teaching.result_question(&scene.input, ask, runner).await
}

fn judge(blank: &Blank, typed: &str) -> PartVerdict {
    match typed.trim() {
        "" => PartVerdict::NotAnswered,
        typed if is_right(typed, &blank.right) => PartVerdict::Right,
        typed => wrong(blank, typed),
    }
}

fn wrong(Blank { label, right }: &Blank, given: &str) -> PartVerdict {
    let [right, given] = [&spelt(right), given].map(|text| clipped(&text.replace('\n', " ⏎ "), 200));
    PartVerdict::Wrong(WrongPart {
        correction: sentence!("{label}: “{right}”, and not “{given}”."), mistake: None
    })
}

/// An empty cell is taken from the student's own row above, or from the right one. So one slip costs only its own row.
fn judge_rows(rows: &[Blank], first_row: &[String], typed: &Predictions) -> Vec<PartVerdict> {
    let mut own_above = first_row.to_vec();
    let mut right_above = vec![own_above.clone()];
    let mut verdicts = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let RightAnswer::Sequence(right_rows) = &row.right else { continue };
        let filled = |above: &Vec<String>| filled_in(typed.typed_in(index), right_rows[0].len(), above);
        let is_alike =
            |given: &[String], right: &[String]| given.iter().zip(right).all(|(one, other)| is_the_same(one, other));
        let own = filled(&own_above);
        let is_right = right_rows.iter().enumerate().any(|(run, right)| {
            is_alike(&own, right) || is_alike(&filled(right_above.get(run).unwrap_or(&right_above[0])), right)
        });
        verdicts.push(match is_right {
            // Otherwise a table that was given up would earn the later rows in which nothing changes.
            _ if typed.typed.last().is_none_or(|(last, _)| *last < index) && !verdicts.iter().all(is_a_success) => {
                PartVerdict::NotAnswered
            }
            true => PartVerdict::Right,
            false => wrong(row, &own.join(" ")),
        });
        (own_above, right_above) = (own, right_rows.clone());
    }
    verdicts
}

fn is_a_success(verdict: &PartVerdict) -> bool {
    matches!(verdict, PartVerdict::Right)
}

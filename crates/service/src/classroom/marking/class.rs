//! Marks a whole class, and puts its table together.

use super::files::{Content, HandInFile};
use super::hand_ins::{self, HandIn};
use super::mail::{self, Pasted};
use super::marker::{Marked, Marker, Standard};
use super::marks::{CommonMistake, MarkRow, MarkedQuestion, Marks};
use super::{csv_table, helpers};
use crate::classroom::seeds::folded;
use crate::classroom::setting::{SetQuestion, exercise};
use faultline_base::{Error, Result};
use faultline_core::host::{Progress, Runner, Unit};
use faultline_scene::{Task, link};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// What a lecturer gives to be marked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    pub pasted: Arc<str>,
    pub files: Arc<[HandInFile]>,
    /// The lecturer's Markdown, or its link. Without it, exercises are marked.
    pub sheet: Option<Arc<str>>,
    /// If this is set, only the question with this number is marked.
    pub question: Option<usize>,
}

/// Tells whether anything in a batch is for a sheet that a lecturer has written.
pub fn needs_a_sheet(batch: &Batch) -> Result<bool> {
    let is_for_a_sheet = |link: &str| {
        link::read(link).is_ok_and(|scene| scene.homework().is_some_and(|homework| homework.sheet.markdown().is_some()))
    };
    let in_a_file = |file: &HandInFile| match &file.content {
        Content::Links(links) => links.iter().any(|(_, link)| is_for_a_sheet(link)),
        Content::Python(_) | Content::Rust(_) => true,
        Content::Nothing(_) => false,
    };
    let is_pasted = |(_, found): &(usize, Pasted)| matches!(found, Pasted::Link(link) if is_for_a_sheet(link));
    Ok(mail::find_links(&batch.pasted)?.iter().any(is_pasted) || batch.files.iter().any(in_a_file))
}

pub async fn mark(batch: &Batch, runner: &Runner) -> Result<Marks> {
    let standard = Standard { sheet: batch.sheet.as_deref().map(String::from), question: batch.question };
    let mut marker = Marker::new(standard, runner).await?;
    let hand_ins = hand_ins::list(&batch.pasted, &batch.files, marker.sheet.is_none())?;
    let marked = mark_all(hand_ins, &mut marker, runner).await?;

    let mistakes = commonest_mistakes(&marked);
    let mut rows: Vec<MarkRow> = marked.into_iter().map(|marked| marked.row).collect();
    flag_repeated_names(&mut rows);
    let (title, questions) = match &marker.sheet {
        Some(sheet) => (sheet.title.clone(), sheet.marked().map(|(_, set)| column_of(set)).collect()),
        None => (exercise::TITLE.into(), vec![column_of_exercises(&rows)]),
    };
    let csv = csv_table::write(&questions, &rows, marker.sheet.is_none());
    Ok(Marks { title, questions, rows, mistakes, csv })
}

async fn mark_all(hand_ins: Vec<HandIn>, marker: &mut Marker, runner: &Runner) -> Result<Vec<Marked>> {
    let progress = runner.progress(Unit::MarkedHandIn);
    let total = hand_ins.iter().filter(|hand_in| !hand_in.row.is_only_text).count();
    progress.expect(total);
    if total == hand_ins.len() && helpers::are_worth_starting(total, marker, runner) {
        return helpers::mark_side_by_side(hand_ins, &marker.standard, runner).await;
    }
    let mut marked = Vec::new();
    for hand_in in hand_ins {
        let counts = !hand_in.row.is_only_text;
        marked.push(marker.mark(hand_in).await?);
        if counts {
            count_one(&progress)?;
        }
    }
    Ok(marked)
}

/// Fails if the host wants the marking to stop.
pub(super) fn count_one(progress: &Progress) -> Result<()> {
    if progress.advance(1) { Ok(()) } else { Err(Error::invalid("the marking was cancelled").of_the_host()) }
}

fn commonest_mistakes(marked: &[Marked]) -> Vec<CommonMistake> {
    let mut names: BTreeMap<&(usize, String), BTreeSet<String>> = BTreeMap::new();
    for Marked { row, mistakes } in marked {
        for mistake in mistakes {
            names.entry(mistake).or_default().insert(folded(row.name.as_deref().unwrap_or_default()));
        }
    }
    let common = |((question, mistake), names): (&(usize, String), BTreeSet<String>)| CommonMistake {
        question: *question,
        mistake: mistake.clone(),
        students: names.len(),
    };
    let mut mistakes: Vec<CommonMistake> = names.into_iter().map(common).collect();
    mistakes.sort_by_key(|mistake| Reverse(mistake.students));
    mistakes
}

/// A student may hand in several exercises, but each of them only once.
fn flag_repeated_names(rows: &mut [MarkRow]) {
    let mut first_places = HashMap::new();
    for row in rows.iter_mut().filter(|row| row.score.is_some()) {
        let texts = [&row.name, &row.lab, &row.seed].map(|text| folded(text.as_deref().unwrap_or_default()));
        let key = (texts, row.task);
        let place = row.file.as_ref().map_or(format!("Line {}", row.line), |file| format!("The file {file}"));
        match first_places.get(&key) {
            Some(first) if row.task.is_some() => row.flag(&format!("{first} has the same name and exercise.")),
            Some(first) => row.flag(&format!("{first} has the same name.")),
            None => _ = first_places.insert(key, place),
        }
    }
}

fn column_of(SetQuestion { question, points, .. }: &SetQuestion) -> MarkedQuestion {
    MarkedQuestion { title: question.shown_title().into(), task: question.task.name().into(), points: *points }
}

/// Each student may have an exercise of their own, so one column stands for all of them.
fn column_of_exercises(rows: &[MarkRow]) -> MarkedQuestion {
    let first_task = rows.iter().find_map(|row| row.task);
    let task = first_task.filter(|first| rows.iter().filter_map(|row| row.task).all(|task| task == *first));
    MarkedQuestion {
        title: task.map_or(exercise::TITLE, Task::title).into(),
        task: task.map_or("", Task::name).into(),
        points: rows.iter().filter_map(|row| row.out_of).fold(0.0, f64::max),
    }
}

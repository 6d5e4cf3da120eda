//! Marks a class's hand-ins, from a text that holds their links.

use super::grading::Grader;
use super::mail;
use super::seeds::folded;
use crate::csv_file::{CsvFile, defused};
use faultline_base::words::clipped;
use faultline_base::{Error, Name, Result, limits};
use faultline_core::host::{Runner, Unit};
use faultline_scene::link;
use faultline_scene::{HandIn, Scene, Task};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::collections::hash_map::Entry;

const COLUMNS: [&str; 8] = ["line", "name", "lab", "task", "seed", "score", "out_of", "remark"];
const NO_LINK: &str = "there is no link";

/// The marks of a class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MarkSheet {
    /// The rows, for a spreadsheet.
    pub csv: String,
    /// One for each link in the text, and for each line that holds none.
    pub rows: Vec<MarkRow>,
}

/// Fields are null where a link could not be read or marked; `remark` then says why.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Mark"))]
pub struct MarkRow {
    pub line: usize,
    pub name: Option<String>,
    #[cfg_attr(feature = "typescript", ts(type = "Lab | null"))]
    pub lab: Option<String>,
    pub task: Option<Task>,
    pub seed: Option<String>,
    pub score: Option<usize>,
    pub out_of: Option<usize>,
    pub remark: String,
    /// The fragment that opens the hand-in.
    pub link: Option<String>,
}

impl MarkRow {
    /// Whether its line holds no link at all, not even a damaged one.
    pub fn is_prose(&self) -> bool {
        self.link.is_none() && self.remark.contains(NO_LINK)
    }
}

pub async fn mark(text: &str, runner: &Runner) -> Result<MarkSheet> {
    limits::text_size(text.len())?;
    let mut grader = Grader::new(runner);
    let mut rows = Vec::new();
    for (line, link) in mail::links(text)? {
        rows.push(mark_link(line, &link, &mut grader).await);
    }
    flag_repeats(&mut rows);
    Ok(MarkSheet { csv: to_csv(&rows), rows })
}

fn read_hand_in(link: &str) -> Result<Scene> {
    if !link.contains("#/") {
        return Err(Error::unreadable(format!("{NO_LINK} in “{}”", clipped(link.trim(), 40))));
    }
    let scene = link::read(link)?;
    match scene.attempt().map(|attempt| &attempt.hand_in) {
        Some(HandIn::Earlier(link)) => link::read(link),
        _ => Ok(scene),
    }
}

async fn mark_link(line: usize, link: &str, grader: &mut Grader) -> MarkRow {
    let scene = read_hand_in(link);
    let grade = match &scene {
        Ok(scene) => grader.grade(scene).await,
        Err(error) => Err(error.clone()),
    };
    grader.runner.progress(Unit::MarkedHandIn).advance(usize::from(link.contains("#/")));
    let (scene, attempt) = (scene.as_ref().ok(), scene.as_ref().ok().and_then(Scene::attempt));
    MarkRow {
        line,
        name: attempt.and_then(|attempt| attempt.student.clone()),
        lab: scene.map(|scene| scene.lab.id().into()),
        task: attempt.map(|attempt| attempt.task),
        seed: attempt.and_then(|attempt| attempt.seed.as_ref()).map(Name::spelling),
        score: grade.as_ref().ok().map(|grade| grade.score),
        out_of: grade.as_ref().ok().map(|grade| grade.out_of),
        remark: grade.map_or_else(|error| format!("Not marked: {error}."), |grade| grade.remark),
        link: scene.map(link::write),
    }
}

fn flag_repeats(rows: &mut [MarkRow]) {
    let mut first_lines = HashMap::new();
    for row in rows.iter_mut().filter(|row| row.score.is_some()) {
        let texts = [&row.name, &row.lab, &row.seed].map(|text| text.as_deref().map(folded).unwrap_or_default());
        match first_lines.entry((texts, row.task)) {
            Entry::Vacant(first) => _ = first.insert(row.line),
            Entry::Occupied(first) => row.remark += &format!(" Line {} has the same name and exercise.", first.get()),
        }
    }
}

fn to_csv(rows: &[MarkRow]) -> String {
    let number = |number: Option<usize>| number.map(|number| number.to_string()).unwrap_or_default();
    let text = |text: Option<&str>| defused(text.unwrap_or_default());
    let mut file = CsvFile::new(csv::Terminator::Any(b'\n'));
    file.add_row(COLUMNS);
    for row in rows {
        file.add_row([
            row.line.to_string(),
            text(row.name.as_deref()),
            text(row.lab.as_deref()),
            text(row.task.map(Task::name)),
            text(row.seed.as_deref()),
            number(row.score),
            number(row.out_of),
            text(Some(&row.remark)),
        ]);
    }
    format!("\u{feff}{}", file.into_text())
}

//! Lists what gets a row of marks. All the files of one student make one row, and no file is left without one.

use super::file_names::{stem, uploader};
use super::files::{Content, HandInFile};
use super::mail::{self, MOST_HAND_INS, Pasted};
use super::marks::MarkRow;
use crate::classroom::seeds::folded;
use faultline_base::words::clipped;
use faultline_base::{Result, limits};
use faultline_scene::{Homework, link};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Clone, Serialize, Deserialize)]
pub struct HandIn {
    /// The row as far as it is known before the work is looked at.
    pub row: MarkRow,
    pub work: Work,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Work {
    /// A link from `#/` on. It may be damaged.
    Link(String),
    /// Files of Python or Rust that have come with no link.
    Code(Vec<HandInFile>),
    /// This says why there is nothing to mark.
    Nothing(String),
}

/// With `keeps_text`, each line of the pasted text that holds no link is listed too.
pub fn list(pasted: &str, files: &[HandInFile], keeps_text: bool) -> Result<Vec<HandIn>> {
    let mut hand_ins = Vec::new();
    for (line, found) in mail::find_links(pasted)? {
        let row = MarkRow { line, ..MarkRow::default() };
        match found {
            Pasted::Link(link) => hand_ins.push(HandIn { row, work: Work::Link(link) }),
            Pasted::Text(text) if keeps_text => {
                let work = Work::Nothing(format!("there is no link in “{}”", clipped(text.trim(), 40)));
                hand_ins.push(HandIn { row: MarkRow { is_only_text: true, ..row }, work });
            }
            Pasted::Text(_) => {}
        }
    }
    let in_text = hand_ins.len();
    let mut stems: HashMap<&str, usize> = HashMap::new();
    files.iter().for_each(|file| *stems.entry(stem(&file.name)).or_default() += 1);
    for group in by_student(files) {
        for mut hand_in in of_one_group(&group) {
            if !matches!(hand_in.work, Work::Link(_)) {
                hand_in.row.name = Some(name_in_path(group[0], stems[stem(&group[0].name)] > 1).into());
            }
            hand_ins.push(hand_in);
        }
        limits::at_most(hand_ins.len() - in_text, MOST_HAND_INS, "hand-ins")?;
    }
    Ok(hand_ins)
}

/// If several students have called their file `heap.py`, it is the folder that tells them apart.
fn name_in_path(file: &HandInFile, is_shared: bool) -> &str {
    match (uploader(&file.name), &file.sender, &file.package) {
        (Some(uploader), ..) => uploader.name,
        (_, Some(address), _) => address,
        (_, _, Some(package)) => stem(package),
        _ => file.name.rsplit('/').nth(1).filter(|_| is_shared).unwrap_or(stem(&file.name)),
    }
}

/// Puts together the files that are known to be from one student. The groups keep the order of their first files.
fn by_student(files: &[HandInFile]) -> Vec<Vec<&HandInFile>> {
    let mut groups: Vec<Vec<&HandInFile>> = Vec::new();
    let mut places: HashMap<String, usize> = HashMap::new();
    for file in files {
        let of_uploader =
            uploader(&file.name).map(|uploader| format!("{:?} {} {}", uploader.system, uploader.id, uploader.name));
        let place = match of_uploader.or(file.package.clone()) {
            Some(key) => *places.entry(key).or_insert(groups.len()),
            None => groups.len(),
        };
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(file);
    }
    groups
}

/// A link in one of the files.
struct Candidate<'a> {
    file: &'a HandInFile,
    line: usize,
    link: &'a str,
    /// This is None if the link is damaged, or is no homework.
    homework: Option<Homework>,
}

impl Candidate<'_> {
    fn student(&self) -> Option<String> {
        self.homework.as_ref()?.student.as_deref().map(folded)
    }

    /// A hand-in is better than work in progress. That is better than a damaged link, which may have been a hand-in.
    fn rank(&self) -> u8 {
        match &self.homework {
            Some(homework) if homework.is_handed_in => 3,
            Some(homework) if homework.student.is_some() => 2,
            None => 1,
            Some(_) => 0,
        }
    }

    fn hand_in(&self) -> HandIn {
        HandIn { row: MarkRow { line: self.line, ..row_of(self.file) }, work: Work::Link(self.link.into()) }
    }
}

fn row_of(file: &HandInFile) -> MarkRow {
    let late = uploader(&file.name).is_some_and(|uploader| uploader.is_late);
    MarkRow { line: 1, file: Some(file.name.clone()), late, sender: file.sender.clone(), ..MarkRow::default() }
}

fn of_one_group(files: &[&HandInFile]) -> Vec<HandIn> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for &file in files {
        let Content::Links(links) = &file.content else { continue };
        for (line, link) in links {
            let homework = link::read(link).ok().and_then(|scene| scene.homework().cloned());
            if homework.is_none() || candidates.iter().all(|earlier| earlier.homework != homework) {
                candidates.push(Candidate { file, line: *line, link, homework });
            }
        }
    }
    let is_code = |file: &&HandInFile| matches!(file.content, Content::Python(_) | Content::Rust(_));
    let code: Vec<HandInFile> = files.iter().copied().filter(is_code).cloned().collect();
    let students: Vec<String> = candidates.iter().filter_map(Candidate::student).collect();
    let has_an_uploader = uploader(&files[0].name).is_some();
    let is_one_person =
        has_an_uploader || (files[0].package.is_some() && students.iter().all(|name| *name == students[0]));

    match candidates.iter().max_by_key(|candidate| candidate.rank()) {
        // A spreadsheet or a list has the links of many students.
        Some(best) if !is_one_person && best.rank() > 0 => {
            candidates.iter().filter(|candidate| candidate.rank() > 0).map(Candidate::hand_in).collect()
        }
        Some(best) if best.rank() > 1 || code.is_empty() => {
            let mut hand_in = best.hand_in();
            let rivals =
                candidates.iter().filter(|candidate| candidate.rank() == best.rank() && best.rank() > 1).count();
            if rivals > 1 {
                hand_in
                    .row
                    .flag(&format!("This student has sent {rivals} different hand-ins, of which the last is marked."));
            }
            vec![hand_in]
        }
        _ if !code.is_empty() => vec![HandIn { row: row_of(&code[0]), work: Work::Code(code) }],
        _ => {
            let cause = if let Content::Nothing(cause) = &files[0].content { cause.clone() } else { String::new() };
            vec![HandIn { row: row_of(files[0]), work: Work::Nothing(cause) }]
        }
    }
}

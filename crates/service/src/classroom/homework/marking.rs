//! Marks a class's hand-ins against the lecturer's own sheet. Of a hand-in, only the name and the answers count.

use super::grading::grade;
use super::links::sheet_in;
use super::marks::{CommonMistake, HomeworkMarks, MarkedQuestion, QuestionMark, StudentMarks, rounded, to_csv};
use super::setting::{SetQuestion, set_all};
use super::sheet::{Question, Sheet};
use super::{matching, sheet_file};
use crate::classroom::grade::Grade;
use crate::classroom::grading::Grader;
use crate::classroom::mail;
use crate::classroom::seeds::folded;
use faultline_base::words::{clipped, series};
use faultline_base::{Error, Result, limits};
use faultline_core::host::{Runner, Unit, unless_the_host_failed};
use faultline_scene::link;
use faultline_scene::{Homework, Scene};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Whether any link in a text is for a sheet.
pub fn holds_homework(text: &str) -> Result<bool> {
    limits::text_size(text.len())?;
    let is_homework = |(_, link): &(usize, String)| link::read(link).is_ok_and(|scene| scene.homework().is_some());
    Ok(mail::links(text)?.iter().any(is_homework))
}

/// `sheet` is the lecturer's Markdown, or its link.
pub async fn mark(text: &str, sheet: &str, runner: &Runner) -> Result<HomeworkMarks> {
    limits::text_size(text.len())?;
    let mut marking = Marking::new(sheet, runner).await.map_err(|error| error.within("the sheet"))?;
    for (line, link) in mail::links(text)?.into_iter().filter(|(_, link)| link.contains("#/")) {
        let (row, mistakes) = marking.mark(line, &link).await?;
        for mistake in mistakes {
            marking.mistakes.entry(mistake).or_default().insert(folded(row.name.as_deref().unwrap_or_default()));
        }
        marking.rows.push(row);
        runner.progress(Unit::MarkedHandIn).advance(1);
    }
    Ok(marking.finish())
}

/// A question's number, and a mistake in it.
type Mistake = (usize, String);

struct Marking {
    sheet: Sheet,
    questions: Vec<SetQuestion>,
    grader: Grader,
    rows: Vec<StudentMarks>,
    /// With the names of those who made each.
    mistakes: BTreeMap<Mistake, BTreeSet<String>>,
}

impl Marking {
    async fn new(sheet: &str, runner: &Runner) -> Result<Self> {
        let sheet = sheet_in(sheet)?;
        let questions = set_all(&sheet, runner).await?;
        Ok(Self { sheet, questions, grader: Grader::new(runner), rows: Vec::new(), mistakes: BTreeMap::new() })
    }

    /// Fails only if the host cannot run an answer. That must not cost the student their marks.
    async fn mark(&mut self, line: usize, link: &str) -> Result<(StudentMarks, BTreeSet<Mistake>)> {
        let out_of = rounded(self.questions.iter().map(|set| set.points).sum());
        let (mut row, mut mistakes) = (StudentMarks { line, out_of, ..StudentMarks::default() }, BTreeSet::new());
        if let Err(error) = unless_the_host_failed(self.mark_into(&mut row, &mut mistakes, link).await)? {
            row.remark = format!("Not marked: {error}.");
        }
        Ok((row, mistakes))
    }

    async fn mark_into(&mut self, row: &mut StudentMarks, mistakes: &mut BTreeSet<Mistake>, link: &str) -> Result<()> {
        let scene = &link::read(link)?;
        row.name = scene.homework().and_then(|homework| homework.student.clone());
        row.link = Some(link::write(scene));
        let homework = scene.homework().ok_or_else(|| Error::invalid("this link is not homework"))?;
        let student = homework.student.as_deref();
        student.ok_or_else(|| Error::invalid("this is the link that sets the sheet, not a hand-in"))?;
        let theirs = sheet_file::read(&homework.sheet).map_err(|error| error.within("its copy of the sheet"))?.tidied();
        let (places, changed) = self.places_in(&theirs);
        if changed.len() == places.len() && theirs.shown_title() != self.sheet.shown_title() {
            return Err(Error::invalid(format!("this is for another sheet, “{}”", clipped(theirs.shown_title(), 60))));
        }
        for ((number, set), place) in (1..).zip(&self.questions).zip(places) {
            let grade = match place.map(|place| work_on(place + 1, homework, scene)) {
                Some(Some(Ok(work))) => grade(set, student, &work, &mut self.grader).await?,
                Some(Some(Err(error))) => Grade::invalid(error),
                Some(None) => Grade::wrong("giving no answer", "Not answered."),
                None => Grade::wrong(
                    "having another sheet",
                    "This question was not found in the student’s copy of the sheet.",
                ),
            };
            let score = rounded(set.points * grade.score as f64 / grade.out_of as f64);
            row.marks.push(QuestionMark { score, remark: grade.remark });
            mistakes.extend(grade.mistakes.into_iter().map(|mistake| (number, mistake)));
        }
        row.score = Some(rounded(row.marks.iter().map(|mark| mark.score).sum()));
        row.changed = !changed.is_empty() || theirs.questions.len() > self.questions.len();
        let unfinished = (!homework.is_handed_in).then(|| "Never handed in: this link is work in progress.".into());
        row.remark = unfinished.into_iter().chain(row.changed.then(|| flag(&changed))).collect::<Vec<_>>().join(" ");
        Ok(())
    }

    /// For each of the lecturer's questions, its place in a student's copy. Also the numbers of those that differ there.
    fn places_in(&self, theirs: &Sheet) -> (Vec<Option<usize>>, Vec<usize>) {
        let ours: Vec<&Question> = self.questions.iter().map(|set| &set.question).collect();
        let places = matching::places(&ours, &theirs.questions);
        let is_changed = |index: &usize| {
            places[*index].is_none_or(|place| !matching::is_unchanged(ours[*index], &theirs.questions[place]))
        };
        let changed = (0..ours.len()).filter(is_changed).map(|index| index + 1).collect();
        (places, changed)
    }

    fn finish(mut self) -> HomeworkMarks {
        let mut first_lines = HashMap::new();
        for row in self.rows.iter_mut().filter(|row| row.score.is_some()) {
            let name = folded(row.name.as_deref().unwrap_or_default());
            if let Some(first) = first_lines.get(&name) {
                row.remark = format!("{} Line {first} has the same name.", row.remark).trim_start().into();
            }
            first_lines.entry(name).or_insert(row.line);
        }
        let common = |((question, mistake), names): (Mistake, BTreeSet<String>)| CommonMistake {
            question,
            mistake,
            students: names.len(),
        };
        let mut mistakes: Vec<CommonMistake> = self.mistakes.into_iter().map(common).collect();
        mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.students));
        let column = |SetQuestion { question, points, .. }: &SetQuestion| MarkedQuestion {
            title: question.shown_title().into(),
            task: question.task.name().into(),
            points: *points,
        };
        let questions: Vec<MarkedQuestion> = self.questions.iter().map(column).collect();
        HomeworkMarks {
            title: self.sheet.shown_title().into(),
            csv: to_csv(&questions, &self.rows),
            questions,
            rows: self.rows,
            mistakes,
        }
    }
}

/// In a link that is work in progress, the open question's answer is the scene itself.
fn work_on(question: usize, homework: &Homework, scene: &Scene) -> Option<Result<Scene>> {
    if homework.question == Some(question) && scene.open_task().is_some() {
        return Some(Ok(scene.clone()));
    }
    homework.answer_to(question).map(link::read)
}

fn flag(changed: &[usize]) -> String {
    let numbers: Vec<String> = changed.iter().map(usize::to_string).collect();
    let which = match &numbers.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => "has questions that yours lacks".into(),
        [one] => format!("differs from yours in question {one}"),
        several => format!("differs from yours in questions {}", series(several, "and")),
    };
    format!("Changed: its sheet {which}. It is marked against yours.")
}

//! Grades each hand-in. Only its name and its answers are believed: its questions are set again, from the lecturer's
//! own sheet or from the seed of the exercise.

use super::mail::{self, Pasted};
use super::marks::{CommonMistake, MarkRow, MarkedQuestion, Marks, QuestionMark};
use super::{csv_table, matching};
use crate::classroom::seeds::folded;
use crate::classroom::setting::{SetQuestion, exercise, set_all};
use crate::classroom::sheet::links::sheet_in;
use crate::classroom::sheet::{Question, sheet_file};
use crate::classroom::tasks::grade::Grade;
use crate::classroom::tasks::{self, Grader};
use faultline_base::words::{clipped, series};
use faultline_base::{Error, Name, Result};
use faultline_core::host::{Runner, Unit};
use faultline_scene::{Homework, Scene, SheetSource, Task, link};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Tells whether any link in a text is for a sheet that a lecturer has written.
pub fn needs_a_sheet(text: &str) -> Result<bool> {
    for (_, pasted) in mail::find_links(text)? {
        if let Pasted::Link(link) = pasted
            && let Ok(scene) = link::read(&link)
            && scene.homework().is_some_and(|homework| homework.sheet.markdown().is_some())
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Marks the hand-ins in a text. `sheet` is the lecturer's Markdown or its link. Without it, exercises are marked.
pub async fn mark(text: &str, sheet: Option<&str>, runner: &Runner) -> Result<Marks> {
    let sheet = match sheet {
        Some(sheet) => Some(ClassSheet::read(sheet, runner).await.map_err(|error| error.within("the sheet"))?),
        None => None,
    };
    let sheet = sheet.as_ref();
    let mut marker = Marker { sheet, grader: Grader::new(runner), mistakes: BTreeMap::new() };
    let mut rows = Vec::new();
    for (line, pasted) in mail::find_links(text)? {
        let mut row = MarkRow { line, out_of: sheet.map(|sheet| total_points(&sheet.questions)), ..MarkRow::default() };
        let marked = match pasted {
            Pasted::Text(_) if sheet.is_some() => continue,
            Pasted::Text(text) => {
                row.is_only_text = true;
                Err(Error::unreadable(format!("there is no link in “{}”", clipped(text.trim(), 40))))
            }
            Pasted::Link(link) => marker.mark(&link, &mut row).await,
        };
        match marked {
            Ok(()) => {}
            // A sheet's question would fail like this for the whole class. An exercise concerns only its own row.
            Err(error) if error.is_of_the_host() && sheet.is_some() => return Err(error),
            Err(error) => flag(&mut row, &format!("Not marked: {error}.")),
        }
        if !row.is_only_text {
            runner.progress(Unit::MarkedHandIn).advance(1);
        }
        rows.push(row);
    }
    flag_repeated_names(&mut rows);

    let (title, questions) = match sheet {
        Some(sheet) => (sheet.title.clone(), sheet.questions.iter().map(column_of).collect()),
        None => (exercise::TITLE.into(), vec![column_of_exercises(&rows)]),
    };
    let csv = csv_table::write(&questions, &rows, sheet.is_none());
    Ok(Marks { title, questions, rows, mistakes: marker.commonest_mistakes(), csv })
}

/// The lecturer's own copy of the sheet that the class was given.
struct ClassSheet {
    title: String,
    questions: Vec<SetQuestion>,
}

impl ClassSheet {
    async fn read(text: &str, runner: &Runner) -> Result<Self> {
        let sheet = sheet_in(text)?;
        Ok(Self { title: sheet.shown_title().into(), questions: set_all(&sheet, runner).await? })
    }

    /// Finds the index of each question in a student's copy of the sheet, and flags the row if the copy differs.
    fn places_in(&self, copy: &str, row: &mut MarkRow) -> Result<Vec<Option<usize>>> {
        let theirs = sheet_file::read(copy).map_err(|error| error.within("its copy of the sheet"))?.tidied();
        let ours: Vec<&Question> = self.questions.iter().map(|set| &set.question).collect();
        let places = matching::places(&ours, &theirs.questions);
        let mut changed = Vec::new();
        for (index, place) in places.iter().enumerate() {
            if place.is_none_or(|place| !matching::is_unchanged(ours[index], &theirs.questions[place])) {
                changed.push((index + 1).to_string());
            }
        }
        if changed.len() == ours.len() && theirs.shown_title() != self.title {
            return Err(Error::invalid(format!("this is for another sheet, “{}”", clipped(theirs.shown_title(), 60))));
        }
        let numbers: Vec<&str> = changed.iter().map(String::as_str).collect();
        let difference = match numbers[..] {
            [] if theirs.questions.len() <= ours.len() => return Ok(places),
            [] => "has questions that yours lacks".into(),
            [one] => format!("differs from yours in question {one}"),
            _ => format!("differs from yours in questions {}", series(&numbers, "and")),
        };
        row.changed = true;
        flag(row, &format!("Changed: its sheet {difference}. It is marked against yours."));
        Ok(places)
    }
}

struct Marker<'a> {
    sheet: Option<&'a ClassSheet>,
    grader: Grader,
    /// The names of the students who made a mistake, under the number of the question and the words for the mistake.
    mistakes: BTreeMap<(usize, String), BTreeSet<String>>,
}

impl Marker<'_> {
    /// Fills in as much of the row as can be told. An error says why the row has no score.
    async fn mark(&mut self, link: &str, row: &mut MarkRow) -> Result<()> {
        let scene = read_hand_in(link)?;
        row.link = Some(link::write(&scene));
        let homework = scene.homework().ok_or_else(|| Error::invalid("this link is a scene, not a hand-in"))?;
        let student = homework.student.as_deref();
        row.name = homework.student.clone();

        match (&homework.sheet, self.sheet) {
            (SheetSource::Markdown(_), None) => {
                return Err(Error::invalid("this is homework, which is marked against the lecturer’s own sheet"));
            }
            (SheetSource::Markdown(_), _) if student.is_none() => {
                return Err(Error::invalid("this is the link that sets the sheet, not a hand-in"));
            }
            (SheetSource::Markdown(copy), Some(sheet)) => {
                let places = sheet.places_in(copy, row)?;
                self.grade_questions(&sheet.questions, &places, homework, &scene, row).await?;
            }
            (SheetSource::Exercise(_), Some(_)) => {
                return Err(Error::invalid("this is an exercise, and not a hand-in for your sheet"));
            }
            (SheetSource::Exercise(exercise), None) => {
                row.lab = Some(exercise.lab.id().into());
                row.task = Some(exercise.task);
                row.seed = exercise.seed_for(student).as_ref().map(Name::spelling);
                if row.seed.is_none() || (student.is_none() && work_on(1, homework, &scene).is_none()) {
                    return Err(Error::invalid("this is the link that sets the exercise, not a hand-in"));
                }
                let question = exercise::set(exercise, student, &self.grader.runner).await?;
                self.grade_questions(&[question], &[Some(0)], homework, &scene, row).await?;
                row.remark = row.marks[0].remark.clone();
            }
        }
        if !homework.is_handed_in {
            row.flagged = true;
            row.remark = joined("Never handed in: this link is work in progress.", &row.remark);
        }
        Ok(())
    }

    /// `places` has the index of each question on the student's own sheet. This fails only if the host cannot run an
    /// answer, which must not cost the student their marks.
    async fn grade_questions(
        &mut self,
        questions: &[SetQuestion],
        places: &[Option<usize>],
        homework: &Homework,
        scene: &Scene,
        row: &mut MarkRow,
    ) -> Result<()> {
        let student = homework.student.as_deref();
        for (index, set) in questions.iter().enumerate() {
            let grade = match places[index] {
                Some(place) => match work_on(place + 1, homework, scene) {
                    Some(Ok(work)) => tasks::grade(set, student, &work, &mut self.grader).await?,
                    Some(Err(error)) => Grade::invalid(error),
                    None => Grade::wrong("giving no answer", "Not answered."),
                },
                None => Grade::wrong(
                    "having another sheet",
                    "This question was not found in the student’s copy of the sheet.",
                ),
            };
            let score = rounded(set.points * grade.score as f64 / grade.out_of as f64);
            row.marks.push(QuestionMark { score, remark: grade.remark });
            for mistake in grade.mistakes {
                self.mistakes.entry((index + 1, mistake)).or_default().insert(folded(student.unwrap_or_default()));
            }
        }
        row.score = Some(rounded(row.marks.iter().map(|mark| mark.score).sum()));
        row.out_of = Some(total_points(questions));
        Ok(())
    }

    fn commonest_mistakes(self) -> Vec<CommonMistake> {
        let mut mistakes = Vec::new();
        for ((question, mistake), names) in self.mistakes {
            mistakes.push(CommonMistake { question, mistake, students: names.len() });
        }
        mistakes.sort_by_key(|mistake| Reverse(mistake.students));
        mistakes
    }
}

/// The link of an exercise that was changed after it had been handed in may hold the whole hand-in as its answer. That
/// hand-in counts, since the link around it may be in another convention by now.
fn read_hand_in(link: &str) -> Result<Scene> {
    let is_an_exercise = |scene: &Scene| scene.homework().is_some_and(|homework| homework.sheet.exercise().is_some());
    let scene = link::read(link)?;
    if is_an_exercise(&scene)
        && let Some(answer) = scene.homework().and_then(|homework| homework.answer_to(1))
    {
        let inner = link::read(answer)?;
        if is_an_exercise(&inner) {
            return Ok(inner);
        }
    }
    Ok(scene)
}

/// Finds the answer to the question with this number. In work in progress, the open question's is the scene itself.
fn work_on(question: usize, homework: &Homework, scene: &Scene) -> Option<Result<Scene>> {
    if homework.question == Some(question) && scene.open_task().is_some() {
        return Some(Ok(scene.clone()));
    }
    homework.answer_to(question).map(link::read)
}

fn flag(row: &mut MarkRow, reason: &str) {
    row.flagged = true;
    row.remark = joined(&row.remark, reason);
}

fn joined(first: &str, second: &str) -> String {
    format!("{first} {second}").trim().into()
}

/// A student may hand in several exercises, but each of them only once.
fn flag_repeated_names(rows: &mut [MarkRow]) {
    let mut first_lines = HashMap::new();
    for row in rows.iter_mut().filter(|row| row.score.is_some()) {
        let texts = [&row.name, &row.lab, &row.seed].map(|text| folded(text.as_deref().unwrap_or_default()));
        let key = (texts, row.task);
        match first_lines.get(&key) {
            Some(first) if row.task.is_some() => flag(row, &format!("Line {first} has the same name and exercise.")),
            Some(first) => flag(row, &format!("Line {first} has the same name.")),
            None => _ = first_lines.insert(key, row.line),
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

fn total_points(questions: &[SetQuestion]) -> f64 {
    rounded(questions.iter().map(|set| set.points).sum())
}

/// Rounds to two decimals, so that a total is the sum of what is shown. Adding zero turns -0 into 0.
fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

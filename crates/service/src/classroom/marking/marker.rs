//! Grades one hand-in. Only its name and its answers are believed: its questions are set again, from the lecturer's
//! own sheet or from the seed of the exercise.

use super::files::{Content, HandInFile};
use super::hand_ins::{HandIn, Work};
use super::marks::{MarkRow, QuestionMark};
use super::matching;
use crate::classroom::setting::{SetQuestion, exercise, set_all};
use crate::classroom::sheet::links::sheet_in;
use crate::classroom::sheet::{Question, sheet_file};
use crate::classroom::tasks::compile::with_program;
use crate::classroom::tasks::grade::Grade;
use crate::classroom::tasks::{self, Grader};
use faultline_base::words::{clipped, series};
use faultline_base::{Error, Name, Result};
use faultline_core::code::Code;
use faultline_core::host::Runner;
use faultline_scene::{Homework, Scene, SheetSource, Task, link};
use serde::{Deserialize, Serialize};

/// What a class is marked against.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Standard {
    /// The lecturer's Markdown, or its link. Without it, exercises are marked.
    pub sheet: Option<String>,
    /// If this is set, only the question with this number is marked.
    pub question: Option<usize>,
}

/// The lecturer's own copy of the sheet that the class was given.
pub struct ClassSheet {
    pub title: String,
    questions: Vec<SetQuestion>,
    only: Option<usize>,
}

impl ClassSheet {
    async fn read(text: &str, only: Option<usize>, runner: &Runner) -> Result<Self> {
        let sheet = sheet_in(text)?;
        if let Some(number) = only.filter(|number| !(1..=sheet.questions.len()).contains(number)) {
            return Err(Error::invalid(format!("there is no question {number}")));
        }
        Ok(Self { title: sheet.shown_title().into(), questions: set_all(&sheet, runner).await?, only })
    }

    /// Lists the questions that are marked, each after its index on the sheet.
    pub fn marked(&self) -> impl Iterator<Item = (usize, &SetQuestion)> + Clone {
        self.questions.iter().enumerate().filter(|(index, _)| self.only.is_none_or(|number| number == index + 1))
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
        row.flag(&format!("Changed: its sheet {difference}. It is marked against yours."));
        Ok(places)
    }
}

/// A row, and the mistakes behind it. Each follows the number of its question's column.
#[derive(Serialize, Deserialize)]
pub struct Marked {
    pub row: MarkRow,
    pub mistakes: Vec<(usize, String)>,
}

impl Marked {
    fn add(&mut self, set: &SetQuestion, grade: Grade) {
        let row = &mut self.row;
        let score = rounded(set.points * grade.score as f64 / grade.out_of as f64);
        row.marks.push(QuestionMark { score, remark: grade.remark });
        self.mistakes.extend(grade.mistakes.into_iter().map(|mistake| (row.marks.len(), mistake)));
        row.score = Some(rounded(row.marks.iter().map(|mark| mark.score).sum()));
    }
}

pub struct Marker {
    pub standard: Standard,
    pub sheet: Option<ClassSheet>,
    grader: Grader,
}

impl Marker {
    pub async fn new(standard: Standard, runner: &Runner) -> Result<Self> {
        let sheet = match &standard.sheet {
            Some(text) => Some(
                ClassSheet::read(text, standard.question, runner).await.map_err(|error| error.within("the sheet"))?,
            ),
            None => None,
        };
        Ok(Self { standard, sheet, grader: Grader::new(runner) })
    }

    /// This fails only if the host cannot run an answer, which must not cost the student their marks.
    pub async fn mark(&mut self, HandIn { row, work }: HandIn) -> Result<Marked> {
        let out_of = self.sheet.as_ref().map(|sheet| rounded(sheet.marked().map(|(_, set)| set.points).sum()));
        let mut marked = Marked { row: MarkRow { out_of, ..row }, mistakes: Vec::new() };
        let done = match work {
            Work::Link(link) => self.mark_link(&link, &mut marked).await,
            Work::Code(files) => self.mark_code(&files, &mut marked).await,
            Work::Nothing(cause) => Err(Error::unreadable(cause)),
        };
        match done {
            Ok(()) => {}
            // A sheet's question would fail like this for the whole class. An exercise concerns only its own row.
            Err(error) if error.is_of_the_host() && self.sheet.is_some() => return Err(error),
            Err(error) => marked.row.flag(&format!("Not marked: {error}.")),
        }
        Ok(marked)
    }

    /// Fills in as much of the row as can be told. An error says why the row has no score.
    async fn mark_link(&mut self, link: &str, marked: &mut Marked) -> Result<()> {
        let scene = read_hand_in(link)?;
        marked.row.link = Some(link::write(&scene));
        let homework = scene.homework().ok_or_else(|| Error::invalid("this link is a scene, not a hand-in"))?;
        let student = homework.student.as_deref();
        marked.row.name = homework.student.clone();

        match (&homework.sheet, &self.sheet) {
            (SheetSource::Markdown(_), None) => {
                return Err(Error::invalid("this is homework, which is marked against the lecturer’s own sheet"));
            }
            (SheetSource::Markdown(_), _) if student.is_none() => {
                return Err(Error::invalid("this is the link that sets the sheet, not a hand-in"));
            }
            (SheetSource::Markdown(copy), Some(sheet)) => {
                let places = sheet.places_in(copy, &mut marked.row)?;
                for (index, set) in sheet.marked() {
                    marked.add(set, grade(set, places[index], homework, &scene, &mut self.grader).await?);
                }
            }
            (SheetSource::Exercise(_), Some(_)) => {
                return Err(Error::invalid("this is an exercise, and not a hand-in for your sheet"));
            }
            (SheetSource::Exercise(exercise), None) => {
                let row = &mut marked.row;
                row.lab = Some(exercise.lab.id().into());
                row.task = Some(exercise.task);
                row.seed = exercise.seed_for(student).as_ref().map(Name::spelling);
                if row.seed.is_none() || (student.is_none() && work_on(1, homework, &scene).is_none()) {
                    return Err(Error::invalid("this is the link that sets the exercise, not a hand-in"));
                }
                let set = exercise::set(exercise, student, &self.grader.runner).await?;
                marked.add(&set, grade(&set, Some(0), homework, &scene, &mut self.grader).await?);
                marked.row.out_of = Some(rounded(set.points));
                marked.row.remark = format!("{} {}", marked.row.remark, marked.row.marks[0].remark).trim().into();
            }
        }
        if !homework.is_handed_in {
            let rest = std::mem::take(&mut marked.row.remark);
            marked.row.flag(&format!("Never handed in: this link is work in progress. {rest}"));
        }
        Ok(())
    }

    /// A file of code answers the one question that takes its language. If a student has sent several, the best counts.
    async fn mark_code(&mut self, files: &[HandInFile], marked: &mut Marked) -> Result<()> {
        let sheet = self.sheet.as_ref().ok_or_else(|| Error::invalid("a file of code is marked against a sheet"))?;
        let takers = |file: &HandInFile| sheet.marked().filter(|(_, set)| as_an_answer(file, set).is_some()).count();
        if files.iter().any(|file| takers(file) > 1) {
            return Err(Error::invalid(
                "several questions of the sheet take such a file; choose the one that it answers",
            ));
        } else if files.iter().all(|file| takers(file) == 0) {
            return Err(Error::invalid("this is a file of code, but no question that is marked asks for such code"));
        }
        for (_, set) in sheet.marked() {
            let mut best: Option<Grade> = None;
            for (file, work) in files.iter().filter_map(|file| Some((file, as_an_answer(file, set)?))) {
                if best.as_ref().is_some_and(Grade::is_right) {
                    break;
                }
                let grade = tasks::grade_for_any_version(set, &work, &mut self.grader).await?;
                if best.is_none() || grade.is_right() {
                    (best, marked.row.file) = (Some(grade), Some(file.name.clone()));
                }
            }
            marked.add(set, best.unwrap_or_else(not_answered));
        }
        Ok(())
    }
}

/// Returns None unless the question asks for code in the file's language.
fn as_an_answer(file: &HandInFile, set: &SetQuestion) -> Option<Scene> {
    let start = &set.versions[0].start;
    match (&file.content, set.question.task) {
        (Content::Python(source), Task::Write) => {
            Some(Scene { code: Code::Python(source.as_str().into()), ..start.clone() })
        }
        (Content::Rust(program), Task::Compile) => Some(with_program(start, program)),
        _ => None,
    }
}

fn not_answered() -> Grade {
    Grade::wrong("giving no answer", "Not answered.")
}

/// `place` is the index of the question on the student's own sheet.
async fn grade(
    set: &SetQuestion,
    place: Option<usize>,
    homework: &Homework,
    scene: &Scene,
    grader: &mut Grader,
) -> Result<Grade> {
    let Some(place) = place else {
        return Ok(Grade::wrong(
            "having another sheet",
            "This question was not found in the student’s copy of the sheet.",
        ));
    };
    match work_on(place + 1, homework, scene) {
        Some(Ok(work)) => tasks::grade(set, homework.student.as_deref(), &work, grader).await,
        Some(Err(error)) => Ok(Grade::invalid(error)),
        None => Ok(not_answered()),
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

/// Rounds to two decimals, so that a total is the sum of what is shown. Adding zero turns -0 into 0.
fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

//! The reducer of a student's way through a sheet. All of their work is in the scene, and so in the address. The
//! session puts it in the store too.

use super::action::{Action, HomeworkAction, Job, Navigation};
use super::answers::Answers;
use super::session::Session;
use crate::store::students::{left_off, save_all};
use crate::store::{Key, Student};
use faultline_base::limits::NAME_CHARS;
use faultline_scene::link;
use faultline_scene::{Activity, Homework, LAST_STEP, Predictions, Scene};
use faultline_service::classroom::marking::Batch;
use faultline_service::classroom::marking::marks::QuestionMark;
use faultline_service::classroom::setting::posing::Posed;
use faultline_service::classroom::tasks::grade::Grade;
use faultline_service::classroom::{sheet::links, tasks::answer};
use faultline_service::worker::Request;

pub fn reduce(action: HomeworkAction, scene: &Scene, answers: &Answers, session: &mut Session) -> Option<Action> {
    let store = &mut session.store;
    let mut homework = with_the_open_answer(scene, answers)?;
    // An exercise can be answered before the name is given, and giving it then is no new start.
    let is_start = homework.student.is_none() && homework.question.is_none() && homework.answers.is_empty();
    match action {
        HomeworkAction::Check => return Some(Job::Check(check_request(scene)?).into()),
        HomeworkAction::Turn(question) => homework.question = question,
        _ if homework.is_handed_in => return None,
        HomeworkAction::Name(name) => {
            let name: String = name.trim().chars().take(NAME_CHARS).collect();
            if name.is_empty() {
                return None;
            }
            // Whoever starts again under the same name gets their work back.
            let earlier = left_off(&homework, &name, store).filter(|_| is_start);
            homework = earlier.unwrap_or(Homework { student: Some(name), question: is_start.then_some(1), ..homework });
            save_all(&homework, None, store);
            if !is_start {
                session.rename_student(&homework);
            }
        }
        HomeworkAction::HandIn => {
            homework.is_handed_in = true;
            homework.question = None;
            save_all(&homework, None, store);
            let link = links::hand_in_link(&links::front_page(scene.lab, homework.clone()))?;
            store.keep(Key::HandIn(Student::of(&homework)?), &link);
        }
    }
    // `awaited_scene` gives a question its input.
    let waiting = Scene::awaiting(scene.lab, Activity::Homework(Homework { task: None, ..homework }));
    // Back leads to the front page, and never to an earlier state of the answers.
    let go = if is_start { Navigation::Visit } else { Navigation::Turn };
    Some(go(Scene { embed: scene.embed, ..waiting }.into()).into())
}

/// Gives the open question, once the worker has posed it.
pub fn posed<'a>(scene: &Scene, answers: &'a Answers) -> Option<&'a Posed> {
    answers.sheet(scene)?.ok()?.questions.get(scene.homework()?.question?.checked_sub(1)?)
}

/// Gives the scene of the question that has been turned to, with the student's answer so far.
pub fn awaited_scene(waiting: &Scene, answers: &Answers) -> Option<Scene> {
    if waiting.awaits_input() { resumed(waiting, answers) } else { None }
}

/// Gives the scene of the open question, made from its start and from the answer that the homework lists for it.
pub fn resumed(waiting: &Scene, answers: &Answers) -> Option<Scene> {
    let homework = waiting.homework()?;
    let Posed { task, start, .. } = posed(waiting, answers)?;
    let work = homework.answer_to(homework.question?).and_then(|link| link::read(link).ok());
    let resumed = work.map(|work| answer::applied(*task, &work, start));
    let mut scene = resumed.filter(|scene| scene.about().has_input(&scene.input)).unwrap_or_else(|| start.clone());
    if !homework.is_handed_in && (!scene.predictions.answers.is_empty() || !scene.predictions.moves.finished.is_empty())
    {
        // That is as far as the student has got.
        scene.step = LAST_STEP;
    }
    Some(Scene {
        activity: Activity::Homework(Homework { task: Some(*task), ..homework.clone() }),
        embed: waiting.embed,
        ..scene
    })
}

/// Gives the homework, with the answer to the open question among the others.
pub fn with_the_open_answer(scene: &Scene, answers: &Answers) -> Option<Homework> {
    answer::homework_of(scene, posed(scene, answers).map(|posed| &posed.start))
}

/// Asks the worker to check the open answer. Returns None for a task that is judged part by part, or only at the end.
pub fn check_request(scene: &Scene) -> Option<Request> {
    let (Homework { sheet, student, question, .. }, task) = (scene.homework()?, scene.open_task()?);
    let (sheet, student, work) = (sheet.clone(), student.clone(), answer::alone(task, scene));
    task.can_be_checked().then_some(Request::Check { sheet, student, question: (*question)?, work })
}

/// Says in words how far a student has got with a question that is not open, and tells whether it is finished.
pub fn progress(homework: &Homework, number: usize, posed: &Posed) -> (String, bool) {
    let Some(work) = homework.answer_to(number) else { return ("Not started".into(), false) };
    let answered = |work: Scene| {
        let Predictions { answers, moves, typed, .. } = work.predictions;
        answers.len() + moves.finished.len() + typed.len()
    };
    match link::read(work).map_or(0, answered) {
        done if !posed.task.can_be_checked() && done < posed.parts => {
            (format!("{done} of {} answered", posed.parts), false)
        }
        _ => ("Answered".into(), true),
    }
}

/// Asks for the marks of a student who has handed in. They are marked against their own copy of the sheet.
pub fn own_marks_request(scene: &Scene) -> Option<Request> {
    let (pasted, sheet) = (links::hand_in_link(scene)?.into(), scene.homework()?.sheet.markdown().cloned());
    Some(Request::Mark(Batch { pasted, sheet, ..Batch::default() }))
}

/// What is said of the open question's answer.
pub enum AnswerVerdict<'a> {
    /// The student has had it checked, and has not changed it since.
    Checked(&'a Grade),
    HandedIn(&'a QuestionMark),
}

pub fn verdict<'a>(scene: &Scene, answers: &'a Answers) -> Option<AnswerVerdict<'a>> {
    let index = scene.homework()?.question?.checked_sub(1)?;
    match check_request(scene) {
        Some(request) => answers.grade(&request)?.ok().map(AnswerVerdict::Checked),
        None => {
            answers.marks(&own_marks_request(scene)?)?.ok()?.rows.first()?.marks.get(index).map(AnswerVerdict::HandedIn)
        }
    }
}

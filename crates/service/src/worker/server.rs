use super::messages::{Reply, Request, from_bytes, to_bytes};
use super::scene_update::SceneUpdate;
use super::{collecting, opening};
use crate::api::files::write_file;
use crate::classroom::handout::handout;
use crate::classroom::homework::{by_hand, drafting, grading, marking, posing};
use crate::classroom::lesson::Lesson;
use crate::classroom::marking::mark;
use crate::classroom::qr::qr_code;
use crate::formats::python_source;
use faultline_base::Result;
use faultline_core::interpreter::tasks;
use faultline_core::run::watch::{self, Unit};
use faultline_scene::link;
use faultline_scene::stage::{Frame, FrameOptions, Stage};
use faultline_scene::{Scene, Task};
use std::rc::Rc;

/// A stage of so many steps is dropped before the next is made, or both would be in memory at once.
const LONG_RUN: usize = 100_000;

/// The worker's side. It remembers the last scene that it drew.
#[derive(Default)]
pub struct Server {
    scene: Option<Scene>,
    stage: Option<Stage>,
    /// What the progress of the latest request is counted in.
    unit: Option<Unit>,
}

impl Server {
    /// From the bytes of a [`Request`] to those of a `Result<Reply>`.
    pub fn serve(&mut self, request: &[u8], file: &[u8], report: impl Fn(usize) + 'static) -> Vec<u8> {
        let answer = |request: Request| {
            let unit = *self.unit.insert(request.progress_unit());
            watch::with_progress(unit, report, || self.answer(request, file))
        };
        to_bytes(&from_bytes(request).and_then(answer))
    }

    /// As `tasks::next_question`. `report` is given the progress that these answers have brought.
    pub fn next_question(&self, answers: &[String], report: impl Fn(usize) + 'static) -> Option<String> {
        watch::with_progress(self.unit.unwrap_or(Unit::Step), report, || tasks::next_question(answers))
    }

    pub fn answer(&mut self, request: Request, file: &[u8]) -> Result<Reply> {
        Ok(match request {
            Request::Frame(update, options) => Reply::Frame(Rc::new(self.frame(update, options)?)),
            Request::Search { lab, convention, rules, baseline } => {
                let rulebook = lab.about().rulebook_for(&convention)?;
                Reply::Counterexample(lab.services().counterexample(
                    &rulebook.compile(&rules)?,
                    &rulebook.compile(&baseline)?,
                    &convention,
                )?)
            }
            Request::Python(scene, starter) => Reply::Python(python_source::starting_scene(&scene, starter)?),
            Request::Shrink(scene) => Reply::Shrunk(scene.shrunk_input()?),
            Request::WriteLink(scene) => Reply::Link(link::write(&scene)),
            Request::ReadLink(text) => Reply::Inspected(link::inspect(&text)),
            Request::Open(options, files) => Reply::Opened(opening::open(file, &files, &options)?),
            Request::Export(scene, kind) => Reply::File(write_file(&scene, kind)?),
            Request::Handout(scene, options) => Reply::File(handout(&scene, options)?),
            Request::Lesson(source) => Reply::Lesson(Lesson::open(&source)?),
            Request::Exercise(exercise) => Reply::Exercise(exercise.scene()?),
            Request::Draft(scene) => Reply::Question(drafting::question_from(&scene)?),
            Request::Vet(questions) => Reply::Flaws(questions.iter().map(drafting::vet).collect()),
            Request::Pose(sheet, student) => Reply::Posed(posing::pose(&sheet, student.as_deref())?),
            Request::Check { sheet, student, question, work } => {
                Reply::Grade(grading::check(&sheet, student.as_deref(), question, &work)?)
            }
            Request::Collect(files) => Reply::Collected(collecting::collect(file, &files)?),
            Request::Mark(links, Some(sheet)) if marking::holds_homework(&links)? => {
                Reply::HomeworkMarks(marking::mark(&links, &sheet)?)
            }
            Request::Mark(links, _) => Reply::MarkSheet(mark(&links)?),
            Request::QrCode(address) => Reply::QrCode(qr_code(&address)?),
        })
    }

    fn frame(&mut self, update: SceneUpdate, options: FrameOptions) -> Result<Frame> {
        let scene = update.applied_to(self.scene.as_ref());
        let scene = self.scene.insert(scene);
        let stage = match self.stage.take().filter(|old| old.serves(scene) || old.last() < LONG_RUN) {
            Some(old) if old.serves(scene) => old,
            old => {
                let stage = Stage::new(scene, old.as_ref());
                if tasks::is_waiting() {
                    // The request comes again. Until then a new stage lacks its tests, and must not be kept.
                    self.stage = old;
                    return stage.map(|stage| stage.frame(scene, options));
                }
                stage?
            }
        };
        let frame = self.stage.insert(stage).frame(scene, options);
        if scene.open_task() == Some(Task::Do) { by_hand::frame(scene, options, frame) } else { Ok(frame) }
    }
}

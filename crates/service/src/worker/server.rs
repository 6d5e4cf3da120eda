use super::messages::{Reply, Request, from_bytes, to_bytes};
use super::opening;
use crate::api::files::{encoded, write_file};
use crate::classroom::handout::handout;
use crate::classroom::lesson::Lesson;
use crate::classroom::marking::files::{FileInfo, collect};
use crate::classroom::marking::{self, roster};
use crate::classroom::qr::qr_code;
use crate::classroom::setting::posing;
use crate::classroom::sheet::{drafting, vetting};
use crate::classroom::tasks::{self, by_hand};
use crate::formats::python_source;
use faultline_base::Result;
use faultline_core::host::{Host, Runner};
use faultline_scene::Scene;
use faultline_scene::SceneUpdate;
use faultline_scene::link;
use faultline_scene::stage::{Frame, FrameOptions, Stage};
use std::rc::Rc;

/// A stage with this many steps or more is dropped before the next is made, or both would be in memory at once.
const LONG_RUN: usize = 100_000;

/// Answers the page's requests in the worker. It remembers the last scene that it drew.
#[derive(Default)]
pub struct Server {
    scene: Option<Scene>,
    stage: Option<Stage>,
}

impl Server {
    /// Takes the bytes of a [`Request`], and gives those of a `Result<Reply>`.
    pub async fn serve(&mut self, request: &[u8], file: &[u8], host: Rc<dyn Host>) -> Vec<u8> {
        let reply = match from_bytes::<Request>(request) {
            Ok(request) => {
                let runner = Runner::new(host).counting(request.progress_unit());
                self.answer(request, file, &runner).await
            }
            Err(error) => Err(error),
        };
        to_bytes(&reply)
    }

    pub async fn answer(&mut self, request: Request, file: &[u8], runner: &Runner) -> Result<Reply> {
        Ok(match request {
            Request::Frame(update, options) => Reply::Frame(Rc::new(self.frame(update, options, runner).await?)),
            Request::Search { lab, convention, code, baseline } => {
                let code_template = lab.about().code_template_for(&convention)?;
                let (code, baseline) = (code_template.compile(&code)?, code_template.compile(&baseline)?);
                Reply::Counterexample(
                    lab.whole().searching.counterexample(&code, &baseline, &convention, runner).await?,
                )
            }
            Request::Python(scene, starter) => Reply::Python(python_source::starting_scene(&scene, starter)?),
            Request::OwnExample(scene) => {
                let python = scene.lab.whole().python()?;
                Reply::OwnExample(python.own_example(&scene.compiled_code()?, &scene.input, runner).await?)
            }
            Request::Shrink(scene) => Reply::Shrunk(scene.shrunk_input(runner).await?),
            Request::Fixes(scene) => Reply::Fixes(scene.fixes(runner).await?),
            Request::WriteLink(scene) => Reply::Link(link::write(&scene)),
            Request::ReadLink(text) => Reply::Inspected(link::inspect(&text, runner).await),
            Request::Open(options, files) => Reply::Opened(opening::open(file, &files, &options, runner).await?),
            Request::OpenSample(lab) => Reply::Opened(opening::open_sample(lab, runner).await?),
            Request::Export(scene, kind) => Reply::File(write_file(&scene, kind, runner).await?),
            Request::Handout(scene, options) => Reply::File(handout(&scene, options, runner).await?),
            Request::Lesson(source) => Reply::Lesson(Lesson::open(&source, runner).await?),
            Request::Draft(scene) => Reply::Question(drafting::question_from(&scene, runner).await?),
            Request::Vet(questions) => {
                let mut vetted = Vec::new();
                for question in &questions {
                    vetted.push(vetting::vet(question, runner).await?);
                }
                Reply::Vetted(vetted)
            }
            Request::Pose(sheet, student) => Reply::Posed(posing::pose(&sheet, student.as_deref(), runner).await?),
            Request::Check { sheet, student, question, work } => {
                Reply::Grade(tasks::check(&sheet, student.as_deref(), question, &work, runner).await?)
            }
            Request::Collect(files) => {
                // A text that is dropped or pasted is no file.
                let pasted = [FileInfo { name: "The text".into(), size: file.len() }];
                Reply::Collected(collect(file, if files.is_empty() { &pasted } else { &files }, runner).await?)
            }
            Request::Mark(mut batch) => {
                if batch.sheet.is_some() && !marking::needs_a_sheet(&batch)? {
                    batch.sheet = None;
                }
                let mut marks = marking::mark(&batch, runner).await?;
                marks.rows.retain(|row| !row.is_only_text);
                Reply::Marks(Rc::new(marks))
            }
            Request::Roster(given, marks, choices) => {
                let filled = roster::fill(&given.text, &marks, &choices)?;
                let file = encoded(&filled.text, &given.encoding, runner).await?;
                Reply::Roster((filled, file.into()))
            }
            Request::QrCode(address) => Reply::QrCode(qr_code(&address)?),
        })
    }

    async fn frame(&mut self, update: SceneUpdate, options: FrameOptions, runner: &Runner) -> Result<Frame> {
        let runner = &runner.explaining_by_running(options.explains_by_running);
        let scene = update.applied_to(self.scene.as_ref());
        let scene = self.scene.insert(scene);
        let stage = match self.stage.take().filter(|old| old.serves(scene, runner) || old.last() < LONG_RUN) {
            Some(old) if old.serves(scene, runner) => old,
            old => Stage::new(scene, old.as_ref(), runner).await?,
        };
        let frame = self.stage.insert(stage).frame(scene, options, runner).await;
        match scene.open_task().filter(|task| task.is_by_hand()) {
            Some(task) => by_hand::frame(task, scene, options, frame, runner).await,
            None => Ok(frame),
        }
    }
}

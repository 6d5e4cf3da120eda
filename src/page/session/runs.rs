use super::work::Work;
use crate::page::downloads::{Download, Downloads, Trial};
use faultline_base::{Button, Draft, Edit, Error, Place, Result};
use faultline_core::code::PYTHON;
use faultline_scene::stage::{Frame, FrameOptions, Stage};
use faultline_scene::{Activity, Embed, Scene, Task};
use std::rc::Rc;

/// Keeps a frame true to a document's scene: on the page's thread if that is quick, and otherwise by the worker.
#[derive(Clone, Default)]
pub struct Runs {
    /// The frame of the scene or, while the scene does not run, the last frame that was good.
    pub frame: Option<Rc<Frame>>,
    /// Why the scene does not run.
    pub problem: Option<Error>,
    /// Whether the frame shows the input that has the problem, standing still, rather than the last good one.
    pub is_preview: bool,
    /// Whether the scene is run by the worker, which has yet to give its frame.
    pub is_waiting: bool,
    /// The download that the scene waits for instead, after which the page can run it.
    pub needs: Option<Download>,
    /// Whether the user has just brought new Python, so that one of our examples may give way to an input that suits it.
    pub(super) may_fit_input: bool,
    stage: Option<Rc<Stage>>,
    /// The options that the last `refresh` used.
    options: Option<FrameOptions>,
    /// Whether the work has changed after that refresh.
    is_stale: bool,
    /// The scene whose runs were last given up as too long for the page.
    too_long: Option<Scene>,
    /// The scene and the options that the worker's last frame was made for.
    answered: Option<(Scene, FrameOptions)>,
}

impl Runs {
    /// Tells whether the worker is making the runs of this scene, and not just drawing another step of them.
    pub fn is_running(&self, scene: &Scene) -> bool {
        self.is_waiting && !self.answered.as_ref().is_some_and(|(answered, _)| answered.runs_like(scene))
    }

    /// Takes the worker's frame, unless the scene has been edited since it was asked for. If the frame shows that new Python
    /// needs another input than the example that is open, this gives that input.
    pub fn receive(
        &mut self,
        work: &Work,
        asked: Scene,
        options: FrameOptions,
        frame: Result<Rc<Frame>>,
    ) -> Option<Draft> {
        if !asked.runs_like(&work.scene) {
            return None;
        }
        let before = self.frame.clone();
        self.show(work, frame.clone().ok(), frame.clone().err());
        self.answered = Some((asked, options));

        let reading = frame.as_ref().ok()?.summary.code_reading.as_ref()?;
        let old_names = before.as_ref().and_then(|before| Some(&before.summary.code_reading.as_ref()?.names));
        let is_new_code =
            std::mem::take(&mut self.may_fit_input) && (old_names != Some(&reading.names) || work.file.is_some());
        let is_free = !work.is_input_own && work.scene.activity == Activity::Exploring;
        reading.fitting_input.as_ref().filter(|_| is_new_code && is_free).map(|(_, input)| input.clone())
    }

    pub fn cancel(&mut self, work: &Work) {
        self.give_up(work, "the run was cancelled");
    }

    pub fn take_download(&mut self, work: &Work, download: Download, has_arrived: bool) {
        if self.needs == Some(download) && !has_arrived {
            let name = if let Download::Module(module) = download { module.0 } else { "lab" };
            self.give_up(work, &format!("the {name} could not be fetched; check your connection"));
        }
    }

    fn give_up(&mut self, work: &Work, cause: &str) {
        if let Some(options) = self.options.filter(|_| self.is_waiting) {
            self.receive(work, work.scene.clone(), options, Err(worth_retrying(Error::invalid(cause))));
        }
    }

    pub(super) fn is_fresh(&self, options: FrameOptions) -> bool {
        !self.is_stale && self.options == Some(options)
    }

    pub(super) fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// A run that failed or was cancelled is tried again at the next refresh.
    pub(super) fn retry(&mut self) {
        self.answered.take_if(|_| self.problem.is_some());
        self.mark_stale();
    }

    /// Reruns the scene if it has changed, and draws its step.
    pub(super) fn refresh(&mut self, work: &Work, options: FrameOptions, downloads: &Downloads) {
        self.options = Some(options);
        self.is_stale = false;
        self.is_waiting = false;
        if work.scene.awaits_input() {
            self.stage = None;
            self.frame = None;
        }
        if self.run_here(work, options, downloads).is_some() {
            self.too_long = None;
            self.answered = None;
        } else {
            self.stage = None;
            self.too_long = self.needs.is_none().then(|| work.scene.clone());
            let is_settled = |(scene, seen): &(Scene, FrameOptions)| match self.problem {
                Some(_) => scene.runs_like(&work.scene),
                None => (scene, *seen) == (&work.scene, options),
            };
            self.is_waiting = !self.answered.as_ref().is_some_and(is_settled);
        }
    }

    /// Returns None if running the scene would hold up the page, or has to wait for a download.
    fn run_here(&mut self, work: &Work, options: FrameOptions, downloads: &Downloads) -> Option<()> {
        let scene = &work.scene;
        self.needs = None;
        let fresh = if let Some(error) = work.syntax_error() {
            Err(error.clone())
        } else if is_heavy(work) || self.too_long.as_ref().is_some_and(|long| long.runs_like(scene)) {
            return None;
        } else {
            match self.try_to_draw(scene, options, downloads) {
                Trial::Done(drawn) => drawn,
                Trial::Needs(download) => {
                    self.needs = Some(download);
                    return None;
                }
                Trial::TooLong => return None,
            }
        };
        match fresh {
            Ok((frame, stage)) => {
                self.stage = Some(stage);
                self.show(work, Some(frame), None);
            }
            // The last good runs stay, and can still be stepped through.
            Err(problem) => {
                let preview = self.preview(work, &problem, options, downloads);
                let last_good =
                    || self.stage.as_ref().map(|stage| Rc::new(stage.frame_without_feedback(scene, options)));
                self.show(work, preview.clone().or_else(last_good), Some(problem));
                self.is_preview = preview.is_some();
            }
        }
        Some(())
    }

    fn try_to_draw(
        &self,
        scene: &Scene,
        options: FrameOptions,
        downloads: &Downloads,
    ) -> Trial<Result<(Rc<Frame>, Rc<Stage>)>> {
        downloads.try_out(async |runner| {
            let runner = &runner.explaining_by_running(options.explains_by_running);
            let stage = match &self.stage {
                Some(stage) if stage.serves(scene, runner) => stage.clone(),
                previous => Rc::new(Stage::new(scene, previous.as_deref(), runner).await?),
            };
            Ok((Rc::new(stage.frame(scene, options, runner).await), stage))
        })
    }

    /// If one more operation would mend the input, such as a build, draws the first step of that operation.
    fn preview(&self, work: &Work, problem: &Error, options: FrameOptions, downloads: &Downloads) -> Option<Rc<Frame>> {
        let Edit::Perform(verb) = &problem.remedy()?.edit else { return None };
        let input = work.lab.editor().simple()?.perform(&work.scene.input, verb).ok()?;
        let embed = Embed { to: Some(0), ..Embed::default() };
        let mended = Scene { input, compare: None, embed, ..work.scene.standalone() };
        match self.try_to_draw(&mended, options, downloads) {
            Trial::Done(Ok((frame, _))) => Some(frame),
            _ => None,
        }
    }

    fn show(&mut self, work: &Work, frame: Option<Rc<Frame>>, problem: Option<Error>) {
        self.is_preview = false;
        self.frame = frame.or(self.frame.take());
        // With Python, a run that was given up is the code's business, not the input's.
        let is_of_python = |error: &Error| work.scene.has_python() && error.remedy() == Some(&retry());
        self.problem =
            problem.map(|error| if is_of_python(&error) { error.at(Place::field(PYTHON)) } else { work.locate(error) });
    }
}

/// Tells whether the scene is one for the worker, however few steps its runs may have.
fn is_heavy(work: &Work) -> bool {
    let scene = &work.scene;
    if scene.has_python() || scene.is_large() || scene.open_task().is_some_and(Task::is_by_hand) {
        return true;
    }
    let correct = scene.about().code_template.correct();
    let is_costly = |input: &Draft| work.lab.form(input, &correct).is_ok_and(|form| form.is_costly(input));
    is_costly(&scene.input) || scene.tests.iter().any(|test| is_costly(&test.input()))
}

/// Adds “Run it again” to an error that is not the input's fault. That remedy changes nothing, but any change runs the scene again.
pub fn worth_retrying(error: Error) -> Error {
    error.with_remedy(retry())
}

fn retry() -> Button {
    Button::new("Run it again", Edit::All(Vec::new()))
}

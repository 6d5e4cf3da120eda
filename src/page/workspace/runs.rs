use super::work::Work;
use faultline_base::apart::Part;
use faultline_base::{Button, Edit, Error, Place, Result};
use faultline_core::rules::PYTHON;
use faultline_core::run::watch;
use faultline_scene::stage::{Frame, FrameOptions, Stage};
use faultline_scene::{Embed, Scene, Task};
use std::rc::Rc;

/// Keeps a frame true to a document's scene: on the page's thread if that is quick, and otherwise by the worker.
#[derive(Clone, Default)]
pub struct Runs {
    /// The last good one.
    pub frame: Option<Rc<Frame>>,
    /// Why the scene does not run.
    pub problem: Option<Error>,
    /// Whether the frame shows the input that has the problem, standing still, rather than the last good one.
    pub is_preview: bool,
    /// Whether the scene is run by the worker, which has yet to give its frame.
    pub is_waiting: bool,
    /// Whether it waits for the module that reads source code instead.
    pub needs_front_end: bool,
    stage: Option<Rc<Stage>>,
    /// The options that the last `refresh` used.
    options: Option<FrameOptions>,
    /// Whether the work has changed after that refresh.
    is_stale: bool,
    /// The scene whose runs were last given up as too long for the page.
    too_long: Option<Scene>,
    /// What the worker's last answer was for.
    answered: Option<(Scene, FrameOptions)>,
}

impl Runs {
    /// Whether the worker is making the runs of this scene, and not just drawing another step of them.
    pub fn is_running(&self, scene: &Scene) -> bool {
        self.is_waiting && !self.answered.as_ref().is_some_and(|(answered, _)| answered.runs_like(scene))
    }

    /// Takes the worker's frame, unless the scene has been edited since it was asked for.
    pub fn receive(&mut self, work: &Work, asked: Scene, options: FrameOptions, frame: Result<Rc<Frame>>) {
        if asked.runs_like(&work.scene) {
            self.show(work, frame.clone().ok(), frame.err());
            self.answered = Some((asked, options));
        }
    }

    pub fn cancel(&mut self, work: &Work) {
        self.give_up(work, "the run was cancelled");
    }

    pub fn take_front_end(&mut self, work: &Work, has_loaded: bool) {
        if self.needs_front_end && has_loaded {
            self.mark_stale();
        } else if self.needs_front_end {
            self.give_up(work, "the checker could not be fetched; check your connection");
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
    pub(super) fn refresh(&mut self, work: &Work, options: FrameOptions) {
        (self.options, self.is_stale, self.is_waiting) = (Some(options), false, false);
        if work.scene.awaits_input() {
            (self.stage, self.frame) = (None, None);
        }
        if self.run_here(work, options).is_some() {
            (self.too_long, self.answered) = (None, None);
        } else {
            (self.stage, self.too_long) = (None, Some(work.scene.clone()).filter(|_| !self.needs_front_end));
            let is_settled = |(scene, seen): &(Scene, FrameOptions)| match self.problem {
                Some(_) => scene.runs_like(&work.scene),
                None => (scene, *seen) == (&work.scene, options),
            };
            self.is_waiting = !self.answered.as_ref().is_some_and(is_settled);
        }
    }

    /// None if that would hold up the page.
    fn run_here(&mut self, work: &Work, options: FrameOptions) -> Option<()> {
        let scene = &work.scene;
        let is_known_long = self.too_long.as_ref().is_some_and(|long| long.runs_like(scene));
        let is_for_the_worker = scene.has_python() || scene.is_large() || scene.open_task() == Some(Task::Do);
        let cases = scene.cases.iter().filter(|_| !is_for_the_worker).map(|case| case.input());
        let inputs: Vec<_> = cases.chain([scene.input.clone()]).collect();
        let is_heavy = is_for_the_worker || inputs.iter().any(|input| scene.lab.is_costly(input));
        self.needs_front_end = !is_heavy && !Part::Checker.is_ready() && scene.has_source();
        let draw = |stage: &Stage| Rc::new(stage.frame(scene, options));
        let fresh = match (&self.stage, work.syntax_error()) {
            (_, Some(error)) => Err(error.clone()),
            _ if is_heavy || is_known_long || self.needs_front_end => return None,
            (Some(stage), _) if stage.serves(scene) => Ok((draw(stage), stage.clone())),
            (previous, _) => {
                watch::if_brief(|| Stage::new(scene, previous.as_deref()).map(|stage| (draw(&stage), Rc::new(stage))))?
            }
        };
        match fresh {
            Ok((frame, stage)) => {
                self.stage = Some(stage);
                self.show(work, Some(frame), None);
            }
            // The last good runs stay, and can still be stepped through.
            Err(problem) => {
                let preview = self.preview(scene, &problem, options);
                self.show(work, preview.clone().or_else(|| self.stage.as_deref().map(draw)), Some(problem));
                self.is_preview = preview.is_some();
            }
        }
        Some(())
    }

    /// An input that one more operation would mend is shown as that operation finds it.
    fn preview(&self, scene: &Scene, problem: &Error, options: FrameOptions) -> Option<Rc<Frame>> {
        let Edit::Perform(verb) = &problem.remedy()?.edit else { return None };
        let input = (scene.about().editor.simple?.perform)(&scene.input, verb).ok()?;
        let embed = Embed { to: Some(0), ..Embed::default() };
        let mended = Scene { input, compare: None, embed, ..scene.standalone() };
        let stage = watch::if_brief(|| Stage::new(&mended, self.stage.as_deref()))?.ok()?;
        Some(Rc::new(stage.frame(&mended, options)))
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

/// For a failure that is not the input's fault. The remedy changes nothing, but any change runs the scene again.
pub fn worth_retrying(error: Error) -> Error {
    error.with_remedy(retry())
}

fn retry() -> Button {
    Button::new("Run it again", Edit::All(Vec::new()))
}

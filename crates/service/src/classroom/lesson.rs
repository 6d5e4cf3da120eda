//! Lessons in Markdown. `docs/teaching.md` has the format.

use super::former_scenes;
use super::lesson_controls::{self, LessonControl};
use super::markdown::{Prose, Section, sections};
use faultline_base::words::clipped;
use faultline_base::{Error, Result, limits};
use faultline_core::draft::editing::merge_groups;
use faultline_core::draft::typed::choose;
use faultline_core::host::{Runner, unless_the_host_failed};
use faultline_core::picture::HAND;
use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::stage::outcome::Outcome;
use faultline_scene::{Activity, Embed, LessonSource, Predictions, Scene};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const LONGEST: usize = 1_000_000;
const MOST_PAGES: usize = 200;
/// Text that has been through a web page or a word processor has these, and Markdown does not take them for spaces.
const NO_BREAK_SPACE: char = '\u{a0}';

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub title: String,
    /// A lesson has at least one page.
    pub pages: Vec<LessonPage>,
    /// The text that the lesson was read from, which “Edit this lesson” opens.
    pub markdown: Arc<str>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonPage {
    pub title: String,
    pub body: Vec<Prose>,
    pub scene: Scene,
    pub controls: Vec<LessonControl>,
    /// The steps that the page's link names. Steps before `from` are left out, and at `to` Next turns the page.
    range: Embed,
    /// This is set if the page gives its reader something to do in the picture.
    pub solution: Option<Solution>,
    /// The fingerprint of the scene that a released version of a built-in page had.
    former_scene: Option<u64>,
}

/// A scene in which a page's task has been done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    pub scene: Scene,
    /// If the task is to change the input, the result that it must then have. Any input with that result solves it.
    pub outcome: Option<Outcome>,
}

impl LessonPage {
    /// Lists the answers. Their numbers run through the whole page, from 0.
    pub fn answers(&self) -> Vec<&Prose> {
        self.body.iter().flat_map(Prose::answers).collect()
    }

    /// Tells whether a scene is the one that this page had in a release, unchanged by its reader.
    pub fn once_had(&self, scene: &Scene) -> bool {
        self.former_scene.is_some_and(|former| !scene.is_large() && former == former_scenes::fingerprint(scene))
    }
}

impl Lesson {
    pub fn recognises(text: &str) -> bool {
        let is_heading = |line: &str, marks| {
            line.trim_start().strip_prefix(marks).is_some_and(|rest| rest.starts_with(char::is_whitespace))
        };
        // With no title on top, one heading could be that of a note that holds a link.
        let least_pages = if is_heading(text, "#") { 1 } else { 2 };
        text.contains("#/") && text.lines().filter(|line| is_heading(line, "##")).count() >= least_pages
    }

    /// Reads a lesson, and runs the solutions of its tasks.
    pub async fn open(source: &LessonSource, runner: &Runner) -> Result<Self> {
        let mut lesson = match source {
            LessonSource::Markdown(markdown) => Self::read(markdown)?,
            LessonSource::BuiltIn(name) => Self::built_in(name)?,
        };
        for (number, LessonPage { title, scene, solution, .. }) in (1..).zip(&mut lesson.pages) {
            if let Some(solution) = solution {
                let outcome = outcome_to_reach(scene, &solution.scene, runner).await;
                solution.outcome = outcome.map_err(|error| error.within(&place_of(number, title)))?;
            }
        }
        Ok(lesson)
    }

    fn built_in(name: &str) -> Result<Self> {
        let titles = LabId::all().flat_map(|lab| lab.about().lesson_titles);
        choose(&name.into(), &titles.map(|(name, _)| *name).collect::<Vec<_>>(), "lesson")?;
        // A browser fetches what the site's build has made of these texts, so its worker is built without them.
        let text = match cfg!(target_arch = "wasm32") {
            true => None,
            false => LabId::all().flat_map(LabId::lessons).find(|(own, _)| *own == name),
        };
        let (_, markdown) = text.ok_or_else(|| Error::invalid("its text is missing"))?;
        let mut lesson = Self::read(markdown)?;
        for (page, &former) in lesson.pages.iter_mut().zip(former_scenes::of(name)) {
            page.former_scene = Some(former).filter(|former| *former != former_scenes::fingerprint(&page.scene));
        }
        Ok(lesson)
    }

    pub fn read(markdown: &str) -> Result<Self> {
        limits::at_most(markdown.len(), LONGEST, "bytes in a lesson")?;
        let mut sections = sections(&markdown.trim_start_matches('\u{feff}').replace(NO_BREAK_SPACE, " "))?;
        limits::at_most(sections.len() - 1, MOST_PAGES, "pages")?;
        let opening = sections.remove(0);
        let first_link = opening.link.or_else(|| sections.iter().find_map(|section| section.link.clone()));
        let (mut pages, mut preface) = (Vec::<LessonPage>::new(), opening.body);
        for (number, Section { title, body, link, solution, controls }) in (1..).zip(sections) {
            let scene = match (link.as_ref(), pages.last()) {
                // A page with no scene of its own keeps the one before it.
                (None, Some(before)) => Ok((before.scene.clone(), before.range)),
                (own, _) => own
                    .or(first_link.as_ref())
                    .ok_or_else(|| Error::invalid("no page has a link to a scene"))
                    .and_then(|address| scene_at(address)),
            };
            let on_this_page = |error: Error| error.within(&place_of(number, &title));
            let (scene, range) = scene.map_err(on_this_page)?;
            let body = [std::mem::take(&mut preface), body].concat();
            let controls = match controls.as_ref().or(opening.controls.as_ref()) {
                Some(list) => lesson_controls::read_list(list).map_err(on_this_page)?,
                None => lesson_controls::named_in(&body, &scene),
            };
            let solution = solution.map(|address| solution_at(&address, &scene));
            let solution = solution.transpose().map_err(on_this_page)?;
            pages.push(LessonPage { title, body, scene, controls, range, solution, former_scene: None });
        }
        if pages.is_empty() {
            return Err(Error::invalid(
                "the lesson has no page: each begins with a heading such as “## The first page”",
            ));
        }
        let title = Some(opening.title).filter(|title| !title.is_empty()).unwrap_or_else(|| "A lesson".into());
        Ok(Self { title, pages, markdown: markdown.into() })
    }

    /// Gives the index of the page that a scene of this lesson belongs to.
    pub fn index_of(&self, scene: &Scene) -> usize {
        scene.page().unwrap_or(1).clamp(1, self.pages.len()) - 1
    }

    /// Gives the last step that a page shows. If the next page goes on with the same run, this one ends before that step.
    pub fn last_step(&self, index: usize) -> usize {
        let LessonPage { scene, range, .. } = &self.pages[index];
        let next = self.pages.get(index + 1).map(|next| &next.scene);
        let sequel = next.filter(|next| next.runs_like(scene) && next.step > scene.step);
        range.to.or(sequel.map(|next| next.step - 1)).unwrap_or(usize::MAX)
    }

    /// Gives the scene of the page with this index, for a reader whose present scene is `within`.
    pub fn scene_of_page(&self, index: usize, within: &Scene) -> Option<Scene> {
        self.on_page(index, &self.pages.get(index)?.scene, within)
    }

    /// Does the same for the page's solution.
    pub fn solution_of_page(&self, index: usize, within: &Scene) -> Option<Scene> {
        self.on_page(index, &self.pages.get(index)?.solution.as_ref()?.scene, within)
    }

    fn on_page(&self, index: usize, scene: &Scene, within: &Scene) -> Option<Scene> {
        let Activity::Lesson { source, .. } = &within.activity else { return None };
        Some(Scene {
            activity: Activity::Lesson { source: source.clone(), page: Some(index + 1) },
            embed: Embed { is_on: within.embed.is_on, from: self.pages[index].range.from, to: None },
            ..scene.clone()
        })
    }
}

fn place_of(number: usize, title: &str) -> String {
    format!("page {number} (“{}”)", clipped(title, 40))
}

fn solution_at(address: &str, start: &Scene) -> Result<Solution> {
    let (scene, _) = scene_at(address).map_err(|error| error.within("its solution"))?;
    if scene.lab != start.lab {
        return Err(Error::invalid("its solution is in another lab than its scene"));
    }
    Ok(Solution { scene, outcome: None })
}

/// Returns None for a task that leaves the run as it is, such as swapping by hand.
async fn outcome_to_reach(start: &Scene, solved: &Scene, runner: &Runner) -> Result<Option<Outcome>> {
    let nothing_to_do = || Error::invalid("its solution has the same result as its scene, so there is nothing to do");
    if solved.runs_like(start) {
        return if solved.view.get(HAND.key) == start.view.get(HAND.key) { Err(nothing_to_do()) } else { Ok(None) };
    }
    let run = solved.run(&solved.code, runner).await.map_err(|error| error.within("its solution"))?;
    let outcome = Outcome::of(&*run);
    // The page's own scene may be one that does not run, which the reader is to mend.
    match unless_the_host_failed(start.run(&start.code, runner).await)? {
        Ok(run) if Outcome::of(&*run).reads_like(&outcome) => Err(nothing_to_do()),
        _ => Ok(Some(outcome)),
    }
}

/// Takes a scene out of any lesson, exercise or embed that it was copied from. Only “Predict this run” stays on.
fn as_a_page(scene: &Scene) -> Scene {
    Scene {
        predictions: Predictions { is_on: scene.predictions.is_on, ..Predictions::default() },
        ..scene.standalone()
    }
}

/// Reads the scene of a page, and the range of steps that its link names.
fn scene_at(address: &str) -> Result<(Scene, Embed)> {
    let linked = link::read(address)?;
    let scene = as_a_page(&linked);
    if !scene.about().has_input(&scene.input) {
        return Err(Error::invalid("its link holds no input"));
    }
    Ok((Scene { input: merge_groups(scene.about().inputs.fields, &scene.input), ..scene }, linked.embed))
}

/// Adds a page with this scene to the end of a lesson's text.
pub fn with_new_page(markdown: &str, scene: &Scene) -> String {
    let number = markdown.lines().filter(|line| line.starts_with("## ")).count() + 1;
    let link = link::write(&as_a_page(scene));
    format!(
        "{}\n\n## Page {number}\n\n[Scene]({link})\n\n<!-- controls: none -->\n\nSay what to look for.\n",
        markdown.trim_end()
    )
}

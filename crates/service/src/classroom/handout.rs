//! A step as a picture, and a range of steps as a page to print.

use super::printed_table::printed_table;
use faultline_base::sentence::Emphasis;
use faultline_base::{Error, Result, Sentence, limits};
use faultline_core::host::Runner;
use faultline_core::picture::Viewport;
use faultline_core::run::TRACE_TABLE_VIEW;
use faultline_scene::stage::svg::{escape, svg};
use faultline_scene::stage::{Frame, FrameOptions, Stage};
use faultline_scene::{Scene, Task};
use serde::{Deserialize, Serialize};

const MOST_STEPS: usize = 500;

const STYLE: &str = "body{margin:0 auto;max-width:60rem;font:11pt/1.35 Helvetica,Arial,sans-serif;color:#1c2330}\
    h1{font-size:15pt;margin:.6em 0}main{display:grid;grid-template-columns:1fr 1fr;gap:1em}\
    figure{margin:0;padding:.5em;border:1px solid #d8dce3;border-radius:6px;break-inside:avoid}\
    svg{display:block;width:100%;height:auto}p{margin:.3em 0 0}small{color:#565f6e}.wide main{grid-template-columns:1fr}\
    .slides main{display:block}.slides figure{border:0;break-after:page;font-size:17pt}.slides figure:last-child{break-after:auto}\
    @media print{.slides{max-width:none}.slides h1{display:none}.slides svg{height:128mm}}";

fn frame(stage: &Stage, scene: &Scene, step: usize) -> Frame {
    let viewport = match scene.execution() {
        // The program stands beside its memory, and the picture grows downward if it needs to.
        Some(_) => Viewport::sized(912.0, 260.0),
        None => Viewport::sized(if scene.compare.is_some() { 1_100.0 } else { 700.0 }, 450.0),
    };
    // A run that is to be predicted stays so, in order to stop at its next decision and give no answer away.
    let shown = if scene.open_task() == Some(Task::Predict) { scene.without_embed() } else { scene.standalone() };
    let step = if scene.open_task() == Some(Task::Do) { 0 } else { step };
    stage.frame_without_feedback(&Scene { step, ..shown }, FrameOptions::of(viewport))
}

pub async fn picture(scene: &Scene, runner: &Runner) -> Result<String> {
    Ok(svg(&frame(&Stage::new(scene, None, runner).await?, scene, scene.step)))
}

fn html(sentence: &Sentence) -> String {
    let span = |(emphasis, text): (&Emphasis, &str)| match emphasis {
        Emphasis::Plain => escape(text),
        Emphasis::Strong | Emphasis::Item(_) => format!("<b>{}</b>", escape(text)),
        Emphasis::Code => format!("<code>{}</code>", escape(text)),
    };
    sentence.spans().into_iter().map(span).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandoutOptions {
    pub from: usize,
    pub to: usize,
    /// Whether each step gets a landscape page of its own.
    pub as_slides: bool,
}

fn figure(frame: &Frame, step: usize, last: usize) -> String {
    let mut caption = format!("<small>Step {step} of {last}: <code>{}</code></small>", escape(&frame.own_side().code));
    if frame.sides.iter().all(|side| side.sentence == frame.sides[0].sentence) {
        caption += &format!("<p>{}</p>", html(&frame.own_side().sentence));
    } else {
        for side in &frame.sides {
            caption += &format!("<p>{}: {}</p>", side.label, html(&side.sentence));
        }
    }
    if let Some(quiz) = &frame.quiz {
        caption += &format!("<p><b>{}</b></p>", escape(&quiz.prompt));
    }
    format!("<figure>{}<figcaption>{caption}</figcaption></figure>\n", svg(frame))
}

pub async fn handout(
    scene: &Scene,
    HandoutOptions { from, to, as_slides }: HandoutOptions,
    runner: &Runner,
) -> Result<String> {
    let (option, table) = TRACE_TABLE_VIEW;
    if scene.view.get(option).text() == Some(table) && scene.open_task().is_none() {
        return printed_table(scene, false, runner).await;
    }
    let stage = Stage::new(scene, None, runner).await?;
    let last = frame(&stage, scene, 0).last;
    if from > to.min(last) {
        return Err(Error::invalid(format!("there is no step from {from} to {to}: the run has steps 0 to {last}")));
    }
    let to = frame(&stage, scene, to).step;
    let from = from.min(to);
    limits::at_most(to - from + 1, MOST_STEPS, "steps in a handout")?;
    let figures: String = (from..=to).map(|step| figure(&frame(&stage, scene, step), step, last)).collect();
    let is_executed = scene.execution().is_some();
    let shown =
        if is_executed { "a run of the program".into() } else { scene.code_template().label(&scene.code).to_string() };
    let title = format!("{} ({shown})", scene.about().title);
    let (class, page) = match (as_slides, &scene.compare) {
        (true, _) => ("slides", "landscape"),
        (_, compare) => (if compare.is_some() || is_executed { "wide" } else { "" }, "portrait"),
    };
    Ok(format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>{title}</title><style>@page{{size:{page};margin:12mm}}{STYLE}</style>\
         <body class=\"{class}\"><h1>{title}</h1><main>\n{figures}</main></body></html>\n"
    ))
}

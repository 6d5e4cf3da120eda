//! The three columns of a lab. The picture comes first in the markup, as it does on a phone.

use super::props::Page;
use super::widgets::{sentence, tag, wrap};
use super::{browser, editor, panels, picture, player, present};
use crate::formats::link;
use crate::page::workspace::Document;
use crate::scene::{Scene, Task};
use crate::stage::Frame;
use yew::prelude::*;

pub fn view(page: &Page, document: &Document) -> Html {
    let (scene, frame) = (document.scene(), document.runs.frame.as_deref());
    let title = tag("h1", "unseen", scene.about().title);
    let activity = panels::activity(page, document);
    let guided = activity.is_some().then_some("guided");
    if scene.awaits_input() {
        return wrap("main", "waiting", vec![title, activity.unwrap_or_default()]);
    }
    let controls = vec![
        status(page, frame),
        player::view(page, frame),
        if scene.embed.is_on { way_out(page) } else { Html::default() },
    ];
    let stage = wrap(
        "div",
        "stage card",
        vec![html! { <picture::Picture ..page.clone() /> }, wrap("div", "controls", controls)],
    );
    // A dump's listing stays through an edit that is not valid yet, so that the editor under it does not jump.
    let keeps_source = (scene.about().files.attachment_label)(&scene.view).is_some();
    let side_tables = |is_source: bool| -> Html {
        let shown = frame
            .filter(|_| is_source && keeps_source || document.current_frame().is_some())
            .into_iter()
            .flat_map(|frame| &frame.side_tables)
            .filter(|side_table| side_table.is_source == is_source);
        shown.map(|side_table| panels::side_table(page, side_table)).collect()
    };
    // Each part keeps its place in every layout, so that the picture is not built anew.
    let (class, left, right) = if page.state.display.is_presenting {
        let left = activity.map(|activity| vec![activity, side_tables(true)]).unwrap_or_default();
        ("lab fixed present", left, vec![panels::code(page, document), present::corner(page)])
    } else if scene.embed.is_on && scene.attempt().is_none_or(|attempt| attempt.task == Task::Predict) {
        // The other exercises cannot be done without the editor or the code.
        ("lab fixed embed", Vec::new(), activity.into_iter().collect())
    } else {
        let note = panels::open_file(page, &document.work);
        let about = if activity.is_none() && note.is_none() { about(scene) } else { Html::default() };
        let left =
            vec![activity.unwrap_or_default(), note.unwrap_or(about), side_tables(true), editor::view(page, document)];
        let mut right =
            vec![panels::code(page, document), panels::checks(page, document), panels::results(page, document)];
        // What the real system did matters more than the result alone.
        right.insert(if scene.recorded.is_null() { 3 } else { 2 }, side_tables(false));
        (if document.current_frame().is_none() { "lab stale" } else { "lab" }, left, right)
    };
    let parts = [title, stage, wrap("div", "column left", left), wrap("div", "column right", right)];
    html! { <main class={yew::classes!(class, guided)}>{ Html::from_iter(parts) }</main> }
}

fn way_out(page: &Page) -> Html {
    let address =
        page.state.workspace.shared_scene().map(|scene| browser::address_with(&link::write(&scene.without_embed())));
    html! { <a class="way-out" href={address} target="_blank" rel="noopener">{ "Open in Faultline" }</a> }
}

/// The sentence; while comparing, one for each side if they differ; while predicting, the verdict and the next question.
fn status(page: &Page, frame: Option<&Frame>) -> Html {
    let sides = frame.map_or(&[][..], |frame| &frame.sides);
    let chart = page.state.log_chart();
    let paragraphs: Vec<Html> = match (sides, frame) {
        _ if chart.is_some() => chart.iter().map(|chart| tag("p", "", &chart.description)).collect(),
        ([first, second], _) if first.sentence != second.sentence => (sides.iter())
            .map(|side| {
                wrap(
                    "p",
                    "half",
                    [tag("span", "who", &format!("{}: ", side.label))]
                        .into_iter()
                        .chain(sentence(&side.sentence))
                        .collect(),
                )
            })
            .collect(),
        ([.., side], Some(frame)) => {
            let told = frame
                .feedback
                .as_ref()
                .map_or_else(|| side.sentence.clone(), |feedback| format!("{feedback} {}", side.sentence));
            [wrap("p", "", sentence(&told))]
                .into_iter()
                .chain(prompt(page, frame).map(|prompt| tag("p", "prompt", prompt)))
                .collect()
        }
        _ => Vec::new(),
    };
    let class = match frame {
        Some(frame) if frame.conceals || prompt(page, frame).is_some() => "sentence asking",
        _ if sides.len() > 1 => "sentence compared",
        _ => "sentence",
    };
    html! { <div {class} role="status" tabindex="0">{ Html::from_iter(paragraphs) }</div> }
}

fn prompt<'a>(page: &Page, frame: &'a Frame) -> Option<&'a str> {
    let is_homework = page.state.document().is_some_and(|document| document.scene().open_task() == Some(Task::Predict));
    let is_over = is_homework && !frame.has_questions_left;
    frame.quiz.as_ref().map(|quiz| &*quiz.prompt).or(is_over.then_some("That was the last question. You can hand in."))
}

/// What the lab is about or, under a wrong preset, what is wrong with it.
fn about(scene: &Scene) -> Html {
    match scene.about().rulebook.preset_of(&scene.rules) {
        Some(preset) if !preset.explanation.is_empty() => {
            let paragraphs = preset.explanation.iter().map(|(heading, text)| {
                let stop = if heading.ends_with('?') { " " } else { ". " };
                wrap("p", "", vec![tag("strong", "", &format!("{heading}{stop}")), (*text).into()])
            });
            wrap("div", "card about wrong", [tag("h2", "", preset.label)].into_iter().chain(paragraphs).collect())
        }
        _ => wrap("div", "card about", vec![tag("p", "", scene.about().intro)]),
    }
}

//! The link, the embed, and files.

use super::fields::{Fields, set_field};
use crate::api::files::ExportKind;
use crate::base::number::grouped;
use crate::classroom::handout::HandoutOptions;
use crate::formats::link;
use crate::page::action::Job;
use crate::page::workspace::Document;
use crate::scene::{Activity, Embed, LAST_STEP, Scene, Task};
use crate::ui::browser;
use crate::ui::browser::LONGEST_ADDRESS;
use crate::ui::props::Page;
use crate::ui::widgets::{TextField, button, copyable, saving_warning, tag, wrap};
use crate::worker::Request;
use yew::prelude::*;

/// Chat and mail programs cut links that are longer.
const LONGEST_SAFE_LINK: usize = 2_000;

/// A label, the kind of export, and the end of the file's name.
const FILES: [(&str, ExportKind, &str); 7] = [
    ("Save as a file", ExportKind::Scene, ".json"),
    ("Picture as SVG", ExportKind::Svg, ".svg"),
    ("Picture as PNG", ExportKind::Svg, ".png"),
    ("Input as JSON", ExportKind::InputJson, "-input.json"),
    ("Input as CSV", ExportKind::InputCsv, "-input.csv"),
    ("Result as JSON", ExportKind::ResultJson, "-result.json"),
    ("Result as CSV", ExportKind::ResultCsv, "-result.csv"),
];

pub fn view(page: &Page, fields: &Fields) -> Html {
    let Some((document, scene)) = page.state.document().zip(page.state.workspace.shared_scene()) else {
        return Html::default();
    };
    let scene = scene.without_embed();
    let link = page.state.jobs.answers.link(&for_readers(&scene));
    let is_too_long = link.as_ref().is_some_and(|link| link.len() > LONGEST_ADDRESS);
    let address = link.as_deref().filter(|_| !is_too_long).map(browser::address_with).unwrap_or_default();
    let warning = match &document.runs.problem {
        Some(problem) => format!("The scene is not valid, and the link may not hold all that you typed: {problem}."),
        None if is_too_long => "This scene is too large for a link, so save it as a file.".into(),
        None if link.is_none() => "The link is being written…".into(),
        None if address.len() > LONGEST_SAFE_LINK => {
            format!(
                "This link has {} characters. Chat and mail may cut one past 2,000, so send a file instead.",
                grouped(address.len() as u64)
            )
        }
        None => String::new(),
    };
    let save = |label: &str, ending: &str, request| {
        button("small", label, page.sender.click(Job::Save(format!("faultline-{}{ending}", scene.lab.id()), request)))
    };
    let files = FILES.map(|(label, kind, ending)| save(label, ending, Request::Export(scene.clone(), kind)));

    let [from, to] = [&fields.from_step, &fields.to_step].map(|typed| typed.trim().parse::<usize>().ok());
    let range_problem = range_problem(fields, document);
    let bound = |value: &str, name: &str, placeholder| {
        let is_invalid = range_problem.is_some() && !value.trim().is_empty();
        TextField {
            name: name.into(),
            value: value.into(),
            class: "short",
            placeholder: Some(placeholder),
            is_invalid,
            ..TextField::default()
        }
    };
    let print = |label, ending, as_slides: bool| {
        let options = HandoutOptions { from: from.unwrap_or(0), to: to.unwrap_or(LAST_STEP), as_slides };
        save(label, ending, Request::Handout(scene.clone(), options))
    };
    let range = vec![
        "Steps".into(),
        bound(&fields.from_step, "From step", "first").view(set_field(fields, |fields| &mut fields.from_step)),
        "to".into(),
        bound(&fields.to_step, "To step", "last").view(set_field(fields, |fields| &mut fields.to_step)),
        print("Handout", "-handout.html", false),
        print("Slides", "-slides.html", true),
    ];
    let parts = [
        copyable("Link", &address),
        tag("p", "muted", &format!("{} Nothing is uploaded.", contents(&scene))),
        if warning.is_empty() { Html::default() } else { tag("p", "warning", &warning) },
        tag("h3", "", "Files"),
        wrap("div", "tools", files.into()),
        saving_warning(),
        tag("h3", "", "Print or embed"),
        wrap("div", "tools", range),
        match &range_problem {
            Some(problem) => tag("p", "warning", problem),
            None if scene.is_large() => Html::default(),
            None => copyable("Embed snippet", &snippet(for_readers(&scene), from, to)),
        },
    ];
    parts.into_iter().collect()
}

fn range_problem(fields: &Fields, document: &Document) -> Option<String> {
    let last = document.runs.frame.as_ref()?.summary.last;
    let steps = [&fields.from_step, &fields.to_step]
        .map(|typed| Some(typed.trim()).filter(|typed| !typed.is_empty()).map(str::parse::<usize>));
    Some(match steps {
        [None, None] => return None,
        _ if document.scene().attempt().is_some() => {
            "An exercise is marked as a whole, so it cannot be cut to some steps.".into()
        }
        [Some(Err(_)), _] | [_, Some(Err(_))] => "A step is a whole number.".into(),
        [Some(Ok(from)), Some(Ok(to))] if from > to => "The first step comes after the last.".into(),
        [Some(Ok(step)), _] | [_, Some(Ok(step))] if step > last => {
            format!("There is no step {step}: the run has steps 0 to {last}.")
        }
        _ => return None,
    })
}

fn contents(scene: &Scene) -> &'static str {
    match scene.activity {
        Activity::Writing { .. } => "The link holds the whole lesson, as its readers will see it.",
        Activity::Lesson { stop: Some(_), .. } => "The link holds the whole lesson, and opens at this stop and step.",
        Activity::Exercise(_) => {
            "The link holds the exercise with the work so far. The link for a class is under Practise."
        }
        _ => "The link holds the input, the rules and this step.",
    }
}

/// A lesson that is being written is shared as its readers will get it.
fn for_readers(scene: &Scene) -> Scene {
    match &scene.activity {
        Activity::Writing { markdown } => Scene::reading(scene.lab, markdown.clone()),
        _ => scene.clone(),
    }
}

fn snippet(mut scene: Scene, from: Option<usize>, to: Option<usize>) -> String {
    // These exercises show the editor and the code as well.
    let height = if scene.open_task().is_some_and(|task| task != Task::Predict) { 1_000 } else { 660 };
    scene.embed = Embed { is_on: true, from, to };
    scene.step = from.unwrap_or(scene.step);
    let source =
        browser::address_with(&link::write(&scene)).replace('&', "&amp;").replace('"', "%22").replace('<', "%3C");
    format!(
        "<iframe src=\"{source}\" title=\"Faultline: {}\" width=\"100%\" height=\"{height}\" style=\"border:0\" sandbox=\"allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-downloads\"></iframe>",
        scene.about().title
    )
}

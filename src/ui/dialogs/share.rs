//! The link, the embed, and files.

use crate::page::action::Job;
use crate::page::session::Document;
use crate::page::state::State;
use crate::ui::browser;
use crate::ui::browser::{LONGEST_ADDRESS, LONGEST_SAFE_LINK};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Copyable, TextField, note, nothing, saving_warning, warning};
use faultline_base::number::grouped;
use faultline_scene::link;
use faultline_scene::{Activity, Embed, Homework, LAST_STEP, Scene, SheetSource};
use faultline_service::api::files::ExportKind;
use faultline_service::classroom::handout::HandoutOptions;
use faultline_service::worker::Request;
use yew::prelude::*;

const FROM: &str = "From step";
const TO: &str = "To step";

/// Each file has a label, the kind of export, and the end of the file's name.
const FILES: [(&str, ExportKind, &str); 3] = [
    ("Save as a file", ExportKind::Scene, ".json"),
    ("Picture as SVG", ExportKind::Svg, ".svg"),
    ("Picture as PNG", ExportKind::Svg, ".png"),
];

const DATA: [(&str, ExportKind, &str); 4] = [
    ("Input as JSON", ExportKind::InputJson, "-input.json"),
    ("Input as CSV", ExportKind::InputCsv, "-input.csv"),
    ("Result as JSON", ExportKind::ResultJson, "-result.json"),
    ("Result as CSV", ExportKind::ResultCsv, "-result.csv"),
];

const TABLES: [(&str, ExportKind, &str); 2] = [
    ("Trace table", ExportKind::TraceTable, "-trace.html"),
    ("Blank trace table", ExportKind::BlankTraceTable, "-trace-blank.html"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn Share(Props { state, sender }: &Props) -> Html {
    let Some((document, scene)) = state.document().zip(state.session.shared_scene()) else { return nothing() };
    let scene = scene.without_embed();
    let link = state.jobs.answers.link(&for_readers(&scene));
    let address = link.as_deref().filter(|link| link.len() <= LONGEST_ADDRESS).map(browser::address_with);

    let save = |label: &'static str, ending: &str, request| {
        html! {
            <Button
                {label}
                onclick={sender.click(Job::Save(format!("faultline-{}{ending}", scene.lab.id()), request))}
            />
        }
    };
    let [from, to] = [FROM, TO].map(|name| document.field(name).trim().parse::<usize>().ok());
    let print = |label, ending, as_slides| {
        let options = HandoutOptions { from: from.unwrap_or(0), to: to.unwrap_or(LAST_STEP), as_slides };
        save(label, ending, Request::Handout(scene.clone(), options))
    };
    let range_problem = range_problem(document);
    let bound = |name: &'static str, placeholder: &'static str| {
        let value = document.field(name);
        let is_invalid = range_problem.is_some() && !value.trim().is_empty();
        html! {
            <TextField
                class="short"
                {name}
                {placeholder}
                value={value.to_string()}
                {is_invalid}
                oninput={sender.field(name)}
            />
        }
    };
    html! {
        <>
            <Copyable name="Link" text={address.clone().unwrap_or_default()} />
            { note(&format!("{} Nothing is uploaded.", contents(&scene))) }
            { link_problem(document, link.is_some(), address.as_deref()).as_deref().map(warning) }
            <h3>{ "Files" }</h3>
            <div class="tools">
                for (label, kind, ending) in FILES { { save(label, ending, Request::Export(scene.clone(), kind)) } }
            </div>
            <details>
                <summary>{ "Export the data" }</summary>
                <div class="tools">
                    for (label, kind, ending) in DATA { { save(label, ending, Request::Export(scene.clone(), kind)) } }
                </div>
            </details>
            { saving_warning() }
            <h3>{ "Print or embed" }</h3>
            <div class="tools">
                { "Steps" }
                { bound(FROM, "first") }
                { "to" }
                { bound(TO, "last") }
                { print("Handout", "-handout.html", false) }
                { print("Slides", "-slides.html", true) }
            </div>
            if scene.about().has_trace_tables && scene.open_task().is_none() {
                <div class="tools">
                    { "On one page" }
                    for (label, kind, ending) in TABLES { { save(label, ending, Request::Export(scene.clone(), kind)) } }
                </div>
            }
            if let Some(problem) = &range_problem {
                { warning(problem) }
            } else if !scene.is_large() {
                <Copyable name="Embed snippet" text={snippet(for_readers(&scene), from, to)} />
            }
        </>
    }
}

fn link_problem(document: &Document, is_written: bool, address: Option<&str>) -> Option<String> {
    Some(match (&document.runs.problem, address) {
        (Some(problem), _) => {
            format!("The scene is not valid, and the link may not hold all that you typed: {problem}.")
        }
        _ if !is_written => "The link is being written…".into(),
        (_, None) => "This scene is too large for a link, so save it as a file.".into(),
        (_, Some(address)) if address.len() <= LONGEST_SAFE_LINK => return None,
        (_, Some(address)) => format!(
            "This link has {} characters. Chat and mail may cut one past 2,000, so send a file instead.",
            grouped(address.len() as u64)
        ),
    })
}

fn range_problem(document: &Document) -> Option<String> {
    let last = document.runs.frame.as_ref()?.summary.last;
    let steps = [document.field(FROM), document.field(TO)]
        .map(|typed| Some(typed.trim()).filter(|typed| !typed.is_empty()).map(str::parse::<usize>));
    Some(match steps {
        [None, None] => return None,
        _ if document.scene().homework().is_some() => {
            "A question is marked as a whole, so it cannot be cut to some steps.".into()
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
        Activity::Lesson { page: Some(_), .. } => "The link holds the whole lesson, and opens at this page and step.",
        Activity::Homework(Homework { sheet: SheetSource::Exercise(_), .. }) => {
            "The link holds the exercise with the work so far. The link for a class is under Teach, Homework sheet."
        }
        Activity::Homework(_) => "The link holds the whole sheet, with the name and the answers so far.",
        _ => "The link holds the input, the code and this step.",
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
    // A lesson and an exercise have their text as well.
    let height = if scene.activity == Activity::Exploring { 660 } else { 800 };
    scene.embed = Embed { is_on: true, from, to };
    scene.step = from.unwrap_or(scene.step);
    let source =
        browser::address_with(&link::write(&scene)).replace('&', "&amp;").replace('"', "%22").replace('<', "%3C");
    format!(
        "<iframe src=\"{source}\" title=\"Faultline: {}\" width=\"100%\" height=\"{height}\" style=\"border:0\" sandbox=\"allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-downloads\"></iframe>",
        scene.about().title
    )
}

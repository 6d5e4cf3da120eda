//! The link, the embed, and files.

use super::{Form, field_value, set_field};
use crate::engine::activity::{EMBED, FROM, STOP, TASK, TO, WRITING};
use crate::engine::words::grouped;
use crate::engine::{Scene, Value, list};
use crate::formats::link;
use crate::page::activity::{for_readers, open_task, without_embed};
use crate::page::document::END;
use crate::ui::widgets::{TextField, button, copyable, tag, wrap};
use crate::ui::{Page, browser, files};
use yew::prelude::*;

/// Chat and mail programs cut links that are longer.
const LONGEST_SAFE_LINK: usize = 2_000;

/// A label, the kind of export, and the end of the file's name.
const FILES: [(&str, &str, &str); 7] = [
    ("Save as a file", "scene", ".json"),
    ("Picture as SVG", "svg", ".svg"),
    ("Picture as PNG", "svg", ".png"),
    ("Input as JSON", "input-json", "-input.json"),
    ("Input as CSV", "input-csv", "-input.csv"),
    ("Result as JSON", "result-json", "-result.json"),
    ("Result as CSV", "result-csv", "-result.csv"),
];

pub fn view(page: &Page, form: &Form) -> Html {
    let Some(document) = page.state.document() else { return Html::default() };
    let scene = without_embed(&document.shared_scene());
    let link = page.state.link(&if scene.is(&WRITING) { for_readers(&scene) } else { scene.clone() });
    let address = link.as_deref().map(browser::address_with).unwrap_or_default();
    let warning = match &document.problem {
        Some(problem) => format!("The scene is not valid, and the link may not hold all that you typed: {problem}."),
        None if link.is_none() => "The link is being written…".into(),
        None if address.len() > LONGEST_SAFE_LINK => {
            format!(
                "This link has {} characters. Chat and mail may cut one past 2,000, so send a file instead.",
                grouped(address.len() as u64)
            )
        }
        None => String::new(),
    };
    let save = |label: &str, call: &'static str, ending: &str, arguments: Value| {
        let (sender, name) = (page.sender.clone(), format!("faultline-{}{ending}", scene.about().id));
        button("small", label, Callback::from(move |_| files::save(&sender, name.clone(), call, arguments.clone())))
    };
    let files = FILES.map(|(label, kind, ending)| save(label, "export", ending, list![scene.to_value(), kind]));

    let [from, to] = ["from", "to"].map(|key| field_value(form, key, "").trim().parse::<u32>().ok());
    let is_backward = from.zip(to).is_some_and(|(from, to)| from > to);
    let bound = |key: &'static str, name: &str, placeholder, parsed: Option<u32>| {
        let value = field_value(form, key, "");
        let is_invalid = is_backward || (parsed.is_none() && !value.trim().is_empty());
        TextField {
            name: name.into(),
            value,
            class: "short",
            placeholder: Some(placeholder),
            is_invalid,
            style: None,
            is_locked: false,
        }
        .view(set_field(form, key))
    };
    let print = |label, ending, as_slides: bool| {
        save(
            label,
            "handout",
            ending,
            list![scene.to_value(), list![from.unwrap_or(0), to.unwrap_or(END as u32)], as_slides],
        )
    };
    let range = vec![
        "Steps".into(),
        bound("from", "From step", "first", from),
        "to".into(),
        bound("to", "To step", "last", to),
        print("Handout", "-handout.html", false),
        print("Slides", "-slides.html", true),
    ];
    let parts = [
        copyable("Link", &address),
        tag("p", "muted", &format!("{} Nothing is uploaded.", contents(&scene))),
        if warning.is_empty() { Html::default() } else { tag("p", "warning", &warning) },
        tag("h3", "", "Files"),
        wrap("div", "tools", files.into()),
        tag("h3", "", "Print or embed"),
        wrap("div", "tools", range),
        match () {
            () if is_backward => tag("p", "warning", "The first step comes after the last."),
            () if scene.is_large() => Html::default(),
            () => copyable("Embed snippet", &snippet(scene.clone(), from, to)),
        },
    ];
    parts.into_iter().collect()
}

fn contents(scene: &Scene) -> &'static str {
    match scene {
        _ if scene.is(&WRITING) => "The link holds the whole lesson, as its readers will see it.",
        _ if scene.is(&STOP) => "The link holds the whole lesson, and opens at this stop and step.",
        _ if scene.is(&TASK) => {
            "The link holds the exercise with the work so far. The link for a class is under Practise."
        }
        _ => "The link holds the input, the rules and this step.",
    }
}

fn snippet(scene: Scene, from: Option<u32>, to: Option<u32>) -> String {
    let mut scene = if scene.is(&WRITING) { for_readers(&scene) } else { scene };
    // These exercises show the editor and the code as well.
    let height = if open_task(&scene).is_some_and(|task| task != "predict") { 1_000 } else { 660 };
    [(EMBED.key, Some(1)), (FROM.key, from), (TO.key, to)]
        .into_iter()
        .for_each(|(key, value)| scene.activity.set(key, value.into()));
    scene.step = from.map_or(scene.step, |from| from as usize);
    let source =
        browser::address_with(&link::write(&scene)).replace('&', "&amp;").replace('"', "%22").replace('<', "%3C");
    format!(
        "<iframe src=\"{source}\" title=\"Faultline: {}\" width=\"100%\" height=\"{height}\" style=\"border:0\" sandbox=\"allow-scripts allow-same-origin allow-popups\"></iframe>",
        scene.about().title
    )
}

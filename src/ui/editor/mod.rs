//! The Input panel: examples, the table or the text, and the lab's tools.

mod rows;

use super::Page;
use super::widgets::{Choice, Key, TextField, alert, button, panel, select, tag, term, toggle, wrap};
use crate::engine::form::{Field, Shape};
use crate::engine::lab::Collection;
use crate::engine::{Place, Scene};
use crate::formats::link::open_example;
use crate::page::document::{Change, Document, Editor};
use crate::page::state::Action;
use crate::page::table::cell_text;
use yew::prelude::*;

pub fn view(page: &Page, document: &Document) -> Html {
    let (sender, draft) = (&page.sender, &document.draft);
    let [can_undo, can_redo] = document.can_undo();
    let history = vec![
        super::files::chooser("Open file"),
        Key { class: "link", label: "Undo", is_off: !can_undo, ..Key::default() }.view(sender.click(Action::Undo)),
        Key { class: "link", label: "Redo", is_off: !can_redo, ..Key::default() }.view(sender.click(Action::Redo)),
    ];
    let editors =
        [(Editor::Table, "Table"), (Editor::Notation, "Text"), (Editor::Json, "JSON")].map(|(editor, label)| {
            let is_on = draft.editor == editor;
            Key { label, pressed: Some(is_on), is_off: !is_on && !draft.can_switch(), ..Key::default() }
                .view(sender.click(Action::Editor(editor)))
        });
    let fields = match draft.editor {
        Editor::Table => tables(page, document),
        _ => html! {
            <textarea aria-label="Input as text" value={draft.text.clone()} rows="14" wrap="off" spellcheck="false" autocapitalize="off"
                aria-invalid={input_problem(document).map(|_| "true")} oninput={sender.input(|text| Some(Action::Change(Change::Text(text))))} />
        },
    };
    let body = vec![
        examples(page, &draft.scene),
        wrap("div", "segmented", editors.into()),
        fields,
        messages(page, document),
        tools(page, document),
    ];
    match crate::page::activity::open_task(&draft.scene) {
        None => panel("Input", "card input", history, body),
        Some("predict") => panel(
            "Input",
            "card input",
            Vec::new(),
            vec![html! { <fieldset disabled=true>{ tables(page, document) }</fieldset> }],
        ),
        Some(_) => panel("Input", "card input", history[1..].into(), body[1..].into()),
    }
}

/// A problem with the rules is shown in the Code panel instead.
fn input_problem(document: &Document) -> Option<&crate::Error> {
    document.problem.as_ref().filter(|_| document.scene().rules.compile(document.scene().about()).is_ok())
}

fn examples(page: &Page, scene: &Scene) -> Html {
    let examples = scene.about().examples;
    let group = |collection| match collection {
        Collection::Story => "Stories",
        Collection::Reference => "Reference cases",
        Collection::Further => "Extra cases",
    };
    let choices: Vec<Choice> = examples
        .iter()
        .enumerate()
        .map(|(index, one)| Choice { group: group(one.collection), ..Choice::new(index, one.name) })
        .collect();
    let chosen = examples.iter().position(|example| open_example(scene.lab, example).input == scene.input);
    let choose = page.sender.input(|index| index.parse().ok().map(|index| Action::Change(Change::Example(index))));
    select("Example", &choices, &chosen.map(|index| index.to_string()).unwrap_or_default(), "Your own input", choose)
}

fn tables(page: &Page, document: &Document) -> Html {
    let form = document.scene().lab.form(&document.scene().input);
    let view = |field: &&'static Field| match field.shape {
        Shape::List(_) | Shape::Rows(_) => html! { <rows::Table page={page.clone()} field={*field} /> },
        Shape::Single(_) => wrap(
            "div",
            "setting",
            vec![
                term(field.label, field.help),
                cell(page, document, field, Place::field(field.key), field.label.into()),
            ],
        ),
        Shape::Choice | Shape::Groups => Html::default(),
    };
    // Constraints are what the steps point at, so they come first, where they are in view.
    let is_pairs = |field: &&&Field| field.layout().is_some_and(|rows| rows.sign.is_some());
    form.iter().filter(is_pairs).chain(form.iter().filter(|field| !is_pairs(field))).map(view).collect()
}

fn cell(page: &Page, document: &Document, field: &Field, place: Place, name: String) -> Html {
    let typed = document.draft.typed.as_ref().filter(|typed| typed.place == place);
    let value = typed.map_or_else(|| cell_text(document.scene(), field, place), |typed| typed.text.clone());
    let is_invalid = document.problem.as_ref().and_then(crate::Error::place) == Some(place);
    TextField { name, value, is_invalid, ..TextField::default() }
        .view(page.sender.input(move |text| Some(Action::Change(Change::Cell(place, text)))))
}

fn messages(page: &Page, document: &Document) -> Html {
    if let Some(problem) = input_problem(document) {
        let remedy = problem.remedy().map(|remedy| button("small", &remedy.label, page.sender.edit(&remedy.edit)));
        let text = Some(document.draft.text.clone()).filter(|_| problem.code() == crate::ErrorCode::Unreadable);
        let remedy = remedy.or(text.map(|text| {
            let page = page.clone();
            button(
                "small",
                "Try the other formats",
                Callback::from(move |_| super::files::open(&page, (*text).into(), None)),
            )
        }));
        return alert("problem", [tag("p", "", &problem.to_string())].into_iter().chain(remedy).collect());
    }
    document
        .frame
        .iter()
        .flat_map(|frame| &frame.summary.warnings)
        .map(|warning| tag("p", "warning", warning))
        .collect()
}

fn tools(Page { sender, .. }: &Page, document: &Document) -> Html {
    let scene = document.scene();
    let remedy = document.problem.as_ref().and_then(crate::Error::remedy);
    let mut buttons =
        vec![html! { <Random sender={sender.clone()} kinds={scene.lab.random_kinds()} seed={document.seed} /> }];
    let tools = scene.lab.tools(&scene.input).into_iter().filter(|tool| Some(tool) != remedy);
    buttons.extend(tools.map(|tool| button("small", &tool.label, sender.edit(&tool.edit))));
    wrap("div", "tools", buttons)
}

#[derive(PartialEq, Properties)]
struct RandomProps {
    sender: super::Sender,
    kinds: Vec<crate::engine::edit::Button>,
    seed: u64,
}

#[component]
fn Random(RandomProps { sender, kinds, seed }: &RandomProps) -> Html {
    let (chosen, is_open) = (use_state(|| 0), use_state(|| false));
    let kind = (*chosen).min(kinds.len() - 1);
    let mut parts = vec![button("small", "Random", sender.edit(&kinds[kind].edit))];
    let open = is_open.clone();
    parts.push(toggle("small", "Options", *is_open, Callback::from(move |_| open.set(!*open))));
    if *is_open {
        let choices: Vec<Choice> =
            kinds.iter().enumerate().map(|(index, kind)| Choice::new(index, &kind.label)).collect();
        let choose =
            Callback::from(move |event: InputEvent| chosen.set(super::browser::value_of(&event).parse().unwrap_or(0)));
        let seed = TextField { name: "Next seed".into(), value: seed.to_string(), ..TextField::default() };
        let seed = seed.view(sender.input(|seed| Some(Action::Seed(seed.parse::<u32>().unwrap_or(0).into()))));
        let help = "The same seed gives the same input, on every machine.";
        let options = vec![
            select("Kind of random input", &choices, &kind.to_string(), "", choose),
            wrap("div", "setting", vec![term("Next seed", help), seed]),
        ];
        parts.push(wrap("div", "options", options));
    }
    parts.into_iter().collect()
}

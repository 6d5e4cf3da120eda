//! The Input panel: examples, the table or the text, and the lab's tools.

mod random;
mod rows;

use super::widgets::{Choice, Key, TextField, alert, button, panel, select, tag, term, wrap};
use super::{Page, browser, files};
use crate::engine::form::{Field, Shape};
use crate::engine::lab::Collection;
use crate::engine::{Place, Scene};
use crate::page::cases::example_inputs;
use crate::page::document::{Change, Document, Editor, LONGEST_TEXT};
use crate::page::state::Action;
use crate::page::table::cell_text;
use yew::prelude::*;

const TOO_LARGE_FOR_TEXT: &str = "This input is too large to edit here as text. Use the table, or save it from Share, edit the file and open it again.";

pub fn view(page: &Page, document: &Document) -> Html {
    let (sender, draft) = (&page.sender, &document.draft);
    let [can_undo, can_redo] = page.state.can_undo();
    let history = vec![
        files::chooser("Open file"),
        Key { class: "link", label: "Undo", is_off: !can_undo, ..Key::default() }.view(sender.click(Action::Undo)),
        Key { class: "link", label: "Redo", is_off: !can_redo, ..Key::default() }.view(sender.click(Action::Redo)),
    ];
    let editors = Editor::ALL.map(|editor| {
        let is_on = draft.editor == editor;
        Key { label: editor.label(), pressed: Some(is_on), is_off: !is_on && !draft.can_switch(), ..Key::default() }
            .view(sender.click(Action::Editor(editor)))
    });
    let fields = match draft.editor {
        Editor::Table => tables(page, document),
        _ => text_view(page, document),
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

fn text_view(page: &Page, document: &Document) -> Html {
    let Some(text) = document.draft.text.clone() else { return tag("p", "muted", TOO_LARGE_FOR_TEXT) };
    let page = page.clone();
    let oninput = Callback::from(move |event: InputEvent| match browser::value_of(&event) {
        text if text.len() > LONGEST_TEXT => files::open(&page, text.into(), None),
        text => page.sender.change(Change::Text(text)),
    });
    html! {
        <textarea aria-label="Input as text" value={text} rows="14" wrap="off" spellcheck="false" autocapitalize="off"
            aria-invalid={input_problem(document).map(|_| "true")} {oninput} />
    }
}

/// A problem with the rules is shown in the Code panel instead.
fn input_problem(document: &Document) -> Option<&crate::engine::Error> {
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
    let chosen = example_inputs(scene.lab).iter().position(|input| *input == scene.input);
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
    let is_invalid = document.problem.as_ref().and_then(crate::engine::Error::place) == Some(place);
    TextField { name, value, is_invalid, ..TextField::default() }
        .view(page.sender.input(move |text| Some(Action::Change(Change::Cell(place, text)))))
}

fn messages(page: &Page, document: &Document) -> Html {
    if let Some(problem) = input_problem(document) {
        let remedy = problem.remedy().map(|remedy| button("small", &remedy.label, page.sender.edit(&remedy.edit)));
        let text = document.draft.text.clone().filter(|_| problem.code() == crate::engine::ErrorCode::Unreadable);
        let remedy = remedy.or(text.map(|text| {
            let page = page.clone();
            button("small", "Try the other formats", Callback::from(move |_| files::open(&page, (*text).into(), None)))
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
    let remedy = document.problem.as_ref().and_then(crate::engine::Error::remedy);
    let mut buttons = vec![
        html! { <random::Random sender={sender.clone()} kinds={scene.lab.random_kinds()} seed={document.seed} /> },
    ];
    let tools = scene.lab.tools(&scene.input).into_iter().filter(|tool| Some(tool) != remedy);
    buttons.extend(tools.map(|tool| button("small", &tool.label, sender.edit(&tool.edit))));
    wrap("div", "tools", buttons)
}

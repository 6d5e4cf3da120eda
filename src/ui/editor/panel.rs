use super::cell::cell;
use super::{random, rows};
use crate::base::{Error, ErrorCode, Place};
use crate::draft::{Field, FieldShape};
use crate::engine::ExampleKind;
use crate::formats::examples::example_scenes;
use crate::page::action::{Change, Editing};
use crate::page::workspace::{Document, EditorMode, LONGEST_TEXT};
use crate::scene::{Scene, Task};
use crate::ui::props::Page;
use crate::ui::widgets::{ButtonProps, SelectOption, alert, button, panel, select, tag, term, wrap};
use crate::ui::{browser, files};
use yew::prelude::*;

const TOO_LARGE_FOR_TEXT: &str = "This input is too large to edit here as text. Use the table, or save it from Share, edit the file and open it again.";

pub fn view(page: &Page, document: &Document) -> Html {
    let (sender, work) = (&page.sender, &document.work);
    let (can_undo, can_redo) = (page.state.workspace.can_undo(), page.state.workspace.can_redo());
    let history = vec![
        files::chooser("Open file"),
        ButtonProps { class: "link", label: "Undo", is_off: !can_undo, ..ButtonProps::default() }
            .view(sender.click(Editing::Undo)),
        ButtonProps { class: "link", label: "Redo", is_off: !can_redo, ..ButtonProps::default() }
            .view(sender.click(Editing::Redo)),
    ];
    let editors = EditorMode::ALL.map(|editor| {
        let is_on = work.editor == editor;
        ButtonProps {
            label: editor.label(),
            pressed: Some(is_on),
            is_off: !is_on && !work.can_switch(),
            ..ButtonProps::default()
        }
        .view(sender.click(Editing::SwitchEditor(editor)))
    });
    let fields = match work.editor {
        EditorMode::Table => tables(page, document),
        _ => text_view(page, document),
    };
    let body = vec![
        examples(page, &work.scene),
        wrap("div", "segmented", editors.into()),
        fields,
        messages(page, document),
        tools(page, document),
    ];
    match work.scene.open_task() {
        None => panel("Input", "card input", history, body),
        Some(Task::Predict) => panel(
            "Input",
            "card input",
            Vec::new(),
            vec![html! { <fieldset disabled=true>{ tables(page, document) }</fieldset> }],
        ),
        Some(_) => panel("Input", "card input", history[1..].into(), body[1..].into()),
    }
}

fn text_view(page: &Page, document: &Document) -> Html {
    let Some(text) = document.work.text.clone() else { return tag("p", "muted", TOO_LARGE_FOR_TEXT) };
    let page = page.clone();
    let oninput = Callback::from(move |event: InputEvent| match browser::value_of(&event) {
        text if text.len() > LONGEST_TEXT => files::open_text(&page, &text),
        // Unicode can write “é” in two ways, which would make two names that look the same.
        text => page.sender.send(Change::Text(js_sys::JsString::from(text).normalize("NFC").into())),
    });
    html! {
        <textarea aria-label="Input as text" value={text.to_string()} rows="14" wrap="off" spellcheck="false" autocapitalize="off"
            aria-invalid={input_problem(document).map(|_| "true")} {oninput} />
    }
}

/// A problem with the rules is shown in the Code panel instead.
fn input_problem(document: &Document) -> Option<&Error> {
    document.runs.problem.as_ref().filter(|_| document.scene().compiled_rules().is_ok())
}

fn examples(page: &Page, scene: &Scene) -> Html {
    let examples = scene.about().examples;
    let group = |kind| match kind {
        ExampleKind::Story => "Stories",
        ExampleKind::Reference => "Reference cases",
        ExampleKind::Further => "Extra cases",
    };
    let choices: Vec<SelectOption> = examples
        .iter()
        .enumerate()
        .map(|(index, one)| SelectOption { group: group(one.kind), ..SelectOption::new(index, one.name) })
        .collect();
    let chosen = example_scenes(scene.lab).iter().position(|example| example.input == scene.input);
    let choose = page.sender.input(|index| index.parse().ok().map(Change::Example));
    select("Example", &choices, &chosen.map(|index| index.to_string()).unwrap_or_default(), "Your own input", choose)
}

fn tables(page: &Page, document: &Document) -> Html {
    let form = document.scene().form();
    let view = |field: &&'static Field| match field.shape {
        FieldShape::List(_) | FieldShape::Rows(_) => html! { <rows::Table page={page.clone()} field={*field} /> },
        FieldShape::Single(_) => wrap(
            "div",
            "setting",
            vec![
                term(field.label, field.help),
                cell(page, document, field, Place::field(field.key), field.label.into()),
            ],
        ),
        FieldShape::Choice | FieldShape::Groups => Html::default(),
    };
    // Constraints are what the steps point at, so they come first, where they are in view.
    let is_pairs = |field: &&&Field| field.holds_pairs();
    form.iter().filter(is_pairs).chain(form.iter().filter(|field| !is_pairs(field))).map(view).collect()
}

fn messages(page: &Page, document: &Document) -> Html {
    if let Some(problem) = input_problem(document) {
        let remedy =
            problem.remedy().map(|remedy| button("small", &remedy.label, page.sender.click(remedy.edit.clone())));
        let text = document.work.text.clone().filter(|_| problem.code() == ErrorCode::Unreadable);
        let remedy = remedy.or(text.map(|text| {
            let page = page.clone();
            button("small", "Try the other formats", Callback::from(move |_| files::open_text(&page, &text)))
        }));
        return alert("problem", [tag("p", "", &problem.to_string())].into_iter().chain(remedy).collect());
    }
    let warnings = document.current_frame().into_iter().flat_map(|frame| &frame.summary.warnings);
    document.work.assumptions().iter().chain(warnings).map(|warning| tag("p", "warning", warning)).collect()
}

fn tools(Page { sender, .. }: &Page, document: &Document) -> Html {
    let scene = document.scene();
    let (editor, remedy) = (scene.about().editor, document.runs.problem.as_ref().and_then(Error::remedy));
    let mut buttons = vec![
        html! { <random::Random sender={sender.clone()} kinds={editor.generators.iter().map(|tool| tool.button()).collect::<Vec<_>>()} seed={document.seed} /> },
    ];
    let tools = editor
        .tools
        .iter()
        .filter(|tool| (tool.is_offered)(&scene.input))
        .map(|tool| tool.button())
        .filter(|tool| Some(tool) != remedy);
    buttons.extend(tools.map(|tool| button("small", &tool.label, sender.click(tool.edit.clone()))));
    wrap("div", "tools", buttons)
}

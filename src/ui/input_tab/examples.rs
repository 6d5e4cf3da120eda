use crate::page::action::Change;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Select, SelectOption};
use faultline_core::lab::ExampleKind;
use faultline_scene::examples::{example_in, example_scenes};
use yew::prelude::*;

/// The menu of the inputs that the user typed earlier and, outside a question, of the lab's examples.
pub fn examples(document: &Document, sender: &Sender<Change>) -> Html {
    let scene = document.scene();
    let has_examples = scene.open_task().is_none();
    let mut options = Vec::new();
    // The earlier inputs are numbered on from the examples.
    let first_earlier = scene.about().examples.len();
    for (index, earlier) in document.earlier.inputs.iter().enumerate().filter(|(_, one)| one.work.is_input_own) {
        options.push(SelectOption {
            group: "What you typed earlier",
            ..SelectOption::new(first_earlier + index, &earlier.label)
        });
    }
    if has_examples {
        // Where a switch leads to the other kinds of input, the menu has only examples of the open kind.
        let (scenes, has_kinds) = (example_scenes(scene.lab), !document.editor().kinds().is_empty());
        let all = scene.about().examples.iter().enumerate();
        let offered = all.filter(|(index, _)| !has_kinds || scenes[*index].schema() == scene.schema());
        let (programs, others): (Vec<_>, Vec<_>) = offered.partition(|(_, one)| one.kind == ExampleKind::Source);
        for (index, example) in programs.into_iter().chain(others) {
            let group = if document.work.script().is_some() { "" } else { group_of(example.kind) };
            options.push(SelectOption { group, ..SelectOption::new(index, example.name) });
        }
    }
    let chosen = if has_examples { example_in(scene) } else { None };
    let choose = move |value: String| {
        let index: usize = value.parse().ok()?;
        Some(index.checked_sub(first_earlier).map_or(Change::Example(index), Change::EarlierInput))
    };
    let name = if has_examples { "Example" } else { "Earlier inputs" };
    html! {
        if !options.is_empty() {
            <div class="part">
                <h2>{ name }</h2>
                <Select
                    {name}
                    {options}
                    chosen={chosen.map(|index| index.to_string()).unwrap_or_default()}
                    placeholder={if has_examples { "Your own input" } else { "Go back to one" }}
                    oninput={sender.input(choose)}
                />
            </div>
        }
    }
}

fn group_of(kind: ExampleKind) -> &'static str {
    match kind {
        ExampleKind::Source => "Programs",
        ExampleKind::Story => "Stories",
        ExampleKind::Reference => "Tests that came with the bug",
        ExampleKind::Further => "Further tests",
    }
}

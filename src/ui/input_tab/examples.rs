use crate::page::action::Change;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Select, SelectOption};
use faultline_scene::examples::{example_in, menu_of_examples};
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
        for index in menu_of_examples(scene, !document.editor().kinds().is_empty()) {
            options.push(SelectOption::new(index, scene.about().examples[index].name));
        }
    }
    let chosen = if has_examples { example_in(scene) } else { None };
    // A test that was opened from the table of tests keeps its name, though the menu does not offer it.
    let unlisted = chosen.map_or("Your own input", |index| scene.about().examples[index].name);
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
                    placeholder={if has_examples { unlisted } else { "Go back to one" }}
                    oninput={sender.input(choose)}
                />
            </div>
        }
    }
}

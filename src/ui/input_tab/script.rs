//! The editor of a script, with the algorithm that runs it and that algorithm's settings.

use super::cell::typed_setting;
use super::settings::chosen_word;
use super::text_view::typing;
use crate::page::action::Change;
use crate::page::session::{Document, LONGEST_TEXT};
use crate::ui::files::Opener;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Select, SelectOption, note, nothing, term};
use faultline_base::{Edit, Place, Value, list};
use faultline_core::draft::Field;
use faultline_core::lab::Variants;
use faultline_scene::Task;
use yew::prelude::*;

const TOO_LARGE: &str = "This program is too long to edit here. Edit its file, and open that again.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender<Change>,
    pub opener: Opener,
}

#[component]
pub fn ScriptEditor(Props { document, sender, opener }: &Props) -> Html {
    let scene = document.scene();
    let Some((field, text)) = scene.about().inputs.script_in(&scene.input) else { return nothing() };
    let is_locked = scene.open_task() == Some(Task::Predict);
    let problem = document.input_problem().and_then(|problem| Some((problem, problem.place()?)));
    let in_the_text = problem.filter(|(_, place)| place.field == field.key);
    let marks: Value = in_the_text
        .iter()
        .map(|(problem, place)| list![place.row.max(1), 0_usize, Value::Null, problem.to_string()])
        .collect();
    let line = document.current_frame().and_then(|frame| frame.row.as_ref()).map_or(0, |place| place.row);
    html! {
        <>
            <div class="part script">
                if text.len() > LONGEST_TEXT {
                    { note(TOO_LARGE) }
                } else {
                    <code-editor
                        language="script"
                        text={text.to_string()}
                        marks={marks.to_string()}
                        line={line.to_string()}
                    >
                        <textarea
                            aria-label={field.label}
                            value={text.to_string()}
                            wrap="off"
                            spellcheck="false"
                            autocapitalize="off"
                            readonly={is_locked}
                            aria-invalid={in_the_text.map(|_| "true")}
                            oninput={typing(sender.clone(), opener.clone())}
                        />
                    </code-editor>
                }
            </div>
            if let Some(variants) = document.editor().variants() {
                <fieldset class="script-settings" disabled={is_locked}>
                    { settings(document, variants, problem.is_some() && in_the_text.is_none(), sender) }
                </fieldset>
            }
        </>
    }
}

/// All but the choice of the algorithm is folded away, unless a number is at fault or two algorithms are being compared.
fn settings(document: &Document, variants: &'static Variants, is_at_fault: bool, sender: &Sender<Change>) -> Html {
    let (scene, Variants { choice, beside, has_settings }) = (document.scene(), variants);
    let chosen = chosen_word(choice.options, scene.input.get(choice.field.key));
    let options = || choice.options.iter().map(|(word, label)| SelectOption::new(word, label));
    let others = [SelectOption::new("", "Nothing")].into_iter().chain(options().filter(|other| other.value != chosen));
    let compared = scene.view.get(beside.key).text().filter(|other| *other != chosen).unwrap_or_default().to_string();
    let choose = |word: String| Some(Edit::Set(Place::field(choice.field.key), word.as_str().into()));
    let compare = |word: String| {
        Some(Edit::View(beside.key.into(), if word.is_empty() { Value::Null } else { word.as_str().into() }))
    };
    let numbers = scene.schema()[1..].iter().copied().filter(|field| field.key != choice.field.key);
    let can_compare = scene.open_task().is_none();
    let has_numbers = is_at_fault || has_settings(&chosen) || has_settings(&compared);
    let menu = |field: &'static Field, options: Vec<SelectOption>, chosen: String, oninput| {
        html! {
            <div class="setting">
                { term(field.label, field.help) }
                <Select name={field.label} {options} {chosen} placeholder="Choose one" {oninput} />
            </div>
        }
    };
    html! {
        <>
            { menu(choice.field, options().collect(), chosen.clone(), sender.input(choose)) }
            if can_compare || has_numbers {
                <Fold must_open={is_at_fault || !compared.is_empty()}>
                    if can_compare { { menu(beside, others.collect(), compared.clone(), sender.input(compare)) } }
                    for field in numbers.filter(|_| has_numbers) { { typed_setting(document, field, sender) } }
                </Fold>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct FoldProps {
    must_open: bool,
    children: Html,
}

/// It stays open once the error is mended, since the caret may be in one of its fields.
#[component]
fn Fold(FoldProps { must_open, children }: &FoldProps) -> Html {
    let has_been_opened = use_mut_ref(|| false);
    *has_been_opened.borrow_mut() |= *must_open;
    html! {
        <details open={*has_been_opened.borrow()}><summary>{ "More settings" }</summary>{ children.clone() }</details>
    }
}

use super::condition::{syntax_errors, variables};
use super::listing::CodeListing;
use super::python::{Languages, PythonEditor, state, trouble};
use super::reading::reading;
use crate::page::action::Change;
use crate::page::answers::Answers;
use crate::page::python::current_step;
use crate::page::session::Document;
use crate::page::session::earlier::label_of_code;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::tests_tab::VerdictPanel;
use crate::ui::widgets::{Select, SelectOption, note};
use faultline_base::Edit;
use faultline_core::code::Code;
use faultline_scene::Task;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub answers: Answers,
    pub sender: Sender,
}

#[component]
pub fn CodeTab(Props { document, answers, sender }: &Props) -> Html {
    let (scene, answers) = (document.scene(), answers.clone());
    let is_python = scene.code.python().is_some();
    html! {
        <section class={classes!("code", "scrolling", is_python.then_some("python"))} aria-label="Code">
            <div hidden={!scene.about().takes_python || scene.open_task().is_some()}>
                <Languages document={document.clone()} sender={sender.clone()} />
            </div>
            { earlier_code(document, sender) }
            if is_python {
                <Python document={document.clone()} {answers} sender={sender.clone()} />
            } else {
                <Pseudocode document={document.clone()} {answers} sender={sender.clone()} />
            }
        </section>
    }
}

/// The menu of the code that the user wrote earlier. It is left out until there is any.
fn earlier_code(document: &Document, sender: &Sender) -> Html {
    let codes = document.earlier.codes.iter().enumerate();
    let options: Vec<_> = codes.map(|(index, code)| SelectOption::new(index, &label_of_code(code))).collect();
    html! {
        if !options.is_empty() {
            <Select
                name="Code that you wrote earlier"
                {options}
                chosen={String::new()}
                placeholder="Code that you wrote earlier"
                oninput={sender.input(|index| index.parse().ok().map(Change::EarlierCode))}
            />
        }
    }
}

#[component]
fn Python(Props { document, answers, sender }: &Props) -> Html {
    html! {
        <>
            { reading(document, sender) }
            <PythonEditor document={document.clone()} sender={sender.clone()} />
            <div class="under-python" tabindex="0">
                { trouble(document, sender) }
                { current_step(document).map(state) }
            </div>
            <div class="python-verdict" hidden={document.scene().open_task().is_some()}>
                <VerdictPanel document={document.clone()} answers={answers.clone()} sender={sender.clone()} />
            </div>
        </>
    }
}

#[component]
fn Pseudocode(Props { document, answers, sender }: &Props) -> Html {
    let (scene, about) = (document.scene(), document.scene().about());
    let focused = use_state_eq(|| "");
    let helped = scene.code_template().conditions.iter().find(|spec| spec.name == *focused);
    let onfocus = Callback::from(move |name| focused.set(name));
    let strategies: Vec<_> =
        about.strategies.iter().map(|name| SelectOption::new(name, about.shown_name(name))).collect();
    // In an exercise, other code and the search would give the answer away.
    let task = scene.open_task();
    // In a low sheet, the line that is wrong may lie below the fold.
    use_effect_with((), |()| browser::reveal(".code .wrong"));
    html! {
        <>
            if !strategies.is_empty() && task.is_none() {
                <div class="part">
                    <h2>{ "Strategy" }</h2>
                    <Select
                        name="Strategy"
                        options={strategies}
                        chosen={scene.strategy.clone()}
                        oninput={sender.input(|name| Some(Edit::Strategy(name)))}
                    />
                </div>
            }
            <CodeListing
                document={document.clone()}
                {onfocus}
                sender={sender.only()}
            />
            { syntax_errors(scene) }
            { trouble(document, sender) }
            if matches!(scene.code, Code::Custom(_)) && task.is_none() {
                <VerdictPanel document={document.clone()} answers={answers.clone()} sender={sender.clone()} />
            }
            if let Some(spec) = helped {
                { variables(spec) }
            } else if task.is_none_or(|task| task == Task::Repair) {
                { note("Each box holds a condition. Rewrite one, and the picture follows as you type.") }
            }
        </>
    }
}

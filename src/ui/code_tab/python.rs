//! The user's Python: its editor, and its variables and output at the step.

use crate::page::action::Change;
use crate::page::python::{STARTERS, current_step, marks, start_from, to_pseudocode, to_python};
use crate::page::session::Document;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Menu};
use faultline_core::run::DebuggerView;
use faultline_scene::Task;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender,
}

#[component]
pub fn Languages(Props { document, sender }: &Props) -> Html {
    let is_python = document.scene().code.python().is_some();
    let switch = sender.click(if is_python { to_pseudocode(document) } else { to_python(document) });
    let button = |label: &'static str, pressed: bool| {
        html! { <Button {label} {pressed} onclick={if pressed { Callback::noop() } else { switch.clone() }} /> }
    };
    html! {
        <div class="languages">
            <div class="segmented" role="group" aria-label="Language">
                { button("Pseudocode", !is_python) }
                { button("Python", is_python) }
            </div>
            if is_python {
                <Menu label="Start from">
                    for (starter, label) in STARTERS {
                        <Button {label} onclick={sender.click(start_from(document, starter))} />
                    }
                </Menu>
            }
        </div>
    }
}

/// `web/page/code-editor.js` puts CodeMirror in the place of the text area, once that has loaded.
#[component]
pub fn PythonEditor(Props { document, sender }: &Props) -> Html {
    let text = document.scene().code.python().map(ToString::to_string).unwrap_or_default();
    let line = document.current_frame().map(|frame| frame.own_side().line.to_string());
    let oninput = sender.input(|text| Some(Change::Python(browser::composed(text))));
    html! {
        <code-editor language="python" text={text.clone()} marks={marks(document).to_string()} {line}>
            <textarea
                aria-label="Python"
                value={text}
                wrap="off"
                spellcheck="false"
                autocapitalize="off"
                {oninput}
                readonly={document.scene().open_task().is_some_and(|task| task != Task::Write)}
                aria-invalid={document.python_problem().map(|_| "true")}
            />
        </code-editor>
    }
}

/// Why the code cannot be run, or where it stops.
pub fn trouble(document: &Document, sender: &Sender) -> Html {
    let failure = || Some(current_step(document)?.failure.clone()?.1);
    let (problem, remedy) = (document.python_problem(), document.python_problem().and_then(|problem| problem.remedy()));
    html! {
        if let Some(cause) = problem.map(ToString::to_string).or_else(failure) {
            <div class="problem" role="alert">
                <p>{ cause }</p>
                if let Some(remedy) = remedy {
                    <Button label={remedy.label.clone()} onclick={sender.click(remedy.edit.clone())} />
                }
            </div>
        }
    }
}

pub fn state(DebuggerView { variables, output, .. }: &DebuggerView) -> Html {
    html! {
        <>
            if !variables.is_empty() {
                <section class="part locals" aria-label="Variables">
                    <h2>{ "Variables" }</h2>
                    <ul>
                        for variable in variables {
                            <li class={variable.is_new.then_some("new")}>
                                { format!("{} = {}", variable.name, variable.value) }
                            </li>
                        }
                    </ul>
                </section>
            }
            if !output.is_empty() {
                <section class="part" aria-label="Output">
                    <h2>{ "Output" }</h2>
                    <div class="printed" tabindex="0"><pre>{ output }</pre></div>
                </section>
            }
        </>
    }
}

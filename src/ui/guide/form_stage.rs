//! The stage of a question that is answered by typing or choosing: what is given, and the form beside or under it.

use super::form_fields::{field, table};
use super::question::Props;
use crate::page::homework::posed;
use crate::page::layout::Layout;
use crate::ui::picture::Picture;
use crate::ui::widgets::nothing;
use faultline_service::classroom::tasks::form::{FormField, Material};
use yew::prelude::*;

#[component]
pub fn FormStage(Props { state, document, sender }: &Props) -> Html {
    let scene = document.scene();
    let Some(form) = posed(scene, &state.jobs.answers).and_then(|posed| posed.form.as_ref()) else { return nothing() };
    let typed = &scene.predictions;
    let is_shown =
        |(_, field): &(usize, &FormField)| field.only_after.as_ref().is_none_or(|value| value == typed.typed_in(0));
    let (class, material) = match &form.material {
        Material::Nothing => ("alone", Html::default()),
        Material::Listing(text) => ("with-listing", listing(text)),
        Material::Table(text) => ("with-listing", html! { <pre class="given-listing" tabindex="0">{ text }</pre> }),
        Material::Picture => (
            "with-picture",
            html! {
                <div class="workbench">
                    <Picture
                        layout={Layout::of(state, document)}
                        state={state.clone()}
                        document={document.clone()}
                        sender={sender.clone()}
                    />
                </div>
            },
        ),
    };
    let question = scene.homework().and_then(|homework| homework.question).unwrap_or(0);
    html! {
        <div class={classes!("stage", "form-stage", class)}>
            if !form.prompt.is_empty() { <p class="prompt">{ &form.prompt }</p> }
            { material }
            <div
                key={question}
                class={classes!("answer-form", form.table.is_some().then_some("with-table"))}
                role="group"
                aria-label="Your answer"
            >
                if let Some(given) = &form.table {
                    { table(given, &form.fields, typed, sender) }
                } else {
                    for (index, shown) in form.fields.iter().enumerate().filter(is_shown) {
                        { field(index, shown, typed.typed_in(index), sender) }
                    }
                }
            </div>
        </div>
    }
}

fn listing(text: &str) -> Html {
    html! {
        <ol class="given-listing" tabindex="0" aria-label="What is given">
            for line in text.lines() { <li><code>{ line }</code></li> }
        </ol>
    }
}

//! One condition: its field, its variables, and its error.

use crate::page::action::Change;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{TextField, nothing};
use faultline_core::code::condition::Condition;
use faultline_core::code::condition::syntax_error::SyntaxError;
use faultline_core::code::{Code, ConditionSpec};
use faultline_scene::{Scene, Task};
use std::ops::Range;
use yew::prelude::*;

/// The number of characters that are shown on each side of an error.
const CONTEXT: usize = 40;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: &'static str,
    pub document: Shared<Document>,
    pub onfocus: Callback<&'static str>,
    pub sender: Sender<Change>,
}

#[component]
pub fn ConditionField(&Props { name, ref document, ref onfocus, ref sender }: &Props) -> Html {
    let (scene, code_template) = (document.scene(), document.scene().code_template());
    let Some(spec) = code_template.conditions.iter().find(|spec| spec.name == name) else { return nothing() };
    let value = code_template.source(&scene.code, spec);
    let parsed = Condition::parse(spec, value);
    let class = match (&scene.code, &parsed) {
        _ if scene.open_task().is_some() => "",
        (_, Ok(parsed)) if parsed.is_correct => "",
        (Code::Preset(_), _) => "wrong",
        _ => "changed",
    };
    html! {
        <span
            class="condition"
            style={format!("--length:{}ch", value.chars().count().max(3))}
            onfocusin={onfocus.reform(move |_| name)}
        >
            <TextField
                {class}
                name={format!("Condition {name}")}
                value={value.to_string()}
                is_invalid={parsed.is_err()}
                is_locked={scene.open_task().is_some_and(|task| task != Task::Repair)}
                oninput={sender.input(move |source| Some(Change::Condition(name, source)))}
            />
        </span>
    }
}

pub fn variables(spec: &ConditionSpec) -> Html {
    html! {
        <div class="part variables">
            <h2>{ spec.asks }</h2>
            for variable in spec.variables { <p><code>{ variable.name }</code>{ format!(": {}", variable.help) }</p> }
        </div>
    }
}

pub fn syntax_errors(scene: &Scene) -> Html {
    let code_template = scene.code_template();
    let error_in = |spec| {
        let source = code_template.source(&scene.code, spec);
        Some(syntax_error(spec, source, Condition::parse(spec, source).err()?))
    };
    code_template.conditions.iter().filter_map(error_in).collect()
}

/// Shows the expression with the place of the error marked, and the cause under it.
fn syntax_error(spec: &ConditionSpec, source: &str, error: SyntaxError) -> Html {
    let part = |range: Range<usize>| source.chars().skip(range.start).take(range.len()).collect::<String>();
    let Range { start, end } = error.span;
    let marked = Some(part(start..end)).filter(|marked| !marked.is_empty()).unwrap_or_else(|| "\u{a0}?\u{a0}".into());
    html! {
        <div class="problem" role="alert">
            <code>
                { part(start.saturating_sub(CONTEXT)..start) }
                <mark>{ marked }</mark>
                { part(end..end + CONTEXT) }
            </code>
            <p>{ error.into_error(spec).to_string() }</p>
        </div>
    }
}

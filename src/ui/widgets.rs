//! Small pieces of markup that the panels share.

use super::scripts;
use crate::base::words::{Emphasis, spans};
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// An element with a class and some text. It is far smaller in the download than the same from `html!`.
pub fn tag(name: &'static str, class: &'static str, text: &str) -> Html {
    wrap(name, class, vec![text.into()])
}

pub fn wrap(name: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    let mut tag = VTag::new(name);
    if !class.is_empty() {
        tag.add_attribute("class", class);
    }
    tag.add_children(children);
    tag.into()
}

pub fn button(class: &'static str, label: &str, onclick: Callback<MouseEvent>) -> Html {
    ButtonProps { class, label, ..ButtonProps::default() }.view(onclick)
}

/// A button with more to it than a label.
#[derive(Default)]
pub struct ButtonProps<'a> {
    pub class: &'static str,
    pub label: &'a str,
    /// The accessible name, if the label is not enough.
    pub name: Option<&'a str>,
    pub pressed: Option<bool>,
    /// It keeps the focus, which a truly disabled button would drop.
    pub is_off: bool,
}

impl ButtonProps<'_> {
    pub fn view(self, onclick: Callback<MouseEvent>) -> Html {
        let truth = |holds| if holds { "true" } else { "false" };
        html! {
            <button type="button" class={self.class} aria-label={self.name.map(String::from)} aria-pressed={self.pressed.map(truth)}
                aria-disabled={self.is_off.then_some("true")} onclick={(!self.is_off).then_some(onclick)}>
                { self.label }
            </button>
        }
    }
}

pub fn toggle(class: &'static str, label: &str, is_on: bool, onclick: Callback<MouseEvent>) -> Html {
    ButtonProps { class, label, pressed: Some(is_on), ..ButtonProps::default() }.view(onclick)
}

/// A word that explains itself on hover, focus or tap.
pub fn term(word: &str, help: &str) -> Html {
    html! { <span class="term" tabindex="0" data-tip={help.to_string()} aria-description={help.to_string()}>{ word }</span> }
}

/// A named region of the page, with some controls beside its heading.
pub fn panel(name: &'static str, class: &'static str, controls: Vec<Html>, body: Vec<Html>) -> Html {
    html! {
        <section {class} aria-label={name}>
            { wrap("div", "panel-head", [tag("h2", "", name)].into_iter().chain(controls).collect()) }
            { Html::from_iter(body) }
        </section>
    }
}

pub struct SelectOption {
    pub value: String,
    pub label: String,
    pub group: &'static str,
}

impl SelectOption {
    pub fn new(value: impl ToString, label: &str) -> Self {
        Self { value: value.to_string(), label: label.into(), group: "" }
    }
}

/// `placeholder` is shown if `chosen` is not among the choices.
pub fn select(
    name: &'static str,
    choices: &[SelectOption],
    chosen: &str,
    placeholder: &str,
    oninput: Callback<InputEvent>,
) -> Html {
    let option = |choice: &SelectOption| html! { <option value={choice.value.clone()} selected={choice.value == chosen}>{ &choice.label }</option> };
    let groups = choices.chunk_by(|a, b| a.group == b.group).map(|group| {
        match (group[0].group, group.iter().map(option).collect::<Html>()) {
            ("", options) => options,
            (label, options) => html! { <optgroup {label}>{ options }</optgroup> },
        }
    });
    html! {
        <select aria-label={name} data-value={chosen.to_string()} {oninput}>
            if choices.iter().all(|choice| choice.value != chosen) {
                <option value={chosen.to_string()} selected=true hidden=true>{ placeholder }</option>
            }
            { groups.collect::<Html>() }
        </select>
    }
}

#[derive(Default)]
pub struct TextField {
    pub name: String,
    pub value: String,
    pub class: &'static str,
    pub style: Option<String>,
    pub placeholder: Option<&'static str>,
    pub is_invalid: bool,
    pub is_locked: bool,
    pub onpaste: Option<Callback<Event>>,
}

impl TextField {
    pub fn view(self, oninput: Callback<InputEvent>) -> Html {
        html! {
            <input type="text" class={self.class} style={self.style} aria-label={self.name} value={self.value} placeholder={self.placeholder}
                aria-invalid={self.is_invalid.then_some("true")} readonly={self.is_locked} autocomplete="off" autocapitalize="off" spellcheck="false" onpaste={self.onpaste} {oninput} />
        }
    }
}

pub fn alert(class: &'static str, children: Vec<Html>) -> Html {
    html! { <div {class} role="alert">{ Html::from_iter(children) }</div> }
}

/// A sentence with its strong and code parts.
pub fn sentence(text: &str) -> Vec<Html> {
    let span = |(emphasis, text)| match emphasis {
        Emphasis::Plain => Html::from(text),
        Emphasis::Strong | Emphasis::Item(_) => tag("strong", "", text),
        Emphasis::Code => tag("code", "", text),
    };
    spans(text).into_iter().map(span).collect()
}

/// A table row that lights up with an item.
pub fn row(class: &'static str, item: String, cells: Vec<Html>) -> Html {
    html! { <tr {class} data-item={Some(item).filter(|item| !item.is_empty())}>{ Html::from_iter(cells) }</tr> }
}

pub fn table(class: &'static str, head: &[&str], rows: Vec<Html>) -> Html {
    let head = head.iter().map(|label| tag(if label.is_empty() { "td" } else { "th" }, "", label)).collect();
    wrap("table", class, vec![wrap("thead", "", vec![wrap("tr", "", head)]), wrap("tbody", "", rows)])
}

/// A text to be taken elsewhere. `web/page/host.js` does the copying.
pub fn copyable(name: &'static str, text: &str) -> Html {
    html! {
        <div class="copyable">
            <input type="text" aria-label={name} readonly=true value={text.to_string()} />
            <button type="button" data-copies="" aria-label={format!("Copy {name}")}>{ "Copy" }</button>
            <span class="muted" aria-live="polite" />
        </div>
    }
}

/// Work that the worker is doing. The worker's client writes its progress into `.so-far`.
pub fn progress(class: &'static str, doing: &'static str, cancel: Callback<MouseEvent>) -> Html {
    html! { <div {class}><progress aria-label={doing} />{ doing }<span class="so-far muted" />{ button("small", "Cancel", cancel) }</div> }
}

/// Stands beside buttons that save a file.
pub fn saving_warning() -> Html {
    let warning = "This tab was opened from an embedded frame, and the browser may not let it save files. If nothing \
                   is saved, copy this tab’s address into a new tab, and save from there.";
    if scripts::is_sandboxed() { tag("p", "warning", warning) } else { Html::default() }
}

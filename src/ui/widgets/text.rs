//! Pieces of markup that have no behaviour of their own.

use crate::ui::scripts;
use faultline_base::Sentence;
use faultline_base::sentence::Emphasis;
use yew::prelude::*;

/// A sentence with its strong and code parts.
pub fn emphasised(sentence: &Sentence) -> Html {
    let span = |(emphasis, text): (&Emphasis, &str)| match emphasis {
        Emphasis::Plain => text.into(),
        Emphasis::Strong => html! { <strong>{ text }</strong> },
        Emphasis::Code => html! { <code>{ text }</code> },
        Emphasis::Item(token) => html! { <strong data-item={token.to_string()}>{ text }</strong> },
    };
    sentence.spans().into_iter().map(span).collect()
}

/// A word that explains itself on hover or tap. For the keyboard, Help lists them all.
pub fn term(word: &str, help: &str) -> Html {
    html! { <span class="term" data-tip={help.to_string()}>{ word }</span> }
}

/// An empty text node, for a component that has nothing to show. A component must never render no node at all: Yew 0.23
/// panics if it adds a node before such a component while it removes the node after it (yewstack/yew#4092).
pub fn nothing() -> Html {
    "".into()
}

pub fn note(text: &str) -> Html {
    html! { <p class="muted">{ text }</p> }
}

pub fn warning(text: &str) -> Html {
    html! { <p class="warning">{ text }</p> }
}

pub fn table_head(labels: &[&str]) -> Html {
    let cell = |label: &&str| {
        if label.is_empty() {
            html! { <td /> }
        } else {
            html! { <th>{ *label }</th> }
        }
    };
    html! { <thead><tr>{ labels.iter().map(cell).collect::<Html>() }</tr></thead> }
}

/// Opens the file dialog. `ui::files` hears what is chosen.
pub fn chooser(label: &'static str) -> Html {
    html! { <label class="chooser">{ label }<input type="file" multiple=true title="" /></label> }
}

/// Warns that saving may not work, if the tab was opened from a sandboxed frame. It stands beside buttons that save.
pub fn saving_warning() -> Html {
    let text = "This tab was opened from an embedded frame, and the browser may not let it save files. If nothing is \
                saved, copy this tab’s address into a new tab, and save from there.";
    if scripts::is_sandboxed() { warning(text) } else { Html::default() }
}

pub fn checkbox(label: &str, is_checked: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <label><input type="checkbox" checked={is_checked} {onclick} />{ label }</label> }
}

use crate::page::action::{Dialog, DialogAction};
use crate::page::workspace::Document;
use crate::run::{Check, Status};
use crate::stage::cases::{CaseGroup, score};
use crate::ui::props::Page;
use crate::ui::widgets::{button, panel, tag, wrap};
use yew::Html;

pub const CONCEALED: &str = "Hidden while you predict.";

/// In place of figures that would be those of another input, or of other rules.
pub fn not_run(document: &Document) -> &'static str {
    if document.runs.is_running(document.scene()) {
        "The run has not finished yet."
    } else {
        "Nothing has run, because of the error."
    }
}

pub fn checks(page: &Page, document: &Document) -> Html {
    let frame = document.current_frame();
    if frame.is_none_or(|frame| frame.conceals) {
        let reason = if frame.is_some() { CONCEALED } else { not_run(document) };
        return panel("Checks", "card checks", Vec::new(), vec![tag("p", "muted", reason)]);
    }
    let cases = frame.filter(|_| document.scene().open_task().is_none()).map(|frame| {
        let [reference, further, own] = CaseGroup::ALL.map(|group| score(&frame.summary.cases, group));
        let label = format!(
            "Passes {} of {} cases and {} of {} extras",
            reference.0,
            reference.1,
            further.0 + own.0,
            further.1 + own.1
        );
        button("link", &label, page.sender.click(DialogAction::Open(Dialog::Cases)))
    });
    let list = frame.iter().flat_map(|frame| &frame.checks).map(check).collect();
    panel("Checks", "card checks", cases.into_iter().collect(), vec![wrap("ul", "", list)])
}

fn check(check: &Check) -> Html {
    let sign = match check.status {
        Status::Holds => "✓",
        Status::Open => "…",
        Status::Broken => "✕",
    };
    let detail = (!check.detail.is_empty()).then(|| tag("span", "detail", &format!(": {}", check.detail)));
    let text = [tag("span", "unseen", &format!("{}: ", check.status.word())), check.name.to_string().into()]
        .into_iter()
        .chain(detail);
    wrap(
        "li",
        check.status.word(),
        vec![yew::html! { <span class="sign" aria-hidden="true">{ sign }</span> }, wrap("span", "", text.collect())],
    )
}

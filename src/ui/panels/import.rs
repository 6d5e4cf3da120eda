//! What was read from a file, and the way to its other scenes.

use crate::engine::words::{count, grouped};
use crate::labs::regions;
use crate::page::document::Document;
use crate::page::import::{Import, ImportAction};
use crate::page::state::Action;
use crate::ui::widgets::{Choice, TextField, button, select, tag, term, wrap};
use crate::ui::{Page, files};
use yew::prelude::*;

/// Of a longer list, those around the chosen one are offered.
const MOST_CHOICES: usize = 700;

pub fn import(page: &Page, import: &Import) -> Html {
    let (sender, reading) = (&page.sender, &import.reading);
    let head = wrap(
        "div",
        "panel-head",
        vec![tag("h2", "", "Opened"), button("link", "Close", sender.click(Action::Import(ImportAction::Close)))],
    );
    let mut parts = vec![head, html! { <p aria-live="polite">{ reading.get("summary").text() }</p> }];
    if let Some(mismatches) = import.mismatches() {
        let total = import.scenes().len();
        let agreement = format!(
            "The model agrees with the JVM in {} of {}.",
            grouped((total - mismatches.len()) as u64),
            count(total, "collection")
        );
        parts.push(tag("strong", if mismatches.is_empty() { "holds" } else { "broken" }, &agreement));
        let next = mismatches.iter().find(|&&index| index > import.chosen).or(mismatches.first());
        parts.extend(next.map(|&index| {
            button("link", "Open the next that differs", sender.click(Action::Import(ImportAction::Open(index))))
        }));
    }
    if import.scenes().len() > 1 {
        let offered = (import.chosen.saturating_sub(MOST_CHOICES / 2)..import.scenes().len()).take(MOST_CHOICES);
        let choices: Vec<Choice> = offered.map(|index| Choice::new(index, import.label(index))).collect();
        let choose = sender.input(|index| index.parse().ok().map(|index| Action::Import(ImportAction::Open(index))));
        parts.push(select("Part of the file", &choices, &import.chosen.to_string(), "", choose));
    }
    if import.is_log() {
        parts.push(tag("p", "muted", "A link, or a reload, keeps only the open collection."));
        let field = TextField {
            name: "True ratio (%)".into(),
            value: import.true_ratio.clone(),
            is_invalid: import.ratio().is_none(),
            ..TextField::default()
        };
        let help = "A log gives only the desired size. Give the JVM’s TargetSurvivorRatio, from 1 to 100, to get the capacity.";
        parts.push(wrap(
            "div",
            "setting",
            vec![
                term("True ratio (%)", help),
                field.view(sender.input(|text| Some(Action::Import(ImportAction::TrueRatio(text))))),
            ],
        ));
    }
    if reading.get("ambiguous") == &true.into() {
        let pairing = |label, pairing| {
            let page = page.clone();
            button("small", label, Callback::from(move |_| files::reopen(&page, pairing)))
        };
        parts.push(wrap(
            "div",
            "tools",
            vec!["Read it as".into(), pairing("Serial or CMS", "own"), pairing("G1", "previous")],
        ));
    }
    if let Some(dump) = page.state.document().map(Document::scene).filter(|scene| regions::has_listing(scene)) {
        parts.push(files::chooser(if regions::has_source(dump) {
            "Change the source file"
        } else {
            "Add the source file"
        }));
    }
    if let warnings @ [_, ..] = reading.get("warnings").items() {
        let list = warnings.iter().take(50).map(|warning| tag("li", "", warning.text().unwrap_or_default()));
        parts.push(html! { <details open=true>{ tag("summary", "", &count(warnings.len(), "note")) }<ul tabindex="0">{ list.collect::<Html>() }</ul></details> });
    }
    wrap("div", "card opened", parts)
}

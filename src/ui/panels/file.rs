//! What was read from a file, and the way to its other scenes.

use crate::base::number::grouped;
use crate::base::words::count;
use crate::engine::LogViewer;
use crate::formats::reading::OpenPoint;
use crate::page::action::FileAction;
use crate::page::workspace::{OpenFile, Work};
use crate::scene::Scene;
use crate::ui::files;
use crate::ui::props::Page;
use crate::ui::sender::Sender;
use crate::ui::widgets::{SelectOption, TextField, button, select, tag, term, wrap};
use yew::prelude::*;

/// Of a longer list, those around the chosen one are offered.
const MOST_CHOICES: usize = 700;
const MOST_WARNINGS: usize = 50;

/// None if there is nothing to say of any file.
pub fn open_file(page: &Page, work: &Work) -> Option<Html> {
    let attach = (work.scene.about().files.attachment_label)(&work.scene.view).map(files::chooser);
    let Some(file) = &work.file else { return attach.map(|attach| wrap("div", "card opened", vec![attach])) };
    let head = wrap(
        "div",
        "panel-head",
        vec![tag("h2", "", "Opened"), button("link", "Close", page.sender.click(FileAction::Close))],
    );
    let body = match work.file_on_show() {
        Some(file) => what_was_read(page, &work.scene, file),
        None => vec![
            tag("p", "", "You have changed the input since it was read."),
            button("link", "Show it as it was read", page.sender.click(FileAction::ShowPart(file.chosen))),
        ],
    };
    Some(wrap("div", "card opened", [head].into_iter().chain(body).chain(attach).collect()))
}

fn what_was_read(page: &Page, scene: &Scene, file: &OpenFile) -> Vec<Html> {
    let (sender, reading) = (&page.sender, &*file.reading);
    let mut parts = vec![html! { <p aria-live="polite">{ &reading.summary }</p> }];
    if file.replaced_cases > 0 {
        let replaced = format!(
            "This file’s own cases have replaced {} of yours. Undo brings yours back.",
            grouped(file.replaced_cases as u64)
        );
        parts.push(tag("p", "warning", &replaced));
    }
    parts.extend(file.log().into_iter().flat_map(|log| agreement(sender, scene, file, log)));
    if reading.scenes.len() > 1 {
        let offered = (file.chosen.saturating_sub(MOST_CHOICES / 2)..reading.scenes.len()).take(MOST_CHOICES);
        let choices: Vec<SelectOption> =
            offered.map(|index| SelectOption::new(index, &reading.labels[index])).collect();
        let choose = sender.input(|index| index.parse().ok().map(FileAction::ShowPart));
        parts.push(select("Part of the file", &choices, &file.chosen.to_string(), "", choose));
    }
    parts.extend(file.log().into_iter().flat_map(|log| log_setting(sender, file, log)));
    parts.extend(reading.open_point.as_ref().map(|point| ways_to_read(page, point)));

    if !reading.warnings.is_empty() {
        let list = reading.warnings.iter().take(MOST_WARNINGS).map(|warning| tag("li", "", warning));
        let summary = tag("summary", "", &count(reading.warnings.len(), "note"));
        parts.push(html! { <details open=true>{ summary }<ul tabindex="0">{ list.collect::<Html>() }</ul></details> });
    }
    parts
}

fn agreement(sender: &Sender, scene: &Scene, file: &OpenFile, log: &LogViewer) -> Vec<Html> {
    let Some((rules, mismatches)) = scene.compiled_rules().ok().zip(file.mismatches(&scene.rules)) else {
        return Vec::new();
    };
    let total = file.reading.scenes.len();
    let agreeing = grouped((total - mismatches.len()) as u64);
    let sentence =
        format!("The {} agrees with {} in {agreeing} of {}.", log.figure, log.system, count(total, log.noun));
    let next = mismatches.iter().find(|&&index| index > file.chosen).or(mismatches.first());
    let next =
        next.map(|&index| button("link", "Open the next that differs", sender.click(FileAction::ShowPart(index))));
    // Wrong rules can get that one figure right, so they earn no green for it.
    let class = if !mismatches.is_empty() {
        "broken"
    } else if rules.is_correct() {
        "holds"
    } else {
        ""
    };
    let scope = format!(" Only the {} is compared.", log.figure);
    [wrap("p", "", vec![tag("strong", class, &sentence), scope.into()])].into_iter().chain(next).collect()
}

fn log_setting(sender: &Sender, file: &OpenFile, log: &LogViewer) -> [Html; 2] {
    let (name, value) = (log.setting.label.into(), file.setting.clone());
    let field = TextField { name, value, is_invalid: file.setting_value().is_none(), ..TextField::default() };
    let field = field.view(sender.input(|text| Some(FileAction::LogSetting(text))));
    [
        tag("p", "muted", &format!("A link, or a reload, keeps only the open {}.", log.noun)),
        wrap("div", "setting", vec![term(log.setting.label, log.setting.help), field]),
    ]
}

fn ways_to_read(page: &Page, point: &OpenPoint) -> Html {
    let way = |(index, label): (usize, &String)| {
        let (page, answer) = (page.clone(), (point.option.clone(), index));
        button("small", label, Callback::from(move |_| files::reopen(&page, vec![answer.clone()])))
    };
    wrap("div", "tools", ["Read it as".into()].into_iter().chain(point.labels.iter().enumerate().map(way)).collect())
}

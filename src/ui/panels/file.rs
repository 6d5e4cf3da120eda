//! What was read from a file, and the way to its other scenes.

use crate::base::number::grouped;
use crate::base::words::count;
use crate::engine::LogViewer;
use crate::formats::reading::OpenPoint;
use crate::page::action::FileAction;
use crate::page::workspace::OpenFile;
use crate::scene::Scene;
use crate::ui::files;
use crate::ui::props::Page;
use crate::ui::sender::Sender;
use crate::ui::widgets::{SelectOption, TextField, button, select, tag, term, wrap};
use yew::prelude::*;

/// Of a longer list, those around the chosen one are offered.
const MOST_CHOICES: usize = 700;
const MOST_WARNINGS: usize = 50;

pub fn open_file(page: &Page, scene: &Scene, file: &OpenFile) -> Html {
    let (sender, reading) = (&page.sender, &*file.reading);
    let head = wrap(
        "div",
        "panel-head",
        vec![tag("h2", "", "Opened"), button("link", "Close", sender.click(FileAction::Close))],
    );
    let mut parts = vec![head, html! { <p aria-live="polite">{ &reading.summary }</p> }];
    parts.extend(
        file.log()
            .zip(file.mismatches(&scene.rules))
            .into_iter()
            .flat_map(|(log, mismatches)| agreement(sender, file, log, &mismatches)),
    );
    if reading.scenes.len() > 1 {
        let offered = (file.chosen.saturating_sub(MOST_CHOICES / 2)..reading.scenes.len()).take(MOST_CHOICES);
        let choices: Vec<SelectOption> =
            offered.map(|index| SelectOption::new(index, &reading.labels[index])).collect();
        let choose = sender.input(|index| index.parse().ok().map(FileAction::ShowPart));
        parts.push(select("Part of the file", &choices, &file.chosen.to_string(), "", choose));
    }
    parts.extend(file.log().into_iter().flat_map(|log| log_setting(sender, file, log)));
    parts.extend(reading.open_point.as_ref().map(|point| ways_to_read(page, point)));
    parts.extend((scene.about().files.attachment_label)(&scene.view).map(files::chooser));
    if !reading.warnings.is_empty() {
        let list = reading.warnings.iter().take(MOST_WARNINGS).map(|warning| tag("li", "", warning));
        let summary = tag("summary", "", &count(reading.warnings.len(), "note"));
        parts.push(html! { <details open=true>{ summary }<ul tabindex="0">{ list.collect::<Html>() }</ul></details> });
    }
    wrap("div", "card opened", parts)
}

fn agreement(sender: &Sender, file: &OpenFile, log: &LogViewer, mismatches: &[usize]) -> Vec<Html> {
    let total = file.reading.scenes.len();
    let agreeing = grouped((total - mismatches.len()) as u64);
    let sentence = format!("The model agrees with {} in {agreeing} of {}.", log.system, count(total, log.noun));
    let next = mismatches.iter().find(|&&index| index > file.chosen).or(mismatches.first());
    let next =
        next.map(|&index| button("link", "Open the next that differs", sender.click(FileAction::ShowPart(index))));
    [tag("strong", if mismatches.is_empty() { "holds" } else { "broken" }, &sentence)].into_iter().chain(next).collect()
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

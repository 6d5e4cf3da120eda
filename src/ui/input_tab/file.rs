//! What was read from a file, and the way to its other scenes.

use crate::page::action::FileAction;
use crate::page::session::{Document, OpenFile};
use crate::ui::files::{Opener, Source};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Select, SelectOption, TextField, chooser, note, nothing, term, warning};
use faultline_base::number::grouped;
use faultline_base::words::count;
use faultline_core::lab::LogViewer;
use faultline_scene::Scene;
use yew::prelude::*;

/// If a file has more parts than this, the menu offers only those around the chosen one.
const MOST_CHOICES: usize = 700;
const MOST_WARNINGS: usize = 50;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender<FileAction>,
    pub opener: Opener,
}

#[component]
pub fn OpenedFile(Props { document, sender, opener }: &Props) -> Html {
    let (work, scene) = (&document.work, document.scene());
    let attach = document.editor().attachment_label(&scene.view).map(chooser);
    let caveat = work.lab.log_viewer().and_then(|log| log.caveat(&scene.recorded));
    let Some(file) = &work.file else { return caveat.map(note).or(attach).unwrap_or_else(nothing) };
    html! {
        <div class="part opened">
            <div class="part-head">
                <h2>{ "Your file" }</h2>
                <Button class="link" label="Close" onclick={sender.click(FileAction::Close)} />
            </div>
            if work.file_on_show().is_some() {
                { what_was_read(scene, file, sender) }
                { open_questions(file, opener) }
            } else {
                <p>{ caveat.unwrap_or("You have changed the input since it was read.") }</p>
                <Button
                    class="link"
                    label="Show it as it was read"
                    onclick={sender.click(FileAction::ShowPart(file.chosen))}
                />
            }
            { attach }
        </div>
    }
}

fn what_was_read(scene: &Scene, file: &OpenFile, sender: &Sender<FileAction>) -> Html {
    let reading = &*file.reading;
    let offered = (file.chosen.saturating_sub(MOST_CHOICES / 2)..reading.scenes.len()).take(MOST_CHOICES);
    let options: Vec<_> = offered.map(|index| SelectOption::new(index, &reading.labels[index])).collect();
    html! {
        <>
            <p aria-live="polite">{ &reading.summary }</p>
            if file.replaced_tests > 0 {
                { warning(&format!("This file’s own tests have replaced {} of yours. Undo brings yours back.", grouped(file.replaced_tests as u64))) }
            }
            { file.log().and_then(|log| agreement(scene, file, log, sender)) }
            if let Some((log, headline)) = file.log().zip(file.headline()).filter(|_| reading.scenes.len() > 1) {
                // A wide window has this under its headline.
                <p class="narrow-only">{ &headline[1] }</p>
                <Button label={log.wording().estimate_label} onclick={sender.click(FileAction::Estimate)} />
            }
            if reading.scenes.len() > 1 {
                <Select
                    name="Part of the file"
                    {options}
                    chosen={file.chosen.to_string()}
                    oninput={sender.input(|index| index.parse().ok().map(FileAction::ShowPart))}
                />
            }
            if let Some(log) = file.log() {
                { note(&format!("A link, or a reload, keeps only the open {}.", log.wording().noun)) }
                <div class="setting">
                    { term(log.setting().label, log.setting().help) }
                    <TextField
                        name={log.setting().label}
                        value={file.setting.clone()}
                        is_invalid={file.setting_value().is_none()}
                        oninput={sender.input(|text| Some(FileAction::LogSetting(text)))}
                    />
                </div>
            }
        </>
    }
}

fn agreement(scene: &Scene, file: &OpenFile, log: &dyn LogViewer, sender: &Sender<FileAction>) -> Option<Html> {
    let (code, mismatches) = (scene.compiled_code().ok()?, file.mismatches(&scene.code)?);
    let total = file.reading.scenes.len();
    let agreeing = grouped((total - mismatches.len()) as u64);
    let sentence = format!(
        "The {} agrees with {} in {agreeing} of {}.",
        log.wording().figure,
        log.wording().system,
        count(total, log.wording().noun)
    );
    let next = mismatches.iter().find(|&&index| index > file.chosen).or(mismatches.first());
    // Wrong code can get that one figure right, so it earns no green for it.
    let class = match (next, code.is_correct()) {
        (Some(_), _) => "broken",
        (None, true) => "holds",
        (None, false) => "",
    };
    Some(html! {
        <>
            <p><strong {class}>{ sentence }</strong>{ format!(" Only the {} is compared.", log.wording().figure) }</p>
            if let Some(&index) = next {
                <Button
                    class="link"
                    label="Open the next that differs"
                    onclick={sender.click(FileAction::ShowPart(index))}
                />
            }
        </>
    })
}

fn open_questions(file: &OpenFile, opener: &Opener) -> Html {
    let reading = &*file.reading;
    let way = |option: &str, index: usize| {
        let answer = (option.to_string(), index);
        opener.reform(move |_| Source::Again(answer.clone()))
    };
    html! {
        <>
            if let Some(point) = &reading.open_point {
                <div class="tools">
                    { "Read it as" }
                    for (index, label) in point.labels.iter().enumerate() {
                        <Button label={label.clone()} onclick={way(&point.option, index)} />
                    }
                </div>
            }
            if !reading.warnings.is_empty() {
                <details open=true>
                    <summary>{ count(reading.warnings.len(), "note") }</summary>
                    <ul tabindex="0">
                        for warning in reading.warnings.iter().take(MOST_WARNINGS) { <li>{ warning }</li> }
                    </ul>
                </details>
            }
        </>
    }
}

//! What the lecturer requires of an answer to “Make it compile”.

use super::question::source_of;
use crate::page::action::{SheetAction, SheetField};
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, checkbox, note};
use faultline_scene::Scene;
use faultline_service::classroom::sheet::{Question, Version};
use yew::prelude::*;

/// `accepted` has the outputs that the worker has found for each version.
pub fn compile_terms(
    index: usize,
    question: &Question,
    scenes: &[Option<Scene>],
    accepted: &[Vec<String>],
    sender: &Sender,
) -> Html {
    html! {
        <>
            for (place, (version, scene)) in question.versions.iter().zip(scenes).enumerate() {
                { scene.as_ref().and_then(source_of).map(|source| lines(source, version, [index, place], sender)) }
                { outputs(version, accepted.get(place).map_or(&[], |outputs| outputs), [index, place], sender) }
                <details open={!version.callers.is_empty()}>
                    <summary>{ "Callers that have to compile" }</summary>
                    <textarea
                        class="code"
                        aria-label="Callers"
                        placeholder="Rust functions that are put under each answer"
                        rows="3"
                        value={version.callers.clone()}
                        oninput={sender.input(move |text| Some(SheetAction::Type(SheetField::Callers(index, place), text)))}
                    />
                </details>
            }
            { checkbox("Forbid clone.", question.forbids_clone, sender.click(SheetAction::ToggleForbiddingClone(index))) }
        </>
    }
}

/// The lecturer's first edit makes the list their own. Until then it follows the program.
fn outputs(version: &Version, found: &[String], [index, place]: [usize; 2], sender: &Sender) -> Html {
    let listed = if version.outputs.is_empty() { found } else { &version.outputs };
    let with = move |outputs| SheetAction::Outputs(index, place, outputs);
    let output = |(at, text): (usize, &String)| {
        let (all, mut others) = (listed.to_vec(), listed.to_vec());
        others.remove(at);
        let edited = move |text| {
            let mut all = all.clone();
            all[at] = text;
            Some(with(all))
        };
        html! {
            <div class="accepted-output">
                <textarea
                    class="code"
                    aria-label={format!("Accepted output {}", at + 1)}
                    placeholder="Nothing"
                    rows={text.lines().count().clamp(1, 6).to_string()}
                    value={text.clone()}
                    oninput={sender.input(edited)}
                />
                if listed.len() > 1 {
                    <Button
                        class="quiet"
                        label="Remove"
                        name={format!("Remove output {}", at + 1)}
                        onclick={sender.click(with(others))}
                    />
                }
            </div>
        }
    };
    html! {
        <>
            if !listed.is_empty() { { note("An answer has to pass the program’s tests, and to print one of these:") } }
            { listed.iter().enumerate().map(output).collect::<Html>() }
            <div class="tools">
                <Button
                    class="link"
                    label="Accept another output"
                    onclick={sender.click(with([listed, &[String::new()]].concat()))}
                />
                if !version.outputs.is_empty() {
                    <Button
                        class="link"
                        label="Work them out from the program"
                        onclick={sender.click(with(Vec::new()))}
                    />
                }
            </div>
        </>
    }
}

fn lines(source: &str, version: &Version, [index, place]: [usize; 2], sender: &Sender) -> Html {
    html! {
        <div class="kept-lines" role="group" aria-label="Lines that have to stay">
            for (number, line) in (1..).zip(source.lines()).filter(|(_, line)| !line.trim().is_empty()) {
                <label>
                    <input
                        type="checkbox"
                        checked={version.keep.contains(&number)}
                        onclick={sender.click(SheetAction::ToggleKeeping(index, place, number))}
                    />
                    <code>{ line }</code>
                </label>
            }
        </div>
    }
}

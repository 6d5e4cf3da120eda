use crate::page::state::State;
use crate::ui::header::THEME;
use crate::ui::keys::KEYS;
use crate::ui::scripts;
use crate::ui::shared::Shared;
use crate::ui::widgets::Button;
use faultline_core::lab::ToolHelp;
use faultline_core::picture::LegendEntry;
use faultline_scene::LabId;
use yew::prelude::*;

const CONDITIONS: &str = "Each boxed condition in the Code tab can be rewritten. Use whole numbers, true, false, its \
                          variables, + - * // %, < <= > >= == !=, not, and, or, min(a, b) and max(a, b). Division rounds down.";
const NOTATION: &str = "Put a name in double quotes if it holds a space or a sign, or if it is text that looks like a number. \
                        In the text view, # starts a comment.";
const FILES: &str =
    "Drop or paste a spreadsheet (cells, CSV, xlsx or ods), JSON, a saved scene or a lesson anywhere on the page.";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
}

#[component]
pub fn Help(Props { state }: &Props) -> Html {
    let typing = LabId::all().map(|lab| lab.help().typing_help).filter(|help| !help.is_empty());
    let tools: Vec<&ToolHelp> = LabId::all().filter_map(|lab| lab.help().tool.as_ref()).collect();
    let made: Vec<String> = tools.iter().map(|tool| format!("{} ({})", tool.makes, tool.file)).collect();
    let legend = state.frame().map_or(&[][..], |frame| &frame.own_side().drawing.legend);
    html! {
        <>
            <div class="tools"><Button label={THEME} onclick={|_| _ = scripts::toggle_theme()} /></div>
            { state.scene().map(|scene| this_lab(scene.lab, legend)) }
            { glossary("Keys", &mut KEYS.into_iter()) }
            { section("Your own code", CONDITIONS) }
            { section("Typing an input", &[NOTATION].into_iter().chain(typing).collect::<Vec<_>>().join(" ")) }
            { section("Your own files", &format!("{FILES} These commands make {}:", made.join(" and "))) }
            for command in tools.iter().flat_map(|tool| tool.commands) { <code>{ *command }</code> }
            for sample in tools.iter().filter_map(|tool| tool.sample.as_ref()) {
                <p>
                    <a href={sample.file} download={sample.file} data-fetched="">{ sample.file }</a>
                    { " " }
                    { sample.about }
                </p>
                <code>{ sample.command }</code>
            }
        </>
    }
}

fn this_lab(lab: LabId, legend: &[LegendEntry]) -> Html {
    let (about, help) = (lab.about(), lab.help());
    let credit =
        help.credit.map(|test| format!(" The bug and its failed fix are case {test} of the Failure Map archive."));
    html! {
        <>
            { section(about.title, help.intro) }
            { glossary("Words in the input", &mut about.inputs.fields.iter().map(|field| (field.label, field.help))) }
            { glossary("Colours in the picture", &mut legend.iter().map(|entry| (&*entry.word, &*entry.help))) }
            { section("Where the real system differs", &format!("{}{}", help.reality, credit.unwrap_or_default())) }
        </>
    }
}

fn section(heading: &str, text: &str) -> Html {
    html! { <><h3>{ heading }</h3><p>{ text }</p></> }
}

fn glossary(heading: &str, entries: &mut dyn Iterator<Item = (&str, &str)>) -> Html {
    html! { <><h3>{ heading }</h3><dl>for (word, meaning) in entries { <dt>{ word }</dt><dd>{ meaning }</dd> }</dl></> }
}

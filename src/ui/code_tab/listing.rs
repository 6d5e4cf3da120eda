use super::condition::ConditionField;
use crate::page::action::Change;
use crate::page::caption::items_in;
use crate::page::session::Document;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use std::ops::Range;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    /// This is given the name of a condition when its field is entered.
    pub onfocus: Callback<&'static str>,
    pub sender: Sender<Change>,
}

#[component]
pub fn CodeListing(Props { document, onfocus, sender }: &Props) -> Html {
    let (conditions, frame) = (
        document.scene().code_template().conditions,
        document.runs.frame.as_deref().filter(|frame| frame.debugger.is_none()),
    );
    let mut lines = frame.map(|frame| frame.summary.listing.clone()).unwrap_or_default();
    // A condition must be there to be mended, even if there is no run or this input does not come to it.
    let (scene, hole) = (document.scene(), |name| format!("{{{name}}}"));
    for spec in conditions
        .iter()
        .filter(|spec| frame.is_none() || scene.code_template().source(&scene.code, spec) != spec.correct)
    {
        if !lines.iter().any(|line| line.contains(&hole(spec.name))) {
            lines.push(format!("{}: {}", spec.name, hole(spec.name)));
        }
    }

    let part = |(index, part): (usize, &str)| match conditions.iter().find(|spec| index % 2 == 1 && spec.name == part) {
        Some(spec) => {
            html! {
                <ConditionField
                    name={spec.name}
                    document={document.clone()}
                    onfocus={onfocus.clone()}
                    sender={sender.clone()}
                />
            }
        }
        None => part.into(),
    };
    let present = frame.map(|frame| frame.own_side().line);
    use_effect_with(present, |_| browser::reveal(".listing .running"));
    let functions = functions_in(&lines);
    let line = |(number, text): (usize, &String)| {
        let code = text.trim_start();
        let current = frame.map(|frame| frame.own_side()).filter(|side| side.line == number);
        html! {
            <li
                style={format!("--indent:{}ch", text.len() - code.len())}
                aria-current={current.map(|_| "step")}
                data-item={current.map(|side| items_in(&side.sentence))}
            >
                { code.split(['{', '}']).enumerate().map(part).collect::<Html>() }
            </li>
        }
    };
    let numbered =
        |numbers: &Range<usize>| numbers.clone().map(|number| line((number, &lines[number - 1]))).collect::<Html>();
    let function = |numbers: &Range<usize>| {
        let is_running = present.is_some_and(|present| numbers.contains(&present));
        html! {
            <ol class={classes!(is_running.then_some("running"))} start={numbers.start.to_string()}>
                { numbered(numbers) }
            </ol>
        }
    };
    html! {
        <div class={classes!("listing", (functions.len() > 1).then_some("functions"))}>
            { functions.iter().map(function).collect::<Html>() }
        </div>
    }
}

/// Gives the numbers of the lines of each function. A listing that does not start with a function is all one part.
fn functions_in(lines: &[String]) -> Vec<Range<usize>> {
    let is_a_header = |line: &String| line.ends_with("):") && !line.split('(').next().unwrap_or_default().contains(' ');
    let has_functions = lines.first().is_some_and(is_a_header);
    let mut starts: Vec<usize> = (1..)
        .zip(lines)
        .filter(|(number, line)| *number == 1 || has_functions && is_a_header(line))
        .map(|(number, _)| number)
        .collect();
    starts.push(lines.len() + 1);
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

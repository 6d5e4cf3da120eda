use super::condition::ConditionField;
use crate::page::action::Change;
use crate::page::caption::items_in;
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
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
    html! { <ol class="listing">{ (1..).zip(&lines).map(line).collect::<Html>() }</ol> }
}

//! The Random button, and its options.

use crate::base::Button;
use crate::page::action::{Change, Editing};
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::widgets::{SelectOption, TextField, button, select, term, toggle, wrap};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sender: Sender,
    pub kinds: Vec<Button>,
    pub seed: u64,
}

#[component]
pub fn Random(Props { sender, kinds, seed }: &Props) -> Html {
    let (chosen, is_open) = (use_state(|| 0), use_state(|| false));
    let kind = (*chosen).min(kinds.len() - 1);
    let mut parts = vec![button("small", "Random", sender.click(Change::Random(kinds[kind].edit.clone())))];
    let open = is_open.clone();
    parts.push(toggle("small", "Options", *is_open, Callback::from(move |_| open.set(!*open))));
    if *is_open {
        let choices: Vec<SelectOption> =
            kinds.iter().enumerate().map(|(index, kind)| SelectOption::new(index, &kind.label)).collect();
        let choose =
            Callback::from(move |event: InputEvent| chosen.set(browser::value_of(&event).parse().unwrap_or(0)));
        let seed = TextField { name: "Next seed".into(), value: seed.to_string(), ..TextField::default() };
        let seed = seed.view(sender.input(|seed| Some(Editing::Seed(seed.parse::<u32>().unwrap_or(0).into()))));
        let help = "The same seed gives the same input, on every machine.";
        let options = vec![
            select("Kind of random input", &choices, &kind.to_string(), "", choose),
            wrap("div", "setting", vec![term("Next seed", help), seed]),
        ];
        parts.push(wrap("div", "options", options));
    }
    parts.into_iter().collect()
}

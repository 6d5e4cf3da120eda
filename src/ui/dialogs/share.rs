use super::super::widgets::{button, tag, wrap};
use super::super::{Page, browser, files};
use crate::engine::words::grouped;
use crate::engine::{Scene, list};
use crate::formats::link;
use yew::prelude::*;

/// Chat and mail programs cut links that are longer.
const LONGEST_SAFE_LINK: usize = 2_000;

const FILES: [(&str, &str, &str); 5] = [
    ("Save as a file", "scene", "json"),
    ("Input as JSON", "input-json", "json"),
    ("Input as CSV", "input-csv", "csv"),
    ("Result as JSON", "result-json", "json"),
    ("Result as CSV", "result-csv", "csv"),
];

#[component]
pub fn Share(page: &Page) -> Html {
    let copied = use_state(|| None);
    let scene = page.state.document().map(|document| document.shared_scene());
    let address =
        use_memo(scene.clone(), |scene| browser::address_with(&scene.as_ref().map(link::write).unwrap_or_default()));
    let copy = {
        let (address, copied) = (address.clone(), copied.setter());
        move || {
            let copied = copied.clone();
            browser::copy(&address, move |was_copied| copied.set(Some(was_copied)));
        }
    };
    use_effect_with((), {
        let copy = copy.clone();
        move |()| copy()
    });
    let save = |(label, kind, extension): (&str, &'static str, &'static str)| {
        let (sender, scene) = (page.sender.clone(), scene.clone());
        let save = move |scene: &Scene| {
            let name = format!("faultline-{}-{}.{extension}", scene.about().id, kind.split('-').next().unwrap_or(kind));
            files::save(&sender, name, "export", list![scene.to_value(), kind]);
        };
        button("small", label, Callback::from(move |_| scene.iter().for_each(&save)))
    };
    let outcome = match *copied {
        Some(true) => "Copied. The link holds the input, the rules and this step; nothing is uploaded.",
        _ => "Copy the link from the field. It holds the input, the rules and this step; nothing is uploaded.",
    };
    let warning = match page.state.document().and_then(|document| document.problem.as_ref()) {
        Some(problem) => format!("The scene is not valid, and the link may not hold all that you typed: {problem}."),
        None if address.len() > LONGEST_SAFE_LINK => {
            format!(
                "This link has {} characters. Chat and mail may cut one past 2,000, so send a file instead.",
                grouped(address.len() as u64)
            )
        }
        None => String::new(),
    };
    let select_all = Callback::from(|event: FocusEvent| {
        _ = event.target().and_then(|field| browser::invoke(&field, "select", &false.into()))
    });
    html! {
        <>
            <input type="text" class="address" aria-label="Link" readonly=true value={(*address).clone()} onfocus={select_all} />
            <p class="muted" aria-live="polite">{ outcome }</p>
            { (!warning.is_empty()).then(|| tag("p", "warning", &warning)) }
            { wrap("div", "tools", vec![button("primary", "Copy link", Callback::from(move |_| copy()))]) }
            { tag("h3", "", "Files") }
            { wrap("div", "tools", FILES.map(save).into()) }
        </>
    }
}

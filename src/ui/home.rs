use super::picture::still;
use super::widgets::{tag, wrap};
use crate::engine::drawing::Viewport;
use crate::engine::lab::Lab;
use crate::engine::rules::Rules;
use crate::engine::{Scene, map};
use crate::formats::link;
use crate::labs::LABS;
use crate::page::activity::lesson_link;
use crate::page::document::END;
use yew::prelude::*;

const THUMBNAIL: Viewport = Viewport::sized(420.0, 370.0);

pub fn view() -> Html {
    let credits: Vec<&str> = LABS.iter().map(|lab| lab.about().credit).collect();
    let credit = format!(
        "The bugs and their failed fixes come from the Failure Map archive ({}). Nothing that you type leaves your browser.",
        credits.join(", ")
    );
    wrap(
        "main",
        "home",
        vec![
            tag("h1", "", "Learn three algorithms by the way they go wrong"),
            tag(
                "p",
                "lead",
                "Edit the input and step through the run. Put the bug beside the correct code, then fix it yourself. Every state is a link.",
            ),
            wrap("div", "cards", LABS.into_iter().map(card).collect()),
            wrap(
                "p",
                "credit",
                vec![
                    "Have a spreadsheet, a HotSpot GC log or a rustc dump? Drop it or paste it anywhere, or ".into(),
                    super::files::chooser("open a file"),
                ],
            ),
            tag("p", "credit", &credit),
        ],
    )
}

/// Each lab is shown by where its bug ends.
fn card(lab: &'static dyn Lab) -> Html {
    let about = lab.about();
    let bug =
        Scene { rules: Rules::Preset(&about.presets[0]), step: END, ..link::open_example(lab, &about.examples[0]) };
    let run = bug.run(&bug.rules).ok();
    let picture = run.as_ref().map(|run| still(&run.draw(run.outline().last, &map! {}, THUMBNAIL)));
    let compared = Scene { compare: Some(Rules::correct()), step: run.map_or(0, |run| run.outline().last), ..bug };
    html! {
        <article class="card">
            <a class="open" href={format!("#/{}", about.id)}>{ picture }{ tag("h2", "", about.title) }</a>
            { tag("p", "", about.teaser) }
            <p class="ways">
                <a href={lesson_link(crate::labs::index_of(lab))}>{ "Take the lesson" }</a>
                <a href={link::write(&compared)}>{ "See the bug" }</a>
            </p>
        </article>
    }
}

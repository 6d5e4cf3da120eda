use super::picture::still;
use super::widgets::{tag, wrap};
use crate::base::map;
use crate::base::words::series;
use crate::classroom::lesson::first_lesson_link;
use crate::formats::examples::first_example;
use crate::formats::link;
use crate::labs::LabId;
use crate::picture::Viewport;
use crate::rules::Rules;
use crate::scene::Scene;
use yew::prelude::*;

const THUMBNAIL: Viewport = Viewport::sized(420.0, 370.0);

pub fn view() -> Html {
    let credits: Vec<&str> = LabId::all().filter_map(|lab| lab.about().credit).collect();
    let credit = format!(
        "The bugs and their failed fixes come from the Failure Map archive ({}). Nothing that you type leaves your browser.",
        credits.join(", ")
    );
    let tools = LabId::all().filter_map(|lab| lab.about().files.tool.as_ref());
    let kinds: Vec<&str> = ["a spreadsheet"].into_iter().chain(tools.map(|tool| tool.makes)).collect();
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
            wrap("div", "cards", LabId::all().map(card).collect()),
            wrap(
                "p",
                "credit",
                vec![
                    format!("Have {}? Drop it or paste it anywhere, or ", series(&kinds, "or")).into(),
                    super::files::chooser("open a file"),
                ],
            ),
            tag("p", "credit", &credit),
        ],
    )
}

/// Each lab is shown by where its bug ends.
fn card(lab: LabId) -> Html {
    let about = lab.about();
    let bug = Scene { rules: about.rulebook.bug(), ..first_example(lab) };
    let run = bug.run(&bug.rules).ok();
    let picture = run.as_ref().map(|run| still(&run.draw(run.outline().last, &map! {}, THUMBNAIL)));
    let compared = Scene { compare: Some(Rules::correct()), step: run.map_or(0, |run| run.outline().last), ..bug };
    html! {
        <article class="card">
            <a class="open" href={format!("#/{}", about.id)}>{ picture }{ tag("h2", "", about.title) }</a>
            { tag("p", "", about.teaser) }
            <p class="ways">
                <a href={first_lesson_link(lab)}>{ "Take the lesson" }</a>
                <a href={link::write(&compared)}>{ "See the bug" }</a>
            </p>
        </article>
    }
}

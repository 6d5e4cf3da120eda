//! The parts of `index.html` that come from the labs.

use super::home_cards::{card, topic};
use super::moving_example;
use super::still::{frame, still};
use faultline_core::lab::About;
use faultline_core::picture::Viewport;
use faultline_scene::LabId;
use faultline_scene::examples::opening_scene;
use faultline_scene::stage::svg::escape;

const LOADING: &str =
    r#"Loading… <span class="overdue">This is taking long. Check your connection, and reload.</span>"#;

/// Fills in the page. Each part takes the place of the HTML comment that has its name.
pub fn filled(page: &str) -> String {
    let parts = [("links", link as fn(LabId) -> String), ("previews", preview), ("topics", topic), ("cards", card)];
    parts.into_iter().fold(page.replace("<!-- example -->", &moving_example::first_shown()), |page, (name, part)| {
        page.replace(&format!("<!-- {name} -->"), &LabId::all().map(part).collect::<String>())
    })
}

fn link(lab: LabId) -> String {
    format!(r##"<a href="#/{}">{}</a>"##, lab.id(), escape(lab.about().title))
}

/// Writes a lab as it opens, without its controls. It has the classes of `ui::stage`, so everything stands where it will stay.
fn preview(lab: LabId) -> String {
    let (about, scene) = (lab.about(), opening_scene(lab));
    if let Some(program) = about.inputs.source_in(&scene.input) {
        return preview_of_a_program(about, program);
    }
    let [wide, narrow] = [Viewport::USUAL, Viewport::PHONE].map(|viewport| frame(&scene, viewport));
    let pictures = still(&wide.own_side().drawing, "wide-only") + &still(&narrow.own_side().drawing, "narrow-only");
    let headline = lab.whole().lab.headline(&scene.input);
    let [question, subline, sentence] =
        [headline.question, headline.subline, wide.own_side().sentence.plain()].map(escape);
    format!(
        r#"<main class="lab" id="/{}"><div class="stage">
<div class="stage-head"><h1 class="question">{question}</h1><div class="code-choice"></div><div class="subline"><p>{subline}</p></div></div>
<div class="workbench"><div class="picture"><div class="room"><div class="canvases"><div class="canvas">{pictures}</div></div></div><div class="picture-foot"></div></div></div>
<div class="stage-foot"><div class="sentence"><p>{sentence}</p></div><div class="code-lines"></div>
<div class="player muted">{LOADING}</div></div>
</div><div class="side-panel"></div></main>
"#,
        about.id
    )
}

/// Writes a lab that opens on a program. Its lanes depend on how the lines wrap, so they come with the editor.
fn preview_of_a_program(about: &About, program: &str) -> String {
    let question = escape(about.wording.headline.question);
    let program = program.lines().map(escape).collect::<Vec<_>>().join("\n");
    format!(
        r#"<main class="lab with-views" id="/{}"><div class="stage">
<div class="stage-head"><h1 class="question">{question}</h1><div class="view-choice"></div></div>
<div class="workbench"><div class="program"><div class="board-frame"><div class="board"><div class="lines"><div class="program-text"><pre>{program}</pre></div></div></div></div></div></div>
</div><div class="verdict-panel"><p class="muted">{LOADING}</p></div></main>
"#,
        about.id
    )
}

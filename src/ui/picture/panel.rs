use super::gestures::Canvas;
use super::measuring::observe;
use crate::base::Edit;
use crate::page::action::{ActivityChange, Change, DisplayAction, FileAction, Move};
use crate::page::display::ZOOMS;
use crate::page::workspace::Document;
use crate::picture::{Drawing, FIND, LegendEntry};
use crate::stage::{Frame, Side};
use crate::text::cell;
use crate::ui::panels;
use crate::ui::props::Page;
use crate::ui::widgets::{ButtonProps, TextField, button, tag, term, toggle, wrap};
use yew::prelude::*;

#[component]
pub fn Picture(page: &Page) -> Html {
    let Page { state, sender, .. } = page;
    let area = use_node_ref();
    use_effect_with((area.clone(), sender.clone()), |(area, sender)| observe(area, sender.clone()));
    let frame = state.frame();
    let chart = state.log_chart();
    let chart =
        chart.map(|drawing| [Side { label: String::new(), is_broken: false, sentence: String::new(), drawing }]);
    let sides = chart.as_ref().map_or_else(|| frame.map_or(&[][..], |frame| &frame.sides), |chart| chart);
    let drawing = sides.last().map(|side| &*side.drawing);
    let is_stale = chart.is_none() && state.document().and_then(Document::current_frame).is_none();
    let canvas = |(index, side): (usize, &Side)| {
        let name = if sides.len() > 1 { side_name(page, side, index == 0) } else { Html::default() };
        wrap(
            "div",
            "side",
            vec![
                name,
                html! { <Canvas {is_stale} zoom={state.display.zoom} drawing={side.drawing.clone()} viewport={state.display.viewport()} sender={sender.clone()} /> },
            ],
        )
    };
    let class = if frame.is_some_and(|frame| frame.is_stacked) { "canvases stacked" } else { "canvases" };
    html! {
        <section class="picture" aria-label="Picture">
            { wrap("div", "toolbar", frame.zip(drawing).map(|(frame, drawing)| toolbar(page, frame, drawing)).unwrap_or_default()) }
            <div {class} ref={area}>
                { sides.iter().enumerate().map(canvas).collect::<Html>() }
                { (frame.is_none() && state.document().is_some_and(|document| !document.runs.is_waiting)).then(|| tag("p", "placeholder", "The picture appears once the error is mended.")) }
            </div>
            // Never left out: Yew would then reuse the measured element for something else.
            { drawing.map(|drawing| footer(drawing, state.display.is_editing)).unwrap_or_default() }
        </section>
    }
}

/// The compared side's name is the list that chooses its rules.
fn side_name(page: &Page, side: &Side, is_compared: bool) -> Html {
    let list = page.state.document().filter(|_| is_compared).map(|document| panels::comparison(page, document));
    let sign = if side.is_broken { "✕ " } else { "" };
    wrap(
        "div",
        if side.is_broken { "side-name broken" } else { "side-name" },
        vec![sign.into(), list.unwrap_or_else(|| side.label.clone().into())],
    )
}

/// The step at which the rules part from the others, unless that would give an answer away.
pub fn first_difference(page: &Page, frame: &Frame) -> Option<usize> {
    let is_secret =
        frame.conceals || page.state.document().is_some_and(|document| document.scene().open_task().is_some());
    frame.summary.first_difference.filter(|step| !is_secret && (frame.first..=frame.last).contains(step))
}

fn toolbar(page: &Page, frame: &Frame, drawing: &Drawing) -> Vec<Html> {
    let Page { state, sender, .. } = page;
    let switches = drawing
        .switches
        .iter()
        .map(|(switch, is_on)| toggle("small", &switch.label, *is_on, sender.click(switch.edit.clone())));
    let log = state.file().filter(|file| file.log().is_some());
    let log = log.map(|log| toggle("small", "Whole log", log.shows_chart, sender.click(FileAction::ToggleChart)));
    let mut controls: Vec<Html> = log.into_iter().chain(switches).collect();
    if drawing.is_partial || state.display.zoom != 1.0 {
        controls.extend([zoom(page), find(page)]);
    }
    controls.push(tag("span", "spring", ""));
    if state.document().is_some_and(|document| document.scene().predictions.is_on) {
        let stop = ActivityChange::Predict(false);
        controls.push(button("small", "Stop predicting", sender.click(stop)));
    }
    if let Some(step) = first_difference(page, frame) {
        controls.push(button("small parting-key", "First difference", sender.click(Move::To(step))));
    }
    let (pressed, is_off) =
        (Some(state.display.is_editing), drawing.editing_help.is_empty() && !state.display.is_editing);
    controls.push(
        ButtonProps { class: "small edit", label: "Edit", pressed, is_off, name: Some("Edit picture") }
            .view(sender.click(DisplayAction::ToggleEditing)),
    );
    controls
}

fn zoom(Page { state, sender, .. }: &Page) -> Html {
    let key = |label, name, to: Option<&f64>| {
        ButtonProps { class: "small", label, name: Some(name), is_off: to.is_none(), pressed: None }
            .view(sender.click(DisplayAction::Zoom(*to.unwrap_or(&state.display.zoom))))
    };
    let keys = vec![
        key("−", "Zoom out", ZOOMS.iter().rfind(|zoom| **zoom < state.display.zoom)),
        tag("span", "muted", &format!("{}%", (state.display.zoom * 100.0) as u32)),
        key("+", "Zoom in", ZOOMS.iter().find(|zoom| **zoom > state.display.zoom)),
    ];
    wrap("div", "zoom", keys)
}

fn find(Page { state, sender, .. }: &Page) -> Html {
    let sought = state.document().map(|document| cell::write(document.scene().view.get(FIND.key), FIND.kind(0)));
    let seek = |text: String| Some(Change::Edit(Edit::View(FIND.key.into(), cell::bare(&text, FIND.kind(0)))));
    let (name, value) = ("Find by name", sought.unwrap_or_default());
    TextField { name: name.into(), value, placeholder: Some(name), ..TextField::default() }.view(sender.input(seek))
}

fn footer(drawing: &Drawing, is_editing: bool) -> Html {
    if is_editing {
        return tag("p", "legend", &drawing.editing_help);
    }
    let entries = drawing.legend.iter().map(|LegendEntry { tone, word, help }| {
        wrap("li", "", vec![html! { <span class={tone.classes()}><span class="swatch" /></span> }, term(word, help)])
    });
    wrap("ul", "legend", entries.collect())
}

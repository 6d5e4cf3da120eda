//! The picture panel: its switches, one drawing or two, and the legend.

mod gestures;
mod scrolling;
mod svg;

pub use svg::still;

use super::widgets::{Key, TextField, button, tag, term, toggle, wrap};
use super::{Page, Sender, browser};
use crate::engine::Value;
use crate::engine::activity::PREDICT;
use crate::engine::drawing::{Drawing, FIND, Point, Viewport};
use crate::engine::edit::Edit;
use crate::formats::cell;
use crate::page::activity::open_task;
use crate::page::document::Change;
use crate::page::import::ImportAction;
use crate::page::stage::{Frame, Side};
use crate::page::state::{Action, Move, ZOOMS};
use gestures::Canvas;
use gloo::timers::callback::Timeout;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// A larger panel magnifies the picture rather than spreading it out, so that it can be read from afar.
const UNMAGNIFIED: Point = (760.0, 500.0);
const UNMAGNIFIED_FOR_A_ROOM: Point = (540.0, 400.0);
/// Where the page scrolls, the panel has no height of its own. This matches `styles/layout.css`.
const SCROLLING_PAGE: &str = "(max-width: 1099px), (max-height: 559px)";
const HEIGHT_WHEN_SCROLLING: f64 = 390.0;

#[component]
pub fn Picture(page: &Page) -> Html {
    let Page { state, sender } = page;
    let area = use_node_ref();
    use_effect_with((area.clone(), sender.clone()), |(area, sender)| observe(area, sender.clone()));
    let frame = state.frame();
    let chart = state.shown_import().and_then(|import| import.chart());
    let chart = chart.map(|drawing| [Side { label: "", is_broken: false, sentence: String::new(), drawing }]);
    let sides = chart.as_ref().map_or_else(|| frame.map_or(&[][..], |frame| &frame.sides), |chart| chart);
    let drawing = sides.last().map(|side| &*side.drawing);
    let canvas = |(index, side): (usize, &Side)| {
        let name = if sides.len() > 1 { side_name(page, side, index == 0) } else { Html::default() };
        wrap(
            "div",
            "side",
            vec![
                name,
                html! { <Canvas zoom={state.zoom} drawing={side.drawing.clone()} viewport={state.outlook.viewport} sender={sender.clone()} /> },
            ],
        )
    };
    let class = if frame.is_some_and(|frame| frame.is_stacked) { "canvases stacked" } else { "canvases" };
    html! {
        <section class="picture" aria-label="Picture">
            { wrap("div", "toolbar", frame.zip(drawing).map(|(frame, drawing)| toolbar(page, frame, drawing)).unwrap_or_default()) }
            <div {class} ref={area}>
                { sides.iter().enumerate().map(canvas).collect::<Html>() }
                { (frame.is_none() && state.document().is_some_and(|document| !document.is_waiting)).then(|| tag("p", "placeholder", "The picture appears once the input is valid.")) }
            </div>
            // Never left out: Yew would then reuse the measured element for something else.
            { drawing.map(|drawing| footer(drawing, state.outlook.viewport.editing)).unwrap_or_default() }
        </section>
    }
}

/// The compared side's name is the list that chooses its rules.
fn side_name(page: &Page, side: &Side, is_compared: bool) -> Html {
    let list = page.state.document().filter(|_| is_compared).map(|document| super::panels::comparison(page, document));
    let sign = if side.is_broken { "✕ " } else { "" };
    wrap(
        "div",
        if side.is_broken { "side-name broken" } else { "side-name" },
        vec![sign.into(), list.unwrap_or_else(|| side.label.into())],
    )
}

/// The step at which the rules part from the others, unless that would give an answer away.
pub fn parting(page: &Page, frame: &Frame) -> Option<usize> {
    let is_secret =
        frame.conceals || page.state.document().is_some_and(|document| open_task(document.scene()).is_some());
    frame.summary.parting.filter(|step| !is_secret && (frame.first..=frame.last).contains(step))
}

fn toolbar(page: &Page, frame: &Frame, drawing: &Drawing) -> Vec<Html> {
    let Page { state, sender } = page;
    let switches = drawing
        .switches
        .iter()
        .map(|(switch, is_on)| toggle("small", &switch.label, *is_on, sender.edit(&switch.edit)));
    let log = state.shown_import().filter(|import| import.is_log());
    let log = log.map(|log| {
        toggle("small", "Whole log", log.shows_chart, sender.click(Action::Import(ImportAction::ToggleChart)))
    });
    let mut controls: Vec<Html> = log.into_iter().chain(switches).collect();
    if drawing.is_partial || state.zoom != 1.0 {
        controls.extend([zoom(page), find(page)]);
    }
    controls.push(tag("span", "spring", ""));
    if state.document().is_some_and(|document| document.scene().is(&PREDICT)) {
        let stop = Action::Change(Change::Activity(PREDICT.key, Value::Null));
        controls.push(button("small", "Stop predicting", sender.click(stop)));
    }
    if let Some(parting) = parting(page, frame) {
        controls.push(button("small parting-key", "First difference", sender.click(Action::Move(Move::To(parting)))));
    }
    let (pressed, is_off) =
        (Some(state.outlook.viewport.editing), drawing.editing_help.is_empty() && !state.outlook.viewport.editing);
    controls.push(
        Key { class: "small edit", label: "Edit", pressed, is_off, name: Some("Edit picture") }
            .view(sender.click(Action::ToggleEditing)),
    );
    controls
}

fn zoom(Page { state, sender }: &Page) -> Html {
    let key = |label, name, to: Option<&f64>| {
        Key { class: "small", label, name: Some(name), is_off: to.is_none(), pressed: None }
            .view(sender.click(Action::Zoom(*to.unwrap_or(&state.zoom))))
    };
    let keys = vec![
        key("−", "Zoom out", ZOOMS.iter().rfind(|zoom| **zoom < state.zoom)),
        tag("span", "muted", &format!("{}%", (state.zoom * 100.0) as u32)),
        key("+", "Zoom in", ZOOMS.iter().find(|zoom| **zoom > state.zoom)),
    ];
    wrap("div", "zoom", keys)
}

fn find(Page { state, sender }: &Page) -> Html {
    let sought = state.document().map(|document| cell::write(document.scene().view.get(FIND.key), FIND.kind(0)));
    let seek = |text: String| Some(Action::Change(Change::Edit(Edit::View(FIND.key, cell::bare(&text, FIND.kind(0))))));
    let (name, value) = ("Find by name", sought.unwrap_or_default());
    TextField { name: name.into(), value, placeholder: Some(name), ..TextField::default() }.view(sender.input(seek))
}

fn footer(drawing: &Drawing, is_editing: bool) -> Html {
    if is_editing {
        return tag("p", "legend", drawing.editing_help);
    }
    let entries = drawing.legend.iter().map(|(tone, word, help)| {
        wrap("li", "", vec![wrap("span", tone, vec![tag("span", "swatch", "")]), term(word, help)])
    });
    wrap("ul", "legend", entries.collect())
}

/// Reports the size to draw for, now and whenever it changes.
fn observe(area: &NodeRef, sender: Sender) -> impl FnOnce() + use<> {
    let area: Option<Element> = area.cast();
    let measured = area.clone();
    let last = Cell::new(None);
    let measure = move || {
        let Some(bounds) = measured.as_ref().map(Element::get_bounding_client_rect) else { return };
        let (width, height) = (bounds.width().max(240.0), bounds.height().max(300.0));
        let plain = if browser::find(".present").is_some() { UNMAGNIFIED_FOR_A_ROOM } else { UNMAGNIFIED };
        let zoom = (width / plain.0).min(height / plain.1).max(1.0);
        let scrolls = browser::matches(SCROLLING_PAGE) && browser::find(".lab.fixed").is_none();
        let (width, height) = if scrolls { (width, HEIGHT_WHEN_SCROLLING) } else { (width / zoom, height / zoom) };
        let room = Viewport { scrolls, ..Viewport::sized(width.floor(), height.floor()) };
        if last.replace(Some(room)) != Some(room) {
            sender.send(Action::Resize(room));
        }
    };
    measure();
    // Drawing anew from within the observer would resize what it observes, which browsers report as an error.
    let (measure, soon) = (Rc::new(measure), Cell::new(None));
    let callback = Closure::<dyn Fn()>::new(move || {
        let measure = measure.clone();
        soon.set(Some(Timeout::new(0, move || measure())));
    });
    let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok();
    observer.iter().zip(&area).for_each(|(observer, area)| observer.observe(area));
    move || {
        observer.inspect(|observer| observer.disconnect());
        drop(callback);
    }
}

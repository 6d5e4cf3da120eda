//! The picture panel: its switches, one drawing or two, and the legend.

mod gestures;
mod svg;

pub use svg::still;

use super::widgets::{Key, TextField, button, tag, term, toggle, wrap};
use super::{Page, Sender, browser};
use crate::engine::drawing::{Drawing, FIND, Point};
use crate::engine::edit::Edit;
use crate::formats::cell;
use crate::page::document::Change;
use crate::page::stage::{Frame, Side};
use crate::page::state::{Action, Move};
use gestures::Canvas;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// A larger panel magnifies the picture rather than spreading it out, so that it can be read from afar.
const UNMAGNIFIED: Point = (760.0, 500.0);
/// Where the page scrolls, the panel has no height of its own. This matches `styles/layout.css`.
const SCROLLING_PAGE: &str = "(max-width: 1099px), (max-height: 559px)";
const HEIGHT_WHEN_SCROLLING: f64 = 390.0;

#[component]
pub fn Picture(page: &Page) -> Html {
    let Page { state, sender } = page;
    let area = use_node_ref();
    use_effect_with((area.clone(), sender.clone()), |(area, sender)| observe(area, sender.clone()));
    let frame = state.frame();
    let sides = frame.map_or(&[][..], |frame| &frame.sides);
    let drawing = sides.last().map(|side| &*side.drawing);
    let canvas = |side: &Side| html! { <Canvas drawing={side.drawing.clone()} viewport={state.outlook.viewport} sender={sender.clone()} /> };
    let class = if frame.is_some_and(|frame| frame.is_stacked) { "canvases stacked" } else { "canvases" };
    html! {
        <section class="picture" aria-label="Picture">
            { wrap("div", "toolbar", frame.zip(drawing).map(|(frame, drawing)| toolbar(page, frame, drawing)).unwrap_or_default()) }
            { (sides.len() > 1).then(|| wrap("div", "side-names", sides.iter().map(side_name).collect())) }
            <div {class} ref={area}>
                { sides.iter().map(canvas).collect::<Html>() }
                { frame.is_none().then(|| tag("p", "placeholder", "The picture appears once the input is valid.")) }
            </div>
            { drawing.map(|drawing| footer(drawing, state.outlook.viewport.editing)) }
        </section>
    }
}

fn side_name(side: &Side) -> Html {
    if side.is_broken { tag("h2", "broken", &format!("✕ {}", side.label)) } else { tag("h2", "", side.label) }
}

fn toolbar(Page { state, sender }: &Page, frame: &Frame, drawing: &Drawing) -> Vec<Html> {
    let switches = drawing
        .switches
        .iter()
        .map(|(switch, is_on)| toggle("small", &switch.label, *is_on, sender.edit(&switch.edit)));
    let mut controls: Vec<Html> = switches.collect();
    if drawing.is_partial {
        let value = state
            .document()
            .map(|document| cell::write(document.scene().view.get(FIND.key), FIND.kind(0)))
            .unwrap_or_default();
        let find =
            |text: String| Some(Action::Change(Change::Edit(Edit::View(FIND.key, cell::bare(&text, FIND.kind(0))))));
        controls.push(
            TextField { name: "Find by name".into(), value, placeholder: Some("Find by name"), ..TextField::default() }
                .view(sender.input(find)),
        );
    }
    controls.push(tag("span", "spring", ""));
    if let Some(parting) = frame.summary.parting {
        controls.push(button("small parting-key", "First difference", sender.click(Action::Move(Move::To(parting)))));
    }
    let (pressed, is_off) =
        (Some(state.outlook.viewport.editing), drawing.editing_help.is_empty() && !state.outlook.viewport.editing);
    controls.push(
        Key { class: "small", label: "Edit picture", pressed, is_off, name: None }
            .view(sender.click(Action::ToggleEditing)),
    );
    controls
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
    let last = std::cell::Cell::new((0.0, 0.0));
    let measure = move || {
        let Some(bounds) = measured.as_ref().map(Element::get_bounding_client_rect) else { return };
        let (width, height) = (bounds.width().max(240.0), bounds.height().max(300.0));
        let zoom = (width / UNMAGNIFIED.0).min(height / UNMAGNIFIED.1).max(1.0);
        let size = if browser::matches(SCROLLING_PAGE) {
            (width, HEIGHT_WHEN_SCROLLING)
        } else {
            (width / zoom, height / zoom)
        };
        let size = (size.0.floor(), size.1.floor());
        if last.replace(size) != size {
            sender.send(Action::Resize(size));
        }
    };
    measure();
    let callback = Closure::<dyn Fn()>::new(measure);
    let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok();
    observer.iter().zip(&area).for_each(|(observer, area)| observer.observe(area));
    move || {
        observer.inspect(|observer| observer.disconnect());
        drop(callback);
    }
}

//! A drawing that is larger than its panel.

use faultline_core::picture::{Drawing, Hue, px};
use web_sys::Element;
use yew::{NodeRef, PointerEvent};

/// A drawing that is too large for its panel shrinks to the style sheet's `--smallest-scale`, and then scrolls.
pub fn least_size(drawing: &Drawing, zoom: f64) -> String {
    if zoom > 1.0 {
        return format!("min-width:{0}%;min-height:{0}%", px(zoom * 100.0));
    }
    let [width, height] = [drawing.width, drawing.height].map(|size| px(size * zoom));
    format!("min-width:calc({width}px * var(--smallest-scale));min-height:calc({height}px * var(--smallest-scale))")
}

/// A finger scrolls the picture by itself; a mouse needs this.
pub fn pan(svg: &NodeRef, event: &PointerEvent) -> Option<()> {
    let canvas = svg.cast::<Element>()?.parent_element().filter(|_| event.buttons() == 1)?;
    let by = [event.movement_x(), event.movement_y()].map(|moved| -f64::from(moved));
    (event.pointer_type() == "mouse").then(|| canvas.scroll_by_with_x_and_y(by[0], by[1]))
}

/// Scrolls a magnified picture to what the step is about, or else to its middle.
pub fn centre(svg: &NodeRef, drawing: &Drawing) -> Option<()> {
    let (canvas, Drawing { width, height, marks, .. }) = (svg.cast::<Element>()?.parent_element()?, drawing);
    let active = marks.iter().find(|mark| mark.tone.hue == Hue::Now && mark.x > 0.0 && !mark.item.is_empty());
    let (x, y) = active.map_or((width / 2.0, height / 2.0), |mark| (mark.x, mark.y));
    let to = |share: f64, whole: i32, shown: i32| share * f64::from(whole) - f64::from(shown) / 2.0;
    let left = to(x / width, canvas.scroll_width(), canvas.client_width());
    let top = to(y / height, canvas.scroll_height(), canvas.client_height());
    canvas.scroll_to_with_x_and_y(left, top);
    Some(())
}

/// Scrolls to the drawing's focus, unless that is well in view.
pub fn reveal(svg: &NodeRef, drawing: &Drawing) -> Option<()> {
    const ROOM: f64 = 48.0;
    let canvas = svg.cast::<Element>()?.parent_element()?;
    let y = drawing.focus?.1 / drawing.height * f64::from(canvas.scroll_height());
    let (top, height) = (f64::from(canvas.scroll_top()), f64::from(canvas.client_height()));
    if !(top..top + height - ROOM).contains(&y) {
        canvas.set_scroll_top((y - height / 2.0) as i32);
    }
    Some(())
}

//! A drawing as SVG elements.

use faultline_core::picture::drawing::SvgElement;
use faultline_core::picture::{Drawing, Gesture, Mark, px};
use yew::prelude::*;
use yew::virtual_dom::VTag;

pub fn view_box(drawing: &Drawing) -> String {
    format!("0 0 {} {}", px(drawing.width), px(drawing.height))
}

pub fn marks(drawing: &Drawing) -> Html {
    drawing.marks.iter().enumerate().map(|(index, mark)| group(index, mark)).collect()
}

fn group(index: usize, mark: &Mark) -> Html {
    let mut group = VTag::new("g");
    group.key = Some(mark.key.as_str().into());
    group.add_attribute("class", mark.tone.classes());
    // A style rather than an attribute, since only a style glides in every browser.
    group.add_attribute("style", format!("transform:translate({}px,{}px)", px(mark.x), px(mark.y)));
    let tokens = [("data-item", &mark.item), ("data-relatives", &mark.relatives), ("data-name", &mark.name)];
    for (name, value) in tokens.into_iter().chain([("data-tip", &mark.tip)]).filter(|(_, value)| !value.is_empty()) {
        group.add_attribute(name, value.clone());
    }
    match mark.control.as_ref() {
        Some(control) => {
            let drags = !matches!(
                control.action,
                Gesture::Press(_) | Gesture::Offer(_) | Gesture::Choose(_) | Gesture::Type(..) | Gesture::Receive(_)
            );
            group.add_attribute("role", "button");
            group.add_attribute("tabindex", "0");
            group.add_attribute("aria-label", control.label.clone());
            group.add_attribute("data-mark", index.to_string());
            group.add_attribute("data-gesture", if drags { "drag" } else { "press" });
        }
        None => group.add_attribute("aria-hidden", "true"),
    }
    for shape in &mark.shapes {
        let SvgElement { name, geometry, style, text } = shape.element();
        let mut element = VTag::new(name);
        for (name, value) in geometry {
            element.add_attribute(name, value);
        }
        element.add_attribute("class", style.classes());
        let is_label = text.is_some() && mark.control.is_some();
        element.add_children(text.map(Html::from));
        group.add_child(element.into());
        // The space is not drawn. It keeps a button's words apart for speech input, as they are in its name.
        if is_label {
            group.add_child(" ".into());
        }
    }
    group.into()
}

use faultline_core::picture::drawing::SvgElement;
use faultline_core::picture::{Drawing, Mark, Shape, Style, px};
use faultline_scene::stage::svg::escape;

/// Writes a drawing as markup that `styles/drawing.css` colours, so that it follows the theme.
pub fn still(drawing: &Drawing, class: &str) -> String {
    let marks: String = drawing.marks.iter().filter(|mark| !mark.tone.is_hidden).map(mark).collect();
    let (width, height, label) = (px(drawing.width), px(drawing.height), escape(&drawing.description));
    format!(
        r#"<svg class="drawing still {class}" viewBox="0 0 {width} {height}" role="img" aria-label="{label}">{marks}</svg>"#
    )
}

fn mark(mark: &Mark) -> String {
    let shapes: String = mark.shapes.iter().filter_map(shape).collect();
    format!(r#"<g class="{}" transform="translate({} {})">{shapes}</g>"#, mark.tone.classes(), px(mark.x), px(mark.y))
}

/// Returns None for a shape that is only there for the pointer.
fn shape(shape: &Shape) -> Option<String> {
    let SvgElement { name, geometry, style, text } = shape.element();
    let geometry: String = geometry.iter().map(|(name, value)| format!(r#" {name}="{value}""#)).collect();
    let text = escape(text.unwrap_or_default());
    (!style.intersects(Style::HIT | Style::REACH))
        .then(|| format!(r#"<{name} class="{}"{geometry}>{text}</{name}>"#, style.classes()))
}

use faultline_core::host::at_once;
use faultline_core::picture::drawing::SvgElement;
use faultline_core::picture::{Drawing, Mark, Shape, Style, Viewport, px};
use faultline_scene::Scene;
use faultline_scene::stage::svg::escape;
use faultline_scene::stage::{Frame, FrameOptions, Stage};

pub fn frame(scene: &Scene, viewport: Viewport) -> Frame {
    at_once(Stage::new(scene, None, &faultline::linked::runner()))
        .expect("the scenes of the site's first pictures are valid")
        .frame_without_feedback(scene, FrameOptions::of(viewport))
}

/// Writes a drawing as markup that `styles/drawing.css` colours, so that it follows the theme.
pub fn still(drawing: &Drawing, class: &str) -> String {
    svg(drawing, class, |_| String::new())
}

/// Does the same for one of a series of drawings. Its marks have their keys, by which they are followed to the next one.
pub fn keyed(drawing: &Drawing) -> String {
    svg(drawing, "", |mark| format!(r#" data-key="{}""#, escape(&mark.key)))
}

fn svg(drawing: &Drawing, class: &str, attributes: fn(&Mark) -> String) -> String {
    let group = |mark: &Mark| {
        let shapes: String = mark.shapes.iter().filter_map(shape).collect();
        let (tone, x, y) = (mark.tone.classes(), px(mark.x), px(mark.y));
        format!(r#"<g{} class="{tone}" style="transform:translate({x}px,{y}px)">{shapes}</g>"#, attributes(mark))
    };
    let marks: String = drawing.marks.iter().filter(|mark| !mark.tone.is_hidden).map(group).collect();
    let (width, height, label) = (px(drawing.width), px(drawing.height), escape(&drawing.description));
    format!(
        r#"<svg class="drawing still {class}" viewBox="0 0 {width} {height}" role="img" aria-label="{label}">{marks}</svg>"#
    )
}

/// Returns None for a shape that is only there for the pointer.
fn shape(shape: &Shape) -> Option<String> {
    let SvgElement { name, geometry, style, text } = shape.element();
    let geometry: String = geometry.iter().map(|(name, value)| format!(r#" {name}="{value}""#)).collect();
    let text = escape(text.unwrap_or_default());
    (!style.intersects(Style::HIT | Style::REACH))
        .then(|| format!(r#"<{name} class="{}"{geometry}>{text}</{name}>"#, style.classes()))
}

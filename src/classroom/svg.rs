//! A frame as an SVG file. Slide programs ignore style sheets, so this spells out, as attributes,
//! what `styles/drawing.css` says for the light theme.

use crate::engine::drawing::{Mark, Shape, px};
use crate::page::stage::Frame;

const INK: &str = "#1c2330";
const MUTED: &str = "#565f6e";
const PAPER: &str = "#ffffff";
const FAINT: &str = "#edeff3";
const BROKEN: &str = "#bf2f24";
const SIDE_NAME: f64 = 28.0;

/// Each tone's line and fill.
const TONES: [(&str, &str, &str); 8] = [
    ("ink", INK, PAPER),
    ("now", "#b45f00", "#ffe9c2"),
    ("held", "#0b62b8", "#e2effc"),
    ("promoted", "#7a4bb0", "#eee6f8"),
    ("broken", BROKEN, "#fde8e5"),
    ("on", INK, INK),
    ("gone", "#838c9b", FAINT),
    ("empty", "#d8dce3", PAPER),
];

/// For text and attributes, in XML and in HTML. XML has no way to write most control characters.
pub fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn has(classes: &str, class: &str) -> bool {
    classes.split(' ').any(|word| word == class)
}

fn paint(tone: &str, class: &str, is_text: bool) -> Option<String> {
    let toned = TONES.iter().find(|known| has(tone, known.0));
    let (line, fill) = toned.map_or(("#838c9b", PAPER), |tone| (tone.1, tone.2));
    let fill = if has(tone, "plain") || (has(tone, "held") && has(tone, "void")) { PAPER } else { fill };
    let first = |choices: &[(bool, &'static str)], otherwise| {
        choices.iter().find(|choice| choice.0).map_or(otherwise, |choice| choice.1)
    };
    if is_text {
        let colour = first(
            &[
                (has(tone, "on"), PAPER),
                (has(class, "muted"), MUTED),
                (has(class, "warning"), BROKEN),
                (has(class, "tint") && toned.is_some(), line),
            ],
            INK,
        );
        let anchor = first(&[(has(class, "start"), "start"), (has(class, "end"), "end")], "middle");
        let family = if has(class, "mono") { "Menlo, Consolas, monospace" } else { "Helvetica, Arial, sans-serif" };
        let weight = if has(class, "bold") { "bold" } else { "normal" };
        return Some(format!(
            r#"fill="{colour}" text-anchor="{anchor}" font-family="{family}" font-weight="{weight}" dy="0.35em""#
        ));
    }
    let is_strong = has(class, "box") && (has(tone, "now") || has(tone, "broken"));
    let width = first(&[(has(class, "thin"), "1.3"), (has(class, "thick"), "3.2"), (is_strong, "2.5")], "1.5");
    let is_dashed = has(class, "dashed") || (!has(class, "wire") && (has(tone, "void") || has(tone, "overflow")));
    let stroke = format!(
        r#"stroke="{line}" stroke-width="{width}"{}"#,
        if is_dashed { r#" stroke-dasharray="5 4""# } else { "" }
    );
    Some(match class.split(' ').next()? {
        "box" | "frame" => {
            format!(r#"fill="{fill}" {stroke}{}"#, if has(class, "faded") { r#" opacity="0.45""# } else { "" })
        }
        "wire" => format!(r#"fill="none" {stroke}"#),
        "head" => format!(r#"fill="{line}""#),
        "shade" => format!(r#"fill="{fill}" opacity="0.55""#),
        "plinth" => format!(r#"fill="{FAINT}""#),
        "wash" => format!(r#"fill="{fill}""#),
        "band" => {
            format!(r#"fill="none" stroke="{fill}" stroke-width="26" stroke-linecap="round" stroke-linejoin="round""#)
        }
        _ => return None,
    })
}

fn shape(shape: &Shape, tone: &str) -> Option<String> {
    let (name, mut attributes, text) = shape.element();
    let class = attributes.remove(attributes.iter().position(|attribute| attribute.0 == "class")?).1;
    let attributes: String = attributes.iter().map(|(name, value)| format!(r#"{name}="{value}" "#)).collect();
    Some(format!(
        "<{name} {attributes}{}>{}</{name}>",
        paint(tone, &class, text.is_some())?,
        escape(text.unwrap_or_default())
    ))
}

fn mark(mark: &Mark) -> String {
    let shapes: String = mark.shapes.iter().filter_map(|one| shape(one, mark.tone)).collect();
    format!("<g transform=\"translate({} {})\">{shapes}</g>\n", px(mark.x), px(mark.y))
}

pub fn svg(frame: &Frame) -> String {
    let top = if frame.sides.len() > 1 { SIDE_NAME } else { 0.0 };
    let (mut body, mut width, mut height) = (String::new(), 0.0, 0.0_f64);
    for side in &frame.sides {
        let drawing = &side.drawing;
        let mut name = Mark { x: drawing.width / 2.0, y: -top / 2.0, ..Mark::default() };
        name.text((0.0, 0.0), 16.0, "bold", if top > 0.0 { side.label } else { "" });
        let marks: String =
            drawing.marks.iter().filter(|mark| !has(mark.tone, "hidden")).chain([&name]).map(mark).collect();
        body += &format!(
            "<g transform=\"translate({} {top})\"><desc>{}</desc>\n{marks}</g>",
            px(width),
            escape(&drawing.description)
        );
        (width, height) = (width + drawing.width, height.max(top + drawing.height + 8.0));
    }
    let (width, height) = (width.ceil(), height.ceil());
    let title = escape(&frame.sides.last().map(|side| crate::engine::words::plain(&side.sentence)).unwrap_or_default());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\
         <title>{title}</title><rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{body}</svg>\n"
    )
}

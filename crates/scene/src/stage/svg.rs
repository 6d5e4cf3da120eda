//! A frame as an SVG file. Slide programs ignore style sheets, so this spells out, as attributes,
//! what `styles/drawing.css` says for the light theme.

use super::frame::Frame;
use faultline_core::picture::drawing::SvgElement;
use faultline_core::picture::{Hue, LegendEntry, Mark, SMALL, Shape, Style, Tone, px, text_width};

const INK: &str = "#1c2330";
const MUTED: &str = "#565f6e";
const GREY: &str = "#838c9b";
const PAPER: &str = "#ffffff";
const FAINT: &str = "#edeff3";
const BROKEN: &str = "#bf2f24";
const LIFETIMES: [(&str, &str); 3] = [("#a3237f", "#fbe3f3"), ("#006f7a", "#d8f3f5"), ("#6b6400", "#f3f0c8")];
const SIDE_NAME: f64 = 28.0;
const LEGEND_ROW: f64 = 24.0;

/// Makes a text safe as content or as an attribute, in XML and in HTML. Control characters become spaces, since XML has
/// no way to write most of them.
pub fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Gives the colours of a hue's line and fill. Returns None for a hue that has no colour of its own.
fn colours(hue: Hue) -> Option<(&'static str, &'static str)> {
    Some(match hue {
        Hue::Ink => (INK, PAPER),
        Hue::Now => ("#b45f00", "#ffe9c2"),
        Hue::Held => ("#0b62b8", "#e2effc"),
        Hue::Promoted => ("#7a4bb0", "#eee6f8"),
        Hue::Holds => ("#0a7a55", "#e6f6ef"),
        Hue::Broken => (BROKEN, "#fde8e5"),
        Hue::On => (INK, INK),
        Hue::Gone => (GREY, FAINT),
        Hue::Empty => ("#d8dce3", PAPER),
        Hue::Lifetime(index) => LIFETIMES[usize::from(index) % LIFETIMES.len()],
        Hue::Neutral | Hue::Button | Hue::Picked => return None,
    })
}

fn paint_text(tone: Tone, style: Style) -> String {
    let colour = match colours(tone.hue) {
        _ if tone.hue == Hue::On || tone.is_solid || style.contains(Style::INVERSE) => PAPER,
        _ if style.contains(Style::MUTED) => MUTED,
        _ if style.contains(Style::WARNING) => BROKEN,
        Some((line, _)) if style.contains(Style::TINT) => line,
        _ => INK,
    };
    let anchor = if style.contains(Style::START) {
        "start"
    } else if style.contains(Style::END) {
        "end"
    } else {
        "middle"
    };
    let family =
        if style.contains(Style::MONO) { "Menlo, Consolas, monospace" } else { "Helvetica, Arial, sans-serif" };
    let weight = if style.contains(Style::BOLD) { "bold" } else { "normal" };
    format!(r#"fill="{colour}" text-anchor="{anchor}" font-family="{family}" font-weight="{weight}" dy="0.35em""#)
}

fn stroke(line: &str, tone: Tone, style: Style) -> String {
    let width = match tone.hue {
        _ if style.contains(Style::THIN) => "1.3",
        _ if style.contains(Style::THICK) => "3.2",
        Hue::Now | Hue::Broken if style.contains(Style::BOX) => "2.5",
        _ => "1.5",
    };
    let is_dashed =
        style.contains(Style::DASHED) || (!style.contains(Style::WIRE) && (tone.is_void || tone.is_overflow));
    format!(r#"stroke="{line}" stroke-width="{width}"{}"#, if is_dashed { r#" stroke-dasharray="5 4""# } else { "" })
}

/// Gives the attributes that colour a figure. Returns None for a shape that is only there for the pointer.
fn paint_figure(tone: Tone, style: Style) -> Option<String> {
    let (line, fill) = colours(tone.hue).unwrap_or((GREY, PAPER));
    let fill = if tone.is_plain || (tone.hue == Hue::Held && tone.is_void) { PAPER } else { fill };
    let fill = if tone.is_solid { line } else { fill };
    let stroke = stroke(line, tone, style);
    // The first flag of a style says what kind of figure it is.
    Some(match style.iter().next()? {
        Style::BOX | Style::FRAME if style.contains(Style::FADED) => {
            format!(r#"fill="{fill}" {stroke} opacity="0.45""#)
        }
        Style::BOX | Style::FRAME => format!(r#"fill="{fill}" {stroke}"#),
        Style::WIRE => format!(r#"fill="none" {stroke}"#),
        Style::HEAD => format!(r#"fill="{line}""#),
        Style::SHADE => format!(r#"fill="{fill}" opacity="0.55""#),
        Style::PLINTH => format!(r#"fill="{FAINT}""#),
        Style::WASH => format!(r#"fill="{fill}""#),
        Style::BAND => {
            format!(r#"fill="none" stroke="{fill}" stroke-width="26" stroke-linecap="round" stroke-linejoin="round""#)
        }
        _ => return None,
    })
}

fn shape(shape: &Shape, tone: Tone) -> Option<String> {
    let SvgElement { name, geometry, style, text } = shape.element();
    let paint = if text.is_some() { paint_text(tone, style) } else { paint_figure(tone, style)? };
    let geometry: String = geometry.iter().map(|(name, value)| format!(r#"{name}="{value}" "#)).collect();
    Some(format!("<{name} {geometry}{paint}>{}</{name}>", escape(text.unwrap_or_default())))
}

fn mark(mark: &Mark) -> String {
    let shapes: String = mark.shapes.iter().filter_map(|one| shape(one, mark.tone)).collect();
    format!("<g transform=\"translate({} {})\">{shapes}</g>\n", px(mark.x), px(mark.y))
}

/// Lays out what the colours in use mean, in rows from `top` down.
fn legend(frame: &Frame, top: f64, width: f64) -> Vec<Mark> {
    let mut entries: Vec<&LegendEntry> = Vec::new();
    for entry in frame.sides.iter().flat_map(|side| side.drawing.legend_in_use()) {
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    }
    let (mut x, mut y) = (0.0, top + LEGEND_ROW / 2.0);
    let place = |entry: &LegendEntry| {
        let needed = text_width(&entry.word, SMALL) + 36.0;
        if x + needed > width {
            (x, y) = (0.0, y + LEGEND_ROW);
        }
        let mut mark = Mark { x, y, tone: entry.tone, ..Mark::default() };
        match entry.line {
            Some(line) => mark.line((2.0, 0.0), (22.0, 0.0), Style::WIRE | line),
            None => mark.rect((6.0, -7.0), (14.0, 14.0), Style::BOX | Style::THIN),
        };
        mark.text((26.0, 0.0), SMALL, Style::START | Style::MUTED, &entry.word);
        x += needed;
        mark
    };
    entries.into_iter().map(place).collect()
}

pub fn svg(frame: &Frame) -> String {
    let top = if frame.sides.len() > 1 { SIDE_NAME } else { 0.0 };
    let (mut body, mut width, mut height) = (String::new(), 0.0, 0.0_f64);
    for side in &frame.sides {
        let drawing = &side.drawing;
        let mut name = Mark { x: drawing.width / 2.0, y: -top / 2.0, ..Mark::default() };
        name.text((0.0, 0.0), 16.0, Style::BOLD, if top > 0.0 { &side.label } else { "" });
        let marks: String = drawing.marks.iter().filter(|mark| !mark.tone.is_hidden).chain([&name]).map(mark).collect();
        body += &format!(
            "<g transform=\"translate({} {top})\"><desc>{}</desc>\n{marks}</g>",
            px(width),
            escape(&drawing.description)
        );
        width += drawing.width;
        height = height.max(top + drawing.height + 8.0);
    }
    let legend = legend(frame, height, width);
    body.extend(legend.iter().map(mark));
    let (width, height) = (width.ceil(), legend.last().map_or(height, |last| last.y + LEGEND_ROW / 2.0).ceil());
    let title = escape(frame.sides.last().map(|side| side.sentence.plain()).unwrap_or_default());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\
         <title>{title}</title><rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{body}</svg>\n"
    )
}

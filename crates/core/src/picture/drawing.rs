//! A drawing: marks that keep their identity from step to step, each made of a few shapes.

use super::for_lessons::Parts;
use super::gesture::Gesture;
use super::margin::LineMark;
use super::measure::{SMALL, Vec2, path, px, text_width, toward};
use super::tone::{Style, Tone};
use crate::draft::{Field, FieldShape, Kind};
use faultline_base::{Button, Edit, Name, Value};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The option of a view that names what a large picture should show.
pub static FIND: Field = Field::option("find", "Find", FieldShape::Single(Kind::Name));

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewport {
    pub width: f64,
    /// The height on offer. A drawing may come out taller or shorter than this.
    pub height: f64,
    /// Whether to draw the handles that edit the input.
    pub editing: bool,
    /// Whether to leave out all that hints at later steps.
    pub conceals: bool,
    /// Whether another run stands beside this one. The scales must then not depend on the code, so that the two can be
    /// compared.
    pub is_compared: bool,
    /// Whether the user's program is in view beside the picture, which then need not show it.
    pub is_beside_the_program: bool,
    /// How many times the usual number of items may be drawn of a large input.
    pub detail: f64,
    /// Whether totals are those of the whole run at every step, as a question about them needs.
    pub has_final_totals: bool,
    /// The parts that a lesson has not introduced yet.
    pub hidden: Parts,
    /// Whether a lesson asks its reader to act in the picture.
    pub is_by_hand: bool,
}

impl Viewport {
    /// The room for a picture on a laptop's screen, and on a phone's.
    pub const USUAL: Self = Self::sized(912.0, 444.0);
    pub const PHONE: Self = Self::sized(358.0, 292.0);

    pub const fn sized(width: f64, height: f64) -> Self {
        Self {
            width,
            height,
            editing: false,
            conceals: false,
            is_compared: false,
            is_beside_the_program: false,
            detail: 1.0,
            has_final_totals: false,
            hidden: Parts::empty(),
            is_by_hand: false,
        }
    }

    pub fn shows(&self, part: Parts) -> bool {
        !self.hidden.contains(part)
    }

    pub fn is_narrow(&self) -> bool {
        self.width < 520.0
    }

    pub fn is_short(&self) -> bool {
        self.height < 350.0
    }

    pub fn margin(&self) -> f64 {
        if self.is_narrow() { 2.0 } else { 6.0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    /// The marks, from back to front. The order must stay the same between steps, or marks would jump rather than
    /// glide.
    pub marks: Vec<Mark>,
    /// The state in words, for those who cannot see the picture.
    pub description: String,
    /// Other views on offer, and whether each is on.
    pub switches: Vec<(Button, bool)>,
    pub legend: Vec<LegendEntry>,
    /// Tells the user how to edit the input in this picture. It is empty if that cannot be done.
    pub editing_help: String,
    /// Whether only a part of the input is drawn, so that [`FIND`] is worth offering.
    pub is_partial: bool,
    /// The point that must be in view if the picture is too large for its room.
    pub focus: Option<Vec2>,
    /// Whether this is drawn for the margin of a program's editor, row by row.
    pub is_in_a_margin: bool,
    /// The width that such a drawing needs however narrow the window is. The editor gives up room for it.
    pub least_width: f64,
    /// For such a drawing, what the editor shows. The line that matters most comes first.
    pub line_marks: Vec<LineMark>,
}

/// What a tone stands for in a picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LegendEntry {
    pub tone: Tone,
    pub word: Cow<'static, str>,
    pub help: Cow<'static, str>,
    /// If the entry stands for an arrow and not for a box, the style of its line.
    pub line: Option<Style>,
}

pub const fn legend(tone: Tone, word: &'static str, help: &'static str) -> LegendEntry {
    LegendEntry { tone, word: Cow::Borrowed(word), help: Cow::Borrowed(help), line: None }
}

pub const fn arrow_legend(tone: Tone, line: Style, word: &'static str, help: &'static str) -> LegendEntry {
    LegendEntry { tone, word: Cow::Borrowed(word), help: Cow::Borrowed(help), line: Some(line) }
}

/// A group of shapes that keeps its identity from step to step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub key: String,
    pub x: f64,
    pub y: f64,

    pub tone: Tone,
    pub shapes: Vec<Shape>,
    /// Tokens for the things that the mark stands for, between spaces. Pointing at it lights up everything that shares
    /// a token.
    pub item: String,
    /// Tokens for other things that pointing at the mark picks out more faintly, such as a parent and children.
    pub relatives: String,
    /// The token of the name by which a lesson can speak of the thing, which is the name that the picture shows.
    pub name: String,
    pub tip: String,
    pub control: Option<Control>,
}

/// Coordinates are relative to the mark. A text's `y` is its middle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Rect { x: f64, y: f64, width: f64, height: f64, style: Style },
    Circle { radius: f64, style: Style },
    Path { data: String, style: Style },
    Text { x: f64, y: f64, size: f64, text: String, style: Style },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub label: String,
    pub action: Gesture,
}

/// A shape as SVG has it.
pub struct SvgElement<'a> {
    pub name: &'static str,
    /// The attributes that give the shape its position and size.
    pub geometry: Vec<(&'static str, String)>,
    pub style: Style,
    pub text: Option<&'a str>,
}

impl Shape {
    /// Gives the dotted outline which shows that a box or a circle can be pressed as an answer.
    pub fn outline_of_an_offer(&self) -> Option<Self> {
        match *self {
            Self::Rect { x, y, width, height, .. } => Some(Self::Rect { x, y, width, height, style: Style::OFFER }),
            Self::Circle { radius, .. } => Some(Self::Circle { radius: radius + 4.0, style: Style::OFFER }),
            _ => None,
        }
    }

    pub fn element(&self) -> SvgElement<'_> {
        let element = |name, numbers: &[(&'static str, f64)], style| SvgElement {
            name,
            geometry: numbers.iter().map(|&(name, value)| (name, px(value))).collect(),
            style,
            text: None,
        };
        match *self {
            Self::Rect { x, y, width, height, style } => {
                let corner = (width.min(height) / 4.0).min(6.0);
                element("rect", &[("x", x), ("y", y), ("width", width), ("height", height), ("rx", corner)], style)
            }
            Self::Circle { radius, style } => element("circle", &[("r", radius)], style),
            Self::Path { ref data, style } => {
                SvgElement { geometry: vec![("d", data.clone())], ..element("path", &[], style) }
            }
            Self::Text { x, y, size, ref text, style } => {
                SvgElement { text: Some(text), ..element("text", &[("x", x), ("y", y), ("font-size", size)], style) }
            }
        }
    }
}

impl Drawing {
    pub fn new(viewport: Viewport, legend: &[LegendEntry]) -> Self {
        Self { width: viewport.width, height: viewport.height, legend: legend.into(), ..Self::default() }
    }

    /// Adds a mark that has no shapes yet. Its `key` and `number` must be the same at every step that shows it.
    pub fn mark(&mut self, key: &str, number: usize, (x, y): Vec2, tone: Tone) -> &mut Mark {
        let index = self.marks.len();
        self.marks.push(Mark { key: format!("{key}{number}"), x, y, tone, ..Mark::default() });
        &mut self.marks[index]
    }

    /// Adds a heading whose left end is at `at`.
    pub fn heading(&mut self, key: &str, at: Vec2, text: &str) -> &mut Mark {
        self.mark(key, 0, at, Tone::NEUTRAL).text((0.0, 0.0), SMALL, Style::START | Style::BOLD, text)
    }

    /// Adds a button whose left end is at `at`, and gives its width.
    pub fn button(&mut self, key: &str, at: Vec2, text: &str, on: bool, edit: Edit) -> f64 {
        let width = text_width(text, SMALL) + 14.0;
        let mark = self.mark(key, 0, at, if on { Tone::ON } else { Tone::BUTTON });
        mark.rect((0.0, -13.0), (width, 26.0), Style::BOX)
            .text((width / 2.0, 0.0), SMALL, Style::PLAIN, text)
            .press(text.into(), edit);
        width
    }

    /// Takes out the marks that wait for later steps, and everything that could change the run.
    pub fn conceal(&mut self) {
        self.marks.retain(|mark| !mark.tone.is_hidden);
        for mark in &mut self.marks {
            mark.control = None;
        }
        self.switches.clear();
        self.editing_help.clear();
    }

    /// Lists the entries of the legend whose tones are in the picture now.
    pub fn legend_in_use(&self) -> impl Iterator<Item = &LegendEntry> {
        self.legend.iter().filter(|entry| self.marks.iter().any(|mark| mark.tone == entry.tone))
    }

    /// Finds the item that a connection ends on if it is dragged to this point.
    pub fn landing(&self, (x, y): Vec2) -> Option<&str> {
        let is_hit = |mark: &&Mark| {
            let is_near = |distance: f64, size: f64| distance.abs() <= size / 2.0 + 8.0;
            mark.shapes.iter().any(|shape| match *shape {
                Shape::Rect { width, height, .. } => is_near(x - mark.x, width) && is_near(y - mark.y, height),
                _ => false,
            })
        };
        self.marks.iter().filter(is_hit).find_map(|mark| mark.control.as_ref()?.action.receiver())
    }

    pub fn switch(&mut self, label: &str, on: bool, option: &'static str, value: Value) {
        self.switches.push((Button::new(label, Edit::View(option.into(), value)), on));
    }
}

impl Mark {
    pub fn rect(&mut self, (x, y): Vec2, (width, height): Vec2, style: Style) -> &mut Self {
        self.shapes.push(Shape::Rect { x, y, width: width.max(0.0), height: height.max(0.0), style });
        self
    }

    pub fn circle(&mut self, radius: f64, style: Style) -> &mut Self {
        self.shapes.push(Shape::Circle { radius, style });
        self
    }

    pub fn path(&mut self, data: String, style: Style) -> &mut Self {
        self.shapes.push(Shape::Path { data, style });
        self
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, style: Style) -> &mut Self {
        self.path(path('M', &[from, to]), style)
    }

    /// Adds an arrowhead at `tip`, for a line that comes from `from`.
    pub fn arrowhead(&mut self, from: Vec2, tip: Vec2) -> &mut Self {
        let base = toward(tip, from, 11.0);
        let (dx, dy) = ((tip.1 - base.1) * 0.45, (base.0 - tip.0) * 0.45);
        self.path(path('M', &[tip, (base.0 + dx, base.1 + dy), (base.0 - dx, base.1 - dy)]) + "Z", Style::HEAD)
    }

    /// Adds a text. It is centred on its position, unless the style says `START` or `END`.
    pub fn text(&mut self, (x, y): Vec2, size: f64, style: Style, text: &str) -> &mut Self {
        if !text.is_empty() {
            self.shapes.push(Shape::Text { x, y, size, text: text.into(), style });
        }
        self
    }

    /// Adds a text in a box of its own, centred on the mark.
    pub fn pill(&mut self, text: &str, size: f64) -> &mut Self {
        let (width, height) = (text_width(text, size) + 10.0, size + 8.0);
        self.rect((-width / 2.0, -height / 2.0), (width, height), Style::BOX | Style::THIN).text(
            (0.0, 0.0),
            size,
            Style::MONO | Style::TINT | Style::BOLD,
            text,
        )
    }

    pub fn stands_for(&mut self, item: String, tip: String) -> &mut Self {
        self.item = item;
        self.tip = tip;
        self
    }

    pub fn named(&mut self, name: &str) -> &mut Self {
        if !name.is_empty() {
            self.name = Name::Text(name.into()).token();
        }
        self
    }

    pub fn control(&mut self, label: String, action: Gesture) -> &mut Self {
        self.control = Some(Control { label, action });
        self
    }

    pub fn press(&mut self, label: String, edit: Edit) -> &mut Self {
        self.control(label, Gesture::Press(edit))
    }
}

//! A picture as plain data. Labs lay it out for the space they are given; the page only turns it into SVG.

mod gesture;
mod measure;

pub use gesture::{Axis, Gesture, Scale};
pub use measure::{fitted, path, px, text_width, toward, wrapped};

use super::edit::{Button, Edit};
use super::form::{Field, Kind, Shape as Layout};
use super::name::Name;
use super::value::Value;

pub static FIND: Field = Field::new("find", "Find", "The item that a large picture shows.", Layout::Single(Kind::Name));

/// The name that the view asks to be shown.
pub fn sought(view: &Value) -> Option<Name> {
    Name::read(view.get(FIND.key)).ok()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub width: f64,
    /// A drawing may take more or less.
    pub height: f64,
    /// Whether the page scrolls, so that more height costs little.
    pub scrolls: bool,
    /// Whether to draw the handles that edit the input.
    pub editing: bool,
    /// Whether to leave out all that hints at later steps.
    pub conceals: bool,
    /// Whether another run stands beside it, so that its scales must not depend on the rules.
    pub is_compared: bool,
    /// How many times the usual number of items may be drawn of a large input.
    pub detail: f64,
}

impl Viewport {
    pub const fn sized(width: f64, height: f64) -> Self {
        Self { width, height, scrolls: false, editing: false, conceals: false, is_compared: false, detail: 1.0 }
    }

    pub fn is_narrow(&self) -> bool {
        self.width < 520.0
    }

    pub fn margin(&self) -> f64 {
        if self.is_narrow() { 8.0 } else { 20.0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    /// Back to front. The order stays the same between steps, or marks would jump rather than glide.
    pub marks: Vec<Mark>,
    /// The state, for those who cannot see the picture.
    pub description: String,
    /// Other views on offer, and whether each is on.
    pub switches: Vec<(Button, bool)>,
    pub legend: Vec<Meaning>,
    /// How to edit in this picture; empty if it cannot be.
    pub editing_help: &'static str,
    /// Whether only a part of the input is drawn, so that [`FIND`] is worth offering.
    pub is_partial: bool,
}

/// What a tone stands for: its class, a word and a sentence.
pub type Meaning = (&'static str, &'static str, &'static str);

/// A group of shapes that keeps its identity from step to step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mark {
    pub key: String,
    pub x: f64,
    pub y: f64,
    /// Classes of the style sheet, which set its colours.
    pub tone: &'static str,
    pub shapes: Vec<Shape>,
    /// The tokens of the items that it stands for.
    pub item: String,
    pub tip: String,
    pub control: Option<Control>,
}

/// Coordinates are relative to the mark. A text's `y` is its middle.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Rect { x: f64, y: f64, width: f64, height: f64, class: &'static str },
    Circle { radius: f64, class: &'static str },
    Path { data: String, class: &'static str },
    Text { x: f64, y: f64, size: f64, text: String, class: &'static str },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    pub label: String,
    pub action: Gesture,
}

pub type Point = (f64, f64);

impl Shape {
    /// The SVG element's name, its attributes and its text.
    pub fn element(&self) -> (&'static str, Vec<(&'static str, String)>, Option<&str>) {
        let (name, numbers, class, text): (_, &[(&'static str, f64)], _, _) = match self {
            Self::Rect { x, y, width, height, class } => (
                "rect",
                &[
                    ("x", *x),
                    ("y", *y),
                    ("width", *width),
                    ("height", *height),
                    ("rx", (width.min(*height) / 4.0).min(6.0)),
                ],
                class,
                None,
            ),
            Self::Circle { radius, class } => ("circle", &[("r", *radius)], class, None),
            Self::Text { x, y, size, text, class } => {
                ("text", &[("x", *x), ("y", *y), ("font-size", *size)], class, Some(text.as_str()))
            }
            Self::Path { data, class } => return ("path", vec![("class", (*class).into()), ("d", data.clone())], None),
        };
        (
            name,
            numbers.iter().map(|(name, value)| (*name, px(*value))).chain([("class", (*class).into())]).collect(),
            text,
        )
    }
}

impl Drawing {
    pub fn new(viewport: Viewport, legend: &[Meaning]) -> Self {
        Self { width: viewport.width, height: viewport.height, legend: legend.into(), ..Self::default() }
    }

    /// Adds a mark, to be given its shapes.
    pub fn mark(&mut self, key: &str, number: usize, (x, y): Point, tone: &'static str) -> &mut Mark {
        let index = self.marks.len();
        self.marks.push(Mark { key: format!("{key}{number}"), x, y, tone, ..Mark::default() });
        &mut self.marks[index]
    }

    /// A heading whose left end is at `at`.
    pub fn heading(&mut self, key: &str, at: Point, text: &str) -> &mut Mark {
        self.mark(key, 0, at, "").text((0.0, 0.0), 14.0, "start bold", text)
    }

    /// A button whose left end is at `at`. Gives its width.
    pub fn button(&mut self, key: &str, at: Point, text: &str, on: bool, edit: Edit) -> f64 {
        let width = text_width(text, 13.0) + 14.0;
        let mark = self.mark(key, 0, at, if on { "button on" } else { "button" });
        mark.rect((0.0, -13.0), (width, 26.0), "box").text((width / 2.0, 0.0), 13.0, "", text).press(text.into(), edit);
        width
    }

    /// Takes out the marks that wait for later steps, and everything that could change the run.
    pub fn conceal(&mut self) {
        self.marks.retain(|mark| !mark.tone.contains("hidden"));
        self.marks.iter_mut().for_each(|mark| mark.control = None);
        (self.switches, self.editing_help) = (Vec::new(), "");
    }

    /// The subject of the movable mark at a point, for a connection that ends there.
    pub fn landing(&self, (x, y): Point) -> Option<&Value> {
        let is_hit = |mark: &&Mark| {
            mark.shapes.iter().any(|shape| {
                matches!(shape, Shape::Rect { width, height, .. } if (x - mark.x).abs() <= width / 2.0 + 8.0 && (y - mark.y).abs() <= height / 2.0 + 8.0)
            })
        };
        self.marks.iter().filter(is_hit).find_map(|mark| match &mark.control.as_ref()?.action {
            Gesture::Move { subject, .. } => Some(subject),
            _ => None,
        })
    }

    pub fn switch(&mut self, label: &str, on: bool, option: &'static str, value: Value) {
        self.switches.push((Button::new(label, Edit::View(option, value)), on));
    }
}

impl Mark {
    pub fn rect(&mut self, (x, y): Point, (width, height): Point, class: &'static str) -> &mut Self {
        self.shapes.push(Shape::Rect { x, y, width: width.max(0.0), height: height.max(0.0), class });
        self
    }

    pub fn circle(&mut self, radius: f64, class: &'static str) -> &mut Self {
        self.shapes.push(Shape::Circle { radius, class });
        self
    }

    pub fn path(&mut self, data: String, class: &'static str) -> &mut Self {
        self.shapes.push(Shape::Path { data, class });
        self
    }

    pub fn line(&mut self, from: Point, to: Point, class: &'static str) -> &mut Self {
        self.path(path('M', &[from, to]), class)
    }

    /// An arrowhead at `tip`, coming from `from`.
    pub fn arrowhead(&mut self, from: Point, tip: Point) -> &mut Self {
        let base = toward(tip, from, 11.0);
        let (dx, dy) = ((tip.1 - base.1) * 0.45, (base.0 - tip.0) * 0.45);
        self.path(path('M', &[tip, (base.0 + dx, base.1 + dy), (base.0 - dx, base.1 - dy)]) + "Z", "head")
    }

    /// Centred, unless the class says `start` or `end`.
    pub fn text(&mut self, (x, y): Point, size: f64, class: &'static str, text: &str) -> &mut Self {
        if !text.is_empty() {
            self.shapes.push(Shape::Text { x, y, size, text: text.into(), class });
        }
        self
    }

    /// A text in a box of its own, centred on the mark.
    pub fn pill(&mut self, text: &str, size: f64) -> &mut Self {
        let (width, height) = (text_width(text, size) + 10.0, size + 8.0);
        self.rect((-width / 2.0, -height / 2.0), (width, height), "box thin").text(
            (0.0, 0.0),
            size,
            "mono tint bold",
            text,
        )
    }

    pub fn stands_for(&mut self, item: String, tip: String) -> &mut Self {
        (self.item, self.tip) = (item, tip);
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

//! A picture as plain data. Labs lay it out for the space they are given; the page only turns it into SVG.

use super::edit::{Button, Edit};
use super::error::Place;
use super::form::{Field, Kind, Shape as Layout};
use super::name::Name;
use super::value::{Value, list};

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

#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    Press(Edit),
    /// Picks one of several things that the page has put on offer.
    Choose(usize),
    /// Opens a text field for a number of the input.
    Type(Place, String),
    /// Drags, or moves by the arrow keys, one or two numbers.
    Slide {
        across: Option<Axis>,
        up: Option<Axis>,
    },
    /// Like `Slide`, for a position in thousandths of an area. The tool gets `[subject, x, y]`.
    Move {
        tool: &'static str,
        subject: Value,
        from: Point,
        area: Point,
    },
    /// Drags to, or is pressed before, another mark that moves. The tool gets both subjects.
    Connect {
        tool: &'static str,
        subject: Value,
    },
}

/// How a distance in the picture changes a whole number of the input.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub place: Place,
    pub value: f64,
    pub limit: f64,
    pub scale: Scale,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scale {
    /// Units for each pixel.
    Linear(f64),
    /// Values at their distances from the present one.
    Stops(Vec<(f64, f64)>),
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

impl Axis {
    fn set(&self, value: f64) -> Edit {
        Edit::Set(self.place, (value.round().clamp(0.0, self.limit) + 0.0).into())
    }

    fn dragged(&self, distance: f64) -> Edit {
        self.set(match &self.scale {
            Scale::Linear(per_pixel) => self.value + distance * per_pixel,
            Scale::Stops(stops) => {
                let nearest = stops.iter().min_by(|a, b| (a.0 - distance).abs().total_cmp(&(b.0 - distance).abs()));
                nearest.map_or(self.value, |stop| stop.1)
            }
        })
    }

    fn nudged(&self, steps: f64) -> Edit {
        let unit = if let Scale::Linear(per_pixel) = self.scale { per_pixel.round().max(1.0) } else { 1.0 };
        self.set(self.value + steps * unit)
    }
}

impl Gesture {
    /// The edit for a drag by so many pixels.
    pub fn dragged(&self, (dx, dy): Point) -> Option<Edit> {
        match self {
            Self::Slide { across, up } => {
                // A hand never moves quite straight, so only the main direction counts.
                let (dx, dy) = if across.is_some() && dx.abs() > dy.abs() { (dx, 0.0) } else { (0.0, dy) };
                let edits = across.iter().map(|axis| axis.dragged(dx)).chain(up.iter().map(|axis| axis.dragged(-dy)));
                Some(Edit::All(edits.collect()))
            }
            Self::Move { tool, subject, from, area } => {
                let share = |position: f64, whole: f64| (position / whole.max(1.0) * 1000.0).round().clamp(0.0, 1000.0);
                Some(Edit::Tool(tool, list![subject, share(from.0 + dx, area.0), share(from.1 + dy, area.1)]))
            }
            _ => None,
        }
    }

    /// The edit for an arrow key, given as a unit step.
    pub fn nudged(&self, (dx, dy): Point) -> Option<Edit> {
        match self {
            Self::Slide { across, .. } if dx != 0.0 => across.as_ref().map(|axis| axis.nudged(dx)),
            Self::Slide { up, .. } => up.as_ref().map(|axis| axis.nudged(-dy)),
            _ => self.dragged((dx * 16.0, dy * 16.0)),
        }
    }
}

/// An upper estimate of a text's width. It is close for the monospaced font.
pub fn text_width(text: &str, size: f64) -> f64 {
    text.chars().map(|c| if c < '\u{2e80}' { 0.61 } else { 1.1 }).sum::<f64>() * size
}

/// The text, cut to fit a width. The cut is in the middle, since long names and keys tend to differ at their ends.
pub fn fitted(text: &str, size: f64, width: f64) -> String {
    let (needed, chars) = (text_width(text, size), text.chars().count());
    if needed <= width + 0.01 || chars < 3 {
        return text.into();
    }
    let kept = ((chars as f64 * width / needed) as usize).max(2) - 1;
    text.chars().take(kept.div_ceil(2)).chain(['…']).chain(text.chars().skip(chars - kept / 2)).collect()
}

/// Breaks prose into lines that fit a width.
pub fn wrapped(text: &str, size: f64, width: f64) -> Vec<String> {
    // Proportional letters are narrower than the estimate.
    let size = size * 0.92;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if text_width(line, size) + text_width(word, size) + size / 2.0 <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(fitted(word, size, width)),
        }
    }
    lines
}

/// A coordinate, to a tenth of a pixel.
pub fn px(value: f64) -> String {
    let tenths = (value * 10.0).round() as i64;
    let sign = if tenths < 0 { "-" } else { "" };
    format!("{sign}{}.{}", tenths.abs() / 10, tenths.abs() % 10)
}

/// Path data: a command, then its points.
pub fn path(command: char, points: &[Point]) -> String {
    points.iter().fold(command.into(), |data: String, (x, y)| data + &px(*x) + " " + &px(*y) + " ")
}

/// The point at `distance` from `from`, on the way to `to`.
pub fn toward(from: Point, to: Point, distance: f64) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = (dx * dx + dy * dy).sqrt().max(0.001);
    (from.0 + dx / length * distance, from.1 + dy / length * distance)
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

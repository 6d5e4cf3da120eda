//! Fits a drawing for the margin to the lines as the editor has laid them out.

use faultline_core::picture::margin::{ROW, TOP, middle_of};
use faultline_core::picture::{Drawing, Mark, Shape, Style, Tone, px};

/// The lines that the editor has rendered, which are those in view and some around them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineTops {
    /// The number of the first of these lines, counted from 1.
    first: u32,
    /// The y at which each starts, and last that at which the last one ends.
    tops: Vec<f64>,
    shift: LineShift,
}

/// How the lines have moved since a picture was drawn: those after the first `unmoved` have gone down `by` lines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LineShift {
    unmoved: f64,
    by: f64,
}

impl LineShift {
    pub fn between(drawn: &str, typed: &str) -> Self {
        let (old, new) = (drawn.split('\n'), typed.split('\n'));
        let unmoved = old.clone().zip(new.clone()).take_while(|(one, other)| one == other).count();
        Self { unmoved: unmoved as f64, by: new.count() as f64 - old.count() as f64 }
    }

    fn apply(self, y: f64) -> f64 {
        let end = TOP + self.unmoved * ROW;
        if y > end { (y + self.by * ROW).max(end) } else { y }
    }
}

impl LineTops {
    /// Reads what the editor reports: the number of the first line and then the tops, between spaces.
    pub fn read(text: &str, shift: LineShift) -> Option<Self> {
        let mut numbers = text.split(' ').map(|number| number.parse::<u32>().ok());
        let first = numbers.next()??;
        let tops: Vec<f64> = numbers.map(|tenths| Some(f64::from(tenths?) / 10.0)).collect::<Option<_>>()?;
        (tops.len() > 1).then_some(Self { first, tops, shift })
    }

    /// Moves a y of the drawing to where it belongs. All that a wrapped line gains in height comes at the end of its
    /// row, so that what is drawn on a line stays beside its beginning.
    fn moved(&self, y: f64) -> f64 {
        let y = self.shift.apply(y);
        let rows = ((y - TOP) / ROW + 1e-6).floor() - f64::from(self.first - 1);
        let index = (rows.max(0.0) as usize).min(self.tops.len() - 1);
        y + self.tops[index] - (TOP + (f64::from(self.first - 1) + index as f64) * ROW)
    }

    /// Tells whether any of the y's from `top` to `bottom` is on these lines or next to them.
    fn is_near(&self, top: f64, bottom: f64) -> bool {
        let (top, bottom) = (self.shift.apply(top), self.shift.apply(bottom));
        bottom >= middle_of(self.first) - 2.0 * ROW && top <= middle_of(self.first + self.tops.len() as u32)
    }
}

/// Gives the drawing as it is shown in a margin of this width: with the editor's highlights carried on across it,
/// stretched where lines are wrapped, and without the marks that are far out of view.
pub fn fitted(drawing: &Drawing, width: f64, lines: Option<&LineTops>) -> Drawing {
    let Drawing { height, description, line_marks, marks, .. } = drawing;
    let width = drawing.width.max(width);
    let mut shown = Drawing { width, height: *height, description: description.clone(), ..Drawing::default() };
    for (index, lit) in line_marks.iter().filter(|mark| mark.words.is_none()).enumerate() {
        let mark = shown.mark("lit", index, (0.0, middle_of(lit.line)), Tone::of(lit.hue).inert());
        mark.rect((-ROW, -ROW / 2.0), (width + 2.0 * ROW, ROW), Style::WASH);
    }
    let highlights = std::mem::take(&mut shown.marks);
    let all = highlights.iter().chain(marks);
    shown.marks = match lines {
        Some(lines) => all.filter_map(|mark| stretched(mark, lines)).collect(),
        None => all.cloned().collect(),
    };
    shown.height = lines.map_or(*height, |lines| lines.moved(*height));
    shown
}

/// Returns None for a mark that is far out of view.
fn stretched(mark: &Mark, lines: &LineTops) -> Option<Mark> {
    let mut moved = Mark { y: lines.moved(mark.y), ..mark.clone() };
    let (mut top, mut bottom) = (f64::INFINITY, f64::NEG_INFINITY);
    let origin = moved.y;
    let mut place = |y: f64| {
        (top, bottom) = (top.min(mark.y + y), bottom.max(mark.y + y));
        lines.moved(mark.y + y) - origin
    };
    for shape in &mut moved.shapes {
        match shape {
            Shape::Rect { y, height, .. } => {
                let end = place(*y + *height);
                *y = place(*y);
                *height = end - *y;
            }
            Shape::Text { y, .. } => *y = place(*y),
            Shape::Circle { .. } => _ = place(0.0),
            // Path data has an x and a y in turn, and only an x can have a command before it.
            Shape::Path { data, .. } => {
                let part = |(index, part): (usize, &str)| match part.parse().ok() {
                    Some(y) if index % 2 == 1 => px(place(y)),
                    _ => part.into(),
                };
                *data = data.split(' ').enumerate().map(part).collect::<Vec<String>>().join(" ");
            }
        }
    }
    lines.is_near(top, bottom).then_some(moved)
}

//! Explains in words why a lifetime contains a point.

use super::state::PictureState;
use crate::why::Chain;
use faultline_base::words::count;
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Vec2, fitted, wrapped};

const LINE: f64 = 18.0;

/// Returns a heading, and a numbered line for each constraint that carries the point. Of a long chain, only the two
/// ends are given.
pub fn words(picture: &PictureState, most: usize) -> (String, Vec<(String, String)>) {
    let history = picture.history;
    let instance = &picture.history.instance;
    let (Some(reason), true) = (&picture.reason, picture.explains) else {
        return (
            "Why?".into(),
            vec![(String::new(), "Choose a cell or a lifetime to see how a point gets there.".into())],
        );
    };
    let lifetime = instance.lifetime(reason.lifetime);
    let point = instance.point(reason.point);
    let Some(Chain { origin, constraints }) = &picture.chain else {
        let cause =
            format!("No chain of constraints leads to {lifetime} from a lifetime that starts with point {point}.");
        return (format!("{lifetime} never contains point {point}"), vec![(String::new(), cause)]);
    };
    let heading = match (reason.is_held(history, picture.step), history.is_settled(picture.step)) {
        (true, _) => format!("Why does {lifetime} contain point {point}?"),
        (false, true) => format!("{lifetime} should contain point {point}"),
        (false, false) => format!("How point {point} can reach {lifetime}"),
    };
    let start =
        if instance.graph.live_at.has(*origin, reason.point) { "is live at" } else { "comes from the caller with" };
    let mut lines = vec![("1".into(), format!("{} {start} point {point}", picture.notes.title(*origin)))];
    let shown = if constraints.len() < most { constraints.len() } else { most.saturating_sub(2).max(1) };
    for (place, &index) in constraints
        .iter()
        .enumerate()
        .filter(|(place, _)| *place < shown / 2 || *place >= constraints.len() - shown.div_ceil(2))
    {
        if shown < constraints.len() && place == constraints.len() - shown.div_ceil(2) {
            lines.push(("…".into(), count(constraints.len() - shown, "more constraint")));
        }
        let constraint = instance.graph.constraints[index as usize];
        let verb = if (index as usize) < instance.graph.outlives_count { "outlives" } else { "equals" };
        let when = history
            .log
            .points
            .since(constraint.into, reason.point, picture.step)
            .map(|since| picture.when(since)[0].clone());
        let remark = picture
            .notes
            .position(index)
            .or(when)
            .unwrap_or_else(|| if history.is_settled(picture.step) { "never gained it" } else { "not yet" }.into());
        lines.push((
            if place < 98 { (place + 2).to_string() } else { "·".into() },
            format!("{} {verb} {} ({remark})", instance.lifetime(constraint.into), instance.lifetime(constraint.from)),
        ));
    }
    (heading, lines)
}

/// Draws the explanation, and returns the height that it took.
pub fn draw(drawing: &mut Drawing, picture: &PictureState, (left, top): Vec2, width: f64, height: f64) -> f64 {
    // A constraint from a dump has its place in the source too, and so takes two lines.
    let lines_each = if picture.notes.implied.is_some() { 2.0 } else { 1.0 };
    let (heading, lines) = words(picture, ((height - 28.0) / (lines_each * LINE + 6.0)) as usize);
    drawing.heading("why", (left, top + 10.0), &fitted(&heading, SMALL * 0.9, width));
    let mut y = top + 36.0;
    for (index, (number, text)) in lines.iter().enumerate() {
        let indent = if number.is_empty() { 0.0 } else { 28.0 };
        let mark = drawing.mark("because", index, (left + 10.0, y), Tone::NEUTRAL);
        if !number.is_empty() {
            mark.circle(11.0, Style::PLINTH).text((0.0, 0.0), SMALL, Style::MUTED, number);
        }
        for (row, line) in wrapped(text, SMALL, width - indent).iter().enumerate() {
            mark.text(
                (indent - 10.0, row as f64 * LINE),
                SMALL,
                if number.is_empty() { Style::START | Style::MUTED } else { Style::START },
                line,
            );
            y += LINE;
        }
        y += 6.0;
    }
    y - top - LINE / 2.0
}

//! Why a lifetime contains a point, in words.

use super::state::PictureState;
use crate::why::Chain;
use faultline_base::words::count;
use faultline_core::picture::{Drawing, SMALL, Style, Tone, Vec2, fitted, wrapped};

const LINE: f64 = 18.0;

/// A heading, and a line for each link. Of a long chain, only the two ends.
pub fn words(picture: &PictureState, most: usize) -> (String, Vec<(String, String)>) {
    let (history, instance) = (picture.history, &picture.history.instance);
    let (Some(reason), true) = (&picture.reason, picture.explains) else {
        return (
            "Why?".into(),
            vec![(String::new(), "Choose a cell or a lifetime to see how a point gets there.".into())],
        );
    };
    let (region, point) = (instance.region(reason.region), instance.point(reason.point));
    let Some(Chain { origin, links }) = &picture.chain else {
        let cause =
            format!("No chain of constraints leads to {region} from a lifetime that starts with point {point}.");
        return (format!("{region} never contains point {point}"), vec![(String::new(), cause)]);
    };
    let heading = match (reason.is_held(history, picture.step), history.is_settled(picture.step)) {
        (true, _) => format!("Why does {region} contain point {point}?"),
        (false, true) => format!("{region} should contain point {point}"),
        (false, false) => format!("How point {point} can reach {region}"),
    };
    let start =
        if instance.graph.demands.has(*origin, reason.point) { "is live at" } else { "comes from the caller with" };
    let mut lines = vec![("1".into(), format!("{} {start} point {point}", picture.notes.title(*origin)))];
    let shown = if links.len() < most { links.len() } else { most.saturating_sub(2).max(1) };
    for (place, &index) in
        links.iter().enumerate().filter(|(place, _)| *place < shown / 2 || *place >= links.len() - shown.div_ceil(2))
    {
        if shown < links.len() && place == links.len() - shown.div_ceil(2) {
            lines.push(("…".into(), count(links.len() - shown, "more constraint")));
        }
        let link = instance.graph.links[index as usize];
        let verb = if (index as usize) < instance.graph.edges { "outlives" } else { "equals" };
        let when =
            history.log.points.since(link.into, reason.point, picture.step).map(|since| picture.when(since)[0].clone());
        let remark = picture
            .notes
            .position(index)
            .or(when)
            .unwrap_or_else(|| if history.is_settled(picture.step) { "never gained it" } else { "not yet" }.into());
        lines.push((
            if place < 98 { (place + 2).to_string() } else { "·".into() },
            format!("{} {verb} {} ({remark})", instance.region(link.into), instance.region(link.from)),
        ));
    }
    (heading, lines)
}

/// Gives the height that it took.
pub fn draw(drawing: &mut Drawing, picture: &PictureState, (left, top): Vec2, width: f64, height: f64) -> f64 {
    // With its place in the source, a link takes two lines.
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

//! Regions by points: who holds which, and since when.

use super::state::PictureState;
use crate::base::{Edit, Name, Value, list};
use crate::labs::regions::input::Strategy;
use crate::labs::regions::view::{Brush, WHY};
use crate::picture::{Drawing, Hue, Style, Tone, Vec2, fitted, text_width};

pub const MOST_ROWS: usize = 8;
const HEADER: f64 = 44.0;

fn row_height(rows: usize) -> f64 {
    match rows {
        ..=3 => 30.0,
        4 => 31.0,
        5 => 28.0,
        _ => 24.0,
    }
}

pub fn height(regions: usize) -> f64 {
    HEADER + regions.min(MOST_ROWS) as f64 * row_height(regions) + 4.0
}

/// `count` places out of `total`, with `wanted` among them. It moves a page at a time, so that it seldom moves.
fn window(total: usize, count: usize, wanted: usize) -> std::ops::Range<usize> {
    let count = count.clamp(1, total.max(1));
    let start = (wanted / count * count).min(total.saturating_sub(count));
    start..(start + count).min(total)
}

/// Shows `most_rows` of `regions`. `brush` is the kind of point that a press toggles while editing.
pub fn draw(
    drawing: &mut Drawing,
    picture: &PictureState,
    (regions, most_rows): (&[u32], usize),
    (left, top): Vec2,
    width: f64,
    brush: Brush,
) {
    let (instance, editing) = (&picture.history.instance, picture.viewport.editing);
    let wanted =
        picture.reason.as_ref().map(|reason| reason.region).filter(|_| picture.is_chosen).or(picture.busy_region());
    let rows = &regions
        [window(regions.len(), most_rows, regions.iter().position(|&region| Some(region) == wanted).unwrap_or(0))];
    let gutter = rows
        .iter()
        .map(|&region| text_width(&instance.region(region).to_string(), 14.0) + 10.0)
        .fold(30.0, f64::max)
        .min(84.0);

    let wanted = picture.reason.as_ref().map_or(0, |reason| picture.order.rank[reason.point as usize] as usize);
    let widest = picture
        .order
        .points
        .iter()
        .skip(wanted.saturating_sub(6))
        .take(12)
        .map(|&point| text_width(&instance.point(point).to_string(), 13.0) + 6.0);
    let fit = ((width - gutter) / widest.fold(26.0, f64::max).min(90.0)) as usize;
    let shown = &picture.order.points[window(instance.points.len(), fit.saturating_sub(editing.into()), wanted)];
    let mut columns: Vec<(Option<u32>, Name)> =
        shown.iter().map(|&point| (Some(point), instance.point(point).clone())).collect();
    if editing {
        let largest = instance
            .points
            .iter()
            .filter_map(|point| if let Name::Number(number) = point { Some(*number) } else { None })
            .next_back();
        columns.push((None, Name::Number(largest.map_or(1, |largest| largest + 1))));
    }
    let (pitch, height) = (((width - gutter) / columns.len().max(1) as f64).min(92.0), row_height(most_rows));

    let title =
        match (shown.len() < instance.points.len() || rows.len() < instance.graph.regions, picture.history.strategy) {
            _ if columns.is_empty() => "There are no points",
            (true, _) => "Who holds which point (a part)",
            _ if width < 330.0 => "Who holds which point",
            (_, Strategy::Passes) => "Who holds which point, since which pass",
            _ => "Who holds which point, since which step",
        };
    drawing.heading("grid", (left, top + 10.0), title);
    for (index, (point, name)) in columns.iter().enumerate() {
        let word = if point.is_some() { "point" } else { "new" };
        let label = Some(format!("{word} {name}"))
            .filter(|label| text_width(label, 12.0) < pitch && matches!(name, Name::Number(_)));
        let mark = drawing.mark(
            "point",
            index,
            (left + gutter + (index as f64 + 0.5) * pitch, top + HEADER - 11.0),
            Tone::NEUTRAL,
        );
        mark.text((0.0, 0.0), 13.0, Style::MUTED, &label.unwrap_or_else(|| fitted(&name.to_string(), 13.0, pitch)));
        mark.stands_for(format!("p{}", name.token()), String::new());
    }
    for (row, &region) in rows.iter().enumerate() {
        let (name, y) = (instance.region(region), top + HEADER + (row as f64 + 0.5) * height);
        let mark = drawing.mark("row", row, (left, y), Tone::NEUTRAL).text(
            (0.0, 0.0),
            14.0,
            Style::START | Style::MONO,
            &fitted(&name.to_string(), 14.0, gutter - 6.0),
        );
        mark.stands_for(name.token(), String::new());
        for (column, (point, point_name)) in columns.iter().enumerate() {
            let (tone, [long, short]) =
                point.map_or((Tone::EMPTY, [String::new(), String::new()]), |point| cell(picture, region, point));
            let text = if text_width(&long, 12.0) < pitch - 10.0 { &long } else { &short };
            let mark =
                drawing.mark("cell", row * 100 + column, (left + gutter + (column as f64 + 0.5) * pitch, y), tone);
            let is_explained = picture.is_chosen
                && picture
                    .reason
                    .as_ref()
                    .is_some_and(|reason| (reason.region, Some(reason.point)) == (region, *point));
            mark.rect(
                (2.0 - pitch / 2.0, 1.5 - height / 2.0),
                (pitch - 4.0, height - 3.0),
                if is_explained { Style::BOX | Style::THICK } else { Style::BOX | Style::THIN },
            );
            mark.text(
                (0.0, 0.0),
                13.0,
                if tone.hue == Hue::Broken { Style::TINT } else { Style::PLAIN },
                &fitted(text, 12.0, pitch - 4.0),
            );
            let told = format!("{name}, point {point_name}: {}", if long.is_empty() { "not held" } else { &long });
            mark.stands_for(format!("{} p{}", name.token(), point_name.token()), told.clone());
            if editing {
                let toggle =
                    Edit::Toggle { field: brush.key().into(), item: name.spelling(), member: point_name.into() };
                mark.press(format!("Toggle {} for {told}", brush.key()), toggle);
            } else {
                mark.press(
                    format!("Explain {told}"),
                    Edit::View(WHY.key.into(), if is_explained { Value::Null } else { list![list![name, point_name]] }),
                );
            }
        }
    }
}

/// A cell's tone, and its text in a long and a short form.
fn cell(picture: &PictureState, region: u32, point: u32) -> (Tone, [String; 2]) {
    let (history, graph) = (picture.history, &picture.history.instance.graph);
    let is_forbidden = graph.forbidden.has(region, point);
    let seed = match (graph.demands.has(region, point), graph.universal.has(region, point)) {
        (true, _) => Some(["demand", "D"]),
        (_, true) => Some(["universal", "U"]),
        _ => None,
    };
    let Some(since) = history.log.points.since(region, point, picture.step) else {
        let (tone, words) = match seed {
            Some(words) => (if is_forbidden { Tone::BROKEN.void() } else { Tone::HELD.void() }, words),
            None if history.is_settled(picture.step) && history.least().holds(region, point) => {
                (Tone::BROKEN.void(), ["missing", "?"])
            }
            None if is_forbidden => (Tone::BROKEN.void().plain(), ["forbidden", "⊘"]),
            None => (Tone::EMPTY, ["", ""]),
        };
        return (tone, words.map(Into::into));
    };
    let words = seed.map_or_else(|| picture.when(since), |words| words.map(Into::into));
    match since == picture.step {
        _ if is_forbidden => (Tone::BROKEN, [format!("✕ {}", words[0]), "✕".into()]),
        true => (Tone::NOW, words),
        false => (Tone::HELD, words),
    }
}

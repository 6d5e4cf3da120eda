//! A whole GC log: the bytes of each age, and the JVM's threshold beside the model's.

use super::import::Import;
use crate::engine::drawing::{Drawing, Gesture, Meaning, Viewport, path};
use crate::engine::words::{count, grouped, number};

const LEGEND: &[Meaning] = &[
    (
        "held",
        "bytes",
        "The bytes of one age in one collection. The deeper the colour, the larger their share of the desired size.",
    ),
    ("promoted", "JVM", "The threshold that the JVM printed."),
    ("ink void", "model", "The threshold that the current rules give for the same table."),
    ("broken", "differs", "A collection in which the two are not the same."),
];
/// Shares of the desired size. Each one that an age passes lays on one more coat of colour.
const SHADES: [f64; 4] = [0.0, 0.08, 0.2, 0.45];
/// Of a longer log, evenly spaced tables are drawn; the thresholds are all there.
const MOST_TABLES: usize = 400;
const MOST_BUTTONS: usize = 80;

pub fn draw(log: &Import, model: &[Option<f64>], viewport: Viewport) -> Drawing {
    let mut drawing = Drawing::new(viewport, LEGEND);
    let (scenes, margin) = (log.scenes(), viewport.margin());
    let (left, top, bottom) = (margin + 24.0, 52.0, viewport.height - 44.0);
    let oldest = scenes.iter().filter_map(|scene| scene.get("input").get("max_threshold").number()).fold(1.0, f64::max);
    let (pitch, row) = ((viewport.width - margin - left) / scenes.len() as f64, (bottom - top) / (oldest + 1.0));
    let (x, y) = (|index: usize| left + index as f64 * pitch, |age: f64| bottom - age.min(oldest + 1.0) * row);
    drawing.heading("title", (margin, 14.0), "Bytes by age, and the threshold");

    let stride = scenes.len().div_ceil(MOST_TABLES);
    for (coat, share) in SHADES.into_iter().enumerate() {
        let mut cells = String::new();
        for (index, input) in scenes.iter().map(|scene| scene.get("input")).enumerate().step_by(stride) {
            let least = input.get("capacity").number().unwrap_or(0.0) / 2.0 * share;
            let ages = input.get("survivors").items().iter().filter(|row| row.at(2).number() > Some(least));
            for age in ages.filter_map(|row| row.at(1).number()) {
                let (from, to) = (x(index), x((index + stride).min(scenes.len())));
                cells += &path('M', &[(from, y(age)), (to, y(age)), (to, y(age + 1.0)), (from, y(age + 1.0))]);
            }
        }
        drawing.mark("ages", coat, (0.0, 0.0), "").path(cells, "heat");
    }
    for age in (0..=oldest as usize).step_by((18.0 / row).ceil() as usize) {
        drawing.mark("age", age, (left - 6.0, y(age as f64 + 0.5)), "").text(
            (0.0, 0.0),
            13.0,
            "end muted",
            &age.to_string(),
        );
    }
    let steps = |threshold: &dyn Fn(usize) -> Option<f64>| {
        let levels = (0..scenes.len()).filter_map(|index| Some((index, y(threshold(index)? + 0.5))));
        path('M', &levels.flat_map(|(index, level)| [(x(index), level), (x(index + 1), level)]).collect::<Vec<_>>())
    };
    drawing.mark("jvm", 0, (0.0, 0.0), "promoted").path(steps(&|index| log.recorded(index)), "wire thick");
    drawing.mark("model", 0, (0.0, 0.0), "ink").path(steps(&|index| model[index]), "wire dashed");
    let axis = drawing.mark("axis", 0, (0.0, bottom), "").line((left, 0.0), (x(scenes.len()), 0.0), "wire");
    axis.text((left, 14.0), 13.0, "start muted", log.label(0)).text(
        (x(scenes.len()), 14.0),
        13.0,
        "end muted",
        log.label(scenes.len() - 1),
    );
    axis.text((viewport.width / 2.0, 32.0), 13.0, "muted", "Choose a collection to step through it");

    let (each, differs) = (scenes.len().div_ceil(MOST_BUTTONS), |index: &usize| model[*index] != log.recorded(*index));
    for start in (0..scenes.len()).step_by(each) {
        let group = start..(start + each).min(scenes.len());
        let (index, width) = (group.clone().find(differs).unwrap_or(start), group.len() as f64 * pitch);
        let [theirs, ours] =
            [log.recorded(index), model[index]].map(|threshold| threshold.map_or("none".into(), number));
        let told = format!("{}: JVM {theirs}, model {ours}", log.label(index));
        let mark = drawing.mark("choose", start, (x(start), top), "broken").rect(
            (0.0, -22.0),
            (width, bottom - top + 22.0),
            "hit",
        );
        mark.text((width / 2.0, -11.0), 13.0, "tint bold", if differs(&index) { "✕" } else { "" });
        mark.stands_for(String::new(), told.clone()).control(told, Gesture::Choose(index));
    }
    drawing.description = describe(log, (0..scenes.len()).filter(differs).count());
    drawing
}

fn describe(log: &Import, differing: usize) -> String {
    let thresholds = || (0..log.scenes().len()).filter_map(|index| log.recorded(index));
    let course = match (thresholds().fold(f64::MAX, f64::min), thresholds().fold(0.0, f64::max)) {
        (lowest, highest) if lowest == highest => format!("stays at {}", number(lowest)),
        (lowest, highest) => format!("moves between {} and {}", number(lowest), number(highest)),
    };
    let verdict = match differing {
        0 => "These rules find the same one each time".into(),
        _ => format!("These rules find another one in {} of them, marked ✕", grouped(differing as u64)),
    };
    format!("Over {}, the JVM’s threshold {course}. {verdict}.", count(log.scenes().len(), "collection"))
}

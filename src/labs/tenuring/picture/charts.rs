//! The threshold and the bytes moved: for each collection, or for each value of one setting.

use super::{Moment, SHOW};
use crate::engine::drawing::{Drawing, Meaning, text_width};
use crate::engine::edit::Edit;
use crate::engine::trace::Recorder;
use crate::engine::words::{compact, grouped, listed};
use crate::engine::{Place, limits};
use crate::labs::tenuring::input::{CAPACITY, RATIO, Settings};
use crate::labs::tenuring::run::Tenured;
use crate::labs::tenuring::workload::{Collection, simulate};

/// More collections than this share bars.
const MOST_BARS: usize = 50;
const GUTTER: f64 = 40.0;

const LEGEND: &[Meaning] = &[
    ("now", "now", "The present collection, or the present value of the setting. Choose any other bar to go there."),
    (
        "held",
        "copied",
        "Bytes copied into the survivor space. Promoting too late copies the same bytes again and again.",
    ),
    ("promoted", "by age", "Bytes promoted because they reached the threshold."),
    ("promoted overflow", "by overflow", "Bytes promoted while still young, because the survivor space was full."),
    ("ink", "died old", "Bytes that died after promotion. Promoting too early fills the old generation with them."),
];

#[derive(Clone, Copy, Default)]
pub struct Figures {
    threshold: u64,
    copied: u64,
    by_age: u64,
    by_overflow: u64,
    died_old: u64,
}

impl Figures {
    /// The sums over some collections as far as they have got by a step, with their lowest threshold.
    fn of(collections: &[Collection], step: usize) -> Self {
        let begun = collections.iter().filter(|collection| collection.first_step <= step);
        let thresholds =
            begun.clone().filter_map(|one| one.books.threshold.filter(|(found, _)| *found as usize <= step));
        let mut sums =
            Self { threshold: thresholds.map(|(_, threshold)| threshold).min().unwrap_or(0).into(), ..Self::default() };
        for collection in begun {
            let promoted = collection.books.promoted.bytes_at(step);
            sums.copied += collection.books.kept.bytes_at(step);
            sums.by_age += promoted.min(collection.by_age());
            sums.by_overflow += promoted.saturating_sub(collection.by_age());
            sums.died_old += collection.died_old;
        }
        sums
    }

    fn describe(&self) -> String {
        let [copied, by_age, by_overflow, died] =
            [self.copied, self.by_age, self.by_overflow, self.died_old].map(grouped);
        format!(
            "threshold {}, {copied} B copied, {by_age} B promoted by age, {by_overflow} B by overflow, {died} B died after promotion",
            self.threshold
        )
    }
}

/// For each value of the setting; none where the run halts.
pub struct Sweep(Vec<(u64, Option<Figures>)>);

struct Bar {
    label: String,
    title: String,
    /// At the end, which is drawn faintly, and at this step.
    figures: Option<[Figures; 2]>,
    is_current: bool,
    edit: Edit,
}

pub fn over_time(drawing: &mut Drawing, moment: &Moment) {
    let history = &moment.run.history;
    let each = history.len().div_ceil(MOST_BARS);
    let bar = |(index, group): (usize, &[Collection])| {
        let first = index * each + 1;
        Bar {
            label: first.to_string(),
            title: if each == 1 {
                format!("Collection {first}")
            } else {
                format!("Collections {first} to {}", first + group.len() - 1)
            },
            figures: Some([usize::MAX, moment.step].map(|step| Figures::of(group, step))),
            is_current: moment.step > 0 && moment.index / each == index,
            edit: Edit::All(vec![Edit::Seek(group[0].first_step), Edit::View(SHOW.key, "collection".into())]),
        }
    };
    let bars: Vec<Bar> = history.chunks(each).enumerate().map(bar).collect();
    draw(
        drawing,
        moment,
        &bars,
        if each == 1 { "Threshold" } else { "Lowest threshold" },
        "collection: choose one to step into it",
    );
}

fn run_sweep(run: &Tenured, of_ratio: bool) -> Sweep {
    let settings = run.input.settings;
    let mut values: Vec<u64> = match of_ratio {
        true => {
            (0..=10).map(|tenth| tenth * settings.ratio.div_ceil(100).max(1) * 10).chain([settings.ratio]).collect()
        }
        false => (1..=12)
            .map(|fifth| (settings.capacity.max(5) * fifth / 5).min(limits::BYTES))
            .chain([settings.capacity])
            .collect(),
    };
    let own = values.pop().unwrap_or(0);
    if let Err(place) = values.binary_search(&own) {
        values.insert(place, own);
    }
    values.dedup();
    let figures = |value| {
        let settings =
            if of_ratio { Settings { ratio: value, ..settings } } else { Settings { capacity: value, ..settings } };
        let mut history = Vec::new();
        let outcome = simulate(&run.input, settings, &run.program, &mut history, &mut Recorder::counting());
        (value, outcome.ok().map(|()| Figures::of(&history, usize::MAX)))
    };
    Sweep(values.into_iter().map(figures).collect())
}

pub fn sweep(drawing: &mut Drawing, moment: &Moment, of_ratio: bool) {
    let (run, settings) = (moment.run, moment.run.input.settings);
    let (field, own) = if of_ratio { (&RATIO, settings.ratio) } else { (&CAPACITY, settings.capacity) };
    let bar = |&(value, figures): &(u64, Option<Figures>)| Bar {
        label: compact(value),
        title: format!("{} {}", field.label, grouped(value)),
        figures: figures.map(|figures| [figures; 2]),
        is_current: value == own,
        edit: Edit::Set(Place::field(field.key), value.into()),
    };
    let bars: Vec<Bar> =
        run.sweeps[usize::from(of_ratio)].get_or_init(|| run_sweep(run, of_ratio)).0.iter().map(bar).collect();
    let threshold = if run.input.workload.is_some() { "Lowest threshold" } else { "Threshold" };
    draw(drawing, moment, &bars, threshold, &format!("{}: choose one to use it", field.label.to_ascii_lowercase()));
}

type Series = (fn(&Figures) -> u64, &'static str);

fn draw(drawing: &mut Drawing, moment: &Moment, bars: &[Bar], threshold: &str, axis: &str) {
    let rows: [(&str, &[Series]); 4] = [
        (threshold, &[(|figures| figures.threshold, "")]),
        ("Bytes copied", &[(|figures| figures.copied, "held")]),
        (
            "Bytes promoted",
            &[(|figures| figures.by_age, "promoted"), (|figures| figures.by_overflow, "promoted overflow")],
        ),
        ("Bytes that died after promotion", &[(|figures| figures.died_old, "ink")]),
    ];
    let rows = &rows[..if moment.run.input.workload.is_some() { 4 } else { 3 }];
    let (margin, bottom) = (moment.viewport.margin(), drawing.height - 44.0);
    let (left, row_height) =
        (margin + if moment.viewport.is_narrow() { 0.0 } else { GUTTER / 2.0 }, bottom / rows.len() as f64);
    let pitch = (drawing.width - left - margin) / bars.len().max(1) as f64;
    let widest = bars.iter().map(|bar| text_width(&bar.label, 13.0)).fold(0.0, f64::max);
    let every = ((widest + 4.0) / pitch).ceil() as usize;

    for (index, bar) in bars.iter().enumerate() {
        let told = format!(
            "{}: {}",
            bar.title,
            bar.figures.map_or("the run does not finish".into(), |figures| figures[0].describe())
        );
        let mark =
            drawing.mark("choose", index, (left + index as f64 * pitch, 0.0), if bar.is_current { "now" } else { "" });
        mark.rect((0.0, 2.0), (pitch, bottom + 22.0), if bar.is_current { "shade" } else { "hit" });
        mark.text(
            (pitch / 2.0, bottom + 13.0),
            13.0,
            if bar.is_current { "tint bold" } else { "muted" },
            if index.is_multiple_of(every) { &bar.label } else { "" },
        );
        mark.text((pitch / 2.0, bottom - 12.0), 14.0, "bold", if bar.figures.is_none() { "!" } else { "" });
        mark.stands_for(String::new(), told.clone()).press(told, bar.edit.clone());
    }
    for (row, (title, series)) in rows.iter().enumerate() {
        let baseline = (row + 1) as f64 * row_height;
        let sum = |figures: &Figures| series.iter().map(|(value, _)| value(figures)).sum::<u64>();
        let most = bars.iter().filter_map(|bar| bar.figures).map(|figures| sum(&figures[0])).max().unwrap_or(0);
        let (scale, width) = ((row_height - 46.0) / most.max(1) as f64, (pitch * 0.7).min(56.0));
        let has_room = text_width(&compact(most), 13.0) < pitch;
        let title = if has_room { (*title).into() } else { format!("{title} (at most {})", compact(most)) };
        drawing.heading(&format!("title{row}"), (margin, baseline - row_height + 17.0), &title).tone = "inert";
        drawing.mark("baseline", row, (left, baseline), "inert").line(
            (0.0, 0.0),
            (pitch * bars.len() as f64, 0.0),
            "wire",
        );
        for (index, [at_end, now]) in bars.iter().enumerate().filter_map(|(index, bar)| Some((index, bar.figures?))) {
            let at = (left + (index as f64 + 0.5) * pitch, baseline);
            let (whole, figure) = (sum(&at_end) as f64 * scale, compact(sum(&at_end)));
            let figure = if has_room && (row == 0 || whole > 0.0) { &figure } else { "" };
            drawing.mark(&format!("figure{row}-"), index, at, "").text((0.0, -whole - 9.0), 13.0, "mono muted", figure);
            let mut floor = 0.0;
            for (part, (value, tone)) in series.iter().enumerate() {
                let mark = drawing.mark(&format!("part{row}-{part}-"), index, at, tone);
                for (figures, class) in [(&at_end, "box thin inert faded"), (&now, "box inert")] {
                    let height = value(figures) as f64 * scale;
                    mark.rect((-width / 2.0, -floor - height), (width, height), class);
                }
                floor += value(&at_end) as f64 * scale;
            }
        }
    }
    drawing.mark("axis", 0, (drawing.width / 2.0, bottom + 34.0), "").text((0.0, 0.0), 13.0, "muted", axis);
    drawing.legend = LEGEND[..rows.len() + 1].into();
    drawing.description = listed(
        bars.iter()
            .filter_map(|bar| Some(format!("{}: {}", bar.title, bar.figures?[0].describe())))
            .collect::<Vec<_>>()
            .into_iter(),
        14,
    );
}

//! The settings that are tuned by hand, each with its flag in the JVM.

use super::schema::{CAPACITY, HOTSPOT, MAX_THRESHOLD, OBJECTS, RATIO, SIMPLIFIED, SURVIVORS, TIMING, is_workload};
use super::sweep::{SizedLifespan, TunedSetting, USUAL_AGES, USUAL_RATIOS, roomy_capacity};
use super::view::{SHOW, View};
use faultline_base::number::short_bytes;
use faultline_base::{Button, Draft, Edit, Value, ViewOptions};
use faultline_core::draft::typed::from_options;
use faultline_core::lab::{Choice, Slider};

pub static SLIDERS: &[Slider] = &[
    Slider {
        field: &CAPACITY,
        name: "Survivor space",
        reach: |draft| roomy_capacity(lives(draft)),
        shown: short_bytes,
        flag: |_| "a lower -XX:SurvivorRatio makes it larger".into(),
        is_essential: is_workload,
    },
    Slider {
        field: &RATIO,
        name: "Target survivor ratio",
        reach: |_| USUAL_RATIOS,
        shown: |percent| format!("{percent}%"),
        flag: |percent| format!("-XX:TargetSurvivorRatio={percent}"),
        is_essential: |_| true,
    },
    Slider {
        field: &MAX_THRESHOLD,
        name: "Max tenuring threshold",
        reach: |_| USUAL_AGES,
        shown: |age| age.to_string(),
        flag: |age| format!("-XX:MaxTenuringThreshold={age}"),
        is_essential: is_workload,
    },
];

pub static CHOICES: &[Choice] =
    &[Choice { field: &TIMING, options: &[(HOTSPOT, "HotSpot"), (SIMPLIFIED, "Simplified")] }];

fn lives(draft: &Draft) -> impl Iterator<Item = SizedLifespan> {
    let whole = |cell: &Value| cell.number().map(|number| number as u64);
    let time = move |cell: &Value| whole(cell).map_or(usize::MAX, |time| time.min(u32::MAX.into()) as usize);
    let objects = draft.get(OBJECTS.key).items().iter();
    let survivors = draft.get(SURVIVORS.key).items().iter();
    let objects = objects.map(move |row| SizedLifespan {
        size: whole(row.at(1)).unwrap_or(0),
        birth: time(row.at(2)),
        death: time(row.at(3)),
    });
    objects.chain(survivors.map(move |row| SizedLifespan::of_survivor(whole(row.at(2)).unwrap_or(0))))
}

fn charted_setting(view: &ViewOptions) -> Option<TunedSetting> {
    from_options::<View>(view).show.and_then(TunedSetting::shown_by)
}

pub fn chart_button(draft: &Draft, view: &ViewOptions) -> Option<Button> {
    let (label, chart) = match charted_setting(view) {
        Some(_) => ("Back to the memory", Value::Null),
        None => ("Chart the costs", Value::of(&TunedSetting::Ratio.chart())),
    };
    is_workload(draft).then(|| Button::new(label, Edit::View(SHOW.key.into(), chart)))
}

/// If the costs are being charted, switches the chart to the setting that has just been changed.
pub fn follow_the_change(before: &Draft, after: &Draft, view: &mut ViewOptions) {
    let changed = TunedSetting::ALL
        .into_iter()
        .find(|tuned_setting| before.get(tuned_setting.field().key) != after.get(tuned_setting.field().key));
    if let Some(changed) = changed.filter(|_| charted_setting(view).is_some()) {
        view.set(SHOW.key, Value::of(&changed.chart()));
    }
}

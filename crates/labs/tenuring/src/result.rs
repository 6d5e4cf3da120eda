//! What a finished run gives: for the API, and in words for the page.

use super::collection::Collection;
use super::estimate::{Bounds, CostRanges};
use super::history::{GcHistory, Totals};
use super::instance::{Instance, Object};
use super::output::{CollectionFigures, CollectionOutput, Output, WorkloadOutput};
use faultline_base::Name;
use faultline_base::number::grouped;
use faultline_base::sorting::sorted_by;
use faultline_base::words::listed;
use faultline_core::run::{ResultRow, RowTone, SideRow, SideTable};

pub fn output(history: &GcHistory) -> Output {
    let last = &history.collections[history.collections.len() - 1];
    let promoted = history.collections.iter().flat_map(|one| one.objects_in(&one.placements.promoted));
    let end = CollectionOutput {
        threshold: last.final_threshold(),
        promoted: sorted_ids(&history.instance, promoted),
        kept: sorted_ids(&history.instance, last.objects_in(&last.placements.kept)),
        used: last.bytes_copied(),
    };
    match history.instance.workload {
        None => Output::Collection(end),
        Some(_) => {
            Output::Workload(WorkloadOutput { end, collections: history.collections.iter().map(figures).collect() })
        }
    }
}

fn sorted_ids<'a>(instance: &Instance, objects: impl Iterator<Item = &'a Object>) -> Vec<Name> {
    let objects = sorted_by(&objects.collect::<Vec<_>>(), |object| object.rank);
    objects.into_iter().map(|object| instance.id(object).clone()).collect()
}

fn figures(collection: &Collection) -> CollectionFigures {
    CollectionFigures {
        threshold: collection.final_threshold(),
        born: collection.born,
        copied: collection.bytes_copied(),
        promoted_by_age: collection.bytes_by_age(),
        promoted_by_overflow: collection.bytes_by_overflow(),
        died_young: collection.died_young,
        died_after_promotion: collection.died_old,
    }
}

pub fn rows(history: &GcHistory) -> Vec<ResultRow> {
    let (Output::Collection(end) | Output::Workload(WorkloadOutput { end, .. })) = output(history) else {
        return Vec::new();
    };
    let ids =
        |label, ids: &[Name]| ResultRow::new(label, listed(ids.iter().map(Name::to_string), 12)).standing_for(ids);
    let thresholds: Vec<u32> = history.collections.iter().map(Collection::final_threshold).collect();
    let threshold =
        ResultRow::new("threshold", listed(thresholds.iter().map(u32::to_string), 8)).standing_for(&thresholds);
    let objects = [threshold, ids("promoted", &end.promoted), ids("kept", &end.kept)];
    if let Some(CostRanges { copied, promoted }) = history.forecast_costs() {
        let of_the_example = |mut row: ResultRow| {
            row.label += " (made up)";
            row
        };
        let costs = [("bytes copied", copied), ("bytes promoted", promoted), ("promoted too early", Bounds::UNKNOWN)];
        let costs = costs.map(|(label, bytes)| ResultRow::new(label, bytes.in_words()));
        return costs.into_iter().chain(objects.map(of_the_example)).collect();
    }
    let Totals { copied, by_age, by_overflow, died_old, .. } = Totals::of(&history.collections, usize::MAX);
    let sums: &[(&str, u64)] = match history.instance.workload {
        None => &[("bytes kept", copied)],
        Some(_) => &[
            ("bytes copied", copied),
            ("promoted by age", by_age),
            ("promoted by overflow", by_overflow),
            ("promoted too early", died_old),
        ],
    };
    let sums = sums.iter().map(|&(label, bytes)| ResultRow::new(label, grouped(bytes)));
    objects.into_iter().chain(sums).collect()
}

/// Counts how many of a JVM's thresholds an estimated workload also finds. They belong to its last collections.
pub fn agreeing(history: &GcHistory, printed: &[u32]) -> usize {
    let planned = history.instance.workload.as_ref().map_or(1, |workload| workload.collections);
    let own = history.collections.iter().skip(planned.saturating_sub(printed.len()));
    own.zip(printed).filter(|(own, printed)| own.threshold.is_some_and(|own| own.value == **printed)).count()
}

pub fn estimate_beside_the_log(history: &GcHistory, printed: &[u32]) -> SideTable {
    let same = format!("{} of {}", grouped(agreeing(history, printed) as u64), grouped(printed.len() as u64));
    SideTable::new(
        "Compared with the log",
        &["", "collections"],
        vec![SideRow::new(vec!["same threshold".into(), same], RowTone::Plain)],
    )
    .with_note(
        "With the log’s own settings, this says how well the made-up objects replay the log. It does not say how well they foretell other settings.",
    )
}

/// Makes the table that sets the run's threshold beside the one that a JVM printed.
pub fn beside_the_log(history: &GcHistory, printed: u64) -> SideTable {
    let own = history.collections[0].threshold.map(|found| u64::from(found.value));
    let (sign, tone) = if own == Some(printed) { ("✓", RowTone::Plain) } else { ("≠", RowTone::Differs) };
    let own = format!("{} {sign}", own.map_or("none".into(), |own| own.to_string()));
    let row = SideRow::new(vec!["threshold".into(), printed.to_string(), own], tone);
    SideTable::new("Compared with the log", &["", "JVM", "this lab"], vec![row])
        .with_note("A log shows which threshold the JVM chose for these ages, but not which objects it promoted.")
}

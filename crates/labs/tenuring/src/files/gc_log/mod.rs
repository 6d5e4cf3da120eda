//! Reads HotSpot's tenuring logs, from JDK 8 on. It makes a scene for each threshold whose age table the log holds.

mod collector;
mod entries;
mod items;
mod old_generation;
mod other_tools;
mod pairing;
mod warnings;

use crate::input::{Input, Settings, Survivor};
use crate::view::Recorded;
use collector::CollectorKind;
use entries::LogEntry;
use faultline_base::words::count;
use faultline_base::{Draft, Error, RealFigures, Result, Value, ViewOptions};
use faultline_core::lab::{FilePart, Imported};
use faultline_core::text::scan::Scan;
use items::{LogItemKind, THRESHOLD_LINE};
use pairing::{PairedThreshold, Pairing};
use warnings::{about_disagreements, about_maximum, about_pairing, about_restarts, about_skipped, about_the_end};

pub use pairing::PAIRING;

/// HotSpot's default `TargetSurvivorRatio`, in percent. A log does not state the real one.
pub const ASSUMED_RATIO: u64 = 50;
const ASSUMED: &str = "A log gives the desired size only, so the ratio is assumed to be 50% and the capacity twice \
                       the desired size. Each age is one survivor.";
const UNCONFIRMED: &str = "A log can confirm the threshold, but not which objects are promoted: HotSpot applies the \
    threshold at the next collection, to the objects that are still alive then.";

const UPSIDE_DOWN: &str = "The log has its newest line first, so it was read from the bottom up.";
const NO_THRESHOLD_YET: &str = "G1 works a threshold out from the table of the pause before, so the threshold printed here \
 does not belong to this table, and nothing is compared with the JVM. For that, give two pauses in a row.";

pub fn recognises(text: &str) -> bool {
    const MARKERS: [&str; 9] = [
        "CommandLine flags:",
        "garbage-first heap",
        THRESHOLD_LINE,
        "[GC ",
        "[Full GC",
        "[gc]",
        "[gc,",
        "[gc ",
        "] Using ",
    ];
    MARKERS.iter().any(|marker| text.contains(marker))
        || Scan::after_each(text, "Desired").any(|mut scan| scan.skip_words("survivor size").is_some())
        || Scan::after_each(text, "- age").any(|mut scan| scan.number::<u64>().is_some() && scan.skip(":").is_some())
        || Scan::after_each(text, " bytes,")
            .any(|mut scan| scan.number::<u64>().is_some() && scan.skip("total").is_some())
        || Scan::after_each(text, "GC(").any(|mut scan| scan.number::<u64>().is_some() && scan.0.starts_with(") Pause"))
        || other_tools::refusal(text).is_some()
        // Without its decorators, an excerpt has only the collection's number before what its collector prints.
        || Scan::after_each(text, "GC(").any(|mut scan| scan.number::<u64>().is_some() && scan.0.starts_with(") "))
            && CollectorKind::named_in(text).is_some()
}

pub fn read(text: &str, answer: Option<usize>) -> Result<Imported> {
    if let Some(refusal) = other_tools::refusal(text) {
        return Err(refusal);
    }
    let chosen = answer.map(|index| Pairing::ALL[index]);
    let text = &items::unescaped(text);
    let collector = CollectorKind::named_in(text);
    let mut items = items::find(text);
    let is_upside_down = items::is_upside_down(&items, text);
    let mut filled_lines =
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).map(|(number, _)| number);
    let last_line = if is_upside_down { filled_lines.next() } else { filled_lines.last() };
    if is_upside_down {
        items.reverse();
    }
    let entries = entries::read(&items, collector.is_some_and(CollectorKind::prints_tables), last_line.unwrap_or(0));
    let count_of = |is_counted: fn(&LogItemKind) -> bool| items.iter().filter(|item| is_counted(&item.kind)).count();
    let damaged = count_of(|kind| matches!(kind, LogItemKind::DamagedThreshold));
    let thresholds = entries.iter().filter(|entry| entry.printed.is_some()).count();
    if thresholds == 0 || entries.iter().all(|entry| entry.table().is_none()) {
        // Other collectors print lines that look like damaged rows.
        let damaged_rows = if thresholds > 0 { count_of(|kind| matches!(kind, LogItemKind::DamagedRow)) } else { 0 };
        return Err(match count_of(|kind| matches!(kind, LogItemKind::Row(_))) + damaged_rows {
            0 if collector.is_some_and(|collector| !collector.prints_tables()) => {
                collector::no_tables(collector, false)
            }
            0 if items.is_empty() && collector::has_no_collection(text) => collector::no_collection(),
            0 => collector::no_tables(collector, thresholds + damaged > 0),
            _ => incomplete(),
        });
    }
    let detected = Pairing::detect(&entries, collector);
    let pairing = chosen.or(detected).unwrap_or(Pairing::Own);
    let (paired_thresholds, skipped): (Vec<_>, Vec<_>) =
        pairing.paired_thresholds(&entries).into_iter().partition(|paired| paired.table.is_some());
    if paired_thresholds.is_empty() {
        return tables_alone(&entries).ok_or_else(incomplete);
    }

    let warnings = [
        is_upside_down.then(|| UPSIDE_DOWN.into()),
        about_pairing(chosen, detected),
        about_disagreements(&paired_thresholds, pairing),
        about_the_end(items.last().filter(|_| !is_upside_down).map_or("", |last| &text[last.at..]), &entries),
        about_skipped(&skipped, damaged),
        about_restarts(&entries),
        about_maximum(&paired_thresholds),
        Some(ASSUMED.into()),
        Some(UNCONFIRMED.into()),
    ];
    let by = collector.map(|collector| format!(" ({})", collector.name())).unwrap_or_default();
    let read = count(paired_thresholds.len(), "threshold");
    Ok(Imported {
        parts: paired_thresholds.iter().map(part).collect(),
        warnings: warnings.into_iter().flatten().collect(),
        summary: format!("Read a HotSpot GC log{by}: {read}, each with its age table."),
        is_ambiguous: detected.is_none(),
        // Only the Serial collector's log shows how the old generation grows. The others free parts of it as they go.
        about_the_whole: match collector {
            Some(CollectorKind::Serial) => old_generation::sizes(text, &paired_thresholds),
            _ => Value::Null,
        },
    })
}

/// Reads a log with a single pause of G1. Its table is whole, but the threshold that follows from it would be printed
/// only at the next pause.
fn tables_alone(entries: &[LogEntry]) -> Option<Imported> {
    let paired_thresholds = Pairing::Own.paired_thresholds(entries).into_iter().filter(|paired| paired.table.is_some());
    let parts: Vec<FilePart> =
        paired_thresholds.map(|paired| FilePart { recorded: RealFigures::default(), ..part(&paired) }).collect();
    let summary = format!("Read a HotSpot GC log (G1): {}.", count(parts.len(), "age table"));
    let warnings = vec![NO_THRESHOLD_YET.into(), ASSUMED.into()];
    (!parts.is_empty()).then_some(Imported {
        parts,
        summary,
        warnings,
        is_ambiguous: false,
        about_the_whole: Value::Null,
    })
}

fn incomplete() -> Error {
    Error::unreadable(format!(
        "this GC log has no “{THRESHOLD_LINE}” line together with its whole age table; it may be cut off, \
         so give a longer stretch of it"
    ))
}

fn part(paired: &PairedThreshold) -> FilePart {
    let printed = paired.printed;
    let table = paired.table.unwrap_or_default();
    let survivors = table.iter().map(|&(age, bytes)| Survivor::new(age as i64, age as u32, bytes));
    let settings = Settings::new(printed.desired * 100 / ASSUMED_RATIO, ASSUMED_RATIO, printed.maximum() as u32);
    FilePart {
        label: paired.label(),
        input: Draft::of(&Input::collection(survivors, settings)),
        view: ViewOptions::empty(),
        recorded: RealFigures::of(&Recorded { threshold: Some(printed.threshold), ..Recorded::default() }),
    }
}

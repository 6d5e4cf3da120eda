//! The warnings about a log that is ambiguous, incomplete or inconsistent.

use super::entries::LogEntry;
use super::pairing::{PairedThreshold, Pairing};
use faultline_base::number::grouped;
use faultline_base::words::{count, listed};

pub fn about_pairing(chosen: Option<Pairing>, detected: Option<Pairing>) -> Option<String> {
    match (chosen, detected) {
        (None, None) => Some(format!(
            "The pairing is ambiguous: the log does not name its collector. Each threshold was given {}. \
             If the log is from G1, choose the pairing “previous”.",
            Pairing::Own.describe()
        )),
        (Some(chosen), Some(detected)) if chosen != detected => Some(format!(
            "The chosen pairing was used, but the log shows that each threshold belongs to {}.",
            detected.describe()
        )),
        _ => None,
    }
}

pub fn about_disagreements(paired_thresholds: &[PairedThreshold], pairing: Pairing) -> Option<String> {
    let odd: Vec<&PairedThreshold> = paired_thresholds.iter().filter(|paired| paired.disagrees()).collect();
    let is_only_the_last = odd.first()?.entry.line == paired_thresholds.last()?.entry.line;
    let cause = if paired_thresholds.iter().all(|paired| paired.printed.is_never_tenure()) {
        "Every threshold is 16 of 16, which is what -XX:+NeverTenure prints whatever the table holds."
    } else if is_only_the_last && pairing == Pairing::Own {
        "That is the last entry, so its table may be cut off."
    } else {
        "The log may be spliced there, or some of it cut off: a missing stretch gives a threshold the wrong table."
    };
    let places = listed(odd.iter().map(|paired| paired.label()), 5);
    Some(format!("The JVM’s threshold does not follow from the age table at {places}. {cause}"))
}

/// Warns if the log seems to be cut off. `rest` is the text from the log's last item on. Most pastes lack the final
/// line break, so that alone means nothing. What counts is whether the last line ends as a row, an entry or the JVM's
/// closing summary does.
pub fn about_the_end(rest: &str, entries: &[LogEntry]) -> Option<String> {
    let unended = rest.rsplit('\n').next().unwrap_or_default().trim();
    // A log viewer's JSON or CSV has some signs of its own after the line.
    let line = unended.trim_end_matches(['"', ',', '}', ']']);
    let is_whole = line.is_empty()
        || ["total", "secs", "ms"].iter().any(|end| line.ends_with(end))
        || rest.contains("Metaspace  ");
    (!is_whole || entries.last()?.table().is_none())
        .then(|| "The log stops within a line or an entry, so its last entry may be cut off.".into())
}

pub fn about_skipped(skipped: &[PairedThreshold], unreadable: usize) -> Option<String> {
    let without_table = (!skipped.is_empty()).then(|| {
        let places = listed(skipped.iter().map(PairedThreshold::label), 5);
        format!("{} whose age table is missing or damaged ({places})", count(skipped.len(), "threshold"))
    });
    let broken = (unreadable > 0).then(|| count(unreadable, "damaged threshold line"));
    let parts: Vec<String> = without_table.into_iter().chain(broken).collect();
    (!parts.is_empty()).then(|| format!("Skipped {}.", parts.join(" and ")))
}

pub fn about_restarts(entries: &[LogEntry]) -> Option<String> {
    let line = entries.windows(2).find(|pair| !pair[1].follows(&pair[0]))?[1].line;
    Some(format!(
        "The collections’ numbers go back at line {}: the log is spliced, or holds several runs.",
        grouped(line as u64)
    ))
}

pub fn about_maximum(paired_thresholds: &[PairedThreshold]) -> Option<String> {
    let printed =
        paired_thresholds.iter().map(|paired| paired.printed).find(|one| one.printed_maximum > one.maximum())?;
    Some(format!(
        "The log’s maximum of {} was read as {}, where HotSpot’s age table ends.",
        printed.printed_maximum,
        printed.maximum()
    ))
}

//! The collector's checks, which report the breaches that have happened by a step.

use super::breaches::{Breach, CHECKS, Finding, ONE_SPACE_EACH, RIGHT_THRESHOLD};
use super::history::GcHistory;
use super::snapshot::Snapshot;
use faultline_base::words::listed;
use faultline_core::run::Check;

pub fn checks(snapshot: &Snapshot) -> Vec<Check> {
    let Snapshot { history, collection, step, .. } = *snapshot;
    let is_over = collection.is_over_at(step) || collection.survivors.is_empty();
    let judge = |(check, name)| {
        let found = history.findings(check, 0..=step);
        let breach = (!found.is_empty()).then(|| listed(found.iter().map(|finding| describe(history, finding)), 2));
        let pending = match check {
            ONE_SPACE_EACH if !is_over => Some("not all are placed yet".into()),
            RIGHT_THRESHOLD if collection.threshold_at(step).is_none() => Some("not found yet".into()),
            _ => None,
        };
        Check::judge(name, breach, pending)
    };
    CHECKS.into_iter().enumerate().map(judge).collect()
}

fn describe(history: &GcHistory, finding: &Finding) -> String {
    let who = finding.survivor.map(|survivor| history.instance.label(&survivor)).unwrap_or_default();
    let index = history.collection_at(finding.step as usize);
    let what = match finding.breach {
        Breach::Lost => format!("{who} is lost"),
        Breach::Twice => format!("{who} was copied twice"),
        Breach::Overfills => format!("{who} does not fit"),
        Breach::Threshold { expected } => {
            format!("it is {} but should be {expected}", history.collections[index].final_threshold())
        }
        Breach::PromotedEarly => format!("{who} was promoted while young, though it fits"),
        Breach::KeptTooLong => format!("{who} is old enough, but stayed in the survivor space"),
    };
    if history.instance.workload.is_some() { format!("{what} (collection {})", index + 1) } else { what }
}

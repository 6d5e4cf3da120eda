//! Runs the user's Python on one collection. Its result is checked, and its variables tell at which step each part of
//! that result came about.

use super::collection::{AtStep, Collection, Space};
use super::conditions::CODE_TEMPLATE;
use super::history::GcHistory;
use super::instance::Instance;
use super::limits::OLDEST_AGE;
use super::result;
use super::run::TenuringRecording;
use super::schema::SURVIVORS;
use super::search::{SingleCollections, SmallCollection};
use super::snapshot::{Focus, Snapshot};
use faultline_base::number::grouped;
use faultline_base::sentence::monospace;
use faultline_base::sorting::sorted_by;
use faultline_base::{Draft, Error, Name, OrHalt, Result, Value, list, sentence};
use faultline_core::python::interpreter::Transcript;
use faultline_core::python::interpreter::shapes::{Shaped, fields, list_of, unexpected, whole};
use faultline_core::python::{FIGURES, PythonDriver, Signature, Starter};
use faultline_core::run::Check;
use faultline_core::search::SearchSpace;
use faultline_core::search::space::Scope;
use std::collections::HashMap;

const TEMPLATE: &str = include_str!("starter.txt");

pub struct TenuringDriver {
    run: TenuringRecording,
    /// The bytes that the code says it has kept.
    used: u64,
}

/// What `solve` returns. The survivors are given by their rows.
struct PythonResult {
    threshold: u32,
    promoted: Vec<u32>,
    kept: Vec<u32>,
    used: u64,
}

/// Maps each survivor's id to its row in the input.
struct RowsById<'a>(HashMap<&'a Name, u32>);

impl PythonDriver for TenuringDriver {
    type Algorithm = crate::plain::TenuringAlgorithm;
    type Space = SingleCollections;

    const SIGNATURES: &'static [Signature] =
        &[Signature { name: "solve", parameters: &["survivors", "capacity", "ratio", "max_threshold"] }];
    const SCOPES: &'static [Scope<SmallCollection>] = SingleCollections::SCOPES;

    fn starter(_input: &Draft, starter: Starter) -> String {
        let is_old = match starter {
            Starter::Correct => "age >= threshold",
            Starter::Bug => "age > threshold",
            Starter::FailedFix => "age >= threshold - 1",
            Starter::Blank => return TEMPLATE.lines().take(3).chain(["    pass\n"]).collect::<Vec<_>>().join("\n"),
        };
        TEMPLATE.replace("IS_OLD", is_old)
    }

    fn check(instance: &Instance, _defines: &dyn Fn(&str) -> bool) -> Result<()> {
        let cause = "solve is for one list of survivors, and this input is a run over time; choose another example";
        if instance.workload.is_some() { Err(Error::invalid(cause)) } else { Ok(()) }
    }

    /// Reverses the rows, so that code which breaks ties by row, and not by id, is caught.
    fn varied(mut input: Draft) -> Draft {
        input.entry(SURVIVORS.key).items_mut().reverse();
        input
    }

    async fn drive(instance: Instance, transcript: &mut Transcript) -> (Self, OrHalt) {
        let settings = instance.settings;
        let survivors =
            instance.objects.iter().map(|object| list![instance.id(object), f64::from(object.age), object.size as f64]);
        let arguments = [
            survivors.collect(),
            (settings.capacity as f64).into(),
            (settings.ratio as f64).into(),
            f64::from(settings.max_threshold).into(),
        ];
        let rows = RowsById(instance.ids.iter().zip(0..).collect());
        transcript.phase("solve");
        let returned = transcript.call("solve", &arguments).await;
        let returned =
            returned.and_then(|returned| read(&returned, &rows).map_err(|cause| transcript.refuse("solve", &cause)));

        let mut collection = Collection::new(0, instance.objects.clone(), settings);
        collection.desired = Some(AtStep { step: 0, value: settings.true_desired() as f64 });
        if let Ok(returned) = &returned {
            fill_in(&mut collection, returned, &rows, transcript);
        }
        let run = TenuringRecording::of_other_code(GcHistory::new(instance, vec![collection]), CODE_TEMPLATE.correct());
        (Self { run, used: returned.as_ref().map_or(0, |returned| returned.used) }, returned.map(drop))
    }

    fn recording(&self) -> &TenuringRecording {
        &self.run
    }

    fn snapshot<'a>(&'a self, _transcript: &Transcript, step: usize) -> Snapshot<'a> {
        let collection = &self.run.history.collections[0];
        let spaces = [&collection.placements.kept, &collection.placements.promoted];
        let mut placed =
            spaces.into_iter().flat_map(|space| &space.0).filter(|placement| placement.step as usize == step);
        let focus = match (placed.next(), placed.next()) {
            (Some(only), None) if !collection.is_over_at(step) => Focus::Survivor(only.survivor as usize),
            _ => Focus::Nothing,
        };
        Snapshot::new(&self.run.history, step, focus)
    }

    fn output(&self) -> Value {
        let mut output = Value::of(&result::output(&self.run.history));
        output.set("used", (self.used as f64).into());
        output
    }

    fn misreport(&self) -> Option<Check> {
        let collection = &self.run.history.collections[0];
        let kept =
            sorted_by(&collection.objects_in(&collection.placements.kept).collect::<Vec<_>>(), |object| object.row);
        let cause = match kept.windows(2).find(|pair| pair[0].row == pair[1].row) {
            Some(twice) => Some(format!("kept lists {} twice", self.run.history.instance.label(twice[0]))),
            None => (self.used != collection.bytes_copied()).then(|| {
                format!(
                    "used is {}, but the kept objects take {}",
                    grouped(self.used),
                    grouped(collection.bytes_copied())
                )
            }),
        };
        cause.map(|cause| Check::judge(FIGURES, Some(cause), None))
    }
}

impl RowsById<'_> {
    fn of(&self, id: &Value) -> Option<u32> {
        self.0.get(&Name::read(id).ok()?).copied()
    }

    /// Returns the rows of the items of a Python list, which may be ids or whole survivors.
    fn in_list(&self, list: &Value) -> Option<Vec<u32>> {
        let row = |item: &Value| self.of(if item.is_list() { item.at(0) } else { item });
        list.items().iter().map(row).collect::<Option<_>>().filter(|_| list.is_list())
    }
}

fn read(result: &Value, rows: &RowsById) -> Shaped<PythonResult> {
    let [threshold, promoted, kept, used] = fields(result, ["threshold", "promoted", "kept", "used"])?;
    let ids = |name, list: &Value| match list.items().len() {
        length if length > 2 * rows.0.len() + 1 => {
            Err(sentence!("{} lists far more ids than there are survivors", monospace(name)))
        }
        _ => list_of(monospace(name), "ids of survivors", list, |id| rows.of(id)),
    };
    let age = whole(threshold).filter(|age| *age <= OLDEST_AGE + 1);
    Ok(PythonResult {
        threshold: age.ok_or_else(|| unexpected(monospace("threshold"), "an age", threshold))? as u32,
        promoted: ids("promoted", promoted)?,
        kept: ids("kept", kept)?,
        used: whole(used).ok_or_else(|| unexpected(monospace("used"), "a whole number of bytes", used))?,
    })
}

fn fill_in(collection: &mut Collection, returned: &PythonResult, rows: &RowsById, transcript: &Transcript) {
    let last = transcript.last() as u32;
    // Many variables end with the threshold's value by chance, so only one that is returned is taken for it.
    let threshold = transcript.variable_ending_as(|value| whole(value) == Some(returned.threshold.into()));
    let found = threshold
        .filter(|variable| transcript.is_returned(variable))
        .and_then(|variable| variable.values().next_back());
    collection.threshold =
        Some(AtStep { step: found.map_or(last, |write| write.step as u32), value: returned.threshold });
    collection.last_step = Some(last);
    let space = |members: &[u32]| {
        let mut space = Space::default();
        for (step, row) in arrivals(members, rows, transcript) {
            space.place(row, collection.survivors[row as usize].size, step);
        }
        space
    };
    let (kept, promoted) = (space(&returned.kept), space(&returned.promoted));
    let placements = &mut collection.placements;
    placements.kept = kept;
    placements.promoted = promoted;
    placements.old_from = Some(returned.threshold);
    let mut is_kept = vec![false; collection.survivors.len()];
    for &row in &returned.kept {
        is_kept[row as usize] = true;
    }
    placements.passed_over =
        (0..is_kept.len() as u32).filter(|&row| !is_kept[row as usize]).map(|row| (row, last)).collect();
}

/// Returns pairs of a step and a member, sorted. The step is the one at which the member entered the variable that ends
/// with all of them or, if there is no such variable, the last step.
fn arrivals(members: &[u32], rows: &RowsById, transcript: &Transcript) -> Vec<(u32, u32)> {
    let sorted = |rows: &[u32]| sorted_by(rows, |row| *row);
    let wanted = sorted(members);
    let variable =
        transcript.variable_ending_as(|value| rows.in_list(value).is_some_and(|rows| sorted(&rows) == wanted));
    let mut since: HashMap<u32, u32> = HashMap::new();
    for write in variable.iter().flat_map(|variable| variable.values()) {
        let present = rows.in_list(&write.data).unwrap_or_default();
        since = present.into_iter().map(|row| (row, since.get(&row).copied().unwrap_or(write.step as u32))).collect();
    }
    let arrival = |row: &u32| (since.get(row).copied().unwrap_or(transcript.last() as u32), *row);
    sorted_by(&members.iter().map(arrival).collect::<Vec<_>>(), |arrival| *arrival)
}

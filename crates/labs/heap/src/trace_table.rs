//! The trace table of a run: a row for each operation, and for each sift of a build or a sort.

use super::instance::{Command, Instance, Node};
use super::operation_kind::OperationKind;
use super::snapshot::Snapshot;
use faultline_base::{Result, limits};
use faultline_core::run::{TraceCell, TraceRow, TraceTable};

const MOST_ELEMENTS: usize = 40;
const MOST_OPERATIONS: usize = 200;
/// Asking for any step past the last one gives the last.
const THE_END: usize = u32::MAX as usize;

/// Gives the table of the run that this snapshot is from. Fails if it would be too large to read.
pub fn trace_table(snapshot: &Snapshot) -> Result<TraceTable> {
    let (history, instance) = (snapshot.history, snapshot.instance());
    limits::at_most(history.largest_size(), MOST_ELEMENTS, "elements in a trace table")?;
    limits::at_most(instance.commands.len(), MOST_OPERATIONS, "operations in a trace table")?;

    let beginnings = beginnings(snapshot);
    let ends = beginnings.iter().skip(1).map(|(step, _)| step.saturating_sub(1)).chain([THE_END]);
    let nodes_at =
        |step: usize| (0..history.largest_size()).map(|index| history.array.at(index, step)).collect::<Vec<_>>();
    // The user's Python may begin its first call at step 0, so the first row is taken from the input.
    let mut before: Vec<Option<Node>> =
        (0..history.largest_size()).map(|index| instance.array.get(index).copied()).collect();
    let cell = |node: Option<Node>, old: Option<Node>, is_sorted| TraceCell {
        text: node.map(|node| instance.key(node)).unwrap_or_default(),
        has_changed: node.is_some() && node != old,
        is_sorted,
    };
    let cells = before.iter().map(|node| cell(*node, *node, false)).collect();
    let mut rows = vec![TraceRow { label: "start".into(), step: 0, cells, extracted: None, comparisons: None }];
    let mut compared = 0;
    for ((beginning, label), step) in beginnings.iter().zip(ends) {
        let nodes = nodes_at(step);
        let sorted = Snapshot { step, list: None, ..*snapshot }.sorted_part();
        let so_far = snapshot.code.map(|code| code.tally(step).comparisons);
        let extracted =
            history.extracts.iter().find(|extraction| history.starts[extraction.command].step == *beginning);
        rows.push(TraceRow {
            label: label.clone(),
            step,
            cells: (0..nodes.len()).map(|index| cell(nodes[index], before[index], sorted.contains(&index))).collect(),
            extracted: extracted.map(|extraction| instance.key(extraction.node)),
            comparisons: so_far.map(|so_far| so_far - compared),
        });
        (before, compared) = (nodes, so_far.unwrap_or(0));
    }
    let columns = (0..history.largest_size()).map(|index| instance.convention.shown_index(index).to_string()).collect();
    Ok(TraceTable { title: title(instance), columns, rows })
}

/// Lists the first step and the label of each row after the first.
fn beginnings(snapshot: &Snapshot) -> Vec<(usize, String)> {
    let (starts, instance) = (&snapshot.history.starts, snapshot.instance());
    let sifts = snapshot.code.map(|code| code.sifts()).unwrap_or_default();
    let mut beginnings = Vec::new();
    for (position, (command, start)) in instance.commands.iter().zip(starts).enumerate() {
        let steps = start.step..starts.get(position + 1).map_or(THE_END, |next| next.step);
        let rows_before = beginnings.len();
        for &(step, index) in sifts.iter().filter(|(step, _)| steps.contains(step)) {
            let index = instance.convention.shown_index(index);
            let label =
                if *command == Command::Sort { format!("root to [{index}]") } else { format!("sift [{index}]") };
            // The first sift's row also has the step at which the command begins.
            beginnings.push((if beginnings.len() == rows_before { start.step } else { step }, label));
        }
        if beginnings.len() == rows_before {
            beginnings.push((start.step, label(instance, *command, start.old)));
        }
    }
    beginnings
}

pub fn label(instance: &Instance, command: Command, old: Option<Node>) -> String {
    let key = |node: Option<Node>| node.map(|node| instance.key(node)).unwrap_or_default();
    let new = key(command.node());
    match command {
        Command::Insert(_) => format!("insert {new}"),
        Command::Extract => "extract".into(),
        Command::Delete(_) => format!("delete {}", key(old)),
        Command::ChangeKey(_) => format!("{} → {new}", key(old)),
        Command::Replace(_) => format!("replace {new}"),
        Command::PushPop(_) => format!("push-pop {new}"),
        Command::Build | Command::Sort => command.kind().verb().into(),
    }
}

fn title(instance: &Instance) -> String {
    let what = match &instance.commands[..] {
        _ if instance.kinds.has(OperationKind::Sort) => "Heapsort on",
        [Command::Build] => "Building",
        _ => "Operations on",
    };
    format!("{what} {}", instance.convention.in_words())
}
